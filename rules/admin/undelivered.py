"""What a game records when Discord would not take a card or a reply."""

from itertools import count

from msgspec.structs import replace

from rules.base.action import Action, Role
from rules.base.values import Words
from rules.kernel.events import GM, TABLE, DeliveryFault, GmEvent, PlayerEvent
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
    ref: str = ""
    lacking: tuple[tuple[str, str], ...] = ()
    """The audience and reference of each card that went without its files."""


class ReportTableTrouble(Action, frozen=True):
    role = Role.BOT
    cause: DeliveryFault
    detail: str = ""
    audience: str = TABLE
    ref: str = ""
    """Reports of missing files that share one are gathered on one card."""
    card: str = ""
    """The card that lacks them."""

    def apply(self, turn: Turn) -> None:
        seat = turn.game.seats.get(self.audience)
        player = Words(seat.name, seat.id) if seat else None
        event = TableUnreachable(self.cause, self.detail, self.audience != TABLE, player)
        if not self.ref:
            turn.report(event)
        elif self.audience != GM:
            self._gather(turn, event)
        elif not turn.find_report(self.ref, TableUnreachable):
            turn.report(event, self.ref)  # Each visit to the page tries again, so once is enough.

    def _gather(self, turn: Turn, event: TableUnreachable) -> None:
        """A card that is listed already has failed again, which is news."""
        this = self.audience, self.card
        for ref in (f"{self.ref}/{tries}" for tries in count(1)):
            earlier = turn.find_report(ref, TableUnreachable)
            if earlier is None:
                turn.report(replace(event, ref=ref, lacking=(this,)), ref)
                return
            if this not in earlier.lacking:
                others = (*earlier.others, event.player) if event.player else earlier.others
                turn.report(replace(earlier, others=others, lacking=(*earlier.lacking, this)), ref)
                return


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
