"""Whom an order is for. Only a name that is written exactly is certain."""

import re
from typing import Literal, NamedTuple

from rules.reading.full_names import split_name
from rules.reading.names import fold
from rules.reading.spelling import NameIndex
from rules.reading.statlines.findings import Findings
from rules.reading.statlines.model import StatBlock

_ANYONE = re.compile(r"(any|every)(one|body)( else)?|all( others)?|others|default")
_TO = re.compile(r"(?i)^(to|for) ")
_BETWEEN = re.compile(r", (?:and )?| and | or | & | ?/ ?")
_A_NAME = re.compile(r"[^\W\d][\w'\u2019-]*(?: [^\W\d][\w'\u2019-]*)?")


class Addressee(NamedTuple):
    kind: Literal["character", "society", "anyone"]
    name: str


class Addressees:
    def __init__(
        self, characters: tuple[StatBlock, ...], names: NameIndex, findings: Findings
    ) -> None:
        self._characters = names
        patrons = (name for block in characters for name in (block.society, block.affiliation))
        self._societies = [
            findings.names("societies"),
            findings.names("affiliation_cards"),
            NameIndex(filter(None, patrons)),
        ]
        self._found: dict[str, Addressee | None] = {}

    def find(self, typed: str) -> Addressee | None:
        """None for a name that the mission and the pack do not have."""
        if typed not in self._found:
            self._found[typed] = self._look_up(typed)
        return self._found[typed]

    def _look_up(self, typed: str) -> Addressee | None:
        if not (typed := _TO.sub("", typed)):
            return None
        if _ANYONE.fullmatch(fold(typed)):
            return Addressee("anyone", "Anyone")
        if (name := self._characters.find(split_name(typed).name)) and is_name_of(typed, name):
            return Addressee("character", name)
        name = next(filter(None, (each.find(typed) for each in self._societies)), None)
        return Addressee("society", name) if name else None

    def each_of(self, typed: str) -> list[str]:
        """`Ivy and Max` are two. `Anyone, except Ivy` is nobody that is certain."""
        to = _TO.sub("", typed)
        several = list(filter(None, _BETWEEN.split(to)))
        is_list = all(self.find(each) or _is_a_name(each) for each in several)
        return several if is_list and not self.find(to) else [to]


def _is_a_name(typed: str) -> bool:
    return bool(_A_NAME.fullmatch(typed)) and (" " not in typed or typed.istitle())


def is_name_of(typed: str, name: str) -> bool:
    """`Ivy` and `Ivy-R-LEE` are Ivy-R-LEE-1. `Ivys` and `Ivy-R-TWO-1` are not."""
    one, other = split_name(typed), split_name(name)
    same_sector = not (one.sector and other.sector) or one.sector == other.sector
    return same_sector and fold(one.name) == fold(other.name)
