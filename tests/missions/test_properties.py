"""What holds for any document at all."""

import re

from hypothesis import given, reject, settings
from hypothesis import strategies as st

from bot.files.mission_files import pack_up, unpack
from rules.base.replies import Refusal
from rules.base.text import length
from rules.kernel.shelf import Picture
from rules.missions.document.model import PAGE_BLOCKS, PAGE_SOURCE, PAGE_TEXT, Bundle, Handout
from tests.missions.samples import PNG, SAMPLE, read

MARKS = [
    "\n", "\n", "\n\n", "\n\n", " ", "# ", "## ", "> ", "- ", "1. ", "  ", "**", "*", "_", "`",
    "```", "|", "\n|-|-|\n", "\n---\n", "[", "]", "(", ")", ":", ", ", ". ", "\\", "😀", "@",
    "everyone", "<@1>", "<b>", "&#64;", "![a](a.png)", "[[b]]", "[!note]", "Read aloud: ", "GM: ",
    "\x01",
]  # fmt: skip
LINES = [f"\n{line}\n" for line in SAMPLE.splitlines()] + [
    "\n## Gear\n",
    "\n## Form: A\n",
    "Truth: ",
]
pieces = st.sampled_from(MARKS) | st.sampled_from(LINES) | st.text(max_size=4)
repeated = st.builds(lambda piece, times: piece * times, pieces, st.sampled_from([1, 1, 1, 7, 150]))
documents = st.lists(pieces | repeated, max_size=30).map("".join)


def read_or_reject(source):
    try:
        return read(source)
    except Refusal:
        reject()


def shown(page):
    return [block.markdown for block in page.blocks if not isinstance(block, Handout)]


@settings(max_examples=150, deadline=None, derandomize=True)
@given(documents)
def test_pages_fit_cover_the_source_and_mention_nobody(source):
    document = read_or_reject(source)
    assert "".join(source[page.start : page.end] for page in document.pages) == source
    for page in document.pages:
        assert length(document.source_of(page)) <= PAGE_SOURCE
        assert sum(map(length, shown(page))) <= PAGE_TEXT
        assert len(page.blocks) <= PAGE_BLOCKS
        assert all(text.strip() for text in shown(page))
        assert not re.search(r"@(everyone|here)|<@[!&]?\d", " ".join(shown(page)))
        assert document.source_with(page, document.source_of(page)) == source


@settings(max_examples=100, deadline=None, derandomize=True)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(
                [
                    "\n",
                    "\n\n",
                    "\n> ",
                    "\n- ",
                    "\n      - ",
                    " | ",
                    "\n|-|\n",
                    "\n```\n",
                    "\n" + "> - " * 12,
                ]
            ),
            st.sampled_from(["{}", "**{}**", "[{}](https://a.org)", "<i>{}</i>", "`{}`"]),
            st.sampled_from([1, 3, 400]),
        ),
        max_size=12,
    )
)
def test_no_word_is_lost_or_moved(parts):
    numbers = iter(range(10**6))
    source = "# A\n\n## B\n\nText.\n\n" + "".join(
        start + "x " + style.format(" ".join(f"w{next(numbers)}" for _ in range(words)))
        for start, style, words in parts
    )
    text = " ".join(text for page in read(source).pages for text in shown(page))
    assert list(dict.fromkeys(re.findall(r"w\d+", text))) == re.findall(r"w\d+", source)


TARGETS = [
    "map.png", "Map.png", "a/map.png", "../up.png", "/root.jpg", "C:%5Cx.png",
    "caf%C3%A9%20plan.png", ".hidden.png", "notes.md", "https://a.org/map.png", "",
    "__MACOSX/a.png",
]  # fmt: skip


@settings(max_examples=80, deadline=None, derandomize=True)
@given(st.text("aé😀 \n#>*", max_size=30), st.dictionaries(st.sampled_from(TARGETS), st.booleans()))
def test_a_download_loads_back_the_same(text, targets):
    source = SAMPLE + text + "".join(f"\n\n![]({target})" for target in targets)
    document = read(source)
    pictures = {
        handout.name: Picture(PNG + handout.name.encode(), "png")
        for handout, has in zip(document.handouts[1:], targets.values(), strict=True)
        if has
    }
    name, data = pack_up(document.title, Bundle(source, pictures))
    assert name == ("the-quiet-lift.zip" if pictures else "the-quiet-lift.md")
    assert unpack(name, data) == Bundle(source, pictures)
