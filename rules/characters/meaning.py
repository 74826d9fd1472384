"""The GM says whom a player meant, and the act goes ahead as that player's own."""

import re
from itertools import zip_longest

from msgspec.structs import replace

from rules.base import limits
from rules.base.action import Action, PlayerAction
from rules.base.replies import (
    Field,
    Form,
    Offer,
    Option,
    PickField,
    Receipt,
    Refusal,
    Reply,
    TextField,
)
from rules.base.values import Ref, Who, Words
from rules.characters import naming, unlisted
from rules.characters.npcs import CreateNpc, Reveal, make_copies, note_arrival, reveal
from rules.characters.unlisted import Candidate, Ending, HeldAct, WhoIsMeant
from rules.kernel import cast
from rules.kernel.character import Character
from rules.kernel.events import TABLE, PlayerEvent
from rules.kernel.game import OpenQuestion
from rules.kernel.queries import CurrentCard
from rules.kernel.turn import Caller, Turn
from rules.kernel.walking import blanked
from rules.reading.full_names import split_name
from rules.reading.names import fold
from rules.scenes import parties

_ARTICLE = re.compile(r"(?i)^(?:the|an?|that|this) +")
_TOO_LATE = "That no longer applies. Act has what you can do now."
_UNANSWERABLE = "That has been answered, or has lapsed. /undo takes an answer back."


class MeaningGiven(PlayerEvent, frozen=True):
    topic = "who they meant"
    ref: Ref
    named: Words
    ending: Ending
    meant: Who | None = None
    receipt: Words | None = None
    """What they would have been told. `{0}` and so on stand for `team`, whom a deletion finds."""
    team: tuple[Who, ...] = ()
    unfinished: HeldAct | None = None
    """If the act has more to ask them, such as which cards to play."""


class _SupersededError(Refusal):
    pass


def name_for_npc(named: str) -> str:
    """What New NPC would call “the tall guard”. Empty if that will not do as a name."""
    name = _ARTICLE.sub("", named)
    try:
        naming.checked_form(split_name(name).name, limits.NPC_NAME)
    except Refusal:
        return ""
    return name[0].upper() + name[1:]


def label_of(candidate: Candidate) -> str:
    states = ", ".join(["hidden"] * candidate.hidden + ["elsewhere"] * candidate.elsewhere)
    return f"{candidate.who} ({states})" if states else str(candidate.who)


def _still_open(turn: Turn, ref: str) -> WhoIsMeant:
    card = turn.recall_report(ref, WhoIsMeant)
    if ref not in turn.play.questions:
        raise Refusal(_UNANSWERABLE)
    return card


class SayWhoIsMeant(Action, frozen=True):
    """With neither `who` nor a new NPC, it is a form for either."""

    ref: str
    who: str = ""
    new: bool = False
    name: str = ""

    def apply(self, turn: Turn) -> Reply | None:
        card = _still_open(turn, self.ref)
        if turn.game.paused_at is not None:
            raise Refusal("The game is paused, so nobody can act. It waits for /game resume.")
        if self.who and self.name.strip():
            raise Refusal("Choose someone or give a name, not both. Nothing was done.")
        name = self.name.strip() or (name_for_npc(card.named.text) if self.new else "")
        if not (self.who or name):
            return self._form(turn, card)
        lurkers = {c.id for c in turn.characters(Character) if c.hidden}
        target = self._target(turn, card.who, name)
        if target.id == card.who.id:
            raise Refusal(f"{target} is the one who asked. Choose someone else.")
        _go_ahead(turn, card, target.who, was_hidden=target.id in lurkers)
        return None

    def _target(self, turn: Turn, asker: Who, name: str) -> Character:
        """A name that the GM types may be that of someone whom the list had no room for."""
        known = (
            c for c in turn.characters(Character) if fold(name) in (fold(c.name), fold(str(c)))
        )
        found = cast.find(turn, self.who, Character) if self.who else None
        if not (found or self.new):
            found = next(known, None)
        if found is None:
            naming.refuse_mistyped_sector(name)
            (found,) = make_copies(turn, CreateNpc(name), seen=True)
            parties.place_beside(turn, found, asker.id)
        if found.hidden:  # A new one is too, as it was made.
            reveal(turn, found.id)
            note_arrival(turn, [found])
        return found

    def _form(self, turn: Turn, card: WhoIsMeant) -> Form:
        everyone = unlisted.candidates(turn, card.who, card.named.text)
        choices = tuple(Option(label_of(each), each.who.id) for each in everyone)
        hint = "If nobody has this name, an NPC is made, in sight."
        fields: list[Field] = [
            TextField("name", "Or a name" if choices else "Name", limits.LABEL, hint=hint)
        ]
        if choices:
            hint = "A hidden NPC is revealed."
            fields.insert(0, PickField("who", "Who", choices, required=False, hint=hint))
        return Form("Who is meant?", SayWhoIsMeant(self.ref), tuple(fields))


class NobodyIsMeant(Action, frozen=True):
    ref: str

    def apply(self, turn: Turn) -> None:
        card = _still_open(turn, self.ref)
        turn.did("the answer to", card.who, "who is meant", public=False)
        _end(turn, card, MeaningGiven(card.ref, card.named, "nobody"))


def _go_ahead(turn: Turn, card: WhoIsMeant, target: Who, *, was_hidden: bool) -> None:
    """A hidden NPC is not given away for an act that comes to nothing."""
    turn.did("the answer to", card.who, "who is meant", public=False)
    told = MeaningGiven(card.ref, card.named, "meant", target)
    try:
        with turn.all_or_nothing():
            reply = _as_the_player(turn, card, target)
    except Refusal as refusal:
        if was_hidden:
            raise Refusal(
                f"{target} stays hidden, as {card.who} would be told: “{refusal}” "
                "To pass that on, reveal them and choose them again.",
                Offer(f"Reveal {target.name}", Reveal(target.id)),
            ) from None
        if isinstance(refusal, _SupersededError):
            told, reply = replace(told, ending="superseded"), None
        else:
            told, reply = replace(told, ending="refused"), refusal.receipt
    if isinstance(reply, Form):
        told = replace(told, unfinished=card.act)
    elif isinstance(reply, Receipt):
        team = tuple(c.who for c in cast.team(turn, Character) if c.name in reply.text)
        text = reply.text
        for number, who in enumerate(team):
            text = re.sub(
                rf"\b(?:{re.escape(str(who))}|{re.escape(who.name)})\b", f"{{{number}}}", text
            )
        told = replace(told, receipt=Words(text, card.named.by), team=team)
    _end(turn, card, told)


def _as_the_player(turn: Turn, card: WhoIsMeant, target: Who) -> Reply | None:
    seat = turn.game.seats[turn.play.characters[card.who.id].seat or ""]
    assert seat.user
    gm, entries, deeds = turn.caller, len(turn.entries), len(turn.deeds)
    before = unlisted.sealed_by(turn, card.who.id)
    turn.caller = Caller(seat.user, seat.name)
    reply = card.act.aimed_at(target.id).apply(turn)
    turn.caller = gm
    parts = zip_longest(card.sealed, before, unlisted.sealed_by(turn, card.who.id), fillvalue="")
    if any(asked != since != now for asked, since, now in parts):
        raise _SupersededError("You have sealed something else since, which stands.")
    # An undo names a step's deeds to the table if it saw any of it, and it has seen the arrival.
    if not any(entry.audience == TABLE for entry in turn.entries[entries:]):
        turn.deeds[deeds:] = [replace(deed, public=False) for deed in turn.deeds[deeds:]]
    return reply


def _end(turn: Turn, card: WhoIsMeant, told: MeaningGiven) -> None:
    _drop(turn, card.ref)
    closed = replace(card, ending=told.ending, meant=told.meant, likely=())
    turn.report(blanked(closed, turn.forgotten), card.ref)
    asker = turn.play.characters.get(card.who.id)
    if asker and asker.seat and turn.game.seats[asker.seat].state == "seated":
        turn.whisper(asker.seat, told, card.ref)


def _drop(turn: Turn, ref: str) -> None:
    turn.set_play(questions={key: q for key, q in turn.play.questions.items() if key != ref})


def _lapsed(turn: Turn, question: OpenQuestion) -> Ending:
    asker, round_ = turn.same_clone(question.who, Character), turn.play.round
    seat = turn.game.seats.get(asker.seat or "") if asker else None
    if not (seat and seat.user and seat.state == "seated"):
        return "gone"
    is_closed = round_ is not None and round_.timer is None
    if turn.game.ended_at is not None:
        return "ended"
    if question.round is not None and (
        is_closed or question.round != (round_.ref if round_ else "")
    ):
        return "round"
    if question.missions_closed != turn.play.campaign.closed:
        return "closed"
    return "scene" if question.scene != turn.play.scene_number else ""


def tidy(turn: Turn) -> None:
    """Close each question whose moment has passed, and tell whoever asked it."""
    for ref, question in turn.play.questions.items():
        if ending := _lapsed(turn, question):
            _drop(turn, ref)
            if card := turn.find_report(ref, WhoIsMeant):
                _end(turn, card, MeaningGiven(ref, card.named, ending))


class GoOn(PlayerAction, frozen=True):
    """Opens the form that the act had still to show, with what was typed in it."""

    ref: str

    def apply(self, turn: Turn) -> Reply:
        seat = turn.seat
        entry = turn.recall(CurrentCard(seat.id, self.ref)) if seat else None
        told = entry.event if entry and not entry.struck else None
        if not (seat and isinstance(told, MeaningGiven) and told.unfinished and told.meant):
            raise Refusal(_TOO_LATE)
        try:
            with turn.all_or_nothing():
                reply = told.unfinished.aimed_at(told.meant.id).apply(turn)
                if not isinstance(reply, Form):
                    raise Refusal(_TOO_LATE)
        except Refusal as refusal:
            turn.whisper(seat.id, replace(told, ending="refused", unfinished=None), self.ref)
            turn.did("the end of a question about who is meant", public=False)
            return Receipt(f"Nothing was done. {refusal}")
        return reply
