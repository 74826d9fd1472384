"""A mission's characters, and giving them to players."""

from rules.base.replies import Refusal, Reply
from rules.base.values import Value
from rules.characters import templates
from rules.characters.identities import block_key, name_key
from rules.characters.stat_blocks import blank_for
from rules.kernel.character import Character
from rules.kernel.dice import pick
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


def on_offer(turn: Turn) -> list[StatBlock]:
    """The unclaimed characters whose names nobody has taken."""
    characters = turn.play.characters.values()
    names = {name_key(c.name) for c in characters if not c.hidden}
    claimed = {c.prepared for c in characters if c.seat}
    written = templates.written_characters(turn).items()
    return [block for key, block in written if key not in claimed and block_key(block) not in names]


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
