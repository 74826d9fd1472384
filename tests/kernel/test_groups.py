"""Whatever is printed for part of a group can be typed back."""

from itertools import combinations

import pytest
from msgspec.structs import replace

from rules.characters.editing import Impose, SetStat
from rules.characters.npcs import CreateNpc
from rules.characters.pasting import PasteCharacter
from rules.kernel import cast, groups
from rules.kernel.character import Character
from rules.kernel.turn import Context, Turn
from rules.reading.pack_file.reader import default_pack
from rules.scenes.conflict import Attack
from rules.seats.leaving import Remove
from rules.system import SYSTEMS
from tests.direct import ANN, GWEN
from tests.played import xp


@pytest.fixture
def game():
    game = xp()
    game.gm(CreateNpc("Guard", count=6, reveal=True))
    return game


def found(game, typed, caller=GWEN):
    turn = Turn(game.game, Context(caller, game.dice, 0, "", default_pack()), SYSTEMS["xp"])
    return [c.name for c in cast.find_many(turn, typed, Character)]


def guards(*numbers):
    return [f"Guard {number}" for number in numbers]


async def test_commands_take_a_group_as_it_is_printed(quick):
    gm = quick.gm
    await gm.do("character npc", name="Guard", count=6, reveal=True)
    for typed, printed in (
        ("1–6", "1–6"),
        ("1-3", "1–3"),
        ("1, 2, 3", "1–3"),
        ("1–2, 5", "1–2, 5"),
    ):
        await gm.do("character give", who=f"Guard {typed}", item=f"Mop {len(quick.room.public)}")
        assert quick.last.startswith(f"Guard {printed} now carry")
    form = await quick.ann.do("note", to="Guard 1–2, 5, Bob")
    receipt = await quick.ann.fill(form, text="Halt")
    assert [name for name in ("Bob", *guards(1, 2, 3, 5)) if name not in receipt.text] == guards(3)


def test_every_title_is_read_back(game):
    for size in range(1, 7):
        for names in combinations(guards(*range(1, 7)), size):
            whos = [game[name].who for name in ("Ann", *names, "Bob")]
            assert found(game, ", ".join(groups.titles(whos))) == ["Ann", *names, "Bob"]


@pytest.mark.parametrize(
    "typed", ["guards 2-4", "Guard #2 - #4", "Guard 2 to 4", "Guard 4—2", "Guards 2, 3 and 4"]
)
def test_other_ways_to_write_a_range(game, typed):
    assert found(game, typed) == guards(2, 3, 4)


def test_a_range_holds_only_those_whom_the_caller_knows(game):
    game.gm(CreateNpc("Guard", count=2))
    game.gm(Remove("Guard 5"))
    assert found(game, "Guard 4-9") == guards(4, 6, 7, 8)
    assert found(game, "Guard 4-9", ANN) == guards(4, 6)
    game.refuses(ANN, Attack("Guard 7-8"), "No character matches")
    game.refuses(GWEN, Impose("Guard 4, 5", "Killed"), "No character matches “Guard 5”")
    game.refuses(GWEN, Impose("Ann, 2", "Killed"), "No character matches “2”")


def test_a_missing_number_is_not_the_start_of_another(game):
    game.gm(CreateNpc("Guard", count=4))
    game.gm(Remove("Guard 1"))
    game.refuses(GWEN, Impose("Guard 1, 2", "Killed"), "No character matches “Guard 1”")


def test_a_name_that_looks_like_a_range_or_a_number_is_still_a_name(game):
    for name in ("Guard 2-3", "5"):
        game.gm(CreateNpc(name))
    assert found(game, "Guard 2-3, Guard 1, 5") == ["Guard 2-3", "Guard 1", "5"]


def test_players_with_a_groups_name_are_read_back(game):
    game.set("Ann", name="Guard")
    game.set("Bob", name="Guard 7")
    whos = [game[name].who for name in ("Guard", *guards(1, 2, 6, 7))]
    assert groups.titles(whos) == ["Guard-R-ZAP-1", "Guard 1–2, 6–7"]
    assert found(game, "Guard 1–2, 6–7") == guards(1, 2, 6, 7)


def test_one_shot_at_a_printed_group_picks_a_member(game):
    assert game.allows(ANN, Attack("Guard 1–2, 4"))


def test_no_two_members_get_one_number(game):
    assert "Guard 7 is ready" in game.gm(PasteCharacter(block="Guard\nViolence 11")).text
    game.gm(CreateNpc("Clerk"))
    for order in (
        CreateNpc("Clerk 1"),
        SetStat("Clerk", "name", "Guard"),
        PasteCharacter("Clerk", "Name: Guard\nViolence 11"),
    ):
        game.refuses(GWEN, order, "would be taken for")
    assert game.allows(GWEN, SetStat("Clerk", "name", "Clerk 1"))


def test_in_an_older_game_guard_1_is_not_the_bare_guard(game):
    play, bare = game.game.play, replace(game["Guard 6"], name="Guard")
    game.game = replace(
        game.game, play=replace(play, characters={**play.characters, bare.id: bare})
    )
    assert found(game, "Guard 1–2") == guards(1, 2)
