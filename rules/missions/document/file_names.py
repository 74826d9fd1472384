"""The name of its file, as the title of a mission that has none.

It is a comment at the end of the source, so that no line moves and a download keeps it.
"""

import re

from rules.missions.document.model import CHARACTERS

_CONVERTED = "converted from"
_KEPT = re.compile(rf"<!-- (?:file name|{_CONVERTED}): ([^<>\n]{{0,100}}) -->")
_ENDING = re.compile(r"(?i)(\.(md|markdown|mdown|mdx|te?xt|zip|docx?|pdf|x?html?))+$")
_NOT_A_NAME = re.compile(r"[\s_<>\x00-\x1f\ud800-\udfff]+|--+")


def _title_from(filename: str) -> str:
    """Discord turns a name's spaces into underscores."""
    stem = _ENDING.sub("", re.split(r"[/\\]", filename)[-1])
    return " ".join(_NOT_A_NAME.sub(" ", stem)[:100].split())


def with_name(source: str, filename: str, *, converted: bool = False) -> str:
    name, label = _title_from(filename), _CONVERTED if converted else "file name"
    named = source + "\n" * (not source.endswith("\n")) + f"<!-- {label}: {name} -->\n"
    return named if (name or converted) and len(named) <= CHARACTERS else source


def name_in(source: str) -> tuple[str, str]:
    """The name, and the source with spaces in its place."""
    names = _KEPT.findall(source)
    return names[0] if names else "", _KEPT.sub(lambda kept: " " * len(kept[0]), source)


def is_converted(source: str) -> bool:
    """Whether it was a PDF, a Word file or a web page."""
    return f"<!-- {_CONVERTED}: " in source
