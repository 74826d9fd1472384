"""Pairing the items of an old list with those of a new one, by their words and their places.

Each pass takes what the passes before it left. An item has at most one partner, and one that could
as well have another has none.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import pairwise
from typing import Generic, TypeVar

from rapidfuzz import fuzz, utils

T = TypeVar("T")
Phrases = set[tuple[str, str]]

_LONGEST_COMPARED = 3000
_COMMON = 10
"""A word that more items than this have says nothing of which is which."""
_BY_WORDS, _BY_PLACE = 4, range(-2, 3)
"""An item is compared with only these few, so that the work grows with the length of the lists."""
_CLEARLY_BETTER = 0.015
_ROUNDS = 3


def plain(text: str) -> str:
    """Its words, without case, punctuation or Markdown."""
    return " ".join(utils.default_process(text).split()) or text.strip()


def likeness(one: str, other: str) -> float:
    """From 0 to 1. Unrelated prose scores about 0.45."""
    return fuzz.ratio(one[:_LONGEST_COMPARED], other[:_LONGEST_COMPARED]) / 100


def phrases(text: str) -> Phrases:
    return set(pairwise(text.split()))


class Pairing(Generic[T]):
    def __init__(self, old: Sequence[T], new: Sequence[T]) -> None:
        self.old, self.new = old, new
        self.pairs: dict[int, int] = {}
        """By place in the old list, the place in the new."""
        self._taken: set[int] = set()

    def same(self, key: Callable[[T], Hashable]) -> None:
        """Pair those that alone have their key. An empty key is no key."""
        for olds, news in self._groups(lambda i: key(self.old[i]), lambda j: key(self.new[j])):
            if len(olds) == len(news) == 1:
                self._pair(olds[0], news[0])

    def identical(self, key: Callable[[T], Hashable]) -> None:
        """Like `same`, but repeats are paired too: beside a pair or, if none is new, in order."""
        self.same(key)
        for i, j in [(-1, -1), *self.pairs.items(), (len(self.old), len(self.new))]:
            for step in (1, -1):
                at, to = i + step, j + step
                while self._are_free(at, to) and key(self.old[at]) == key(self.new[to]):
                    self._pair(at, to)
                    at, to = at + step, to + step
        for olds, news in self._groups(lambda i: key(self.old[i]), lambda j: key(self.new[j])):
            if len(olds) == len(news):
                for i, j in zip(olds, news, strict=True):
                    self._pair(i, j)

    def same_in_place(self, key: Callable[[T], Hashable]) -> None:
        """Like `same`, among those that come after one pair, or before one."""
        for step in (1, -1):
            self._same_beside(key, step)

    def alike(
        self, score: Callable[[T, T], float], words: Callable[[T], str], place: float = 0.04
    ) -> None:
        """Pair those that are each other's best. A score of 0 rules a pair out.

        `place` is added for one that stands where it did.
        """
        scores = {(i, j): score(self.old[i], self.new[j]) for i, j in self._candidates(words)}
        for _ in range(_ROUNDS):
            expected = self._expected()
            left = {
                (i, j): value + place * sum(j == at for at in expected[i]) / 2
                for (i, j), value in scores.items()
                if value and self._are_free(i, j)
            }
            for i, j in _best(left, 0) & _best(left, 1):
                self._pair(i, j)

    def _pair(self, i: int, j: int) -> None:
        self.pairs[i] = j
        self._taken.add(j)

    def _are_free(self, i: int, j: int) -> bool:
        exist = 0 <= i < len(self.old) and 0 <= j < len(self.new)
        return exist and i not in self.pairs and j not in self._taken

    def _left(self) -> tuple[list[int], list[int]]:
        olds = [i for i in range(len(self.old)) if i not in self.pairs]
        return olds, [j for j in range(len(self.new)) if j not in self._taken]

    def _groups(self, *keys: Callable[[int], Hashable]) -> list[tuple[list[int], list[int]]]:
        groups: defaultdict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for side, (places, key) in enumerate(zip(self._left(), keys, strict=True)):
            for place in places:
                groups[key(place)][side].append(place)
        return [group for key, group in groups.items() if key]

    def _neighbours(self, step: int) -> dict[int, tuple[int, int]]:
        """For each old item that is left, the nearest pair before it or, going backwards, after."""
        last, found = (-1, -1) if step > 0 else (len(self.old), len(self.new)), {}
        for i in range(len(self.old))[::step]:
            if i in self.pairs:
                last = i, self.pairs[i]
            else:
                found[i] = last
        return found

    def _same_beside(self, key: Callable[[T], Hashable], step: int) -> None:
        old_side, new_side = self._neighbours(step), {}
        last = -1 if step > 0 else len(self.new)
        for j in range(len(self.new))[::step]:
            new_side[j] = last = j if j in self._taken else last
        for olds, news in self._groups(
            lambda i: (old_side[i][1], key(self.old[i])), lambda j: (new_side[j], key(self.new[j]))
        ):
            if len(olds) == len(news) == 1:
                self._pair(olds[0], news[0])

    def _expected(self) -> dict[int, list[int]]:
        """Where each old item that is left would be, counting from the pair on either side."""
        before, after = self._neighbours(1), self._neighbours(-1)
        return {i: [j + i - at for at, j in (before[i], after[i])] for i in before}

    def _candidates(self, words: Callable[[T], str]) -> Iterator[tuple[int, int]]:
        olds, news = self._left()
        holders: defaultdict[str, list[int]] = defaultdict(list)
        for j in news if olds else ():
            for word in dict.fromkeys(words(self.new[j]).split()):
                holders[word].append(j)
        for i, expected in self._expected().items():
            lists = (holders[word] for word in dict.fromkeys(words(self.old[i]).split()))
            shared = Counter(j for each in lists if len(each) <= _COMMON for j in each)
            near = {at + step for at in expected for step in _BY_PLACE}
            found = near | {j for j, _ in shared.most_common(_BY_WORDS)}
            yield from ((i, j) for j in found if self._are_free(i, j))


def _best(scores: dict[tuple[int, int], float], side: int) -> set[tuple[int, int]]:
    """For each item on that side, its pair, if one is clearly the best."""
    offers: defaultdict[int, list[tuple[float, tuple[int, int]]]] = defaultdict(list)
    for pair, score in scores.items():
        offers[pair[side]].append((score, pair))
    ranked = (sorted(each, reverse=True) for each in offers.values())
    return {
        best[1] for best, *rest in ranked if not rest or best[0] - rest[0][0] >= _CLEARLY_BETTER
    }
