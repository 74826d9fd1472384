"""What is on a PDF's pages. Places are in points, rightwards and downwards as the text is read."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def area(self) -> float:
        return self.width * self.height

    def shared_width(self, other: "Box") -> float:
        return min(self.right, other.right) - max(self.left, other.left)

    def shared_height(self, other: "Box") -> float:
        return min(self.bottom, other.bottom) - max(self.top, other.top)

    def within(self, other: "Box") -> "Box":
        left, top = max(self.left, other.left), max(self.top, other.top)
        width, height = max(0, self.shared_width(other)), max(0, self.shared_height(other))
        return Box(left, top, left + width, top + height)

    def covers(self, other: "Box") -> bool:
        """Nearly all of it."""
        is_across = self.shared_width(other) >= 0.9 * other.width
        return is_across and self.shared_height(other) >= 0.6 * other.height


def around(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


class Style(NamedTuple):
    size: float
    family: str = ""
    bold: bool = False
    italic: bool = False


@dataclass(slots=True)
class Word:
    """Or a part of one, where its style changes."""

    text: str
    style: Style
    left: float
    right: float
    baseline: float
    spaced: bool = True
    """Whether a space comes before it."""
    begins_cell: bool = False
    """Whether it follows a gap as wide as a table's."""


def usual_style(words: Iterable[Word]) -> Style:
    letters: Counter[Style] = Counter()
    for word in words:
        letters[word.style] += len(word.text)
    return letters.most_common(1)[0][0]


def text_of(words: Iterable[Word]) -> str:
    return "".join(" " * word.spaced + word.text for word in words).strip()


def cells_of(words: Iterable[Word]) -> list[list[Word]]:
    cells: list[list[Word]] = []
    for word in words:
        if word.begins_cell or not cells:
            cells.append([])
        cells[-1].append(word)
    return cells


class Line:
    __slots__ = ("baseline", "box", "boxed", "size", "style", "text", "words")

    def __init__(self, words: list[Word]) -> None:
        self.words, self.text, self.style = words, text_of(words), usual_style(words)
        # Small capitals are often large ones of a smaller size.
        lettered = [word for word in words if word.text[0].isalpha()] if self.text.isupper() else []
        self.size = max((word.style.size for word in lettered), default=self.style.size)
        self.baseline = y = next(word.baseline for word in words if word.style == self.style)
        left, right = min(word.left for word in words), max(word.right for word in words)
        self.box = Box(left, y - 0.7 * self.size, right, y + 0.15 * self.size)
        self.boxed = False
        """Whether it is on a panel or in a frame."""

    @property
    def is_row(self) -> bool:
        return any(word.begins_cell for word in self.words)

    def is_sized_like(self, other: "Line") -> bool:
        pairs = ((self.size, other.size), (self.style.size, other.style.size))
        return any(abs(one - two) <= 0.06 * one for one, two in pairs)


class Figure(NamedTuple):
    """A picture, before it is decoded."""

    page: int
    number: int
    """Among the page's pictures."""
    box: Box
    whole: Box
    """With what the page crops from it."""
    fingerprint: int
    written: float
    """How much of it has text on it, from 0 to 1."""
    angle: int
    """At which the page's text runs."""


@dataclass
class Page:
    number: int
    box: Box
    lines: list[Line] = field(default_factory=list)
    tilted: list[list[Line]] = field(default_factory=list)
    """The text at each other angle, with places of its own."""
    figures: list[Figure] = field(default_factory=list)
    is_recognised: bool = False
    """Whether its text is invisible, as when a program has read it from a scan."""
    has_drawing: bool = False
    has_comments: bool = False
    """Or fields of a form."""


@dataclass
class Paragraph:
    """Or a list's item, a table or a heading."""

    lines: list[Line]
    breaks: set[int] = field(default_factory=set)
    """The lines that do not just carry on the one before."""
    level: int = 0
    """Of a heading."""
    interrupts: bool = False
    """Whether it is printed in the middle of another, as a sidebar is."""

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)
