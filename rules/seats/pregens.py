"""A mission's characters, and giving them to players."""

from rules.base.replies import Refusal, Reply
from rules.base.values import Value
from rules.characters import templates
from rules.characters.identities import Roster, block_key, name_key
from rules.characters.stat_blocks import blank_for
from rules.kernel.character import Character
from rules.kernel.dice import pick
from rules.kernel.mission_text import current_run
from rules.kernel.turn import Turn
from rules.reading.statlines.model import StatBlock

AT_RANDOM = "random"


class Pregen(Value, frozen=True):
    """What the table would know of a character once it was claimed."""

    key: str
    name: str
    facts: tuple[str, ...]


class PregensOffered(Reply, frozen=True):
    pregens: tuple[Pregen, ...]
    sector: str = ""


def claimable(turn: Turn, written: Roster) -> Roster:
    """Not one who may be a claimed character that a correction lost, with the same secrets."""
    claimed = {c.prepared for c in turn.play.characters.values() if c.seat}
    lost, may_be = claimed - written.keys(), current_run(turn).may_be if written else {}
    return {
        key: block
        for key, block in written.items()
        if key not in claimed and lost.isdisjoint(may_be.get(key, ()))
    }


def on_offer(turn: Turn) -> list[StatBlock]:
    """The unclaimed characters whose names nobody has taken."""
    names = {name_key(c.name) for c in turn.play.characters.values() if not c.hidden}
    free = claimable(turn, templates.written_characters(turn))
    return [block for block in free.values() if block_key(block) not in names]


def offer(turn: Turn, blocks: list[StatBlock], sector: str) -> PregensOffered:
    pregens = (
        Pregen(key, block.name, turn.system.public_facts_of(turn, block))
        for key, block in templates.written_characters(turn).items()
        if block in blocks
    )
    return PregensOffered(tuple(pregens), sector)


def named(turn: Turn, typed: str) -> StatBlock | None:
    return next((b for b in on_offer(turn) if block_key(b) == name_key(typed)), None)


def chosen(turn: Turn, key: str) -> StatBlock:
    blocks = on_offer(turn)
    if key == AT_RANDOM and blocks:
        return pick(turn.dice, blocks)
    if (block := templates.written_characters(turn).get(key)) and block in blocks:
        return block
    hint = "Decline to clear the request." if turn.is_gm else "/join shows who is left."
    raise Refusal(f"That character has been taken already. {hint}")


def made(turn: Turn, block: StatBlock, seat: str, previous: Character | None) -> Character:
    return templates.made(turn, block, blank_for(turn, block, seat), previous)
