"""Passing the GM's seat to someone else."""

from msgspec.structs import replace

from rules.action import Action, Role
from rules.events import TableEvent
from rules.replies import Receipt, Refusal, Reply
from rules.table.lifecycle import GmWelcomed, gm_name
from rules.table.seats import seat_for
from rules.turn import Caller, Turn
from rules.values import Words


class HandoverOffered(TableEvent, frozen=True):
    lasting = True
    old: Words
    new: Words
    accepted: bool = False


class Handover(Action, frozen=True):
    to: Caller
    is_bot: bool = False

    def apply(self, turn: Turn) -> Reply:
        if self.is_bot:
            raise Refusal("A bot cannot be the GM. One Computer is enough.")
        heir = seat_for(turn, self.to)
        if heir.id == turn.game.gm:
            if turn.game.handover is None:
                raise Refusal("You are the GM already. Name the person who is to take over.")
            turn.set_game(handover=None)
            return Receipt("The offer is withdrawn. You stay the GM.")
        turn.set_game(handover=heir.id)
        turn.announce(HandoverOffered(gm_name(turn), Words(heir.name, heir.id)))
        return Receipt(
            f"You stay the GM until {heir.name} accepts. They then get every secret and all of "
            "the GM's mail. To withdraw the offer, hand over to yourself."
        )


class AcceptHandover(Action, frozen=True):
    role = Role.ANYONE

    def apply(self, turn: Turn) -> Reply:
        heir = turn.seat
        if heir is None or heir.id != turn.game.handover:
            raise Refusal("The GM's seat is not on offer to you.")
        old = turn.game.seats[turn.game.gm]
        turn.announce(HandoverOffered(gm_name(turn), Words(heir.name, heir.id), accepted=True))
        if not any(c.seat == old.id and not c.left for c in turn.play.characters.values()):
            turn.put_seat(replace(old, state="left"))
        turn.put_seat(replace(heir, state="seated"))
        turn.set_game(gm=heir.id, handover=None)
        turn.seal_history()
        turn.report(GmWelcomed(turn.game.title))
        return Receipt("You are the GM now. /screen has the secrets, and /inbox the mail.")
