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
    gm: Words | None = None
    in_reply: bool = False
    """Whether they have read it already, as the reply to their `/join`."""

    @property
    def only_filed(self) -> bool:
        return self.in_reply


class Arrival(Reply, frozen=True):
    """The reply to `/join`. Of its cards only the sheet is also sent by DM."""

    cards: tuple[Receipt | PlayerEvent, ...]


def welcome(turn: Turn, character: Character) -> Welcome:
    gm = turn.game.seats[turn.game.gm]
    in_reply = turn.seat is not None and turn.seat.id == character.seat
    greeting = Welcome(character.who, Words(gm.name, gm.id), in_reply)
    turn.whisper(character.seat, greeting, turn.new_ref("welcome"))
    return greeting
