"""Carrying the ticks of readings, handouts and paragraphs to their keys in a new version."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.base.fingerprints import key_of
from rules.kernel.shelf import StoredPicture
from rules.missions.document.model import Document, Handout, InDoubt, Page, ReadAloud
from rules.missions.matching.likeness import plain
from rules.missions.matching.texts import KeyedText, TextMatches, matched_texts
from rules.missions.play.keys import heir_key, page_keys, paragraphs_of, pieces_of, private_key

Pictures = Mapping[str, StoredPicture]
_PICTURE = "picture"
_LABELS = _NAME, _CAPTION = "picture's name", "picture's caption"


class LostText(NamedTuple):
    words: str
    is_private: bool
    has_new_picture: bool = False
    """The handout is still there, but is not what was sent."""


@dataclass
class _Texts:
    all: list[KeyedText] = field(default_factory=list)
    shown: dict[str, str] = field(default_factory=dict)
    """By key, as the GM would know it."""
    parts: dict[str, list[str]] = field(default_factory=dict)
    """By a reading's key, those of its paragraphs."""

    def add(self, page: Page, page_key: str, home: int, pictures: Pictures) -> None:
        paragraphs, readings = paragraphs_of(page, page_key), 0
        for piece in pieces_of(page, page_key, pictures).values():
            if isinstance(piece.block, ReadAloud):
                self._add(piece.key, "reading", home, piece.block.markdown)
                self.parts[piece.key] = [k for k, p in paragraphs.items() if p.reading == readings]
                readings += 1
            else:
                self._add_handout(piece.key, home, piece.block, piece.picture)
        # It has no button, but its ticks must be there when it is settled.
        for block in (each for each in page.blocks if isinstance(each, InDoubt)):
            self._add(key_of("doubt", page_key, block.markdown), "doubt", home, block.markdown)
        for key, paragraph in paragraphs.items():
            self._add(key, "paragraph", home, paragraph.markdown)

    def _add(self, key: str, kind: str, home: int, markdown: str) -> None:
        self.all.append(KeyedText(key, kind, home, plain(markdown)))
        self.shown[key] = markdown

    def _add_handout(self, key: str, home: int, block: Handout, held: StoredPicture | None) -> None:
        """Another picture has not been shown, but may be as private as the one that it replaces."""
        self.all.append(KeyedText(key, _PICTURE, home, held.digest if held else key, is_exact=True))
        self.all.append(KeyedText(key, _NAME, home, plain(block.name)))
        if caption := plain(block.caption):
            self.all.append(KeyedText(key, _CAPTION, home, caption, is_exact=True))
        self.shown[key] = block.caption or block.name


def _texts_of(document: Document, pictures: Pictures, homes: Sequence[int]) -> _Texts:
    texts = _Texts()
    for page, key, home in zip(document.pages, page_keys(document), homes, strict=True):
        texts.add(page, key, home, pictures)
    return texts


def carry(
    done: dict[str, int],
    documents: tuple[Document, Document],
    pictures: tuple[Pictures, Pictures],
    homes: tuple[Sequence[int], Sequence[int]],
    *,
    guess: bool,
) -> list[LostText]:
    """Changes `done`, and gives the texts whose ticks have nowhere to go."""
    if not done:
        return []
    old, new = map(_texts_of, documents, pictures, homes)
    keys = dict.fromkeys(text.key for text in old.all)
    posted = {key: done.pop(key) for key in keys if key in done}
    private = {key: done.pop(tick) for key in keys if (tick := private_key(key)) in done}
    matches = matched_texts(old.all, new.all, guess=guess)
    return [
        *_Carrier(done, old, new, matches, guess, is_private=True).carry(private),
        *_Carrier(done, old, new, matches, guess, is_private=False).carry(posted),
    ]


@dataclass
class _Carrier:
    """For one sort of tick: what the table has had, or what some players have."""

    done: dict[str, int]
    old: _Texts
    new: _Texts
    matches: TextMatches
    guess: bool
    is_private: bool

    def carry(self, own: Mapping[str, int]) -> list[LostText]:
        within = {part: key for key in own for part in self.old.parts.get(key, ())}
        ticks = {part: own[key] for part, key in within.items()} | dict(own)
        ticked = [
            text
            for text in self.old.all
            if text.key in ticks and (self.is_private or text.kind not in _LABELS)
        ]
        heirs = list(self._heirs(ticked))
        now = dict(self._come_back()) | {text.key: ticks[was.key] for was, text in heirs}
        unread = {text.key for was, text in heirs if self._has_more_to_read(was, text, now)}
        self.done |= {self._tick(key): seq for key, seq in now.items() if key not in unread}
        found = {key for was, _ in heirs for key in (was.key, within.get(was.key))}
        gone = [text for text in ticked if text.key not in found]
        self.done |= {self._parked(text): ticks[text.key] for text in gone}
        named = dict.fromkeys(text.key for text in gone if text.key not in within)
        redrawn = {key: digest for key, digest in self._new_pictures() if key in ticks}
        if self.is_private:
            self.done |= {heir_key(digest): ticks[key] for key, digest in redrawn.items()}
        return [
            LostText(self.old.shown[key], self.is_private, key in redrawn)
            for key in dict.fromkeys([*named, *redrawn])
        ]

    def _new_pictures(self) -> Iterator[tuple[str, str]]:
        """Each old handout whose name or caption now has another picture, and its digest."""
        kept = {text.key for text in self.matches.pairs if text.kind == _PICTURE}
        filled = {t.key: t.words for t in self.new.all if t.kind == _PICTURE and t.words != t.key}
        for was, now in self.matches.pairs.items():
            if was.kind in _LABELS and was.key not in kept and now.key in filled:
                yield was.key, filled[now.key]

    def _tick(self, key: str) -> str:
        return private_key(key) if self.is_private else key

    def _parked(self, text: KeyedText) -> str:
        """Where a tick waits while its text is gone, as between a cut and a paste."""
        return self._tick(key_of("gone", text.kind, text.words))

    def _come_back(self) -> Iterator[tuple[str, int]]:
        for text in self.matches.changed:
            if (parked := self._parked(text)) in self.done:
                yield text.key, self.done.pop(parked)

    def _heirs(self, ticked: list[KeyedText]) -> Iterator[tuple[KeyedText, KeyedText]]:
        matches = self.matches
        if self.guess:
            yield from matches.made_of(ticked)
        if self.is_private:  # However it is reworded, the blue button must not post it.
            yield from ((was, text) for was in ticked for text in matches.echoes(was))
        yield from ((was, matches.pairs[was]) for was in ticked if was in matches.pairs)

    def _has_more_to_read(self, was: KeyedText, text: KeyedText, ticks: Mapping[str, int]) -> bool:
        """Whether a reading has gained a paragraph that the table has not had."""
        before, after = self.old.parts.get(was.key, []), self.new.parts.get(text.key, [])
        has_grown = len(after) > len(before) and not self.is_private
        return has_grown and not all(part in ticks for part in after)
