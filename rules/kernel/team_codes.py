"""Several player characters, written short enough for a form's id.

The word "everyone" would be read when the form comes back, and so take in whoever joined meanwhile.
"""

import re

from rules.base.replies import Refusal
from rules.kernel import cast
from rules.kernel.character import Character
from rules.kernel.turn import Turn

_DIGITS = 4
_CODE = re.compile("=([0-9a-z]+)")


def are_distinct(turn: Turn) -> bool:
    """Whether the start of an id is enough to tell the team apart. It nearly always is."""
    team = cast.team(turn, Character)
    return len({c.id[:_DIGITS] for c in team}) == len(team)


def encode(characters: list[Character]) -> str:
    return "=" + "".join(c.id[:_DIGITS] for c in characters)


def expand(turn: Turn, names: str) -> str:
    """A list of names, with the characters' ids in place of any code."""

    def whole(start: str) -> str:
        found = [c.id for c in cast.team(turn, Character) if c.id.startswith(start)]
        if len(found) != 1:
            raise Refusal("The team has changed since that form opened, so nothing was sent.")
        return found[0]

    return _CODE.sub(lambda code: ",".join(map(whole, re.findall("." * _DIGITS, code[1]))), names)
