"""What Act says to somebody in the channel who has no seat."""

from rules.base.replies import Offer, Receipt
from rules.kernel.game import Seat
from rules.seats.joining import Join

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
