"""Characters and NPCs made from the mission's stat blocks."""

import re

from msgspec.structs import replace

from rules.base.fingerprints import key_of
from rules.base.values import Clearance, Words
from rules.characters.naming import split_full_name
from rules.characters.stat_blocks import blank_for
from rules.kernel.character import Character
from rules.kernel.mission_text import current_run, document_if_any
from rules.kernel.turn import Turn
from rules.reading.full_names import split_name
from rules.reading.names import fold
from rules.reading.statlines.model import StatBlock


def name_key(name: str) -> str:
    """The same for `Ivy` and `Ivy-R-LEE-1`."""
    return key_of(fold(split_full_name(name)[0]))


def block_key(block: StatBlock) -> str:
    return name_key(block.name)


def made(
    turn: Turn, block: StatBlock, blank: Character, previous: Character | None = None
) -> Character:
    """A character from the block. Its texts are credited to the mission, not to the present GM."""
    character, mission = turn.system.from_block(turn, blank, block, previous), current_run(turn).ref

    def credited(words: Words | None) -> Words | None:
        return words and replace(words, by=mission)

    return replace(
        character,
        tic=credited(character.tic),
        background=credited(character.background),
        notes=credited(character.notes),
        gear=tuple(replace(item, truth=credited(item.truth)) for item in character.gear),
        prepared=block_key(block),
    )


def _template(turn: Turn, typed: str) -> StatBlock | None:
    document = document_if_any(turn)
    blocks = document.npcs if document else ()
    return next((block for block in blocks if block_key(block) == name_key(typed)), None)


def has_npc(turn: Turn, typed: str) -> bool:
    return _template(turn, typed) is not None


def spelling(turn: Turn, name: str) -> str:
    """As the mission writes it, if it is one of its NPCs."""
    block = _template(turn, name)
    return split_name(block.name).name if block else name


def npc_named(turn: Turn, typed: str, clearance: Clearance, called: str = "") -> Character | None:
    """From the template of that name, if there is one. `Guard 2` is a `Guard`."""
    block, full = _template(turn, typed), split_name(typed)
    if block is None:
        block = _template(turn, re.sub(r" #?[0-9]{1,3}$", "", full.name))
        called = called or full.name
    if block is None:
        return None
    named = replace(block, name=typed, clearance="") if full.clearance else block
    named = replace(named, clearance=clearance) if clearance != "Red" else named
    return made(turn, block, blank_for(turn, named, name=called))
