"""Matching things that have a title and a text: pages, quarrels and forms."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from rules.missions.document.outline import SCENE
from rules.missions.matching.likeness import Pairing, Phrases, likeness, phrases, plain

_NUMBER = re.compile(r"^[0-9][0-9.]*[.):]? ")
_ALIKE, _ALIKE_WITH_ITS_TITLE, _TITLES_ALIKE = 0.6, 0.62, 0.75
_TITLES_SHARE = 0.25


@dataclass(frozen=True)
class Headed:
    title: str
    text: str = ""
    """As `plain` leaves it."""
    is_scene: bool = False

    @cached_property
    def name(self) -> str:
        """Its title without a number. It is empty for `Scene 2`."""
        scene = SCENE.match(self.title)
        return plain(self.title[scene.end() :] if scene else _NUMBER.sub("", self.title))

    @cached_property
    def phrases(self) -> Phrases:
        return phrases(self.text)


def _texts_alike(old: Headed, new: Headed) -> float:
    """Under one title, all of one text within the other is a split or a merge."""
    shared, sizes = len(old.phrases & new.phrases), (len(old.phrases), len(new.phrases))
    is_one_title = bool(old.name) and old.name == new.name
    if is_one_title and not (old.text and new.text):
        return 1
    whole = min(sizes) if is_one_title else sum(sizes) / 2
    return max(likeness(old.text, new.text), shared / max(whole, 1))


def _score(old: Headed, new: Headed) -> float:
    titles = likeness(old.name, new.name)
    if not (old.text or new.text):
        return titles if old.name and titles >= _TITLES_ALIKE else 0
    texts = _texts_alike(old, new)
    score = texts + _TITLES_SHARE * (titles - texts)
    return score if texts >= _ALIKE and score >= _ALIKE_WITH_ITS_TITLE else 0


def by_text(old: Sequence[Headed], new: Sequence[Headed], *, guess: bool = True) -> Pairing[Headed]:
    """The text counts for more than the title, so what is renumbered follows its text."""
    pairing = Pairing(old, new)
    pairing.identical(lambda each: (each.title, each.text))
    pairing.same(lambda each: each.text and (each.text, each.is_scene))
    if guess:
        pairing.alike(_score, lambda each: f"{each.name} {each.text}")
    return pairing


def matched(old: Sequence[Headed], new: Sequence[Headed], *, guess: bool = True) -> dict[int, int]:
    """One that was written anew is known by its title: anywhere, if no other has it."""
    pairing = by_text(old, new, guess=guess)
    uses = Counter(each.name for each in old) | Counter(each.name for each in new)
    pairing.same(lambda each: each.name if uses[each.name] == 1 else "")
    pairing.same_in_place(lambda each: plain(each.title))
    return pairing.pairs
