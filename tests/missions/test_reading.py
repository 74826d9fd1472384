"""What a document means, however it was written."""

import re

import pytest

from rules.base.replies import Refusal
from rules.missions.document.model import (
    CHARACTERS,
    CastMember,
    GmText,
    Handout,
    ReadAloud,
    WrittenScene,
)
from tests.missions.samples import SAMPLE, aloud, for_gm, read


def test_the_sample():
    document = read(SAMPLE)
    assert document.title == "The Quiet Lift"
    assert [page.section for page in document.pages] == [
        "script", "characters", "npcs", "npcs", "script", "orders",
    ]  # fmt: skip
    page = document.pages[4]
    cast = (CastMember("Otis-G-UPP-3"), CastMember("Lift guard", 4))
    assert page.scene == WrittenScene("Machine room", tension=4, cast=cast)
    assert page.blocks == (
        ReadAloud(
            "The cable sings. Someone has hung laundry on it.\n\n"
            "A voice from the shaft asks for your visas."
        ),
        GmText("The brake works, once. Hardware finds it."),
        Handout("shaft.png", "Shaft plan", 40),
    )
    assert [(order.kind, order.to, order.text) for order in document.orders] == [
        ("character", "Ivy-R-LEE-1", "Bring us the lift's brain."),
        ("society", "Communists", "The passengers are ripe. Ripen them further."),
        ("anyone", "Anyone", "Do not let {rival} reach the brake."),
    ]
    assert document.characters[0].notes == "She did not read it."
    assert document.notices == ()


def meaning(document):
    people = (document.characters, document.npcs, document.orders)
    scenes = [page.scene for page in document.pages if page.scene]
    said = [b for page in document.pages for b in page.blocks if isinstance(b, ReadAloud)]
    return re.sub(r"line=\d+", "", repr((document.title, people, scenes, said, document.handouts)))


LABEL = r"(?m)^([A-Z][A-Za-z ]+):"
RETYPED = {
    "bold labels": lambda s: re.sub(LABEL, r"**\1:**", s),
    "bold before the colon": lambda s: re.sub(LABEL, r"__\1__:", s),
    "bulleted labels": lambda s: re.sub(LABEL, r"* \1:", s),
    "capital labels": lambda s: re.sub(LABEL, lambda m: m[0].upper(), s),
    "American": lambda s: s.replace("Armour", "Armor"),
    "several to a line": lambda s: re.sub(r"\n(Tension|Cast|Secret soc|Mutant)", r" | \1", s),
    "several with full stops": lambda s: re.sub(r"\n(Tension|Cast|Secret soc|Mutant)", r". \1", s),
    "deeper headings": lambda s: re.sub(r"(?m)^#", "###", s),
    "headings of one size": lambda s: s.replace("### ", "## "),
    "no space after the hashes": lambda s: re.sub(r"(?m)^(#+) ", r"\1", s),
    "underlined headings": lambda s: re.sub(r"(?m)^## (.*)", r"\1\n------", s),
    "bold lines for headings": lambda s: re.sub(r"(?m)^#+ (.*)", r"**\1**", s),
    "no heading marks": lambda s: re.sub(r"(?m)^#+ ", "", s),
    "Google Docs": lambda s: re.sub(
        r"(?m)^(#+) (.*)", r"\1 **\2** {#anchor}", re.sub(r"([.-])(?!png)", r"\\\1", s)
    ).replace("\n", "  \n"),
    "a paragraph to each line": lambda s: re.sub(r"\n(?=[A-Z])", "\n\n", s),
    "indented": lambda s: re.sub(LABEL, r"\t\1:", s),
    "no-break spaces": lambda s: s.replace(" ", "\xa0"),
    "front matter": lambda s: f"---\nlayout: post\ntags:\n  - rpg\n---\n{{% raw %}}\n{s}",
    "dividers": lambda s: s.replace("\n\n## ", "\n---\n## "),
    "Obsidian": lambda s: (
        s.replace("![Shaft plan](shaft.png)", "![[shaft.png|Shaft plan]]")
        .replace("Cast: Otis", "Cast: [[NPCs#Otis|Otis]]")
        .replace("> The cable", "> [!quote]\n> The cable")
    ),
    "a picture by reference": lambda s: s.replace("(shaft.png)", "[p]") + "\n[p]: <shaft.png>\n",
    "a picture in HTML": lambda s: re.sub(r"!\[.*", '<img src="./shaft.png" alt="Shaft plan">', s),
    "the cast as a list": lambda s: s.replace("Otis, 4 lift guards", "\n- Otis-G\n- Lift guard x4"),
    "the cast by one word": lambda s: s.replace("4 lift guards", "4 guards"),
    "numbered people": lambda s: s.replace("### ", "### 1. "),
    "the cast in words": lambda s: s.replace("Otis, 4 lift", "Otis and four lift"),
    "all in a code fence": lambda s: f"```markdown\n{s}```\n",
}


@pytest.mark.parametrize("way", RETYPED)
def test_no_ordinary_way_of_writing_it_changes_its_meaning(way):
    retyped = RETYPED[way](SAMPLE)
    assert retyped != SAMPLE
    assert meaning(read(retyped)) == meaning(read(SAMPLE))


def test_notepad():
    document = read(
        "The Quiet Lift\n\nIt has not stopped.\n\nNPCs:\nOtis: Management 14\nGuard: Violence 9\n\n"
        "Scene 1 - Lobby\nTension 3\nCast: 2 guards\nRead aloud: The doors are shut.\nThey hum.\n\n"
        "They open for 5*3 credits.\n\nDEBRIEFING\nBlame someone.\n"
    )
    assert [page.title for page in document.pages] == [
        "The Quiet Lift", "NPCs", "Scene 1 - Lobby", "DEBRIEFING",
    ]  # fmt: skip
    assert document.pages[2].scene == WrittenScene("Lobby", True, 3, (CastMember("Guard", 2),))
    assert document.pages[2].blocks == (
        ReadAloud("The doors are shut.\nThey hum."),
        GmText("They open for 5\\*3 credits."),
    )
    assert "read as headings" in document.notices[0].text


@pytest.mark.parametrize(
    "written",
    [
        "> Hello.\nSECRET",
        "> Hello.\n>\n> GM: SECRET",
        "> Hello.\n> **Note:** SECRET",
        "> Hello. GM: SECRET",
        "> Hello. <!-- SECRET -->",
        "> Hello. %%SECRET%%",
        "> [!warning] SECRET\n> More SECRET\n\n> Hello.",
        "> **DM Note:** SECRET\n\n> Hello.",
        "> [!quote]\n> Hello.\n> > [!secret]\n> > SECRET",
        "> ## Goblin SECRET\n> | AC | HP |\n> |-|-|\n> | 12 | 7 |\n\n> Hello.",
        "Read aloud: Hello.\nGM: SECRET",
        "**Read aloud:** Hello.\n\nSECRET",
        "Read aloud:\n\n> Hello.\n\nSECRET",
        "- Read aloud: Hello.\n- SECRET",
        "{{< quote >}}\nHello.\n{{< /quote >}}\nSECRET",
        "{{descriptive\nHello.\n}}\n\nSECRET",
    ],
)
def test_only_what_is_meant_for_the_table_is_read_aloud(written):
    document = read(f"# A\n\n## B\n\n{written}")
    assert aloud(document.source) == ["Hello."]
    assert "SECRET" in for_gm(document.source) or "comment" in document.notices[0].text


@pytest.mark.parametrize(
    ("written", "lines"),
    [
        ("Read aloud: Hello.\nThe brake works once.\nSo does the bell.", [6]),
        ("Read aloud: The cable sings, and someone has hung laundry on\nit to dry.", []),
        ("Read aloud: You see:\n- a cable\n- laundry", []),
        ("Read aloud:\nHello.\nGoodbye.", []),
    ],
)
def test_a_line_that_may_be_a_note_but_is_read_aloud_is_pointed_out(written, lines):
    notices = read(f"# A\n\n## B\n\n{written}").notices
    assert [notice.line for notice in notices if "read aloud too" in notice.text] == lines


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("__bold__, _italic_, ~~gone~~, `code`", "**bold**, *italic*, ~~gone~~, `code`"),
        ("[Otis]: Halt!", "\\[Otis\\]: Halt!"),
        ("*over\ntwo lines*", "*over*\n*two lines*"),
        (
            "[map](https://a.org/x_(1)) https://a.org/a_b",
            "[map](https://a.org/x_%281%29) https://a.org/a_b",
        ),
        ("[run](javascript:go()) [[Lift|the lift]]", "run the lift"),
        (
            "@everyone <@12> &#64;here `<@&3>`",
            "@\u200beveryone \\<@\u200b12> @\u200bhere `<@\u200b&3>`",
        ),
        ("||not a spoiler|| <b>b</b> <your name>", "\\|\\|not a spoiler\\|\\| **b** \\<your name>"),
        ("3. a\n4. b\n   * [x] c\n\nd", "3. a\n4. b\n  - ☑ c\n\nd"),
        ("| d6 | Event |\n|-|-|\n| 1 | Fire |", "*d6: Event*\n- **1**: Fire"),
        (
            "Who | Job | Age\n-|-|-\nOtis | *mayor* | 40 | spare",
            "*Who · Job · Age*\n- **Otis** · Job: *mayor* · Age: 40 · spare",
        ),
        ("```\n# a  *b*\n```", "```\n# a  *b*\n```"),
        (
            "An editor has wrapped this line, which is a\nlong one.",
            "An editor has wrapped this line, which is a long one.",
        ),
    ],
)
def test_text_is_ready_for_discord(written, shown):
    assert for_gm(f"# A\n\n## B\n\n{written}") == shown


@pytest.mark.parametrize(
    ("written", "scene"),
    [
        ("## Scene 2: Lobby\nText.", WrittenScene("Lobby", True)),
        ("## Scene 2\nText.", WrittenScene("Scene 2", True)),
        ("## Scene: Invasion\nText.", WrittenScene("Invasion", True)),
        ("## Lobby\nTension: 0", WrittenScene("Lobby", True, 0)),
        ("## Scene: Bathroom (Tension 20)", WrittenScene("Bathroom", True, 20)),
        ("## Scene\nLocation: Bathroom (Tension 20)", WrittenScene("Bathroom", False, 20)),
        ("## Scene\nLocation: Lab. GM: a trap", WrittenScene("Lab")),
        ("## Scene\nLocation: Lab (GM: a trap)", WrittenScene("Lab")),
        (
            "## Scene: Lab\nCast: a scrubot",
            WrittenScene("Lab", True, None, (CastMember("Scrubot"),)),
        ),
        ("## Scenery\nText.", None),
        ("## Lobby\nTension: rising", None),
    ],
)
def test_scenes(written, scene):
    assert read(written).pages[0].scene == scene


def test_a_remark_on_a_label_stays_on_the_page():
    assert for_gm("## Lobby\nTension: 4 (8 at night)") == "Tension: 4 (8 at night)"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Tension: 4", "Tension: 40", "Line 31: Tension must be from 0 to 20, not 40"),
        ("Tension: 4", "Tension: -1", "Line 31: Tension must be"),
        ("Cast: Otis", "Cast: Otiss Jr", "Line 32: “Otiss Jr” is in the cast.*Did you mean Otis"),
        ("4 lift", "400 lift", "Line 32: A cast has from 1 to 50"),
        ("Violence 09", "Violence 90", "Line 27: “Violence” must be from 0 to 40"),
        ("Lift guard\n", "Otis-G-UPP-3\n", "Line 26: .* has the name of someone above"),
        ("Ivy-R", "Ivy" * 9 + "-R", "Line 7: .* too long for a name"),
        ("Ivy-R", "GM-R", "Line 7: .* means something else"),
        ("Ripen them", "Ripen " * 300, "Line 43: An order may be at most 1,500"),
        ("# The Quiet Lift", "# Page\nText.\n" * 301, "at most 300 pages"),
        ("government", "x" * CHARACTERS, "the limit is 300,000"),
        ("government", "\n" * 20_000, "more than 20,000 lines"),
        ("government", "[" * 50_000, "too much formatting"),
        (SAMPLE, " \n<!-- nothing -->", "no text"),
    ],
    ids=lambda value: value[:12],
)
def test_what_is_plainly_wrong_is_refused_with_its_line(old, new, cause):
    with pytest.raises(Refusal, match=cause):
        read(SAMPLE.replace(old, new))


def test_another_games_notes_load():
    document = read(
        "# The Mill\n\n## Characters\n\n- The miller: owes money\n- His cat\n\n"
        "## NPCs\n\n### Goblin (CR 1/4)\n**Skills:** Stealth +6\nSTR 8, Power 50\n\n"
        "### The three sisters who live under the weir\nThey sing.\n\n"
        "## Scene 1: Arrival\nLocation: "
        + "far "
        * 20
        + "\nTension: high\nCast: the miller, a crowd\n\n"
        "## Orders\nThe baron wants flour.\n\n## Form: Wolf\nShaggy.\n"
    )
    assert (document.characters, document.orders, document.forms) == ((), (), ())
    assert [npc.name for npc in document.npcs] == ["Goblin"]
    assert {notice.line for notice in document.notices} >= {5, 11, 14, 18, 19, 20, 23, 25}
    for kept in ("owes money", "Stealth +6", "Tension: high", "a crowd", "wants flour", "Shaggy"):
        assert kept in for_gm(document.source)


@pytest.mark.parametrize(
    "written",
    [
        "## NPCs\n- **Otis**: Violence 9\n  - Gear: mop\n- Guard — Violence 7",
        "## NPCs\n**Otis**\nViolence 9\nMotive: greed\n\n**Guard**\nViolence 7",
        "## NPCs\n| Name | Violence | Gear |\n|-|-|-|\n| Otis | 9 | mop |\n| Guard | 7 | |",
        "## NPCs\n### Lift people\n#### Otis, the mayor\nViolence 9\n#### Guard\nViolence 7",
        "## NPCs\n### Otis\n#### Stats\nViolence 9\n#### Gear\n- mop\n### Guard\nViolence 7",
        "## NPC: Otis\nViolence 9\n## Lobby\nIt is cold.\n## NPC: Guard\nViolence 7",
    ],
)
def test_ways_to_list_people(written):
    npcs = read(f"# A\n{written}").npcs
    assert [(npc.name, npc.skills["Violence"]) for npc in npcs] == [("Otis", 9), ("Guard", 7)]


@pytest.mark.parametrize(
    "written",
    [
        "Psion: Go.\nGM: SECRET\nIvy: Stay. GM: SECRET",
        "- **Psion** - Go.\n- For Ivy: Stay. (GM: SECRET)\n\nSECRET",
        "Psion:\n> Go.\n\nSECRET\n\nivy:\nStay.",
        "### Psion\nGo.\n\nGM: SECRET\n\nSECRET\n### Ivy-R-LEE\nStay.\n### Notes\nSECRET",
        "### Psion\n> Go.\n\nSECRET\n### Ivy\nStay.",
        "| To | Order |\n|-|-|\n| Psion | Go. |\n| Ivy | Stay. |",
    ],
)
def test_ways_to_write_orders(written):
    orders = read(f"# A\n## Pregens\n### Ivy-R-LEE-1\n## Orders\n{written}").orders
    assert [(o.to, o.text) for o in orders] == [("Psion", "Go."), ("Ivy-R-LEE-1", "Stay.")]


def test_gear_and_forms():
    document = read(
        "# A\n## Gear\n- Zapper (S3K bio). Truth: It leaks.\n- 2 mops\n\n### Hat\nArmour: I1\n\n"
        "It is tall.\n\nTruth: It listens.\n## Form: Exit visa\n1. Name?\n2. Why?\n"
    )
    assert [(g.name, str(g.weapon or g.armour), g.truth) for g in document.gear] == [
        ("Zapper", "S3K bio", "It leaks."),
        ("mops", "None", ""),
        ("Hat", "I1", "It listens."),
    ]
    assert [(f.title, f.questions) for f in document.forms] == [("Exit visa", ("Name?", "Why?"))]


def test_an_edit_changes_its_page_alone():
    document = read(SAMPLE)
    page = document.pages[4]
    edited = document.source_with(page, document.source_of(page).replace("n: 4", "n: 9") + "\n\n\n")
    assert edited == SAMPLE.replace("Tension: 4", "Tension: 9")
