"""What comes up while reading: things to tell the GM, and values that cannot be right."""

import re
from collections.abc import Iterable

from rules.base.replies import Refusal
from rules.reading.audiences.audiences import Audiences
from rules.reading.audiences.flat_text import Section
from rules.reading.audiences.items import Truths
from rules.reading.audiences.model import Cleared, Sign, Span
from rules.reading.markdown.lines import Line
from rules.reading.pack.schema import Pack
from rules.reading.spelling import NameIndex
from rules.reading.statlines.model import Notice

_MOST_CLAUSES = 20_000
_MOST_NOTICES = 300
_BRACKETS = {"(": 1, "[": 1, ")": -1, "]": -1}
_ABBREVIATION = re.compile(r"\b(dr|mr|mrs|ms|mk|no|st|eng|maint|prog|[a-z])$", re.IGNORECASE)
BEFORE_A_REMARK = re.compile(r" [-\u2013\u2014] |\u2014|: ")
_BREAK = re.compile(r"[()\[\];|·•]|,(?![0-9]{3}\b)|\.(?=\s|$)")


class Findings:
    """Shared by everything that reads one text."""

    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self.notices: list[Notice] = []
        self.converted = False
        """Whether it was a PDF, a Word file or a web page, whose headings may not be marks."""
        self.other_game = False
        """Whether someone has the stats of another game."""
        self.strict = True
        """False for notes that were written with no thought of the bot."""
        self.audiences, self.truths = Audiences(), Truths()
        self._clauses = 0
        self._names: dict[str, NameIndex] = {}

    def survey_if_new(self, lines: list[Line]) -> Audiences:
        """A reader may be called on its own, with lines that no document's pass has seen."""
        if any(line.at < 0 for line in lines):
            self.audiences = Audiences([Section(lines)])
        return self.audiences

    def cleared_list(self, span: Span, place: str, signs: Iterable[Sign] | None = None) -> Cleared:
        """The reader of things keeps brackets out of a name, so they raise no doubt."""
        signs = self.audiences.signs_in(span, "bracket") if signs is None else signs
        return self.truths.cleared_list(self.audiences, span, place, signs)

    def names(self, part: str) -> NameIndex:
        """The names in one part of the pack."""
        if part not in self._names:
            owner = self.pack if hasattr(self.pack, part) else self.pack.lists
            self._names[part] = NameIndex(getattr(owner, part))
        return self._names[part]

    def tell(self, line: int, text: str) -> None:
        if len(self.notices) < _MOST_NOTICES:
            self.notices.append(Notice(line, self.truths.restored(text)))
        elif len(self.notices) == _MOST_NOTICES:
            self.notices.append(Notice(0, f"Only {_MOST_NOTICES} of the remarks are listed."))

    def refuse_or_tell(self, line: int, cause: str) -> None:
        """To a value that cannot be right. If this returns, the caller leaves the value out."""
        if self.strict:
            raise wrong(line, cause)
        self.tell(line, f"{cause} It is kept as a note.")

    def count(self, line: int, clauses: int = 1) -> None:
        """Bounds the work that one text can ask for."""
        self._clauses += clauses
        if self._clauses > _MOST_CLAUSES:
            raise wrong(line, "There are too many stats to read, in the thousands. Split them up.")

    def clauses(self, text: str, line: int) -> list[tuple[str, str]]:
        """The parts between commas, semicolons and full stops, each with the mark that ends it.

        Nothing is split inside brackets, or in a number like 1,000.
        """
        parts, start, depth = [], 0, 0
        for mark in _BREAK.finditer(text):
            depth = max(0, depth + _BRACKETS.get(mark[0], 0))
            if depth or mark[0] in _BRACKETS:
                continue
            before = text[max(start, mark.start() - 7) : mark.start()]
            if mark[0] != "." or mark.end() == len(text) or not _is_abbreviation(before):
                self.count(line)
                parts.append((text[start : mark.start()], mark[0]))
                start = mark.end()
        self.count(line)
        return [(part.strip(), end) for part, end in [*parts, (text[start:], "")] if part.strip()]


def _is_abbreviation(before: str) -> bool:
    return bool(_ABBREVIATION.search(before)) and not re.search(r"[&-]\w$|^no$", before.strip())


def wrong(line: int, cause: str) -> Refusal:
    return Refusal(str(Notice(line, cause)))


def cause_of(refusal: Refusal) -> str:
    """Without its line, for a text that the GM did not number."""
    return re.sub(r"^Line \d+: ", "", refusal.receipt.text)


def rejoined(clauses: list[tuple[str, str]]) -> str:
    return " ".join(text + end for text, end in clauses).strip(" ,;|·•")


def bracketed(text: str) -> tuple[str, str]:
    """What is outside brackets, and what is in them."""
    outside: list[str] = []
    inside: list[str] = []
    depth = 0
    for piece in re.split(r"([()\[\]])", text):
        if piece in _BRACKETS:
            depth = max(0, depth + _BRACKETS[piece])
        else:
            (inside if depth else outside).append(piece.strip())
    return " ".join(" ".join(outside).split()), ", ".join(filter(None, inside))
