"""The source as short rows, without what is meant for other programs.

A row is a line of the source, or a part of a long one. A page can begin at any row.
"""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from rules.base.replies import Refusal
from rules.reading.markdown.containers import Container, containers_in

MOST_LINES = 20_000
LONGEST_ROW = 1_000
CONTINUED = "\x01"
"""Begins the later rows of a long line, so that none is taken for a heading or a list."""
VEIL, UNVEIL = "\u2e04", "\u2e05"
"""Where a container begins and ends in a row. As punctuation, they leave emphasis as it is."""
UNCLOSED_COMMENT = "<!--"
"""The name of the container that stands for a comment whose end is not known."""
_HIDDEN = "\x02"
_PICTURES_IN_A_ROW = 3

FRONT_MATTER = re.compile(
    r"\A\s*+(---|\+\+\+)[ \t]*\n(?=[\w-]+ ?[:=])"
    r"((?>(?:[\w\"' -]{1,40}[:=].*|[ \t\[-].*|#.*(?!\n\n)|)\n){1,200}?)(?:\1|\.\.\.)[ \t]*$",
    re.MULTILINE,
)
_CONTROL = re.compile(
    r"\x1b\[[0-9;]{0,20}m|[\x00-\x08\x0b-\x1f\x7f\u200b\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff"
    rf"{VEIL}{UNVEIL}]"
)
_ODD_SPACE = re.compile(r"[\x85\xa0\u2000-\u200a\u2028\u2029\u202f\u3000]")
_TAG = re.compile(
    r"\{%[^\n{}]{0,300}%\}"  # Jekyll
    r"|\{\{[<%][^\n{}]{0,300}[>%]\}\}"  # Hugo
    r"|\{\{ ?(?:site|page)\.[^\n{}]{0,100}\}\}"
    r"|\{(?:: ?[.#a-z]|[.#][a-z])[^\n{}]{0,100}\}"  # Classes and anchors
    r"|\{(?:width|height|position|top|bottom|left|right|float|(?:margin|padding)[a-z-]{0,7}) ?[=:]"
    r" ?[\"']?(?:[-.0-9]|a[bu]|rel|left|right)[^{}]{0,300}\}"  # A picture's size and place
    r"|^(?::{3,}(?: ?[\w-]+)?|\{\{[\w,:#-]{0,100}|\}\}|:+|\[TOC\])[ \t]*$"
    r"|(?<![^\s>])\\(?:(?:new|clear)?page|column)(?:break)?(?:Num)?(?![^\s\x02])"
    r"|^\{\{(?:pageNumber|footnote )[^\n{}]{0,200}\}\}"  # The Homebrewery
    r"|(?<![^\s>\x02])\^(?![0-9]{1,3}\b(?!-))[A-Za-z0-9-]{2,60}(?=[ \t\x02]*$)",  # A block's id
    re.MULTILINE,
)
_FENCED_WHOLE = re.compile(r"\A\s*```(?:markdown|md)[ \t]*$", re.MULTILINE)
_PICTURE = re.compile(r"!\[|<img", re.IGNORECASE)
END_OF_FILE = "<!-- end of file -->"
"""Follows each of several files that were joined, so that its syntax ends with it."""
NAMES_A_FILE = "<!-- one file -->"
"""Ends the heading of a file in a roster's folder: what is under it is about one person."""
WHO_READS = re.compile(r"(?i) ?<!-- ?who reads: ?([\w ]{1,40}?) ?-->")
_ENDS = {
    "<!--": "-->",
    "%%": "%%",
    "<style": "</style>",
    "<script": "</script>",
    "{% comment %}": "{% endcomment %}",
}
_START = re.compile(r"<!--|(?<![0-9])%%|<style\b|<script\b|\{% comment %\}")
_CODE = re.compile(r"(?m)^[> ]*```[^`\n]*\n[^`]*^[> ]*```|`[^`\n]+`")
_HEADING = re.compile(r"(?m)^#{1,6} ")


class Comment(NamedTuple):
    start: int
    end: int
    certain: bool = True
    """False if it may be no comment, or may end elsewhere."""


def _comments_in(file: str) -> Iterator[Comment]:
    text = _CODE.sub(lambda code: code[0].replace("%", " "), file) if "%%" in file else file
    last_ends = {start: text.rfind(end) for start, end in _ENDS.items()}
    headings, done = [found.start() for found in _HEADING.finditer(text)], 0
    for start in _START.finditer(text):
        if start.start() < done:
            continue
        if last_ends[start[0]] < start.end():
            yield Comment(start.start(), len(text), certain=False)
            continue
        closer = _ENDS[start[0]]
        done = text.index(closer, start.end()) + len(closer)
        yield Comment(start.start(), done)
        passed = bisect_right(headings, done)
        if closer == "%%" and passed > bisect_left(headings, start.start()):
            # It may have been left open, and closed by the start of the next. Files that an
            # earlier release joined have no END_OF_FILE to tell by.
            next_heading = headings[passed] if passed < len(headings) else len(text)
            if (other := text.find("%%", done, next_heading)) > 0:
                yield Comment(done, other + len(closer), certain=False)
                done = other + len(closer) if other == last_ends[closer] else done


class SourceRow(NamedTuple):
    offset: int
    number: int
    text: str
    box: int = 0
    """The same for each row between a pair of tags that mark text to read aloud, or else 0."""
    veil: str = ""
    """The names of any other containers that it is in, wholly or from a `VEIL` to an `UNVEIL`."""
    begins_veiled: bool = False
    choices: tuple[str, ...] = ()
    """What the GM has settled about who reads its line."""
    end: int = 0
    """The offset at which its line's text ends, before any comment."""
    is_gap: bool = False
    """Whether its line is empty in the source too."""
    ends_file: bool = False
    names_file: bool = False

    @property
    def is_kept(self) -> bool:
        """Whether the GM has chosen to keep the whole passage for themself."""
        return "only me" in self.choices

    @property
    def given_to(self) -> str:
        """`players` or `one player`, if the GM has chosen either for the whole of its line."""
        return next((each for each in self.choices if each in ("players", "one player")), "")


class Rows(NamedTuple):
    rows: list[SourceRow]
    title: str
    """From the front matter."""
    comments: list[int]
    """The lines on which comments begin."""


def rows_of(source: str) -> Rows:
    if source.count("\n") > MOST_LINES:
        raise Refusal(f"That text has more than {MOST_LINES:,} lines, which is the limit.")
    # Each step keeps the length, so that an offset in the text is one in the source.
    text = _CONTROL.sub(lambda found: _hidden(found[0]), _ODD_SPACE.sub(" ", source))
    title = ""
    if front := FRONT_MATTER.match(text):
        named = re.search(r"^title ?[:=](.*)", front[2], re.MULTILINE | re.IGNORECASE)
        title = named[1].replace(_HIDDEN, "").strip(" \"'") if named else ""
        text = _hidden(front[0]) + text[front.end() :]
    if (fence := _FENCED_WHOLE.match(text)) and text.rstrip().endswith("\n```"):
        end = text.rindex("```")
        text = _hidden(fence[0]) + text[fence.end() : end] + _hidden(text[end:])
    choices: defaultdict[int, list[str]] = defaultdict(list)
    for number, line in enumerate(text.split("\n"), 1):
        if "<!--" in line:
            choices[number] += (choice.lower() for choice in WHO_READS.findall(line))
    text = text.replace(NAMES_A_FILE, _hidden(NAMES_A_FILE))
    text, comments, containers = _by_file(WHO_READS.sub(lambda c: _hidden(c[0]), text))
    text = _TAG.sub(lambda tag: _hidden(tag[0]), text)
    return Rows(list(_cut(source, text, _Containers(containers), choices)), title, comments)


def _hidden(text: str) -> str:
    return "\n".join(_HIDDEN * len(line) for line in text.split("\n"))


def _by_file(text: str) -> tuple[str, list[int], list[Container]]:
    """The text without its comments, the lines on which those begin, and its containers."""
    files, lines, containers, offset, line = [], [], [], 0, 1
    for file in text.split(END_OF_FILE):
        parts, found, done = [], [], 0
        for start, end, certain in _comments_in(file):
            if not certain:
                found.append(Container(start, end, UNCLOSED_COMMENT))
                continue
            lines.append(line + file.count("\n", done, start))
            line += file.count("\n", done, end)
            parts += [file[done:start], _hidden(file[start:end])]
            done = end
        files.append("".join(parts) + file[done:])
        found += containers_in(files[-1])
        containers += [c._replace(start=c.start + offset, end=c.end + offset) for c in found]
        offset, line = offset + len(file) + len(END_OF_FILE), line + file.count("\n", done)
    return _hidden(END_OF_FILE).join(files), lines, containers


class _Containers:
    """Follows the rows through the containers, in order."""

    def __init__(self, containers: list[Container]) -> None:
        edges = [(c.start, 1, c) for c in containers] + [(c.end, -1, c) for c in containers]
        self._edges = deque(sorted(edges))
        self._veils: Counter[str] = Counter()
        self._boxes = self._box = 0

    def row(self, offset: int, number: int, text: str) -> tuple[str, int, str, bool]:
        """Its text, box, veil and whether it begins veiled."""
        if not self._edges:
            return text.replace(_HIDDEN, ""), 0, "", False
        begins_veiled, box = bool(self._veils), self._box if self._boxes else 0
        names, parts, done = list(islice(reversed(self._veils), 3)), [], 0
        while self._edges and self._edges[0][0] <= offset + len(text):
            at, step, container = self._edges.popleft()
            if container.is_box:
                self._box = self._box if self._boxes else number
                self._boxes, box = self._boxes + step, self._box
                continue
            was_veiled = bool(self._veils)
            self._veils[container.name] += step
            if not self._veils[container.name]:
                del self._veils[container.name]
            names.append(container.name)
            if was_veiled != bool(self._veils):
                parts += [text[done : at - offset], UNVEIL if was_veiled else VEIL]
                done = at - offset
        shown = ("".join(parts) + text[done:]).replace(_HIDDEN, "")
        # At the start of a row, a mark would hide its quote or its heading.
        if edges := re.match(rf"[\s>]*[{VEIL}{UNVEIL}]+", shown):
            begins_veiled = edges[0].endswith(VEIL)
            shown = edges[0].rstrip(VEIL + UNVEIL) + shown[edges.end() :]
        return shown, box, ", ".join(sorted(set(names))[:3]), begins_veiled


def _cut(
    source: str, text: str, containers: _Containers, choices: dict[int, list[str]]
) -> Iterator[SourceRow]:
    offset = 0
    for number, line in enumerate(text.split("\n"), 1):
        start, begun = 0, False
        of_line = (
            tuple(choices.get(number, ())),
            offset + len(line.rstrip(f"{_HIDDEN}\\ \t")),
            not line.strip(),
            END_OF_FILE in source[offset : offset + len(line)],
            NAMES_A_FILE in source[offset : offset + len(line)],
        )
        while True:
            end = start + _row_length(line[start : start + LONGEST_ROW + 1])
            shown, *within = containers.row(offset + start, number, line[start:end])
            shown = CONTINUED + shown if begun else shown
            yield SourceRow._make((offset + start, number, shown, *within, *of_line))
            start, begun = end, begun or bool(shown.strip())
            if start >= len(line):
                break
        offset += len(line) + 1


def _row_length(text: str) -> int:
    for picture in islice(_PICTURE.finditer(text), _PICTURES_IN_A_ROW, None):
        return picture.start()
    if len(text) <= LONGEST_ROW:
        return len(text)
    for gap in (". ", " "):
        if (found := text.rfind(gap, LONGEST_ROW // 2, LONGEST_ROW)) > 0:
            return found + len(gap)
    return LONGEST_ROW
