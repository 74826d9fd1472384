"""Joining: at once, with the GM's approval, or by claiming a character that is waiting."""

from typing import Literal

from msgspec.structs import replace

from rules.base import limits
from rules.base.action import Action, Role
from rules.base.fingerprints import key_of
from rules.base.replies import Form, Offer, Receipt, Refusal, Reply
from rules.base.values import Ref, Who, Words
from rules.characters import naming
from rules.characters.sheets import introduce
from rules.characters.templates import key_for
from rules.kernel import cast
from rules.kernel.character import Character
from rules.kernel.dice import deal
from rules.kernel.events import GmEvent, PlayerEvent
from rules.kernel.game import Seat
from rules.kernel.turn import Turn
from rules.reading import nicknames
from rules.reading.full_names import name_in_nickname, split_name
from rules.reading.names import fold, listed, quoted
from rules.scenes import parties, places
from rules.seats import pregens
from rules.seats.renaming import name_fields
from rules.seats.seats import (
    TeamChanged,
    add_seat,
    admit,
    character_of,
    discard,
    display_name,
    seat_for,
)
from rules.seats.welcome import Arrival, Welcome, welcome

_PRACTICE_TEAM = 3


class JoinRequest(GmEvent, frozen=True):
    lasting = True
    ref: Ref
    person: Words
    name: Words | None = None
    sector: Words | None = None
    claim: Who | None = None
    answer: Literal["", "approved", "declined"] = ""
    account: Words | None = None
    lapsed: bool = False
    prepared: str = ""
    """The key of the mission's character that they ask for."""

    @property
    def waiting(self) -> bool:
        return not (self.answer or self.lapsed)

    def overtaken(self, turn: Turn) -> GmEvent | None:
        seat = turn.game.seats.get(self.person.by)
        gone = seat is None or seat.state != "asking"
        return replace(self, lapsed=True) if self.waiting and gone else None


class JoinDeclined(PlayerEvent, frozen=True):
    lasting = True


def _arrive(
    turn: Turn, character: Character, how: Literal["joined", "returned", "claimed"]
) -> Arrival:
    assert character.seat
    admit(turn, turn.game.seats[character.seat])
    if how == "joined":
        character = turn.change(character, may_rename=True)
        parties.place_with_team(turn, character)
    turn.note_seating(character)
    facts, team = turn.system.public_facts(character), cast.team(turn, Character)
    turn.announce(TeamChanged(character.who, how, facts, len(team)))
    greeting = () if how == "returned" else (welcome(turn, character),)
    return Arrival((*greeting, introduce(turn, character)))


def _require_room(turn: Turn, seat: Seat | None, newcomers: int = 1) -> None:
    others = [c for c in cast.team(turn, Character) if seat is None or c.seat != seat.id]
    if len(others) + newcomers > limits.PLAYERS:
        raise Refusal(f"A team has at most {limits.PLAYERS} Troubleshooters. This one is full.")


def _enlist(turn: Turn, seat: Seat, name: str, sector: str) -> Arrival:
    _require_room(turn, seat)
    previous = character_of(turn, seat)
    if previous:
        discard(turn, previous)
    name = name or naming.free_name(turn, seat.name)
    blank = naming.blank_character(turn, seat.id, name, sector)
    return _arrive(turn, turn.put(turn.system.create(turn, blank, previous)), "joined")


def _enlist_prepared(turn: Turn, seat: Seat, key: str) -> Arrival:
    _require_room(turn, seat)
    block, previous = pregens.chosen(turn, key), character_of(turn, seat)
    if previous:
        discard(turn, previous)
    return _arrive(turn, turn.put(pregens.made(turn, block, seat.id, previous)), "joined")


def _unclaimed(turn: Turn) -> list[Character]:
    seats = turn.game.seats
    return [c for c in cast.team(turn, Character) if c.seat and seats[c.seat].state == "unclaimed"]


def _refuse_second_request(seat: Seat | None) -> None:
    if seat and seat.state == "asking":
        raise Refusal("The GM has your request already. You will get a DM with the answer.")


def _ask_gm(
    turn: Turn,
    seat: Seat,
    name: str = "",
    sector: str = "",
    claim: Who | None = None,
    prepared: str = "",
    caveat: str = "",
) -> Arrival:
    _refuse_second_request(seat)
    if sum(each.state == "asking" for each in turn.game.seats.values()) >= limits.JOIN_REQUESTS:
        raise Refusal(
            f"The GM has {limits.JOIN_REQUESTS} requests to answer already. Try again later."
        )
    turn.put_seat(replace(seat, state="asking"))
    ref = turn.new_ref()
    person = Words(seat.name, seat.id)
    account = turn.words(turn.caller.account if turn.caller else "")
    request = JoinRequest(ref, person, turn.words(name), turn.words(sector), claim, account=account)
    turn.report(replace(request, prepared=prepared), ref)
    text = "The GM has been asked. You will get a DM with the answer, also kept in /inbox."
    return Arrival((Receipt(f"{text} {caveat}".strip()), Welcome()))


class Join(Action, frozen=True):
    role = Role.ANYONE
    may_repeat = True
    name: str = ""
    sector: str = ""
    anew: bool = False
    prepared: str = ""
    agreed: str = ""
    """A fingerprint of the name on the button, in place of a nickname that makes a poor one."""
    with_form: bool = False

    def apply(self, turn: Turn) -> Reply:
        assert turn.caller
        known = turn.seat
        existing = character_of(turn, known) if known else None
        if existing and not existing.out_of_clones:
            return self._come_back(turn, existing)
        if turn.settings.joining == "approved":
            _refuse_second_request(known)  # Before any choice that would then be refused.
        undecided = not (self.anew or self.name or self.prepared)
        if undecided and not existing and (waiting := _unclaimed(turn)):
            claims = [Offer(f"I am {c}", Claim(c.id), in_place=True) for c in waiting]
            fresh = Offer("New character", Join(sector=self._sector(), anew=True), in_place=True)
            return Receipt("This game was imported. Which character is yours?", (*claims, fresh))
        if undecided and (blocks := pregens.on_offer(turn)):
            return pregens.offer(turn, blocks, self._sector())
        named = pregens.named(turn, self.name) if self.name else None
        if key := self.prepared or (named and key_for(turn, named)):
            return self._claim_prepared(turn, key, vetted=existing is not None)
        return self._create(turn, existing)

    def _create(self, turn: Turn, existing: Character | None) -> Reply:
        assert turn.caller
        naming.refuse_mistyped_sector(self.name)
        name = split_name(self.name).name
        name = name and naming.checked_name(turn, name, of=existing.id if existing else "")
        nickname = turn.seat.name if turn.seat else display_name(turn.caller)
        wanted = split_name(self.name) if name else name_in_nickname(nickname)
        sector = self._sector() or wanted.sector
        but = existing.id if existing else ""
        offered = [] if name else naming.names_to_offer(turn, nickname, turn.caller.account, but)
        name = name or next((each for each in offered if key_of(each) == self.agreed), "")
        if not name and (offered or self.with_form):
            return self._ask_for_a_name(turn, nickname, offered, sector)
        seat, caveat = seat_for(turn, turn.caller), naming.not_honoured(wanted)
        if turn.settings.joining == "approved" and not (turn.is_gm or existing):
            _require_room(turn, seat)
            return _ask_gm(turn, seat, name, sector, caveat=caveat)
        arrival = _enlist(turn, seat, name, sector)
        text = f"You have joined as {character_of(turn, seat)}. {caveat}"
        return Arrival((Receipt(text), *arrival.cards)) if caveat else arrival

    def _ask_for_a_name(self, turn: Turn, nickname: str, offered: list[str], sector: str) -> Reply:
        _require_room(turn, turn.seat)
        join = Join(sector=self._sector(), anew=True)
        if self.with_form:
            return Form("Your name", join, name_fields(next(iter(offered), ""), sector))
        taken = "That name has just been taken. " if self.agreed else ""
        offers = [
            Offer(f"Join as {n}", replace(join, agreed=key_of(n)), in_place=True) for n in offered
        ]
        own = name_in_nickname(nickname).name
        is_taken = nicknames.is_good(own)
        why = f"{quoted(own)} is in use here." if is_taken else "A badge holds one plain name."
        return Receipt(
            f"{taken}Welcome, citizen! {why} What shall we call you?",
            (*offers, Offer("Another name", replace(join, with_form=True), in_place=True)),
        )

    @staticmethod
    def _claim_prepared(turn: Turn, key: str, *, vetted: bool) -> Reply:
        assert turn.caller
        seat = seat_for(turn, turn.caller)
        if turn.settings.joining == "open" or turn.is_gm or vetted:
            return _enlist_prepared(turn, seat, key)
        _require_room(turn, seat)
        name = "" if key == pregens.AT_RANDOM else pregens.chosen(turn, key).name
        return _ask_gm(turn, seat, name, prepared=key)

    def _sector(self) -> str:
        typed = self.sector or naming.split_full_name(self.name)[1]
        return typed and naming.checked_sector(typed)

    def _come_back(self, turn: Turn, character: Character) -> Reply:
        if not (character.left or character.away):
            raise Refusal(f"You are already playing {character}. /sheet shows them.")
        _require_room(turn, turn.seat)
        # Any cut drops them from their party, so to be still in it would show that none was made.
        places.forget_the_gone(turn)
        if character.left:
            parties.place_with_team(turn, character)
        arrival = _arrive(turn, turn.change(character, left=False, away=False), "returned")
        name, sector = split_name(self.name).name or character.name, self.sector or character.sector
        if (fold(name), fold(sector)) == (fold(character.name), fold(character.sector)):
            return arrival
        text = (
            f"You are back as {character}. What you typed was not used: the GM can rename them, or "
            "remove them so that you can join anew."
        )
        return Arrival((Receipt(text), *arrival.cards))


class Claim(Action, frozen=True):
    role = Role.ANYONE
    character: str

    def apply(self, turn: Turn) -> Reply:
        assert turn.caller
        wanted = next((c for c in _unclaimed(turn) if c.id == self.character), None)
        if wanted is None:
            raise Refusal("That character has been claimed already. Use /join to see who is left.")
        seat = seat_for(turn, turn.caller)
        if character_of(turn, seat) or turn.is_gm:
            raise Refusal("You have a place in this game already.")
        return _ask_gm(turn, seat, claim=wanted.who)


class AnswerJoin(Action, frozen=True):
    ref: str
    approve: bool

    def apply(self, turn: Turn) -> None:
        request = turn.recall_report(self.ref, JoinRequest)
        if request.answer:
            raise Refusal(f"That request was already {request.answer}.")
        turn.report(replace(request, answer="approved" if self.approve else "declined"), self.ref)
        seat = turn.game.seats.get(request.person.by)
        if seat is None or seat.state != "asking":
            if self.approve:
                raise Refusal("That person is no longer waiting. Decline to clear the request.")
        elif not self.approve:
            turn.put_seat(replace(seat, state="left"))
            turn.whisper(seat.id, JoinDeclined())
        elif request.claim:
            self._hand_back(turn, seat, request.claim)
        elif request.prepared:
            _enlist_prepared(turn, seat, request.prepared)
        else:
            name = naming.unused_name(turn, request.name.text) if request.name else ""
            _enlist(turn, seat, name, request.sector.text if request.sector else "")

    @staticmethod
    def _hand_back(turn: Turn, asker: Seat, claim: Who) -> None:
        character = next((c for c in _unclaimed(turn) if c.id == claim.id), None)
        if character is None or character.seat is None:
            raise Refusal(f"{claim} has been claimed already. Decline to clear the request.")
        seat = turn.game.seats[character.seat]
        turn.set_game(seats={key: s for key, s in turn.game.seats.items() if key != asker.id})
        aliases = (*seat.aliases, asker.id, *asker.aliases)
        turn.put_seat(replace(seat, user=asker.user, name=asker.name, aliases=aliases))
        _arrive(turn, character, "claimed")


class AddPractice(Action, frozen=True):
    def apply(self, turn: Turn) -> Reply:
        seats = turn.game.seats
        team = cast.team(turn, Character)
        if present := [c for c in team if c.seat and not seats[c.seat].user]:
            raise Refusal(f"You already play {listed(present)}, through the actor option.")
        _require_room(turn, None, _PRACTICE_TEAM)
        for name in deal(turn.dice, turn.pack.lists.practice_names, _PRACTICE_TEAM):
            seat = Seat(turn.new_ref(), name)
            add_seat(turn, seat)
            _enlist(turn, seat, "", "")
        added = cast.team(turn, Character)[-_PRACTICE_TEAM:]
        return Receipt(
            f"{listed(added)} have reported for duty. Act for one with actor:{added[0].name}, or "
            "press Act on a scene's card. /character remove dismisses them."
        )
