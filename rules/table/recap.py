"""Where we were: one recap for the table, one for each player and one for the GM."""

from rules import cast
from rules.character import Character
from rules.events import GM, GmEvent, Mark, PlayerEvent, TableEvent
from rules.queries import Marks
from rules.table.mail import count_waiting
from rules.table.sheets import RosterLine, roster
from rules.turn import Turn
from rules.values import Who, Words


class TableRecap(TableEvent, frozen=True):
    lasting = True
    location: Words | None
    team: tuple[RosterLine, ...]


class PlayerRecap(PlayerEvent, frozen=True):
    lasting = True
    who: Who
    unanswered: int


class GmRecap(GmEvent, frozen=True):
    lasting = True
    location: Words | None
    tension: int | None
    unanswered: int
    latest: tuple[Mark, ...]


def send(turn: Turn) -> None:
    scene = turn.play.scene
    location = scene.location if scene else None
    team = cast.team(turn, Character)
    turn.announce(TableRecap(location, roster(turn, team)))
    for character in team:
        assert character.seat
        waiting = count_waiting(turn, character.seat)
        turn.whisper(character.seat, PlayerRecap(character.who, waiting))
        turn.whisper(character.seat, turn.system.sheet(turn, character))
    latest = tuple(e.event for e in turn.recall(Marks(limit=6)) if isinstance(e.event, Mark))
    tension = scene.tension if scene and turn.system.HAS_TENSION else None
    turn.report(GmRecap(location, tension, count_waiting(turn, GM), latest))
