"""A mission's characters, and giving them to players."""

from rules.base.replies import Refusal, Reply
from rules.base.values import Value
from rules.characters import templates
from rules.characters.stat_blocks import blank_for
from rules.kernel import cast
from rules.kernel.character import Character
from rules.kernel.dice import pick
from rules.kernel.turn import Turn
from rules.missions.document.model import Document
from rules.missions.play.keys import block_key, name_key
from rules.missions.play.open_mission import document_if_any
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


def unclaimed(turn: Turn, document: Document) -> list[StatBlock]:
    claimed = {c.prepared for c in turn.play.characters.values() if c.seat}
    return [block for block in document.characters if block_key(block) not in claimed]


def undealt(turn: Turn, document: Document) -> list[Character]:
    """Those of the team who play none of this mission's characters."""
    keys = {block_key(block) for block in document.characters}
    return [c for c in cast.team(turn, Character) if c.prepared not in keys]


def on_offer(turn: Turn) -> list[StatBlock]:
    """The unclaimed characters whose names nobody has taken."""
    document = document_if_any(turn)
    taken = {name_key(c.name) for c in turn.play.characters.values() if not c.hidden}
    blocks = unclaimed(turn, document) if document else []
    return [block for block in blocks if block_key(block) not in taken]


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
