"""Notes as a GM types them on the night before."""

import pytest

from bot.files.mission_files import unpack
from rules.missions.document.model import CastMember
from tests.missions.samples import PNG, block, for_gm, notices, read, zipped


@pytest.mark.parametrize("between", [" / ", "/", " - ", " \N{EN DASH} "])
def test_ranks_with_strokes_or_dashes_between_them(between):
    vic = block("Vic\n" + between.join(["Hardware 05", "Software 04", "Wetware 06"]))
    assert (vic.skills, vic.notes) == ({"Hardware": 5, "Software": 4, "Wetware": 6}, "")


@pytest.mark.parametrize("written", ["Violence 8/10", "Has Violence 8 and then some more of it"])
def test_a_rank_that_is_not_understood_is_reported(written):
    assert block(f"Vic\n{written}").skills == {}
    assert "kept as a note" in notices(f"Vic\n{written}")


def test_a_group_and_a_duty_need_no_label():
    text = "Zed-R-DED-1 (Team Leader)\nMale HPD&MC; chews things"
    assert (block(text).service_group, block(text).duty) == ("HPD & Mind Control", "Team Leader")
    assert notices(text).count("which the table is told") == 2


@pytest.mark.parametrize(
    ("written", "group"),
    [("GM: Male IntSec", ""), ("Society: Mystics, IntSec", ""), ("Male IntSec\nGroup: PLC", "PLC")],
)
def test_a_group_in_the_gms_notes_is_not_made_public(written, group):
    assert block(f"Zed\n{written}").service_group == group


@pytest.mark.parametrize(
    "written",
    [
        "IntSec (spying on PLC)",
        "Internal Security, undercover in PLC",
        "IntSec (cover: PLC)",
        "PLC (spying for IntSec)",
        "PLC (IntSec agent)",
        "IntSec spying on PLC",
        "PLC, secretly IntSec",
    ],
)
def test_an_agents_cover_is_the_public_group(written):
    text = f"Mia\nService group: {written}"
    mia = block(text)
    assert (mia.service_group, mia.employer, mia.notes) == ("PLC", "Internal Security", "")
    assert "The table is told the cover" in notices(text)


def test_an_agent_needs_no_label():
    mia = block("Mia\nFemale Internal Security (spying on PLC); Team Leader")
    assert (mia.service_group, mia.employer) == ("PLC", "Internal Security")


@pytest.mark.parametrize(
    ("written", "group"),
    [
        ("IntSec (spying on Sanitation)", ""),
        ("IntSec (undercover)", ""),
        ("IntSec, undercover", ""),
        ("IntSec agent", ""),
        ("IntSec (says PLC)", ""),
        ("PLC (night shift)", "PLC"),
    ],
)
def test_a_cover_that_is_not_understood_gives_nobody_away(written, group):
    text = f"Mia\nService group: {written}"
    assert block(text).service_group == group
    assert "kept as a note" in notices(text)


def test_armour_with_only_a_number_does_not_read_as_a_count():
    (armour,) = block("Scrubot\nArmor 2").gear
    assert (armour.name, armour.count, armour.armour.rating) == ("Armour", 1, 2)


@pytest.mark.parametrize("name", ["Map 1.PNG", "maps/level 2 (final).png"])
def test_a_picture_with_spaces_in_its_name(name):
    bundle = unpack("m.zip", zipped({"m.md": f"# M\n![The map]({name}) Rats.", name: PNG}))
    (handout,) = read(bundle.source).handouts
    assert (handout.caption, bundle.pictures[handout.name].data) == ("The map", PNG)
    assert (bundle.notices, for_gm(bundle.source)) == ((), "Rats.")


@pytest.mark.parametrize("heading", ["R&D Gear", "Mission equipment", "Experimental R&D gear"])
def test_other_headings_for_gear(heading):
    assert [item.name for item in read(f"# M\n## {heading}\n- Mop. Truth: No.").gear] == ["Mop"]


def test_npcs_is_another_label_for_the_cast_and_never_refuses_a_file():
    source = "# M\n## Scene: Hall\nNPCs: Vic, anyone handy\n\n## NPCs\n### Vic\nViolence 8"
    document = read(source)
    assert document.pages[0].scene.cast == (CastMember("Vic"),)
    assert "“anyone handy” is not under NPCs" in str(document.notices[0])
    assert "anyone handy" in for_gm(source)


def test_a_remark_that_closes_a_heading_is_not_told_to_the_table():
    (page,) = read("## Scene 1 - Briefing (the officer is the traitor)\nTension 12").pages
    assert page.scene.location == "Briefing"
    assert "the traitor" in page.title
