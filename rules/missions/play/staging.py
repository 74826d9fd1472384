"""Beginning a page's scene, applying a correction to it, and revealing or clearing NPCs."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.base import limits
from rules.base.action import Action
from rules.base.fingerprints import key_of
from rules.base.replies import Form, Offer, Refusal, Reply, TextField
from rules.base.values import Words
from rules.characters.npcs import note_arrival, reveal
from rules.kernel.turn import Turn
from rules.missions.document.model import CastMember, ReadAloud
from rules.missions.play import casting, page_scene, sight
from rules.missions.play.open_mission import (
    CHANGED,
    OpenMission,
    begin_once,
    mark_done,
    opened,
    ticks_on,
)
from rules.missions.play.page_card import show_page
from rules.missions.play.page_scene import PageScene
from rules.reading.audiences.model import UNNAMED
from rules.reading.names import listed, within
from rules.scenes import scenes
from rules.seats import stage
from rules.seats.stage import npcs_key, send_off


class BeginScene(Action, frozen=True):
    ref: str
    page: str
    seen: str
    again_after: int | None = None
    """To begin it again: the scene number when the card was drawn. A second tap is then refused."""

    def apply(self, turn: Turn) -> Reply:
        mission = opened(turn, self.ref, self.page)
        scene = _still_to_begin(turn, mission, self.seen, self.again_after)
        return _begin(turn, mission, scene, scene.location, scene.tension)


class BeginSceneAt(Action, frozen=True):
    """Any page, with the place and the Tension that the GM gives."""

    ref: str
    page: str
    seen: str = ""
    again_after: int | None = None
    location: str = ""
    tension: int | None = None

    def apply(self, turn: Turn) -> Reply:
        mission = opened(turn, self.ref, self.page)
        if not self.seen:
            return self._form(turn, mission)
        scene = _still_to_begin(turn, mission, self.seen, self.again_after)
        location = turn.words(self.location, limits.LABEL, "A location")
        if location is None:
            raise Refusal("Name the place. The table is told it.")
        tension = scenes.tension_at(turn, location.text) if self.tension is None else self.tension
        within(tension, 0, limits.TENSION, "Tension")
        return _begin(turn, mission, scene, location, tension)

    def _form(self, turn: Turn, mission: OpenMission) -> Form:
        scene, written = page_scene.as_written(turn, mission), mission.page.scene
        has_name = mission.page.section == "script" and scene.location.text != UNNAMED
        reads = ", and the page's first read-aloud text" if _opening(turn, mission, scene) else ""
        fields = [
            TextField(
                "location",
                "Place",
                limits.LABEL,
                required=True,
                value=scene.location.text if has_name else "",
                hint=f"The table is told this{reads}.",
            )
        ]
        if turn.system.HAS_TENSION:
            value = "" if written is None or written.tension is None else str(written.tension)
            hint = "Only you know it. Blank for the usual."
            fields.append(TextField("tension", "Tension, 0 to 20", 2, value=value, hint=hint))
        again_after = scene.scenes_so_far if scene.begun else None
        submit = replace(self, seen=scene.seen, again_after=again_after)
        return Form("Begin scene", submit, tuple(fields))


def _still_to_begin(
    turn: Turn, mission: OpenMission, seen: str, again_after: int | None
) -> PageScene:
    scene = page_scene.as_written(turn, mission)
    if all(seen not in page_scene.fingerprints(turn, m) for m in (mission, mission.as_posted)):
        raise Refusal(CHANGED)
    if scene.begun and again_after != scene.scenes_so_far:
        raise Refusal("That scene has been begun already. Its page's menu can begin it again.")
    return scene


def _opening(turn: Turn, mission: OpenMission, scene: PageScene) -> Words | None:
    if not scene.opening or scene.opening in ticks_on(turn, mission):
        return None
    block = mission.piece(scene.opening).block
    assert isinstance(block, ReadAloud)
    return mission.words(block.markdown)


def _begin(
    turn: Turn, mission: OpenMission, scene: PageScene, location: Words, tension: int | None
) -> Reply:
    members = page_scene.cast_with_named(turn, mission)
    _bring_on_cast(turn, mission)
    begin_once(turn)
    reading = _opening(turn, mission, scene)
    scenes.begin(turn, location, tension, reading=reading)
    page_scene.mark_begun(turn, mission)
    if reading:
        mark_done(turn, scene.opening)
    _take_places(turn, members)
    return show_page(turn, mission.key)


def _take_places(turn: Turn, members: Iterable[CastMember]) -> None:
    for member in members:
        for npc in casting.playing(turn, member):
            turn.change(npc, scene=turn.play.scene_number)
        for npc in casting.yet_to_be_seen(turn, member):
            reveal(turn, npc.id)


def _bring_on_cast(turn: Turn, mission: OpenMission) -> None:
    try:
        for member in casting.scene_or_heading(mission.page).cast:
            casting.bring_on(turn, casting.rolled(turn, member))
    except Refusal as refusal:
        if not (earlier := [npc.who for npc in page_scene.leftovers(turn, mission)]):
            raise
        clear = ClearNpcs(mission.run.ref, mission.key, npcs_key(earlier))
        text = f"{refusal.receipt.text} Still here from before: {listed(earlier)}."
        raise Refusal(text, Offer("Clear them", clear, in_place=True)) from None


class ApplyChanges(Action, frozen=True):
    """The running scene takes the place, Tension and cast that its page now has."""

    ref: str
    page: str
    seen: str

    def apply(self, turn: Turn) -> Reply:
        mission = opened(turn, self.ref, self.page)
        shown, scene = page_scene.scene_of(turn, mission), page_scene.in_play(turn, mission)
        if not (scene and shown and shown.changes):
            raise Refusal("There is nothing to apply any more. /mission shows what is in force.")
        if key_of(shown.changes) != self.seen:
            raise Refusal(CHANGED)
        written = casting.scene_or_heading(mission.page)
        scenes.correct(turn, scene, page_scene.corrected(turn, written, scene))
        for member in written.cast:
            here = sorted(casting.playing(turn, member), key=lambda npc: npc.hidden)
            count = len(here) if len(here) in member.numbers else casting.rolled(turn, member).count
            send_off(turn, here[count:])
            fallen = sum(npc.dead for npc in here)
            casting.bring_on(turn, replace(member, count=max(0, count - fallen)))
        _take_places(turn, written.cast)
        return show_page(turn, self.page)


class ClearNpcs(Action, frozen=True):
    ref: str
    page: str
    seen: str

    def apply(self, turn: Turn) -> Reply:
        npcs = page_scene.leftovers(turn, opened(turn, self.ref, self.page))
        if not npcs:
            raise Refusal("Those NPCs have been cleared already.")
        if npcs_key(npc.who for npc in npcs) != self.seen:
            raise Refusal(
                "NPCs have come or gone since that card. /mission shows who is left.", stage.LOOK
            )
        send_off(turn, npcs)
        turn.did("the clearing of NPCs")
        return show_page(turn, self.page)


class RevealHere(Action, frozen=True):
    """All of the scene's hidden NPCs, or one."""

    ref: str
    page: str
    seen: str = ""
    """For all of them: a fingerprint of those whom the card listed."""
    who: str = ""

    def apply(self, turn: Turn) -> Reply:
        hidden = sight.hidden_here(turn, opened(turn, self.ref, self.page))
        npcs = [npc for npc in hidden if self.who in ("", npc.id)]
        if not npcs and any(self.who in ("", npc.id) for npc in stage.hidden(turn)):
            raise Refusal("They are in sight already, or that card's scene is over.", stage.LOOK)
        if not npcs:
            raise Refusal("They are in sight already, or no longer here. /mission shows who is.")
        if not self.who and npcs_key(npc.who for npc in npcs) != self.seen:
            raise Refusal("NPCs have come or gone since that card. /mission shows who is hidden.")
        for npc in npcs:
            reveal(turn, npc.id)
        note_arrival(turn, npcs)
        return show_page(turn, self.page)
