"""What each system makes of a stat block."""

import pytest

from rules.characters.stat_blocks import blank_for
from rules.kernel.turn import Context, Turn
from rules.reading.pack_file.reader import default_pack
from rules.system import SYSTEMS
from rules.system214.state import Face
from rules.xp.skills import rank
from tests.direct import GWEN, Direct
from tests.missions.samples import SAMPLE, block, read

IVY = read(SAMPLE).characters[0]


def turn_in(system):
    direct = Direct(system)
    return Turn(direct.game, Context(GWEN, direct.dice, 0, "t", default_pack()), SYSTEMS[system])


def made(turn, stats, seat="seat"):
    return turn.system.from_block(turn, blank_for(turn, stats, seat), stats)


def test_a_troubleshooter_is_what_the_block_says():
    turn = turn_in("xp")
    ivy = made(turn, IVY)
    assert (str(ivy), ivy.power, ivy.access, ivy.society) == ("Ivy-R-LEE-1", 12, 1, "Pro Tech")
    expected = {"Bootlicking": 12, "Oratory": 1, "Moxie": 8, "Bot Ops": 10, "Energy Weapons": 5}
    assert {name: rank(ivy, name) for name in expected} == expected
    sheet = turn.system.sheet(turn, ivy)
    assert (sheet.specialties, sheet.weaknesses) == (("Bootlicking",), ("Oratory",))
    assert (sheet.secret_skills, ivy.wielding) == (("Lip Reading", "Hacking"), "Laser pistol")
    assert (ivy.credits, ivy.perversity, ivy.clones) == (1000, 25, 6)


@pytest.mark.parametrize("system", SYSTEMS)
def test_its_player_knows_all_but_the_gms_notes(system):
    turn = turn_in(system)
    ivy = made(turn, IVY)
    sheet = repr(turn.system.sheet(turn, ivy))
    assert all(words in sheet for words in ("Hums when lying", "safety report", "override key"))
    assert "did not read it" not in sheet
    assert "did not read it" in repr(turn.system.profile(turn, ivy))
    assert not [i for i in ivy.gear if "key" in i.name and not i.concealed]


@pytest.mark.parametrize("system", SYSTEMS)
def test_what_is_left_out_is_rolled(system):
    first, second = turn_in(system), turn_in(system)
    bare = block("Ivy-R-LEE-1")
    assert made(first, bare) == second.system.create(second, blank_for(second, bare, "seat"), None)


def test_an_npc_has_the_usual_figures_for_the_rest():
    otis = made(turn_in("xp"), block("Otis-G-UPP-3\nManagement 14. Armour: I1"), seat=None)
    assert (str(otis), otis.hidden, otis.power, otis.society) == ("Otis-G-UPP-3", True, 8, "")
    assert (rank(otis, "Oratory"), rank(otis, "Stealth")) == (14, 8)
    assert [item.name for item in otis.gear] == ["Laser pistol", "I1 armour"]


def test_overwriting_keeps_what_the_block_leaves_out():
    turn = turn_in("xp")
    ivy = made(turn, IVY)
    after = turn.system.from_block(turn, ivy, block("Violence 15\nTic: Winks."))
    assert (rank(after, "Violence"), after.tic.text) == (15, "Winks.")
    assert (after.society, after.gear, after.notes) == (ivy.society, ivy.gear, ivy.notes)
    assert rank(after, "Bootlicking") == 12


def test_a_spy_has_a_cover():
    turn, stats = turn_in("xp"), block("Sam\nService group: Industrial spy")
    sam = made(turn, stats)
    assert sam.spy
    assert "spy" not in repr(
        (turn.system.public_facts(sam), turn.system.public_facts_of(turn, stats))
    )


def test_a_214_hand():
    turn = turn_in("214")
    stats = block("Sam\nMutation: Iron Stomach\nWorkers: Bell Ringer (noise, ropes)\nPower 5")
    sam = made(turn, stats)
    assert sam.hand["mutation"].facets == default_pack().mutation_cards["Iron Stomach"]
    assert sam.hand["workers"] == Face("Bell Ringer", ("noise", "ropes"))
    assert (list(sam.offers), sam.power, sam.access) == (["affiliation"], 5, 3)
    assert turn.system.ignored([stats]) == []
    assert "ignores the 214 cards" in SYSTEMS["xp"].ignored([stats])[0]


def test_xp_ranks_do_not_become_214_pools():
    turn = turn_in("214")
    assert (made(turn, IVY).power, made(turn, IVY).access) == (3, 3)
    assert "Power and Access" in turn.system.ignored([IVY])[0]
    assert SYSTEMS["xp"].ignored([IVY]) == []
