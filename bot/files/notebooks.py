"""Several notes from a zip, such as an Obsidian vault or a Notion export, as one document."""

import posixpath
import re
from collections.abc import Collection, Mapping
from urllib.parse import quote, unquote

from rules.reading.markdown.rows import END_OF_FILE, FRONT_MATTER
from rules.reading.names import quoted
from rules.reading.statlines.model import Notice

_NOTION_ID = re.compile(r" [0-9a-f]{32}$")
_FENCE_OR_HEADING = re.compile(r"(?ms)^```.*?(?:^```|\Z)|^(#{1,6})(?= )")
_PICTURE = re.compile(r"(!\[[^\[\]\n]{0,300}\]\()<?([^()<>\n\"]{1,300}?)>?(?=\)| \")")


def _titles(path: str) -> list[str]:
    """Of its folders and itself."""
    return [_NOTION_ID.sub("", part) for part in posixpath.splitext(path)[0].split("/")[-8:]]


def _place(path: str) -> list[list[str]]:
    """Chapter 2 comes before chapter 10, and a page before those in its folder."""
    return [
        [part.zfill(9) if part.isdigit() else part for part in re.split("([0-9]+)", title.lower())]
        for title in _titles(path)
    ]


def joined(notes: Mapping[str, str], files: Collection[str]) -> tuple[str, list[Notice]]:
    """Folders and file names become headings, so that `NPCs/Otis.md` is an NPC."""
    paths = sorted(notes, key=_place)
    shared = len(posixpath.commonprefix([_titles(path)[:-1] for path in paths]))
    parts, notices, line = [], [], 1
    above: list[str] = []
    for path in paths:
        titles = _titles(path)[shared:]
        known = len(posixpath.commonprefix([above, titles[:-1]]))
        folders = [_heading(n + 1, titles[n]) for n in range(known, len(titles) - 1)]
        text = _with_own_pictures(notes[path], posixpath.dirname(path), files)
        part = "".join(folders) + _titled(text, titles[-1], len(titles))
        part += f"\n\n{END_OF_FILE}\n\n"
        notices.append(Notice(line, f"{quoted(titles[-1])}, one of several files, begins here."))
        parts.append(part)
        line, above = line + part.count("\n"), titles
    return "".join(parts), notices


def _heading(level: int, title: str) -> str:
    return f"{'#' * min(6, level)} {title}\n\n"


def _titled(text: str, title: str, level: int) -> str:
    front = FRONT_MATTER.match(text)
    body = text[front.end() if front else 0 :].strip()
    if not body.startswith("# "):
        body = _heading(1, title) + body
    body = _FENCE_OR_HEADING.sub(
        lambda found: "#" * min(6, len(found[1]) + level - 1) if found[1] else found[0], body
    )
    # In the middle of a document, front matter would be read as text.
    return body + (f"\n\n<!--\n{front[2]}-->" if front else "")


def _with_own_pictures(text: str, folder: str, files: Collection[str]) -> str:
    """Two folders may each have a `map.png`."""

    def in_full(picture: re.Match[str]) -> str:
        path = posixpath.normpath(posixpath.join(folder, unquote(picture[2])))
        return picture[1] + quote(path) if folder and path in files else picture[0]

    return _PICTURE.sub(in_full, text)
