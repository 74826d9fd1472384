"""What a PDF becomes. All but the conversation convert in the test's own process."""

import io
import random
import re

import pypdfium2 as pdfium
import pypdfium2.raw as raw
import pytest
from PIL import Image

from bot.files.converting.pdf import convert
from rules.base.replies import Refusal
from rules.missions.document.file_names import with_name
from rules.missions.document.model import PAGES, PICTURES, GmText
from tests.missions.documents.pdf_files import (
    COLUMN,
    LEFT,
    LIGATURE,
    RIGHT,
    TOP,
    Book,
    Sheet,
    pdf,
    plan,
    prose,
    stream_of,
    width_of,
    wrapped,
)
from tests.missions.samples import read
from tests.table import downloads

A, B, C, D, E = (prose(seed) for seed in range(5))


async def test_one_mission_of_a_book_loads_in_two_interactions(xp):
    book = Book(justified=True, bottom=200)
    for number in range(1, 45):
        book.new_page()
        book.heading(f"Corridor {number}")
        book.paragraph(prose(number, 8))
        book.paragraph(f"The traitor is clerk {number}.")
    before = xp.gm.interactions
    preview = await xp.gm.do("mission", file=("Vats.pdf", pdf(*book.sheets)), pages="12-40")
    page = await xp.gm.press("Confirm", preview)
    assert xp.gm.interactions - before == 2
    assert "page 1 of 29" in page.text
    assert "Corridor 12" in page.text
    assert f"{prose(12, 8)}\n\nThe traitor is clerk 12." in page.text
    (copy,) = (await downloads(await xp.gm.press("Download", page))).values()
    assert re.findall(rb"clerk ([0-9]+)", copy) == [b"%d" % n for n in range(12, 41)]
    assert b"BIG BOOK" not in copy
    locked = ("Vats.pdf", pdf(book.sheets[0], password="fnord"))
    await xp.refused(xp.gm.do("mission", file=locked), "password")
    assert "Corridor 12" in (await xp.gm.do("mission")).text


def blocks(*sheets, pages=None):
    return convert(pdf(*sheets), pages).source.strip().split("\n\n")


def said(bundle):
    return " ".join(notice.text for notice in bundle.notices)


def page_of(*texts):
    sheet, y = Sheet(), TOP
    for text in texts:
        is_heading = text.startswith("# ")
        style = (16, "bold") if is_heading else ()
        y = sheet.block(LEFT, y + 8 * is_heading, text.removeprefix("# "), COLUMN, *style)
    return sheet


@pytest.mark.parametrize("columns", [1, 2, 3])
@pytest.mark.parametrize("justified", [False, True])
@pytest.mark.parametrize("indents", [False, True])
def test_paragraphs_are_whole_and_in_order_over_columns_and_pages(columns, justified, indents):
    book, expected = Book(columns, indents=indents, justified=justified, bottom=300), []
    for number in range(30):
        if number % 6 == 0:
            book.heading(title := f"Part {number} and the long walk to the vats")
            expected.append(f"## {title}")
        book.paragraph(text := prose(number))
        expected.append(text)
    assert len(book.sheets) > 4
    found = blocks(*book.sheets)
    if not (indents or justified):  # Nothing shows whether a column's last full stop ends one.
        assert " ".join(found) == " ".join(expected)
        assert all(block[0] == "#" or block[-1] == "." for block in found)
        assert len(set(expected) - set(found)) <= 2
    else:
        assert found == expected


@pytest.mark.parametrize("order", ["across", "backwards", "shuffled"])
def test_the_order_of_drawing_does_not_matter(order):
    sheet, lines = Sheet(), wrapped(f"{B} {C} {D}")
    sheet.text(LEFT, 110, "The vats", 18, "bold").block(LEFT, 130, A, 504)
    sheet.lines(LEFT, 200, lines[:8])
    sheet.lines(RIGHT, 200, lines[8:])
    sheet.text(LEFT, 380, "The drain", 18, "bold")
    sheet.block(LEFT, 400, E)
    sheet.block(RIGHT, 400, prose(9))
    if order == "across":
        sheet.marks.sort(key=lambda mark: -float(mark.split(" Tm")[0].split()[-1]))
    elif order == "backwards":
        sheet.marks.reverse()
    else:
        random.Random(1).shuffle(sheet.marks)
    assert blocks(sheet) == ["## The vats", A, f"{B} {C} {D}", "## The drain", E, prose(9)]


@pytest.mark.parametrize("place", [(LEFT, 300, COLUMN), (RIGHT, 110, COLUMN), (LEFT, 400, 504)])
def test_a_sidebar_follows_the_paragraph_that_it_interrupts(place):
    x, y, width = place
    first, second, lines = Sheet(), Sheet(), wrapped(text := f"{A} {B} {C} {D}")
    first.text(LEFT, 110, "The vats", 16, "bold").lines(LEFT, 130, lines[:7])
    first.lines(RIGHT, 240, lines[7:13])
    first.panel(x - 3, y - 14, width + 6, 105).text(x, y, "Vat safety", 13, "bold")
    first.block(x, y + 16, E, width)
    second.block(LEFT, second.lines(LEFT, TOP, lines[13:]) + 6, prose(9))
    assert blocks(first, second) == ["# The vats", text, "**Vat safety**", E, prose(9)]


def test_columns_may_jump_a_sidebar_or_be_wrapped_round_one():
    jumped, lines = Sheet(), wrapped(text := f"{A} {B} {C} {D}")
    for n, (x, y) in enumerate([(LEFT, 120), (LEFT, 300), (RIGHT, 120), (RIGHT, 300)]):
        jumped.lines(x, y, lines[5 * n : 5 * n + 5 if n < 3 else None])
    jumped.block(LEFT, 220, E, 504, font="sans")
    assert blocks(jumped) == [text, E]
    round_it, words = Sheet(), text.split()
    for x, row in ((x, row) for x in (LEFT, RIGHT) for row in range(15)):
        inset = 70 * (4 <= row <= 10)
        for line in wrapped(" ".join(words), COLUMN - inset)[: bool(words)]:
            round_it.text(x + inset * (x == RIGHT), 120 + 12 * row, line)
            words = words[len(line.split()) :]
    round_it.block(245, 180, quote := prose(7, 1), 120, font="sans")
    assert blocks(round_it) == [text, quote]


def test_a_caption_is_not_spliced_into_a_sentence():
    first, second, lines = Sheet(), Sheet(), wrapped(A)
    first.lines(LEFT, TOP, lines[:2])
    second.lines(LEFT, second.block(LEFT, 300, "Figure 1: A vat") + 6, lines[2:])
    assert blocks(first, second) == [A, "Figure 1: A vat"]


def test_a_hyphen_goes_unless_it_belongs_to_the_word():
    sheet = Sheet()
    lines = [
        "Their well-known leader tells every one of the Trouble-",
        "shooters to report to the very same, and equally well-",
        "known, office at the end of a long and winding corri-",
        "dor, where all Troubleshooters will soon meet Vic-B-",
        f"ZAP-4 and {LIGATURE}ll in a form.",
    ]
    sheet.lines(LEFT, TOP, lines)
    (joined,) = blocks(sheet)
    assert joined == (
        "Their well-known leader tells every one of the Troubleshooters to report to the very "
        "same, and equally well-known, office at the end of a long and winding corridor, where "
        "all Troubleshooters will soon meet Vic-B-ZAP-4 and fill in a form."
    )


def test_decorated_type_is_read_as_its_words():
    sheet = Sheet().text(LEFT, 120, "THE VATS", 18, "bold", state="6 Tc")
    sheet.text(LEFT, 164, "W", 40).lines(LEFT + 40, 140, wrapped(f"hen {A}", 200)[:3])
    y = sheet.block(LEFT, 176, " ".join(wrapped(f"hen {A}", 200)[3:]))
    for shift in (1, 0):
        sheet.text(LEFT + shift, y + 20 + shift, "The drain", 18, "bold")
        sheet.block(LEFT + shift, y + 40 + shift, B)
    sheet.text(LEFT, 400, "Contents of the vat " + "." * 40 + " 12")
    assert blocks(sheet) == [
        "## THE VATS",
        f"When {A}",
        "## The drain",
        B,
        "Contents of the vat 12",
    ]


def test_lists_tables_and_stat_blocks_keep_their_lines():
    sheet = page_of(A)
    sheet.text(LEFT, 170, "n", font="dingbats").block(LEFT + 14, 170, B, COLUMN - 14)
    sheet.text(LEFT, 260, "\u2022 A mop").lines(LEFT, 280, ["1. Knock", "4. Run"])
    rows = [("Roll", "Result"), ("1", "The vat boils over and"), ("", "floods"), ("2", "Nothing")]
    for n, row in enumerate(rows):
        for x, cell in zip((LEFT, LEFT + 50), row, strict=True):
            sheet.text(x, 320 + 12 * n, cell, font="plain" if n else "bold")
    stats = ["Management 08, Stealth 10", "Mutant power: Levitation", "Weapon: laser (W3K)."]
    y = sheet.lines(LEFT, 390, [*stats, "Armour: reflec"]) + 10
    sheet.text(LEFT, y, "Beware.", font="bold").text(LEFT + 40, y, "It is")
    sheet.text(LEFT + 40 + width_of("It is "), y, "hot.", font="italic")
    assert blocks(sheet)[1:] == [
        f"- {B}",
        "- A mop",
        "1\\. Knock",
        "4\\. Run",
        "| Roll | Result |\n| --- | --- |\n| 1 | The vat boils over and floods |\n| 2 | Nothing |",
        "  \n".join([*stats, "Armour: reflec"]),
        "**Beware.** It is *hot.*",
    ]


def test_headings_have_levels_and_a_bold_line_is_seldom_one():
    book = Book()
    book.heading("Vats", 24)
    for number in range(3):
        book.heading(f"Episode {number}", 18)
        for title in ("Arrival", "Departure"):
            book.heading(title)
            book.paragraph(A)
            book.heading(f"Tactics for {title} {number}", 10)
            book.paragraph(B)
    found = [block for block in blocks(*book.sheets) if block[0] == "#"]
    assert found[:5] == ["# Vats", "## Episode 0", "### Arrival", "### Departure", "## Episode 1"]
    assert len(found) == 10


def test_a_book_of_small_headings_still_fits_a_mission():
    book = Book(3)
    for number in range(PAGES + 20):
        if number % 80 == 0:
            book.heading(f"Shelf {number}", 18)
        book.heading(f"Jar {number}")
        book.paragraph("It is empty, as you would expect.")
    assert 4 <= len(read(convert(pdf(*book.sheets), None).source).pages) < 40


def test_what_is_on_every_page_is_left_out_even_of_one_page():
    sheets = [page_of(f"# Scene {n}", prose(n)) for n in range(1, 6)]
    for number, sheet in enumerate(sheets, 1):
        sheet.text(LEFT, 30, "VATS", 20).text(LEFT, 765, f"Page {number + 7} | The big book")
        sheet.text(20, 785, "A. Buyer (Order #1234)", 6).text(100, 600, "DRAFT", 80, angle=45)
        sheet.text(150, 400, "SAMPLE", 60).text(590, 500, "Missions", angle=90)
    assert blocks(*sheets) == [t for n in range(1, 6) for t in (f"## Scene {n}", prose(n))]
    assert blocks(*sheets, pages=range(3, 4)) == ["# Scene 3", prose(3)]


def test_turned_pages_and_tilted_notes_are_read():
    turned, tilted = page_of(A, B).picture(LEFT, 300, 200, 150, plan(1)).turned(), page_of(C)
    for n, line in enumerate(wrapped(D)):
        tilted.text(RIGHT + n, 300 + 12 * n, line, angle=5)
    bundle = convert(pdf(turned, tilted), None)
    assert bundle.source.split("\n\n") == [A, B, "![Page 1](picture-1.jpeg)", C, f"{D}\n"]
    assert is_red(opened(bundle)[0].getpixel((5, 5)))


def opened(bundle):
    return [Image.open(io.BytesIO(each.data)).convert("RGB") for each in bundle.pictures.values()]


def is_red(pixel):
    return pixel[0] > 200 and max(pixel[1:]) < 70


def test_a_map_is_at_its_place_without_the_text_or_the_ornaments():
    sheets = [Sheet().picture(0, 0, 612, 792, plan(0)) for _ in range(3)]
    lines = wrapped(f"{A} {B}")
    sheets[0].picture(LEFT, 700, 504, 20, plan(1)).picture(500, 20, 30, 30, plan(2))
    sheets[1].picture(LEFT, 150, 240, 180, plan(3)).lines(LEFT, TOP, lines[:5])
    sheets[1].block(LEFT, sheets[1].lines(LEFT, 350, lines[5:]) + 6, C)
    sheets[1].text(LEFT + 5, 170, "12", 20)
    sheets[2].picture(LEFT - 5, 60, 260, 110, plan(4)).block(LEFT, TOP, f"{D} {E}")
    bundle = convert(pdf(*sheets), None)
    picture = "![Page 2](picture-1.jpeg)"
    assert bundle.source.split("\n\n") == [f"{A} {B}", picture, C, f"{D} {E}\n"]
    assert said(bundle) == "Left out 4 pictures: backgrounds and ornaments."
    (shown,) = opened(bundle)
    assert all(is_red(shown.getpixel((x, y))) for x in range(2, 40) for y in range(2, 30))


def test_pictures_come_out_as_they_are_printed():
    mask = Image.new("L", (200, 150), 255)
    mask.paste(0, (100, 0, 200, 150))
    black = Image.new("RGB", (200, 150))
    black.paste("red", (0, 0, 50, 40))
    sheet = page_of(A).picture(RIGHT, 80, 200, 150, plan(1, mode="CMYK"))
    sheet.picture(RIGHT, 250, 200, 150, plan(2, kind="JPEG2000"))
    sheet.picture(RIGHT, 420, 200, 150, stream_of(black), stream_of(mask))
    sheet.picture(RIGHT, 590, 240, 60, plan(3, (3000, 750)))
    pictures = opened(convert(pdf(sheet), None))
    assert [is_red(each.getpixel((9, 9))) for each in pictures] == [True] * 4
    assert pictures[2].getpixel((190, 75)) == (255, 255, 255)
    assert pictures[3].width <= 2000


def test_what_the_page_crops_from_a_picture_stays_hidden():
    sheet = page_of(A).picture(LEFT, 300, 400, 300, plan(1, (400, 300)))
    sheet.marks[-1] = f"q {LEFT + 110} 192 290 300 re W n {sheet.marks[-1]} Q"
    (shown,) = opened(convert(pdf(sheet), None))
    assert shown.size == (290, 300)
    assert not any(is_red(shown.getpixel((x, 9))) for x in range(290))


def test_the_largest_pictures_are_kept_and_the_rest_are_named():
    sheets = [
        page_of(prose(n, 1)).picture(LEFT, 300, 100 + n, 100, plan(n, (100, 100)))
        for n in range(PICTURES + 2)
    ]
    sheets[5].marks += [f"{n} 100 m {n} 200 l S" for n in range(500)]
    bundle = convert(pdf(*sheets), None)
    assert len(bundle.pictures) == PICTURES
    assert "past the limit of 30: pages 1-2 " in said(bundle)
    assert "drawn in lines is left out: page 6 " in said(bundle)


def test_the_pages_with_a_readers_comments_are_named():
    file = io.BytesIO()
    with pdfium.PdfDocument(pdf(page_of(A), page_of(B))) as document:
        sheet = document[1]
        raw.FPDFPage_CloseAnnot(raw.FPDFPage_CreateAnnot(sheet, raw.FPDF_ANNOT_TEXT))
        document.save(file)
    assert "Comments and form fields are left out: page 2 " in said(convert(file.getvalue(), None))


def scan(seed):
    return Sheet().picture(0, 0, 612, 792, plan(seed))


def garbled(text):
    return page_of("".join(chr(ord(each) + 3) if each.islower() else each for each in text))


def test_pages_that_cannot_be_read_are_named():
    recognised = scan(3)
    for n, line in enumerate(wrapped(C)):
        recognised.text(LEFT, TOP + 12 * n, line, state="3 Tr")
    bundle = convert(pdf(page_of(A), scan(1), scan(2), garbled(B), recognised), None)
    assert "no words were read: pages 2-3 " in said(bundle)
    assert "nonsense: page 4 " in said(bundle)
    assert re.sub(r"!\[Page [23].*\n\n", "", bundle.source) == f"{A}\n\n{C}\n"


def too_long():
    sheet = Sheet()
    sheet.lines(LEFT, TOP, [" ".join(["incomprehensibilities"] * 18)] * 180, size=3)
    return pdf(*[sheet] * 8)


REFUSED = {
    "cut short": (lambda: pdf(page_of(A))[:300], None, "damaged"),
    "locked": (lambda: pdf(page_of(A), password="fnord"), None, "locked with a password"),
    "scanned": (lambda: pdf(scan(1), scan(2)), None, "scanned"),
    "stamped": (
        lambda: pdf(*(scan(n).text(20, 780, "Order 12") for n in range(3))),
        None,
        "scanned",
    ),
    "garbage": (lambda: pdf(garbled(A)), None, "nonsense"),
    "after the end": (lambda: pdf(page_of(A), page_of(B)), range(3, 4), "only 2 pages"),
    "past the end": (lambda: pdf(page_of(A), page_of(B)), range(2, 41), "only 2 pages"),
    "too long": (too_long, None, "300,000 characters.*`pages`, such as 1-3"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_refusal_names_its_cause(case):
    make, pages, cause = REFUSED[case]
    with pytest.raises(Refusal, match=cause):
        convert(make(), pages)


def test_a_pdf_that_only_forbids_copying_is_read():
    assert convert(pdf(page_of(A), password=""), None).source == f"{A}\n"


MARKS = [
    *("Read to the players", "The vat (read aloud)", "Box text - if they ask"),
    *("Read aloud:", "READ ALOUD", "Boxed text: The vat hums.", "For one player: It winks."),
    *("\u2022 Read aloud: It hums.", "> It hums.", "[quote]", "[!quote] It hums.", "{{descriptive"),
    *("Secret society missions", "Orders:", "Communists: Drain it.", "Anyone: Drain it."),
    *("Troubleshooters", "NPCs", "NPC: Vic-B-ZAP-4", "Violence 99", "Management 08, Stealth 45"),
    *("Equipment", "\u2022 Mop (Q9Z impact)", "Form: Exit visa", "1. Who drained it?"),
    *("Tension: 40", "Tension level: 5", "Cast: Nobody Known", "Location: The traitor's lair"),
    *(
        "Scene 2: The vat",
        "Scene 3 (Tension 77)",
        "Quarrel: The plug",
        "<!-- who reads: players -->",
    ),
]


@pytest.mark.parametrize("seed", [0, 2, 5, 8, 11, 13])
def test_nothing_that_is_printed_is_for_players_or_has_the_book_refused(seed):
    chance, book = random.Random(seed), Book()
    for number, mark in enumerate(chance.sample(MARKS, len(MARKS))):
        if chance.random() < seed / 14:
            book.heading(mark, chance.choice([10, 14, 18]))
        else:
            book.paragraph(mark)
        if chance.random() < 0.5:
            book.paragraph(prose(number, 1))
    source = convert(pdf(*book.sheets), None).source
    assert "Scene 3 (Tension 77)" in source
    document = read(with_name(source, "_.pdf", converted=True))
    assert [b for page in document.pages for b in page.blocks if not isinstance(b, GmText)] == []
    assert not any([document.orders, document.quarrels, document.characters, document.forms])
    assert not any(page.scene and "lair" in page.scene.location for page in document.pages)


def test_the_gm_still_sees_what_the_book_says_to_read_aloud():
    sheet = page_of("# The vat", "Tension level: 5", f"Read aloud: {A}", "# Secret orders", B)
    first, second = read(convert(pdf(sheet), None).source).pages
    assert first.scene.tension == 5
    assert first.blocks == (GmText(f"*Read aloud.*\n\n{A}"),)
    assert (second.title, second.blocks) == ("Secret orders", (GmText(B),))
    assert [each.words for each in second.paragraphs] == [B]


def test_a_kept_heading_works_once_the_gm_takes_the_comment_away():
    source = convert(pdf(page_of("# Orders", "Anyone: Drain the vat.")), None).source
    assert not read(source).orders
    assert read(source.replace(" <!-- who reads: only me -->", "")).orders
