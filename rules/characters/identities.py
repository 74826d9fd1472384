"""The key that ties a character in play to a mission's stat block, however that is renamed.

It begins as the key of the block's name. A correction records it under the new name, in
`MissionRun.identities`. Nothing in play changes, so an undo cannot lose a claim.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Literal

from rules.base.fingerprints import key_of
from rules.characters.naming import split_full_name
from rules.reading.full_names import split_name
from rules.reading.names import fold
from rules.reading.statlines.model import StatBlock

Roster = dict[str, StatBlock]
RosterName = Literal["characters", "npcs"]


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """The same for `Ivy` and `Ivy-R-LEE-1`."""
    return key_of(fold(split_full_name(name)[0]))


def block_key(block: StatBlock) -> str:
    return name_key(block.name)


def entry_for(among: RosterName, block: StatBlock) -> str:
    return _entry(among, block.name)


@lru_cache(maxsize=4096)
def _entry(among: RosterName, name: str) -> str:
    return key_of(among, fold(name))


def unused_key(wanted: str, block: StatBlock, taken: set[str]) -> str:
    """The second of two Bobs gets a key of his own."""
    while wanted in taken:
        wanted = key_of(wanted, fold(block.name))
    taken.add(wanted)
    return wanted


def roster(among: RosterName, blocks: Sequence[StatBlock], identities: Mapping[str, str]) -> Roster:
    """The blocks in their order, by key."""
    taken: set[str] = set()
    recorded = [identities.get(entry_for(among, block)) for block in blocks]
    kept = [key and unused_key(key, b, taken) for key, b in zip(recorded, blocks, strict=True)]
    return {
        key or unused_key(block_key(b), b, taken): b for key, b in zip(kept, blocks, strict=True)
    }


def called(people: Roster, typed: str) -> str | None:
    """The key of the one with that name. Among namesakes, the rest of the name decides."""
    wanted = split_name(typed)

    def fit(key: str) -> tuple[bool, ...]:
        name = split_name(people[key].name)
        return (
            name.sector == wanted.sector,
            name.clearance == wanted.clearance,
            name.clone == wanted.clone,
        )

    given = name_key(typed)
    namesakes = (key for key, block in people.items() if block_key(block) == given)
    return max(namesakes, key=fit, default=None)
