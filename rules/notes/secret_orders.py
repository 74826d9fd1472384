"""Secret orders as a player gets them, from a mission of any release."""

from rules.base.values import Who, Words
from rules.kernel.events import PlayerEvent


class SecretOrders(PlayerEvent, frozen=True):
    lasting = True
    tracked = True
    patron: str
    text: Words
    rival: Who | None


class PageOrders(SecretOrders, frozen=True):
    """Those sent from a page card. An undo strikes them, and they are then due again."""

    lasting = False
