"""Closing the cards whose question has been overtaken by events."""

from operator import attrgetter

from rules.kernel.events import GM, TABLE, GmEvent, TableEvent
from rules.kernel.game import Game, anyone_changed
from rules.kernel.turn import Turn
from rules.views import mail


def close_cards(before: Game, turn: Turn) -> None:
    """Close each waiting card that no longer applies. An undo restores cards by itself."""
    if turn.strike_from is not None or not _standing_changed(before, turn.game):
        return
    for audience in (GM, TABLE):
        latest = {entry.card: entry for entry in mail.waiting(turn, audience) if not entry.struck}
        latest |= {entry.card: entry for entry in turn.entries if entry.audience == audience}
        for card, entry in latest.items():
            match entry.event.overtaken(turn):
                case GmEvent() as closed:
                    turn.report(closed, card)
                case TableEvent() as closed:
                    turn.announce(closed, card)


def _standing_changed(before: Game, after: Game) -> bool:
    """Whether anything that such a question can depend on has changed."""
    old, new = ([seat.state for seat in game.seats.values()] for game in (before, after))
    return old != new or anyone_changed(before, after, attrgetter("clone", "unable", "left"))
