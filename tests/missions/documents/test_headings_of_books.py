"""In a converted file, a heading that looks like a mark may never have been meant as one."""

import pytest

from bot.files import mission_files
from bot.files.converting import child
from rules.missions.document.file_names import with_name
from tests.missions.documents.word_files import docx, p, run
from tests.missions.samples import aloud, read
from tests.missions.test_any_paragraph import fields, load, with_prose
from tests.table import joined

TRUTH = "The can is empty, and they must not know."


def as_stored(*body):
    job = mission_files.opened("can.docx", docx(p("Can", style="Title"), p("Notes."), *body)).job
    return with_name(child.convert(job).source, "can.docx", converted=True)


def under(heading, name, *paragraphs):
    return (
        p(heading, style="heading 1"),
        p(name, style="heading 2"),
        *(p(*each) if isinstance(each, tuple) else p(each) for each in paragraphs),
    )


@pytest.mark.parametrize(("heading", "offered"), [("Characters", 0), ("Player characters", 1)])
def test_a_books_characters_are_not_offered_to_players(heading, offered):
    document = read(as_stored(*under(heading, "Vic-B-ZAP-4", f"Background: {TRUTH}")))
    assert (len(document.characters), len(document.npcs)) == (offered, 1 - offered)


@pytest.mark.parametrize(
    ("body", "text", "waits"),
    [
        (under("Orders", "Anyone", "Get the can."), "Get the can.", False),
        (under("Orders", "Anyone", "Get the can.", TRUTH), "Get the can.", True),
        (
            under("Orders", "Anyone", ("Get the can.", "<w:r><w:br/></w:r>", TRUTH)),
            "Get the can.",
            True,
        ),
        (under("Secret society missions", "Anyone", TRUTH), "", True),
        ((p("Secret missions", style="heading 1"), p(f"Anyone: {TRUTH}")), "", True),
    ],
)
def test_an_order_that_may_be_written_for_the_gm_waits(body, text, waits):
    (order,) = read(as_stored(*body)).orders
    assert (order.text, order.waits) == (text, waits)


async def test_a_printed_tension_is_offered_in_the_form_and_tells_the_table_nothing(xp):
    await with_prose(xp, as_stored(p("The traitor", style="heading 1"), p("Tension level: 7")))
    await xp.gm.press("Next", xp.card)
    assert "The table is told" not in xp.card.text
    form = await xp.gm.press("Begin scene", xp.card)
    assert fields(form)["tension"]["component"]["value"] == "7"
    await xp.gm.fill(form, location="Lobby")
    assert "traitor" not in xp.channel_text
    assert "Tension 7\nThe table is told “Lobby”" in xp.card.text


ORDERS = f"# Can\n## Orders\n### Ann\nGet the can.\n\n{TRUTH}\n"


async def test_what_was_hidden_with_edit_stays_hidden_when_the_file_comes_again(xp):
    await with_prose(xp, ORDERS)
    form = await xp.gm.press("Edit", xp.card)
    await xp.gm.fill(form, text=ORDERS.replace(TRUTH, f"GM: {TRUTH}"))
    again = ORDERS.replace("the can.", "the big can.").encode()
    preview = await xp.gm.do("mission", file=("can.md", again))
    assert "You had held back" in preview.text
    assert "go back to what this file says" in preview.text
    await xp.gm.press("Send all orders", await xp.gm.press("Confirm", preview))
    assert "Get the big can." in joined(xp.ann.dms)
    assert "empty" not in joined(xp.ann.dms)


async def test_a_mark_that_is_taken_out_of_the_file_is_gone(xp):
    await with_prose(xp, ORDERS.replace(TRUTH, f"GM: {TRUTH}"))
    await xp.gm.press("Send all orders", await load(xp, ORDERS))
    assert TRUTH in joined(xp.ann.dms)


async def test_the_preview_says_when_a_heading_has_taken_the_orders_with_it(xp):
    await with_prose(xp, ORDERS)
    again = ORDERS.replace("Orders", "Errands").encode()
    assert "had orders, and this" in (await xp.gm.do("mission", file=("can.md", again))).text


@pytest.mark.parametrize("look", ["<w:strike/>", "<w:vanish/>"])
def test_a_mark_that_is_struck_or_hidden_is_no_mark(look):
    def heading(text, level):
        return p(run(text, look), style=f"heading {level}")

    source = as_stored(
        *(p("Scene: Hall", style="heading 1"), p(run("Location:", look), f" {TRUTH}")),
        *(heading("Read aloud", 2), p(TRUTH)),
        *(p("Orders", style="heading 1"), p(run("Bob:", look), f" {TRUTH}")),
        *(heading("Anyone", 2), p(TRUTH), heading("Orders", 1), p(f"Anyone: {TRUTH}")),
        *(heading("Troubleshooters", 1), p("Ivy-R-LEE-1", style="heading 2"), p("Violence 9")),
    )
    document = read(source)
    assert [page.scene.location for page in document.pages if page.scene] == ["Hall"]
    assert (aloud(source), document.characters) == ([], ())
    assert [(order.text, order.waits) for order in document.orders] == [("", True)] * 2


@pytest.mark.parametrize(
    ("heading", "asks"), [("Scene 1: Sue did it", True), ("Scene: Hall", False)]
)
async def test_text_to_read_aloud_says_nothing_about_its_heading(xp, heading, asks):
    await with_prose(xp, as_stored(p(heading, style="heading 1"), p("Read aloud: A hall.")))
    await xp.gm.press("Next", xp.card)
    assert bool((await xp.gm.press("Begin scene", xp.card)).result.modal) == asks


@pytest.mark.parametrize(
    ("old", "new", "warning"),
    [
        (TRUTH, f"~~{TRUTH}~~", "You had held back"),
        ("> ", "", "You had held back"),
        (TRUTH, "", "hold nothing that you cut with Edit"),
    ],
)
async def test_a_reload_names_whatever_an_edit_had_taken_from_the_players(xp, old, new, warning):
    text = (
        f"# Can\n## Scene: Hall\n> A hall. {TRUTH}\n\nThe rest of it stays as it is, word for word."
    )
    await with_prose(xp, text)
    await xp.gm.fill(await xp.gm.press("Edit", xp.card), text=text.replace(old, new))
    assert warning in (await xp.gm.do("mission", file=("can.md", text.encode()))).text
