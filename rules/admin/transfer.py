"""Taking a game to another channel, server or host."""

from collections.abc import Mapping

from msgspec.structs import replace

from rules.admin.lifecycle import GameOpened, Place, Resume
from rules.base.action import Action, Lookup, Role
from rules.base.replies import Offer, Receipt, Reply
from rules.kernel.game import Game, Seat
from rules.kernel.mission_text import source_of
from rules.kernel.shelf import Shelf
from rules.kernel.turn import Caller, Turn
from rules.reading.pack.schema import Pack
from rules.seats.handover import GmWelcomed, gm_name
from rules.seats.seats import display_name


class Departure(Reply, frozen=True):
    """A game with no Discord ids, as of `game.entries` journal entries."""

    game: Game
    pack: Pack | None
    shelf: Shelf = Shelf()
    files: Mapping[str, bytes] = {}
    """By digest: the missions' texts and, once the shell has added them, pictures."""


class Export(Lookup, frozen=True):
    role = Role.GM

    def apply(self, turn: Turn) -> Reply:
        game = turn.game
        portable = replace(
            game,
            seats={key: _vacated(seat) for key, seat in game.seats.items()},
            guild=0,
            channel=0,
            threads={},
            history=(),
            handover=None,
            paused_at=turn.now if game.paused_at is None else game.paused_at,
            ended_at=None,
        )
        shelf = replace(turn.shelf.without_former_gms(), unconfirmed=None, dropped=None)
        texts = {run.source: source_of(turn, run).encode() for run in shelf.runs}
        return Departure(portable, turn.pack if game.pack else None, shelf, texts)


def _vacated(seat: Seat) -> Seat:
    if seat.user is None:
        return seat
    state = "unclaimed" if seat.state == "seated" else "left"
    return replace(seat, user=None, state=state, pressed="")


def rehomed(game: Game, game_id: str, gm: Caller, place: Place, now: int) -> Game:
    """Paused, with the importer as GM and nobody else seated, whatever the file says."""
    seats = {key: _vacated(seat) for key, seat in game.seats.items()}
    seats[game.gm] = replace(seats[game.gm], user=gm.user, name=display_name(gm), state="seated")
    return replace(
        game,
        id=game_id,
        seats=seats,
        guild=place.guild,
        channel=place.channel,
        title=place.title,
        threads={},
        history=(),
        handover=None,
        paused_at=now if game.paused_at is None else game.paused_at,
        ended_at=None,
    )


class Arrive(Action, frozen=True):
    shelf: Shelf | None = None
    files: Mapping[str, bytes] | None = None

    def apply(self, turn: Turn) -> Reply:
        shelf, files = self.shelf or Shelf(), self.files or {}
        behind = shelf.pictures.keys() - files.keys()
        turn.put_shelf(shelf.without_former_gms().without_pictures(behind))
        turn.files.update(files)
        missing = f" Pictures that the export had no room for: {len(behind)}." if behind else ""
        turn.announce(GameOpened(turn.system.TITLE, gm_name(turn), "imported"))
        turn.report(GmWelcomed(turn.game.title))
        return Receipt(
            "Imported, and paused. Players press Join to claim their characters, and you approve "
            f"each claim. Nobody else is sent anything until then.{missing}",
            (Offer("Resume", Resume()),),
        )
