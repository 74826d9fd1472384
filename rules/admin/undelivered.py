"""What a game records when Discord would not take a card or a reply."""

from msgspec.structs import replace

from rules.base.action import Action, Role
from rules.base.values import Words
from rules.kernel.events import TABLE, DeliveryFault, GmEvent, PlayerEvent
from rules.kernel.turn import Turn


class TableUnreachable(GmEvent, frozen=True):
    lasting = True
    alarming = True
    cause: DeliveryFault
    detail: str = ""
    private: bool = False
    player: Words | None = None
    """Whose private message it was, if not the GM's."""
    others: tuple[Words, ...] = ()
    """Whose copies of it went the same way."""


class ReportTableTrouble(Action, frozen=True):
    role = Role.BOT
    cause: DeliveryFault
    detail: str = ""
    audience: str = TABLE
    card: str = ""
    """Reports that name the same card are gathered on it."""

    def apply(self, turn: Turn) -> None:
        seat = turn.game.seats.get(self.audience)
        player = Words(seat.name, seat.id) if seat else None
        earlier = turn.find_report(self.card, TableUnreachable) if self.card else None
        if earlier is None:
            event = TableUnreachable(self.cause, self.detail, self.audience != TABLE, player)
            turn.report(event, self.card)
        elif player and player not in (earlier.player, *earlier.others):
            turn.report(replace(earlier, others=(*earlier.others, player)), self.card)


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
