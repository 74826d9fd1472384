"""What someone who has read nothing is told on joining."""

from rules.base.replies import Receipt, Reply
from rules.base.values import Who, Words
from rules.kernel.character import Character
from rules.kernel.events import PlayerEvent
from rules.kernel.turn import Turn


class Welcome(PlayerEvent, frozen=True):
    topic = "the welcome"
    lasting = True
    who: Who | None = None
    """None while they wait for the GM's approval."""
    may_rename: bool = False
    gm: Words | None = None


class Arrival(Reply, frozen=True):
    """All that is mailed to someone who joins, as their DMs may be closed."""

    cards: tuple[Receipt | PlayerEvent, ...]


def welcome(turn: Turn, character: Character) -> Welcome:
    gm = turn.game.seats[turn.game.gm]
    greeting = Welcome(character.who, character.may_rename, Words(gm.name, gm.id))
    turn.whisper(character.seat, greeting, turn.new_ref("welcome"))
    return greeting
