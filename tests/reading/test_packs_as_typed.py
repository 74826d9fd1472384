"""Packs as GMs write, trim and merge them."""

import datetime
import enum
import re
from typing import Annotated, Literal

import msgspec
import pytest
from msgspec import Meta, inspect

from rules.admin.packs import preview
from rules.base.replies import Refusal
from rules.reading.pack_file import syntax
from rules.reading.pack_file.meaning import named_armour, named_weapon
from rules.reading.pack_file.reader import checked, default_pack, parts_of, read_pack
from rules.reading.pack_file.shape import Misfit, fit
from rules.reading.pack_file.writer import differences, write_pack
from tests.reading.test_packs import SAMPLE, read


@pytest.mark.parametrize(
    ("written", "alerts"),
    [
        ("“Say “yes”, “gladly” or nothing.”", ["Say “yes”, “gladly” or nothing."]),
        ('“Say "yes", "gladly" or nothing.”', ['Say "yes", "gladly" or nothing.']),
        ("‘Say ‘yes’, don’t frown.’, ‘Go’", ["Say ‘yes’, don’t frown.", "Go"]),
        ("“Say “yes””, “Say “no”.”", ["Say “yes”", "Say “no”."]),
        ("“Yes”, “No”", ["Yes", "No"]),
        ("„Ja“, ”Nej”", ["Ja", "Nej"]),
        ("“He said “no”", ["He said “no"]),
        ('"Say “yes”, “gladly”"', ["Say “yes”, “gladly”"]),
        ("“””\nOne\ntwo.”””\n", ["One two."]),
    ],
)
def test_a_quotation_inside_a_text_does_not_end_it(written, alerts):
    assert list(read(f"[mission]\nalerts = [{written}]").mission.alerts) == alerts


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[mission]\nalerts = [“Say “yes, “gladly”, or”, no]", "Line 2 has quotation marks that"),
        ("[house]\ncredits = 1.000", "If 1.000 means 1000, write it without a dot"),
        ("[house]\nration = 1\nration = 2", "may be given only once"),
        ("[house]\ncredits = 0x" + "f" * 9000, "far too long"),
        ('[weapons]\nMop = "wet"', "Line 2: weapons > Mop is wrong"),
        ('[weapons]\nMop = "S5K soggy"', "“soggy” is not a damage type"),
        ('[npcs]\nA = "Violence 9. Society: Pro Tech"', "write it in a mission"),
        ('[npcs]\nA = "Violence 9. Likes soup."', "is not a stat"),
        ('[npcs.A]\nranks = { "Bot Ops" = 3, "Bot Operations" = 9 }', "given twice"),
        ('\\"""x"\n' * 2000, "Line 1 is not valid TOML"),
        ("\n" * 1_000_000 + "[house]\nrations = 1", "Line 1000002: house > rations"),
    ],
    ids=lambda text: text[-30:],
)
def test_what_is_unclear_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=re.escape(cause)):
        read(text)


@pytest.mark.parametrize("written", ["1,000", '"1,000"', "1_000", "01000", "1000.0", "1e3"])
def test_numbers(written):
    assert read(f"[house]\ncredits = 5\nperversity = {written} # lots").house.perversity == 1000


def test_a_specialty_may_be_a_secret_skill():
    assert read('[lists]\nsecret_skills = ["hacking"]').lists.secret_skills == ("Hacking",)


def test_an_inline_table_may_run_over_several_lines():
    pack = read('[weapons]\nMop = {\n  code = "S5K", # wet\n  type = "impact",\n}')
    assert str(pack.weapons["Mop"].weapon) == "S5K impact"


def test_a_scene_keeps_its_paragraphs_and_other_texts_are_one_line():
    text = '"""\n  One.\n\n\n  Two:\n  - three\n"""'
    pack = read(f"[scenes.Hall]\ntension = 1\ntext = {text}\n[societies]\nUs = {text}")
    assert pack.scenes["Hall"].text == "One.\n\nTwo:\n- three"
    assert pack.societies["Us"] == "One. Two: - three"
    assert read(write_pack(pack)) == pack


@pytest.mark.parametrize(
    ("line", "weapon"),
    [
        ('Mop = "S5K impact"', ("S5K", "impact", "Violence")),
        ('Mop = "s5k (Impact, hand weapons)"', ("S5K", "impact", "Hand Weapons")),
        ('Mop = { code = "S5K (impact)" }', ("S5K", "impact", "Violence")),
        ('Knife = "M2K"', ("M2K", "impact", "Hand Weapons")),
        ('Knife = "M2K energy"', ("M2K", "energy", "Hand Weapons")),
    ],
)
def test_a_weapon_may_be_written_as_on_a_sheet(line, weapon):
    listed = read(f"[weapons]\n{line}").weapons[line.split()[0]]
    assert (listed.code, listed.type, listed.specialty) == weapon


@pytest.mark.parametrize(
    "npc",
    [
        'Vic = "Violence 10 (Chemical Eng. 14); all other skills 07. Gear: mop, Red reflec"',
        (
            '[npcs.Vic]\nskills = 07\nranks = "Violence 10, Chemical Eng. 14"\nweapon = "mop"\n'
            'armour = "Red reflec"'
        ),
        (
            'Vic = { skills = 7, ranks = { Violence = 10, "Chemical Eng." = 14 }, '
            'weapon = "Mop (S5K impact)", armour = "Red reflec (E1)" }'
        ),
    ],
)
def test_an_npc_may_be_a_stat_line(npc):
    pack = read(f'[weapons]\nMop = "S5K impact"\n[npcs]\n{npc}')
    vic = pack.npcs["Vic"]
    assert (vic.skills, vic.ranks) == (7, {"Violence": 10, "Chemical Engineering": 14})
    assert " ".join(map(str, named_weapon(pack, vic.weapon))) == "Mop S5K impact"
    assert " ".join(map(str, named_armour(pack, vic.armour))) == "Red reflec E1"
    assert checked(parts_of(pack)) == pack == read(write_pack(pack))


def test_a_handed_out_pack_trimmed_to_one_part_changes_only_that():
    mine = read(SAMPLE)
    whole = write_pack(mine)
    trimmed = whole[: whole.index("\n[lists]")].replace("ration = 3", "ration = 4")
    (change,) = differences(mine, read_pack(trimmed.encode(), mine))
    assert (change.part, change.changed) == ("house", ("ration = 4",))
    assert read('replace = ["scenes"]').scenes == {}


def test_the_difference_names_the_items_of_a_long_list_and_the_fields_of_an_entry():
    old = default_pack()
    last = old.mission.briefings[-1]
    (change,) = differences(old, read(write_pack(old).replace(last, "Go.")))
    assert (change.added, change.removed) == (('briefings: "Go."',), (f'briefings: "{last}"',))
    (change,) = differences(old, read('[mission]\nbriefings = ["Go."]'))
    assert len(change.removed) == len(old.mission.briefings)
    (change,) = differences(old, read('[weapons]\nKnife = "M2K"'))
    assert change.changed == ('Knife.code = "M2K"',)


def societies(first, last, text):
    return ("[societies]\n" + "".join(f'S{n} = "{text}"\n' for n in range(first, last))).encode()


def test_a_merge_is_refused_if_the_file_handed_out_would_be():
    long = "字" * 300
    first = preview(societies(0, 600, long), default_pack()).pack
    assert read(write_pack(first)) == first
    with pytest.raises(Refusal, match="too large for one file"):
        preview(societies(600, 1200, long), first)


class Mood(enum.Enum):
    HAPPY = "Happy"


def fitted(annotation, written):
    part = msgspec.defstruct("New", [("field", annotation)])
    value = fit(syntax.parse(f"Field = {written}"), inspect.type_info(part))
    return msgspec.convert(value, part).field


@pytest.mark.parametrize(
    ("annotation", "written", "value"),
    [
        (int, '"-7"', -7),
        (int, "12345678901", 12345678901),
        (Annotated[int, Meta(gt=0)], "5", 5),
        (float, "0.25", 0.25),
        (float | None, "2", 2.0),
        (str, "5", "5"),
        (bool, '"Yes"', True),
        (Literal[6, 20], "20", 20),
        (Literal["Red", "Blue"], '"blue"', "Blue"),
        (Mood, '"happy"', Mood.HAPPY),
        (list[int], '[1, "2"]', [1, 2]),
        (frozenset[str], '["a"]', frozenset("a")),
        (tuple[str, int], '["a", 1]', ("a", 1)),
        (dict[int, list[float]], "{ 1 = [0.5] }", {1: [0.5]}),
        (str | int, "3", 3),
        (str | list[str], '["a"]', ["a"]),
        (datetime.date, "2140-01-02", datetime.date(2140, 1, 2)),
    ],
)
def test_the_schema_takes_a_field_of_any_ordinary_type(annotation, written, value):
    assert repr(fitted(annotation, written)) == repr(value)


@pytest.mark.parametrize(
    ("annotation", "written", "cause"),
    [
        (int, '"many"', "needs a whole number, not “many”"),
        (Annotated[int, Meta(ge=1)], "0", "needs a whole number that is at least 1, not"),
        (Annotated[float, Meta(gt=0, lt=1)], "1", "a number that is above 0 and below 1, not"),
        (float, "nan", "needs a number"),
        (tuple[int, int], "[1]", "needs at least 2 entries"),
    ],
)
def test_a_new_field_has_its_own_words_for_a_misfit(annotation, written, cause):
    with pytest.raises(Misfit, match=cause):
        fitted(annotation, written)
