"""Cards that wait for an answer, and closing those whose question no longer applies."""

from operator import attrgetter

from rules.kernel.events import GM, TABLE, Entry, GmEvent, TableEvent
from rules.kernel.game import Game, anyone_changed
from rules.kernel.queries import Cards
from rules.kernel.turn import Turn

_COUNTED = 100


def count_waiting(turn: Turn, audience: str) -> int:
    return sum(entry.event.waiting and not entry.struck for entry in waiting(turn, audience))


def waiting(turn: Turn, audience: str) -> tuple[Entry, ...]:
    return turn.recall(Cards((audience,), _COUNTED, waiting_first=True))


def close_cards(before: Game, turn: Turn) -> None:
    """Close each waiting card that no longer applies. An undo restores cards by itself."""
    if turn.strike_from is not None or not _standing_changed(before, turn.game):
        return
    for audience in (GM, TABLE):
        latest = {entry.card: entry for entry in waiting(turn, audience) if not entry.struck}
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
