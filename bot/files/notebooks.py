"""Several notes from a zip, such as an Obsidian vault or a Notion export, as one document."""

import posixpath
import re
from collections.abc import Collection, Mapping
from functools import cache
from urllib.parse import quote, unquote

from bot.files.embeds import Embedder, nearest_to, shared_depth
from rules.missions.document.model import CHARACTERS
from rules.missions.document.outline import ROSTERS, is_aspect, section_named
from rules.reading.markdown.rows import END_OF_FILE, FRONT_MATTER, NAMES_A_FILE
from rules.reading.names import fold, quoted
from rules.reading.statlines.model import Notice

_NOTION_ID = re.compile(r" [0-9a-f]{32}(_all)?$")
_FENCE_OR_HEADING = re.compile(r"(?ms)^```.*?(?:^```|\Z)|^(#{1,6})(?= )")
_PICTURE = re.compile(
    r"(?P<link>!\[[^\[\]\n]{0,300}\]\()<?(?P<target>[^()<>\n\"]{1,300}?)>?(?=\)| \")"
    r"|(?P<tag><img\s[^<>\n]{0,300}?src=\")(?P<source>[^\"\n]{1,300})"
    r"|!\[\[(?P<name>[^\[\]\n|\\]{1,300})"
)
_MOST_ALIKE = 30
_AROUND_A_NOTE = 200
"""Room for its headings and marks."""


def titles_of(path: str) -> list[str]:
    """Of its folders and itself."""
    return [_NOTION_ID.sub("", part) for part in posixpath.splitext(path)[0].split("/")[-8:]]


def _place(path: str) -> list[list[str]]:
    """Chapter 2 comes before chapter 10, and a page before those in its folder."""
    return [
        [part.zfill(9) if part.isdigit() else part for part in re.split("([0-9]+)", title.lower())]
        for title in titles_of(path)
    ]


def joined(notes: Mapping[str, str], files: Collection[str]) -> tuple[str, list[Notice]]:
    """Folders and file names become headings, so that `NPCs/Otis.md` is an NPC."""
    paths = sorted(notes, key=_place)
    shared = shared_depth(titles_of(path)[:-1] for path in paths)
    # A zip of nothing but `NPCs/` needs that heading.
    shared -= bool(shared and section_named(titles_of(paths[0])[shared - 1]))
    pictures = _Pictures(files)
    notes = {path: pictures.in_full(text, path) for path, text in notes.items()}
    room = CHARACTERS - sum(len(text) + _AROUND_A_NOTE for text in notes.values())
    embedder = Embedder(notes, room)
    parts, notices, line = [], [], 1
    above: list[str] = []
    for path in paths:
        titles = titles_of(path)[shared:]
        known = shared_depth([above, titles[:-1]])
        folders = [_heading(n + 1, titles[n]) for n in range(known, len(titles) - 1)]
        is_somebody = any(section_named(folder) in ROSTERS for folder in titles[:-1])
        text = _titled(embedder.filled(path), titles[-1], len(titles), is_somebody=is_somebody)
        part = "".join(folders) + text
        part += f"\n\n{END_OF_FILE}\n\n"
        notices.append(Notice(line, f"{quoted(titles[-1])}, one of several files, begins here."))
        parts.append(part)
        line, above = line + part.count("\n"), titles
    return "".join(parts), notices


def _heading(level: int, title: str) -> str:
    return f"{'#' * min(6, level)} {title}\n\n"


def _titled(text: str, title: str, level: int, *, is_somebody: bool) -> str:
    front = FRONT_MATTER.match(text)
    body = text[front.end() if front else 0 :].strip()
    first = body.partition("\n")[0]
    tops = sum(found[1] == "#" for found in _FENCE_OR_HEADING.finditer(body))
    is_untitled = not first.startswith("# ")
    if is_somebody and (tops > (not is_untitled) or (not is_untitled and is_aspect(first[2:]))):
        body, is_untitled = _deeper(body, 1), True
    body = _deeper(_heading(1, title) * is_untitled + body, level - 1)
    if is_somebody:
        body = re.sub(r"$", f" {NAMES_A_FILE}", body, count=1, flags=re.MULTILINE)
    # In the middle of a document, front matter would be read as text.
    return body + (f"\n\n<!--\n{front[2]}-->" if front else "")


def _deeper(text: str, levels: int) -> str:
    return _FENCE_OR_HEADING.sub(
        lambda found: "#" * min(6, len(found[1]) + levels) if found[1] else found[0], text
    )


class _Pictures:
    """Two folders may each have a `map.png`, so a note's own is named by its whole path."""

    def __init__(self, files: Collection[str]) -> None:
        self._files = set(files)
        self._alike: dict[str, list[str]] = {}
        for path in files:
            self._alike.setdefault(fold(posixpath.basename(path)), []).append(path)

    def in_full(self, text: str, note: str) -> str:
        @cache
        def nearest(name: str) -> str | None:
            beside = posixpath.normpath(posixpath.join(posixpath.dirname(note), name))
            alike = self._alike.get(fold(posixpath.basename(name)), [])
            if beside in self._files or not 1 < len(alike) <= _MOST_ALIKE:
                return beside if beside in self._files else None
            ending = f"/{name.casefold()}"
            return nearest_to(note, [p for p in alike if f"/{p.casefold()}".endswith(ending)])

        def rewritten(found: re.Match[str]) -> str:
            if name := found["name"]:
                is_shared = self._alike.get(fold(posixpath.basename(name)), [])[1:]
                path = nearest(name.strip()) if is_shared else None
                return f"![[{path}" if path else found[0]
            name = unquote(found["target"] or found["source"])
            path = nearest(name)
            is_renamed = path and path != name
            return (found["link"] or found["tag"]) + quote(path or "") if is_renamed else found[0]

        return _PICTURE.sub(rewritten, text)
