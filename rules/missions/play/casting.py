"""Who plays a mission's parts: its unclaimed characters, a scene's cast, and NPCs left over."""

from rules.characters import naming
from rules.characters.npcs import CreateNpc, make_copies
from rules.characters.templates import block_key, name_key
from rules.kernel import cast
from rules.kernel.character import Character
from rules.kernel.turn import Turn
from rules.missions.document.model import CastMember, Document, Page, WrittenScene
from rules.reading.statlines.model import StatBlock


def scene_or_heading(page: Page) -> WrittenScene:
    return page.scene or WrittenScene(page.told, location_is_heading=True)


def npcs(turn: Turn) -> list[Character]:
    return [c for c in turn.characters(Character) if not c.seat]


def leftovers(turn: Turn, page: Page) -> list[Character]:
    """NPCs who are dead or not in this page's cast, except hidden ones that the GM made by hand."""
    in_cast = {name_key(member.npc) for member in scene_or_heading(page).cast}
    return [
        npc
        for npc in npcs(turn)
        if (npc.prepared or not npc.hidden) and (npc.dead or not _is_one_of(npc, in_cast))
    ]


def _is_one_of(npc: Character, keys: set[str]) -> bool:
    return npc.prepared in keys or name_key(npc.name) in keys


def bring_on(turn: Turn, member: CastMember) -> None:
    """Those who are here already stay as they are. A named citizen who died stays dead."""
    key = name_key(member.npc)
    _, sector = naming.split_full_name(member.npc)
    here = [npc for npc in npcs(turn) if _is_one_of(npc, {key}) and (sector or not npc.dead)]
    for npc in make_copies(turn, CreateNpc(member.npc, count=max(0, member.count - len(here)))):
        turn.change(npc, prepared=key)


def unclaimed(turn: Turn, document: Document) -> list[StatBlock]:
    claimed = {c.prepared for c in turn.play.characters.values() if c.seat}
    return [block for block in document.characters if block_key(block) not in claimed]


def undealt(turn: Turn, document: Document) -> list[Character]:
    """Those of the team who play none of this mission's characters."""
    keys = {block_key(block) for block in document.characters}
    return [c for c in cast.team(turn, Character) if c.prepared not in keys]
