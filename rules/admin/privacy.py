"""What a game holds about one person, and taking it out again."""

from msgspec.structs import replace

from rules.base.action import Action, Lookup, Role
from rules.base.replies import Refusal, Reply
from rules.kernel.events import TABLE, GmEvent, PlayerEvent
from rules.kernel.game import Game, Seat
from rules.kernel.turn import Turn
from rules.kernel.walking import blanked
from rules.seats.handover import end_offer
from rules.seats.seats import character_of, forget_stranger
from rules.views.mail import private_audiences


def identities(game: Game, seat: Seat) -> frozenset[str]:
    """The seats, characters and missions that are this person's, to delete or to export."""
    characters = (each.id for each in game.play.characters.values() if each.seat == seat.id)
    return frozenset([seat.id, *seat.aliases, *characters])


class Holdings(Reply, frozen=True):
    """What one person may take from one game."""

    title: str
    name: str
    is_gm: bool
    running: bool
    audiences: tuple[str, ...]
    sheet: PlayerEvent | None


class ShowHoldings(Lookup, frozen=True):
    role = Role.ANYONE
    works_anywhere = True

    def apply(self, turn: Turn) -> Reply:
        audiences, seat = private_audiences(turn), turn.seat
        assert seat
        character = character_of(turn, seat)
        return Holdings(
            turn.game.title,
            seat.name,
            turn.is_gm,
            running=turn.game.ended_at is None,
            # Someone who has left may have lost the right to read the channel too.
            audiences=(TABLE, *audiences) if seat.state == "seated" else audiences,
            sheet=turn.system.sheet(turn, character) if character else None,
        )


class MissionDeleted(GmEvent, frozen=True):
    lasting = True
    was_in_play: bool | None = None
    """Earlier releases did not record it."""


class Forget(Action, frozen=True):
    role = Role.ANYONE
    works_anywhere = True
    outlives_game = True

    def apply(self, turn: Turn) -> None:
        seat = turn.seat
        if seat is None:
            return
        if turn.is_gm and turn.game.ended_at is None:
            raise Refusal("You are this game's GM. Use /game handover or /game end first.")
        if seat.is_stranger:
            forget_stranger(turn, seat)
            return
        character = character_of(turn, seat)
        if character:
            turn.change(character, away=True)
        turn.forgotten = identities(turn.game, seat)
        turn.put_seat(
            replace(seat, user=None, name="Redacted", state="left", acted_at=None, pressed="")
        )
        turn.seal_history()
        turn.game = blanked(turn.game, turn.forgotten)
        shelf = turn.shelf
        turn.put_shelf(shelf.without_authors(turn.forgotten))
        if shelf.runs != turn.shelf.runs and turn.game.ended_at is None:
            turn.report(MissionDeleted(was_in_play=shelf.current != turn.shelf.current))
        if turn.game.handover == seat.id:
            end_offer(turn)
