"""What the GM does from the collating card: read, remind, read out and close."""

from rules.base.action import Action, Lookup, Role
from rules.base.replies import Form, Option, PickField, Receipt, Refusal, Reply
from rules.base.values import Ref
from rules.forms import form_state
from rules.forms.filling import FormReminder
from rules.forms.form_state import Blank, Collation, Filer
from rules.kernel import cast
from rules.kernel.events import TableEvent
from rules.kernel.turn import Turn
from rules.reading.names import listed


class FormReadOut(TableEvent, frozen=True):
    """Only the questions that the GM chose, and their answers."""

    form: Blank
    filer: Filer


class FiledForm(Reply, frozen=True):
    ref: Ref
    form: Blank
    filer: Filer


def _filer(collation: Collation, who: str) -> Filer:
    for filer in collation.filed:
        if filer.who.id == who:
            return filer
    raise Refusal("That character has not filed this form.")


class ShowForm(Lookup, frozen=True):
    """The collating card, or one character's answers in full."""

    role = Role.GM
    ref: str
    who: str = ""

    def apply(self, turn: Turn) -> Reply:
        collation = turn.recall_report(self.ref, Collation)
        if not self.who:
            return collation
        return FiledForm(self.ref, collation.form, _filer(collation, self.who))


class RemindOfForm(Action, frozen=True):
    ref: str

    def apply(self, turn: Turn) -> Reply:
        collation = turn.recall_report(self.ref, Collation)
        if collation.closed:
            raise Refusal("You have closed that form. /form sends it afresh.")
        characters = (turn.play.characters.get(who.id) for who in collation.missing)
        owing = [c for c in characters if c and not c.left]
        if not owing:
            raise Refusal("Everyone who is still in the game has filed that form.")
        for character in owing:
            turn.prompt(character, FormReminder(self.ref, collation.form.title, character.who))
        return Receipt(f"Reminded: {listed(owing)}.")


class CloseForm(Action, frozen=True):
    ref: str

    def apply(self, turn: Turn) -> Reply:
        collation = turn.recall_report(self.ref, Collation)
        if collation.closed or not collation.missing:
            raise Refusal("That form waits for nobody now.")
        return form_state.close(turn, collation)


class ReadFormOut(Action, frozen=True):
    ref: str
    filers: str = ""
    numbers: str = ""

    def apply(self, turn: Turn) -> Reply:
        collation = turn.recall_report(self.ref, Collation)
        if not collation.filed:
            raise Refusal("Nobody has filed that form yet.")
        if not self.filers:
            return self._form(collation)
        form, chosen = collation.form, self.numbers.split(",")
        places = [n for n in range(len(form.questions)) if not self.numbers or str(n + 1) in chosen]
        filers = [_filer(collation, who) for who in self.filers.split(",")]
        shown = Blank(form.title, tuple(form.questions[n] for n in places))
        for filer in filers:
            answers = tuple(filer.answers[n] for n in places)
            turn.announce(FormReadOut(shown, Filer(filer.who, answers, filer.late)))
        turn.did("the reading of a form")
        return Receipt(f"Read out, from {listed(filer.who for filer in filers)}.", fleeting=True)

    def _form(self, collation: Collation) -> Form:
        numbered = enumerate(collation.form.questions, start=1)
        questions = tuple(Option(f"{n}. {question.text}", str(n)) for n, question in numbered)
        whose = cast.choices(filer.who for filer in collation.filed)
        fields = (
            PickField(
                "filers", "Whose answers?", whose, many=True, hint="The table sees the name."
            ),
            PickField(
                "numbers", "To what?", questions, required=False, many=True, hint="Empty: all of it"
            ),
        )
        return Form("Read out", self, fields)
