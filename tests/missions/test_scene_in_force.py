"""Beginning any page as a scene, and what its card says when the game and the page then differ."""

import pytest

from tests.missions.test_any_paragraph import USE, fields, load, with_prose

DEPOT = """# Tea
## Scene: Depot
Location: Tea depot
Tension: 3
Cast: 2 clerks

> Crates of tea.

## Scene: Yard
Tension: 9

Wind.

## NPCs
### Clerk
Violence 4
### Belle
Violence 6
"""


@pytest.fixture
async def depot(xp):
    await with_prose(xp, DEPOT)
    await xp.gm.press("Begin scene", xp.card)
    return xp


async def npcs(table):
    return sorted(c.name for c in (await table.game()).play.characters.values() if not c.seat)


async def tension(table):
    return (await table.game()).play.scene.tension


async def test_a_changed_tension_is_offered_and_the_card_shows_the_one_in_force(depot):
    await load(depot, DEPOT.replace("Tension: 3", "Tension: 13"))
    assert "Tension 3 ·" in depot.card.text
    assert "The page now says Tension 13." in depot.card.text
    seen, stale = depot.channel_text, depot.stale(depot.card)
    await depot.gm.press("Apply changes", depot.card)
    assert (await tension(depot), depot.channel_text) == (13, seen)
    assert "Tension 13 ·" in depot.card.text
    assert "now says" not in depot.card.text
    await depot.refused(stale.press(depot.gm, "Apply changes"), "nothing to apply")
    await depot.gm.press("Undo", await depot.gm.do("undo"))
    assert await tension(depot) == 3
    assert "The page now says Tension 13." in depot.card.text


@pytest.mark.parametrize(
    ("cast", "says", "after"),
    [
        ("3 clerks, Belle", "Clerk × 3, Belle", ["Belle", "Clerk 1", "Clerk 2", "Clerk 3"]),
        ("a clerk", "Clerk", ["Clerk 1"]),
    ],
)
async def test_so_is_a_changed_cast(depot, cast, says, after):
    await load(depot, DEPOT.replace("2 clerks", cast))
    assert "Cast: Clerk × 2\n" in depot.card.text
    assert f"The page now says {says}." in depot.card.text
    await depot.gm.press("Apply changes", depot.card)
    assert await npcs(depot) == after
    assert "Clerk" not in depot.channel_text


async def test_applying_brings_no_dead_member_of_the_cast_back(depot):
    await depot.gm.do("character harm", who="Clerk 1", condition="Killed")
    await load(depot, DEPOT.replace("Tension: 3", "Tension: 13"))
    await depot.gm.press("Apply changes", depot.card)
    assert await npcs(depot) == ["Clerk 1", "Clerk 2"]


async def test_a_changed_place_is_told_to_the_table_and_pays_nothing(depot):
    before = await depot.perversity(depot.ann)
    await load(depot, DEPOT.replace("Tea depot", "Coffee depot"))
    assert "The table is told “Tea depot”" in depot.card.text
    await depot.gm.press("Apply changes", depot.card)
    assert "Coffee depot" in depot.last
    assert await depot.perversity(depot.ann) == before


async def test_the_gms_own_adjustment_is_shown_and_not_questioned(depot):
    await depot.gm.do("scene", location="Tea depot", tension=17, adjust=True)
    assert "Tension 17 ·" in depot.card.text
    assert not depot.gm.can_press("Apply", depot.card)


async def test_a_scene_that_the_game_has_left_claims_no_figure(depot):
    await depot.gm.do("scene", location="Bathroom", tension=17)
    await load(depot, DEPOT.replace("Tension: 3", "Tension: 13"))
    assert "no longer in force" in depot.card.text
    assert not depot.gm.can_press("Apply", depot.card)


async def test_a_place_keeps_its_page_while_the_party_is_split(depot):
    await depot.gm.do("scene", location="Sewers", who="Cy")
    await depot.gm.do("scene", location="Vats", who="Ann, Bob", tension=1)
    await load(depot, DEPOT.replace("Tension: 3", "Tension: 13"))
    await depot.gm.press("Apply changes", depot.card)
    assert await tension(depot) == 1
    assert "Tension 13" in (await depot.gm.do("scene", location="Tea depot", who="Cy")).text


async def test_a_written_scene_can_be_begun_elsewhere(xp):
    await with_prose(xp, DEPOT)
    form = await xp.gm.choose(USE, "Begin scene, choosing", xp.card)
    assert [each["component"]["value"] for each in fields(form).values()] == ["Tea depot", "3"]
    await xp.gm.fill(form, location="A shed", tension="5")
    assert "A shed" in xp.last
    assert "Crates of tea." in xp.last
    assert (await tension(xp), await npcs(xp)) == (5, ["Clerk 1", "Clerk 2"])
    assert not xp.gm.can_press("Apply", xp.card)
    again = await xp.gm.choose(USE, "Begin this scene again…", xp.card)
    await xp.gm.fill(again, location="Another shed")
    assert "Another shed" in xp.last


async def test_so_can_a_page_that_is_no_scene_at_all(xp):
    await with_prose(xp, "# Tea\n## Equipment\nThe clerk hands out kettles.")
    form = await xp.gm.choose(USE, "Begin scene, choosing", xp.card)
    await xp.refused(xp.gm.fill(form, location="Stores", tension="21"), "0 to 20")
    form, second = [await xp.gm.choose(USE, "Begin scene, choosing", xp.card) for _ in "12"]
    await xp.gm.fill(form, location="Stores", tension="20")
    assert "Tension 20" in xp.card.text
    await xp.refused(xp.gm.fill(second, location="Stores"), "begun already")


async def test_only_what_the_page_says_outright_is_applied(xp):
    plain = DEPOT.replace("Location: Tea depot\nTension: 3\n", "")
    await with_prose(xp, plain)
    await xp.gm.press("Begin scene", xp.card)
    await xp.gm.do("scene", location="Depot", tension=17, adjust=True)
    await load(xp, plain.replace("Depot", "The depot").replace("2 clerks", "3 clerks"))
    assert "The page now says Clerk × 3." in xp.card.text
    await xp.gm.press("Apply changes", xp.card)
    assert (await tension(xp), (await xp.game()).play.scene.location.text) == (17, "Depot")
    await xp.gm.do("character remove", who="Clerk 3")
    assert not xp.gm.can_press("Apply", xp.card)


async def test_214_has_no_tension_to_show_or_to_apply(t214):
    await with_prose(t214, DEPOT)
    await t214.gm.press("Begin scene", t214.card)
    await load(t214, DEPOT.replace("Tension: 3", "Tension: 13"))
    assert "Tension" not in t214.card.text
