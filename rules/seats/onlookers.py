"""What Act says to somebody in the channel who has no seat, or is marked away."""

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


def with_way_back(turn: Turn, act: Act, menu: Reply | None) -> Reply | None:
    """For a player who is marked away. They may still act, as in play by post."""
    own = cast.own(turn, Character)
    if not (own and own.away and isinstance(menu, Receipt)) or (turn.is_gm and act.actor != own.id):
        return menu
    return Receipt(f"{MARKED_AWAY}\n{menu.text}", (BACK, *menu.offers))
