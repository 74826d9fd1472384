"""A mission as it was read. Only its Markdown is stored, and the rest is derived from that.

Lines are counted from 1. A field called `markdown` is ready to send to Discord, and mentions
nobody. Every other text is plain, and is escaped like anything else that a person typed.
"""

from bisect import bisect_right
from collections.abc import Mapping
from typing import Literal

from rules.base.values import Value
from rules.kernel.shelf import Picture
from rules.reading.audiences.model import NOTHING, ForPlayers, Passage
from rules.reading.clocks import WrittenClock
from rules.reading.dice_notation import read_notation
from rules.reading.statlines.model import GearLine, Notice, StatBlock

CHARACTERS = 300_000
PAGES = 300
MOST_CHARACTERS = 25
MOST_NPCS = 300
PICTURES = 30

PAGE_TEXT = 2_800
"""The most Markdown on one page, which leaves a card room for its title and controls."""
PAGE_BLOCKS = 6
"""Not counting text in doubt, so that settling it seldom moves the end of a page."""
PAGE_SOURCE = 4_000
"""The most source behind one page: what a form's field holds."""

Section = Literal["script", "characters", "npcs", "orders", "gear", "form"]


class GmText(Value, frozen=True, tag=True):
    markdown: str


class ReadAloud(Value, frozen=True, tag=True):
    markdown: ForPlayers
    """Without quote marks."""
    whisper: bool = False
    """Whether it is only ever sent to chosen players."""


class InDoubt(Value, frozen=True, tag=True):
    """Text that would go to players, but has the shape of an aside. No button sends it."""

    markdown: str
    passage: Passage


class Handout(Value, frozen=True, tag=True):
    name: str
    """Its key in `Bundle.pictures`, where it may be missing. It is the GM's alone."""
    caption: str = ""
    line: int = 0
    on_web: bool = False
    """Then `name` is its address, which is never fetched."""
    whisper: bool = False
    """Whether it stands in text that is not for the table."""


Block = GmText | ReadAloud | Handout | InDoubt


class Paragraph(Value, frozen=True):
    """Any piece of a page's text, whoever it was written for. The GM may pick it out."""

    words: str
    """All of it."""
    markdown: str
    """Without its asides."""
    asides: str = ""
    """In Markdown."""
    reading: int | None = None
    """Which of the page's read-aloud texts it is part of."""
    is_marked: bool = False
    """Whether all of it is a note that is marked as the GM's, or is hidden or struck out."""
    is_for_few: bool = False
    """Whether it is for one player, or on a page of characters or orders."""
    sent_line: int = 0
    """Its first line, if some of it is bound for players as it stands."""


class Mention(Value, frozen=True):
    """Somebody whom a page names in full."""

    name: str
    said: str = ""
    """What the page says about them."""
    is_listed: bool = False
    """Whether they are one of the document's NPCs or the pack's, which has their stats."""


class CastMember(Value, frozen=True):
    npc: str
    """Exactly the `name` of one of the document's NPCs, or of one of the pack's."""
    count: int = 1
    dice: str = ""
    """Such as `1d4+1`: so many more, rolled when the scene begins."""
    seen: int = 0
    """How many arrive in sight, at most."""

    @property
    def numbers(self) -> range:
        """How many of them there can be."""
        terms = read_notation(self.dice)[0][0] if self.dice else ()
        least = max(bool(terms), sum(term.sign * term.number for term in terms))
        most = sum(term.sign * term.number * (term.sides or 1) for term in terms)
        return range(self.count + least, self.count + most + 1)

    @property
    def written(self) -> str:
        number = "+".join(filter(None, [self.dice, str(self.count or "")]))
        who = self.npc if number == "1" else f"{self.npc} \N{MULTIPLICATION SIGN} {number}"
        if not self.seen:
            return who
        return f"{who} (seen)" if self.is_all_seen else f"{who} ({self.seen} seen)"

    @property
    def is_all_seen(self) -> bool:
        return self.seen >= max(self.numbers, default=0)


class WrittenScene(Value, frozen=True):
    location: ForPlayers
    """What the table is told."""
    location_is_heading: bool = False
    tension: int | None = None
    cast: tuple[CastMember, ...] = ()
    location_in_doubt: bool = False
    """Whether more was written after it, which the GM has yet to settle."""
    lurking: tuple[str, ...] = ()
    """Those of the cast who are marked as hidden, and so whom no reading reveals."""


class Page(Value, frozen=True):
    title: str
    start: int
    end: int
    """It is `source[start:end]`. The pages' spans follow each other and cover the source."""
    line: int
    blocks: tuple[Block, ...] = ()
    scene: WrittenScene | None = None
    """On the first part alone. The labels that it came from are not among the blocks."""
    part: int = 1
    parts: int = 1
    """How many pages its heading runs over."""
    under: tuple[str, ...] = ()
    """The headings above it, outermost first, without the mission's title."""
    section: Section = "script"
    told: ForPlayers = NOTHING
    """Its title as the table is told it, if it is begun as a scene."""
    passages: tuple[Passage, ...] = ()
    paragraphs: tuple[Paragraph, ...] = ()
    mentions: tuple[Mention, ...] = ()
    absorbed: tuple[str, ...] = ()
    """The titles of pages that an earlier release began within this one."""
    clocks: tuple[WrittenClock, ...] = ()

    @property
    def doubts(self) -> list[Passage]:
        return list(dict.fromkeys(b.passage for b in self.blocks if isinstance(b, InDoubt)))


class WrittenOrder(Value, frozen=True):
    """Under `Orders`. A character's own `Orders:` is listed here too."""

    kind: Literal["character", "society", "anyone"]
    to: str
    """A character's `name` if the document has them, or a society as the pack spells it, or else
    as written. Try an unknown one both as a name and as a society."""
    text: ForPlayers
    """It may hold `{rival}`."""
    line: int = 0
    enclosed: tuple[GearLine, ...] = ()
    """Things that arrive with it, concealed."""
    waits: bool = False
    """Whether some of it is in doubt. It is then not sent at all."""
    written: str = ""
    """How the GM spelt a society's name, if that is not how the pack does."""


class Quarrel(Value, frozen=True):
    """Under `Orders`, headed `Quarrel: title`. Its two orders go to two players, one each."""

    title: str
    first: ForPlayers
    second: ForPlayers
    line: int = 0
    waiting: tuple[str, ...] = ()
    """The sides that have text in doubt."""
    enclosed: Mapping[str, tuple[GearLine, ...]] = {}
    """By side, the things that arrive with it, concealed."""


class Questionnaire(Value, frozen=True):
    """Under `Form: title`."""

    title: ForPlayers
    questions: tuple[ForPlayers, ...]
    """Empty if all are in doubt or the GM's."""
    line: int = 0
    in_doubt: bool = False


class Document(Value, frozen=True):
    title: str
    source: str
    pages: tuple[Page, ...]
    """Never empty. Characters, NPCs and orders have pages too, so that they can be edited."""
    characters: tuple[StatBlock, ...] = ()
    npcs: tuple[StatBlock, ...] = ()
    orders: tuple[WrittenOrder, ...] = ()
    gear: tuple[GearLine, ...] = ()
    forms: tuple[Questionnaire, ...] = ()
    notices: tuple[Notice, ...] = ()
    quarrels: tuple[Quarrel, ...] = ()
    mentioned: tuple[StatBlock, ...] = ()
    """Those whom the text names in full, and who are not among `characters` or `npcs`."""

    @property
    def handouts(self) -> tuple[Handout, ...]:
        """Each picture once, in order."""
        found = (b for page in self.pages for b in page.blocks if isinstance(b, Handout))
        return tuple({handout.name: handout for handout in found}.values())

    @property
    def doubts(self) -> list[Passage]:
        return list(dict.fromkeys(doubt for page in self.pages for doubt in page.doubts))

    def people(self, among: Literal["characters", "npcs"]) -> tuple[StatBlock, ...]:
        return self.characters if among == "characters" else (*self.npcs, *self.mentioned)

    def page_at(self, line: int) -> int:
        """The index of the page that this line is on."""
        return max(0, bisect_right(self.pages, line, key=lambda page: page.line) - 1)

    def source_of(self, page: Page) -> str:
        return self.source[page.start : page.end].strip()

    def source_with(self, page: Page, text: str) -> str:
        """The whole source after an edit of one page, to be read again."""
        old = self.source[page.start : page.end]
        before, after = old[: len(old) - len(old.lstrip())], old[len(old.rstrip()) :]
        edited = before + text.strip() + (after if old.strip() else "\n" * bool(text.strip()))
        return self.source[: page.start] + edited + self.source[page.end :]


class Bundle(Value, frozen=True):
    """What a file holds: all that needs storing, and all that a download needs."""

    source: str
    pictures: Mapping[str, Picture] = {}
    """By `Handout.name`."""
    notices: tuple[Notice, ...] = ()
    """About the file itself, for the preview."""
