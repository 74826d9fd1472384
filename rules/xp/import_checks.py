"""What an imported XP game must not hold."""

from collections.abc import Iterator

from rules.base import limits
from rules.kernel.game import Play
from rules.xp.ladder import KILLED
from rules.xp.state import SKILLS, Accusation, Declaration, OpenRoll, Troubleshooter


def impossibilities(play: Play) -> Iterator[str]:
    for piece in play.pieces:
        match piece:
            case Troubleshooter():
                yield from _of_character(piece)
            case OpenRoll() | Accusation():
                yield from _of_roll(play, piece)
            case Declaration():
                pass
            case _:
                yield "it mixes the two systems"


def _of_character(c: Troubleshooter) -> Iterator[str]:
    if set(c.skills) != set(SKILLS):
        yield "a character lacks a skill"
    if max(c.power, c.access, *c.skills.values()) > limits.RANK:
        yield "a rank is too high"
    if c.dead != (max(c.harm, c.treason) >= KILLED):
        yield "a character is both dead and alive"


def _of_roll(play: Play, item: OpenRoll | Accusation) -> Iterator[str]:
    attempts = item.attempts if isinstance(item, OpenRoll) else (item.attempt,)
    involved = [a.who for a in attempts if a.hazard is None]
    involved += [a.strike.target for a in attempts if a.strike and not a.strike.others]
    if isinstance(item, Accusation) and not item.attempt.strike:
        yield "a charge has no target"
    if any(who.id not in play.characters for who in involved):
        yield "a roll names nobody"
