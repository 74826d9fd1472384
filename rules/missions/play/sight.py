"""The NPCs who are on stage at a page, and those whom reading from it brings into sight."""

from dataclasses import replace

from rules.characters import presence
from rules.characters.npcs import reveal
from rules.kernel.character import Character
from rules.kernel.turn import Turn
from rules.missions.document.model import CastMember
from rules.missions.play import casting, page_scene
from rules.missions.play.open_mission import OpenMission, done_among
from rules.scenes import parties


def _scene_above(turn: Turn, mission: OpenMission) -> OpenMission | None:
    """The scene that this page is, goes on with, or stands under."""
    page, pages = mission.page, mission.document.pages
    first, under = mission.index - page.part + 1, list(page.under)
    indexes = [mission.index, first]
    for index in reversed(range(first)):
        if pages[index].part == 1 and pages[index].title in under:
            under.remove(pages[index].title)
            indexes.append(index)
    for each in (replace(mission, index=index) for index in indexes):
        if each.page.scene or done_among(turn, [page_scene.scene_key(each)]):
            return each
    return None


def on_stage(turn: Turn, mission: OpenMission) -> list[Character]:
    """Nobody, on a page of a scene that is not being played."""
    if not casting.npcs(turn):
        return []
    above = _scene_above(turn, mission)
    if above is None:
        return presence.npcs_at(turn, turn.play.scene)
    scene = page_scene.in_play(turn, above)
    cast = casting.playing(turn, *casting.scene_or_heading(above.page).cast)
    return presence.npcs_at(turn, scene, cast) if scene else []


def hidden_here(turn: Turn, mission: OpenMission) -> list[Character]:
    return [npc for npc in on_stage(turn, mission) if npc.hidden]


def named_in(turn: Turn, mission: OpenMission, markdown: str) -> list[Character]:
    """Where the party has gone without them, a name read out is only talk."""
    players = (c for c in turn.characters(Character) if c.seat and parties.is_in_view(turn, c))
    places = {parties.place_of(turn, c.id) for c in players}
    npcs = [
        npc
        for npc in hidden_here(turn, mission)
        if not turn.play.apart or parties.place_of(turn, npc.id) in places
    ]
    if npcs and (above := _scene_above(turn, mission)):
        lurking = map(CastMember, casting.scene_or_heading(above.page).lurking)
        marked = casting.playing(turn, *lurking)
        npcs = [npc for npc in npcs if npc not in marked]
    return presence.named_among(turn, markdown, npcs, mission.document.source)


def reveal_named(turn: Turn, mission: OpenMission, markdown: str) -> None:
    for npc in named_in(turn, mission, markdown):
        reveal(turn, npc.id)
