"""A mission's characters, and giving them to players."""

from rules.base.replies import Refusal, Reply
from rules.base.values import Value
from rules.characters import templates
from rules.characters.stat_blocks import blank_for
from rules.characters.templates import block_key, name_key
from rules.kernel.character import Character
from rules.kernel.dice import pick
from rules.kernel.mission_text import document_if_any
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
    document = document_if_any(turn)
    characters = turn.play.characters.values()
    taken = {name_key(c.name) for c in characters if not c.hidden}
    taken |= {c.prepared for c in characters if c.seat}
    return [b for b in document.characters if block_key(b) not in taken] if document else []


def offer(turn: Turn, blocks: list[StatBlock], sector: str) -> PregensOffered:
    pregens = (Pregen(block_key(b), b.name, turn.system.public_facts_of(turn, b)) for b in blocks)
    return PregensOffered(tuple(pregens), sector)


def named(turn: Turn, typed: str) -> StatBlock | None:
    return next((b for b in on_offer(turn) if block_key(b) == name_key(typed)), None)


def chosen(turn: Turn, key: str) -> StatBlock:
    blocks = on_offer(turn)
    if key == AT_RANDOM and blocks:
        return pick(turn.dice, blocks)
    for block in blocks:
        if block_key(block) == key:
            return block
    hint = "Decline to clear the request." if turn.is_gm else "/join shows who is left."
    raise Refusal(f"That character has been taken already. {hint}")


def made(turn: Turn, block: StatBlock, seat: str, previous: Character | None) -> Character:
    return templates.made(turn, block, blank_for(turn, block, seat), previous)
