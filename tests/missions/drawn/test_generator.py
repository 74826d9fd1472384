"""Drawing missions from the tables, as pure functions."""

import itertools
import random
import re
from collections import Counter
from pathlib import Path

import pytest
from msgspec import to_builtins

from rules.base.replies import Refusal
from rules.kernel.shelf import Deal, Used
from rules.missions.document.model import ReadAloud
from rules.missions.document.reader import read_mission
from rules.missions.generator.choosing import draw_mission, parts_of, redrawn
from rules.missions.generator.pairing import dealt, voice_for
from rules.missions.generator.pools import EntryDeck
from rules.missions.generator.rewriting import rewritten
from rules.missions.generator.script import write_mission
from rules.reading.pack.table_schema import built_in_tables, examples
from rules.reading.pack_file.blanks import blanks_in, refuse_unknown_blanks, texts_in
from rules.reading.pack_file.reader import default_pack, read_pack
from rules.reading.pack_file.writer import write_pack
from tests.dice import ScriptedDice

PACK, TABLES = default_pack(), built_in_tables()
EXAMPLES = "\n\n".join(examples().values())


def own(text):
    return read_pack(text.encode(), PACK)


def campaign(missions, seed=0, pack=PACK, quarrels=6):
    deck = EntryDeck(ScriptedDice(seed), Used())
    return deck, [draw_mission(deck, pack, quarrels) for _ in range(missions)]


def sentences(source):
    return {s.strip() for s in re.split(r"(?<=[.!?”])\s+|\n", source) if re.search(r"\w", s)}


def test_every_built_in_entry_makes_a_whole_mission_that_reads_without_a_notice():
    _, draws = campaign(len(TABLES.prototypes))
    names = {drawn.name for draw in draws for drawn in parts_of(draw).values()}
    for table in ("premises", "obstacles", "officers", "outfitters", "debriefings", "quarrels"):
        assert set(getattr(TABLES, table)) <= names
    for draw in draws:
        source = write_mission(draw)
        document = read_mission(source, PACK)
        assert document.notices == ()
        assert len(source.partition("## Orders")[0].split()) >= 1000
        assert blanks_in(source) == {"rival"}
        assert not re.search(r"[.!?] the |\bthe the\b|\\", source)
        scenes = [page for page in document.pages if page.scene]
        assert [page.title.split()[0] for page in scenes] == [
            "Briefing", "Outfitting", "Scene", "Scene", "Scene", "Climax", "Debriefing",
        ]  # fmt: skip
        for page in scenes:
            assert page.parts == 1
            assert page.scene.tension is not None
            assert page.scene.cast
            assert isinstance(page.blocks[0], ReadAloud)
        assert (len(document.npcs), len(document.quarrels), document.doubts) == (8, 6, [])


def test_the_built_in_tables_fit_together():
    refuse_unknown_blanks(to_builtins(TABLES), {})
    assert len(TABLES.premises) >= 12
    for premise in TABLES.premises.values():
        assert blanks_in(premise.briefing) == {"villain", "companion", "object"}
    names = [text for path, text in texts_in(to_builtins(TABLES)) if path[-1] == "name"]
    assert max(Counter(name.partition("-")[0] for name in names).values()) == 1
    for quarrel in TABLES.quarrels.values():
        for side in (quarrel.first, quarrel.second):
            assert "rival" in blanks_in(side.task)
            assert side.done
            assert side.aim
    assert set(TABLES.voices) == {"Anyone", *PACK.societies, *PACK.affiliation_cards}
    lines = [text for _, text in texts_in(to_builtins(TABLES.voices)) if text]
    assert len(set(lines)) == len(lines) == 11 * len(TABLES.voices)


@pytest.mark.parametrize("seed", range(5))
def test_ten_missions_repeat_nothing_and_share_few_sentences(seed):
    _, draws = campaign(10, seed, quarrels=7)
    for draw in draws:
        assert len({quarrel.entry.about for quarrel in draw.quarrels}) == 7
    drawn = [(part.strip("1234567"), d.name) for x in draws for part, d in parts_of(x).items()]
    assert len(set(drawn)) == len(drawn)
    for one, other in itertools.combinations([sentences(write_mission(d)) for d in draws], 2):
        assert len(one & other) < 0.15 * min(len(one), len(other))


def test_the_tables_last_for_twelve_missions_with_twelve_players():
    _, draws = campaign(12)
    assert not any(drawn.repeat for draw in draws for drawn in parts_of(draw).values())


def test_a_table_that_runs_out_gives_its_oldest_entry_and_says_so():
    deck, draws = campaign(len(TABLES.premises) * 3)
    premises, count = [draw.premise for draw in draws], len(TABLES.premises)
    assert [each.repeat for each in premises] == [False] * count + [True] * 2 * count
    assert [each.name for each in premises] == [each.name for each in premises[:count]] * 3
    assert len(deck.used.played["premises"]) == count


def test_what_the_gm_turned_down_comes_back_before_anything_that_was_played():
    deck, (draw,) = campaign(1)
    seen = [draw.premise.name]
    for _ in range(len(TABLES.premises) - 1):
        draw = redrawn(deck, PACK, draw, "premise")
        seen.append(draw.premise.name)
    assert sorted(seen) == sorted(TABLES.premises)
    later = [draw_mission(deck, PACK, 0).premise for _ in seen[1:]]
    assert [(each.name, each.repeat) for each in later] == [(name, False) for name in seen[:-1]]


def test_a_redraw_changes_one_part_wherever_the_text_mentions_it():
    deck, (draw,) = campaign(1, quarrels=2)
    for part in list(parts_of(draw)) * 3:
        new = redrawn(deck, PACK, draw, part)
        places = enumerate(zip(new.premise.entry.trail, draw.obstacles, strict=True), 1)
        unfit = [f"scene{n}" for n, (at, old) in places if not old.entry.can_be_in(at.kind)]
        changed = [p for p, each in parts_of(new).items() if each != parts_of(draw)[p]]
        assert changed == [part, *unfit]
        result = rewritten(write_mission(draw), draw, new)
        assert (result.source, result.overwritten) == (write_mission(new), ())
        draw = new


def test_a_redraw_keeps_the_gms_words_or_names_the_page_that_loses_them():
    deck, (draw,) = campaign(1)
    officer = draw.officer.entry.npc.name
    source = write_mission(draw).replace("## Alert\n", f"## Alert\nMine, about {officer}.\n")
    source = source.replace("**Clue.**", "**My clue.**", 1).replace("**Obstacle.**", "**Mine.**", 2)
    new = redrawn(deck, PACK, draw, "officer")
    result = rewritten(source, draw, new)
    assert f"Mine, about {new.officer.entry.npc.name}." in result.source
    assert result.overwritten == ()
    result = rewritten(source, draw, redrawn(deck, PACK, draw, "scene2"))
    assert result.overwritten == (f"Scene 2: {draw.obstacles[1].name}",)
    assert result.source.count("**Mine.**") == result.source.count("**My clue.**") == 1
    with pytest.raises(Refusal, match="whose heading you have changed"):
        rewritten(
            source.replace("## Scene 3", "## Last"), draw, redrawn(deck, PACK, draw, "scene3")
        )


def test_a_gms_own_entries_are_drawn_first_from_old_tables_and_new():
    pack = own(
        f'{EXAMPLES}\n[mission]\nalerts = ["Oi."]\nbriefings = ["Fetch."]\ncomplications = ["Rain"]'
        '\n[gadgets]\nKazoo = "It hums."\n[conflicts.Tag]\nfirst = "Tag {rival}."\nsecond = "Run."'
    )
    _, draws = campaign(2, pack=pack, quarrels=2)
    first, second = map(write_mission, draws)
    for text in (
        "# The Spare Key",
        "Wet floor",
        "Hush-B-SHH-3",
        "Drew-O-LOT-2",
        "one chair too few",
    ):
        assert (text in first, text in second) == (True, False)
    for text in ("> Oi.", "“Fetch.”", "Rain", "First:** Tag {rival}.", "the hat of Chubb-G-KEY-2"):
        assert (text in first, text in second) == (True, False)
    assert {draw.gadget.name for draw in draws} == {"Kazoo", "Homing boots"}
    assert read_mission(first, pack).notices == ()


def test_only_mine_leaves_the_built_in_entries_out():
    pack = own(f'{EXAMPLES}\n[tables]\nonly_mine = ["premises", "quarrels"]')
    deck, draws = campaign(2, pack=pack)
    assert [(d.premise.name, d.premise.repeat) for d in draws] == [
        ("The Spare Key", False),
        ("The Spare Key", True),
    ]
    assert [quarrel.name for quarrel in draws[0].quarrels] == ["The hat"]
    assert redrawn(deck, pack, draws[0], "premise") is None


def test_the_handed_out_pack_is_short_and_its_examples_work_once_uncommented():
    text = write_pack(PACK)
    assert not any(name in text for name in TABLES.premises)
    for example in examples().values():
        text = text.replace("".join(f"# {line}\n" for line in example.split("\n")), example + "\n")
    assert own(text) == own(EXAMPLES) != PACK
    assert own(write_pack(own(text))) == own(text)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("find {villain}", "find {villian}", "Line 5: premises > The Spare Key > briefing has {vi"),
        ("find {villain}", "find {villian}", "Did you mean {villain}?"),
        ("cross {place}", "cross {rival}", "trouble has {rival}, which cannot be filled in"),
        ("cross {place}", "cross {place", "has a curly bracket without its partner"),
        ('"the master key"', '"the {gadget}"', "It may have no blanks"),
        (', clue = "The note says GO AWAY."', "", "trail lacks its clue"),
        ('"Mopbot"', '"Mop, bot"', "Wet floor > npc > name needs a letter"),
        ("Violence 06", "Violence 600", "Wet floor > npc > stats is wrong"),
        ("Violence 06", "Quite strong", "stats cannot all be read"),
        ('"office", "empty"', '"office", "attic"', "fits needs one of empty, office, passage"),
        ('"Blaster" =', '"Blaster, mop" =', "gear > Blaster, mop needs one thing's name"),
        ('"Blaster" =', '"Blaster (K0S)" =', "The raffle > gear > Blaster (K0S) is wrong"),
        ("a display model", "for {villain}", "It may have no blanks"),
        ('"cushion"', '"cushion (GM: a trap)"', "second > enclosed needs one thing's name"),
        ('aim = "get"', 'aim = "grab"', "needs one of blame, get"),
        ("[voices", '[tables]\nonly_mine = ["obstacles"]\n[voices', "needs at least 3 of your own"),
        ("[voices", '[conflicts.X]\nfirst = "{rivel}"\nsecond = "b"\n[voices', "mean {rival}?"),
    ],
)
def test_a_slip_in_a_gms_table_is_refused_with_its_cause(old, new, message):
    with pytest.raises(Refusal, match=re.escape(message)):
        own(EXAMPLES.replace(old, new))


@pytest.mark.parametrize(
    "text",
    [
        "Tension: 40",
        "# Orders",
        "Hm. Cast: Nobody-R-ONE",
        "```",
        "<!-- x",
        "> GM: x",
        "Gear: 9 x (K0S)",
    ],
)
def test_no_text_in_a_table_can_change_a_missions_structure(text):
    keys = 'truth|alert|briefing|note|look|clue|crisis|trouble|question|pitch|task|done|Blaster"'
    pack = own(re.sub(rf'\b({keys}) = "[^"]*"', rf'\1 = "{text}"', EXAMPLES))
    plain, odd = (
        read_mission(write_mission(campaign(1, pack=each)[1][0]), each)
        for each in (own(EXAMPLES), pack)
    )
    assert [(p.title, p.scene) for p in odd.pages] == [(p.title, p.scene) for p in plain.pages]
    assert len(odd.quarrels) == len(plain.quarrels)
    assert [each.name for each in odd.gear] == [each.name for each in plain.gear]


@pytest.mark.parametrize("players", range(1, 13))
def test_orders_stay_sound_as_players_join_and_leave(players):
    chance, quarrels = random.Random(players), [f"q{n}" for n in range(30)]
    team = [f"p{n}" for n in range(players)]
    deals = dealt(team, quarrels, {}, players)
    colliding = [
        deal for deal in deals.values() if deal.rival and deals[deal.rival].quarrel == deal.quarrel
    ]
    assert len(colliding) == players - players % 2
    for step in range(30):
        assert set(deals) == set(team)
        assert len({(deal.quarrel, deal.side) for deal in deals.values()}) == len(team)
        assert all(deal.rival in (set(team) - {id_} or {""}) for id_, deal in deals.items())
        assert dealt(team, quarrels, deals, players) == deals
        if len(team) > 1 and chance.random() < 0.5:
            team.remove(chance.choice(team))
        else:
            team.append(f"new{step}")
        before, deals = deals, dealt(team, quarrels, deals, players)
        for id_ in set(before) & set(team):
            assert (deals[id_].quarrel, deals[id_].side) == (before[id_].quarrel, before[id_].side)


def test_an_order_is_in_its_societys_voice_and_an_unknown_society_has_one_too():
    patrons = [*PACK.societies, *PACK.affiliation_cards, "Knitters"]
    coup, communists = Deal("The coup", "first"), TABLES.voices["Communists"]
    voices = {patron: voice_for(PACK, coup, patron) for patron in patrons}
    assert len({opening for opening, _ in voices.values()}) == len(patrons)
    opening, closing = voices["Communists"]
    assert opening == communists.get
    assert closing in [f"{line} {communists.proviso}" for line in communists.closings]
    assert voice_for(own(EXAMPLES), coup, "communists") == (
        "Comrade! A word in the People's ear.",
        f"Destroy this note, in equal shares. {TABLES.voices['Anyone'].proviso}",
    )
    assert voice_for(PACK, Deal("In no table", "first"), "PURGE") == ("", "")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("First: Go.", "Line 3: A quarrel needs two orders"),
        ("First: a\nSecond: b\n### Quarrel: THE DOOR\nFirst: c\nSecond: d", "is a quarrel called"),
    ],
)
def test_a_written_quarrel_with_a_fault_is_refused(text, message):
    with pytest.raises(Refusal, match=message):
        read_mission(f"# M\n## Orders\n### Quarrel: The door\n{text}", PACK)


def test_a_written_quarrel_keeps_the_gms_notes_from_its_players():
    text = "- **First:** Open it. (GM: a trap)\n- **Second:** Shut it.\nSoon.\n\nIt bites."
    document = read_mission(f"# M\n## Orders\n### Quarrel: Door\n{text}", PACK)
    (quarrel,), (notice,) = document.quarrels, document.notices
    assert "“It bites.” is in neither order" in notice.text
    assert (quarrel.title, quarrel.first, quarrel.second) == ("Door", "Open it.", "Shut it.\nSoon.")


def test_a_side_of_a_written_quarrel_may_enclose_things():
    text = "First: Open it.\nEnclosed: 2 keys, oil (GM: It is glue.)\nSecond: Shut it."
    (quarrel,) = read_mission(f"# M\n## Orders\n### Quarrel: Door\n{text}", PACK).quarrels
    assert (quarrel.first, quarrel.second, list(quarrel.enclosed)) == (
        "Open it.", "Shut it.", ["first"],
    )  # fmt: skip
    things = [(t.count, t.name, t.truth, t.concealed) for t in quarrel.enclosed["first"]]
    assert things == [(2, "keys", "", True), (1, "oil", "It is glue.", True)]


def test_the_guides_example_and_its_counts_are_true():
    page = (Path(__file__).parents[3] / "docs/drawn-missions.md").read_text(encoding="utf-8")
    assert own(re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1]).tables.only_mine
    counts = dict(re.findall(r"(?m)^\| `(\w+)` \| (\d+) \|", page))
    assert len(counts) == 9
    assert counts == {table: str(len(getattr(TABLES, table))) for table in counts}
