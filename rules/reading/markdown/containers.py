"""Text between a pair of tags, in any tool's syntax. A few are boxes to read aloud."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from rules.reading.markdown.parser import is_plain_tag

_TAG = re.compile(
    r"<(?P<html_end>/)?(?P<html>[A-Za-z][\w-]{0,30})(?P<attributes>\s[^<>]{0,900}?)?\\?>"
    r"|\\?\[(?P<forum_end>/)?(?P<forum>[A-Za-z]{2,20})(?:=[^\]\n]{0,100})?\\?\]"
    r"|\{\{[<%] ?(?P<hugo_end>/)? ?(?P<hugo>[\w-]{1,30})[^\n{}]{0,300}[>%]\}\}"
    r"|\{%-? ?(?P<liquid_end>end|/)?(?P<liquid>\w{1,30})[^\n{}]{0,300}%\}"
    r"|\{\{(?P<braces>[\w,:#-]{0,100})|(?P<braces_end>\}\})"
    r"|^[> ]{0,20}:{3,20} ?(?:\{?\.?(?P<colons>[\w-]{1,30})|(?P<colons_end>)(?=[ \t\x02]*$))"
    r"|^(?P<page>\\page)",
    re.MULTILINE,
)
_UNNAMED_ENDS = ("braces", "colons")
_SYNTAXES = ("html", "forum", "hugo", "liquid", *_UNNAMED_ENDS)
_NEVER_CLOSED = {"img", "br", "hr", "link", "meta", "input", "raw"}
_CLASSES = re.compile(r"""(?i)\bclass ?= ?(?:"([^"]*)"|'([^']*)'|(\S+))""")
_BOX = re.compile(r"(?i)(quote|read-?aloud|boxed|descripti(ve|on))\b")
_PRIVATE = re.compile(r"(?i)secret|spoiler|hidden|private|details|\b[gd]m|display")
_LAYOUT = re.compile(r"""class ?= ?["']?(wide|columns)["']?""")
_ONLY_A_LINK = re.compile(r"""(?:\s+(?:href|rel|target)=(?:"[^"]*"|'[^']*'))+\s*""")
_REST_OF_LINE = re.compile(r"[ \t\x02]*$", re.MULTILINE)


class Container(NamedTuple):
    start: int
    end: int
    name: str
    """Such as `div secret`."""
    is_box: bool = False


class _Opened(NamedTuple):
    start: int
    name: str
    is_box: bool = False
    is_layout: bool = False
    needs_closing: bool = False
    """Without its closing tag it is only text, like `<your name>` or `[sic]`."""


def is_private_container(name: str) -> bool:
    return _PRIVATE.search(name) is not None


def containers_in(file: str) -> Iterator[Container]:
    """One that is never closed runs to the end of its printed page, and is never a box."""
    waiting: defaultdict[tuple[str, str], list[_Opened]] = defaultdict(list)

    def left_open(end: int) -> Iterator[Container]:
        for opened in (each for stack in waiting.values() for each in stack):
            if not (opened.needs_closing or opened.is_layout):
                yield Container(opened.start, end, opened.name)
        waiting.clear()

    for tag in _TAG.finditer(file):
        if tag["page"]:
            yield from left_open(tag.start())
            continue
        syntax = next(s for s in _SYNTAXES if tag[s] is not None or tag[f"{s}_end"] is not None)
        stack = waiting[syntax, "" if syntax in _UNNAMED_ENDS else tag[syntax].lower()]
        if tag[f"{syntax}_end"] is None:
            if (tag[syntax].lower() not in _NEVER_CLOSED) and not tag[0].endswith("/>"):
                stack.append(_opened(tag, syntax))
        elif stack and not (opened := stack.pop()).is_layout:
            is_box = opened.is_box and _REST_OF_LINE.match(file, tag.end()) is not None
            yield Container(opened.start, tag.end(), opened.name, is_box)
    yield from left_open(len(file))


def _opened(tag: re.Match[str], syntax: str) -> _Opened:
    name, attributes = tag[syntax].lower(), tag["attributes"] or ""
    classes = _CLASSES.search(attributes)
    kind = "".join(classes.groups("")) if classes else name
    begins_line = not tag.string[max(0, tag.start() - 1) : tag.start()].strip("\n")
    is_box = begins_line and _BOX.match(kind) and not is_private_container(name + attributes)
    if syntax != "html":
        needs_closing = syntax not in _UNNAMED_ENDS or (syntax == "braces" and not begins_line)
        return _Opened(tag.start(), name or "{{", bool(is_box), name == "wide", needs_closing)
    is_bare = not attributes.strip() or bool(_ONLY_A_LINK.fullmatch(attributes))
    is_layout = bool(_LAYOUT.fullmatch(attributes.strip())) or (is_bare and is_plain_tag(name))
    needs_closing = "=" not in attributes and name not in ("details", "aside")
    label = f"{name} {kind}"[:40] if classes else name
    return _Opened(tag.start(), label, bool(is_box), is_layout, needs_closing)
