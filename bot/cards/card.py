"""A card: some text and some buttons, before it becomes a Discord message."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import singledispatch
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rules.base.action import Action
from rules.base.replies import Reply
from rules.base.text import length
from rules.base.values import Clearance
from rules.kernel.events import GM, TABLE, Entry
from rules.kernel.shelf import PICTURE_BYTES, StoredPicture
from rules.views.mail import ShowWholeGmCard, ShowWholePublicCard

NEW_MESSAGE, IN_PLACE, INBOX = "n", "p", "i"
"""Origins: where the answer to a press goes. The inbox's is followed by its offset."""
PUBLIC = "public"
"""For `/dice` alone. No button can have it."""

MESSAGE_CHARACTERS, MESSAGE_COMPONENTS, MESSAGE_FILES = 4000, 40, 10
CARD_CHARACTERS, CARD_COMPONENTS = 3700, 36
"""These leave room for a postmark and a footer, or for the inbox's own heading and buttons."""
MERGED_CHARACTERS, MERGED_COMPONENTS = 3400, CARD_COMPONENTS
_SHOW_ALL = 2
_MOST_DIVIDED = 6
_ROW = 5

GREY, AMBER, COMPUTER = 0x8A8F98, 0xE8A317, 0x22B8CF
COLOURS: dict[Clearance, int] = {
    "Infrared": 0x2B2B2B,
    "Red": 0xE03131,
    "Orange": 0xF76707,
    "Yellow": 0xFAD02C,
    "Green": 0x2F9E44,
    "Blue": 0x1C7ED6,
    "Indigo": 0x4C3FD0,
    "Violet": 0xAE3EC9,
    "Ultraviolet": 0xF8F9FA,
}
Section = Sequence[str]


class Button(NamedTuple):
    label: str
    action: Action
    style: Literal["plain", "primary", "good", "bad"] = "plain"
    origin: str = NEW_MESSAGE
    game: str = ""
    """Only when it is not the game that the message is about."""


@dataclass(frozen=True)
class Menu:
    placeholder: str
    choices: Sequence[Button]


class File(NamedTuple):
    name: str
    content: bytes
    write: Callable[[], bytes] | None = None
    """If the content is slow to make. It is called in a thread, just before the card is sent."""


class Divider:
    """A thin line across a card."""


@dataclass(frozen=True)
class Image:
    picture: StoredPicture
    content: bytes = b""
    """Fetched from the store just before the card is sent."""

    @property
    def filename(self) -> str:
        """Never the name of the GM's own file, which may give something away."""
        return f"picture-{self.picture.digest[:12]}.{self.picture.type}"


Part = str | tuple[Button, ...] | Menu | Divider | Image


class Card(Struct, frozen=True):
    parts: tuple[Part, ...]
    colour: int | None = GREY
    notify: bool = True
    """Whether it may make a sound."""
    alone: bool = False
    """Unfinished cards get a message to themselves."""
    files: tuple[File, ...] = ()
    push: str = ""
    """What its notification says, if not its first line. A locked phone shows it: no secrets."""
    awaits: tuple[str, ...] = ()
    """The characters or seats that a public card waits for. In play by post they are mentioned."""
    whole: "Card | None" = None
    """All of it, if this is a shortened version."""
    fleeting: bool = False
    """A reply that says nothing new, and so removes itself."""

    @property
    def images(self) -> list[Image]:
        return [part for part in self.parts if isinstance(part, Image)]

    @property
    def needs_loading(self) -> bool:
        return bool(self.images) or any(file.write for file in self.files)


Buttons = Sequence[Button | None]
"""None stands for one that is not on offer just now."""


def card(
    *pieces: str | Buttons | Menu | Divider | Image | None,
    colour: int | None = GREY,
    notify: bool = True,
    alone: bool = False,
    push: str = "",
    awaits: Iterable[str] = (),
) -> Card:
    """Empty pieces are dropped, lines are joined, and buttons are wrapped five to a row."""
    parts: list[Part] = []
    for piece in filter(None, pieces):
        if isinstance(piece, Menu):
            parts += [piece] if piece.choices else []
        elif isinstance(piece, Divider):
            parts += [piece] if parts else []
        elif isinstance(piece, Image):
            parts.append(piece)
        elif not isinstance(piece, str):
            parts += _rows([button for button in piece if button])
        elif parts and isinstance(parts[-1], str) and not _would_swallow(parts[-1], piece):
            parts[-1] += f"\n{piece}"
        else:
            parts.append(piece)
    if parts and isinstance(parts[-1], Divider):
        parts.pop()
    return Card(tuple(parts), colour, notify, alone, push=push, awaits=tuple(awaits))


def _would_swallow(text: str, line: str) -> bool:
    """A long quotation runs to the end of its text, and a list takes in the line after it."""
    ends_in_a_list = text.rpartition("\n")[2].startswith("- ")
    return "\n>>> " in f"\n{text}" or (ends_in_a_list and not line.startswith("- "))


def _rows(buttons: list[Button]) -> list[tuple[Button, ...]]:
    return [tuple(buttons[start : start + _ROW]) for start in range(0, len(buttons), _ROW)]


def sections(groups: Iterable[Iterable[str]]) -> list[str | Divider]:
    """Groups of lines, set apart: by dividers while there are few, and then by blank lines."""
    texts = ["\n".join(filter(None, lines)) for lines in groups]
    if len(texts) > _MOST_DIVIDED:
        return ["\n\n".join(texts)]
    return [piece for text in texts for piece in (Divider(), text)][1:]


def fits(
    cards: Iterable[Card],
    characters: int = MESSAGE_CHARACTERS,
    components: int = MESSAGE_COMPONENTS,
) -> bool:
    picture_bytes, files = PICTURE_BYTES, MESSAGE_FILES
    names: list[str] = []
    for each in cards:
        names += [file.name for file in each.files]
        files -= len(each.files)
        components -= (each.colour is not None) + len(each.files)
        for part in each.parts:
            characters -= length(part) if isinstance(part, str) else 0
            components -= 1 + (len(part) if isinstance(part, tuple) else isinstance(part, Menu))
            if isinstance(part, Image):
                picture_bytes, files = picture_bytes - part.picture.size, files - 1
    # A card finds its file by name, so two of one name would both show the same.
    return min(characters, components, picture_bytes, files) >= 0 and len({*names}) == len(names)


def fullest(versions: Iterable[Card]) -> Card:
    """The first version that fits, or else the last. It keeps the first, to show on request."""
    first = None
    for version in versions:
        first = first or version
        if fits([version], CARD_CHARACTERS, CARD_COMPONENTS - _SHOW_ALL * (version is not first)):
            break
    return version if version is first else replace(version, whole=first)


@singledispatch
def render(shown: Reply) -> Card:
    raise NotImplementedError(f"{type(shown).__name__} has no card")


@singledispatch
def render_all(shown: Reply) -> list[Card]:
    """A reply that may be several cards."""
    return [render(shown)]


def texts_only(shown: Card) -> Card:
    parts = [part for part in shown.parts if isinstance(part, str | Divider)]
    while parts and isinstance(parts[-1], Divider):
        parts.pop()
    return replace(shown, parts=tuple(parts), files=())


def _with_way_to_the_rest(shown: Card, entry: Entry) -> Card:
    """Add Show all. On a `#12` card only the GM gets it: that number counts secret entries."""
    way: Part = "-# Shortened to fit."
    if entry.audience == GM:
        way = (Button("Show all", ShowWholeGmCard(entry.card)),)
    elif entry.audience == TABLE and not entry.card.startswith("#"):
        way = (Button("Show all", ShowWholePublicCard(entry.card)),)
    longer = replace(shown, parts=(*shown.parts, way), whole=None)
    return longer if fits([longer], components=CARD_COMPONENTS) else replace(shown, whole=None)


def of_entry(entry: Entry) -> Card:
    shown = render(entry.event)
    if not entry.struck:
        return _with_way_to_the_rest(shown, entry) if shown.whole else shown
    parts = ("↩️ **Undone by the GM**", *texts_only(shown).parts)
    return Card(parts, GREY, notify=False)


def ever_fewer(whole: Sequence[Section]) -> Iterator[list[Section]]:
    for kept in reversed(range(len(whole))):
        yield [*whole[:kept], [f"… and {len(whole) - kept} more."]]
