import codecs
import re
from pathlib import Path

import pytest

from rules.base.replies import Refusal
from rules.reading.pack_file.reader import default_pack, read_pack
from rules.reading.pack_file.writer import differences, write_pack

ROOT = Path(__file__).parents[2]
SAMPLE = (ROOT / "tests/fixtures/sample-pack.toml").read_text(encoding="utf-8")


def read(text):
    return read_pack(text if isinstance(text, bytes) else text.encode(), default_pack())


def test_a_pack_holds_just_what_it_changes():
    pack = read(SAMPLE)
    assert (pack.house.ration, pack.house.perversity) == (3, 25)
    assert pack.weapons["Café laser"].type == "impact"
    assert pack.weapons["Blaster"] == default_pack().weapons["Blaster"]
    assert (pack.locations["Director's office"], pack.npcs["Nurse"].armour) == (17, "Foil hat")
    changed = [change.part for change in differences(default_pack(), pack)]
    assert changed == ["house", "weapons", "armour", "locations", "npcs", "service_groups"]


def test_a_written_pack_reads_back_and_a_deleted_line_is_gone():
    text = write_pack(read(SAMPLE))
    assert read(text) == read(SAMPLE)
    assert "Sewers" not in read(text.replace("Sewers = 0\n", "")).locations


def test_changing_one_field_keeps_the_others_whatever_the_names_case():
    blaster = read('[weapons.BLASTER]\ncode = "D2V"').weapons["Blaster"]
    assert (blaster.code, blaster.specialty) == ("D2V", "Energy Weapons")


def test_the_worked_example_in_the_docs_is_a_sound_pack():
    page = (ROOT / "docs/packs.md").read_text(encoding="utf-8")
    examples = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)
    assert examples
    assert all(differences(default_pack(), read(example)) for example in examples)


VARIANTS = {
    "byte-order mark": codecs.BOM_UTF8 + SAMPLE.encode(),
    "UTF-16": SAMPLE.encode("utf-16"),
    "UTF-16 big-endian, unmarked": SAMPLE.encode("utf-16-be"),
    "Windows-1252": SAMPLE.encode("cp1252"),
    "CRLF": SAMPLE.replace("\n", "\r\n"),
    "old Mac line ends": SAMPLE.replace("\n", "\r"),
    "curly quotes": re.sub(r'"([^"\n]*)"', r"“\1”", SAMPLE),
    "curly quotes in Windows-1252": re.sub(r'"([^"\n]*)"', r"“\1”", SAMPLE).encode("cp1252"),
    "single curly quotes": SAMPLE.replace('"E2"', "‘E2’"),
    "keys in another case": SAMPLE.replace("[house]", "[House]").replace("code", "CODE"),
    "a hyphen in a key": SAMPLE.replace("service_groups", "Service-Groups"),
    "armor": SAMPLE.replace("armour", "armor"),
    "a number in quotes": SAMPLE.replace("17", '" 17"'),
    "stray spaces": SAMPLE.replace('"Foil hat" =', '" Foil  hat "\u00a0=').replace("\n", " \t\n"),
    "lower-case codes": SAMPLE.replace("W3K", "w3k")
    .replace("E2", "e2")
    .replace("Needle", "needle"),
    "a code fence": f"```toml\n{SAMPLE}```\n",
    "a capital True": SAMPLE.replace("true", "True"),
    "decomposed accents": SAMPLE.replace("é", "e\u0301"),
    "the type inside the code": SAMPLE.replace('"W3K", type = "impact"', '"W3K impact"'),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_files_as_people_save_them(variant):
    assert read(VARIANTS[variant]) == read(SAMPLE)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("[weapons]", "[wepons]", "Line 5: wepons is not a known key. Did you mean weapons?"),
        ("ration", "rations", "Line 3: house > rations is not a known key. Did you mean ration?"),
        ("W3K", "K3W", "Line 6: weapons > Café laser > code is wrong. In “K3W” the minimum"),
        ("W3K", "W0K", "must be at least 1"),
        ('"W3K"', '"W3K bio"', "Line 6: weapons > Café laser > code says bio, but its type"),
        (
            "= 17",
            "= 21",
            "Line 12: locations > Director's office needs a whole number from 0 to 20",
        ),
        ("= 17", "= 1.5", "needs a whole number"),
        ("= 17", "= true", "needs a whole number"),
        ('"E2"', '"E2', "Line 9 has a quotation mark that is never closed"),
        ('"E2"', "E2", "Line 9 is not valid TOML"),
        ("Needle gun", "Noodle gun", "Line 16: npcs > Nurse > weapon is wrong. No weapon matches"),
        ("ration = 3", "ration = 3\nRation = 4", "is given twice"),
        ("[locations]", "[armor]", "is given twice"),
        ('code = "W3K", ', "", "Line 6: weapons > Café laser lacks its code"),
        ("[weapons]", "[[weapons]]", "Line 5: weapons needs a table"),
        ("# A small", 'replace = ["societies"]\n#', "societies needs at least 1"),
        ("# A small", 'replace = ["weapons"]\n#', "No weapon matches"),
    ],
)
def test_a_fault_is_named_with_its_line(old, new, message):
    with pytest.raises(Refusal, match=re.escape(message)):
        read(SAMPLE.replace(old, new))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("#" * (2**20 + 1), "at most 1 MiB"),
        ("[locations]\n" + "".join(f"p{n} = 1\n" for n in range(2001)), "2,000 entries"),
        ("a = " + "[" * 100_000, "levels deep"),
        ("a" + ".a" * 100_000 + " = 1", "levels deep"),
        ("a = " + "9" * 100_000, "far too long"),
        ("“a " * 100_000, "never closed"),
        ("", "holds no content"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x81", "not a text file"),
    ],
    ids=["size", "entries", "brackets", "dots", "digits", "quotes", "empty", "binary"],
)
def test_past_a_limit_it_is_refused(text, message):
    with pytest.raises(Refusal, match=message):
        read(text)
