"""Who reads each passage, as the reader decides it."""

import re
from pathlib import Path

import pytest

from bot.files.mission_files import unpack
from rules.base.replies import Refusal
from rules.legacy.helpers import for_the_player, split_off_notes
from rules.missions.document.model import GmText, InDoubt, ReadAloud
from rules.missions.document.preview import preview
from rules.reading.audiences.choices import with_choice, with_choices_of
from tests.missions.samples import aloud, block, for_gm, notices, read, texts, zipped

DEPOT = "# M\n\n## Scene: Depot\n"
PEOPLE = "\n\n## Pregens\n### Ivy-R-LEE-1\n### Max-R-ZAP-1\n## NPCs\n### Otis-G-UPP-3\n"


def shapes(document):
    return [doubt.shapes[0] for doubt in document.doubts]


def settled(document, choice):
    return read(with_choice(document.source, document.doubts, choice))


@pytest.mark.parametrize(
    "written",
    [
        "> [!secret] The clerk\n> He seems kind.\nHe is not.\n> HUSH\n\n> Crates.",
        "> GM: The clerk\n> He seems kind.\nHe is not.\n> HUSH\n\n> Crates.",
        "> GM: x\n>\n> - a list\n>\nNo mark.\n> HUSH\n\n> Crates.",
        "> GM: x\n<!-- why -->\n> HUSH\n\n> Crates.",
        "> Crates. (gm: HUSH)",
        "> Crates. [**GM**: HUSH]",
        "> Crates. (GM: he is\n> a HUSH.)",
        "> Crates. (GM: he is\n\n> a HUSH.)",
        "> Crates. (GM: it (really) is HUSH)",
        "> Crates. (GM: 1) one 2) HUSH)",
        "> Crates. (GM: never closed\n>\n> HUSH",
        "> Crates. *gm:* one\n>\n> HUSH",
        "> Crates. Note to the GM: HUSH",
        "> Crates.\n> **GM notes**\n> HUSH",
        *(f"> Crates.\n> {mark}\n> HUSH" for mark in ("GM", "Keeper", "Tip", "Referee only")),
        '> Crates.\n> Warden: "HUSH"',
        "Read aloud: Crates.\nReferee notes\nHUSH",
        "GM only:\n\n> HUSH\n\n> Crates.",
        "> [!quote] Read this if he is HUSH\n> Crates.",
        "> [!quote]\n> Crates.\n> [!tip]\n> HUSH",
        "> HUSH <!-- who reads: only me -->\n> More HUSH\n\n> Crates.",
    ],
)
def test_what_is_marked_is_the_gms_to_its_end(written):
    document = read(DEPOT + written)
    assert texts(document, ReadAloud) == ["Crates."]
    assert "HUSH" in for_gm(document.source)
    assert document.doubts == []


@pytest.mark.parametrize(
    ("written", "shape"),
    [
        ("> **GM Note** - HUSH", "lead-in"),
        ("> ***GM Note.*** HUSH", "lead-in"),
        ("> **Note (GM only):** HUSH", "lead-in"),
        ("> **Gamemaster:** HUSH", "lead-in"),
        ("> **SL-Hinweis:** HUSH", "lead-in"),
        ("> ⚠️ *Achtung.* Er ist HUSH", "lead-in"),
        ("> **Running this scene**\n> HUSH", "lead-in"),
        ("> **Otis lies.** HUSH", "lead-in"),
        ("> ##### Note for the Narrator\n> HUSH", "heading"),
        ("> [!quote] Only if he lies.\n> HUSH", "heading"),
        ("> Crates. Keeper: HUSH", "label"),
        ("> Crates. Secret: HUSH\n>\n> More HUSH", "label"),
        ("> Crates. Truth: HUSH", "label"),
        ("> Crates. The truth: HUSH", "label"),
        ("> Crates. Note pour le MJ : il est HUSH", "label"),
        ("> Crates.\n> Для ведущего: он HUSH", "label"),
        ("> Crates. 秘密：HUSH", "label"),
        ("> Crates.\n> If they ask: he is HUSH", "label"),
        ("> Crates.\n> He is HUSH (GM only)", "mention"),
        ("> Crates. (Truth: HUSH)", "bracket"),
        ("> Crates. [Wahrheit: er ist\n> HUSH]", "bracket"),
        ("> Crates. ||HUSH||", "spoiler"),
        ("> Crates. ||never closed\n> HUSH", "spoiler"),
        (">!HUSH!<", "spoiler"),
        ("> Crates. ^[a [very] HUSH]", "footnote"),
        ("> Crates.\n> [^1]: It is HUSH", "footnote"),
        ("> Crates. ~~HUSH~~", "struck"),
        ("> Crates. <del>HUSH</del>", "struck"),
        ("> Crates. <details><summary>Psst</summary>HUSH</details>", "container"),
        ('> Crates. <section class="secret">one\n>\n> HUSH</section>', "container"),
        ("> Crates. <span hidden>HUSH</span>", "container"),
        ("> Crates. <psst>HUSH</psst>", "container"),
        ("> Crates. [spoiler]HUSH[/spoiler]", "container"),
        ("> Crates. {{hush HUSH}}", "container"),
        ("<details>\n\n> HUSH\n\n</details>", "container"),
        ("<aside>\n\n> HUSH", "container"),
        (":::spoiler The truth\n> HUSH\n:::", "container"),
        ("{{note\n> HUSH\n}}", "container"),
        ("{{< hint >}}\n> HUSH\n{{< /hint >}}", "container"),
        ("{% gm %}\n> HUSH\n{% endgm %}", "container"),
        ("<div class='descriptive secret'>\n\n> HUSH\n\n</div>", "container"),
        ('!!! danger "Psst"\n\n    > HUSH', "container"),
        ("\\begin{secret}\n> HUSH\n\\end{secret}", "container"),
        ("> Crates.\n> ```statblock\n> name: HUSH\n> ```", "code"),
        ("> Crates. %% HUSH", "comment"),
        ("GM: he lies\n> HUSH", "after"),
        ("Give this to that player alone:\n\n> HUSH", "introduced"),
        ("### GM notes\n> HUSH", "under"),
        ("### For one player\n> HUSH", "under"),
        ("For one player (Ivy):\n> HUSH", "introduced"),
        ("For Ivy only:\n> HUSH", "introduced"),
        ("Whisper to Ivy:\n> HUSH", "introduced"),
        ("Nur für den SL:\n> HUSH", "introduced"),
        ("> Crates.\n> GM - HUSH", "mention"),
        ("> Crates.\n> (GM, HUSH)", "mention"),
        ("> Crates. *(If they ask, HUSH.)*", "apart"),
        ("> Crates. [Pause here. HUSH]", "apart"),
        ("> Crates.\n> (Secret - HUSH)", "apart"),
        ("GM: if they ask, he says this to them:\n\n> HUSH", "after"),
        ("> Crates.\n> HUSH <!-- who reads: only me 0123abcd -->", "once kept"),
        ("> Crates.\n> 🔒 HUSH", "mention"),
        ("> Crates.\n> The PCs are HUSH", "mention"),
        ("> Crates.\n>> HUSH", "nested"),
        ("> Crates. /* HUSH */", "comment"),
    ],
)
def test_the_shape_of_an_aside_is_in_doubt_until_one_choice_settles_it(written, shape):
    document = read(DEPOT + written + PEOPLE * (shape == "lead-in"))
    clear = ["Crates."] * ("Crates" in written)
    assert (texts(document, ReadAloud), shapes(document)) == (clear, [shape])
    assert "HUSH" in texts(document, InDoubt)[0]
    kept, given = settled(document, "only me"), settled(document, "players")
    assert (texts(kept, ReadAloud), kept.doubts, given.doubts) == (clear, [], [])
    assert "HUSH" in "".join(texts(kept, GmText))
    (reading,) = texts(given, ReadAloud)
    assert reading.count("HUSH") == written.count("HUSH")
    assert "who reads" not in reading


@pytest.mark.parametrize(
    "written",
    [
        "**The Computer:** Hello, citizen.",
        "**Otis:** Halt.",
        "Ivy: Who, me?",
        'Guard: "Halt!"',
        "A sign says: KEEP OUT",
        "WARNING: WET FLOOR",
        "You see three things: a door, a mop and a hat.",
        'He coughs. "First rule: never run."',
        "It is 17:40, and https://a.org is down.",
        "*Crash!* The door gives way.",
        "**Nobody** moves.",
        "**KEEP OUT**",
        "*The whole of this is a letter. It goes on.*",
        "The door (a red one) is shut [sic].",
        "It is 100%% safe, {{rival.",
        "Tell the GM what you do.",
        'He nods to Vet, and then to Vet again.\n> **Vet:** "Halt."',
        "Use `%%` for a comment, and `%%` again.",
    ],
)
def test_plain_speech_and_description_raise_no_doubt(written):
    document = read(f"{DEPOT}> {written}{PEOPLE}")
    assert [text.replace("\\", "") for text in texts(document, ReadAloud)] == [
        written.replace("> ", "")
    ]


@pytest.mark.parametrize(
    ("written", "heard"),
    [
        ("A ~~HUSH~~ door and a ~~HUSH~~ mop ~~HUSH~~ too.", "A door and a mop too."),
        ("A door (GM: ||HUSH||) and a ||HUSH|| mop.", "A door and a mop."),
        ("A door (GM: 1) HUSH) and a mop.", "A door and a mop."),
        ("A door. <x>Psst: HUSH</x> A mop.", "A door. A mop."),
    ],
)
def test_each_aside_of_several_is_left_out_and_no_more(written, heard):
    assert aloud(f"{DEPOT}> {written}") == [heard]


def test_a_mark_in_mid_line_can_be_given_to_the_players_by_itself():
    document = read(DEPOT + "> A badge (GM: Otis) and a mop (GM: HUSH).")
    badge = next(each for each in document.pages[0].passages if "Otis" in each.beginning)
    assert aloud(with_choice(document.source, [badge], "players")) == [
        "A badge (GM: Otis) and a mop."
    ]


def test_a_heading_loses_a_confiding_label():
    (page,) = read("# Scene: Hall. SL: HUSH\nText.").pages
    assert page.scene.location == "Hall."


def test_a_note_in_the_middle_leaves_one_whole_reading():
    source = DEPOT + "> Crates (GM: of tea) block the door.\n" * 8
    assert aloud(source) == ["\n".join(["Crates block the door."] * 8)]


@pytest.mark.parametrize("tag", ["<div class='descriptive'>", "<div class=description>"])
def test_a_box_is_read_aloud_and_a_sidebar_is_held(tag):
    box = f"{tag}\nCrates.\n</div>\n\n"
    document = read(f"{DEPOT}{box}{box}> ##### Running this scene\n> HUSH")
    assert (texts(document, ReadAloud), shapes(document)) == (["Crates."] * 2, ["heading"])
    assert shapes(read(f"{DEPOT}{box}{box}\\columnbreak\n> HUSH")) == ["sidebar"]


def test_a_quote_that_breaks_the_documents_habit_is_in_doubt():
    callouts, upright = "> [!quote]\n> A.\n\n" * 3, "> A.\n\n" * 3
    assert shapes(read(f'{DEPOT}{callouts}> "Speech."\n\n> He lies.')) == ["sidebar"]
    assert shapes(read(f"{DEPOT}> *He lies.*\n\n{upright}> *A letter.*")) == ["epigraph"]
    assert shapes(read(f"{DEPOT}> *All of them.*\n## Two\n> *Are in italics.*")) == []


def test_a_label_inside_an_aside_ends_with_it():
    document = read(DEPOT + "> Door. (Sign: EXIT) Creak. ||Hint: none|| End.")
    assert (aloud(document.source), shapes(document)) == (
        ["Door. Creak. End."],
        ["bracket", "spoiler"],
    )


def test_a_form_that_an_order_names_with_its_brackets_keeps_them():
    document = read(
        "# M\n## Form: Visa (part: A)\n1. Why?\n## Orders\nAnyone: {form: Visa (part: A)}"
    )
    assert document.forms[0].title == "Visa (part: A)"


def test_layout_is_no_container_and_one_left_open_ends_with_its_printed_page():
    source = (
        DEPOT + "<div class='wide'>\n\n> One.\n\n</div>\n<div id=x>\n\n> Two.\n\n\\page\n> Three."
    )
    assert aloud(source) == ["One.", "Three."]


@pytest.mark.parametrize("left_open", ["%% to do", "<!-- to do", "```", "<details>", ":::note"])
def test_what_a_file_leaves_open_ends_with_it(left_open):
    files = {"1.md": f"> One.\n\n{left_open}", "2.md": "> Two.\n\n%%\n> Cut text.\n%%\n<!-- -->"}
    document = read(unpack("m.zip", zipped(files)).source)
    assert (texts(document, ReadAloud), document.doubts) == (["One.", "Two."], [])


def test_a_comment_over_a_heading_hides_it_and_nothing_after():
    assert aloud(f"{DEPOT}%%\n## Cut\n> Cut.\n%%\n> Crates.\n## Next\n%% x %%") == ["Crates."]


@pytest.mark.parametrize(
    "written",
    [
        "For one player: Psst.",
        "> [!whisper]\n> Psst.",
        "> **For one player:** Psst.",
        "For one player:\n\n> Psst.",
        "> Psst. <!-- who reads: one player -->",
        "> [!whisper] To whoever looks\n> Psst.",
        "> [!whisper]\nNo mark.\n> Psst.",
        "## Orders\n> Psst.",
    ],
)
def test_text_for_one_player(written):
    blocks = [b for page in read(f"{DEPOT}> Crates.\n\n{written}").pages for b in page.blocks]
    readings = [each for each in blocks if isinstance(each, ReadAloud)]
    assert readings == [ReadAloud("Crates."), ReadAloud("Psst.", whisper=True)]


def test_a_whisper_may_end_a_quote():
    (page,) = read("## Scene: Depot\n> Crates.\n> For one player: Psst.\n> Shh.").pages
    assert page.blocks == (ReadAloud("Crates."), ReadAloud("Psst.\nShh.", whisper=True))


@pytest.mark.parametrize(
    ("written", "whisper"),
    [
        ("![](a.png)", False),
        ("<div class=map>\n\n![](a.png)\n\n</div>", False),
        ("> [!secret]\n> ![](a.png)", True),
        ("GM: the hatch ![](a.png)", True),
        ("<details>\n\n![](a.png)\n\n</details>", True),
    ],
)
def test_a_picture_among_private_words_is_not_for_the_table(written, whisper):
    assert read(DEPOT + written).handouts[0].whisper == whisper


@pytest.mark.parametrize(
    ("written", "told", "doubts"),
    [
        ("## Scene\nLocation: Canteen (secretly a Commie base)", "Canteen", 1),
        ("## Scene\nLocation: Canteen - a Commie base", "Canteen", 1),
        ("## Scene\nLocation: Canteen. It is a Commie base.", "Canteen", 1),
        ("## Scene\nLocation: Canteen ||base||", "Canteen", 1),
        ("## Scene\nLocation: Canteen (gm: a base", "Canteen", 0),
        ("## Scene\nLocation: Dr. Smith's lab, east", "Dr. Smith's lab, east", 0),
        ("## Scene: Canteen ||base||\nText.", "Canteen", 0),
        ("## Scene: ~~Base~~ Canteen (Tension: 4)\nText.", "Canteen", 0),
        ("## Scene: Canteen [base] (a (real) trap) east\nText.", "Canteen east", 0),
        ("## Scene: Base\nLocation: ||Canteen||", "Somewhere", 1),
        ("## Scene: Canteen. Secret: a base\nText.", "Canteen.", 0),
        ("## Hall\nTension: 5. Note: the real location: the reactor", "Hall", 0),
        ("## GM: it is a base\nTension: 4", "Somewhere", 0),
    ],
)
def test_a_location(written, told, doubts):
    document = read(written)
    assert (document.pages[0].scene.location, len(document.doubts)) == (told, doubts)


def test_a_remark_on_a_location_can_be_given_to_the_table():
    document = settled(read("## Scene\nLocation: Canteen (east)"), "players")
    assert document.pages[0].scene.location == "Canteen (east)"


@pytest.mark.parametrize(
    ("written", "doubts"),
    [
        ("#### Background\nA clerk.\n\n> [!secret]\n> HUSH", 0),
        ("#### Background\nA clerk.\n\n> [!danger]- GM only\n> HUSH", 0),
        ("#### Background\nA clerk.\n\n> [!geheim]\n> HUSH", 1),
        ("#### Background\nA clerk.\nSpoiler: HUSH", 0),
        ("#### Background\nA clerk.\nGM: A trap.\nIts HUSH line.", 0),
        ("#### Background\nA clerk.\n\nGM: A trap.\n\nHUSH too.", 1),
        ("#### Background\n> A clerk. (GM: HUSH)", 0),
        ("Background: A clerk. Secret: HUSH", 1),
        ("Background: A clerk.\n\nA second HUSH paragraph.", 1),
        ("Background: A clerk.\nMotive: HUSH", 0),
        ("Background: A clerk.\nGM: A trap.\n\nHUSH", 0),
        ("Background: A clerk.\nGM notes:\nTic: HUSH", 0),
    ],
)
def test_a_background(written, doubts):
    document = read(f"# M\n## Pregens\n### Ivy\n{written}")
    (ivy,) = document.characters
    assert (ivy.background, ivy.tic, len(document.doubts)) == ("A clerk.", "", doubts)
    assert "HUSH" in ivy.notes
    assert texts(document, ReadAloud) == []
    assert ("HUSH" in settled(document, "players").characters[0].background) == bool(doubts)


@pytest.mark.parametrize(
    ("written", "truth"),
    [
        ("Gear: mop (gm: it (really) bites), hat", "it (really) bites"),
        ("Gear: mop (concealed, Truth: it bites) and 1 hat", "it bites"),
        ("Gear: hat, mop (old (and cursed) wood)", "old, and cursed, wood"),
        ("Gear: mop ||cursed||, ~~bomb~~ hat", ""),
        ("#### Gear\n- hat\n- mop (GM: it is\n  Cursed)", "it is"),
        ("Gear:\n- hat\n  - bugged\n- mop", ""),
        ("Gear: mop, hat\n> [!secret]\n> Gear: bomb", ""),
        ("Gear: mop, hat\n<details>\nGear: bomb\nViolence 9, bomb (W3K)\n</details>", ""),
    ],
)
def test_the_name_of_a_thing_has_no_aside(written, truth):
    (ivy,) = read(f"# M\n## Pregens\n### Ivy\n{written}").characters
    assert {item.name: item.truth for item in ivy.gear} == {"mop": truth, "hat": ""}


def test_no_public_fact_or_name_comes_from_an_aside():
    document = read(
        "# M\n## Pregens\n### Ivy ||the spy||\nService group: ~~IntSec~~ PLC\n||Team Leader||\n"
        "## Characters\n- Max: Violence 9\n\nGM notes:\n- Bob-R-SPY-1: Violence 3"
    )
    assert [(c.name, c.service_group, c.duty) for c in document.characters] == [
        ("Ivy", "PLC", ""),
        ("Max", "", ""),
    ]


def test_a_pasted_block_keeps_a_doubt_as_a_note_and_says_so():
    text = "Ivy\nBackground: A clerk. Secret: a spy"
    assert (block(text).background, block(text).notes) == ("A clerk.", "Secret: a spy")
    assert "may be an aside" in notices(text)
    assert [item.name for item in block("```\nIvy\nGear: mop\n```").gear] == ["mop"]


def orders(document):
    return [(o.to.partition("-")[0], o.text, o.waits) for o in document.orders]


@pytest.mark.parametrize(
    "written",
    [
        "### Ivy\nGo.\nMax: Kill Ivy.",
        "### Ivy\nGo.\n\n**Max** - Kill Ivy.",
        "### Ivy\nGo.\n\n**Max**\nKill Ivy.",
        "Ivy: Go. Max: Kill Ivy.",
        "Ivy: Go. | Max: Kill Ivy.",
    ],
)
def test_a_name_inside_an_order_may_begin_another(written):
    document = read(f"# M\n## Orders\n{written}{PEOPLE}")
    assert orders(document) == [("Ivy", "Go.", True), ("Max", "", True)]
    assert orders(settled(document, "own order")) == [
        ("Ivy", "Go.", False),
        ("Max", "Kill Ivy.", False),
    ]
    assert orders(settled(document, "only me")) == [("Ivy", "Go.", False)]
    ((_, text, waits),) = orders(settled(document, "players"))
    assert (re.sub(r"\W+", " ", text), waits) == ("Go Max Kill Ivy ", False)


@pytest.mark.parametrize(
    ("written", "waits"),
    [
        ("Ivy: Go. Note: it is hot. Bring it to room 5.", True),
        ("Ivy: Go.\nAnd hurry.", True),
        ("Ivy: Go.\nGM: A trap.\nIts second line.", False),
        ("Ivy: Go.\nGM notes:\nMax: is the traitor", False),
        ("### Ivy\nIvy: Go.\n> [!secret]\n> A trap.", False),
        ("### Ivy\nGo.\n\nGM: A trap.\n\nHurry.", True),
        ("Ivy: Go.\nEnclosed: ||a bomb||", True),
        ("Ivy:\n> Go.", False),
        ("**Ivy**\nGo.", False),
        ("### Ivy\nGo.\n\n---\n\nShe will not.", True),
        ("Max: Hide. <!-- who reads: only me -->\nEnclosed: bomb\nIvy: Go.", False),
    ],
)
def test_an_order_with_a_doubt_waits_whole(written, waits):
    document = read(f"# M\n## Orders\n{written}{PEOPLE}")
    assert orders(document) == [("Ivy", "Go.", waits)]
    assert texts(document, ReadAloud) == []


@pytest.mark.parametrize(
    ("written", "to"),
    [
        ("Ivy-R-LEE", ["Ivy-R-LEE-1"]),
        ("Ivy-R-LEE-2 & Max", ["Ivy-R-LEE-1", "Max-R-ZAP-1"]),
        ("Ivys", ["Ivys"]),
        ("Ivy-G-TWO-3", ["Ivy-G-TWO-3"]),
        ("Ivy, Zed and Commies", ["Ivy-R-LEE-1", "Zed", "Communists"]),
        ("Anyone, except Ivy", ["Anyone, except Ivy"]),
        ("Max, about Ivy", ["Max, about Ivy"]),
    ],
)
def test_only_an_exact_name_is_certain(written, to):
    assert [order.to for order in read(f"# M\n## Orders\n{written}: Go.{PEOPLE}").orders] == to


@pytest.mark.parametrize(
    ("written", "sendable"),
    [
        ("Ivy: Go.\nSL: HUSH", ["Go."]),
        ("Ivy: Go.\nGM: It fails.\nReason: HUSH", ["Go."]),
        ("Ivy: Go.\n### Notes\nMax: HUSH", ["Go."]),
        ("Ivy: Go.\nGM: It fails.\n\nZed: Run.", ["Go.", "Run."]),
    ],
)
def test_a_note_among_orders_is_no_order(written, sendable):
    document = read(f"# M\n## Orders\n{written}{PEOPLE}")
    assert [order.text for order in document.orders if not order.waits] == sendable


def test_a_sentence_after_an_enclosure_is_no_thing():
    document = read("# M\n## Orders\nAnyone: Go.\nEnclosed: mop. (GM: wet) It is bugged.")
    assert [(g.name, g.truth) for g in document.orders[0].enclosed] == [("mop", "wet")]
    assert "“It is bugged.” follows the list" in document.notices[0].text


def test_a_note_in_mid_line_shields_the_labels_after_it():
    source = (
        "# M\n## Pregens\n### Ivy\nTic: Hums. Note: she stole it. Gear: bomb\n"
        "## Orders\nAnyone: Obey. Note: only if they ask. Enclosed: bomb"
    )
    for document in (read(source), settled(read(source), "only me")):
        assert (document.characters[0].gear, document.orders[0].enclosed) == ((), ())
        assert "she stole it" in document.characters[0].notes


@pytest.mark.parametrize(
    "written",
    [
        "### ~~Otis~~\nGear: mop",
        "### Otis\n```\nGear: mop\n```",
        "### GM notes\n#### Otis\nViolence 9. Gear: mop",
    ],
)
def test_an_npc_is_read_wherever_its_stats_stand(written):
    (otis,) = read(f"# M\n## NPCs\n{written}").npcs
    assert (otis.name, [item.name for item in otis.gear]) == ("Otis", ["mop"])


def test_a_struck_character_is_a_note_and_is_not_offered():
    document = read("# M\n## Pregens\n### ~~Ivy~~\nViolence 9")
    assert document.characters == ()
    assert "struck out or hidden" in document.notices[0].text


def test_a_note_after_a_dash_is_a_things_truth():
    (pen,) = read("# M\n## Gear\n- Pen - GM: leaks").gear
    assert (pen.name, pen.truth) == ("Pen", "leaks")


def test_a_side_with_no_words_is_refused():
    with pytest.raises(Refusal, match="needs two orders"):
        read("# M\n## Orders\n### Quarrel: Q\nFirst:\nSecond: Eat.")


@pytest.mark.parametrize("note", ["> [!secret]\n> A spy.", "GM notes:\n- a spy", "GM: A spy."])
def test_a_stat_on_the_next_line_ends_a_note(note):
    (ivy,) = read(
        f"# M\n## Pregens\n### Ivy\n{note}\nViolence 9. Tic: Hums.\nOrders: Go."
    ).characters
    assert (ivy.tic, ivy.orders) == ("Hums.", "Go.")


@pytest.mark.parametrize("note", ["> GM: Be firm.", "> [!secret] Be firm.", "Note: be firm."])
def test_a_list_right_under_a_note_is_in_doubt(note):
    document = read(f"# M\n## Form: Visa\n{note}\n1. Why?")
    assert (document.forms[0].questions, shapes(document)) == ((), ["after"])
    assert settled(document, "players").forms[0].questions == ("Why?",)


def test_a_quarrel_waits_by_the_side():
    (quarrel,) = read("# M\n## Orders\n### Quarrel: Q\nFirst: Go. ||x||\nSecond: Stay.").quarrels
    assert (quarrel.first, quarrel.second, quarrel.waiting) == ("Go.", "Stay.", ("first",))


@pytest.mark.parametrize(
    ("written", "in_doubt"),
    [
        ("1. Who? (GM: Ivy)\n2. Name: why?\n\nGM notes:\n- shoot whoever names Otis", False),
        ("1. Who? GM: Ivy\n2. Name: why?\nGM notes:\n- shoot\n- again", False),
        ("1. Who? ||Ivy||\n2. Name: why?", True),
        ("1. Who?\n   - Ivy did\n2. Name: why?", True),
        ("1. Who?\n2. Name: why?\n\nLösungen\n\n1. Ivy", True),
    ],
)
def test_a_form(written, in_doubt):
    (form,) = read(f"# M\n## Form: Visa (a trap) ||really||\n{written}").forms
    assert (form.title, form.questions, form.in_doubt) == ("Visa", ("Who?", "Name: why?"), in_doubt)


def test_a_page_shows_which_of_its_notes_are_sent():
    assert for_gm("# M\n## Form: Visa\n1. Who? (GM: Ivy)\n2. Why? ||x||\n\nCollect them.") == (
        "1. ✉️ Who? 🔒 (GM: Ivy)\n2. ✉️ Why? ❓\n\n🔒 Collect them."
    )


def test_a_choice_lapses_when_its_words_change_but_only_me_does_not():
    given = settled(read(DEPOT + "> **Guard:** Halt."), "players").source
    assert shapes(read(given + "\n> **SL:** He lies.")) == ["lead-in"]
    assert shapes(read(given.replace("Halt", "Stop"))) == ["lead-in"]
    plain = read(DEPOT + "> Crates.")
    kept = with_choice(plain.source, plain.pages[0].passages, "only me")
    assert aloud(kept.replace("Crates.", "Boxes.") + "\n> More.") == []


@pytest.mark.parametrize(
    "written",
    [
        "A plain paragraph\nof two lines.",
        "**Obstacle.** A paragraph with a lead-in.",
        "GM: A note.",
        "> GM: A note.",
        "> [!secret] A callout\n> Its text.",
        "- An item",
        "> A quote.",
        "Read aloud: A paragraph.",
        "{{descriptive\nA box.\n}}",
        "> [!whisper]\n> A whisper.",
    ],
)
def test_any_passage_can_be_changed_either_way_and_back(written):
    document, word = read(DEPOT + written), written.split()[-1 - written.endswith("}")]
    for choice in ("players", "only me", "one player", "only me", "players", "one player"):
        (passage,) = document.pages[0].passages
        document = read(with_choice(document.source, [passage], choice))
        readings = [b for b in document.pages[0].blocks if isinstance(b, ReadAloud)]
        heard = [(word in each.markdown, each.whisper) for each in readings]
        assert heard == [(True, choice == "one player")] * (choice != "only me"), document.source
        assert [each.audience for each in document.pages[0].passages] == [choice]


@pytest.mark.parametrize(
    ("choice", "corrected", "carried", "lost"),
    [
        ("players", "The trap is set.", 1, 0),
        ("players", "The trap is wet.", 0, 0),
        ("players", "The trap is set.\n\nThe trap is set.", 0, 0),
        ("only me", "The trap is wet.", 1, 0),
        ("only me", "The trap is set.\n\nThe trap is set.", 2, 0),
        ("one player", "Nothing like it.", 0, 1),
    ],
)
def test_only_a_choice_away_from_the_table_follows_a_guess(choice, corrected, carried, lost):
    old = f"The trap is set. <!-- who reads: {choice} -->\nSame. <!-- who reads: only me -->"
    merged, missing = with_choices_of(old, corrected + "\nSame.")
    assert merged.removesuffix(old.partition("\n")[2]).count(f"who reads: {choice}") == carried
    assert missing == ["The trap is set."] * lost


def test_the_preview_counts_doubts_and_names_their_pages():
    source = f"{DEPOT}> ||a|| and ||b||\n## Two\nText.\n## Three\n> ~~c~~"
    shown = preview(read(source), unpack("m.md", source.encode()))
    assert shown.counts.endswith("3 passages in doubt")
    assert "on pages 1, 3." in shown.notices[0].text


def test_many_asides_in_a_line_are_one_doubt_and_thousands_are_refused():
    document = read(DEPOT + "> " + "".join(f"||{n}|| b " for n in range(50)))
    assert (len(document.doubts), aloud(document.source)) == (3, ["b b b"])
    for aside in ("||a|| b ", "**Psst.** No.\n> "):
        with pytest.raises(Refusal, match="too many asides"):
            read(DEPOT + "> " + aside * 8_001)


def test_the_released_helpers_use_the_same_pass():
    assert split_off_notes("Go (GM: a). GM: b") == ("Go (GM: a).", "b")
    assert for_the_player("Go (gm: a) now. ||b||") == ("Go now.", "||b|| (gm: a)")


def test_only_the_pass_makes_text_for_players():
    root = Path(__file__).parents[2]
    makers = {
        path.parent.name
        for package in ("bot", "cogs", "rules")
        for path in (root / package).rglob("*.py")
        if re.search(r"\b(ForPlayers|AloudLine)\(", path.read_text(encoding="utf-8"))
    }
    assert makers == {"audiences"}
