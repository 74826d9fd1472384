"""Private text in every form, at every place in a mission, with every sending button pressed."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.cards.card import of_entry, render_all
from bot.files.mission_files import unpack
from bot.files.transcript import card_text, without_markup
from rules.base.replies import Form, TextField
from rules.characters.sheets import ShowSheet, ShowTeam
from rules.forms.filling import FillForm
from rules.kernel.events import GM, Mark
from rules.missions.play.issuing import IssueGear
from rules.missions.play.page_card import TurnTo
from rules.missions.play.paragraphs import UseParagraph
from rules.missions.play.sending import SendAllOrders, SendPageForm
from rules.missions.play.settling import Settle
from rules.missions.play.showing import Present, PresentTo
from rules.missions.play.staging import BeginScene
from rules.seats.joining import Join
from tests.direct import ANN, BOB, CY, GWEN, Direct
from tests.missions.samples import zipped
from tests.monkey import buttons_on

IN_A_LINE = [
    "GM: {}", "**gm:** {}", "*DM note:* {}", "(GM: {})", "[gm: {}]", "(Truth: {})", "(SL: {})",
    "Secret: {}", "Note: {}", "Keeper: {}", "Geheim: {}", "Для ведущего: {}", "||{}||", "^[{}]",
    "~~{}~~", "<del>{}</del>", "<!-- {} -->", "%%{}%%", "<details>{}</details>",
    '<span class="secret">{}</span>', "<psst>{}</psst>", "[spoiler]{}[/spoiler]", "{{{{hush {}}}}}",
]  # fmt: skip
ON_LINES_OF_ITS_OWN = [
    "**GM Note** - {}", "***GM Note.*** {}", "**Note (GM only):** {}", "**Gamemaster:** {}",
    "**SL-Hinweis:** {}", "*Achtung.* {}", "Spoiler: {}", "GM notes:\n- {}", "> [!secret]\n> {}",
    "> [!danger]- GM only\n> {}", "> [!geheim] Psst\n> Er lügt.\nWirklich.\n> {}",
    "> ##### Note for the Narrator\n> {}", "```statblock\n{}\n```", ":::spoiler Psst\n{}\n:::",
    '<section class="secret">\n{}\n</section>', "{{{{note\n{}\n}}}}",
]  # fmt: skip
ONE_LINE, TWO_LINES = "Hush1 is hush2", "Hush1 lies.\nHush2 too"
ASIDES = [
    *(f" {form.format(words)}" for form in IN_A_LINE for words in (ONE_LINE, TWO_LINES)),
    *(f"\n{form.format(words)}" for form in IN_A_LINE for words in (ONE_LINE, TWO_LINES)),
    *(f"\n{form.format(words)}" for form in ON_LINES_OF_ITS_OWN for words in (ONE_LINE, TWO_LINES)),
]
LEFT_OPEN = ["", "%% to do", "<!-- to do", "```", "<div class='descriptive'>", "> Last. (GM: and"]
PLACES = (
    "location", "quote", "box", "labelled", "whisper", "tic", "background", "headed background",
    "own gear", "own order", "order", "headed order", "quarrel", "enclosure", "gear", "question",
    "quarrel's enclosure",
)  # fmt: skip
FOR_THE_TABLE = ["Tea depot", "Crates of tea.", "A boxed text.", "A labelled text.", "Later on."]
FOR_EACH = {
    ANN: ["Hums a lot.", "A humble clerk.", "Mop", "Fetch the urn.", "Who pressed it?", "Why so?"],
    BOB: ["A headed past.", "Guard the urn.", "Sieve", "Hide the urn.", "Only for you.", "Kettle"],
    CY: ["Spill the urn."],
}


def files(asides, left_open):
    at = dict(zip(PLACES, asides, strict=True))
    quoted = {place: aside.replace("\n", "\n> ") for place, aside in at.items()}
    return {
        "1.md": f"# Tea\nNotes.\n\n{left_open}",
        "2.md": f"""# Scene: Depot
Location: Tea depot.{at["location"]}

Tension: 4

%%
> Hush3 was cut.
%%

> Crates of tea.{quoted["quote"]}

Between.

<div class='descriptive'>
A boxed text.{at["box"]}
</div>

Read aloud: A labelled text.{at["labelled"]}

# Scene: Yard
> [!whisper]
> Only for you.{quoted["whisper"]}

Between.

> Later on.

# Pregens
## Ann
Tic: Hums a lot.{at["tic"]}

Background: A humble clerk.{at["background"]}

Gear: Mop.{at["own gear"]}

Orders: Fetch the urn.{at["own order"]}

## Bob
### Background
A headed past.{at["headed background"]}

# Orders
Bob: Guard the urn.{at["order"]}

Bob: Take this.
Enclosed: Sieve.{at["enclosure"]}

## Bob
Hide the urn.{at["headed order"]}

## Quarrel: Urn
First: Spill the urn.{at["quarrel"]}
Enclosed: saucer{at["quarrel's enclosure"]}

Second: Spill the urn.

# Gear
- Kettle.{at["gear"]}

# Form: Visa
1. Who pressed it?{at["question"]}

2. Why so?
""",
    }


class Evening:
    def __init__(self, asides, left_open):
        self.direct = Direct(players=())
        self.page = self.direct.load(unpack("m.zip", zipped(files(asides, left_open))).source)
        self.seen = dict.fromkeys(FOR_EACH, "")

    def act(self, caller, action):
        outcome, _ = self.direct.attempt(caller, action)
        if caller is GWEN and hasattr(outcome.reply, "here"):
            self.page = outcome.reply
        elif caller is not GWEN and outcome.reply:
            is_form = isinstance(outcome.reply, Form)
            self.seen[caller] += str(outcome.reply) if is_form else text(render_all(outcome.reply))
        for entry in outcome.entries:
            if entry.audience != GM and not isinstance(entry.event, Mark):
                seat = outcome.game.seats.get(entry.audience)
                for person in (p for p in self.seen if not seat or p.user == seat.user):
                    self.seen[person] += text([card := of_entry(entry)])
                    for action in (b.action for b in buttons_on([card]) if seat):
                        if isinstance(action, FillForm):
                            self.act(person, action)
        return outcome.reply

    def pages(self):
        self.act(GWEN, TurnTo(self.page.ref, self.page.nearby[0].key))
        yield
        while self.page.next:
            self.act(GWEN, TurnTo(self.page.ref, self.page.next))
            yield

    def buttons(self, *kinds):
        shown = buttons_on(render_all(self.page))
        return [button.action for button in shown if isinstance(button.action, kinds)]

    def keep_every_doubt(self):
        for _ in self.pages():
            while mine := [each for each in self.buttons(Settle) if each.choice == "only me"]:
                assert self.act(GWEN, mine[0]) is self.page

    def send_everything(self):
        for person in FOR_EACH:
            self.act(person, Join(person.name))
        bob = self.direct.character("Bob").id
        for _ in self.pages():
            for action in self.buttons(BeginScene, Present, SendAllOrders, SendPageForm):
                self.act(GWEN, action)
            for action in self.buttons(PresentTo):
                self.act(GWEN, replace(action, to=bob))
            for action in self.buttons(IssueGear) if self.page.gear == "here" else ():
                items = ",".join(each.value for each in self.act(GWEN, action).fields[0].options)
                self.act(GWEN, replace(action, who=bob, items=items))
        for person in FOR_EACH:
            self.act(person, ShowSheet())
            self.act(person, ShowTeam())
        return self.seen


def text(shown):
    return without_markup("\n".join(map(card_text, shown))) + "\n"


def no_private_text_is_sent(asides, left_open):
    for seen in Evening(asides, left_open).send_everything().values():
        assert re.findall(r".*[Hh]ush[0-9].*", seen) == []
        assert "Later on." in seen


def all_plain_text_arrives(asides, left_open):
    evening = Evening(asides, left_open)
    evening.keep_every_doubt()
    for person, seen in evening.send_everything().items():
        assert [each for each in FOR_THE_TABLE + FOR_EACH[person] if each not in seen] == []
        assert re.findall(r".*[Hh]ush[0-9].*", seen) == []
        assert ("Only for you." in seen) == (person is BOB)


@pytest.mark.parametrize("aside", ASIDES)
def test_each_form_at_every_place_reaches_no_player(aside):
    no_private_text_is_sent([aside] * len(PLACES), "%% to do")


mixtures = given(
    st.lists(st.sampled_from(["", *ASIDES]), min_size=len(PLACES), max_size=len(PLACES)),
    st.sampled_from(LEFT_OPEN),
)


@settings(max_examples=40)
@mixtures
def test_no_mixture_of_forms_reaches_a_player(asides, left_open):
    no_private_text_is_sent(asides, left_open)


@settings(max_examples=40)
@mixtures
def test_all_plain_text_arrives_whole_once_each_doubt_is_kept(asides, left_open):
    all_plain_text_arrives(asides, left_open)


@pytest.mark.parametrize(
    "form", [each for each in IN_A_LINE if "Geheim" not in each and "Для" not in each]
)
@pytest.mark.parametrize("use", ["table", "whisper", "orders", "gear", "seen"])
def test_an_aside_in_a_paragraph_that_the_gm_picks_reaches_no_player(form, use):
    evening = Evening([""] * len(PLACES), "")
    evening.act(ANN, Join("Ann"))
    evening.page = evening.direct.load(f"# Prose\nThe urn steams. {form.format(ONE_LINE)}")
    opened = evening.act(GWEN, *evening.buttons(UseParagraph))
    typed = {field.name: field.value for field in opened.fields if isinstance(field, TextField)}
    to = "" if use in ("table", "seen") else "Ann"
    evening.act(GWEN, replace(opened.submit, **typed | {"use": use, "to": to, "name": "The urn"}))
    evening.act(ANN, ShowSheet())
    assert "The urn" in evening.seen[ANN]
    assert "ush1" not in evening.seen[ANN]


def test_text_that_is_not_set_apart_would_be_noticed():
    with pytest.raises(AssertionError, match="Hush1"):
        no_private_text_is_sent([f" {ONE_LINE}"] * len(PLACES), "")
