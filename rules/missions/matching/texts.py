"""Which new texts are the old ones: readings, handouts and paragraphs, each under its key."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rapidfuzz import fuzz, process

from rules.missions.matching.likeness import Pairing, Phrases, likeness, phrases

_ALIKE, _ALIKE_ELSEWHERE = 0.7, 0.85
_AT_HOME = 0.1
_MADE_OF = 0.8
"""How much of a new text must be from old ones, for it to be a part of them."""
_MUCH_THE_SAME = 75


class KeyedText(NamedTuple):
    key: str
    kind: str
    """Only texts of one kind are paired."""
    home: int
    """The same for old and new texts under one heading."""
    words: str
    """As `plain` leaves them."""
    is_exact: bool = False
    """Whether a small change makes it something else, as with a picture's digest."""


def _score(old: KeyedText, new: KeyedText) -> float:
    if old.is_exact:
        return 0
    score, is_at_home = likeness(old.words, new.words), old.home == new.home
    is_alike = score >= (_ALIKE if is_at_home else _ALIKE_ELSEWHERE)
    return score + _AT_HOME * is_at_home if is_alike else 0


@dataclass(frozen=True)
class TextMatches:
    pairs: dict[KeyedText, KeyedText]
    changed: list[KeyedText]
    """The new texts that were not there word for word."""

    def is_unchanged(self, old: KeyedText) -> bool:
        return old in self.pairs and self.pairs[old].words == old.words

    def made_of(self, olds: Collection[KeyedText]) -> Iterator[tuple[KeyedText, KeyedText]]:
        """Each new text that was cut out of these or put together from them, after one of them."""
        sources: dict[tuple[str, tuple[str, str]], KeyedText] = {}
        for old in (each for each in olds if not self.is_unchanged(each)):
            spent: Phrases = phrases(self.pairs[old].words) if old in self.pairs else set()
            sources |= {(old.kind, phrase): old for phrase in phrases(old.words) - spent}
        for new in self.changed if sources else ():
            own = sorted(phrases(new.words))
            found = [sources[new.kind, each] for each in own if (new.kind, each) in sources]
            # No old text has the two words at a seam between them.
            if found and len(found) + len({*found}) - 1 >= _MADE_OF * len(own):
                yield from ((old, new) for old in dict.fromkeys(found))

    def echoes(self, old: KeyedText) -> list[KeyedText]:
        """Every new text of any kind that may be this one, for when a miss would tell a secret."""
        if old.is_exact or self.is_unchanged(old):
            return [new for new in self.changed if new.words == old.words]
        words = [new.words for new in self.changed]
        found = process.extract(
            old.words, words, scorer=fuzz.token_set_ratio, score_cutoff=_MUCH_THE_SAME, limit=None
        )
        return [self.changed[index] for _, _, index in found]


def matched_texts(
    old: Sequence[KeyedText], new: Sequence[KeyedText], *, guess: bool = True
) -> TextMatches:
    pairs: dict[KeyedText, KeyedText] = {}
    for kind in dict.fromkeys(each.kind for each in old):
        pairing = Pairing(*([each for each in texts if each.kind == kind] for texts in (old, new)))
        pairing.identical(lambda text: (text.home, text.words))
        pairing.same(lambda text: text.words)
        if guess:
            pairing.alike(_score, lambda text: text.words)
        pairs |= {pairing.old[i]: pairing.new[j] for i, j in pairing.pairs.items()}
    kept = {now for was, now in pairs.items() if was.words == now.words}
    return TextMatches(pairs, [each for each in new if each not in kept])
