"""The inbox and the log: everything that a viewer was sent, whether or not it arrived."""

from typing import ClassVar, Literal

from msgspec.structs import replace

from rules.base.action import Action, Lookup, Role
from rules.base.replies import Refusal, Reply
from rules.base.values import Words
from rules.kernel import cast
from rules.kernel.character import Character
from rules.kernel.events import GM, TABLE, Entry, GmEvent, PlayerEvent
from rules.kernel.queries import Cards
from rules.kernel.turn import Turn

_COUNTED = 100
DeliveryFault = Literal[
    "permission",
    "deleted",
    "blocked",
    "access",
    "thread",
    "voice",
    "locked",
    "denied",
    "automod",
    "bug",
]
"""Why Discord did not get a message."""


class Pages(Reply, frozen=True):
    """Entries from `offset` on. An extra one after `most` means that there is another page."""

    most: ClassVar[int] = 8
    kind: Literal["inbox", "log"]
    entries: tuple[Entry, ...]
    offset: int


def private_audiences(turn: Turn) -> tuple[str, ...]:
    """The GM's mail belongs to the seat: only its present holder reads it."""
    if turn.seat is None:
        raise Refusal("You are not in this game, so it has sent you nothing. Use /join.")
    return (GM, turn.seat.id) if turn.is_gm else (turn.seat.id,)


def count_waiting(turn: Turn, audience: str) -> int:
    return sum(entry.event.waiting and not entry.struck for entry in waiting(turn, audience))


def waiting(turn: Turn, audience: str) -> tuple[Entry, ...]:
    return turn.recall(Cards((audience,), _COUNTED, waiting_first=True))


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
        return Pages("inbox", entries, self.offset)


class Log(Lookup, frozen=True):
    offset: int = 0

    def apply(self, turn: Turn) -> Reply:
        query = Cards((TABLE, *private_audiences(turn)), Pages.most + 1, self.offset)
        return Pages("log", turn.recall(query), self.offset)


class TableUnreachable(GmEvent, frozen=True):
    lasting = True
    cause: DeliveryFault
    detail: str = ""
    private: bool = False
    player: Words | None = None
    """Whose private message it was, if not the GM's."""


class ReportTableTrouble(Action, frozen=True):
    role = Role.BOT
    cause: DeliveryFault
    detail: str = ""
    audience: str = TABLE

    def apply(self, turn: Turn) -> None:
        seat = turn.game.seats.get(self.audience)
        player = Words(seat.name, seat.id) if seat else None
        turn.report(TableUnreachable(self.cause, self.detail, self.audience != TABLE, player))


class LateReceipt(PlayerEvent, frozen=True):
    lasting = True
    text: Words


class KeepReceipt(Action, frozen=True):
    """An action was saved but Discord would not take the reply, so it goes by mail."""

    role = Role.BOT
    user: int
    text: str

    def apply(self, turn: Turn) -> None:
        if seat := turn.game.seat_of(self.user):
            turn.whisper(seat.id, LateReceipt(Words(self.text, seat.id)))
