"""The whole of a card that had to be shortened to fit one message."""

from rules.base.action import Lookup, Role
from rules.base.replies import Refusal, Reply
from rules.kernel.events import GM, TABLE
from rules.kernel.queries import CurrentCard
from rules.kernel.turn import Turn


class ShowWholePublicCard(Lookup, frozen=True):
    role = Role.ANYONE

    card: str

    def apply(self, turn: Turn) -> Reply:
        return _current(turn, TABLE, self.card)


class ShowWholeGmCard(Lookup, frozen=True):
    role = Role.GM

    card: str

    def apply(self, turn: Turn) -> Reply:
        return _current(turn, GM, self.card)


def _current(turn: Turn, audience: str, card: str) -> Reply:
    entry = turn.recall(CurrentCard(audience, card))
    if entry is None or entry.struck:
        raise Refusal("That was undone, so there is no more of it to show.")
    return entry.event
