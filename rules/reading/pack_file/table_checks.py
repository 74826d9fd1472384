"""Slips in a GM's own tables, found at upload so that none of them spoils a draw."""

import re
from collections.abc import Iterator

from rules.base import limits
from rules.base.replies import Refusal
from rules.reading.clocks import read_clock
from rules.reading.pack.schema import Pack
from rules.reading.pack.table_schema import STOPS, NpcEntry
from rules.reading.pack_file.shape import Misfit, Path
from rules.reading.statlines.findings import cause_of
from rules.reading.statlines.reader import read_block

MOST_PEOPLE = 300
_A_NAME = re.compile(r"[^\W\d_](?:[\w '\u2019-]*\w)?")
_A_THING = re.compile(r"[^\W_](?:[^\W_]|[ '\u2019&-])*(?: \([A-Za-z0-9 ,]+\))?")


def _people(pack: Pack) -> Iterator[tuple[Path, NpcEntry]]:
    for name, premise in pack.premises.items():
        for role in ("villain", "companion", "guards"):
            yield ("premises", name, role), getattr(premise, role)
    for table in ("obstacles", "officers", "outfitters"):
        for name, entry in getattr(pack, table).items():
            yield (table, name, "npc"), entry.npc


def _things(pack: Pack) -> Iterator[tuple[Path, str]]:
    for table in ("premises", "obstacles", "officers", "outfitters"):
        for name, entry in getattr(pack, table).items():
            yield from (((table, name, "gear", thing), thing) for thing in entry.gear)
    for name, quarrel in pack.quarrels.items():
        for side in ("first", "second"):
            path = ("quarrels", name, side, "enclosed")
            yield from ((path, thing) for thing in getattr(quarrel, side).enclosed)


def _clocks(pack: Pack) -> Iterator[tuple[Path, str]]:
    for name, premise in pack.premises.items():
        yield ("premises", name, "climax", "clock"), premise.climax.clock
    for table in ("obstacles", "debriefings"):
        for name, entry in getattr(pack, table).items():
            yield (table, name, "clock"), entry.clock


def check_tables(pack: Pack) -> None:
    """Raises `Misfit`."""
    people = list(_people(pack))
    if len(people) > MOST_PEOPLE:
        cause = f"is one too many: a pack's tables may hold at most {MOST_PEOPLE} people"
        raise Misfit(people[MOST_PEOPLE][0], cause)
    for path, person in people:
        _check_person(path, person, pack)
    for path, thing in _things(pack):
        _check_thing(path, thing, pack)
    for path, clock in _clocks(pack):
        _check_clock(path, clock)
    for table in pack.tables.only_mine:
        fewest = STOPS if table == "obstacles" else 1
        is_named = hasattr(pack, table) and table not in ("remarks", "prototypes", "quarrels")
        if is_named and len(getattr(pack, table)) < fewest:
            cause = f"names {table}, which then needs at least {fewest} of your own entries"
            raise Misfit(("tables", "only_mine"), cause)


def _check_clock(path: Path, clock: str) -> None:
    try:
        if clock:
            read_clock(clock)
    except Refusal as refusal:
        raise Misfit(path, f"is wrong. {cause_of(refusal)}") from None


def _check_thing(path: Path, thing: str, pack: Pack) -> None:
    try:
        block, notices = read_block(f"Someone\nGear: {thing}", pack)
    except Refusal as refusal:
        raise Misfit(path, f"is wrong. {cause_of(refusal)}") from None
    if notices or len(block.gear) != 1 or not _A_THING.fullmatch(thing):
        cause = "needs one thing's name. Write it like: Rope, or 2 grenades, or Mop (S4W impact)"
        raise Misfit(path, cause)


def _check_person(path: Path, person: NpcEntry, pack: Pack) -> None:
    if not _A_NAME.fullmatch(person.name):
        raise Misfit((*path, "name"), "needs a letter, then only letters, digits and hyphens")
    if len(person.name.partition("-")[0]) > limits.NAME:
        raise Misfit((*path, "name"), f"may have at most {limits.NAME} characters before a hyphen")
    if not person.stats:
        return
    try:
        block, notices = read_block(f"Someone\n{person.stats}", pack)
    except Refusal as refusal:
        raise Misfit((*path, "stats"), f"is wrong. {cause_of(refusal)}") from None
    if notices or block.notes:
        cause = "cannot all be read. Write them like: Violence 09; all other skills 06. Access 2"
        raise Misfit((*path, "stats"), cause)
