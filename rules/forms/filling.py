"""A player filling in a form."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.base.action import Action, Role
from rules.base.replies import Form, Offer, Receipt, Refusal, Reply, TextField
from rules.base.values import Ref, Who, Words
from rules.forms.form_state import ANSWER, Collation, Filer, FormToFill, show_to
from rules.kernel import cast, waiting_cards
from rules.kernel.character import Character
from rules.kernel.events import GM, GmEvent, PlayerEvent
from rules.kernel.queries import LatestOfKind
from rules.kernel.turn import Turn
from rules.kernel.typed_answers import typed_answer

_LONGEST_LABEL = 45
_MOST_OFFERED = 3
_MOST_REMINDERS = 20


class FormsAreIn(GmEvent, frozen=True):
    """A late answer or, in play by post, the last: the GM is not watching the card for those."""

    lasting = True
    ref: Ref
    title: Words
    late: Who | None = None
    gone: tuple[Who, ...] = ()
    """Those who left the game without filing."""


def _field(number: int, question: str) -> TextField:
    if len(question) <= _LONGEST_LABEL:
        return TextField(f"answer{number}", question, ANSWER)
    return TextField(f"answer{number}", f"Question {number}", ANSWER, hint=question)


class FormReminder(PlayerEvent, frozen=True):
    topic = "a form"
    lasting = True
    ref: Ref
    title: Words
    who: Who
    filed: bool = False
    lapsed: bool = False


def _reminders(turn: Turn, audience: str, ref: str, who: Who) -> Iterator[tuple[str, FormReminder]]:
    """Each with its card."""
    for entry in turn.recall(LatestOfKind(audience, (FormReminder.__name__,), _MOST_REMINDERS)):
        sent = entry.event
        if isinstance(sent, FormReminder) and (sent.ref, sent.who.id) == (ref, who.id):
            yield entry.card, sent


def _close_reminders(turn: Turn, ref: str, who: Who) -> None:
    seat = turn.play.characters[who.id].seat if who.id in turn.play.characters else None
    for audience in filter(None, (seat, GM)):
        for card, sent in _reminders(turn, audience, ref, who):
            turn.whisper(audience, replace(sent, filed=True), card)


def lapse_reminders(turn: Turn) -> None:
    """Those of each form that has just lapsed, as its character was replaced."""
    for entry in list(turn.entries):
        if isinstance(copy := entry.event, FormToFill) and copy.lapsed:
            for card, sent in _reminders(turn, entry.audience, copy.ref, copy.filer.who):
                turn.whisper(entry.audience, replace(sent, lapsed=True), card)


class FillForm(Action, frozen=True):
    role = Role.SEATED
    ref: str
    who: str
    answer1: str = ""
    answer2: str = ""
    answer3: str = ""
    answer4: str = ""
    answer5: str = ""

    def apply(self, turn: Turn) -> Reply:
        collation, filer = self._own_copy(turn)
        form = collation.form
        if filer.answers:
            raise Refusal("You have filed that form already, and your first answers stand.")
        typed = (self.answer1, self.answer2, self.answer3, self.answer4, self.answer5)
        answers = tuple(
            turn.words(text, ANSWER, "An answer") for text in typed[: len(form.questions)]
        )
        if not any(answers):
            if turn.caller and turn.caller.answering_form:
                raise Refusal("Every answer was blank, so nothing was filed. Answer at least one.")
            fields = (_field(n, q.text) for n, q in enumerate(form.questions, start=1))
            return Form(form.title.text, FillForm(self.ref, self.who), tuple(fields))
        filled = Filer(filer.who, answers, late=collation.closed)
        filers = tuple(filled if each is filer else each for each in collation.filers)
        collation = replace(collation, filers=filers)
        show_to(turn, collation, filled)
        _close_reminders(turn, self.ref, filer.who)
        turn.report(collation, self.ref)
        if filled.late:
            turn.report(FormsAreIn(self.ref, form.title, filer.who))
            return Receipt("Filed, and marked late: the GM had closed this form.")
        still_here = {c.id for c in turn.characters(Character)}
        is_last = not any(who.id in still_here for who in collation.missing)
        if is_last and turn.settings.pace == "slow":
            turn.report(FormsAreIn(self.ref, form.title, gone=tuple(collation.missing)))
        return Receipt("Filed. The GM has your answers.")

    def _own_copy(self, turn: Turn) -> tuple[Collation, Filer]:
        collation = turn.find_report(self.ref, Collation)
        for filer in collation.filers if collation and cast.controls(turn, self.who) else ():
            if collation and filer.who.id == self.who:
                return collation, filer
        raise Refusal("That form was not sent to your character.")


@typed_answer.register
def _only_answer(copy: FormToFill, text: str) -> Offer | None:
    if not copy.waiting or copy.form.questions[1:]:
        return None
    return Offer("File it as my answer", FillForm(copy.ref, copy.filer.who.id, text))


def offers(turn: Turn, character: Character) -> list[Offer]:
    """A button for each form that this character still owes."""
    waiting = (
        (entry.event for entry in waiting_cards.waiting(turn, character.seat))
        if character.seat
        else ()
    )
    owed = [copy for copy in waiting if isinstance(copy, FormToFill) and copy.waiting]
    # Of two with one title, the older is offered first.
    refs = {copy.form.title.text: copy.ref for copy in owed if copy.filer.who.id == character.id}
    offered = [
        Offer(f"Fill in: {title}", FillForm(ref, character.id)) for title, ref in refs.items()
    ]
    return offered[:_MOST_OFFERED]
