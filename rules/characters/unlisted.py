"""A player aims at somebody who is not in sight, and may ask the GM who that is.

Any action with `aims` gets this. Nothing that the player is shown here depends on hidden NPCs.
"""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Literal

import msgspec
from msgspec.structs import asdict, fields, replace

from rules.base import limits
from rules.base.action import Action, PlayerAction
from rules.base.fingerprints import hash_of
from rules.base.replies import Form, Offer, PickField, Receipt, Refusal, Reply
from rules.base.values import Ref, Value, Who, Words, descendants
from rules.characters.rehearsing import rehearse
from rules.kernel import cast, groups
from rules.kernel.character import Character
from rules.kernel.events import GmEvent
from rules.kernel.game import OpenQuestion
from rules.kernel.private_threads import WouldBePublic
from rules.kernel.turn import Turn
from rules.reading.names import clean_text, fold, quoted
from rules.scenes import parties, rounds

Ending = Literal[
    "", "meant", "nobody", "refused", "round", "scene", "closed", "ended", "gone", "superseded"
]
_SET_BY_BUTTONS = ("round", "quote", "offset")
_NOT_TYPED = ("actor", "evidence", *_SET_BY_BUTTONS)
_MOST_SUGGESTED = 4


class HeldAct(Value, frozen=True):
    """An action, with each value as `Words`, so that a deletion finds it."""

    kind: str
    values: Mapping[str, Words] = {}
    """Its target has only those who matched."""

    def aimed_at(self, target: str) -> Action:
        return _aimed_at(self.kind, {name: v.text for name, v in self.values.items()}, target)


class Candidate(Value, frozen=True):
    who: Who
    hidden: bool = False
    elsewhere: bool = False


class WhoIsMeant(GmEvent, frozen=True):
    ref: Ref
    who: Who
    deed: str
    named: Words
    act: HeldAct
    likely: tuple[Candidate, ...] = ()
    in_round: bool = False
    sealed: tuple[str, ...] = ()
    """A fingerprint of each part of what they had sealed, when they asked."""
    ending: Ending = ""
    meant: Who | None = None

    @property
    def waiting(self) -> bool:
        return not self.ending

    @property
    def has_deadline(self) -> bool:
        return self.in_round

    @property
    def details(self) -> dict[str, Words]:
        return {name: words for name, words in self.act.values.items() if name not in _NOT_TYPED}


class CouldAsk(Refusal):
    """The shell holds `ask` for a button, as typed text goes in no id."""

    def __init__(self, text: str, ask: "AskWhoIsMeant") -> None:
        super().__init__(text)
        self.ask = ask


def apply(turn: Turn, action: Action) -> Reply | None:
    """Every action goes through here."""
    if turn.is_gm:
        return action.apply(turn)
    if action.aims and cast.UNLISTED.value in getattr(action, action.aims.field).split(","):
        kept, _ = _sorted_out(turn, action, cast.UNLISTED.value)
        text = "Nothing is done yet. Say whom you mean, and the GM will tell you who that is."
        raise CouldAsk(text, _asking(turn, action, kept, ""))
    try:
        reply = action.apply(turn)
    except cast.NoMatch as refusal:
        if not action.aims:
            raise
        text = f"{refusal} If you mean somebody else, the GM can say who."
        ask = _asking(turn, action, *_sorted_out(turn, action, refusal.typed))
        raise CouldAsk(text, ask) from None
    return _with_way_to_name(reply) if isinstance(reply, Form) else reply


def _with_way_to_name(form: Form) -> Form:
    """The choice is the last that Discord shows."""
    aims, last = form.submit.aims, limits.OPTIONS - 1
    widened = (
        replace(field, options=(*field.options[:last], cast.UNLISTED, *field.options[last:]))
        if aims and isinstance(field, PickField) and field.name == aims.field
        else field
        for field in form.fields
    )
    return replace(form, fields=tuple(widened))


def _sorted_out(turn: Turn, action: Action, unmatched: str) -> tuple[str, str]:
    """The parts of its target that match somebody, and the rest, which is taken for one name."""
    assert action.aims
    typed = getattr(action, action.aims.field).strip()
    parts = [] if typed == unmatched else [part.strip() for part in cast.parts(turn, typed)]
    kept = [part for part in parts if _matches(turn, part)]
    return ", ".join(kept), ", ".join(p for p in parts if p not in kept) if kept else typed


def _matches(turn: Turn, part: str) -> bool:
    try:
        cast.find_many(turn, part, Character)
    except cast.NoMatch:
        return False
    except Refusal:
        pass  # It could be several, which the act will say.
    return True


def _asking(turn: Turn, action: Action, kept: str, name: str) -> "AskWhoIsMeant":
    assert action.aims
    given = asdict(action) | {action.aims.field: kept}
    if "round" in given:  # So that a declaration cannot turn into a free action.
        given["round"] = given["round"] or rounds.open_ref(turn)
    values = {
        field.name: str(value).lower() if isinstance(value, bool) else str(value)
        for field in fields(action)
        if (value := given[field.name]) != field.default
    }
    kind = type(action).__name__
    with suppress(WouldBePublic):  # They are asked about that when they send it.
        rehearse(turn, partial(_aimed_at, kind, values))
    return AskWhoIsMeant(kind, values, name)


def _aimed_at(kind: str, values: Mapping[str, str], target: str) -> Action:
    found = next((k for k in descendants(Action) if k.__name__ == kind), None)
    try:
        if found and found.aims:
            targets = ", ".join(filter(None, [values.get(found.aims.field), target]))
            return msgspec.convert({**values, found.aims.field: targets}, found, strict=False)
    except msgspec.ValidationError:
        pass  # An imported game's journal may hold anything.
    raise Refusal("That can no longer be done as it was typed.")


def sealed_by(turn: Turn, character_id: str) -> tuple[str, ...]:
    """Empty for a part that holds nothing."""
    sealed = turn.play.round.sealed.get(character_id) if turn.play.round else None
    parts = asdict(sealed).values() if sealed else ()
    return tuple(hash_of(msgspec.json.encode(part).decode()) if part else "" for part in parts)


def candidates(turn: Turn, asker: Who, named: str) -> list[Candidate]:
    """The likeliest first: those with a word of the name, then hidden NPCs who are at hand."""
    words = {word.removesuffix("s") for word in fold(named).replace("-", " ").split()}

    def unlikeliness(c: Character) -> tuple[bool, ...]:
        is_named = any(word.removesuffix("s") in words for word in fold(c.name).split())
        is_from_before = c.scene != turn.play.scene_number
        return bool(c.dead), not is_named, is_apart(c), bool(c.seat), is_from_before, not c.hidden

    def is_apart(c: Character) -> bool:
        return parties.place_of(turn, c.id) != parties.place_of(turn, asker.id)

    others = [c for c in turn.characters(Character) if c.id != asker.id]
    in_order = sorted((c for group in groups.gathered(others) for c in group), key=unlikeliness)
    return [Candidate(c.who, c.hidden, is_apart(c)) for c in in_order]


def _likely(turn: Turn, asker: Who, named: str) -> tuple[Candidate, ...]:
    """Of a group, the first who is hidden and the first who is not."""
    found: dict[tuple[str, bool], Candidate] = {}
    for each in candidates(turn, asker, named):
        character = turn.play.characters[each.who.id]
        if not (character.seat or character.dead):
            found.setdefault((groups.key(groups.split(character.name)[0]), each.hidden), each)
    return tuple(found.values())[:_MOST_SUGGESTED]


class AskWhoIsMeant(PlayerAction, frozen=True):
    """No button holds it. It comes with a `CouldAsk`."""

    kind: str
    values: Mapping[str, str]
    name: str = ""

    def apply(self, turn: Turn) -> Reply | None:
        name = clean_text(self.name, limits.LINE, "A name")
        if not name or name == cast.UNLISTED.value:
            raise Refusal("Say whom you mean. Nothing was done.")
        action = _aimed_at(self.kind, self.values, name)
        try:
            with turn.all_or_nothing():
                reply = action.apply(turn)
        except cast.NoMatch:
            return self._ask(turn, action, name)
        if isinstance(reply, Form) and turn.caller and turn.caller.answering_form:
            return Receipt("They are in sight.", (Offer("Go on", reply.submit),))
        return reply

    def _ask(self, turn: Turn, action: Action, name: str) -> Receipt:
        assert action.aims
        asker, named = cast.acting(turn, "", Character), turn.words(name)
        assert named
        typed = {
            key: Words(text) if _is_our_own(action, key) else turn.words(text, limits.LIST)
            for key, text in self.values.items()
        }
        held = HeldAct(self.kind, {key: words for key, words in typed.items() if words})
        _require_room(turn, asker, held, named)
        rehearse(turn, held.aimed_at)
        round_ = rounds.open_ref(turn) if hasattr(action, "round") else None
        ref = turn.new_ref(asker.id)
        card = WhoIsMeant(
            ref,
            asker.who,
            action.aims.deed,
            named,
            held,
            _likely(turn, asker.who, name),
            in_round=bool(round_),
            sealed=sealed_by(turn, asker.id),
        )
        question = OpenQuestion(
            asker.who, turn.play.scene_number, round_, turn.play.campaign.closed
        )
        turn.set_play(questions={**turn.play.questions, ref: question})
        turn.report(card, ref)
        turn.did("a question from", asker.who, "who is meant", public=False)
        sealing = " It is not sealed until then, and the round will not wait." if round_ else ""
        return Receipt(
            f"The GM will say who {quoted(name)} is, and it then goes ahead as you typed it."
            f"{sealing} You will get a DM."
        )


def _is_our_own(action: Action, field: str) -> bool:
    """Such a value has no author, or their export would list it among their own words."""
    return field in _SET_BY_BUTTONS or isinstance(getattr(action, field, ""), bool)


def _require_room(turn: Turn, asker: Character, held: HeldAct, named: Words) -> None:
    theirs = [ref for ref, question in turn.play.questions.items() if question.who.id == asker.id]
    cards = filter(None, (turn.find_report(ref, WhoIsMeant) for ref in theirs))
    if any((card.act, card.named) == (held, named) for card in cards):
        raise Refusal("The GM has that question already.")
    if len(theirs) >= limits.OPEN_PER_CHARACTER:
        raise Refusal(f"The GM has {len(theirs)} such questions from you. Wait for an answer.")
