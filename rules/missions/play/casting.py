"""Who plays a mission's parts: its unclaimed characters, a scene's cast, and NPCs left over."""

from rules.characters import naming
from rules.characters.identities import Roster, block_key, called, name_key, roster
from rules.characters.npcs import CreateNpc, make_copies
from rules.characters.templates import written_npcs
from rules.kernel import cast, groups
from rules.kernel.character import Character
from rules.kernel.dice import roll_expression
from rules.kernel.mission_text import current_run
from rules.kernel.turn import Turn
from rules.missions.document.model import CastMember, Document, Page, WrittenScene
from rules.reading.statlines.model import StatBlock
from rules.seats import pregens, stage


def scene_or_heading(page: Page) -> WrittenScene:
    return page.scene or WrittenScene(page.told, location_is_heading=True)


def npcs(turn: Turn) -> list[Character]:
    return [c for c in turn.characters(Character) if not c.seat]


def leftovers(turn: Turn, page: Page) -> list[Character]:
    """NPCs who are dead or not in this page's cast.

    Hidden ones that the GM made by hand before the first scene are for later, and stay.
    """
    written = written_npcs(turn)
    in_cast = {_key(written, member.npc) for member in scene_or_heading(page).cast}
    return [
        npc
        for npc in npcs(turn)
        if not stage.is_for_later(npc) and (npc.dead or _part(written, npc) not in in_cast)
    ]


def _key(written: Roster, name: str) -> str:
    return called(written, name) or name_key(name)


def _part(written: Roster, npc: Character) -> str:
    """The key of the part that it plays. One that the GM made by hand is known by its name."""
    block = written.get(npc.prepared)
    if block is None:
        return called(written, str(npc)) or npc.prepared or name_key(npc.name)
    # Earlier releases gave two Bobs one key, and only the sector tells them apart.
    same = (
        key
        for key, other in written.items()
        if naming.split_full_name(other.name)[1] == npc.sector
        if block_key(other) == block_key(block) == npc.prepared
    )
    is_theirs = naming.split_full_name(block.name)[1] == npc.sector
    return npc.prepared if is_theirs else next(same, npc.prepared)


def playing(turn: Turn, *members: CastMember) -> list[Character]:
    """Those who are here as any of these members of casts, alive or dead."""
    written = written_npcs(turn)
    keys = {_key(written, member.npc) for member in members}
    return [npc for npc in npcs(turn) if _part(written, npc) in keys]


def rolled(turn: Turn, member: CastMember) -> CastMember:
    more = max(1, roll_expression(member.dice, turn.dice).total) if member.dice else 0
    return CastMember(member.npc, member.count + more, seen=member.seen)


def parts_in_play(turn: Turn) -> dict[str, StatBlock]:
    """By an NPC's id, who the mission says it is, which may since have been respelt."""
    here = [npc for npc in npcs(turn) if npc.prepared]
    written = written_npcs(turn) if here else {}
    return {npc.id: written[key] for npc in here if (key := _part(written, npc)) in written}


def bring_on(turn: Turn, member: CastMember) -> None:
    """Those who are here already stay as they are. A named citizen who died stays dead."""
    key = _key(written_npcs(turn), member.npc)
    _, sector = naming.split_full_name(member.npc)
    here = [npc for npc in playing(turn, member) if sector or not npc.dead]
    for npc in make_copies(turn, CreateNpc(member.npc, count=max(0, member.count - len(here)))):
        turn.change(npc, prepared=key)


def yet_to_be_seen(turn: Turn, member: CastMember) -> list[Character]:
    """Those whom its `(seen)` would reveal. They go by number, so that the table sees no gap."""
    living = sorted((npc for npc in playing(turn, member) if not npc.dead), key=groups.number_of)
    due = member.seen - sum(not npc.hidden for npc in living)
    return [npc for npc in living if npc.hidden][: max(0, due)]


def unclaimed(turn: Turn, document: Document) -> list[StatBlock]:
    return [*pregens.claimable(turn, characters_in(turn, document)).values()]


def undealt(turn: Turn, document: Document) -> list[Character]:
    """Those of the team who play none of this mission's characters."""
    written = characters_in(turn, document)
    return [c for c in cast.team(turn, Character) if c.prepared not in written]


def characters_in(turn: Turn, document: Document) -> Roster:
    return roster("characters", document.characters, current_run(turn).identities)
