"""Reading ranks: `Violence 08 (Energy Weapons 12); all other skills 05`."""

import re
from typing import NamedTuple

from rules.reading.numbers import read_whole
from rules.reading.spelling import SKILL_NAMES
from rules.reading.statlines.findings import bracketed

OTHERS = "other_skills"
_RANK = re.compile(
    r"\s*(?:and |/ ?|[-\u2013\u2014] )?([^\W\d][^:=()\[\]]{0,79}?)\s*[:=]?\s*"
    r"(?<![\w+-])(-?[0-9]{1,3}(?:,[0-9]{3})+|-?[0-9]{1,9})"
    r"(?=[\s(\[/]|$)\s*((?:[(\[][^()\[\]]*[)\]])?)"
)
_FIGURES = {
    OTHERS: r"(all )?(others?|other skills|skills|(the )?rest|everything else)( at| are)?|all",
    "power": "power",
    "access": "access",
    "credits": "credits?",
    "perversity": "perversity( points)?",
}
_FIGURE = re.compile(
    "|".join(f"(?P<{name}>{words})" for name, words in _FIGURES.items()), re.IGNORECASE
)
_CREDITS = re.compile(r"(?i)(\d[^a-z]{0,15}?) ?(?:credits|cr)|credits?:? (\d[^a-z]{0,15})")
_LONGEST = 1_500


class WrittenRank(NamedTuple):
    written: str
    number: int
    inside: str
    """What the brackets after it hold."""

    @property
    def known(self) -> str | None:
        """The skill, the specialty or the field of a stat block that it names."""
        figure = _FIGURE.fullmatch(self.written)
        return figure.lastgroup if figure else SKILL_NAMES.find(self.written)


def ranks_in(clause: str) -> list[WrittenRank]:
    """Each name with its number, if the clause holds nothing else."""
    if len(clause) > _LONGEST:
        return []
    if (sum_ := _CREDITS.fullmatch(clause)) and (n := read_whole(sum_[1] or sum_[2])) is not None:
        return [WrittenRank("credits", n, "")]
    clause = re.sub(r"^([^()0-9]+)\(([0-9]{1,3})\)$", r"\1 \2", clause)
    ranks, position = [], 0
    while found := _RANK.match(clause, position):
        number = int(found[2].replace(",", ""))
        ranks.append(WrittenRank(found[1].strip(" -\u2013\u2014"), number, bracketed(found[3])[1]))
        position = found.end()
    return ranks if position == len(clause) else []
