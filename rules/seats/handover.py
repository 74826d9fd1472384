"""Passing the GM's seat to someone else."""

from msgspec.structs import replace

from rules.admin.lifecycle import GmWelcomed, gm_name
from rules.base.action import Action, Role
from rules.base.replies import Receipt, Refusal, Reply
from rules.base.values import HOUR, Words
from rules.kernel.turn import Caller, Turn
from rules.seats.handover_offer import HandoverOffered, end_offer, offer_card, open_offer
from rules.seats.seats import admit, seat_for

_OFFER_HOURS = 24


class Handover(Action, frozen=True):
    to: Caller
    is_bot: bool = False

    def apply(self, turn: Turn) -> Reply:
        if self.is_bot:
            raise Refusal("A bot cannot be the GM. One Computer is enough.")
        heir = seat_for(turn, self.to)
        if heir.id == turn.game.gm and not open_offer(turn):
            raise Refusal("You are the GM already. Name the person who is to take over.")
        end_offer(turn)
        if heir.id == turn.game.gm:
            return Receipt("The offer is withdrawn. You stay the GM.")
        until = turn.now + _OFFER_HOURS * HOUR
        turn.set_game(handover=heir.id, handover_until=until)
        offer = HandoverOffered(gm_name(turn), Words(heir.name, heir.id), until=until)
        turn.announce(offer, offer_card(turn.game))
        return Receipt(
            f"You stay the GM until {heir.name} accepts, within {_OFFER_HOURS} hours. They then "
            "get every secret and all of the GM's mail. To withdraw the offer, hand over to "
            "yourself."
        )


class AcceptHandover(Action, frozen=True):
    role = Role.ANYONE

    def apply(self, turn: Turn) -> Reply:
        heir = turn.seat
        if heir is None or heir.id != turn.game.handover:
            raise Refusal("The GM's seat is not on offer to you.")
        if not open_offer(turn):
            raise Refusal("That offer has run out. The GM can make it again with /game handover.")
        old = turn.game.seats[turn.game.gm]
        end_offer(turn)
        turn.announce(HandoverOffered(gm_name(turn), Words(heir.name, heir.id), accepted=True))
        if not any(c.seat == old.id and not c.left for c in turn.play.characters.values()):
            turn.put_seat(replace(old, state="left"))
        admit(turn, heir)
        turn.set_game(gm=heir.id)
        turn.seal_history()
        turn.report(GmWelcomed(turn.game.title))
        return Receipt("You are the GM now. /screen has the secrets, and /inbox the mail.")
