"""The other ways in which players write the names of skills, groups and societies."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

from rules.reading.names import choose, fold
from rules.xp.state import SKILL_OF, SKILLS

N = TypeVar("N", bound=str)

_ALSO_WRITTEN = {
    "Bot Ops": "Bot Ops & Maintenance, Bot Operations, Bot Operation & Maintenance",
    "Vehicle Ops": "Vehicle Ops & Maintenance, Vehicle Operations, Vehicle Operation & Maintenance",
    "Weapon & Armor Maintenance": "Weapons & Armor Maintenance, Weapon Maintenance",
    "Electronic Engineering": "Electronics Engineering, Electrical Engineering",
    "Management": "Mgmt",
    "Armed Forces": "AF, Army",
    "CPU": "Central Processing, Central Processing Unit",
    "HPD & Mind Control": "HPD, HPD & MC",
    "Internal Security": "IntSec",
    "PLC": "Production Logistics & Commissary",
    "Power Services": "Power",
    "R&D": "RnD, Research & Design, Research & Development",
    "Technical Services": "Tech, Tech Services, TechServ",
    "Communists": "Commies",
    "FCCC-P": "FCCC, First Church of Christ Computer-Programmer",
    "Communications & Recording Officer": "C&R, C&R Officer, Comms Officer",
    "Equipment Guy": "Equipment Officer",
}
_SHORTENED = {"eng": "engineering", "maint": "maintenance", "prog": "programming", "and": ""}


@lru_cache(maxsize=4096)
def _key(name: str) -> str:
    """The same for names that differ only in case, punctuation, abbreviation or number."""
    words = re.findall(r"[^\W_]+", fold(name))
    key = "".join(_SHORTENED.get(word, word) for word in words[words[:1] == ["the"] :])
    return key.removesuffix("s") or name


class NameIndex:
    """Known names, found by any of their spellings."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._exactly: dict[str, str] = {}
        self._loosely: dict[str, str] = {}
        for name in names:
            self.add(name)

    def add(self, name: str, *spellings: str) -> None:
        self._exactly.setdefault(fold(name), name)
        for spelling in (name, *spellings, *_ALSO_WRITTEN.get(name, name).split(", ")):
            self._loosely.setdefault(_key(spelling), name)

    def find(self, typed: str) -> str | None:
        return self._exactly.get(fold(typed)) or self._loosely.get(_key(typed[:100]))

    def find_plural(self, typed: str) -> str | None:
        """Also `knives`, `boxes` and `sentries`."""
        endings = (("", ""), ("es$", ""), ("ies$", "y"), ("ves$", "fe"), ("men$", "man"))
        found = (self.find(re.sub(plural, one, typed)) for plural, one in endings)
        return next(filter(None, found), None)


def choose_spelt(typed: str, names: Sequence[N], what: str) -> N:
    """The one name that was meant, by any of its spellings or by its beginning."""
    return choose(typed if typed in names else NameIndex(names).find(typed) or typed, names, what)


SKILL_NAMES = NameIndex([*SKILLS, *SKILL_OF])
