"""Pools and cards outside a challenge: the GM's changes, and refills."""

from rules.base import limits
from rules.characters import group_notices
from rules.characters.editing import PublicChange, SheetChange
from rules.kernel import cast
from rules.kernel.character import Character
from rules.kernel.events import TableEvent
from rules.kernel.turn import Turn
from rules.reading.names import adjusted, choose
from rules.reading.spelling import choose_spelt
from rules.system214 import open_calls
from rules.system214.hands import as_citizen, deck, full_pools, parse_decks
from rules.system214.state import DECKS, Citizen


class PoolsRefilled(TableEvent, frozen=True):
    power: int
    access: int


def stats(character: Character) -> list[str]:
    return ["Power", "Access", *DECKS, "tapped"]


def stat_values(turn: Turn, stat: str) -> list[str]:
    if stat == "tapped":
        return ["none", "all", *DECKS]
    return [face.name for name in DECKS if name == stat for face in deck(turn, name)]


def set_stat(turn: Turn, character: Character, stat: str, value: str) -> str:
    citizen = as_citizen(character)
    if stat in ("Power", "Access"):
        shown = str(adjusted(value, getattr(citizen, stat.lower()), 0, limits.POINTS, stat))
        turn.change(citizen, **{stat.lower(): int(shown)})
        group_notices.announce(turn, citizen, PublicChange(citizen.who, stat, shown))
        return shown
    if stat == "tapped":
        tapped = parse_decks(value)
        turn.change(citizen, tapped=tapped)
        shown = ", ".join(tapped) or "none"
    else:
        name = choose(stat, DECKS, "deck")
        faces = {face.name: face for face in deck(turn, name)}
        shown = choose_spelt(value, list(faces), "card of that deck")
        offers = {key: offer for key, offer in citizen.offers.items() if key != name}
        turn.change(citizen, hand={**citizen.hand, name: faces[shown]}, offers=offers)
    turn.whisper(citizen.seat, SheetChange(stat, shown))
    return shown


def refresh_clone(turn: Turn, character: Character) -> None:
    open_calls.end_for(turn, [as_citizen(character)])
    _refill(turn, character)


def _refill(turn: Turn, character: Character) -> None:
    turn.change(character, tapped=(), **full_pools(turn))


def begin_mission(turn: Turn) -> None:
    for citizen in cast.team(turn, Citizen):
        _refill(turn, citizen)
    turn.announce(PoolsRefilled(**full_pools(turn)))
