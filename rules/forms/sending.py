"""Sending a form: the mission's, the pack's, or one typed on the spot."""

import re
from collections.abc import Iterable, Sequence

from rules.base import limits
from rules.base.action import Action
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
    options,
)
from rules.base.values import Words
from rules.forms.form_state import QUESTIONS, Blank, code_for, hand_out
from rules.kernel import cast, team_codes
from rules.kernel.character import Character
from rules.kernel.mission_text import document_if_any
from rules.kernel.suggesting import Suggest
from rules.kernel.turn import Turn
from rules.reading.names import choose, closest, fold, listed

_UNTITLED = "Questionnaire"
_LIST_MARK = re.compile(r"^(?:[-*•]|[0-9]{1,2}[.)])\s+")


def listed_forms(turn: Turn) -> dict[str, Blank]:
    """By title. The mission's come first, and take the place of the pack's of the same name."""
    document, run = document_if_any(turn), turn.shelf.current
    forms = document.forms if document else ()
    written: list[tuple[str, Sequence[str], str]] = [
        (form.title, form.questions, run.ref) for form in forms if run
    ]
    written += [(title, questions, "") for title, questions in turn.pack.forms.items()]
    first: dict[str, Blank] = {}
    for title, questions, by in written:
        form = Blank(Words(title, by), tuple(Words(question, by) for question in questions))
        first.setdefault(fold(title), form)
    return {form.title.text: form for form in first.values()}


def _typed(turn: Turn, title: str, lines: Iterable[str]) -> Blank:
    asked = (turn.words(_LIST_MARK.sub("", line.strip()), what="A question") for line in lines)
    questions = tuple(filter(None, asked))
    if not 1 <= len(questions) <= QUESTIONS:
        raise Refusal(f"A form has 1 to {QUESTIONS} questions, and that has {len(questions)}.")
    return Blank(turn.words(title, limits.LABEL, "A form's title") or Words(_UNTITLED), questions)


def _may_be_a_title(typed: str, titles: list[str]) -> bool:
    """A slip in a title must not go out to everyone as a question."""
    words = (word for title in titles for word in title.split())
    return any(fold(typed) in fold(title) for title in titles) or bool(
        closest(typed, [*titles, *words])
    )


def _players(turn: Turn, who: str) -> list[Character]:
    characters = cast.find_many(turn, team_codes.expand(turn, who), Character)
    if npcs := [c for c in characters if not c.seat]:
        raise Refusal(f"You play {listed(npcs)}, and forms are for players.")
    return characters


class SendForm(Action, frozen=True):
    name: str = ""
    who: str = ""
    questions: str = ""
    title: str = ""

    def apply(self, turn: Turn) -> Reply:
        players = _players(turn, self.who)
        if not (self.name.strip() or self.questions):
            if turn.caller and turn.caller.answering_form:
                raise Refusal("Choose a form, or type at least one question. Nothing was sent.")
            return _order_form(turn, players)
        if self.name and (self.questions or self.title):
            raise Refusal("Choose a listed form or type your own, not both. Nothing was sent.")
        form = (
            self._named(turn) if self.name else _typed(turn, self.title, self.questions.split("\n"))
        )
        if not form.questions:
            raise Refusal(
                "All of that form's questions are yours or in doubt. Its page shows them."
            )
        hand_out(turn, form, players)
        document = document_if_any(turn) if self.name else None
        held = document and any(f.in_doubt and f.title == form.title.text for f in document.forms)
        return Receipt(
            f"{form.title.text} is with {listed(players)}. One card in your DMs and /inbox "
            "collates the answers." + (" Its text in doubt was left out." if held else "")
        )

    def _named(self, turn: Turn) -> Blank:
        stock = listed_forms(turn)
        for title, form in stock.items():
            if fold(self.name) in (fold(title), code_for(title)):
                return form
        if self.name.startswith("~"):
            raise Refusal("That form is no longer in the mission or the pack. /form lists what is.")
        if "?" in self.name or not _may_be_a_title(self.name, list(stock)):
            return _typed(turn, "", re.split(r"(?<=\?)\s+", self.name))
        try:
            return stock[choose(self.name, stock, "form")]
        except Refusal as refusal:
            raise Refusal(refusal.receipt.text, Offer("Type a new form", SendForm())) from None


def _who_field(turn: Turn, chosen: list[Character]) -> PickField:
    team = cast.choices(cast.team(turn, Character))
    return PickField("who", "Who fills it in", team, many=True, chosen=tuple(c.id for c in chosen))


def _order_form(turn: Turn, players: list[Character]) -> Form:
    stock = tuple(Option(title, code_for(title)) for title in listed_forms(turn))
    hint = f"One to a line, {QUESTIONS} at most."
    fields: tuple[Field, ...] = (
        *([PickField("name", "A listed form", stock, required=False)] if stock else []),
        TextField("questions", "Or your own questions", QUESTIONS * (limits.LINE + 1), hint=hint),
        TextField("title", "Their title", limits.LABEL),
        _who_field(turn, players),
    )
    return Form("Send a form", SendForm(), fields)


class SuggestForms(Suggest, frozen=True):
    def offer(self, turn: Turn) -> Iterable[Option]:
        return options(*listed_forms(turn))
