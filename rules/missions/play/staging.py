"""Beginning a page's scene, and clearing away the NPCs of earlier ones."""

from collections.abc import Iterable

from rules.base.action import Action
from rules.base.fingerprints import key_of
from rules.base.replies import Offer, Refusal, Reply
from rules.base.values import Who
from rules.kernel.turn import Turn
from rules.missions.document.model import Page, ReadAloud
from rules.missions.play import casting
from rules.missions.play.open_mission import CHANGED, begin_once, done_among, mark_done, opened
from rules.missions.play.page_card import opening_of, scene_key, scene_of, show_page
from rules.reading.names import listed
from rules.scenes import scenes
from rules.seats.leaving import NpcsLeft
from rules.seats.seats import discard


class BeginScene(Action, frozen=True):
    ref: str
    page: str
    seen: str
    again_after: int | None = None
    """To begin it again: the scene number when the card was drawn. A second tap is then refused."""

    def apply(self, turn: Turn) -> Reply:
        mission = opened(turn, self.ref, self.page)
        scene = scene_of(turn, mission)
        if scene is None or scene.seen != self.seen:
            raise Refusal(CHANGED)
        if scene.begun and self.again_after != scene.scenes_so_far:
            raise Refusal("That scene has been begun already. Its page's menu can begin it again.")
        self._bring_on_cast(turn, mission.page)
        begin_once(turn)
        reading, opening = None, opening_of(mission)
        if opening and scene.opening and not done_among(turn, [opening.key]):
            assert isinstance(opening.block, ReadAloud)
            reading = mission.words(opening.block.markdown)
        scenes.begin(turn, scene.location, scene.tension, reading=reading)
        mark_done(turn, scene_key(mission))
        if opening and reading:
            mark_done(turn, opening.key)
        return show_page(turn, self.page)

    def _bring_on_cast(self, turn: Turn, page: Page) -> None:
        earlier = [npc.who for npc in casting.leftovers(turn, page)]
        try:
            for member in casting.scene_or_heading(page).cast:
                casting.bring_on(turn, member)
        except Refusal as refusal:
            if not earlier:
                raise
            clear = Offer(
                "Clear them", ClearNpcs(self.ref, self.page, npcs_key(earlier)), in_place=True
            )
            text = f"{refusal.receipt.text} Still here from before: {listed(earlier)}."
            raise Refusal(text, clear) from None


def npcs_key(npcs: Iterable[Who]) -> str:
    return key_of([npc.id for npc in npcs])


class ClearNpcs(Action, frozen=True):
    ref: str
    page: str
    seen: str

    def apply(self, turn: Turn) -> Reply:
        npcs = casting.leftovers(turn, opened(turn, self.ref, self.page).page)
        if not npcs:
            raise Refusal("Those NPCs have been cleared already.")
        if npcs_key(npc.who for npc in npcs) != self.seen:
            raise Refusal("NPCs have come or gone since that card. /mission shows who is left.")
        for npc in npcs:
            discard(turn, npc)
        if known := tuple(npc.who for npc in npcs if not npc.hidden):
            turn.announce(NpcsLeft(known))
        turn.did("the clearing of NPCs")
        return show_page(turn, self.page)
