"""All that a viewer was sent, whether or not it arrived: the inbox, the log and whole cards."""

from typing import ClassVar, Literal

from msgspec.structs import replace

from rules.base.action import Lookup, Role
from rules.base.replies import Refusal, Reply
from rules.kernel import cast
from rules.kernel.character import Character
from rules.kernel.events import GM, TABLE, Entry
from rules.kernel.queries import Cards, CurrentCard
from rules.kernel.turn import Turn


class Pages(Reply, frozen=True):
    """Entries from `offset` on. An extra one after `most` means that there is another page."""

    most: ClassVar[int] = 8
    kind: Literal["inbox", "log"]
    entries: tuple[Entry, ...]
    offset: int
    pictures: bool = False
    """Whether a log has them. The inbox always does."""


def private_audiences(turn: Turn) -> tuple[str, ...]:
    """The GM's mail belongs to the seat: only its present holder reads it."""
    if turn.seat is None:
        raise Refusal("You are not in this game, so it has sent you nothing. Use /join.")
    return (GM, turn.seat.id) if turn.is_gm else (turn.seat.id,)


def _without_spent_offers(turn: Turn, entries: tuple[Entry, ...]) -> tuple[Entry, ...]:
    """An old sheet has Rename only while the reader may still use it."""
    if (own := cast.own(turn, Character)) and own.may_rename:
        return entries
    return tuple(
        replace(e, event=replace(e.event, may_rename=False))
        if getattr(e.event, "may_rename", False)
        else e
        for e in entries
    )


class Inbox(Lookup, frozen=True):
    role = Role.ANYONE
    works_anywhere = True
    offset: int = 0

    def apply(self, turn: Turn) -> Reply:
        query = Cards(private_audiences(turn), Pages.most + 1, self.offset, waiting_first=True)
        entries = turn.recall(query)
        if character := cast.own(turn, Character):
            # A player takes any sheet in the inbox as current, so old ones are replaced.
            sheet = turn.system.sheet(turn, character)
            entries = tuple(
                replace(e, event=sheet, at=turn.now) if type(e.event) is type(sheet) else e
                for e in entries
            )
        return Pages("inbox", _without_spent_offers(turn, entries), self.offset)


class Log(Lookup, frozen=True):
    offset: int = 0
    pictures: bool = False
    """They come only when asked for, since each has to be uploaded again."""

    def apply(self, turn: Turn) -> Reply:
        query = Cards((TABLE, *private_audiences(turn)), Pages.most + 1, self.offset)
        entries = _without_spent_offers(turn, turn.recall(query))
        return Pages("log", entries, self.offset, self.pictures)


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
