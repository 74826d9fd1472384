"""Piles and their labels, the forms that list them, and what a roll needs of them."""

import pytest

from rules.admin.undo import Undo
from rules.characters.npcs import CreateNpc
from rules.kernel import kit
from rules.kernel.events import Mark
from rules.kernel.kit import Item, Pile
from rules.scenes.conflict import Attack
from rules.things import carrying
from rules.things.carrying import ItemShown, ItemSlipped
from rules.things.giving import Give
from rules.things.handling import DropItem, ShowItem, UseItem
from rules.things.issuing import GearChanged
from rules.things.sleights import PlantItem
from rules.xp.roll_events import RollReport
from rules.xp.rolling import RepeatRoll
from rules.xp.verdicts import Announce
from tests.direct import ANN, BOB, GWEN
from tests.played import system214, xp
from tests.things.test_rulings import laden, manages, planted
from tests.xp.test_rulings import closes_round, opens_round


@pytest.mark.parametrize(
    ("label", "name", "count", "concealed"),
    [
        ("Mop", "Mop", None, False),
        (" Mop ×12 (Concealed) ", "Mop", 12, True),
        ("Mop(concealed)", "Mop", None, True),
        (" ", "", None, False),
    ],
)
def test_what_a_label_says(label, name, count, concealed):
    assert (kit.read_label(label), kit.count_in(label)) == ((name, concealed), count)


def test_a_pile_keeps_its_first_spelling_and_holds_999():
    gear = kit.added((Item("Mop", count=996),), (Item("MOP"), Item("mop", consumable=True)))
    assert gear == (Item("Mop", count=997), Item("Mop", consumable=True))
    assert [kit.has_room(gear, Pile("Mop", count)) for count in (1, 2)] == [True, False]


def test_others_see_no_code_and_nothing_concealed():
    names = ("E6 armour", "I3 armour", "Big W3K weapon", "W3K weapon")
    gear = (*map(Item, names), Item("Mop", count=2), Item("Medal", concealed=True))
    assert kit.labels(kit.seen_by_others(gear)) == ("Armour", "Big W3K weapon", "Weapon", "Mop ×2")


@pytest.mark.parametrize(
    ("shown", "hidden", "room"),
    [(14, 15, (True, False)), (29, 0, (False, True)), (29, 1, (False, False))],
)
def test_room_to_conceal_ends_at_30_piles_however_many_a_search_has_opened(shown, hidden, room):
    gear = tuple(Item(f"Thing {n}", concealed=n >= shown) for n in range(shown + hidden))
    assert tuple(kit.has_room(gear, Pile("Mop", concealed=each)) for each in (False, True)) == room


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("mop", 0),
        ("mo", 0),
        ("Mop ×9", 0),
        ("mo (concealed)", 1),
        ("Mop ×9 (concealed)", 1),
        ("med", 2),
    ],
)
def test_a_name_means_the_open_pile_unless_it_says_concealed(typed, meant):
    piles = [Pile("Mop", 2), Pile("MOP", 3, True), Pile("Medal", 1, True)]
    assert carrying.meant(typed, piles, "thing") == piles[meant]


@pytest.mark.parametrize(
    ("item", "what", "published"),
    [
        (Item("Mop"), "Violence with Mop", ("Violence with Mop", "")),
        (
            Item("Ops", concealed=True),
            "Bot Ops with Ops",
            ("Bot Ops with something concealed", "Ops"),
        ),
        (Item("Mop", concealed=True), "Levitation", ("Levitation", "Mop")),
    ],
)
def test_a_dossier_keeps_a_concealed_things_name_apart(item, what, published):
    mark = carrying.without_hidden_name(Mark("unseen", what=what), item)
    assert (mark.what, mark.unpublished) == published


def test_a_form_chooses_the_only_thing_and_asks_how_many_only_of_several():
    game = system214()
    game.refuses(BOB, DropItem(), "nothing to drop")
    game.gm(Give("Bob", "Mop"))
    (which,) = game.act(BOB, DropItem()).reply.fields
    assert (which.name, which.label, which.chosen, which.hint) == (
        "item",
        "Drop what?",
        ("Mop",),
        "",
    )
    game.gm(Give("Bob", "Key", count=2, concealed=True))
    which, count = game.act(BOB, DropItem()).reply.fields
    assert ([each.value for each in which.options], which.chosen) == (
        ["Mop", "Key ×2 (concealed)"],
        (),
    )
    assert (count.name, count.label, count.limit, count.value) == ("count", "How many?", 3, "1")


@pytest.mark.parametrize(("piles", "warned"), [(25, False), (26, True)])
def test_a_form_says_if_its_list_cannot_hold_everything(piles, warned):
    field = carrying.item_field("Which?", [Pile(f"Thing {n}") for n in range(piles)], "")
    assert ("A list holds 25" in field.hint) == warned


def test_a_stale_label_finds_its_pile_or_is_refused_with_what_there_is():
    game = system214()
    game.refuses(BOB, DropItem(item="Mop"), "Has: nothing.")
    game.gm(Give("Bob", "Mop", count=2))
    game.refuses(BOB, DropItem(item="Mop ×2 (concealed)"), "“Mop (concealed)” now")
    game.refuses(BOB, DropItem(item="Key"), "Has: Mop ×2.")
    game.refuses(BOB, DropItem(item="Mop", count=3), "from 1 to 2")
    game.gm(Give("Bob", "Mop", count=3, concealed=True))
    game.act(BOB, DropItem(item="Mop ×7 (concealed)"))
    assert game.carried("Bob") == ["Mop ×2", "Mop ×2 (concealed)"]
    game.act(BOB, ShowItem(item="Mop ×7 (concealed)"))
    assert game.carried("Bob") == ["Mop ×4"]
    assert game.last(ItemShown) == ItemShown(game["Bob"].who, Pile("Mop", 2))


@pytest.mark.parametrize(("concealed", "verb"), [(False, "carries"), (True, "conceals")])
def test_a_refusal_for_room_names_the_limit_that_was_reached(concealed, verb):
    game = system214()
    for number in range(15):
        game.gm(Give("Bob", f"Thing {number}", concealed=concealed))
    game.refuses(GWEN, Give("Bob", "Mop", concealed=concealed), f"{game['Bob']} {verb} 15 things")


def test_a_planted_thing_remembers_who_planted_it_and_is_found_open():
    (bomb,) = (game := laden(system214()))["Bob"].planted
    assert (bomb.by, bomb.item.concealed) == (game["Ann"].who, False)


# What a roll needs


def test_a_roll_speaks_for_one_of_a_pile():
    game = xp(window=10)
    game.gm(Give("Ann", "Grenade", count=2))
    game.act(ANN, Attack("Bob", "Grenade"))
    game.refuses(ANN, DropItem(item="Grenade", count=2), "needs “Grenade” for a roll")
    game.act(ANN, DropItem(item="Grenade"))
    game.refuses(ANN, Attack("Cy", "Grenade"), "has not landed yet")


def test_using_a_concealed_thing_in_public_shows_one_of_them():
    game = xp(window=10)
    game.gm(Give("Ann", "Grenade", count=3, concealed=True))
    game.act(ANN, Attack("Bob", "Grenade"))
    assert game.carried("Ann") == ["Grenade", "Grenade ×2 (concealed)"]
    game.wait(10)
    assert game.carried("Ann") == ["Grenade ×2 (concealed)"]


def test_a_secret_use_takes_from_the_concealed_pile():
    game = xp()
    game.gm(Give("Ann", "Grenade", count=2))
    game.gm(Give("Ann", "Grenade", count=2, concealed=True))
    game.act(ANN, UseItem(item="Grenade (concealed)"))
    assert game.carried("Ann") == ["Grenade ×2", "Grenade (concealed)"]


def test_again_needs_one_more_whether_open_or_concealed():
    game = xp()
    game.gm(Give("Ann", "Grenade"))
    game.dice.d20(20, 20)
    game.act(ANN, Attack("Bob", "Grenade"))
    again = RepeatRoll(game.last(RollReport).ref)
    game.refuses(ANN, again, "needs “Grenade”, and Ann has none left")
    game.gm(Give("Ann", "Grenade", concealed=True))
    game.act(ANN, again)
    assert game.carried("Ann") == []


@pytest.mark.parametrize(
    ("options", "volleys"),
    [({}, 1), ({"count": 2}, 2), ({"consumable": False}, 2), ({"count": 2, "concealed": True}, 2)],
)
def test_a_group_throws_only_as_many_as_it_has(options, volleys):
    game = xp(results="held")
    game.gm(CreateNpc("Guard", count=2, reveal=True))
    game.gm(Give("Guard", "Grenade", **options))
    for _ in range(2):
        game.attempt(GWEN, Attack("Bob", "Grenade", actor="Guard"))
    assert len(game.all(RollReport)) == volleys


# The GM's gifts


@pytest.mark.parametrize("take", [False, True])
def test_the_table_hears_of_an_open_thing_and_only_its_carrier_of_a_concealed_one(take):
    game = system214()
    for concealed in (False, True):
        game.gm(Give("Bob", "Mop", count=2, concealed=concealed))
    for concealed in (False, True) if take else ():
        game.gm(Give("Bob", "Mop", concealed=concealed, take=True))
    assert game.last(GearChanged) == GearChanged(game["Bob"].who, "Mop ×2", take)
    assert game.last(ItemSlipped) == ItemSlipped(Pile("Mop", 2, True), taken=take)
    assert "a change of gear (Mop)" in game.gm(Undo()).text


def test_the_receipt_gives_a_things_codes_and_whether_it_is_used_up():
    game = xp()
    bob = game["Bob"]
    assert game.gm(Give("Bob", "Key")).text == f"Given to {bob}: Key."
    assert game.gm(Give("Bob", "Key")).text == f"Nothing changed: {bob} already has Key."
    assert game.gm(Give("Bob", "Key", count=1, concealed=True)).text == (
        f"Given to {bob}: Key (concealed). They now have Key and Key (concealed)."
    )
    hat = Give("Bob, Cy", "Hat", weapon="S3K impact", armour="E2", consumable=True)
    assert game.gm(hat).text == " ".join(
        f"Given to {c}: Hat (S3K impact) (E2) (used up by use)." for c in (bob, game["Cy"])
    )


def test_codes_and_a_truth_may_be_written_in_the_item_but_only_once():
    game = xp()
    receipt = game.gm(Give("Bob", "Zapper (M3V bio) (it leaks)", "It hums."))
    zapper = game["Bob"].gear[-1]
    assert (zapper.name, str(zapper.weapon), zapper.armour) == ("Zapper", "M3V bio", None)
    assert zapper.truth.text == "It hums. it leaks"
    assert receipt.text.endswith("Kept as its truth, for you alone: “It hums. it leaks”.")
    game.gm(Give("Bob", "Hat (E2)", weapon="S3K"))
    hat = game["Bob"].gear[-1]
    assert (hat.name, str(hat.weapon.code), str(hat.armour)) == ("Hat", "S3K", "E2")
    game.refuses(GWEN, Give("Cy", "Zapper (M3V)", weapon="S3K"), "code is given twice")
    game.refuses(GWEN, Give("Cy", "Hat (E2)", armour="E1"), "code is given twice")


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        (Give("Bob", "x" * 1000), "An item "),
        (Give("Bob", "x" * 150), "An item's name"),
        (Give("Bob", "Mop", "x" * 1000), "The truth"),
        (Give("Bob", "Mop", count=0), "The count"),
        (Give("Bob", "Mop", count=2, take=True), "has only 1"),
        (Give("Bob, Cy", "Key", take=True), "any of them"),
    ],
)
def test_a_refused_order_names_the_option_at_fault(order, cause):
    laden(system214()).refuses(GWEN, order, cause)


def test_setting_armour_keeps_a_things_weapon_code_and_the_other_way_round():
    game = xp()
    game.set("Bob", weapon="Shield S3K", armour="Shield E2")
    assert str(game["Bob"].gear[-1].weapon.code) == "S3K"
    game.set("Bob", weapon="Shield M3K")
    _, shield = game["Bob"].gear
    assert (str(shield.weapon.code), str(shield.armour)) == ("M3K", "E2")


def test_of_several_receivers_one_who_conceals_it_gets_an_open_one_too():
    game = laden(system214())
    game.gm(Give("Bob", "Medal", "tin"))
    assert game.carried("Bob") == ["Mop", "Medal (concealed)"]
    game.gm(Give("Bob, Cy", "Medal"))
    assert game.carried("Bob") == ["Mop", "Medal", "Medal (concealed)"]
    game.gm(Give("Bob, Cy", "Medal", "gold", concealed=True))
    assert [lot.truth and lot.truth.text for lot in game["Bob"].gear[1:]] == ["gold", None]


def test_taking_from_several_says_what_each_lost_and_who_had_none():
    game = laden(system214())
    game.gm(Give("Cy", "Bomb", count=2))
    ann, bob, cy = (game[name] for name in ("Ann", "Bob", "Cy"))
    assert game.gm(Give("everyone", "bomb", take=True)).text == (
        f"Taken from {bob}: Bomb (planted). Nobody is told. Taken from {cy}: Bomb ×2. "
        f"Skipped, with none to take: {ann}."
    )


def test_some_planted_things_are_changed_or_taken_the_newest_first():
    game = laden(system214())
    game.gm(Give("Ann", "Bomb", count=2))
    game.gm(Give("Ann", "Key"))
    for thing in ("Key", "Bomb", "Bomb"):
        manages(game, ANN, PlantItem(item=thing, target="Bob"))
    changed = game.gm(Give("Bob", "Bomb ×3 (planted)", consumable=True)).text
    assert changed.startswith(f"Changed on {game['Bob']}: Bomb ×3 (used up by use) (planted).")
    game.gm(Give("Bob", "Bomb", count=2, take=True))
    assert planted(game, "Bob") == ["Bomb", "Key"]


def test_setting_armour_takes_off_what_is_openly_worn():
    game = xp()
    game.gm(Give("Bob", "Reflec", count=2))
    game.gm(Give("Bob", "Reflec", count=1, concealed=True))
    game.set("Bob", armour="Kevlar")
    assert game.carried("Bob") == ["Kevlar", "Reflec (concealed)"]


def test_an_order_for_one_planted_thing_leaves_the_others_and_what_is_carried():
    game = laden(system214())
    game.gm(Give("Ann", "Key", count=2))
    for _ in range(2):
        manages(game, ANN, PlantItem(item="Key", target="Bob"))
    game.gm(Give("Bob", "Key", "bent"))
    truths = [each.item.truth and each.item.truth.text for each in game["Bob"].planted]
    assert truths == [None, "bent", "bent"]
    game.gm(Give("Bob", "Key", count=1, take=True))
    game.gm(Give("Bob", "Key", count=2))
    game.refuses(GWEN, Give("Bob", "Key ×2 (planted)", take=True), "has only 1")
    assert planted(game, "Bob") == ["Bomb", "Key"]


@pytest.mark.parametrize(
    ("order", "bob", "cy"),
    [
        (Give("Bob", "Key (concealed)", take=True), ["Key ×2"], ["Key"]),
        (
            Give("Bob", "Key ×2", take=True, concealed=True),
            ["Key ×2", "Key ×3 (concealed)"],
            ["Key"],
        ),
        (Give("Bob, Cy", "Key ×2"), ["Key ×2", "Key ×5 (concealed)"], ["Key ×2"]),
        (Give("Bob, Cy", "Key ×2", take=True), ["Key ×5 (concealed)"], []),
    ],
)
def test_a_label_points_at_a_pile_only_for_one_carrier_and_if_the_options_agree(order, bob, cy):
    game = system214()
    game.gm(Give("Bob", "Key", count=2))
    game.gm(Give("Bob", "Key", count=5, concealed=True))
    game.gm(Give("Cy", "Key"))
    game.gm(order)
    assert (game.carried("Bob"), game.carried("Cy")) == (bob, cy)
    assert "a change of gear (Key)" in game.gm(Undo()).text


def test_a_plural_with_a_count_is_so_many_of_the_listed_thing():
    game = xp()
    game.gm(Give("Bob", "Grenades ×2"))
    assert game.carried("Bob") == ["Grenade ×2"]


def test_a_group_needs_no_gear_to_use_its_fists():
    game = xp()
    game.gm(CreateNpc("Guard", count=2, reveal=True))
    game.gm(Attack("Bob", "Unarmed", actor="Guard"))
    assert len(game.last(RollReport).results) == 2


@pytest.mark.parametrize("meanwhile", [{"take": True}, {"concealed": False}])
def test_a_sealed_weapon_that_is_no_longer_concealed_is_not_shown_again(meanwhile):
    game = xp()
    game.gm(Give("Ann", "Dart", weapon="W9W", concealed=True))
    opens_round(game)
    game.act(ANN, Attack("Bob", "Dart"))
    ref = closes_round(game, 20)
    game.gm(Give("Ann", "Dart", **meanwhile))
    game.gm(Announce(ref))
    assert game.all(ItemShown) == []


def test_taking_some_announces_what_is_left():
    game = system214()
    game.gm(Give("Bob", "Key", count=3))
    game.gm(Give("Bob", "Key", count=1, take=True))
    assert game.last(GearChanged) == GearChanged(game["Bob"].who, "Key ×2")


@pytest.mark.parametrize(("who", "name"), [("Bob", "MEDAL"), ("Bob, Cy", "medals")])
def test_a_gift_to_several_is_not_spelt_like_what_one_of_them_conceals(who, name):
    game = system214()
    game.gm(Give("Bob", "MEDAL", concealed=True))
    game.gm(Give(who, "medals", concealed=False))
    assert game.last(GearChanged).item == name


@pytest.mark.parametrize(
    ("count", "truth", "said"),
    [
        (1, "bent", " It now has that truth."),
        (2, "bent", " All 2 now have that truth."),
        (1, "", ""),
    ],
)
def test_the_receipt_says_how_many_things_a_new_truth_is_for(count, truth, said):
    game = system214()
    game.gm(Give("Bob", "Key", count=count))
    receipt = game.gm(Give("Bob", "Key", truth, consumable=True))
    assert receipt.text.endswith(f"(used up by use).{said} Nobody is told.")


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        (Give("Bob", "Medal", take=True, concealed=False), "has no “Medal” in the open, only"),
        (Give("Bob, Cy", "Mop", take=True, concealed=True), "They have no “Mop” concealed, only"),
        (Give("Bob", "Key", take=True), "No item that Bob"),
    ],
)
def test_taking_what_is_not_there_says_where_it_is(order, cause):
    laden(system214()).refuses(GWEN, order, cause)
