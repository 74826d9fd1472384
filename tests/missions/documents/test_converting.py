"""Loading a document through the child process, its pages, and the title that its name gives."""

import asyncio

import psutil
import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.files.converting import runner
from bot.files.converting.jobs import Job
from rules.base.replies import Refusal
from rules.reading.page_ranges import page_range
from tests import lift
from tests.missions.documents.word_files import docx, drawing, p, picture
from tests.missions.samples import zipped
from tests.table import downloads

SLOW = Job("web", b"<p>Otis did it" * 500_000)


def children():
    return [c for c in psutil.Process().children() if "converting.child" in " ".join(c.cmdline())]


async def test_a_word_file_loads_in_two_interactions_and_plays(xp):
    notes = docx(
        p("Scene: The lobby", style="heading 1"),
        p("Read aloud: It hums. ", "<w:r><w:rPr><w:vanish/></w:rPr><w:t>Bees.</w:t></w:r>"),
        p("> Otis did it.", style="Quote"),
        p(drawing("a.png")),
        media={"a.png": picture()},
    )
    file = ("The_Quiet_Lift.zip", zipped({"draft.docx": notes, "map.psd": "x"}))
    preview = await xp.gm.do("mission", file=file)
    for words in ("The Quiet Lift", "1 scene", "1 handout", "Hidden text", "map.psd"):
        assert words in preview.text
    page = await xp.gm.press("Confirm", preview)
    assert "Otis did it" in page.text
    await xp.gm.press("Begin scene", page)
    assert "It hums." in xp.channel_text
    assert not any(words in xp.channel_text for words in ("Bees", "Otis", "Quiet"))
    assert not children()


@pytest.mark.logs_errors
async def test_a_child_that_fails_changes_nothing_and_logs_none_of_the_text(xp, caplog):
    broken = docx(p('<w:r><w:footnoteReference w:id="Otis did it"/></w:r>'))
    await xp.refused(xp.gm.do("mission", file=("a.docx", broken)), "may be damaged")
    assert "KeyError" in caplog.text
    assert "Otis" not in caplog.text


@pytest.mark.parametrize(
    ("caps", "cause"),
    [(runner.Caps(seconds=0.1), "0.1 seconds"), (runner.Caps(memory=2**23), "8 MiB of memory")],
)
async def test_a_child_that_passes_a_cap_is_ended(caps, cause):
    with pytest.raises(Refusal, match=cause):
        await runner.convert(SLOW, caps)
    assert not children()


async def test_a_child_has_no_secrets_and_ends_with_its_task(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "hunter2")
    task = asyncio.create_task(runner.convert(SLOW))
    while not (running := children()):  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    assert "hunter2" not in str(running[0].environ())
    task.cancel()
    await asyncio.wait([task])
    assert not running[0].is_running()


async def test_other_uploads_do_not_wait_for_conversions(xp):
    converting = xp.room.bot.pipeline.converting
    async with converting.slot(1), converting.slot(2):
        assert "The Quiet Lift" in (await lift.load(xp.gm)).text


@pytest.mark.parametrize(
    "typed", ["12-40", "12–40", " 12 to 40", "p. 12-40", "pp.12 - 40", "Pages 12—40", "p12..p40"]
)
def test_ways_to_write_pages(typed):
    assert page_range(typed) == range(12, 41)


def test_pages_with_one_number():
    assert (page_range("12"), page_range("-3")) == (range(12, 13), range(1, 4))
    assert page_range("12-")[:9999] == page_range("12 to the end")[:9999] == range(12, 10_011)


async def test_pages_that_cannot_be_taken_are_refused(xp):
    book = ("a.pdf", b"%PDF-1.7")
    for options, cause in [
        ({"file": book, "pages": "40-12"}, "backwards"),
        ({"file": book, "pages": "0-3"}, "counted from 1"),
        ({"file": book, "pages": "1, 5"}, "such as 12-40"),
        ({"pages": "12"}, "Give the"),
        ({"file": ("a.pdf", docx(p("Hello."))), "pages": "12"}, "only for a PDF"),
        ({"file": lift.file(), "pages": "12"}, "only for a PDF"),
    ]:
        await xp.refused(xp.gm.do("mission", **options), cause)
    await xp.refused(xp.ann.do("mission", pages="x"), "Only this game's GM")


async def test_with_no_title_the_files_name_is_the_title_and_is_never_told(xp):
    text = b"Tension: 4\n\n> It hums.\n\n![](map.png)"
    preview = await xp.gm.do("mission", file=("Otis_did_it.txt", text))
    assert "Otis did it" in preview.text
    assert "Line 5: The picture" in preview.text
    page = await xp.gm.press("Confirm", preview)
    assert "file name" not in page.text
    ((name, copy),) = (await downloads(await xp.gm.press("Download", page))).items()
    assert name == "otis-did-it.md"
    page = await lift.load(xp.gm, ("copy.md", copy.encode() if isinstance(copy, str) else copy))
    assert "Otis did it" in page.text
    await xp.gm.press("Begin scene", page)
    assert "It hums." in xp.channel_text
    seen = [(await xp.ann.do(command)).text for command in ("log", "inbox", "sheet", "team")]
    await xp.gm.do("undo")
    assert "Otis" not in " ".join([*seen, xp.channel_text])


def test_check_mission_takes_pages_and_names_the_mission(tmp_path):
    (notes := tmp_path / "Lift 9.txt").write_text("It hums.")
    assert CliRunner().invoke(main, ["check-mission", str(notes)]).output.startswith("Lift 9\n")
    result = CliRunner().invoke(main, ["check-mission", str(notes), "--pages", "2-3"])
    assert (result.exit_code, "only for a PDF" in result.output) == (1, True)
