"""What a page's styles say of its words, put where the writer of Markdown looks for it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

import tinycss2
from bs4 import BeautifulSoup, Tag
from soupsieve import SelectorSyntaxError

LOOKS = "data-looks"
"""An attribute with any of `b`, `i`, `s` and `hidden`."""
_MEANINGS = {
    "b": r"font-weight:(bold(er)?|[6-9]00)",
    "i": r"font-style:(italic|oblique)",
    "s": r"text-decoration(-line)?:.*line-through.*",
    "hidden": r"display:none|visibility:(hidden|collapse)|mso-hide:all|(opacity|font-size):0\D*",
}
_TAGS = {"b": "b, strong", "i": "i, em", "s": "s, del, strike", "hidden": "[hidden], details"}
_PRIVATE_CLASS = re.compile(r"(?i)(secret|spoiler|hidden|private|[gd]m)s?([-_]?(only|notes?))?")
_ON_ANY_SCREEN = re.compile(r"(?i)@layer|@media +(only )?(screen|all)\s*[,{]")
_NOT_BOLD = re.compile(r"font-weight: ?(normal|400)")


def mark_looks(page: BeautifulSoup, sheets: Iterable[str] = ()) -> None:
    """No rule overrules another, so text that any rule hides is hidden."""
    for look, selector in _TAGS.items():
        for tag in page.select(selector):
            # Google Docs wraps all that is copied from it in a `b` that is not bold.
            if not (look == "b" and _NOT_BOLD.search(str(tag.get("style")))):
                _add(tag, {look})
    for tag in page.find_all(class_=_is_private):
        _add(tag, {"hidden"})
    for tag in page.select("[style]"):
        _add(tag, _looks_in(str(tag["style"])))
    _apply(page, [*sheets, *(style.string or "" for style in page.find_all("style"))])


def _apply(page: BeautifulSoup, sheets: list[str]) -> None:
    by_class: defaultdict[str, list[Tag]] = defaultdict(list)
    for tag in page.select("[class]"):
        for name in tag.get_attribute_list("class"):
            by_class[name].append(tag)
    for sheet in sheets:
        for selector, looks in _rules_in(sheet):
            with suppress(SelectorSyntaxError, NotImplementedError):
                for tag in _selected(page, by_class, selector.strip()):
                    _add(tag, looks)


def _selected(page: BeautifulSoup, by_class: Mapping[str, list[Tag]], selector: str) -> list[Tag]:
    """A site has hundreds of rules, and searching the whole page for each would take a minute."""
    if re.search(r"[(\[\\]", selector):
        return page.select(selector)
    found: list[Tag] = []
    for each in map(str.strip, selector.split(",")):
        names = re.findall(r"\.([\w-]+)", each)
        if names and each == f".{names[0]}":
            found += by_class.get(names[0], [])
        elif all(name in by_class for name in names):
            found += page.select(each)
    return found


def _is_private(name: str | None) -> bool:
    return bool(name and _PRIVATE_CLASS.fullmatch(name))


def _add(tag: Tag, looks: set[str]) -> None:
    # A page that a script will reveal is not a secret.
    if looks and tag.name not in ("html", "body"):
        tag[LOOKS] = " ".join(looks.union(str(tag.get(LOOKS, "")).split()))


def _rules_in(sheet: Any) -> Iterator[tuple[str, set[str]]]:
    """Without those for print or small screens."""
    for rule in tinycss2.parse_stylesheet(sheet, skip_comments=True):
        if rule.type == "qualified-rule" and (looks := _looks_in(rule.content)):
            yield tinycss2.serialize(rule.prelude), looks
        elif rule.type == "at-rule" and rule.content and _ON_ANY_SCREEN.match(rule.serialize()):
            yield from _rules_in(rule.content)


def _looks_in(block: Any) -> set[str]:
    said = [
        f"{each.lower_name}:{tinycss2.serialize(each.value).strip().lower()}"
        for each in tinycss2.parse_blocks_contents(block)
        if each.type == "declaration"
    ]
    return {look for look, how in _MEANINGS.items() if any(re.fullmatch(how, s) for s in said)}
