"""markdown-it, with the extra syntax that notes use and a bound on its work."""

import re
from dataclasses import dataclass
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from rules.base.replies import Refusal

MOST_STEPS = 150_000
"""Several times what a richly formatted document of the greatest length takes."""

_WIKI_LINK = re.compile(r"(!?)\[\[([^\[\]\n|]{1,300})(?:\|([^\[\]\n]{0,300}))?\]\]")
_SPACED_PICTURE = re.compile(
    r"(?i)!\[([^\[\]\n]{0,300})\]"
    r'\(([^\s<"\[\]]{1,200} [^\n<"\[\]]{1,200}?\.(?:png|jpe?g|gif|webp))\)'
)
_TAG = re.compile(r"<(/?)([A-Za-z][A-Za-z0-9]{0,11})((?:\s[^<>\n]{0,900})?)/?>")
_ATTRIBUTE = re.compile(r"""\b(src|alt)=(?:"([^"]*)"|'([^']*)'|(\S+))""", re.IGNORECASE)
_STYLE_TAGS = {
    "b": "strong", "strong": "strong", "i": "em", "em": "em", "s": "s", "del": "s", "strike": "s",
}  # fmt: skip
_LAYOUT_TAG = re.compile(
    r"a|article|aside|big|blockquote|br|center|code|details|div|figcaption|figure|font|h[1-6]|hr"
    r"|li|mark|ol|p|pre|section|small|span|sub|summary|sup|table|tbody|td|th|thead|tr|u|ul"
)


def is_plain_tag(name: str) -> bool:
    """Whether it only styles or arranges text, and never sets it apart."""
    return name not in ("details", "aside") and bool(
        name in _STYLE_TAGS or _LAYOUT_TAG.fullmatch(name)
    )


@dataclass
class _Budget:
    steps: int = MOST_STEPS

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise Refusal(
                "That text has too much formatting to read: tens of thousands of list items, "
                "table cells, brackets or other marks. Split it, or simplify it."
            )


class Parser:
    """Reads one document: first its blocks, and then the text in them."""

    def __init__(self) -> None:
        self._budget = _Budget()
        self.env: dict[str, Any] = {"budget": self._budget}

    def blocks(self, text: str) -> list[Token]:
        tokens: list[Token] = []
        _MARKDOWN.block.parse(text, _MARKDOWN, self.env, tokens)
        return tokens

    def inline(self, text: str) -> list[Token]:
        self._budget.spend(2)
        return _MARKDOWN.inline.parse(text, _MARKDOWN, self.env, [])


def _count_block(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    state.env["budget"].spend(1 if silent else 3)
    return False


def _count_inline(state: StateInline, silent: bool) -> bool:
    state.env["budget"].spend(4 if state.src[state.pos] == "[" else 1)
    return False


def _too_deep(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """markdown-it would drop what is nested past its limit, so stop nesting short of it."""
    if state.level < _MARKDOWN.options["maxNesting"] - 4:
        return False
    state.line = line + 1
    token = state.push("inline", "", 0)
    token.content = state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]
    token.map = [line, line + 1]
    return True


def _wiki_link(state: StateInline, silent: bool) -> bool:
    found = _WIKI_LINK.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        embedded, target, alias = found[1], found[2].rstrip("\\").strip(), found[3] or ""
        if embedded and re.search(r"\.(?!md$)\w{3,4}$", target):
            is_size = re.fullmatch(r"[0-9]+(x[0-9]+)?", alias)
            _push_picture(state, target.replace("%", "%25"), "" if is_size else alias)
        else:
            state.pending += alias or (target.partition("#^")[0] or target).strip("#^").replace(
                "#", " > "
            )
    state.pos = found.end()
    return True


def _spaced_picture(state: StateInline, silent: bool) -> bool:
    """Markdown has no spaces in a picture's name, but files such as `Map 1.png` do."""
    found = _SPACED_PICTURE.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        _push_picture(state, found[2], found[1])
    state.pos = found.end()
    return True


def _html_tag(state: StateInline, silent: bool) -> bool:
    """Only tags that HTML has, so that `<your name>` stays in the text."""
    found = _TAG.match(state.src, state.pos, state.posMax)
    name = found[2].lower() if found else ""
    if not found or not (name == "img" or name in _STYLE_TAGS or _LAYOUT_TAG.fullmatch(name)):
        return False
    attributes = {a[1].lower(): a[2] or a[3] or a[4] or "" for a in _ATTRIBUTE.finditer(found[3])}
    if found[3].strip(" /") and "=" not in found[3] and name != "details":
        return False
    state.pos = found.end()
    if silent:
        return True
    if name == "img":
        _push_picture(state, attributes.get("src", ""), attributes.get("alt", ""))
    elif name in _STYLE_TAGS:
        state.push(f"{_STYLE_TAGS[name]}_{'close' if found[1] else 'open'}", "", 0)
    elif name == "br" or (found[1] and name in ("td", "th", "li", "p", "summary")):
        state.pending += " "
    return True


def _push_picture(state: StateInline, target: str, caption: str) -> None:
    token = state.push("image", "img", 0)
    token.attrs, token.content = {"src": target}, caption


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        """Nothing is ever followed, and only web addresses are shown as links."""
        return True

    def normalizeLink(self, url: str) -> str:  # noqa: N802
        return url


def _build() -> MarkdownIt:
    markdown = _Markdown("commonmark", {"html": False, "inline_definitions": True}).enable(
        "strikethrough"
    )
    # People indent to tidy their notes, not to write code.
    markdown.disable(["code", "html_block", "html_inline"])
    everywhere = ["paragraph", "reference", "blockquote", "list"]
    markdown.block.ruler.before("fence", "count", _count_block, {"alt": everywhere})
    markdown.block.ruler.after("count", "too_deep", _too_deep)
    markdown.inline.ruler.after("text", "count", _count_inline)
    markdown.inline.ruler.before("link", "wiki_link", _wiki_link)
    markdown.inline.ruler.after("image", "spaced_picture", _spaced_picture)
    markdown.inline.ruler.after("autolink", "html_tag", _html_tag)
    return markdown


_MARKDOWN = _build()
