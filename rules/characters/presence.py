"""Which NPCs are where the GM is telling the story."""

from collections.abc import Iterable

from rules.kernel import groups
from rules.kernel.character import Character
from rules.kernel.game import Scene
from rules.kernel.turn import Turn
from rules.reading.named_aloud import named_aloud
from rules.scenes import parties


def npcs_at(turn: Turn, scene: Scene | None, cast: Iterable[Character] = ()) -> list[Character]:
    """The living in that place who came on in this scene or are in `cast`, each group in order."""
    ids = {npc.id for npc in cast}
    found = (
        npc
        for npc in turn.characters(Character)
        if not (npc.seat or npc.dead or npc.away)
        and (npc.scene == turn.play.scene_number or npc.id in ids)
        and parties.place_of(turn, npc.id) == parties.place_key(scene)
    )
    return [npc for group in groups.gathered(found) for npc in group]


def named_among(
    turn: Turn, markdown: str, npcs: Iterable[Character], usage: str = ""
) -> list[Character]:
    """The hidden ones whom these words give away."""
    hidden = [npc for npc in npcs if npc.hidden]
    everyone = [c.who for c in turn.characters(Character)]
    named = named_aloud(markdown, everyone, usage) if hidden else set()
    return [npc for npc in hidden if npc.who in named]
