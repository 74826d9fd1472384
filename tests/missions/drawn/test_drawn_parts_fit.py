"""What an editor checks in a drawn mission: places, things, casts and Tensions."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from rules.kernel.shelf import Drawn, Shelf, Used
from rules.missions.document.model import ReadAloud
from rules.missions.document.reader import read_mission
from rules.missions.generator.choosing import parts_of, redrawn
from rules.missions.generator.placing import obstacle_for
from rules.missions.generator.pools import EntryDeck
from rules.missions.generator.rewriting import rewritten
from rules.missions.generator.script import sections_of, write_mission
from rules.reading.pack_file.blanks import blanks_in
from tests.dice import ScriptedDice
from tests.missions.drawn.test_generator import EXAMPLES, PACK, TABLES, campaign, own

STOPS = [stop for premise in TABLES.premises.values() for stop in premise.trail]
RELEASED = Path(__file__).parents[2] / "fixtures/format-2b-live.db"


@pytest.fixture(scope="module")
def missions():
    """Between them, they have every built-in entry but a few prototypes."""
    return [(draw, read_mission(write_mission(draw), PACK)) for draw in campaign(14, 3)[1]]


def scenes(document):
    return [page.scene for page in document.pages if page.scene]


def fits(draw):
    pairs = zip(draw.premise.entry.trail, draw.obstacles, strict=True)
    return all(not each.entry.fits or stop.kind in each.entry.fits for stop, each in pairs)


def test_every_obstacle_keeps_something_from_the_team_that_every_clue_names():
    for name, obstacle in TABLES.obstacles.items():
        assert "evidence" in blanks_in(obstacle.trouble), name
        assert not blanks_in(obstacle.look) & {"evidence", "villain"}, name
        assert not re.search(r"the way in|may enter|come in\b", obstacle.look + obstacle.trouble)
    for stop in STOPS:
        assert stop.kind, stop.place
        assert stop.evidence.lower() in stop.clue.lower(), stop.place


@pytest.mark.parametrize("seed", range(30))
def test_obstacles_fit_their_places_and_last_as_long_as_the_premises(seed):
    _, draws = campaign(len(TABLES.premises) + 2, seed, quarrels=0)
    assert all(map(fits, draws))
    assert not any(each.repeat for draw in draws[:-2] for each in draw.obstacles)


def test_obstacles_still_fit_after_any_redraw():
    deck, (draw,) = campaign(1)
    for part in ("premise", "scene1", "scene2", "scene3") * 20:
        draw = redrawn(deck, PACK, draw, part)
        assert fits(draw)
        assert len({each.name for each in draw.obstacles}) == 3


def pack_of(**fitting):
    """Only these obstacles, and the example's premise: an office, a public place, a passage."""
    pack = own(f'{EXAMPLES}\n[tables]\nonly_mine = ["premises"]')
    (model,) = pack.obstacles.values()
    obstacles = {name: replace(model, fits=tuple(kinds.split())) for name, kinds in fitting.items()}
    tables = replace(pack.tables, only_mine=("premises", "obstacles"))
    return replace(pack, obstacles=obstacles, tables=tables)


@pytest.mark.parametrize(
    "pack",
    [
        pack_of(a="office", b="office public", c="office passage", d="empty"),
        pack_of(a="office", b="office public passage", c="", d="empty"),
    ],
)
def test_an_obstacle_is_kept_for_the_later_places_that_need_it(pack):
    for seed in range(10):
        (draw,) = campaign(1, seed, pack, quarrels=0)[1]
        assert fits(draw)
        assert draw.obstacles[0].name == "a"


def test_obstacles_that_no_later_place_needs_are_all_drawn():
    pack = pack_of(a="office", b="", c="", d="")
    assert {campaign(1, seed, pack, 0)[1][0].obstacles[0].name for seed in range(30)} == set("abcd")


def test_a_pack_with_nothing_that_fits_still_draws_three_obstacles():
    pack = pack_of(a="empty", b="empty", c="empty")
    deck, (draw,) = campaign(1, pack=pack)
    assert {each.name for each in draw.obstacles} == set("abc")
    assert redrawn(deck, pack, draw, "scene1") is None


def test_any_obstacle_may_land_in_a_place_of_no_kind():
    deck, stop = EntryDeck(ScriptedDice(), Used()), replace(STOPS[0], kind=None)
    assert {obstacle_for(deck, PACK, [stop], []).name for _ in TABLES.obstacles} == set(
        TABLES.obstacles
    )


def test_what_is_handed_out_is_under_gear_with_its_truth(missions):
    assert all(outfitter.gear for outfitter in TABLES.outfitters.values())
    for draw, document in missions:
        givers = (draw.officer, draw.outfitter, *draw.obstacles, draw.premise)
        truths = [truth for each in givers for truth in each.entry.gear.values()]
        assert [item.truth for item in document.gear] == [draw.gadget.entry.truth, *truths]
        assert draw.premise.entry.object in {f"the {item.name.lower()}" for item in document.gear}
        assert not document.gear[0].weapon, "The prototype's name has borrowed a weapon's code."
        for drawn, quarrel in zip(draw.quarrels, document.quarrels, strict=True):
            for name in ("first", "second"):
                side = getattr(drawn.entry, name)
                assert len(quarrel.enclosed.get(name, ())) == len(side.enclosed)
                assert side.enclosed or not re.search(r"[Ee]nclosed|Here are|These \d", side.task)


def test_no_truth_or_clue_is_read_aloud(missions):
    for draw, document in missions:
        blocks = [block for page in document.pages for block in page.blocks]
        aloud = " ".join(block.markdown for block in blocks if isinstance(block, ReadAloud))
        assert not [item for item in document.gear if item.truth[:30] in aloud]
        assert not [stop for stop in draw.premise.entry.trail if stop.evidence in aloud]


def test_whoever_goes_with_the_team_is_in_every_later_cast(missions):
    followers = set()
    for draw, document in missions:
        casts = [{member.npc for member in scene.cast} for scene in scenes(document)]
        assert all(draw.premise.entry.companion.name in cast for cast in casts)
        for at, each in enumerate((draw.outfitter, *draw.obstacles), 1):
            seen = [n for n, cast in enumerate(casts) if each.entry.npc.name in cast]
            assert seen == (list(range(at, 7)) if each.entry.follows else [at])
            followers |= {each.entry.npc.name} if each.entry.follows else set()
    assert followers == {"Mulebot", "Gulpbot", "Paige-G-INK-2"}


def test_the_tensions_vary(missions):
    for page in zip(*(scenes(document) for _, document in missions), strict=True):
        assert len({scene.tension for scene in page}) >= 7


@pytest.mark.parametrize(("attention", "tension"), [(2, 7), (-9, 0), (19, 20)])
def test_an_obstacle_moves_its_places_tension_within_the_scale(attention, tension):
    pack = own(EXAMPLES.replace("attention = 2", f"attention = {attention}"))
    (draw,) = campaign(1, pack=pack)[1]
    assert f"Location: Lodge\nTension: {tension}\n" in sections_of(draw)["scene1"]


def test_a_redraw_changes_the_gear_and_the_casts_round_the_gms_own_lines():
    (draw,) = campaign(1)[1]

    def edited(source):
        source = source.replace("## Gear\n", "## Gear\nMine.\n")
        return source.replace("\n\n## Scene 1", "\n- **Spoon**. Truth: Bent.\n\n## Scene 1")

    for name, outfitter in TABLES.outfitters.items():
        new = replace(draw, outfitter=Drawn(name, outfitter))
        result = rewritten(edited(write_mission(draw)), draw, new)
        assert (result.source, result.overwritten) == (edited(write_mission(new)), ())
        draw = new


def test_a_redraw_loses_only_the_gms_changes_to_lines_that_it_changes():
    (draw,) = campaign(1)[1]
    new = replace(draw, outfitter=Drawn("The mule", TABLES.outfitters["The mule"]))
    before, after = write_mission(draw), write_mission(new)
    assert "Mulebot" in sections_of(new)["climax"]

    def reworded(source):
        source = source.replace("## Climax\nLocation: ", "## Climax\nLocation: Not ")
        return source.replace("**How it may end**", "Endings")

    result = rewritten(reworded(before), draw, new)
    assert (result.source, result.overwritten) == (reworded(after), ())
    cast = f"Cast: {draw.premise.entry.villain.name}"
    result = rewritten(before.replace(cast, "Cast: Nobody"), draw, new)
    assert (result.source, result.overwritten) == (after, ("Climax",))


def test_a_redraw_adds_and_removes_an_npc_who_shares_a_name():
    (draw,) = campaign(1)[1]
    twin = replace(draw.outfitter.entry, npc=draw.premise.entry.guards)
    fewer = replace(draw, outfitter=Drawn("Twin", twin))
    for old, new in ((draw, fewer), (fewer, draw)):
        got, wanted = (rewritten(write_mission(old), old, new).source, write_mission(new))
        assert {n.name for n in read_mission(got, PACK).npcs} == {
            n.name for n in read_mission(wanted, PACK).npcs
        }


def test_an_obstacles_blanks_are_filled_wherever_they_are():
    text = re.sub(r"into the middle of the room|to be carried", "in {place}, {evidence}", EXAMPLES)
    (draw,) = campaign(1, pack=own(text))[1]
    assert write_mission(draw).count("in the lodge, the key book") == 3


def test_a_mission_that_an_earlier_release_drew_is_redrawn_without_other_changes():
    with closing(sqlite3.connect(f"{RELEASED.as_uri()}?immutable=1", uri=True)) as db:
        files = dict(db.execute("SELECT digest, content FROM files"))
        shelves = [row[0] for row in db.execute("SELECT document FROM shelves")]
    runs = [msgspec.json.decode(shelf, type=Shelf).current for shelf in shelves]
    stored = [(run.draw, files[run.source].decode()) for run in runs if run.draw]
    assert len(stored) == 3
    for draw, source in stored:
        assert write_mission(draw) == source
        for part in parts_of(draw):
            new = redrawn(EntryDeck(ScriptedDice(), Used()), PACK, draw, part)
            result = rewritten(source, draw, new)
            assert (result.source, result.overwritten) == (write_mission(new), ())
            assert blanks_in(result.source) == {"rival"}
            assert "whatever really happened" not in result.source
