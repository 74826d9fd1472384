"""The open offer of the GM's seat, and its end."""

from msgspec.structs import replace

from rules.base.values import Moment, Words
from rules.kernel.events import TABLE, TableEvent
from rules.kernel.game import Game, Seat
from rules.kernel.queries import CurrentCard
from rules.kernel.turn import Turn


class HandoverOffered(TableEvent, frozen=True):
    lasting = True

    old: Words
    new: Words
    accepted: bool = False
    until: Moment | None = None
    closed: bool = False


def open_offer(turn: Turn) -> Seat | None:
    """Who may take the GM's seat just now."""
    game = turn.game
    return game.seats.get(game.handover or "") if turn.now < game.handover_until else None


def offer_card(game: Game) -> str:
    return f"handover/{game.handover}/{game.handover_until}"


def end_offer(turn: Turn) -> None:
    if turn.game.handover and (entry := turn.recall(CurrentCard(TABLE, offer_card(turn.game)))):
        assert isinstance(entry.event, HandoverOffered)
        turn.announce(replace(entry.event, closed=True), entry.card)
    turn.set_game(handover=None, handover_until=0)


def end_offer_with_seat(before: Game, turn: Turn) -> None:
    """End the offer of the GM's seat if the person has left, or been removed or declined."""
    if turn.game.handover:
        was, now = (game.seats.get(turn.game.handover) for game in (before, turn.game))
        if was and (now is None or now.state == "left" != was.state):
            end_offer(turn)
