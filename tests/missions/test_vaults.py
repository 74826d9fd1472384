"""Zips of several notes, from Obsidian or Notion, and files that other programs have mangled."""

import base64
import textwrap

import pytest

from bot.files.mission_files import unpack
from rules.base.replies import Refusal
from rules.missions.document.model import GmText, InDoubt, ReadAloud
from tests import lift
from tests.missions.samples import JPEG, PNG, read, texts, zipped
from tests.table import downloads

ID = " " + "a1" * 16


def upload(files):
    return "vault.zip", zipped(files)


def vault(files):
    return read(unpack(*upload(files)).source)


def first_page(document, kind):
    return [block.markdown for block in document.pages[0].blocks if isinstance(block, kind)]


async def test_a_file_in_npcs_is_one_npc(xp):
    files = {
        "Depot.md": "Tension: 3\nCast: Clerk, Otis",
        "NPCs/Clerk.md": "## Profile\nViolence 4",
        "NPCs/Otis.md": "## Profile\nViolence 5",
    }
    preview = await xp.gm.do("mission", file=upload(files))
    assert ("2 NPCs" in preview.text, "Profile" in preview.text) == (True, False)
    await xp.gm.press("Begin scene", await xp.gm.press("Confirm", preview))
    assert "Violence" in await xp.profile("Clerk")


@pytest.mark.parametrize(
    ("note", "names"),
    [
        ("## At his desk\nViolence 4\n## At home\nAsleep.", ["Clerk"]),
        ("# Profile\nViolence 4", ["Clerk"]),
        ("# Clerk\n# At his desk\nViolence 4", ["Clerk"]),
        ("# Mr Bell\nViolence 4\n## Troubleshooters\n### Ivy\n## Scene ideas\nA.", ["Mr Bell"]),
        ("## Senior\nViolence 4\n## Junior\nViolence 3", ["Senior", "Junior"]),
    ],
)
def test_a_files_headings_are_not_more_people(note, names):
    files = {"NPCs/Clerk.md": note, "NPCs/Scene 1.md": "A.", "NPCs/Staff/Voice.md": "Loud."}
    document = vault(files)
    assert [npc.name for npc in document.npcs] == [*names, "Voice"]
    assert (document.npcs[0].skills, document.characters) == ({"Violence": 4}, ())


async def test_each_note_shows_the_picture_beside_it_and_does_after_a_download(xp):
    files = {"a/1.md": "![[map.png]]", "b/2.md": "![[map.png|200]]"}
    file = upload(files | {"a/map.png": lift.png("a"), "b/map.png": lift.png("b")})
    for gm in (xp.gm, None):
        if gm is None:
            xp.room.channel = xp.room.guild.create_text_channel("again")
            await xp.start(names=())
        page = await lift.load(xp.gm, file)
        await xp.gm.press("Show", page)
        assert await lift.picture_on(xp.room.public[-1]) == lift.png("a")
        page = await xp.gm.press("Next", page)
        await xp.gm.press("Show", page)
        assert await lift.picture_on(xp.room.public[-1]) == lift.png("b")
        (file,) = (await downloads(await xp.gm.press("Download", page))).items()


@pytest.mark.parametrize("link", ["![[map.png]]", "![](map.png)", '<img src="map.png">'])
@pytest.mark.parametrize("folder", ["", "attachments/"])
def test_the_nearest_picture_of_a_name(link, folder):
    files = {"a/1.md": link, "b/2.md": link, f"a/{folder}map.png": PNG, f"b/{folder}map.png": JPEG}
    bundle = unpack(*upload(files))
    assert [bundle.pictures[h.name].data for h in read(bundle.source).handouts] == [PNG, JPEG]


async def test_an_embedded_note_is_read_out_without_its_secrets(xp):
    alert = "---\ntags: alert\n---\n# Alert\nReport to room 5. %%POISON%%\n\n## Truth\nA POISON."
    page = await lift.load(xp.gm, upload({"1.md": "Tension: 3\n> ![[Alert]]", "x/Alert.md": alert}))
    await xp.gm.press("Begin scene", page)
    assert "Report to room 5." in xp.last.splitlines()
    assert ("A POISON" in page.text, "POISON" in xp.channel_text) == (True, False)


@pytest.mark.parametrize(
    ("embed", "note"),
    [
        ("> ![[alert|the alert]]", "Go."),
        ("> ![[Alert.md#The text]]", "POISON\n## The text!\nGo.\n## More\nPOISON"),
        ("> ![[Alert#B#Text]]", "## A\n### Text\nPOISON\n## B\n### Text\nGo."),
        ("> ![[Alert#^go]]", "POISON\n\nGo. ^go\n\nPOISON"),
        ("> ![[Alert#^go]] ^again", "POISON\n\n> Go.\n\n^go\n\nPOISON"),
        ("> ![[Alert]]", "POISON\n\n> Go.\n\nPOISON"),
        ("> ![[Alert]]", "Go.\n\nGM: POISON\n\nPOISON"),
        ("> ![[Alert]]", "> Go.\n\n> [!secret]\n> POISON"),
        ("> ![[Alert]]", "> Go.\nPOISON"),
        ("> ![[Alert]]", 'Go.\n\n<div class="secret">\nPOISON\n</div>'),
        ("> ![[Alert]]", "Go.\n\n%% POISON\n\nPOISON"),
        ("> ![[Alert]]", "Go.\n\n```\nPOISON"),
        ("> ![[Alert]]", "Go.\n\n---\n\nPOISON"),
        ("> ![[Alert]]", "Go.\n\nPOISON #secret"),
        ("> ![[Alert]]", "Go.\n\nPOISON <!-- who reads: only me -->"),
        ("> ![[Alert]]", "Go.\n\n![[Alert]]\n\n![[1]]"),
        ("> Go. ![[Alert#Text]]", "## Secrets\n### Text\nPOISON"),
        ("> Go.\n> ![[Alert#^it]]", "GM notes:\n\nPOISON ^it"),
        ("> Go.\n> ![[Alert]]", "---\ntags: [secret]\n---\nPOISON"),
        ("> Go.\n> ![[Alert]]", "# Secrets\nPOISON"),
        ("> Go.\n> ![[Alert]]", "#secret\n\nPOISON"),
        ("> Go.\n> ![[Alert]]", "For one player: POISON"),
        ("> Go.\n> ![[Alert]]", "For one player:\n\n> POISON"),
        ("> Go.\n> ![[Alert]]", "> [!whisper]\n> POISON"),
        ("> Go.\n> ![[Alert]]", "> [!note]\n> Mine.\n>\n> POISON"),
        ("> Go.\n> ![[Alert]]", "Only Ivy sees this:\n\n> POISON"),
        ("> Go.\n> ![[Alert#^it]]", "For one player:\n\n> POISON\n\n^it"),
        ("> Go.\n> ![[Alert#Text]]", "## Text #gm\nPOISON"),
        ("> ![[Alert]]", "> [!quote]\n> Go."),
        ("> ![[Alert]]", "Read aloud: Go.\n\nPOISON"),
        ("> ![[Alert]]", "Read-aloud text: Go.\n\nPOISON"),
        ("> Go.\n> ![[Alert]]", "POISON\n\n## Read aloud\nRun."),
        ("> ![[Alert]]", "{{descriptive\nGo.\n}}\n\nPOISON"),
        ("> Go.\n> ![[GM/Plot]]", "A."),
        ("> Go.\n> GM: ![[Alert]]", "POISON\n\nPOISON"),
        ("> Go. %% ![[Alert]] %%", "POISON"),
        ("> Go.\n> ![[Alert#Missing]] ![[Missing]]", "POISON"),
        ("![[Alert]]", "Location: POISON\n\n> Go.\n\nPOISON"),
        ("> Go.\n\nGM: ![[Alert]]", "> POISON"),
    ],
)
def test_what_an_embed_gives_the_table(embed, note):
    document = vault({"1.md": f"Tension: 3\n\n{embed}", "Alert.md": note, "GM/Plot.md": "POISON"})
    page = document.pages[0]
    told = [b.markdown for b in page.blocks if isinstance(b, ReadAloud) and not b.whisper]
    assert told == ["Go."]
    assert "POISON" not in page.scene.location
    assert "![[" not in "".join(first_page(document, GmText | InDoubt)).replace("\\", "")


def test_an_embed_among_notes_is_the_gms_and_makes_no_pages_or_people():
    files = {
        "1.md": "![[Otis]]\n\n![[Saga]]",
        "NPCs/Otis.md": "## Gear\nMop",
        "Saga.md": "a " * 2001,
    }
    document = vault(files)
    assert first_page(document, GmText) == ["**Gear**\nMop\n\nSee Saga."]
    assert [npc.name for npc in document.npcs] == ["Otis"]


def test_an_embed_in_an_order_waits_for_the_gm():
    (order,) = vault({"Orders.md": "## Anyone\nSpy.\n\n![[Plot]]", "Plot.md": "POISON"}).orders
    assert (order.text, order.waits) == ("Spy.", True)


def test_a_missing_note_is_named_and_embeds_cannot_multiply():
    assert "“Alert” is embedded here" in str(read("# A\n> Go. ![[Alert]]").notices)
    files = {f"{n}.md": f"> Go. {f'![[{n + 1}]]' * 30}" for n in range(6)}
    assert texts(vault(files), ReadAloud)[0].startswith("Go.\nGo.")


async def test_a_notion_export_in_parts(xp):
    first = {f"Lift{ID}.md": "# Lift\n![](map.png)", f"NPCs{ID}.csv": "Name\nOtis"}
    second = {"map.png": PNG, f"NPCs{ID}_all.csv": '\ufeffName,Violence,Notes\nOtis,9,"A|b\nc"'}
    parts = {"Export-Part-1.zip": zipped(first), "Export-Part-2.zip": zipped(second)}
    preview = await xp.gm.do("mission", file=upload(parts))
    assert "1 NPC, 1 handout" in preview.text
    assert not any(words in preview.text for words in ("missing", "Left out"))
    await xp.gm.press("Confirm", preview)
    await xp.gm.do("character npc", name="Otis")
    assert "b c" in await xp.profile("Otis")


def test_tables_in_a_zip():
    files = {f"NPCs{ID}.csv": "Name\nOtis", f"NPCs{ID}/Otis{ID}.md": "# Otis\n\nViolence: 9"}
    bundle = unpack(*upload(files | {"Loot.csv": "a,b", "Lift.md": "A."}))
    assert [npc.skills for npc in read(bundle.source).npcs] == [{"Violence": 9}]
    assert bundle.notices[-1].text.startswith("Left out: Loot.csv. A table is read if")
    assert vault({"NPCs.csv": "Staff, old;\r\n\r\nName;Violence\r\nOtis;9"}).npcs[0].skills == {
        "Violence": 9
    }
    with pytest.raises(Refusal, match="two files called “a"):
        vault({"Part-1.zip": zipped({"a.md": "A."}), "Part-2.zip": zipped({"a.md": "B."})})


async def test_a_git_folder_does_not_count(xp):
    files = {f".git/objects/{number}": "" for number in range(2_001)} | {"a.md": "# Lift\nUp."}
    assert "Up." in (await lift.load(xp.gm, upload(files))).text


async def test_a_wrapped_picture_of_nearly_8_mib(xp):
    picture = base64.encodebytes(PNG + bytes(2**23 - 100))
    text = b"# Lift\n![](data:image/png;base64," + picture.strip() + b")"
    preview = await xp.gm.do("mission", file=("lift.md", text))
    assert ("1 handout" in preview.text, "missing" in preview.text) == (True, False)


@pytest.mark.parametrize("indent", ["", "    "])
def test_a_picture_that_an_editor_wrapped(indent):
    uri = f"![](data:image/png;base64,{base64.b64encode(PNG * 30).decode()})"
    wrapped = textwrap.fill(uri, 76, subsequent_indent=indent)
    bundle = unpack("a.md", f"{wrapped}\nText".encode())
    assert bundle.source == "![](picture-1.png)\nText"
    assert bundle.pictures["picture-1.png"].data == PNG * 30


@pytest.mark.parametrize(("words", "encoding"), [("Привет", "cp1251"), ("Zgłoś się", "cp1250")])
async def test_another_alphabets_old_encoding_is_refused_with_the_cause(xp, words, encoding):
    file = ("a.txt", f"## Scene: Depot\n> {words}".encode(encoding))
    await xp.refused(xp.gm.do("mission", file=file), "Save it again as UTF-8")


@pytest.mark.parametrize(
    "text", ["Déjà vu", "Åsa på ön", "ÄÖÜ äöü ß", "Þórður þýðir", "Ääää!", "é", "¿Qué? 3m³"]
)
def test_short_western_files_stay_right(text):
    assert unpack("a.txt", text.encode("cp1252")).source == text
