"""Forms: a player's copy, the GM's collating card, and answers read out."""

from bot.cards.card import (
    AMBER,
    COMPUTER,
    GREY,
    IN_PLACE,
    Button,
    Buttons,
    Card,
    Menu,
    card,
    fullest,
    render,
    sections,
)
from bot.cards.text import colour, commas, dotted, labelled, name, plain, quote, said, small
from rules.base import limits
from rules.forms.collating import (
    CloseForm,
    FiledForm,
    FormReadOut,
    ReadFormOut,
    RemindOfForm,
    ShowForm,
)
from rules.forms.filling import FillForm, FormReminder, FormsAreIn
from rules.forms.form_state import ANSWER, Blank, Collation, Filer, FormToFill

_BLANK = "left blank"


def _answered(heading: str, form: Blank, filer: Filer, buttons: Buttons, tint: int) -> Card:
    """The answers are always whole. If anything must be shortened, it is the questions."""
    return fullest(
        card(
            dotted(heading, "late" if filer.late else ""),
            *(
                f"**{said(question, most)}**\n{quote(answer, ANSWER) or small(_BLANK)}"
                for question, answer in zip(form.questions, filer.answers, strict=True)
            ),
            buttons,
            colour=tint,
        )
        for most in (limits.LINE, 80)
    )


@render.register
def _to_fill(copy: FormToFill) -> Card:
    form, who = copy.form, copy.filer.who
    heading = f"📋 **{said(form.title)}** · {plain(who)}"
    if copy.filer.answers:
        return _answered(f"{heading} · filed", form, copy.filer, [], GREY)
    if copy.lapsed:
        return card(heading, small("That character is no longer in the game."), notify=False)
    fill = FillForm(copy.ref, who.id)
    return card(
        heading,
        *(f"- {said(question)}" for question in form.questions),
        small("The GM has closed this form. Answers are now marked late." if copy.closed else ""),
        small("The GM reads your answers, and may read them out to the table."),
        [Button("Fill in late", fill) if copy.closed else Button("Fill in", fill, "primary")],
        colour=GREY if copy.closed else AMBER,
        push="A form to fill in",
    )


@render.register
def _reminder(event: FormReminder) -> Card:
    if event.filed:
        return card(f"**{said(event.title)}** has been filed.", notify=False)
    if event.lapsed:
        return card(f"**{said(event.title)}** is no longer due.", notify=False)
    return card(
        f"⏰ **{said(event.title)}** is still due from {plain(event.who)}.",
        [Button("Fill in", FillForm(event.ref, event.who.id), "primary")],
        colour=AMBER,
        push="A form is still due",
    )


def _by_question(collation: Collation, asked: int, most: int) -> list[list[str]]:
    return [
        [
            f"**{said(question, asked)}**",
            *(
                f"{plain(filer.who.name)}: {quote(filer.answers[place], most) or _BLANK}"
                for filer in collation.filed
                if most
            ),
        ]
        for place, question in enumerate(collation.form.questions)
    ]


@render.register
def _collation(collation: Collation) -> Card:
    ref, filed = collation.ref, collation.filed
    is_open = collation.missing and not collation.closed
    longest = max((len(a.text) for filer in filed for a in filer.answers if a), default=0)
    return fullest(
        card(
            f"### 📋 {said(collation.form.title)}",
            dotted(f"{len(filed)} of {len(collation.filers)} filed", "closed" * collation.closed),
            labelled("Not filed", commas(who.name for who in collation.missing)),
            labelled("Late", commas(filer.who.name for filer in filed if filer.late)),
            *sections([[], *_by_question(collation, asked, most)])[1:],
            small("Shortened to fit. The menu shows each form whole." if longest > most else ""),
            [
                Button("Read out…", ReadFormOut(ref)) if filed else None,
                Button("Remind", RemindOfForm(ref)) if is_open else None,
                Button("Close form", CloseForm(ref), origin=IN_PLACE) if is_open else None,
            ],
            Menu("One form, whole…", [Button(str(f.who), ShowForm(ref, f.who.id)) for f in filed]),
            colour=COMPUTER,
            notify=False,
            alone=True,
        )
        for asked, most in ((limits.LINE, ANSWER), (100, 120), (100, 60), (60, 25), (60, 0))
    )


@render.register
def _filed(shown: FiledForm) -> Card:
    who = shown.filer.who
    heading = f"📋 **{said(shown.form.title)}** · {plain(who)}"
    buttons = [Button("Read it all out", ReadFormOut(shown.ref, who.id))]
    return _answered(heading, shown.form, shown.filer, buttons, colour(who))


@render.register
def _are_in(event: FormsAreIn) -> Card:
    everyone = "Everyone who is still in the game" if event.gone else "Everyone"
    news = f"{name(event.late)} has filed late" if event.late else f"{everyone} has filed"
    return card(
        f"📋 {news}: **{said(event.title)}**",
        labelled("Left without filing", commas(event.gone)),
        [Button("See the answers", ShowForm(event.ref))],
        push=news,
    )


@render.register
def _read_out(event: FormReadOut) -> Card:
    who = event.filer.who
    heading = f"📋 {said(event.form.title)}, as filed by {name(who)}"
    return _answered(heading, event.form, event.filer, [], colour(who))
