"""What a Word file or a web page becomes. These convert in the test's own process."""

import base64
import io
from html import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from bot.files import mission_files
from bot.files.converting import child
from bot.files.converting.plain_text import escaped
from rules.base.replies import Refusal
from tests.missions.documents.word_files import (
    BULLETS,
    NUMBERS,
    SCENES,
    docx,
    drawing,
    p,
    picture,
    run,
    table,
    text_box,
)
from tests.missions.samples import aloud, for_gm, read, zipped

TRUTH = "the bees did it"
FOOTNOTE = '<w:r><w:footnoteReference w:id="1"/></w:r>'


def converted(data, name="a.html"):
    data = data.encode() if isinstance(data, str) else data
    return child.convert(mission_files.opened(name, data).job)


def said(bundle):
    return " ".join(notice.text for notice in bundle.notices)


def test_a_word_file_keeps_its_shape_and_its_order():
    bundle = converted(
        docx(
            p("The Quiet Lift", style="Title"),
            p("Contents"),
            p("The lobby", "<w:r><w:tab/></w:r>", "2", style="toc 1"),
            p("The lobby", style="Room", listed=SCENES),
            p("It is ", run("ve", "<w:b/>"), run("ry ", "<w:b/>"), "quiet.", FOOTNOTE),
            p("Wait", listed=NUMBERS),
            p("Nothing comes.", text_box(p("A sidebar."))),
            p("Knock", listed=NUMBERS),
            table(["Roll", "Who", "Mood"], ["1", p("Otis") + p("a guard"), "Sour"]),
            table([p("A box.") + p("a mop", listed=BULLETS)]),
            p("The shaft", style="heading 2"),
            p(drawing("plan.png")),
            footnote="Too quiet.",
            media={"plan.png": picture()},
        )
    )
    assert bundle.source.split("\n\n") == [
        "# The Quiet Lift",
        "## Scene 1: The lobby",
        r"It is **very** quiet.\[^1\]",
        "1. Wait",
        "Nothing comes.",
        "---",
        "A sidebar.",
        "---",
        "2. Knock",
        "| Roll | Who | Mood |\n| --- | --- | --- |\n| 1 | Otis; a guard | Sour |",
        "A box.",
        "- a mop",
        r"&#91;^1\]: Too quiet.",
        "### The shaft",
        "![Plan](picture-1.png)\n",
    ]
    assert bundle.pictures["picture-1.png"].data == picture()
    assert said(bundle) == "Left out: the table of contents."


def test_marks_that_were_typed_in_word_work_as_in_a_text_file():
    source = converted(
        docx(
            p("Lobby", style="heading 1"),
            table([run("Tension:", "<w:b/>"), "4"], ["Location", "Lift 9"]),
            p(run("Read ", "<w:b/>"), run("aloud:", "<w:b/>"), f"It hums. GM: {TRUTH}."),
            p("Read aloud:"),
            table(["The doors open."]),
            p(text_box(p("Read aloud: Ding."))),
            p(TRUTH),
            p("Troubleshooters", style="heading 1"),
            p("Ivy\u2011R\u2011LEE\u20111", style="heading 2"),
            p("Violence 9"),
            p("Orders", style="heading 1"),
            p("Ivy: Stop {rival}."),
            p("Gear", style="heading 1"),
            p("•\tMop"),
            p("- Bucket"),
            p("Form: Visa", style="heading 1"),
            p("1. Which floor?"),
            p("2. Why?"),
        )
    ).source
    document = read(source)
    assert (document.pages[0].scene.tension, document.pages[0].scene.location) == (4, "Lift 9")
    assert aloud(source) == ["It hums.", "The doors open.", "Ding."]
    assert [block.name for block in document.characters] == ["Ivy-R-LEE-1"]
    assert [order.text for order in document.orders] == ["Stop {rival}."]
    assert [item.name for item in document.gear] == ["Mop", "Bucket"]
    assert document.forms[0].questions == ("Which floor?", "Why?")


TYPED = [
    f"> {TRUTH}",
    f"\u200b> {TRUTH}",
    f"- > {TRUTH}",
    f"> [!quote] {TRUTH}",
    f"[quote]{TRUTH}[/quote]",
    f"::: quote\n{TRUTH}\n:::",
    f"{{{{descriptive\n{TRUTH}\n}}}}",
    f'<div class="descriptive">\n{TRUTH}\n</div>',
    f"{TRUTH} <!-- who reads: players -->",
]
NEVER_PUBLIC = [
    *(docx(*map(p, text.split("\n"))) for text in TYPED),
    *(f"<pre>{escape(text)}</pre>" for text in TYPED),
    docx(p(TRUTH, style="Quote")),
    docx(p(TRUTH, " <!", "-- who reads: players -", "->")),
    docx(p(drawing("a.emf"), f"> {TRUTH}"), media={"a.emf": b"junk"}),
    docx(p("Read aloud:"), p(drawing("a.emf")), p(TRUTH), media={"a.emf": b"junk"}),
    docx(p("Read aloud: ", drawing("a.emf")), p(TRUTH), media={"a.emf": b"junk"}),
    docx(p("Read aloud:"), p("<w:del><w:r><w:delText>Hi.</w:delText></w:r></w:del>"), p(TRUTH)),
    docx(p("Read aloud: ", "<w:del><w:r><w:delText>Hi.</w:delText></w:r></w:del>"), p(TRUTH)),
    docx(p(run("Read aloud:", "<w:strike/>"), f" {TRUTH}")),
    docx(p(run("Read aloud:", "<w:vanish/>")), p(TRUTH)),
    f"<p><span hidden>Read aloud:</span> {TRUTH}",
    docx(p("Read aloud: Hello."), p(TRUTH, listed=BULLETS)),
    docx(p("Read aloud:"), p("Hello."), p(f"1. {TRUTH}")),
    docx(p("Read aloud:", text_box(p(TRUTH)))),
    docx(p(text_box(p("Read aloud:"))), p(TRUTH)),
    docx(table(["Notes", "Read aloud"], [TRUTH, "Hello"])),
    docx(table(["Read aloud: Hello.", TRUTH], ["a", "b"])),
    docx(p("Read aloud: Hello. ", run(TRUTH, "<w:vanish/>"))),
    docx(p("Read aloud:"), p(TRUTH, style="Whispered"), p(TRUTH)),
    docx(p("Read aloud: Hello.", run(f"“{TRUTH}”", "<w:dstrike/>"), "Bye.")),
    docx(p("Read aloud: Hello.", FOOTNOTE), footnote=TRUTH),
    f"<p><blockquote>{TRUTH}</blockquote>",
    f'<div class="descriptive">{TRUTH}</div>',
    f"<p>{TRUTH} <!-- who reads: players --></p>",
    f'<p><a href="https://a.example">quote</a>{TRUTH}[/quote]</p>',
    f"<p>Read aloud: Hello. <span hidden>{TRUTH}</span></p>",
    f"<p>Read aloud: Hello. <span class='big gm-only'>{TRUTH}</span></p>",
    f"<style>p .c1 {{display: none !important}}</style><p>Read aloud: Hi. <u class=c1>{TRUTH}",
    f"<style>.c1{{text-decoration:line-through}}</style><p>Read aloud: Hi.<u class=c1>{TRUTH}",
    f"<style>@media screen {{u {{display: none}}}}</style><p>Read aloud: Hi. <u>{TRUTH}",
    f"<p>Read aloud:</p><audio src=speech.mp3></audio><p>{TRUTH}",
    f"<p>Read aloud:</p><details><p>{TRUTH}</p></details>",
]


@pytest.mark.parametrize("case", range(len(NEVER_PUBLIC)))
def test_a_conversion_never_makes_text_public(case):
    source = converted(NEVER_PUBLIC[case]).source
    assert TRUTH not in " ".join(aloud(source))
    assert any(TRUTH in each.words for page in read(source).pages for each in page.paragraphs)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from([*"\\*_~`|[]<>#+=:-{}%&!^.() a1", "&lt;", "<b>", "\\page"])))
def test_escaped_text_stays_text(pieces):
    text = " ".join(f"{''.join(pieces)} end".split())
    (page,) = read(f"# A\n\n{escaped(text)}\n\n## B\n").pages
    assert [each.words for each in page.paragraphs] == [
        text.replace("<!--", "<!\u2013").replace("-->", "\u2013>")
    ]


def test_comments_and_tracked_deletions_are_left_out_with_a_word():
    deleted = f"<w:del><w:r><w:delText>{TRUTH}</w:delText></w:r></w:del>"
    comment = '<w:r><w:commentReference w:id="0"/></w:r>'
    bundle = converted(docx(p("Read aloud: ", deleted, f"<w:ins>{run('Hi.')}</w:ins>", comment)))
    assert bundle.source == "Read aloud: Hi.\n"
    assert said(bundle) == "Left out: comments, tracked deletions."


def test_a_cross_reference_keeps_its_words():
    field = f'<w:fldSimple w:instr="REF lair">{run("Room 4")}</w:fldSimple>'
    assert converted(docx(p("See ", field, "."))).source == "See Room 4.\n"


def test_no_picture_refuses_the_file(tmp_path):
    (private := tmp_path / "private.png").write_bytes(picture(shade=99))
    media = {f"{n}.png": picture(shade=n) for n in range(31)} | {
        "dot.png": picture(16, 16),
        "old.wmf": b"\xd7\xcd\xc6\x9a" + bytes(50),
        "scan.tiff": picture(300, 200, "TIFF"),
        "heavy.png": picture(200, 200) + bytes(2**23),
    }
    body = [*(p(drawing(name)) for name in media), p(drawing(private.as_uri(), how="link"))]
    bundle = converted(docx(*body, media=media, links=[private.as_uri()]))
    sizes = [Image.open(io.BytesIO(each.data)).size for each in bundle.pictures.values()]
    assert sizes == [(100, 80)] * 28 + [(300, 200), (200, 200)]
    assert all(len(each.data) < 2**20 for each in bundle.pictures.values())
    assert [each.name for each in read(bundle.source).handouts][30:] == ["linked picture"]
    for cause in ("3 pictures: past", "1 picture: too small", "1 picture: damaged, or of a kind"):
        assert cause in said(bundle)


def test_what_was_cropped_from_a_picture_is_not_kept():
    bundle = converted(docx(p(drawing("a.png", crop='r="25000"')), media={"a.png": picture()}))
    assert bundle.source == "![Plan](picture-1.png)\n"
    assert Image.open(io.BytesIO(bundle.pictures["picture-1.png"].data)).size == (75, 80)


def test_a_web_page_loses_what_is_not_its_text():
    inside = base64.b64encode(picture()).decode()
    bundle = converted(
        "<!-- saved from url=(0014)about:internet --><!DOCTYPE html><title>Site</title>"
        "<script>var a</script><nav><a href=/>Home</a></nav>"
        "<table><tr><td><h1>Café <a href='#top'></a></h1>"
        + "<p><a href='#a'>A part</a> ... 3"
        * 3
        + "<p>One\nline<br>and <b>another</b>s<p>See <a href='https://a.example/(b)'>this</a>!"
        f"<ul><li>Mop<ul><li>wet</ul><li>Bucket</ul><td><img src='data:image/png;base64,{inside}'>"
        "<p><img src='https://a.example/map.png' alt=Map><img src=dot.gif width=1></table>",
        "page.txt",
    )
    assert bundle.source.split("\n\n") == [
        "# Café",
        "One line  \nand <b>another</b>s",
        "See [this](https://a.example/%28b%29)!",
        "- Mop\n  - wet\n- Bucket",
        "![](picture-1.png)",
        "![Map](https://a.example/map.png)\n",
    ]
    assert "menus, the table of contents" in said(bundle)


def test_the_zipped_web_page_of_google_docs():
    page = (
        "<html><head><style>.c1{font-weight:700}</style></head><body>"
        '<p class="c2 title"><span>Lift</span></p><h1><span class=c1>Lobby</span></h1>'
        "<p><span class=c1>Read aloud:</span><span>&nbsp;It hums.</span>"
        '<sup><a href="#cmnt1" id="cmnt_ref1">[a]</a></sup></p>'
        '<p>Why?<sup><a href="#ftnt1" id="ftnt_ref1">[1]</a></sup><img src="images/image1.png">'
        '<h1>Roof</h1><p>Wind.</p><hr><div><p><a href="#ftnt_ref1" id="ftnt1">[1]</a> Bees.</div>'
        f'<div><p><a href="#cmnt_ref1" id="cmnt1">[a]</a>{TRUTH}</p><p>Really.</p></div>'
    )
    bundle = converted(zipped({"Lift.html": page, "images/image1.png": picture()}), "Lift.zip")
    assert bundle.source == (
        "# Lift\n\n## Lobby\n\n**Read aloud:** It hums.\n\nWhy?\\[^1\\] ![](picture-1.png)\n\n"
        "&#91;^1\\]: Bees.\n\n## Roof\n\nWind.\n"
    )
    assert said(bundle) == "Left out: comments."


def test_a_web_page_that_word_saved():
    page = (
        '<html xmlns:o="urn:o"><head><meta http-equiv=Content-Type content="text/html; '
        'charset=windows-1251"><!--[if gte mso 9]><xml><o:Author>Al</o:Author></xml><![endif]-->'
        "</head><body><p class=MsoTitle>Лифт<o:p></o:p></p><p class=MsoToc1>Lobby 2</p>"
        "<p class=MsoListParagraph><![if !supportLists]><span style='font-family:Symbol'>·<span>"
        "&nbsp;&nbsp;</span></span><![endif]>Mop</p><p class=MsoNormal>Read aloud: Hi."
        f"<span class=msoDel><del>{TRUTH}</del></span><p><o:p>&nbsp;</o:p></p>"
        '<![if !vml]><img src="My%20lift_files/image001.png"><![endif]>'
    )
    files = {
        "Saved/My lift.htm": page.encode("cp1251"),
        "Saved/My lift_files/image001.png": picture(),
        "Saved/My lift_files/header.htm": "<html>",
    }
    bundle = converted(zipped(files), "a.zip")
    assert bundle.source == "# Лифт\n\n- Mop\n\nRead aloud: Hi.\n\n![](picture-1.png)\n"
    assert said(bundle) == "Left out: tracked deletions, the table of contents."


WHOLE = docx(p("Hello."))


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.pdf", WHOLE),
        ("a.doc", WHOLE),
        ("a.zip", zipped({"a.docx": WHOLE, "~$a.docx": "x", "README.txt": "Thanks!"})),
        ("a.doc", "<html><p>Hello.".encode("utf-16")),
    ],
    ids=range(4),
)
def test_a_file_goes_by_what_is_in_it(name, data):
    assert for_gm(converted(data, name).source) == "Hello."


BAD = {
    "damaged or incomplete": lambda: WHOLE[:-30],
    "Word file is damaged": lambda: zipped({"word/document.xml": "<w:doc"}),
    "Word file unpacks to more than 64 MiB": lambda: docx(media={"a": bytes(2**26)}),
    "no text": lambda: docx(p(" ")),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_word_file_is_refused_with_the_cause(cause):
    with pytest.raises(Refusal, match=cause):
        converted(BAD[cause](), "a.docx")


def test_where_headings_are_only_bold_a_plain_short_line_is_not_one():
    rooms = (p(run(f"Room {n}", "<w:b/>")) + p("Not sure yet") for n in (1, 2, 3))
    pages = read(converted(docx(*rooms)).source).pages
    assert [page.title for page in pages] == ["Room 1", "Room 2", "Room 3"]


def test_an_old_page_that_closes_no_tags():
    assert converted("<font size=2><p>Hello." * 600).source.count("Hello.\n") == 600


def test_a_hidden_heading_is_not_told_as_a_place():
    source = converted(
        docx(p(run("Scene: Lair", "<w:vanish/>"), style="heading 1"), p("Hi."))
    ).source
    assert read(source).pages[0].scene.location == "Somewhere"
