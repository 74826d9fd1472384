"""What is found in prose: its paragraphs, the people whom it names, and names for things."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.reading.full_names import full_names_in
from rules.reading.markdown.retyping import retyped
from rules.reading.pack_file.reader import default_pack
from rules.reading.statlines.described import name_in_prose, npc_described, thing_described
from tests.missions.samples import read

LONG = "The corridor goes on, " * 6 + "and on."
WRAPPED = "The corridor is long and it smells of the\nalgae that they boil next door."


def paragraphs(text):
    return [each for page in read(f"# T\n## A\n{text}").pages for each in page.paragraphs]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("One.\n\n**Two.**", ["One.", "**Two.**"]),
        (WRAPPED, [WRAPPED.replace("\n", " ")]),
        ("Clerk\nViolence 4\nGear: mop", ["Clerk\nViolence 4\nGear: mop"]),
        (f"{LONG}\n{LONG}", [LONG, LONG]),
        ("Take:\n1. A mop\n2. A *big* pail", ["Take:", "A mop", "A *big* pail"]),
        ("- Clerk\n  - Violence 4\n- Cook", ["Clerk\n\n- Violence 4", "Cook"]),
        ("- Rooms\n" + f"  - {LONG}\n" * 4, ["Rooms", *[LONG] * 4]),
        ("> Theirs.\nMine.", ["Theirs.", "Mine."]),
        ("Mine.\n> Theirs.\n>\n> More.", ["Mine.", "Theirs.", "More."]),
        ("| A | B |\n|-|-|\n| Mop | wet |", ["*A: B*", "**Mop**: wet"]),
    ],
)
def test_paragraphs(text, found):
    assert [each.markdown for each in paragraphs(text)] == found


@pytest.mark.parametrize(
    ("text", "told", "asides"),
    [
        ("Hello. GM: a lie.", "Hello.", "GM: a lie."),
        ("(GM: a lie) Hello.", "Hello.", "(GM: a lie)"),
        ("Hello. (He is lying here.) Sit.", "Hello. Sit.", "(He is lying here.)"),
        ("Hello. SL-Hinweis: eine Lüge.", "Hello.", "SL-Hinweis: eine Lüge."),
        ("Hello.\nSecret: a lie.", "Hello.", "Secret: a lie."),
        ("Hello. (GM: a lie) Sit. SL: nie.", "Hello. Sit.", "(GM: a lie) SL: nie."),
        ("(GM: one) (SL: two)", "(GM: one) (SL: two)", ""),
        ("GM: all mine.", "GM: all mine.", ""),
        ("Note to GM: all mine.", "Note to GM: all mine.", ""),
        ("Keeper: all mine.", "Keeper: all mine.", ""),
        ("Shops. IR Market: cheap (and red).", "Shops. IR Market: cheap (and red).", ""),
    ],
)
def test_an_aside_is_set_apart_unless_it_is_the_whole_paragraph(text, told, asides):
    (found,) = paragraphs(text)
    assert (found.markdown, found.asides, found.words) == (told, asides, text)


WORDS = st.lists(
    st.sampled_from(["tea", "Vic-B-ZAP-4", "**urn**", "(GM: x1)", "~~x2~~", "a_b", "[x]", "Note:"]),
    min_size=1,
).map(" ".join)


@given(st.lists(st.tuples(st.sampled_from(["", "- ", "  - ", "> ", "\n"]), WORDS), min_size=1))
def test_every_word_is_in_one_paragraph_and_comes_back_from_a_form(lines):
    found = paragraphs("\n".join(start + words for start, words in lines))
    for word in ("tea", "urn", "x1", "x2"):
        written = sum(words.count(word) for _, words in lines)
        assert sum(f"{each.markdown} {each.asides}".count(word) for each in found) == written
    assert all(retyped(each.markdown).markdown.split() == each.markdown.split() for each in found)


@pytest.mark.parametrize(
    ("prose", "names"),
    [
        ("Ask Vic-B-ZAP-4's aide, Sue-UV-TOP.", ["Vic-B-ZAP-4", "Sue-UV-TOP"]),
        ("(Pat-KEY-1) and Zhon-R-Vay-2", ["Pat-KEY-1", "Zhon-R-Vay-2"]),
        ("O'Neil\u2011G\u2011EEK\u20113", ["O'Neil-G-EEK-3"]),
        ("Anti-PLC, Pro-HPD-ish, Pick-u-pal, Plan-B, form-R-ZAP-1, 27-B-ZAP-4", []),
    ],
)
def test_full_names(prose, names):
    assert [name for _, name in full_names_in(prose)] == names


VIC = "Vic-B-ZAP-4"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (f"It rains. Dr. {VIC} lies. It drips. So.", f"Dr. {VIC} lies.\nIt drips."),
        (f"Meet {VIC}. Tiles shine. He waves.", f"Meet {VIC}."),
        (f"See {VIC} and Sue-G-TOP-1. He waves.", f"See {VIC} and Sue-G-TOP-1."),
        (f"{VIC} lies. Tiles shine.", f"{VIC} lies. Tiles shine."),
        (f"{VIC}\n\nA liar.\n\nTiles shine.", f"{VIC}\nA liar."),
        (f"{VIC}\n\nSue-G-TOP-1", VIC),
        (f"Meet {VIC}.\n\n{VIC}", f"Meet {VIC}.\n{VIC}"),
        (f"Meet {VIC}.\n## B\nThen Vic-B dies.", f"Meet {VIC}.\nThen Vic-B dies."),
        (f"x\n### The office of {VIC}\nTiles shine.", ""),
        (f"x\n### {VIC}, clerk\nA liar.\n\nTall.", "A liar.\nTall."),
        (
            f"Meet {VIC}.\n## B\nThen Vic-B dies, as Vic-B-ZAP-5 sees.",
            f"Meet {VIC}.\nThen Vic-B dies, as Vic-B-ZAP-5 sees.",
        ),
        (f"Meet {VIC}.\n\nMeet Vic-B-TOP-1.\n\nThen Vic-B dies.", f"Meet {VIC}."),
    ],
)
def test_what_is_said_about_somebody(text, said):
    first = read(f"# T\n## A\n{text}").mentioned[0]
    assert (first.name, first.notes) == (VIC, said)


def test_those_with_stats_are_not_mentioned_again_and_characters_are_not_offered():
    document = read(
        f"# T\n## A\nAsk Ivy-R-LEE-2, Vic-B-ZAP-1 and Vic-R-TOP-1.\n## NPCs\n### {VIC}\n"
        "## Pregens\n### Ivy-R-LEE-1"
    )
    assert [each.name for each in document.mentioned] == ["Vic-R-TOP-1"]
    offered = [(each.name, each.is_listed) for each in document.pages[0].mentions]
    assert offered == [(VIC, True), ("Vic-R-TOP-1", False)]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Megaboot: it kicks.", "Megaboot"),
        ("2 grenades (W3K)", "2 grenades"),
        ("**The old cook.** She stirs the soup all day.", "The old cook"),
        (f"{VIC} is tall: very.", VIC),
        (f"The door is guarded all day by {VIC}.", VIC),
        ("Suddenly, it rains.", ""),
        ("**Gear:** mop", ""),
        ("Halt!", ""),
        ("Who?", ""),
        ("Note to GM: she lies.", ""),
        ("Jetpack. Truth: it sinks.", "Jetpack"),
        ("The lift is shut. GM: it is not.", ""),
        ("Clerk\nViolence 4", "Clerk"),
    ],
)
def test_the_name_that_a_form_begins_with(text, name):
    (found,) = paragraphs(text)
    assert name_in_prose(found.words, found.markdown) == name


@pytest.mark.parametrize("text", ["Cook: Violence 12", "Violence 12", "Cook\nViolence 12"])
def test_an_npc_has_the_stats_in_its_text(text):
    block, remarks = npc_described("Cook", text, default_pack())
    assert (block.name, block.skills, block.notes, remarks) == ("Cook", {"Violence": 12}, text, [])


def test_the_gm_is_told_of_what_an_npc_or_a_thing_cannot_hold():
    block, remarks = npc_described("Cook", "Violence 99\n" + "x" * 1500, default_pack())
    assert (block.skills, len(block.notes)) == ({}, 1500)
    assert "in the text. “Violence” must" in remarks[0]
    assert "first 1,500" in remarks[1]
    line, remarks = thing_described("Mop", "y" * 301, default_pack())
    assert (len(line.truth), remarks) == (
        300,
        ["Its truth holds the first 300 characters of the text."],
    )
    assert thing_described("Mop", "y" * 300, default_pack())[1] == []


@pytest.mark.parametrize(
    ("name", "text", "thing"),
    [
        ("mop", "Mop (S3K, concealed) - it bites", ("mop", "S3K", True, "it bites")),
        ("Mop", "Mop (a bomb)", ("Mop", None, False, "a bomb")),
        ("Mop (S3K)", "They get a mop.", ("Mop", "S3K", False, "They get a mop.")),
        ("Mop", "Mopping is banned.", ("Mop", None, False, "Mopping is banned.")),
        ("Mop", "Mop is wet", ("Mop", None, False, "is wet")),
        (
            "Radio",
            "Com unit (concealed) - spies",
            ("Radio", None, True, "Com unit (concealed) - spies"),
        ),
        ("Pipe (S4K)", "Gun (S3K, concealed)", ("Pipe", "S4K", True, "Gun (S3K, concealed)")),
        ("Pipe (concealed)", "Gun (S3K)", ("Pipe", "S3K", True, "Gun (S3K)")),
        ("Pen", "Pen (W3K) (concealed)", ("Pen", "W3K", True, "(concealed)")),
        ("Gun", "Foam gun (S3K): wet", ("Gun", "S3K", False, "Foam gun (S3K): wet")),
        ("Mop", "Mop", ("Mop", None, False, "")),
    ],
)
def test_a_thing(name, text, thing):
    line, _ = thing_described(name, text, default_pack())
    assert (line.name, line.weapon and str(line.weapon.code), line.concealed, line.truth) == thing


def test_a_paragraph_knows_its_reading_and_whether_it_is_marked():
    found = paragraphs(f"> One.\n\nGM: Mine.\n\n> Two.\n>\n> {WRAPPED}")
    assert [(each.reading, each.is_marked) for each in found] == [
        (0, False),
        (None, True),
        (1, False),
        (1, False),
    ]
    assert found[-1].words == WRAPPED.replace("\n", " ")


def test_retyped_text_as_plain_words_keeps_its_lines_and_its_strikes():
    typed = f"**Kill** ~~Bob *now*~~ Cy.\nQuietly.\n\n{WRAPPED}\n\n- a\\_b\n- c"
    unwrapped = WRAPPED.replace("\n", " ")
    assert retyped(typed).plain == f"Kill ~~Bob now~~ Cy.\nQuietly.\n\n{unwrapped}\n- a_b\n- c"


@pytest.mark.parametrize(
    ("text", "skills"),
    [
        ("Una-R-ONE-1 is a clerk.\n\nGuards: Violence 14", [{}]),
        ("Ola-G-AID-1\n\nAide to Zed-I-TOP-6.\n\nStealth 13", [{"Stealth": 13}, {}]),
        ("See Al-R-ONE-1. He has Stealth 6 and Violence 7.", [{"Stealth": 6, "Violence": 7}]),
        (
            "Ivan-Y-RED-5: Violence 11. Pal Olga-R-RED-2 is a plant: Violence 04, Stealth 14.",
            [{"Violence": 11}, {"Violence": 4, "Stealth": 14}],
        ),
        (
            "Guard Ed-O-GUN-1 (Violence 12) protects Flo-R-PEN-1 (Violence 03, Management 14).",
            [{"Violence": 12}, {"Violence": 3, "Management": 14}],
        ),
        (
            "Zed-I-TOP-6\n\nGear: mop (wet) Stealth 7\n\nManagement 15\n\nSo.\n\nViolence 2",
            [{"Stealth": 7, "Management": 15}],
        ),
        (
            "".join(f"Meet {VIC} {'again ' * 70}{n}.\n## Page {n}\n" for n in range(7))
            + f"{VIC}: Violence 17",
            [{"Violence": 17}],
        ),
    ],
)
def test_each_person_has_their_own_stats_wherever_they_are_printed(text, skills):
    assert [each.skills for each in read(f"# T\n## A\n{text}").mentioned] == skills


def test_a_cue_is_no_paragraph_and_a_hidden_one_is_marked():
    found = paragraphs('*Read aloud.*\n\nIt hums.\n\n<span class="hidden">Bees.</span>\n\n~~No.~~')
    assert [(each.words, each.is_marked) for each in found] == [
        ("It hums.", False),
        ("Bees.", True),
        ("No.", True),
    ]
