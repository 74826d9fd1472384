"""The text within a block: as plain words, and in Discord's own Markdown."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple
from urllib.parse import quote, unquote

from markdown_it.token import Token

from rules.reading.markdown.rows import CONTINUED, UNVEIL, VEIL

_MARKS = {"strong": "**", "em": "*", "s": "~~"}
_SPECIAL = re.compile(r"https?://[^\s<>*|`\[\]\\]+|[\\*_~`|\[\]<]")
_ORDINARY = re.compile(r"[^\W_](?:[^\W_]|[ ,.;:!?'\"()-])*+")
_MENTION = re.compile(r"@(?=everyone|here|[!&]?[0-9])")
_WEB = re.compile(r"https?://", re.IGNORECASE)


class TextRun(NamedTuple):
    """Text in one style."""

    text: str
    marks: str = ""
    link: str = ""
    veiled: bool = False
    """Whether it is in a container other than a box."""


class ImageLink(NamedTuple):
    target: str
    caption: str


class Inline(NamedTuple):
    runs: list[TextRun]
    images: list[ImageLink]


def is_on_web(target: str) -> bool:
    return bool(_WEB.match(target)) or target.startswith("//")


def split_lines(tokens: Iterable[Token]) -> list[Inline]:
    """One for each line. A style that runs over several is on each of them."""
    lines = [Inline([], [])]
    styles = dict.fromkeys(_MARKS, 0)
    marks = link = ""
    for token in tokens:
        kind, _, edge = token.type.rpartition("_")
        if token.type in ("softbreak", "hardbreak"):
            lines.append(Inline([], []))
        elif token.type == "image":
            lines[-1].images.append(_image(token))
        elif kind == "link":
            link = str(token.attrs.get("href", ""))
        elif kind in styles:
            styles[kind] = max(0, styles[kind] + (1 if edge == "open" else -1))
            marks = "".join(mark for style, mark in _MARKS.items() if styles[style])
        elif text := token.content.replace(CONTINUED, "").replace("\n", " "):
            lines[-1].runs.append(TextRun(text, "`" if kind == "code" else marks, link))
    return lines


def _image(token: Token) -> ImageLink:
    target = str(token.attrs["src"]).strip()
    if not is_on_web(target):
        path = unicodedata.normalize("NFC", unquote(target)).replace("\\", "/")
        target = path.removeprefix("./")
    words = "".join(child.content for child in token.children or [token])
    return ImageLink(target, " ".join(re.sub(f"[{CONTINUED}{VEIL}{UNVEIL}]", "", words).split()))


def with_veils(runs: Iterable[TextRun], *, veiled: bool) -> list[TextRun]:
    """Without the marks that say where containers begin and end."""
    parted = []
    for run in runs:
        for text in re.split(f"([{VEIL}{UNVEIL}])", run.text):
            if text in (VEIL, UNVEIL):
                veiled = text == VEIL
            elif text:
                parted.append(run._replace(text=text, veiled=veiled))
    return parted


def evenly_spaced(runs: Iterable[TextRun]) -> list[TextRun]:
    """Their texts then add up to `words_of` them, but for a space at the end."""
    spaced, after_space = [], True
    for run in runs:
        text = re.sub(r"\s+", " ", run.text)
        if text := text.removeprefix(" ") if after_space else text:
            spaced.append(run._replace(text=text))
            after_space = text.endswith(" ")
    return spaced


def words_of(runs: Iterable[TextRun]) -> str:
    return " ".join("".join(run.text for run in runs).split())


def after(runs: list[TextRun], label: re.Pattern[str]) -> list[TextRun]:
    """The runs without the label that they begin with, whatever its style."""
    found = label.match("".join(run.text for run in runs))
    return split_runs(runs, found.end() if found else 0)[1]


def split_runs(runs: list[TextRun], position: int) -> tuple[list[TextRun], list[TextRun]]:
    first, second = [], []
    for run in runs:
        first.append(run._replace(text=run.text[:position]))
        second.append(run._replace(text=run.text[position:]))
        position = max(0, position - len(run.text))
    return first, second


def defused(text: str) -> str:
    return _MENTION.sub("@\u200b", text)


def escaped(text: str) -> str:
    """Text that Discord shows as it is, except that a web address is a link."""
    return defused(_SPECIAL.sub(lambda found: found[0] if found[0][1:] else f"\\{found[0]}", text))


def markdown_of(runs: Iterable[TextRun]) -> str:
    shown, runs = "", list(runs)
    if len(runs) == 1 and not (runs[0].marks or runs[0].link) and _ORDINARY.fullmatch(runs[0].text):
        return " ".join(runs[0].text.split())
    for (marks, link), same in groupby(runs, lambda run: (run.marks, run.link)):
        text = "".join(run.text for run in same)
        core = text.strip()
        piece = text.replace(core, _styled(core, marks, link), 1) if core else text
        # Discord misreads two styles' marks when they touch.
        touching = marks and piece[:1] in "*~`" and shown.endswith(("*", "~", "`"))
        shown += f"\u200b{piece}" if touching else piece
    shown = defused(" ".join(shown.split()))
    return f"\\{shown}" if re.match(r"[#>]|[-+][ #]", shown) else shown


def _styled(text: str, marks: str, link: str) -> str:
    if marks == "`":
        return f"`{text}`" if "`" not in text else escaped(text)
    shown = escaped(text)
    if _WEB.match(link):
        address = quote(link, safe=":/?#&=%+,;!$")
        # Discord does not link words that look like an address themselves.
        shown = address if _WEB.match(text) else f"[{shown}]({address})"
    return f"{marks}{shown}{marks[::-1]}"
