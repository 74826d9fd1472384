"""A game's life: starting, pausing, moving, changing hands and ending."""

from typing import Literal

from msgspec.structs import replace

from rules.action import Action, Lookup, Role
from rules.events import GmEvent, TableEvent
from rules.game import Game, Play, Seat, SystemName
from rules.replies import Offer, Receipt, Refusal, Reply
from rules.settings import GameSettings, Pace
from rules.table import clock, recap
from rules.table.seats import AddPractice, display_name, seat_for
from rules.turn import Caller, Turn
from rules.values import Value, Words


class Place(Value, frozen=True):
    guild: int
    channel: int
    title: str


def new_game(game_id: str, system: SystemName, pace: Pace, gm: Caller, place: Place) -> Game:
    seat = Seat(game_id[:8], display_name(gm), gm.user)
    play = Play(GameSettings(pace=pace))
    return Game(
        game_id, system, seat.id, {seat.id: seat}, play, place.guild, place.channel, place.title
    )


class GameOpened(TableEvent, frozen=True):
    lasting = True
    system: str
    gm: Words
    how: Literal["started", "moved", "imported"] = "started"


class GmWelcomed(GmEvent, frozen=True):
    lasting = True
    title: str


def gm_name(turn: Turn) -> Words:
    return Words(turn.game.seats[turn.game.gm].name, turn.game.gm)


class Begin(Action, frozen=True):
    def apply(self, turn: Turn) -> Reply:
        turn.announce(GameOpened(turn.system.TITLE, gm_name(turn)))
        turn.report(GmWelcomed(turn.game.title))
        return Receipt(
            f"{turn.system.TITLE} has started, and you are the GM. Players press Join; then set "
            "the first /scene. On your own? Add practice Troubleshooters and play them with the "
            "actor option.",
            (Offer("Add practice Troubleshooters", AddPractice()),),
        )


class Move(Action, frozen=True):
    place: Place

    def apply(self, turn: Turn) -> Reply:
        if self.place.guild != turn.game.guild:
            raise Refusal("A game moves only within its server. Use /game export, then import.")
        turn.set_game(channel=self.place.channel, title=self.place.title)
        turn.announce(GameOpened(turn.system.TITLE, gm_name(turn), "moved"))
        clock.show_running(turn)
        return Receipt("The game now plays in this channel.")


class GameEnded(TableEvent, frozen=True):
    lasting = True
    by_manager: Words | None = None


class End(Action, frozen=True):
    """The GM's, or a server manager's when the GM has gone. A manager is shown nothing."""

    role = Role.ANYONE
    confirmed: bool = False

    def apply(self, turn: Turn) -> Reply:
        assert turn.caller
        if not (turn.is_gm or turn.caller.manages_server):
            raise Refusal("Only this game's GM, or someone with Manage Server, may end it.")
        if not self.confirmed:
            warning = (
                "End this game for good? To play on another day, use /game pause instead."
                if turn.is_gm
                else "You are not this game's GM. As a server manager you may end it if the GM "
                "has gone. The channel will be told who did, and you will see no secrets."
            )
            return Receipt(warning, (Offer("End the game", End(True), in_place=True),))
        manager = None if turn.is_gm else seat_for(turn, turn.caller)
        turn.set_game(ended_at=turn.now, handover=None)
        turn.seal_history()
        turn.announce(GameEnded(Words(manager.name, manager.id) if manager else None))
        return Receipt("The game has ended. It is kept for 90 days; /inbox still works in a DM.")


class GamePaused(TableEvent, frozen=True):
    lasting = True


class Pause(Action, frozen=True):
    def apply(self, turn: Turn) -> Reply:
        if turn.game.paused_at is not None:
            raise Refusal("The game is already paused.", Offer("Resume", Resume()))
        turn.set_game(paused_at=turn.now)
        turn.announce(GamePaused())
        clock.show_running(turn)
        return Receipt("Paused. Every deadline waits for you.", (Offer("Resume", Resume()),))


class Resume(Action, frozen=True):
    def apply(self, turn: Turn) -> Reply:
        game = turn.game
        if game.paused_at is None:
            raise Refusal("The game is not paused.")
        paused_for = game.paused_for + max(0, turn.now - game.paused_at)
        turn.set_game(paused_at=None, paused_for=paused_for)
        recap.send(turn)
        clock.show_running(turn)
        return Receipt("Resumed. Everyone has been sent a recap.")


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


class UseGame(Lookup, frozen=True):
    def apply(self, turn: Turn) -> Reply:
        return Receipt(f"Your commands in DMs now go to {turn.game.title}.")
