"""Secret orders as a player gets them, from a mission of any release."""

from msgspec.structs import replace

from rules.base.values import Who, Words
from rules.kernel.queries import LatestOfKind
from rules.kernel.turn import Turn
from rules.notes.posting import Letter, Persona

RIVAL = "{rival}"


def with_rival(text: Words, rival: object) -> Words:
    return replace(text, text=text.text.replace(RIVAL, str(rival or "your next teammate"), 5))


def quotable(text: Words) -> Words:
    """Without the rival's name, which a deletion could not find in a quotation."""
    return with_rival(text, "[the rival]")


class SecretOrders(Letter, frozen=True):
    patron: str
    text: Words
    rival: Who | None
    key: str = ""

    @property
    def author(self) -> Persona:
        return Persona(signed=Words(self.patron) if self.patron else None)

    @property
    def said(self) -> Words:
        return quotable(self.text)


class PageOrders(SecretOrders, frozen=True):
    """Those sent from a page card. An undo strikes them, and they are then due again."""

    topic = "orders that were undone"
    lasting = False


def orders_to(turn: Turn, seat: str, most: int, since: int = 0) -> list[SecretOrders]:
    """Those that still stand, of either kind, newest first."""
    kinds = (SecretOrders.__name__, PageOrders.__name__)
    entries = turn.recall(LatestOfKind(seat, kinds, most, since))
    return [entry.event for entry in entries if isinstance(entry.event, SecretOrders)]
