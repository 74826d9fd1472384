"""The citizens whom a mission's text names in full, and what it says about them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules.missions.document.addressees import is_name_of
from rules.missions.document.model import MOST_NPCS, Mention, Page
from rules.missions.document.scenes import CastNames
from rules.reading.full_names import full_names_in, split_name
from rules.reading.markdown.inline import TextRun
from rules.reading.markdown.lines import Line
from rules.reading.names import fold
from rules.reading.pack.schema import Pack
from rules.reading.spelling import NameIndex
from rules.reading.statlines.described import a_rank, npc_described
from rules.reading.statlines.model import StatBlock
from rules.reading.statlines.reader import begins_stats, name_in

_BETWEEN_SENTENCES = re.compile(r"(?:(?<=\w{3}[.!?])|(?<=-\w[.!?])|(?<=[.!?][\"\u201d)])) |\n")
_GOES_ON = re.compile(r"(?:He|She|His|Her|It|Its)\b")
_SHORT_NAME = re.compile(r"(?<![\w-])\w+-(?:IR|UV|[ROYGBIVU])(?![\w-])")
_PAGES_ABOUT_ONE = 5


class _Citizens:
    """Each under the name that they are first given. `Vic-B` will then do for `Vic-B-ZAP-4`."""

    def __init__(self, pages: Sequence[Page], characters: NameIndex) -> None:
        self._full: dict[tuple[str, str], str] = {}
        for text in (t for page in pages for t in (page.title, *_texts(page))):
            for _, name in full_names_in(text):
                if len(self._full) < MOST_NPCS and not _listed(name, characters):
                    self._full.setdefault(_identity(name), name)
        alike = defaultdict(list)
        for name in self._full.values():
            alike["-".join(name.split("-")[:2])].append(name)
        self._short = {short: names[0] for short, names in alike.items() if not names[1:]}

    def named_in(self, text: str) -> dict[str, int]:
        """Each with the place where the text first names them."""
        if not self._full:
            return {}
        found = [(at, self._full.get(_identity(name))) for at, name in full_names_in(text)]
        found += [(each.start(), self._short.get(each[0])) for each in _SHORT_NAME.finditer(text)]
        named: dict[str, int] = {}
        for at, name in sorted((at, name) for at, name in found if name):
            named.setdefault(name, at)
        return named


def _identity(name: str) -> tuple[str, str]:
    full = split_name(name)
    return fold(full.name), full.sector


def _listed(name: str, names: NameIndex) -> str:
    found = names.find(name) or names.find(split_name(name).name)
    return found if found and is_name_of(name, found) else ""


def _texts(page: Page) -> list[str]:
    return [paragraph.words for paragraph in page.paragraphs]


def _profile(first: str, following: list[str], citizens: _Citizens) -> Iterator[str]:
    """The paragraphs of stats after one about somebody. A name alone takes the next one too."""
    for index, text in enumerate(following):
        is_next = not index and len(first.split()) == 1
        is_stats = begins_stats(Line(0, 0, [TextRun(text)], text)) and not name_in(text)[0]
        if 0 in citizens.named_in(text).values() or not (is_next or is_stats):
            return
        yield text


def _said_on(page: Page, citizens: _Citizens) -> Iterator[tuple[str, str]]:
    """A heading or a paragraph that begins with somebody's name is all about them."""
    texts = _texts(page)
    for name, at in citizens.named_in(page.title).items():
        yield name, "" if at else "\n".join(texts)
    for index, text in enumerate(texts):
        named = citizens.named_in(text)
        for name in (name for name, at in named.items() if not at):
            yield name, "\n".join([text, *_profile(text, texts[index + 1 :], citizens)])
        subjects: list[str] = []
        for sentence in _BETWEEN_SENTENCES.split(text) if named else ():
            goes_on = len(subjects) == 1 and _GOES_ON.match(sentence)
            subjects = [*citizens.named_in(sentence)] or (subjects if goes_on else [])
            yield from ((name, sentence) for name in subjects if named.get(name))


def with_mentions(pages: Sequence[Page], company: CastNames) -> tuple[Page, ...]:
    citizens, found = _Citizens(pages, company.characters), []
    for page in pages:
        said: defaultdict[str, dict[str, None]] = defaultdict(dict)
        for name, words in _said_on(page, citizens):
            said[name][words] = None
        mentions = (
            Mention(listed, is_listed=True)
            if (listed := _listed(name, company.npcs))
            else Mention(name, "\n".join(filter(None, texts)))
            for name, texts in said.items()
        )
        found.append(replace(page, mentions=tuple(dict.fromkeys(mentions))) if said else page)
    return tuple(found)


def mentioned(pages: Sequence[Page], pack: Pack) -> tuple[StatBlock, ...]:
    """Those who have no stats under NPCs, with what a few pages say of each."""
    said: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for mention in (each for page in pages for each in page.mentions if not each.is_listed):
        said[mention.name][mention.said] = None
    return tuple(
        npc_described(name, _gathered(list(filter(None, texts))), pack)[0]
        for name, texts in said.items()
    )


def _gathered(texts: list[str]) -> str:
    """A stat block may be at the back of the book, and must not be what is cut off."""
    with_stats_first = sorted(texts, key=lambda text: not re.search(a_rank(), text))
    return "\n".join(with_stats_first[:_PAGES_ABOUT_ONE])
