"""Secret orders as a player gets them, from a mission of any release."""

from rules.base.values import Who, Words
from rules.kernel.events import PlayerEvent
from rules.kernel.queries import LatestOfKind
from rules.kernel.turn import Turn


class SecretOrders(PlayerEvent, frozen=True):
    lasting = True
    tracked = True
    patron: str
    text: Words
    rival: Who | None


class PageOrders(SecretOrders, frozen=True):
    """Those sent from a page card. An undo strikes them, and they are then due again."""

    lasting = False


def orders_to(turn: Turn, seat: str, most: int, since: int = 0) -> list[SecretOrders]:
    """Those that still stand, of either kind, newest first."""
    kinds = (SecretOrders.__name__, PageOrders.__name__)
    entries = turn.recall(LatestOfKind(seat, kinds, most, since))
    return [entry.event for entry in entries if isinstance(entry.event, SecretOrders)]
