"""The page card: its layout, and the copy in the GM's DMs as the evening moves on."""

import pytest

from rules.missions.play.page_card import run_length
from tests import lift
from tests.drafts import released_draft


def controls(shown):
    return shown.buttons + [part["placeholder"] for part in shown.parts if "options" in part]


def blue(shown):
    return [part["label"] for part in shown.parts if part.get("style") == 1]


def choices(shown):
    return [option["label"] for part in shown.parts for option in part.get("options", ())]


def all_dms(table):
    """Private replies included."""
    return table.room.messages(table.gm.member.user.dm_channel, table.gm)


@pytest.fixture
async def card(xp):
    """The machine room, in the GM's DMs."""
    await xp.gm.press("Next", await lift.load(xp.gm))
    return xp.gm.dms[-1]


async def replace_it(table):
    await table.gm.press("Confirm", await table.gm.do("mission", new=True))


async def declassify(table):
    await table.gm.press(
        "Confirm", await table.gm.press("Declassify", await table.gm.do("debrief"))
    )


async def start_afresh(table):
    await table.gm.press("Start it afresh", await table.gm.do("mission", file=lift.file()))


async def end_the_game(table):
    await table.gm.press("End the game", await table.gm.do("game end"))


@pytest.mark.parametrize("ending", [replace_it, declassify, start_afresh, end_the_game])
async def test_a_mission_that_is_over_keeps_its_text_and_loses_its_buttons(xp, card, ending):
    await ending(xp)
    assert controls(card) == []
    assert all(text in card.text for text in ("is over", "The brake works", "The cable sings"))
    assert "Begin scene" not in card.text


@pytest.mark.parametrize("ending", [replace_it, declassify, end_the_game])
async def test_so_does_a_released_draft(xp, ending):
    await released_draft(xp)
    card = xp.gm.dms[-1]
    await xp.gm.fill(await xp.gm.choose("Edit", "Alert", card), text="Count spoons")
    await ending(xp)
    assert controls(card) == []
    assert all(text in card.text for text in ("is over", "Count spoons"))


async def test_a_mission_that_is_brought_back_has_a_new_card_which_a_correction_keeps(xp, card):
    await replace_it(xp)
    drawn = xp.gm.dms[-1]
    await xp.gm.choose("Use a", "Bring back", drawn)
    new = xp.gm.dms[-1]
    assert (controls(card), controls(drawn)) == ([], [])
    await lift.load(xp.gm, lift.file(lift.source().replace("brake works", "brake fails")))
    assert "The brake fails" in new.text
    await xp.gm.choose("Use a", "Bring back", new)
    assert "The brake works" in new.text
    assert xp.gm.dms[-1].message.id == new.message.id


async def test_closing_a_deleted_missions_card_does_not_bring_its_text_back(xp, card):
    await xp.gm.do("game handover", to=xp.cy.member)
    await xp.cy.press("Accept")
    await xp.gm.press("Confirm", await xp.gm.do("mydata delete"))
    seen = (await xp.cy.do("inbox")).text + "".join(dm.text for dm in xp.cy.dms)
    assert "has deleted their data" in seen
    assert "brake" not in seen


async def test_the_card_follows_an_undo(xp, card):
    await xp.gm.press("Begin scene", card)
    await xp.gm.choose("Use a", "Begin this scene again", card)
    await xp.gm.press("Undo it", await xp.gm.do("undo"))
    assert "✓ scene begun" in card.text
    await xp.gm.press("Undo it", await xp.gm.do("undo"))
    assert "✓" not in card.text
    assert blue(card) == ["Begin scene"]


async def test_the_card_offers_orders_for_a_late_joiner_and_forgets_removed_npcs(xp, card):
    for label in ("Send all orders", "Begin scene", "Next", "Begin scene"):
        await xp.gm.press(label, card)
    await xp.seat("Dee")
    await xp.gm.press("Send all orders", card)
    assert "Secret orders" in xp.dee.dms[-1].text
    assert "Clear 1 NPC" in card.buttons
    await xp.gm.do("character remove", who="Otis")
    assert "Clear 1 NPC" not in card.buttons


async def test_a_form_opened_from_the_card_answers_on_it(xp, card):
    before = len(all_dms(xp))
    await xp.gm.fill(await xp.gm.press("Edit", card), text="## Roof\n> Wind.\n\n![a](a.png)")
    await xp.gm.fill(await xp.gm.press("Upload", card), picture=("a.png", lift.png(1)))
    await xp.gm.fill(await xp.gm.choose("Use a", "Read aloud", card), to="The whole table")
    assert "✓ read out" in card.text
    assert await lift.picture_on(card) == lift.png(1)
    assert len(all_dms(xp)) == before
    await xp.refused(xp.gm.fill(await xp.gm.press("Edit", card), text="Tension: 40"), "Tension")
    assert "Wind." in card.text


async def test_each_step_stands_under_its_text_and_next_is_always_at_the_foot(xp, card):
    order = [part.get("label") or part.get("content", "") for part in card.parts]
    after = {text: order[at + 2] for at, text in enumerate(order[:-2])}
    assert [after[text] for text in after if "laundry" in text] == ["Begin scene"]
    assert [after[text] for text in after if "screams" in text] == ["Read out 2"]
    for _ in range(3):
        assert [part.get("label") for part in card.parts][-3:] == ["Next", "Back", "Complication"]
        await xp.gm.press("Next", card)


async def test_a_title_page_is_not_offered_as_a_scene(xp, card):
    await xp.gm.press("Back", card)
    assert "Begin scene" not in card.text + str(card.buttons)


async def test_what_went_to_one_player_is_marked_and_is_not_the_next_step(xp, card):
    await xp.gm.press("Begin scene", card)
    await xp.gm.fill(await xp.gm.choose("Use a", "Handout: send", card), to="Ann")
    assert "Handout · ✓ sent in private" in card.text
    assert blue(card) == ["Read out 2"]


@pytest.mark.parametrize(("pages", "length"), [(25, 25), (26, 24), (48, 24), (169, 13), (170, 25)])
def test_the_length_of_a_run_of_pages(pages, length):
    assert run_length(pages) == length


async def test_a_long_mission_has_one_contents_menu(xp):
    source = "# Tower\n\n" + "".join(f"## Floor {n}\nDust {n}.\n\n" for n in range(1, 35))
    page = await lift.load(xp.gm, ("tower.md", source.encode()))
    assert controls(page.shown).count("Contents…") == 1
    assert "Other pages…" not in controls(page.shown)
    await xp.gm.choose("Contents", "Pages 25 to 34", page)
    await xp.gm.choose("Contents", "34. Floor 34", page)
    await xp.gm.choose("Contents", "Pages 1 to 24", page)
    assert "page 1 of 34" in page.text


async def test_a_drawn_scene_has_two_menus_and_asks_before_it_redraws_what_was_heard(xp):
    page = await xp.gm.do("mission")
    assert not any("{" in label for label in choices(page.shown))
    await xp.gm.choose("Contents", "6. Scene 1", page)
    assert sum("options" in part for part in page.shown.parts) == 2
    first = page.text
    await xp.gm.choose("Use a", "Redraw: Scene 1", page)
    assert page.text != first
    await xp.gm.press("Begin scene", page)
    asked = await xp.gm.choose("Use a", "Redraw: Scene 1", page)
    assert "the players have already had: “Scene 1: " in asked.text
    assert "✓ read out" in (await xp.gm.do("mission")).text
    assert "✓ read out" not in (await xp.gm.press("Confirm", asked)).text


async def test_another_premise_is_confirmed_once_orders_are_out(xp):
    page = await xp.gm.press("Send all orders", await xp.gm.do("mission"))
    assert "already had: their orders" in (await xp.gm.choose("Redraw", "Premise", page)).text


async def test_a_correction_says_whom_its_changes_will_not_reach(table):
    await table.start(names=())
    await lift.load(table.gm)
    await table.seat("Ivy")
    moved = lift.source().replace("Lift 9", "More.\n\nLift 9")
    assert "do not reach" not in (await table.gm.do("mission", file=lift.file(moved))).text
    changed = moved.replace("Hardware 10", "Hardware 11")
    assert "do not reach them: Ivy." in (await table.gm.do("mission", file=lift.file(changed))).text


async def test_in_214_a_character_gets_the_orders_of_the_society_that_it_was_written_with(table):
    await table.start("214", names=())
    page = await lift.load(table.gm)
    await table.seat("Max")
    await table.seat("Rex")
    await table.gm.press("Send all orders", page)
    assert "Ripen them" in table.max.dms[-1].text
    assert "reach the brake" in table.rex.dms[-1].text


@pytest.mark.parametrize(
    "source",
    [
        "# M\n\n## Orders\nAnyone: Hide.\n\n## Afterwards\nNothing.\n",
        "# M\n\n## Orders\nAnyone: Hide.\n## Part 2\n### Afterwards\nNothing.\n",
        "THE PLAN\n\nOrders\n\nAnyone: Hide.\n\nScene 1: Afterwards\n\nNothing.\n",
    ],
)
async def test_an_edit_that_leaves_out_the_heading_does_not_join_the_order_before_it(xp, source):
    page = await xp.gm.press("Next", await lift.load(xp.gm, ("m.txt", source.encode())))
    await xp.gm.fill(await xp.gm.press("Edit", page), text="The butler did it.")
    assert all(text in page.text for text in ("Afterwards", "The butler", "page 2 of 2"))
    await xp.gm.press("Send all orders", page)
    assert xp.ann.dms[-1].text.endswith("Hide.")
