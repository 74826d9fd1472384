"""Who is in sight as a scene begins or a text is read, and the page's Reveal, stats and Clear."""

import pytest

from rules.base.fingerprints import key_of
from rules.base.values import Who
from rules.missions.document.model import CastMember
from rules.missions.play.showing import Present
from rules.missions.play.staging import BeginScene
from rules.reading.named_aloud import named_aloud
from tests import played
from tests.missions.samples import read
from tests.missions.test_any_paragraph import USE, choices, fields, load, use, with_prose

NPCS = """
## NPCs
### Belle
Violence 6
### Guard
Violence 4
### Vic-B-ZAP-4
Violence 9
### Mo-G-OOP-1
Violence 3
### Quill
Violence 2
"""
DEPOT = f"""# Tea
## Scene: Depot
Cast: Belle (seen), 2 guards (seen), 2 guards, Vic, Mo, Quill

> Vic-B-ZAP-4 looks up from the tea. "Mo's cup is cold," he says.

Later.

> Mo-G-OOP comes in.

Only then.

> [!whisper]
> Quill is behind the door.

Quill sneezes, and Belle frowns.

## Scene: Yard
Tension: 9

> Wind. Somebody has chalked up Quill.
{NPCS}"""


async def seen(table):
    npcs = (await table.game()).play.characters.values()
    return sorted(c.name for c in npcs if not (c.seat or c.hidden))


@pytest.mark.parametrize(
    ("cast", "members"),
    [
        ("Cast: Belle, 4 guards (SEEN)", "Belle, Guard × 4 (seen)"),
        ("Cast: Belle (armed, Seen) and guard x2 [seen]", "Belle (seen), Guard × 2 (seen)"),
        ("Cast: Belle (seen and bored), guards (x3; seen)", "Belle (seen), Guard × 3 (seen)"),
        ("Cast:\n- Belle (seen)\n- 1d4 guards (seen)", "Belle (seen), Guard × 1d4 (seen)"),
        ("| Tension | 4 |\n|---|---|\n| Cast | Belle (seen) |", "Belle (seen)"),
        ("Cast: 1d4+1 guards (seen), 3 guards", "Guard × 1d4+1+3 (2 seen)"),
        ("Cast: 5 guards (2 seen)", "Guard × 5 (2 seen)"),
        ("Cast: Belle (not seen), Quill (unseen), guard (seen later)", "Belle, Quill, Guard"),
    ],
)
def test_ways_to_write_it(cast, members):
    page = next(p for p in read(f"# M\n## Scene: Depot\n{cast}\n{NPCS}").pages if p.scene)
    assert ", ".join(member.written for member in page.scene.cast) == members


def test_a_plain_cast_has_the_key_that_released_buttons_hold():
    assert key_of(CastMember("Belle")) == "5f2b9616"


EVERYONE = [
    Who("1", "Belle"),
    Who("2", "Vic", "Blue", "ZAP", 4),
    Who("3", "Will"),
    Who("4", "Scrubot 1"),
    Who("5", "Scrubot 2"),
    Who("6", "Janet"),
    Who("7", "Mild Janet"),
    Who("8", "Ozzy", "Violet"),
    Who("9", "Ann"),
    Who("a", "Ann", "Red", "ZAP"),
    Who("b", "Polisher"),
    Who("c", "Mo", "Green", "ONE"),
    Who("d", "Mo", "Green", "TWO"),
    Who("e", "Sniffer 1"),
]


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("**Belle** waves to Vic-B.", "Belle Vic"),
        ("It is Vic-B-ZAP-4, with Violet Ozzy.", "Ozzy Vic"),
        ("Mild Janet smiles.", "Mild Janet"),
        ("Belle's desk is in Belle Street, by Bellerophon, Clara-Belle and the belle.", ""),
        ("Vic waits for Ozzy.", "Ozzy Vic"),
        ("Vic, Vic-R-ZAP, Vic-B-OOM and Vic-B-ZAP-3 wait for Red Ozzy.", ""),
        ("Will you help Ann, Scrubot 1 or a Scrubot?", ""),
        ("Polisher needed.", ""),
        ("They turn into Belle Street.", ""),
        ("Belle's cup is cold, and Belle is cross.", "Belle"),
        ("Mo, Mo-G, Ann-R-ZAP and Sniffer 1 are expected.", ""),
        ("Mo-G-TWO comes in.", "Mo"),
    ],
)
def test_only_a_plain_name_gives_somebody_away(text, named):
    found = named_aloud(text, EVERYONE, usage="A floor polisher lurks.")
    assert " ".join(sorted(who.name for who in found)) == named


@pytest.mark.parametrize("system", ["xp", "214"])
async def test_a_scene_from_its_beginning_to_its_clearing(table, system):
    await with_prose(await table.start(system, names=("Ann",)), DEPOT)
    gm, page = table.gm, table.card
    await gm.do("character npc", name="Saved for later")
    assert "Belle (seen), Guard × 4 (2 seen), Vic-B-ZAP-4 (seen), Mo-G-OOP-1, Quill" in page.text
    await gm.press("Begin scene", page)
    opening = ["Belle", "Guard 1", "Guard 2", "Vic"]
    assert await seen(table) == opening
    assert table.last.endswith("\nBelle, Guard 1–2, Vic-B-ZAP-4 enter the scene.")
    assert "Hidden: Guard 3–4, Mo-G-OOP-1, Quill" in page.text
    assert "Read aloud 2 · reveals Mo-G-OOP-1" in page.text

    await gm.press("Read out 2", page)
    assert "Mo" in await seen(table)
    await gm.press("Undo", await gm.do("undo"))
    assert await seen(table) == opening
    assert gm.can_press("Read out 2", page)

    await gm.fill(await gm.press("Choose a player", page), to="Ann")
    said = await gm.do("say", text="Has anybody seen Quill?")
    assert gm.can_press("Reveal Quill", said)
    form = await gm.choose(USE, "¶ Quill sneezes", page)
    assert fields(form)["text"]["description"] == "Read to the table, it reveals Quill."
    await gm.fill(form, use="Read", text="Somebody sneezes.")
    await gm.press("Next", page)
    assert not gm.can_press("Reveal", page)
    await gm.press("Back", page)
    assert await seen(table) == opening
    await use(table, "✓ Quill sneezes", use="Read")
    assert "Quill" in await seen(table)

    assert (await gm.choose(USE, "Stats: Guard", page)).text == await table.profile("Guard 1")
    stale = table.stale(page)
    await gm.choose(USE, "Reveal only Guard 3", page)
    assert table.last == "Guard 3 enters the scene."
    await gm.do("character npc", name="Lurker")
    await gm.do("character npc", name="Crony")
    assert "from before" not in page.text
    await table.refused(stale.press(gm, "Reveal all 3"), "come or gone")
    await gm.choose(USE, "Reveal only Crony", page)
    await gm.press("Reveal all 3", page)
    assert table.last == "Guard 4, Mo-G-OOP-1, Lurker enter the scene."
    assert not gm.can_press("Reveal", page)

    await gm.do("character npc", name="Straggler")
    await gm.press("Begin scene", await gm.press("Next", page))
    await gm.press("Clear 11 NPCs", page)
    assert "Straggler" not in table.channel_text
    assert len((await table.game()).play.characters) == 2


async def test_a_correction_offers_a_new_seen_and_warns_of_changed_notes(xp):
    await with_prose(xp, DEPOT)
    page = xp.gm.dms[-1]
    await xp.gm.press("Begin scene", page)
    await xp.gm.do("scene", location="Cellar", who="Mo")
    assert "reveals" not in page.text
    assert not any("Mo" in label for label in choices(page) if label.startswith("Reveal"))
    corrected = DEPOT.replace("Mo, Quill", "Mo, Quill (seen)")
    corrected = corrected.replace("Violence 6", "Violence 6\nGM: She is a spy.")
    preview = await xp.gm.do("mission", file=("soup.md", corrected.encode()))
    assert "do not reach them: Belle." in preview.text
    await load(xp, corrected)
    assert "The page now says Quill (seen)." in page.text
    await xp.gm.press("Apply changes", page)
    assert xp.last == "Quill enters the scene."
    assert "now says" not in page.text


def test_somebody_marked_as_hidden_may_be_spoken_of():
    game = played.xp()
    texts = "> Belle is missing.\n\nLater.\n\n> Quill asks after Belle."
    page = game.load(f"# M\n## Scene: Depot\nCast: Belle (hidden), Quill\n\n{texts}\n{NPCS}")
    page = game.gm(BeginScene(page.ref, page.here.key, page.scene.seen))
    page = game.gm(Present(page.ref, page.here.key, page.blocks[-1].key))
    assert [who.name for who in page.hidden] == ["Belle"]


def test_a_button_from_before_marks_were_read_still_begins_its_scene():
    game = played.xp()
    page = game.load(f"# M\n## Scene: Depot\nCast: Belle (seen), Quill (hidden)\n{NPCS}")
    page = game.gm(BeginScene(page.ref, page.here.key, "dde73493"))
    assert [who.name for who in page.hidden] == ["Quill"]
