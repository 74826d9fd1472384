"""Notes that were written for a table and not for the bot: their headings, tags and labels."""

import gzip
import json

import pytest

from rules.base.fingerprints import key_of
from rules.base.replies import Refusal
from rules.missions.document.model import CastMember, InDoubt, WrittenScene
from rules.missions.play.keys import private_key
from rules.missions.play.page_card import TurnTo
from rules.missions.play.showing import Present
from tests import lift
from tests.direct import GWEN, Direct
from tests.missions.samples import SAMPLE, aloud, for_gm, read, texts
from tests.table import downloads

DEPOT = "## Scene: Depot\n"
NPCS = "\n\n## NPCs\n### Guard\nViolence 7\n### Otis\nViolence 4\n"
PROSE = "The miller has a grudge against the baron, and tells it to anyone who stays.\n\n" * 120


def load(table, text):
    return lift.load(table.gm, ("notes.md", text.encode()))


def titles(source):
    return [page.title for page in read(source).pages if page.part == 1]


def doubts(source):
    return texts(read(source), InDoubt)


async def test_the_text_under_read_aloud_opens_its_scene(xp):
    text = "### Read aloud\nCrates. (GM: SECRET)\n\nThe clerk is a SECRET.\n### Clues\nSECRET"
    page = await load(xp, f"{DEPOT}Tension: 3\n{text}")
    assert "The clerk is a SECRET" in page.text
    await xp.gm.press("Begin scene", page)
    assert "Crates." in xp.last
    assert "SECRET" not in xp.channel_text


async def test_a_later_paragraph_under_read_aloud_is_sent_once_it_is_settled(xp):
    page = await load(xp, f"{DEPOT}### Boxed text\nCrates.\n\nA bell rings.")
    page = await xp.gm.press("Begin scene", await xp.gm.press("For the players", page))
    assert ("Crates." in xp.last, "A bell" in xp.channel_text) == (True, False)
    await xp.gm.press("Read out", page)
    assert "A bell rings." in xp.last


@pytest.mark.parametrize(
    "heading",
    ["### Read-aloud text", "#### 📖 READ ALOUD:", "## Boxed Text", "### Read to the players"],
)
def test_headings_for_a_reading(heading):
    source = f"{DEPOT}Mine.\n{heading}\nCrates.\n## Later\nMine."
    assert (titles(source), aloud(source)) == (["Scene: Depot", "Later"], ["Crates."])
    assert for_gm(source) == "Mine.\nMine."


@pytest.mark.parametrize(
    ("written", "sent", "asked"),
    [
        ("> Crates.\n\nMine.", ["Crates."], []),
        ("Once they are in:\n\n> Crates.", ["Crates."], []),
        ("It is dark.\n\n> Halt!", ["Halt!"], ["It is dark."]),
        ("You see\n- crates\n\n---\n\nMine.", ["You see"], ["- crates"]),
        ("You see:\n- crates\n- a bell", ["You see:\n\n- crates\n- a bell"], []),
        ("Crates.\nMore crates.\n\n![](a.png)\n\nA bell.", ["Crates.\nMore crates."], ["A bell."]),
        ("> [!note] Mine\n\nCrates.", [], ["Crates."]),
        ("Read aloud: Crates.\n\nA bell.", ["Crates."], ["A bell."]),
        ("Crates.\nGM: Mine.\n\nA bell.", ["Crates."], ["A bell."]),
        ("GM: Mine.\n\nCrates.", [], ["Crates."]),
        ("Paraphrase this.\n\nCrates.", [], ["Paraphrase this.", "Crates."]),
        ("Crates.\nTension: 4\nMine?", ["Crates."], ["Mine?"]),
        ("Crates.\n\n> [!note] Mine\n\n| d6 | Mine |\n|-|-|\n| 1 | Mine |", ["Crates."], []),
        ("Crates.\n#### Behind them\nMine.", ["Crates."], []),
    ],
)
def test_what_is_sent_from_under_read_aloud(written, sent, asked):
    source = f"{DEPOT}### Read aloud\n{written}"
    assert (aloud(source), doubts(source)) == (sent, asked)


@pytest.mark.parametrize(
    ("headings", "asked"),
    [
        ("### Read aloud (if they open it)", ["Crates."]),
        ("### The charter (read aloud)", ["Crates."]),
        ("### GM notes\n#### Read aloud", ["Crates."]),
        ("### Do not read aloud", []),
        ("### Read to", []),
        ("## NPCs\n### Otis\n#### Read aloud", []),
    ],
)
def test_a_heading_that_does_not_plainly_say_so_sends_nothing(headings, asked):
    source = f"{DEPOT}{headings}\nCrates."
    assert (aloud(source), doubts(source)) == ([], asked)


FORMER_PAGE = key_of("read aloud", 1, 1)
"""When the heading had a page of its own."""


def test_a_button_for_a_heading_that_had_its_own_page_still_posts():
    direct = Direct()
    ref = direct.load("## Depot\nA.\n### Read aloud\n> Crates.\n## Read aloud\n> A bell.").ref
    direct.act(GWEN, Present(ref, FORMER_PAGE, key_of(FORMER_PAGE, "Crates.", 1, None)))
    second = key_of("read aloud", 2, 1)
    direct.act(GWEN, Present(ref, second, key_of(second, "A bell.", 1, None)))
    assert direct.act(GWEN, TurnTo(ref, FORMER_PAGE)).reply.here.title.text == "Depot"


@pytest.mark.parametrize("is_corrected", [False, True])
async def test_what_was_whispered_from_a_former_page_is_not_posted(xp, is_corrected):
    source = f"# M\nA.\n{DEPOT}### Read aloud\n> For Ann."
    page = await load(xp, source)
    await xp.gm.press("Begin scene", await xp.gm.press("Next", page))
    files = await downloads(await xp.gm.do("game export"))
    game = json.loads(gzip.decompress(next(files[name] for name in files if "json" in name)))
    run, whispered = game["shelf"]["current"], private_key(key_of(FORMER_PAGE, "For Ann.", 1, None))
    run |= {"page": FORMER_PAGE, "done": {whispered: max(run["done"].values())}}
    await xp.gm.press("End the game", await xp.gm.do("game end"))
    await xp.gm.do("game import", file=("game.json", json.dumps(game).encode()))
    if is_corrected:
        await load(xp, f"{source} Run.")
    await xp.gm.press("Begin scene", await xp.gm.do("mission"))
    assert ("Depot" in xp.last, "For Ann" in xp.last) == (True, False)


def test_a_reading_further_down_keeps_its_page():
    source = f"{DEPOT}### Setup\nMine.\n### Read aloud\nCrates."
    assert (titles(source)[1:], aloud(source)) == (["Setup", "Read aloud"], ["Crates."])


async def test_a_hash_with_no_space_is_a_tag_or_text(xp):
    scene = "#Combat\n#Reds hold the depot\n\n> Crates. #act/1 ^depot-intro\n> \\columnbreak"
    page = await load(xp, f"{DEPOT}{scene}\n## NPCs\n### Guard\n#Combat\nViolence 7\n### Otis")
    assert "#Reds hold the depot" in page.text
    assert "Combat" not in page.text
    await xp.gm.press("Begin scene", page)
    assert "Crates." in xp.last.splitlines()
    await xp.gm.do("character npc", name="Guard")
    assert "Violence 7" in await xp.profile("Guard")


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("Crates. ^depot-intro", "Crates."),
        ('Crates. ![](a.png){width="2in"\n> height="1in"}', "Crates."),
        ("Crates. ![](a.png){position:absolute,top:0}", "Crates."),
        ("Crates. \\page", "Crates."),
        ("Crates.\n> \\pagebreakNum\n{{footnote PART 1}}", "Crates."),
        ("Crates #Reds #Blues", "Crates"),
        ("Crates.\n> Tags: #a, #b", "Crates."),
        ("Crates. ![[Alert]]", "Crates."),
        ("See [[Depot#^intro]].", "See Depot."),
        ("It is held by #TeamRatings", "It is held by #TeamRatings"),
        ("Go to room #3", "Go to room #3"),
        ("It is 10 ^2", "It is 10 ^2"),
        ("Type `#help`", "Type `#help`"),
    ],
)
def test_marks_for_other_programs_are_never_shown(written, shown):
    source = f"{DEPOT}> {written}"
    assert (aloud(source), doubts(source), for_gm(source)) == ([shown], [], "")


@pytest.mark.parametrize(
    "written",
    [
        "> He lies.\n> Always. #secret",
        "> He lies. #gm-only\n>\n> Always.",
        "#spoiler\n\n> He lies.",
        "### The clerk #secret\nMine.\n#### More\n> He lies.",
        "#Secrets\n> He lies.",
    ],
)
def test_a_private_tag_holds_its_text(written):
    assert aloud(f"{DEPOT}> Crates.\n\n{written}\n# Later\n> A bell.") == ["Crates.", "A bell."]


def test_headings_with_no_space_are_still_headings():
    assert titles("#Intro\nA.\n#The depot\nB.") == ["Intro", "The depot"]
    assert titles(f"#My Notes\nA.\n{DEPOT}#Scene 2\n#NPCs\n- Otis")[::2] == ["My Notes", "Scene 2"]
    assert titles(f"{DEPOT}#Combat\nTension: 1\nA.\n#Lab\nTension: 2") == ["Scene: Depot", "Lab"]


def test_which_hashes_are_text():
    source = f"#Combat\n{DEPOT}#Reds hold **it** #act/1\n### #TeamRatings\nA.\n#NPCs\n- Otis"
    assert titles(source) == ["Scene: Depot", "#TeamRatings", "NPCs"]
    assert for_gm(source).startswith("\\#Reds hold **it**\n")
    assert "Line 1: Tags" in str(read(source).notices[0])
    assert titles("#Intro\n#Reds hold it.") == ["Intro"]


def test_a_private_tag_reaches_no_further():
    source = "## A #secret\n> One.\n## B\n> Two. #secret\n\n> Three."
    assert (aloud(source), doubts(source)) == (["Three."], ["One.", "Two."])


def test_what_may_be_a_heading_keeps_notes_from_the_players():
    orders = "## Orders\n### Anyone\nSpy.\n\n#Debriefing\nShoot the spy.\n### PLC\nFine them.\n"
    ivy = "## Characters\n### Ivy\n#Hero\n#### Background\nPoor.\n\n#Debriefing\nRich.\n"
    form = "## Form: Exit\n1. Who?\n\n#Debriefing\n\n2. Was it Ivy?\n"
    document = read(f"# M\n{orders}{ivy}{form}{DEPOT}A.\n\n#Combat\n\n> Crates.")
    assert [(order.text, order.waits) for order in document.orders] == [("Spy.", True), ("", True)]
    assert (document.characters[0].background, document.forms[0].questions) == ("Poor.", ("Who?",))
    assert aloud(document.source) == ["Crates."]


@pytest.mark.parametrize(
    ("written", "names"),
    [
        ("### Clerk\n#### Profile\nViolence 4\n### Otis\n#### Profile\nViolence 5", "Clerk Otis"),
        ("### Clerk\nHe sulks.\n#### Stat block\nViolence 4", "Clerk"),
        ("### Vic\n#### Appearance\nTall.\n#### At work\nViolence 4", "Vic"),
        ("### Staff\n#### Clerk\n##### Profile\nViolence 4", "Clerk"),
    ],
)
def test_a_heading_about_somebody_is_nobody_else(written, names):
    npcs = read(f"# M\n## NPCs\n{written}").npcs
    assert ([npc.name for npc in npcs], npcs[0].skills) == (names.split(), {"Violence": 4})


async def test_a_cast_is_rolled_when_its_scene_begins(xp):
    page = await load(xp, f"{DEPOT}Cast: 1d4 guards, Otis{NPCS}")
    assert "Guard \N{MULTIPLICATION SIGN} 1d4, Otis" in page.text
    xp.dice.queued[4].append(3)
    page = await xp.gm.press("Begin scene", page)
    assert "Guard \N{MULTIPLICATION SIGN} 3, Otis" in page.text
    edited = f"{DEPOT}Tension: 9\nCast: 1d4 guards, Otis"
    page = await xp.gm.fill(await xp.gm.press("Edit", page), text=edited)
    assert "1d4" not in page.text
    xp.dice.queued[4].append(1)
    await xp.gm.press("Apply changes", page)
    names = [each.name for each in (await xp.game()).play.characters.values() if not each.seat]
    assert names == ["Guard 1", "Guard 2", "Guard 3", "Otis"]


@pytest.mark.parametrize(
    ("written", "cast"),
    [
        ("D6 + 1 guards and Otis", [CastMember("Guard", 0, "d6+1"), CastMember("Otis")]),
        ("2 guards, 8d6 guards", [CastMember("Guard", 2, "8d6")]),
        ("1d4-1 guards (asleep), 1d4 guards", [CastMember("Guard", 0, "1d4-1+1d4")]),
    ],
)
def test_dice_in_a_cast(written, cast):
    assert list(read(f"{DEPOT}Cast: {written}{NPCS}").pages[0].scene.cast) == cast


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("3 guards, 8d6 guards", "from 1 to 50"),
        ("1d4-4 guards", "from 1"),
        ("1d4 gards", "“gards”"),
    ],
)
def test_dice_in_a_cast_that_cannot_be_right(written, cause):
    with pytest.raises(Refusal, match=cause):
        read(f"{DEPOT}Cast: {written}{NPCS}")


async def test_labels_begin_pages_where_there_are_few_headings(xp):
    page = await load(xp, "It is a trap.\nMission Alert: A courier.\n**Briefing:**\nA cough.")
    assert "courier" not in page.text
    page = await xp.gm.press("Next", page)
    assert ("Mission Alert" in page.text, "A courier." in page.text) == (True, True)
    assert "A cough." in (await xp.gm.press("Next", page)).text


@pytest.mark.parametrize(
    ("source", "pages"),
    [
        ("*Background* - Old.\n\n*R&D* - A mop.\n\nAct 2: Fire.", ["Background", "R&D", "Act 2"]),
        ("# M\nBriefing: Go.\nOtis: Halt!", ["M"]),
        ("# M\nA.\n## B\nBriefing: Go.\nDebriefing: Stop.", ["M", "B"]),
        ("# Scene 1\nBriefing: Go.\nDebriefing: Stop.", ["Scene 1"]),
        ("# M\n> Briefing: Go.\n\n- Debriefing: Stop.\n\nOutfitting: A mop.", ["M"]),
        ("# M\n" + "Summary: Tall.\nBackground: Poor.\n" * 3, ["M"]),
    ],
)
def test_which_labels_begin_pages(source, pages):
    assert titles(source) == pages


def test_a_stage_ends_the_orders_above_it_and_stays_under_a_private_heading():
    source = "Briefing: Go.\n\nOrders\nAnyone: Spy.\nPLC: Steal.\n\nDebriefing: Shoot the spy."
    assert [(order.to, order.text) for order in read(source).orders] == [
        ("Anyone", "Spy."),
        ("PLC", "Steal."),
    ]
    assert aloud("## GM notes\nBriefing: Go.\n\n> Lies.\n\nDebriefing: Stop.") == []


ACCIDENTS = {
    "a cast": (f"{DEPOT}Cast: the miller, 400 guards{NPCS}", "the miller"),
    "a Tension": ("## The cable\nTension: 400", "400"),
    "a rank": ("## NPCs\n### Ogre\nViolence 90", "Violence 90"),
    "a name twice": ("## NPCs\n### Ogre\nViolence 9\n### Ogre\nViolence 8", "Violence 8"),
    "an order": ("## Orders\nAnyone: " + "March on. " * 160, "March on."),
    "an enclosure": ("## Orders\nAnyone: Go.\nEnclosed: ray (W3K plasma)", "plasma"),
    "a background": ("## Troubleshooters\n### Ivy\nBackground: " + "Poor. " * 260, "Poor."),
    "a truth": ("## Gear\n- Mop. Truth: " + "Wet. " * 70, "Wet."),
}


@pytest.mark.parametrize("case", ACCIDENTS)
def test_what_refuses_a_mission_for_the_bot_is_a_note_in_other_prose(case):
    written, kept = ACCIDENTS[case]
    with pytest.raises(Refusal):
        read(f"# M\n{written}")
    document = read(source := f"# M\n{PROSE}{written}")
    assert "kept as a note" in document.notices[-1].text
    assert kept in for_gm(source)
    assert not any(kept in order.text for order in document.orders)


async def test_a_long_story_loads_with_a_notice_and_can_be_marked_up(xp):
    story = f"# The Mill\nA.\n## History\n{PROSE}## Scene 1\nCast: the miller{NPCS}"
    preview = await xp.gm.do("mission", file=("mill.md", story.encode()))
    assert "“the miller” is not under NPCs" in preview.text
    page = await xp.gm.press("Confirm", preview)
    page = await xp.gm.fill(await xp.gm.press("Edit", page), text="# The Mill\nTension: 4")
    assert "Tension 4" in page.text.replace(":", "").replace("*", ""), page.text


async def test_a_converted_document_is_never_refused_for_a_value(xp):
    page = b"<html><h1>Pregens</h1><h2>Ivy</h2><p>Violence 90</p></html>"
    preview = await xp.gm.do("mission", file=("pregens.html", page))
    assert "not 90. It is kept as a note" in preview.text


def test_a_long_mission_for_the_bot_is_still_refused():
    with pytest.raises(Refusal, match="Tension must be"):
        read(SAMPLE.replace("Tension: 4", f"Tension: 40\n\n### Details\n{PROSE}"))


def test_too_many_small_headings_share_pages_and_keep_their_secrets():
    room = "## Room {0}\nDusty.\n### Exits\nNorth.\n### Secrets\n> A trap.\n"
    document = read("# M\n" + "".join(map(room.format, range(101))) + f"#{DEPOT}Location: Lab")
    assert document.pages[0].blocks[0].markdown == "Dusty.\n\n**Exits**\n\nNorth.\n\n**Secrets**"
    assert (len(document.pages), len(document.doubts)) == (102, 101)
    assert document.pages[-1].scene == WrittenScene("Lab")
