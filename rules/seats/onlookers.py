"""What somebody is told who acts with no seat, or while marked away."""

from rules.base.action import Action
from rules.base.replies import Offer, Receipt, Reply
from rules.kernel import cast
from rules.kernel.character import Character
from rules.kernel.game import Seat
from rules.kernel.turn import Turn
from rules.scenes.acting import Act
from rules.seats.joining import Join

MARKED_AWAY = "You are marked away, so rounds go on without you."
BACK = Offer("I am back", Join())
STILL_ASKING = "The GM has not answered your request to join yet. You will get a DM."


def welcome(seat: Seat | None) -> Receipt:
    join = (Offer("Join", Join(), in_place=True),)
    if seat and seat.state == "asking":
        return Receipt(STILL_ASKING)
    if seat and not seat.is_stranger:
        return Receipt("Welcome back, citizen. The Computer has kept your place.", join)
    return Receipt(
        "Welcome, citizen. This is a game of Paranoia. Join, and you get a character. You need "
        "not know the rules.",
        join,
    )


def with_way_back(turn: Turn, action: Action, reply: Reply | None) -> Reply | None:
    """For a player who is marked away. They may still act, as in play by post, and stay away."""
    is_play = action.needs_running_game or isinstance(action, Act)
    own = cast.own(turn, Character) if is_play else None
    if not (own and own.away) or (turn.is_gm and getattr(action, "actor", "") != own.id):
        return reply
    if isinstance(reply, Receipt):
        return Receipt(f"{MARKED_AWAY}\n{reply.text}", (BACK, *reply.offers))
    return reply or Receipt(MARKED_AWAY, (BACK,))
