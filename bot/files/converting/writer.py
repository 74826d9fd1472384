"""A page of HTML as a mission's Markdown. No quote, box or class makes text public."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString
from markdownify import MarkdownConverter

from bot.files.converting import clutter, css, grids
from bot.files.converting.album import LEFT_OUT, Album
from bot.files.converting.plain_text import words_in
from bot.files.converting.styled_text import Style, StyledText, hidden
from rules.base.replies import Refusal
from rules.missions.document.model import Bundle
from rules.reading.markdown.inline import is_on_web
from rules.reading.statlines.quotes import begins_a_reading

_BLOCKS = [
    *("address", "article", "aside", "blockquote", "caption", "center", "dd", "details", "div"),
    *("dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "header", "legend"),
    *("main", "p", "pre", "section", "summary"),
]
_CONVERTED = [*_BLOCKS, *clutter.HEADINGS, "br", "hr", "img", "li", "ol", "ul"]
_TYPED_BULLET = re.compile(
    r"^(\x02[0-9]+:) ?(?:[\u2022\u00b7\u25aa\u25cf\u25e6\u00a7\uf0a7\uf0b7*-]|([0-9]{1,3})[.)])"
    r"((?:\x03\x02[0-9]+:)* )"
)
_LIST_ITEM = re.compile(r"(-|[0-9]+\.) ")
_GAP = "\x04"
"""A space, if there turns out to be something on both sides of it."""
_BLANK = re.compile(r"(?:\s|\x02[0-9]+: *\x03)*+")
_RULE = "\n\n---\n\n"
_HIDDEN = "Hidden text is on your pages, and is not sent with the text round it."


def bundle_of(
    page: BeautifulSoup,
    album: Album,
    picture: Callable[[Tag], str],
    left_out: Iterable[str] = (),
    sheets: Iterable[str] = (),
) -> Bundle:
    """`picture` gives the Markdown for an `img`, from the album."""
    css.mark_looks(page, sheets)
    left_out = dict.fromkeys([*left_out, *clutter.tidy(page)])
    grids.settle_tables(page)
    _put_title_first(page)
    writer = _Writer(picture)
    markdown = writer.text.written(writer.convert_soup(page))
    notices = [f"Left out: {', '.join(left_out)}."] if left_out else []
    notices += [_HIDDEN] if re.search('<span class="hidden">[^!]', markdown) else []
    bundle = album.bundle(markdown, notices)
    if not (source := "\n\n".join(_blocks_of(bundle.source))):
        raise Refusal("There is no text in that file.")
    return Bundle(f"{source}\n", bundle.pictures, bundle.notices)


def _blocks_of(markdown: str) -> list[str]:
    """With rules only where they keep two things apart."""
    markdown = re.sub(
        rf"(?<=[^\s{_GAP}]){_GAP}+(?=[^\s{_GAP}])", " ", markdown.replace(hidden(""), "")
    )
    markdown = re.sub(r"(?m)^ *(- +)*$", "", markdown.replace(_GAP, ""))
    blocks: list[str] = []
    for block in filter(None, (each.strip("\n").rstrip() for each in markdown.split("\n\n"))):
        if blocks[-1:] == ["---"] and block.startswith(("#", "---")):
            blocks.pop()
        if _LIST_ITEM.match(block) and _ends_a_reading([words_in(each) for each in blocks[-2:]]):
            blocks.append("---")
        blocks += [block] if blocks or block != "---" else []
    return blocks[:-1] if blocks[-1:] == ["---"] else blocks


def _ends_a_reading(paragraphs: list[str]) -> bool:
    """Nothing shows whether a list after it is more of it, unless a colon leads into that."""
    before, last = ["", "", *paragraphs][-2:]
    is_open = last.endswith(":") or begins_a_reading(last, alone=True)
    return not is_open and (begins_a_reading(last) or begins_a_reading(before, alone=True))


def _put_title_first(page: BeautifulSoup) -> None:
    """Word's Title stands above its Heading 1."""
    if titles := [t for t in page.select("p.title, p.MsoTitle") if t.get_text().strip()]:
        for heading in page.find_all(clutter.HEADINGS[:-1]):
            heading.name = f"h{int(heading.name[1]) + 1}"
        for title in titles:
            title.name = "h1"


def _style_of(node: Tag | NavigableString) -> Style:
    looks, link = set[str](), ""
    for tag in (node, *node.parents):
        if isinstance(tag, Tag):
            looks.update(str(tag.get(css.LOOKS, "")).split())
            link = link or (str(tag.get("href", "")) if tag.name == "a" else "")
            if tag.name in clutter.HEADINGS:
                looks.add("heading")
    tags = "".join(tag for tag in ("s" if "heading" in looks else "sbi") if tag in looks)
    return Style(tags, link if is_on_web(link) and len(link) < 400 else "", "hidden" in looks)


class _Writer(MarkdownConverter):
    def __init__(self, picture: Callable[[Tag], str]) -> None:
        only = [*_CONVERTED, "gap", "grid", "row", "cell"]
        super().__init__(convert=only, heading_style="atx", bullets="-")
        self.text, self._picture, self._number = StyledText(), picture, 0

    def process_text(self, el: NavigableString, parent_tags: Any = None) -> str:
        lines = el.split("\n") if "pre" in parent_tags and not _is_inline(parent_tags) else [el]
        return "\n".join(self.text.run(line, _style_of(el)) for line in lines)

    def get_conv_fn(self, tag_name: str) -> Any:
        if tag_name in _BLOCKS:
            return self._block
        return super().get_conv_fn(tag_name)  # type: ignore[misc]

    def _block(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        text = text.strip()
        if _is_inline(parent_tags):
            return self._space + text + self._space
        if el.name == "p" and "li" not in parent_tags and (bullet := self._typed_bullet(text)):
            text = bullet + _TYPED_BULLET.sub(r"\1\3", text).replace("\n", "\n" + " " * len(bullet))
        # A sidebar is no part of the reading or the order that it interrupts.
        edge = _RULE if el.name == "aside" else "\n\n"
        return edge + text + edge

    def _typed_bullet(self, text: str) -> str:
        """A number that skips stays text, as a list would count it anew."""
        if not (typed := _TYPED_BULLET.match(text)):
            return ""
        if not typed[2]:
            return "- "
        before, self._number = self._number, int(typed[2])
        return f"{self._number}. " if self._number in (1, before + 1) else ""

    @property
    def _space(self) -> str:
        return self.text.run(" ", Style())

    def convert_hN(self, n: int, el: Tag, text: str, parent_tags: set[str]) -> str:  # noqa: N802
        if _is_inline(parent_tags) or _BLANK.fullmatch(text):
            return text
        # A heading that is only a picture has no name for its page.
        return f"\n\n{'#' * n + ' ' if el.get_text().strip() else ''}{' '.join(text.split())}\n\n"

    def convert_br(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return self._space if _is_inline(parent_tags) else "  \n"

    def convert_hr(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return "" if _is_inline(parent_tags) else _RULE

    def convert_li(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if _is_inline(parent_tags) or _BLANK.fullmatch(text):
            return text
        lines = [line for line in text.split("\n") if not line or not _BLANK.fullmatch(line)]
        item: str = super().convert_li(el, "\n".join(lines), parent_tags)  # type: ignore[misc]
        return item

    def convert_img(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        markdown = self._picture(el) or LEFT_OUT
        return _GAP + (hidden(markdown) if _style_of(el).hidden else markdown) + _GAP

    def convert_gap(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return _GAP + LEFT_OUT + _GAP + text

    def convert_cell(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        # The reader puts a colon after the first of two cells.
        label = re.sub(r":(?= ?\x03(?:\x02[0-9]+: *\x03)*$)", "", text)
        return f" {text if el.find_previous_sibling('cell') else label} |"

    def convert_row(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return "" if _BLANK.fullmatch(text.replace("|", "")) else f"\n|{text}\n"

    def convert_grid(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        rows = [row for row in text.split("\n") if row.startswith("|")]
        width = max(len(row.find_all("cell")) for row in el.find_all("row"))
        header = rows.pop(0) if el.has_attr(grids.HAS_HEADER) else "|" + " |" * width
        return "\n\n" + "\n".join([header, "|" + " --- |" * width, *rows]) + "\n\n"


def _is_inline(parent_tags: set[str]) -> bool:
    return "_inline" in parent_tags or "cell" in parent_tags
