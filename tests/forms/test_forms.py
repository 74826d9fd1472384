"""Forms: sending, filling in, collating, reminding and reading out."""

import msgspec
import pytest

from bot.store.codec import decode_pack
from rules.reading.pack_file.reader import default_pack, parts_of
from tests.table import joined

MISSION = b"""\
# Lift

## Briefing
> Go up.

## Orders
Ann: Count the buttons. {form: Button census}
Anyone: Watch {rival}. {Form: peer review}

## Form: Button census
- How many buttons?
- Which did you press?

## Form: Exit visa
- Why leave?
"""


async def file(person, *answers, on=None):
    form = await person.press("Fill in", on)
    return await person.fill(form, **{f"answer{n}": a for n, a in enumerate(answers, start=1)})


@pytest.mark.parametrize("system", ["xp", "214"])
async def test_a_form_to_five_takes_one_interaction_and_one_card_collates_it(table, system):
    await table.start(system, names=("Ann", "Bob", "Cy", "Dee", "Eve"))
    before, posted = table.gm.interactions, table.channel_text
    await table.gm.do("form", name="peer")
    collated = table.gm.dms[-1]
    for player in table.players[:4]:
        assert "Filed" in (await file(player, f"{player.name} did", "", "Nobody")).text
    assert "4 of 5 filed\nNot filed: Eve" in collated.text
    assert table.gm_last == collated.text
    await file(table.eve, "Eve did")
    assert "5 of 5 filed" in collated.text
    assert table.gm_last == collated.text
    assert "Which teammate did the most?\nAnn: “Ann did”\nBob: “Bob did”" in collated.text
    assert table.gm.interactions - before == 1
    assert table.channel_text == posted
    assert not any(other in table.ann.dms[-1].text for other in ("Bob", "of 5"))


async def test_only_those_who_have_not_filed_are_reminded(xp):
    await xp.gm.do("form", name="Damage report", who="Ann, Bob")
    await file(xp.ann, "The lift")
    assert "Reminded: Bob-R-ZAP-1." in (await xp.gm.press("Remind")).text
    assert ["still due" in p.dms[-1].text for p in xp.players] == [False, True, False]
    await file(xp.bob, "Nothing", on=xp.bob.dms[-1])
    assert not xp.gm.can_press("Remind")


async def test_a_form_is_answered_once_and_not_with_nothing(xp):
    await xp.gm.do("form", name="Damage report")
    first, second, blank = [await xp.ann.press("Fill in") for _ in range(3)]
    await xp.refused(xp.ann.fill(blank, answer1=" "), "Every answer was blank")
    await xp.room.restart()
    await xp.ann.fill(first, answer1="The lift")
    await xp.refused(xp.ann.fill(second, answer1="Nothing"), "first answers stand")
    assert "“The lift”" in xp.gm_last


async def test_an_answer_after_the_form_closed_is_kept_and_marked_late(xp):
    await xp.gm.do("form", name="Damage report")
    collated, opened = xp.gm.dms[-1], await xp.ann.press("Fill in")
    await xp.gm.press("Close form")
    assert not xp.bob.can_press("Fill in:", await xp.bob.press("Act"))
    assert "marked late" in (await xp.ann.fill(opened, answer1="The lift")).text
    assert "Late: Ann" in collated.text
    assert "Ann-R-ZAP-1 has filed late" in xp.gm_last


async def test_the_gm_reads_out_the_chosen_answers_and_no_others(xp):
    await xp.gm.do("form", name="Voluntary confession")
    await file(xp.ann, "Whistled", "Hummed", "Bob")
    await file(xp.bob, "Nothing")
    await xp.gm.fill(await xp.gm.press("Read out"), filers="Ann", numbers="3.")
    assert xp.last == "📋 Voluntary confession, as filed by Ann-R-ZAP-1\nWho helped?\n“Bob”"
    await xp.gm.press("Read it all out", await xp.gm.choose("One form", "Bob"))
    assert "“Nothing”\nWhat else?\nleft blank" in xp.last
    assert "Whistled" not in xp.channel_text + joined(xp.bob.dms)


async def test_a_form_can_be_typed_on_the_spot(xp):
    await xp.gm.do("form", name="Who did it? Why?", who="Cy")
    assert "- Who did it?\n- Why?" in xp.cy.dms[-1].text
    long = "Explain, without using any word above your clearance, where you were"
    typed = {"questions": f"1. Name?\n\n2) {long}", "title": "Alibi"}
    await xp.gm.fill(await xp.gm.do("form", who="Ann"), **typed)
    form = await xp.ann.press("Fill in: Alibi", await xp.ann.press("Act"))
    assert [(c["label"], c.get("description")) for c in form.result.modal["components"]] == [
        ("Name?", None),
        ("Question 2", long),
    ]
    assert "Alibi" not in joined(xp.bob.dms)


async def test_what_cannot_be_sent(xp):
    await xp.gm.do("character npc", name="Guard")
    await xp.refused(xp.gm.do("form", name="Peer reveiw"), "Did you mean Peer review?")
    await xp.refused(xp.gm.do("form", name="Peer review", who="Guard"), "forms are for players")
    for typed, cause in (
        ({"questions": "a\nb\nc\nd\ne\nf"}, "1 to 5 questions, and that has 6"),
        ({"questions": "a", "name": "Peer review"}, "not both"),
        ({"title": "Nothing"}, "at least one question"),
    ):
        await xp.refused(xp.gm.fill(await xp.gm.do("form"), **typed), cause)


async def test_twelve_of_the_longest_forms_can_each_be_read_whole(table):
    await table.start(names=[f"Citizen{letter}" for letter in "ABCDEFGHIJKL"])
    await table.gm.fill(await table.gm.do("form"), questions="\n".join(["_" * 300] * 5))
    collated = table.gm.dms[-1]
    for player in table.players:
        await file(player, *["*" * 250] * 5)
    assert "Shortened to fit" in collated.text
    assert (await table.gm.choose("One form", "CitizenL")).text.count("*" * 250) == 5


async def test_the_gm_fills_in_for_a_practice_character(table):
    await table.gm.press("Add practice", await table.gm.do("game start"))
    await table.gm.do("form", name="Peer review")
    await file(table.gm, "Me")
    assert "1 of 3 filed" in joined(table.gm.dms)


def test_a_pack_stored_without_forms_gets_the_eight_built_in_ones():
    parts = parts_of(default_pack())
    del parts["forms"]
    assert len(decode_pack(msgspec.json.encode(parts)).forms) == 8


async def test_a_pack_adds_forms_and_refuses_one_that_is_too_long(xp):
    six = ("pack.toml", b'[forms]\nLong = ["a", "b", "c", "d", "e", "f"]')
    await xp.refused(xp.gm.do("game pack", file=six), "at most 5")
    own = ("pack.toml", b'[forms]\n"Snack audit" = ["Whose crumbs?"]')
    await xp.gm.press("Confirm", await xp.gm.do("game pack", file=own))
    for name, question in (("snack", "Whose crumbs?"), ("Peer review", "did the most?")):
        await xp.gm.do("form", name=name)
        assert question in xp.ann.dms[-1].text


async def test_a_mission_hands_out_its_forms_from_the_page_and_with_orders(xp):
    page = await xp.gm.press("Confirm", await xp.gm.do("mission", file=("lift.md", MISSION)))
    page = await xp.gm.press("Send all orders", page)
    assert "Count the buttons.\n" in joined(xp.ann.dms[-2:])
    assert "{form" not in joined(xp.ann.dms + xp.bob.dms).lower()
    assert ["How many buttons?" in joined(p.dms) for p in xp.players] == [True, False, False]
    assert "0 of 2 filed\nNot filed: Bob, Cy" in joined(xp.gm.dms)
    page = await xp.gm.choose("Contents", "3.", page)
    assert not xp.gm.can_press("Send form", page)
    await xp.gm.press("Send form", await xp.gm.press("Next", page))
    assert "Why leave?" in xp.cy.dms[-1].text
    await xp.gm.do("form", name="button", who="Bob")
    assert joined(xp.bob.dms).count("How many buttons?") == 1


async def test_an_order_that_names_no_form_refuses_the_mission(xp):
    misspelt = ("lift.md", MISSION.replace(b"form: Button census}", b"form: Buton census}"))
    reply = await xp.refused(xp.gm.do("mission", file=misspelt), "Did you mean Button census?")
    assert "Line 7" in reply.text


async def test_a_reworded_order_does_not_send_its_form_again(xp):
    for source in (MISSION, MISSION.replace(b"Count the", b"Recount the")):
        page = await xp.gm.press("Confirm", await xp.gm.do("mission", file=("lift.md", source)))
        await xp.gm.press("Send all orders", page)
    assert "Recount the buttons" in xp.ann.dms[-1].text
    assert joined(xp.ann.dms).count("How many buttons?") == 1


async def test_by_post_the_gm_is_told_of_the_last_answer_though_someone_has_left(xp):
    await xp.configure(pace="slow")
    await xp.gm.do("form", name="Who did it?")
    await xp.cy.do("leave")
    await file(xp.ann, "Bob")
    assert "has filed" not in xp.gm_last
    await file(xp.bob, "Ann")
    assert "Everyone who is still in the game has filed" in xp.gm_last
    assert "Left without filing: Cy-R-ZAP-1" in xp.gm_last


async def test_a_name_like_no_forms_is_a_question_even_without_its_mark(xp):
    for slip in ("Pear review", "reveiw"):
        await xp.refused(xp.gm.do("form", name=slip), "No form matches")
    await xp.gm.do("form", name="Explain yourself")
    await file(xp.ann, "No")
    assert "Explain yourself\nAnn: “No”" in xp.gm_last


async def test_filling_in_after_leaving_is_refused_for_that_reason(xp):
    await xp.gm.do("form", name="Peer review")
    copy = xp.ann.dms[-1]
    await xp.ann.do("leave")
    await xp.refused(xp.ann.press("Fill in", copy), "no longer in this game")
    await xp.ann.do("join")
    assert "Filed" in (await file(xp.ann, "Me", on=copy)).text


async def test_a_removed_characters_form_no_longer_asks_to_be_filled_in(xp):
    await xp.gm.do("form", name="Damage report")
    copy = xp.ann.dms[-1]
    await xp.gm.do("character remove", who="Ann")
    assert "no longer in the game" in copy.text
    assert "Fill in" not in copy.buttons
    assert xp.bob.can_press("Fill in")
