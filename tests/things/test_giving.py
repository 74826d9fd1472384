"""`/character give`: telling a gift from a change, and reading labels as they are printed."""

import pytest
from msgspec.structs import replace

from rules.kernel.kit import Item
from rules.things.carrying import ItemSlipped
from rules.things.giving import Give
from rules.things.handling import DropItem
from rules.things.issuing import GearChanged
from rules.things.requisitions import IssueWrongThing
from rules.things.sleights import PlantItem
from tests import lift
from tests.direct import ANN, BOB, GWEN, Direct
from tests.played import system214, xp
from tests.table import joined
from tests.things.test_gear import does, give, kit
from tests.things.test_rulings import laden, manages, requisitions


@pytest.fixture
def game():
    game = xp()
    game.gm(Give("Bob", "Grenade", "live", count=3))
    return game


def lots(game, name="Bob"):
    return [
        (lot.count, lot.truth and lot.truth.text, lot.concealed)
        for lot in game[name].gear
        if lot.name == "Grenade"
    ]


def truths(game):
    return [each.item.truth and each.item.truth.text for each in game["Bob"].planted]


async def test_a_slipped_dud_leaves_the_real_grenades(xp):
    await give(xp, "Bob", "Grenade", count=3)
    seen = xp.channel_text
    receipt = await give(xp, "Bob", "Grenade", concealed=True, count=1, truth="dud")
    assert "They now have Grenade ×3 and Grenade (concealed)." in receipt
    assert "Grenade ×3\nConcealed\n- Grenade" in await kit(xp.bob)
    assert xp.channel_text == seen
    assert "now has 2 fewer: Grenade" in await give(xp, "Bob", "Grenade", count=1)


async def test_a_truth_for_a_planted_thing_changes_it_unannounced(t214):
    await give(t214, "Ann", "Bomb", concealed=True)
    await does(t214.ann, "Plant", item="Bomb", target="Bob")
    await t214.gm.press("It works")
    seen = t214.channel_text, joined(t214.bob.dms), await kit(t214.bob)
    assert "(planted). Nobody is told" in await give(t214, "Bob", "Bomb", truth="It is a clock")
    assert (t214.channel_text, joined(t214.bob.dms), await kit(t214.bob)) == seen
    found = (await t214.gm.do("character search", who="Bob")).text
    assert (found.count("Bomb"), "It is a clock" in found) == (1, True)


async def test_taking_from_everyone_skips_those_who_have_none(xp):
    await give(xp, "Ann, Cy", "Mop")
    await give(xp, "Bob", "Mop handle")
    assert await give(xp, "everyone", "Mop", take=True) == (
        "Taken from Ann-R-ZAP-1: Mop. Taken from Cy-R-ZAP-1: Mop. "
        "Skipped, with none to take: Bob-R-ZAP-1."
    )
    nobody = xp.gm.do("character give", who="everyone", item="Moon", take=True)
    await xp.refused(nobody, "No item that any of them carries")


async def test_the_wrong_thing_may_be_several_or_concealed(xp):
    await does(xp.ann, "Requisition", first="Knife")
    await xp.gm.fill(await xp.gm.press("Wrong thing"), item="Spoon ×3")
    await does(xp.ann, "Drop", item="Spoon", count="1")
    assert "Spoon ×2" in await kit(xp.ann)
    await does(xp.bob, "Requisition", first="Knife")
    seen = xp.channel_text
    await xp.gm.fill(await xp.gm.press("Wrong thing"), item="Grenade (concealed)")
    assert "Issued: Grenade (concealed)" in xp.bob.dms[-1].text
    assert "Dropped: Grenade" in (await does(xp.bob, "Drop", item="Grenade")).text
    assert xp.channel_text == seen


LIVE = (3, "live", False)


@pytest.mark.parametrize(
    ("item", "options", "has", "said"),
    [
        ("Grenade", {}, [LIVE], "Nothing changed"),
        ("Grenade", {"count": 4}, [(4, "live", False)], "now has 1 more: Grenade ×4"),
        ("Grenade ×5", {}, [(5, "live", False)], "now has 2 more"),
        ("Grenade ×1", {}, [(1, "live", False)], "now has 2 fewer"),
        ("2 grenades", {}, [(2, "live", False)], "now has 1 fewer"),
        ("Grenade ×3", {"count": 2}, [(2, "live", False)], "1 fewer"),
        ("Grenade", {"count": 2, "concealed": False}, [(2, "live", False)], "1 fewer"),
        (
            "Grenade",
            {"truth": "dud"},
            [(3, "dud", False)],
            "All 3 now have that truth. Nobody is told.",
        ),
        (
            "Grenade ×3",
            {"truth": "dud"},
            [(3, "dud", False)],
            "All 3 now have that truth. Nobody is told.",
        ),
        ("Grenade", {"concealed": True}, [(3, "live", True)], "Grenade ×3 (concealed)"),
        ("Grenade ×3", {"concealed": True}, [(3, "live", True)], "Grenade ×3 (concealed)"),
        ("Grenade", {"count": 1, "truth": "dud"}, [LIVE, (1, "dud", False)], "have Grenade ×4."),
        ("Grenade", {"count": 1, "truth": "live"}, [(4, "live", False)], "Given to"),
        ("Grenade (dud) ×2", {}, [LIVE, (2, "dud", False)], "Kept as its truth"),
        ("Grenade ×2 (concealed)", {"truth": "dud"}, [LIVE, (2, "dud", True)], "Given to"),
        ("Grenade", {"truth": "live"}, [LIVE], "Nothing changed"),
        ("Grenade (concealed)", {"truth": "dud"}, [LIVE, (1, "dud", True)], "Given to"),
        ("Grenade", {"truth": "dud", "concealed": True}, [LIVE, (1, "dud", True)], "Given to"),
        ("grenades", {"truth": "dud"}, [(3, "dud", False)], "All 3 now have"),
        ("Grenade ×2", {"take": True}, [(1, "live", False)], "Taken from Bob-R-ZAP-1: Grenade ×2."),
        ("Grenade ×3", {"take": True, "count": 1}, [(2, "live", False)], ": Grenade."),
    ],
)
def test_what_each_order_does_to_three_grenades(game, item, options, has, said):
    assert said in game.gm(Give("Bob", item, **options)).text
    assert lots(game) == has


@pytest.mark.parametrize(
    "more", [{"weapon": "M3V"}, {"armour": "E1"}, {"consumable": False}, {"concealed": True}]
)
def test_a_count_with_anything_else_new_leaves_the_old_ones_as_they_were(game, more):
    before = game["Bob"].gear
    game.gm(Give("Bob", "Grenade", count=1, **more))
    *old, new = game["Bob"].gear
    assert (tuple(old), new.count) == (before, 1)
    assert not new.truth or new.truth.text != "live"


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        (Give("Bob", "Grenade ×2", count=5), "given twice"),
        (Give("Bob", "2 spoons", count=5), "given twice"),
        (Give("Bob", "Spoon ×0"), "from 1 to 999"),
        (Give("Bob", "Grenade ×1000"), "from 1 to 999"),
        (Give("Bob", "Grenade", "dud", count=997), "at most 999"),
        (Give("Bob", "Grenade", count=4, take=True), "has only 3"),
        (Give("Bob", "Grenade ×3", take=True, concealed=True), "no “Grenade” concealed"),
        (Give("Bob", "Grenade (concealed)", take=True), "no “Grenade” concealed"),
        (Give("Bob", "Grenade (concealed)", concealed=False), "Leave one out"),
        (Give("Bob", "Grenade (planted)", "dud"), "is planted on Bob"),
        (Give("Bob", "Grenade (planted)", take=True), "No item planted on Bob"),
        (Give("Bob", " "), "a name"),
    ],
)
def test_orders_that_are_refused(game, order, cause):
    game.refuses(GWEN, order, cause)


def test_a_dud_has_the_codes_of_its_pile_and_is_announced_as_one_more(game):
    game.gm(Give("Ann", "Zapper", weapon="M3V", consumable=True))
    game.gm(Give("Ann", "Zapper", "dud", count=1))
    real, dud = game["Ann"].gear[-2:]
    assert (replace(dud, truth=None), game.last(GearChanged).item) == (real, "Zapper ×2")


def test_a_label_picks_the_concealed_pile(game):
    game.gm(Give("Bob", "Grenade", "dud", concealed=True, count=2))
    game.gm(Give("Bob", "Grenade (concealed)", "paint"))
    assert lots(game) == [LIVE, (2, "paint", True)]
    assert "has: Grenade ×5" in game.gm(Give("Bob", "Grenade (concealed)", concealed=False)).text
    assert (lots(game), game.last(GearChanged).item) == ([LIVE, (2, "paint", False)], "Grenade ×5")


def test_a_count_from_several_takes_what_each_has(game):
    game.gm(Give("Ann", "Grenade", concealed=True))
    game.gm(Give("everyone", "Grenade ×2", take=True))
    assert (game.carried("Ann"), game.carried("Bob")) == ([], ["Grenade"])


@pytest.mark.parametrize(
    "gift",
    [
        Give("Bob", "Bomb"),
        Give("Bob", "Bomb", "new", count=1),
        Give("Bob", "Bomb", "new", concealed=False),
        Give("Bob, Cy", "Bomb", "new"),
    ],
)
def test_a_gift_of_what_is_planted_leaves_the_planted_one(gift):
    game = laden(system214())
    game.gm(gift)
    assert ("Bomb" in game.carried("Bob"), truths(game)) == (True, [None])


def test_one_who_also_carries_it_has_the_planted_one_named_so():
    game = laden(system214())
    game.gm(Give("Ann", "Key"))
    manages(game, ANN, PlantItem(item="Key", target="Bob"))
    game.gm(Give("Bob", "Bomb"))
    game.gm(Give("Bob", "Bomb", "his own"))
    assert game.told(GWEN, Give("Bob", "Bomb (planted)", "a clock")) == set()
    assert (truths(game), game["Bob"].gear[-1].truth.text) == (["a clock", None], "his own")
    for wrong in ({"count": 2}, {"concealed": True}):
        game.refuses(GWEN, Give("Bob", "Bomb (planted)", **wrong), "Leave out")
    assert game.told(GWEN, Give("Bob", "Bomb (planted)", take=True)) == set()
    assert (truths(game), "Bomb" in game.carried("Bob")) == ([None], True)


def test_setting_a_weapon_or_armour_recodes_the_pile(game):
    game.gm(Give("Bob", "Hat", armour="E1"))
    game.set("Bob", weapon="Grenade M3V", armour="Hat E2")
    _, grenades, hat = game["Bob"].gear
    assert (lots(game), str(grenades.weapon.code)) == ([LIVE], "M3V")
    assert (hat.count, str(hat.armour)) == (1, "E2")


async def test_an_enclosure_adds_to_what_they_conceal(xp):
    await give(xp, "Bob", "Grenade", count=3, concealed=True)
    await lift.load(xp.gm, ("m.md", b"# M\n## Orders\nBob: Go. Enclosed: Grenade (Truth: A dud.)"))
    await xp.gm.press("Send all orders", await xp.gm.do("mission"))
    assert "You now have Grenade ×4, concealed" in joined(xp.bob.dms)


def test_a_wrong_thing_keeps_its_truth_and_needs_room():
    game = system214()
    ref = requisitions(game, "Mop").ref
    for number in range(15):
        game.gm(Give("Ann", f"Thing {number}", concealed=True))
    game.refuses(GWEN, IssueWrongThing(ref, 0, "Key (concealed)"), "15 things concealed")
    game.gm(IssueWrongThing(ref, 0, "Spoon ×1", "It bends"))
    assert (game.carried("Ann")[0], game["Ann"].gear[-1].truth.text) == ("Spoon", "It bends")


@pytest.mark.parametrize("name", ["Spoon ×3", "Spoon (concealed)"])
def test_a_saved_thing_whose_name_is_a_label_can_go(game, name):
    play, bob = game.game.play, replace(game["Bob"], gear=(Item("Spoon"), Item(name, count=2)))
    game.game = replace(game.game, play=replace(play, characters={**play.characters, bob.id: bob}))
    game.act(BOB, DropItem(item=f"{name} ×2"))
    game.gm(Give("Bob", name, take=True))
    assert game.carried("Bob") == ["Spoon"]


def test_a_label_means_the_same_for_each_of_several_receivers(game):
    game.gm(Give("Bob, Cy", "Grenade ×3", "dud"))
    assert lots(game) == lots(game, "Cy") == [(3, "dud", False)]


@pytest.mark.parametrize(("one", "many"), [("Spoon", "spoons"), ("Fish knife", "fish knives")])
def test_a_plural_finds_the_pile(game, one, many):
    game.gm(Give("Cy", one, count=4))
    game.gm(Give("Cy", f"3 {many}", take=True))
    assert game.carried("Cy") == [one]


async def test_taking_some_tells_what_is_left(xp):
    await give(xp, "Bob", "Grenade", count=3)
    await give(xp, "Bob", "Grenade", count=1, take=True)
    assert xp.last.endswith("now carries: Grenade ×2.")
    await give(xp, "Bob", "Key", count=3, concealed=True)
    await give(xp, "Bob", "Key", count=1, take=True)
    assert "You now have Key ×2, concealed" in xp.bob.dms[-1].text


def test_a_player_hears_when_the_gm_drops_a_concealed_thing_for_them():
    game = Direct()
    game.act(GWEN, Give("Bob", "Widget", concealed=True))
    outcome = game.act(GWEN, DropItem("Bob", "Widget (concealed)"))
    told = [entry.audience for entry in outcome.entries if isinstance(entry.event, ItemSlipped)]
    assert told == [game.character("Bob").seat]
    assert outcome.reply.text == "Dropped: Widget. Only their player is told."
