"""A form as the GM and each player hold it. The GM's card is the record of who has filed."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.base import limits
from rules.base.values import Ref, Value, Who, Words
from rules.kernel.character import Character
from rules.kernel.events import GM, GmEvent, PlayerEvent
from rules.kernel.queries import LatestOfKind
from rules.kernel.turn import Turn
from rules.reading.names import name_hash

QUESTIONS = limits.QUESTIONS
ANSWER = 250
"""Five of the longest answers still fit on one card."""
_FORMS_SEARCHED = 30

Answers = tuple[Words | None, ...]
"""One for each question. `None` stands for a blank answer."""


class Blank(Value, frozen=True):
    """A form that nobody has filled in."""

    title: Words
    questions: tuple[Words, ...]


class Filer(Value, frozen=True):
    who: Who
    answers: Answers = ()
    late: bool = False


class Collation(GmEvent, frozen=True):
    lasting = True
    ref: Ref
    form: Blank
    filers: tuple[Filer, ...]
    closed: bool = False

    @property
    def filed(self) -> list[Filer]:
        return [filer for filer in self.filers if filer.answers]

    @property
    def missing(self) -> list[Who]:
        return [filer.who for filer in self.filers if not filer.answers]


class FormToFill(PlayerEvent, frozen=True):
    """It says nothing of who else has the form."""

    topic = "a form"
    lasting = True
    ref: Ref
    form: Blank
    filer: Filer
    closed: bool = False
    lapsed: bool = False

    @property
    def waiting(self) -> bool:
        return not (self.filer.answers or self.closed or self.lapsed)

    def overtaken(self, turn: Turn) -> PlayerEvent | None:
        is_gone = self.filer.who.id not in turn.play.characters
        is_owed = not (self.filer.answers or self.lapsed)
        return replace(self, lapsed=True) if is_gone and is_owed else None


def code_for(title: str) -> str:
    """A hash of the title, because a button's id must hold no typed text."""
    return "~" + name_hash(title)


def show_to(turn: Turn, collation: Collation, filer: Filer) -> None:
    if character := turn.play.characters.get(filer.who.id):
        copy = FormToFill(collation.ref, collation.form, filer, collation.closed)
        turn.prompt(character, copy, f"{collation.ref}/{character.id}")


def hand_out(turn: Turn, form: Blank, characters: Sequence[Character]) -> Collation:
    collation = Collation(turn.new_ref("forms"), form, tuple(Filer(c.who) for c in characters))
    for filer in collation.filers:
        show_to(turn, collation, filer)
    turn.report(collation, collation.ref)
    return collation


def add_filers(turn: Turn, form: Blank, characters: Sequence[Character]) -> None:
    """On the card of those who still owe this form, if there are any."""
    collation = next((each for each in outstanding(turn) if each.form == form), None)
    if collation is None:
        hand_out(turn, form, characters)
        return
    have_it = {filer.who.id for filer in collation.filers}
    filers = tuple(Filer(c.who) for c in characters if c.id not in have_it)
    for filer in filers:
        show_to(turn, collation, filer)
    turn.report(replace(collation, filers=collation.filers + filers), collation.ref)


def close(turn: Turn, collation: Collation) -> Collation:
    return _redrawn(turn, replace(collation, closed=True))


def reopen(turn: Turn, collation: Collation) -> Collation:
    return _redrawn(turn, replace(collation, closed=False))


def _redrawn(turn: Turn, collation: Collation) -> Collation:
    for filer in collation.filers:
        if not filer.answers:
            show_to(turn, collation, filer)
    turn.report(collation, collation.ref)
    return collation


def outstanding(turn: Turn) -> list[Collation]:
    """Among the latest forms, those that still wait for someone."""
    entries = turn.recall(LatestOfKind(GM, (Collation.__name__,), _FORMS_SEARCHED))
    forms = [entry.event for entry in entries if isinstance(entry.event, Collation)]
    return [form for form in forms if form.missing and not form.closed]
