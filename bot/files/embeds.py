"""Obsidian's `![[Note]]`, `![[Note#Heading]]` and `![[Note#^block]]`, filled in from a vault.

A note may have been written for the GM alone. So whatever is not plainly for the place where it
lands goes in a container, which puts it in doubt wherever players would get it.
"""

import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby, takewhile
from typing import NamedTuple

from rules.missions.document.readings import says_it_is_private
from rules.reading.audiences.marks import begins_with_mark, is_private_title
from rules.reading.markdown.containers import is_private_container
from rules.reading.markdown.embeds import EMBED, stands_for_a_name
from rules.reading.markdown.rows import CONTINUED, FRONT_MATTER, UNVEIL, VEIL, rows_of
from rules.reading.names import fold
from rules.reading.statlines.quotes import begins_a_reading

_OPEN, _CLOSE = "{% embedded %}", "{% endembedded %}"
_HEADING = re.compile(r"(#{1,6}) +(.*)")
_QUOTE = re.compile(r"(?: {0,3}> ?)*")
_MARKS = re.compile(
    rf"(?i)[{CONTINUED}{VEIL}{UNVEIL}]|</?(?:div|section|aside|details|span|p)\b[^<>]*>|<!--|%%"
)
_FOR_THE_TABLE = re.compile(r"(?i)\[!(?:quote|read.?aloud)\]")
_DEEPEST = 4
_MOST_STEPS = 200_000
"""Lines and file names looked through, which bounds the work."""
_LONGEST_IN_NOTES = 4_000
"""Outside a quote, a longer one is only named. It has pages of its own."""


def shared_depth(chains: Iterable[Sequence[str]]) -> int:
    """How many folders they all begin with."""
    return len(list(takewhile(lambda level: len(set(level)) == 1, zip(*chains, strict=False))))


def nearest_to(note: str, paths: list[str]) -> str | None:
    """The one that shares most folders with the note, and is least deep. None if two tie."""

    def distance(path: str) -> tuple[int, int]:
        return -shared_depth([note.split("/")[:-1], path.split("/")[:-1]]), path.count("/")

    ranked = sorted(paths, key=distance)
    is_tie = len(ranked) > 1 and distance(ranked[0]) == distance(ranked[1])
    return ranked[0] if ranked and not is_tie else None


class _Line(NamedTuple):
    text: str
    """Without comments."""
    written: str
    level: int = 0
    is_private: bool = False
    """Whether something round it or above it, in its own note, keeps it from the players."""


def _lines_of(path: str, note: str) -> list[_Line]:
    written, front = note.split("\n"), FRONT_MATTER.match(note)
    is_private = any(map(is_private_title, posixpath.splitext(path)[0].split("/"))) or bool(
        front and is_private_container(front[2])
    )
    lines, private_level, is_marked, fenced = [], 0, False, False
    for number, group in groupby(rows_of(note).rows, lambda row: row.number):
        rows = list(group)
        text = _MARKS.sub("", "".join(row.text for row in rows))
        fenced ^= text.lstrip().startswith(("```", "~~~"))
        heading = None if fenced else _HEADING.match(text)
        level = len(heading[1]) if heading else 0
        if heading:
            is_marked, private_level = False, private_level if level > private_level else 0
            is_named = is_private_title(heading[2]) or _has_private_tag(heading[2])
            private_level = private_level or level * is_named
        is_marked |= _is_a_mark(text)
        is_kept = any(row.veil or row.choices for row in rows) or fenced
        text = f"> {text}" if rows[0].box and text.strip() else text
        is_held = is_private or is_marked or is_kept or bool(private_level)
        lines.append(_Line(text, written[number - 1], level, is_held))
    return lines


def _has_private_tag(text: str) -> bool:
    return any(map(is_private_container, re.findall(r"(?<!\S)#[\w/-]+", text)))


def _is_a_mark(text: str) -> bool:
    """Whether it may keep the rest of its section from the table."""
    words = re.sub(r"[*_>]", "", text).strip()
    is_callout = words.startswith("[!") and not _FOR_THE_TABLE.match(words)
    is_introduction = not text.startswith(">") and says_it_is_private(words[-200:])
    return is_callout or is_introduction or begins_with_mark(words) or _has_private_tag(words)


def _title(line: _Line) -> str:
    return _words(line.text) if line.level else ""


def _words(text: str) -> str:
    """Obsidian drops a heading's punctuation from a link to it."""
    return " ".join(re.findall(r"[^\W_]+", fold(text)))


def _excerpt(lines: list[_Line], anchor: str) -> list[_Line]:
    """Without the heading that names it."""
    if anchor.startswith("^"):
        return _block(lines, anchor)
    if not anchor:
        first = next((n for n, line in enumerate(lines) if line.text.strip()), 0)
        return lines[first + (lines[first].level == 1) :]
    start, level = 0, 0
    for wanted in filter(None, map(_words, anchor.split("#")[:6])):
        found = (n for n in range(start, len(lines)) if _title(lines[n]) == wanted)
        if not (start := next(found, -1) + 1):
            return []
        level = lines[start - 1].level
    return list(takewhile(lambda line: not 0 < line.level <= level, lines[start:]))


def _block(lines: list[_Line], name: str) -> list[_Line]:
    last = next((n for n, line in enumerate(lines) if line.written.split()[-1:] == [name]), -1)
    while last >= 0 and not lines[last].text.strip():  # A quote's id stands on a line below it.
        last -= 1
    first = last
    while first > 0 and lines[first - 1].text.strip() and not lines[first - 1].level:
        first -= 1
    return lines[first : last + 1] if last >= 0 else []


def _is_aloud(line: _Line) -> bool:
    return line.text.lstrip().startswith(">") or begins_a_reading(re.sub("[#*_]", "", line.text))


def _held(lines: list[_Line], *, in_quote: bool) -> Iterator[tuple[bool, str]]:
    """A note that says which of its text is read aloud says that the rest is not."""
    is_plain = in_quote and not any(map(_is_aloud, lines))
    is_later = is_held = False
    for line in lines:
        is_later |= bool(line.level) or (in_quote and line.text.strip() in ("---", "***"))
        if line.text.strip():
            is_held = is_later or line.is_private or not (is_plain or _is_aloud(line))
        text = f"**{line.text.lstrip('# ').strip('* ')}**" if line.level else line.text
        # Its tags are for the note, and must not be taken for those of the text round it.
        text = re.sub(r"(?<!\S)#(?=\w)", "", text) if _has_private_tag(text) else text
        yield is_held, re.sub(r"^ {0,3}> ?", "", text) if in_quote else text


class Embedder:
    def __init__(self, notes: Mapping[str, str], room: int) -> None:
        """`room` is how many characters it may add in all."""
        self._notes, self._room, self._left = notes, room, _MOST_STEPS
        self._lines: dict[str, list[_Line]] = {}
        self._named: dict[str, list[str]] = {}
        for path in notes:
            self._named.setdefault(_stem(posixpath.basename(path)), []).append(path)

    def filled(self, path: str) -> str:
        """One that is missing, or that embeds itself, is left for the reader to tell of."""
        note = self._notes[path]
        if self._left < 0 or not EMBED.search(note):
            return note
        lines, filled = self._lines_in(path), []
        for line in lines:
            # A line is cut at an embed, which must not part a comment or a container.
            is_whole = line.text.strip() == line.written.strip()
            text = line.written if is_whole else _but_an_id(line)
            filled += self._line(text, ((path, ""),)) if text else [line.written]
        return "\n".join(filled)

    def _lines_in(self, path: str) -> list[_Line]:
        if path not in self._lines:
            self._lines[path] = _lines_of(path, self._notes[path])
            self._left -= 5 * len(self._lines[path])
        return self._lines[path]

    def _line(self, text: str, within: tuple[tuple[str, str], ...]) -> list[str]:
        quote = found[0] if (found := _QUOTE.match(text)) else ""
        lines, done = [], len(quote)
        for embed in () if stands_for_a_name(text) else EMBED.finditer(text):
            is_alone = text[len(quote) :].strip() == embed[0]
            if inner := self._embedded(embed[1], within, quote, is_alone=is_alone):
                before = text[done : embed.start()].rstrip()
                lines += [quote + before, *inner] if before.strip() else inner
                done = embed.end()
        rest = text[done:].strip()
        return [*lines, *[quote + rest] * bool(rest)] if lines else [text]

    def _embedded(
        self, target: str, within: tuple[tuple[str, str], ...], quote: str, *, is_alone: bool
    ) -> list[str]:
        name, _, anchor = target.strip().partition("#")
        path = self._find(name, within[-1][0]) if self._left >= 0 else None
        if not path or (path, anchor) in within or len(within) > _DEEPEST:
            return []
        self._left -= len(self._lines_in(path))
        excerpt = _excerpt(self._lines_in(path), anchor)
        size = sum(len(line.text) + len(quote) + 1 for line in excerpt)
        if size > (self._room if quote else min(self._room, _LONGEST_IN_NOTES)):
            return [] if quote else [f"See [[{target}]]."]
        self._room -= size
        lines: list[str] = []
        for is_held, group in groupby(_held(excerpt, in_quote=bool(quote)), lambda each: each[0]):
            texts = "\n".join(text for _, text in group).strip("\n").split("\n")
            if not any(map(str.strip, texts)):
                continue
            texts += ["```"] * (sum(text.lstrip().startswith("```") for text in texts) % 2)
            if is_held or not (quote or is_alone):
                texts = [_OPEN, *texts, _CLOSE]
                self._room -= len(_OPEN + _CLOSE) + 3 * len(quote) + 3
            lines += [quote] * bool(lines)
            for text in texts:
                lines += self._line(quote + text, (*within, (path, anchor)))
        return lines

    def _find(self, name: str, host: str) -> str | None:
        if not name:
            return host
        beside = _stem(posixpath.normpath(posixpath.join(posixpath.dirname(host), name)))
        paths = self._named.get(_stem(posixpath.basename(name)), [])
        self._left -= 20 * len(paths)
        whole = [p for p in paths if f"/{_stem(p)}".endswith(f"/{_stem(name)}")]
        # A link may begin above the folder that was zipped.
        part = [p for p in paths if _stem(name).endswith(f"/{_stem(p)}")]
        return nearest_to(host, [p for p in paths if _stem(p) == beside] or whole or part)


def _stem(path: str) -> str:
    return fold(path).removesuffix(".md")


def _but_an_id(line: _Line) -> str:
    """The line without its block id, if that is all that is hidden in it."""
    is_all = re.fullmatch(r"\s*\^[\w-]+\s*", line.written.removeprefix(line.text.rstrip()))
    return line.text if is_all and EMBED.search(line.text) else ""
