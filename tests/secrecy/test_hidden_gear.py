"""The side doors of hidden gear, each as two games that must look the same to one player."""

import pytest
from msgspec.structs import replace

from bot import components
from bot.cards.card import of_entry
from rules.admin.privacy import ShowHoldings
from rules.admin.settings import Configure
from rules.base import limits
from rules.characters.editing import SetStat
from rules.characters.npcs import CreateNpc
from rules.characters.sheets import ShowSheet, ShowTeam
from rules.kernel.events import TABLE
from rules.kernel.kit import Item, Planted
from rules.reading.codes import Armour, parse_weapon
from rules.scenes.conflict import Attack, AttackForm
from rules.things.giving import Give
from rules.things.handling import DropItem, GiveItem, ShowItem, ShowKit, UseItem
from rules.things.searching import Search
from rules.things.sleights import AnswerSleight, PlantItem, StealItem
from rules.xp.attacks import SuggestWeapons
from tests.direct import ANN, BOB, GWEN, Direct, payload

BOMB = Item("Bomb", weapon=parse_weapon("V1V"), armour=Armour(9))
FULL_LOAD = (BOMB, Item("Kevlar", armour=Armour(9)), *(Item(f"Spare {n}") for n in range(13)))
assert len(FULL_LOAD) == limits.GEAR


def game_with(name, *, concealed=(), planted=()):
    direct = Direct()
    direct.act(GWEN, Configure("window", "0"))
    play, c = direct.game.play, direct.character(name)
    hidden = tuple(replace(item, concealed=True) for item in concealed)
    plants = tuple(Planted(item, direct.character("Cy").who) for item in planted)
    c = replace(c, gear=(*hidden, *c.gear), planted=plants)
    direct.game = replace(direct.game, play=replace(play, characters={**play.characters, c.id: c}))
    return direct


def seen_by_ann(direct, script):
    seen, seat = [], direct.character("Ann").seat
    for caller, action in [*script, (ANN, ShowTeam()), (ANN, ShowSheet()), (ANN, ShowKit())]:
        direct.dice.d20(1)
        outcome, _ = direct.attempt(caller, action)
        if caller is ANN:
            seen.append(payload(getattr(outcome.reply, "sheet", outcome.reply)))
        told = [entry for entry in outcome.entries if entry.audience in (TABLE, seat)]
        seen += [components.message([of_entry(entry)], "g") for entry in told]
    return str(seen)


ABOUT_BOB = {
    "an open gift and the limit": [(ANN, GiveItem("", "Laser pistol", "Bob"))],
    "a concealed gift and the limit": [
        (GWEN, Give("Ann", "Key", concealed=True)),
        (ANN, GiveItem("", "Key (concealed)", "Bob")),
    ],
    "the GM's gift and the limit": [(GWEN, Give("Bob", f"Hat {n}")) for n in range(limits.GEAR)],
    "a gift to everyone of what he hides": [(GWEN, Give("everyone", "Bomb"))],
    "armour in a public result": [(ANN, Attack("Bob"))],
    "a change of armour": [(GWEN, SetStat("Bob", "armour", "none"))],
    "an announcement when it is taken": [(GWEN, Give("Bob", "Bomb", take=True))],
    "a thief's list": [(ANN, StealItem("", "Bob"))],
    "a thief's guess": [(ANN, StealItem("", "Bob", n)) for n in ("Bomb", "Bomb (concealed)", "*")],
    "planting on him": [(ANN, PlantItem("", "Laser pistol", "Bob"))],
    "a private search": [(GWEN, Search("Bob"))],
    "his dropping, slipping and using it": [
        (BOB, DropItem("", "Spare 1 (concealed)")),
        (BOB, GiveItem("", "Spare 2 (concealed)", "Cy")),
        (BOB, UseItem(item="Bomb (concealed)")),
    ],
}
ABOUT_ANN = {
    "weapon suggestions": [(ANN, SuggestWeapons()), (ANN, AttackForm())],
    "attacking with it": [(ANN, Attack("Bob", "Bomb"))],
    "her own armour": [(BOB, Attack("Ann"))],
    "her lists": [(ANN, kind()) for kind in (UseItem, GiveItem, DropItem, ShowItem, PlantItem)],
    "her refusals": [(ANN, kind(item="Bomb")) for kind in (UseItem, DropItem, ShowItem)],
    "her limit": [(GWEN, Give("Ann", f"Hat {n}", concealed=n % 2 == 0)) for n in range(32)],
    "being given one like it": [(GWEN, Give("Ann", "Bomb")), (ANN, Attack("Bob", "Bomb"))],
    "its being taken": [(GWEN, Give("Ann", "Bomb", take=True))],
    "her data": [(ANN, ShowHoldings())],
}


@pytest.mark.parametrize("door", ABOUT_BOB)
def test_what_bob_hides_does_not_show_through(door):
    laden = game_with("Bob", concealed=FULL_LOAD, planted=FULL_LOAD)
    assert seen_by_ann(laden, ABOUT_BOB[door]) == seen_by_ann(game_with("Bob"), ABOUT_BOB[door])


@pytest.mark.parametrize("door", ABOUT_ANN)
def test_what_is_planted_on_ann_does_not_show_through(door):
    laden = game_with("Ann", planted=FULL_LOAD)
    assert seen_by_ann(laden, ABOUT_ANN[door]) == seen_by_ann(game_with("Ann"), ABOUT_ANN[door])


def test_a_search_does_not_say_what_was_planted():
    zip_, search = Item("Zip"), [(GWEN, Search("Bob", announce=True))]
    seen = seen_by_ann(game_with("Bob", concealed=[zip_], planted=[BOMB]), search)
    assert seen == seen_by_ann(game_with("Bob", concealed=[BOMB], planted=[zip_]), search)
    assert "Bomb, Zip" in seen


def test_the_roster_does_not_say_how_long_a_thing_was_hidden():
    hat, key = (GWEN, Give("Bob", "Hat")), (GWEN, Give("Bob", "Key", concealed=True))
    show = (BOB, ShowItem("", "Key (concealed)"))
    early, late = ([key, hat, show], [hat, key, show])
    assert seen_by_ann(game_with("Bob"), early) == seen_by_ann(game_with("Bob"), late)


def test_a_rigged_pistol_looks_like_one_more_pistol():
    gift = (BOB, GiveItem("", "Laser pistol", "Ann"))
    rigged = seen_by_ann(game_with("Bob"), [(GWEN, Give("Bob", "Laser pistol", "It melts")), gift])
    assert rigged == seen_by_ann(game_with("Bob"), [gift])
    assert "Laser pistol ×2" in rigged


def test_dealings_with_a_hidden_npc_do_not_name_it():
    direct = game_with("Ann")
    seen = seen_by_ann(
        direct,
        [
            (GWEN, CreateNpc("Zed")),
            (GWEN, Give("Zed", "Key", concealed=True)),
            (GWEN, GiveItem("Zed", "Key (concealed)", "Ann")),
            (GWEN, GiveItem("Zed", "Laser pistol", "Ann")),
            (GWEN, GiveItem("Ann", "Laser pistol", "Zed")),
            (ANN, StealItem()),
        ],
    )
    ref = direct.act(GWEN, PlantItem("Ann", "Key (concealed)", "Zed")).entries[-1].card
    seen += seen_by_ann(direct, [(GWEN, AnswerSleight(ref, works=True))])
    assert "Planting **Key** on someone" in seen
    assert "Zed" not in seen
