"""Passing the GM's seat to someone else."""

from msgspec.structs import replace

from rules.base.action import Action, Role
from rules.base.replies import Receipt, Refusal, Reply
from rules.base.values import HOUR, Moment, Words
from rules.kernel.events import TABLE, GmEvent, TableEvent
from rules.kernel.game import Game, Seat
from rules.kernel.queries import CurrentCard
from rules.kernel.turn import Caller, Turn
from rules.kernel.walking import everything_in
from rules.seats.seats import admit, seat_for

_OFFER_HOURS = 24


class HandoverOffered(TableEvent, frozen=True):
    lasting = True

    old: Words
    new: Words
    accepted: bool = False
    until: Moment | None = None
    closed: bool = False


def open_offer(turn: Turn) -> Seat | None:
    """Who may take the GM's seat just now."""
    game = turn.game
    return game.seats.get(game.handover or "") if turn.now < game.handover_until else None


def offer_card(game: Game) -> str:
    return f"handover/{game.handover}/{game.handover_until}"


def end_offer(turn: Turn) -> None:
    if turn.game.handover and (entry := turn.recall(CurrentCard(TABLE, offer_card(turn.game)))):
        assert isinstance(entry.event, HandoverOffered)
        turn.announce(replace(entry.event, closed=True), entry.card)
    turn.set_game(handover=None, handover_until=0)


def end_offer_with_seat(before: Game, turn: Turn) -> None:
    """End the offer of the GM's seat if the person has left, or been removed or declined."""
    if turn.game.handover:
        was, now = (game.seats.get(turn.game.handover) for game in (before, turn.game))
        if was and (now is None or now.state == "left" != was.state):
            end_offer(turn)


class GmWelcomed(GmEvent, frozen=True):
    lasting = True
    alarming = True
    title: str


def gm_name(turn: Turn) -> Words:
    return Words(turn.game.seats[turn.game.gm].name, turn.game.gm)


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
        in_play = (part for part in everything_in(turn.game) if isinstance(part, Words))
        turn.put_shelf(turn.shelf.left_by(old.id, old.aliases, in_play))
        turn.seal_history()
        turn.report(GmWelcomed(turn.game.title))
        return Receipt("You are the GM now. /screen has the secrets, and /inbox the mail.")
