"""Cards that wait for an answer, and closing those whose question no longer applies."""

from operator import attrgetter

from rules.kernel.events import GM, TABLE, Entry, GmEvent, PlayerEvent, TableEvent
from rules.kernel.game import Game, anyone_changed
from rules.kernel.queries import Cards
from rules.kernel.turn import Turn

_COUNTED = 100


def count_waiting(turn: Turn, audience: str) -> int:
    return len(unanswered(turn, audience))


def unanswered(turn: Turn, audience: str) -> list[Entry]:
    return [entry for entry in waiting(turn, audience) if entry.event.waiting and not entry.struck]


def waiting(turn: Turn, audience: str) -> tuple[Entry, ...]:
    return turn.recall(Cards((audience,), _COUNTED, waiting_first=True))


def close_cards(before: Game, turn: Turn) -> None:
    """Close each waiting card that no longer applies, even one that an undo is bringing back."""
    has_changed = _standing_changed(before, turn.game)
    if not (has_changed or turn.restored_cards):
        return
    replaced = (c for c in before.play.characters.values() if c.id not in turn.play.characters)
    for audience in (GM, TABLE, *(c.seat for c in replaced if c.seat)):
        standing = waiting(turn, audience) if has_changed else ()
        latest = {(audience, entry.card): entry for entry in standing if not entry.struck}
        fresh = {(entry.audience, entry.card): entry for entry in turn.entries}
        for (reader, card), entry in {**latest, **turn.restored_cards, **fresh}.items():
            if entry is None or reader != audience:
                continue
            match entry.event.overtaken(turn):
                case GmEvent() as closed:
                    turn.report(closed, card)
                case TableEvent() as closed:
                    turn.announce(closed, card)
                case PlayerEvent() as closed:
                    turn.whisper(audience, closed, card)


def _standing_changed(before: Game, after: Game) -> bool:
    """Whether anything that such a question can depend on has changed."""
    old, new = ([seat.state for seat in game.seats.values()] for game in (before, after))
    return old != new or anyone_changed(before, after, attrgetter("standing"))
