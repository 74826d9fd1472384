"""Seats, and the characters that belong to them."""

from typing import Literal

from msgspec.structs import replace

from rules.base import limits
from rules.base.replies import Refusal
from rules.base.values import Who
from rules.kernel.character import Character
from rules.kernel.game import Game, Seat
from rules.kernel.remarks import Occasion, Remarked
from rules.kernel.turn import Caller, Turn
from rules.reading.names import clean_text
from rules.scenes import places


class TeamChanged(Remarked, frozen=True):
    lasting = True
    who: Who
    how: Literal["joined", "returned", "claimed", "left", "removed"]
    facts: tuple[str, ...] = ()
    team_size: int = 0

    @property
    def occasion(self) -> Occasion | None:
        return Occasion("joined", self.team_size) if self.how == "joined" else None


def display_name(person: Caller) -> str:
    return clean_text(person.name[:32], 32, "A name") or "Citizen"


def seat_for(turn: Turn, person: Caller) -> Seat:
    """This person's seat. A new one gives no access to anything."""
    if seat := turn.game.seat_of(person.user):
        return seat
    seat = Seat(turn.new_ref(), display_name(person), person.user, "left")
    seat = replace(seat, stranger_since=turn.game.entries)
    _make_room_for_a_stranger(turn)
    add_seat(turn, seat)
    return seat


def _make_room_for_a_stranger(turn: Turn) -> None:
    """At the limit, forget the stranger who was turned away longest ago."""
    strangers = [seat for seat in turn.game.seats.values() if seat.is_stranger]
    idle = [s for s in strangers if s.state != "asking" and s.id != turn.game.handover]
    if len(strangers) >= limits.STRANGERS and idle:
        forget_stranger(turn, idle[0])


def forget_stranger(turn: Turn, seat: Seat) -> None:
    """`Play` holds no data about a stranger, so the undo history is kept."""
    turn.set_game(seats={key: s for key, s in turn.game.seats.items() if key != seat.id})
    turn.forgotten |= {seat.id}


def admit(turn: Turn, seat: Seat) -> None:
    turn.put_seat(replace(seat, state="seated", stranger_since=None))


def add_seat(turn: Turn, seat: Seat) -> None:
    if sum(not each.is_stranger for each in turn.game.seats.values()) >= limits.SEATS:
        raise Refusal(f"This game has had {limits.SEATS} people, its limit. Start a new game.")
    turn.put_seat(seat)


def character_of(turn: Turn, seat: Seat) -> Character | None:
    """Including one that has left."""
    return next((c for c in turn.play.characters.values() if c.seat == seat.id), None)


def discard(turn: Turn, character: Character) -> None:
    others = {key: c for key, c in turn.play.characters.items() if key != character.id}
    turn.set_play(characters=others)
    places.forget_the_gone(turn)
    seat = turn.game.seats.get(character.seat or "")
    if seat and character.id not in seat.aliases:
        turn.put_seat(replace(seat, aliases=(*seat.aliases, character.id)))


def arrivals(before: Game, turn: Turn) -> list[Character]:
    """The players who have joined, or come back from anywhere, in this action."""
    if turn.strike_from is not None:
        return []
    away = {c.id for c in before.play.characters.values() if c.away}
    team = (c for c in turn.characters(Character) if c.seat and not c.away)
    return [c for c in team if c.id in turn.arrived or c.id in away]
