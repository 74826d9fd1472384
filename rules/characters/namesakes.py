"""A player who has an NPC's name. Only the GM is told, as the NPC may be hidden or yet to come."""

from rules.base.values import Who, Words
from rules.characters import templates
from rules.kernel import cast, groups
from rules.kernel.character import Character
from rules.kernel.events import GmEvent
from rules.kernel.game import Game, anyone_changed
from rules.kernel.mission_text import current_run, document_if_any
from rules.kernel.turn import Turn
from rules.reading.full_names import split_name
from rules.reading.names import fold


class NameShared(GmEvent, frozen=True):
    lasting = True
    player: Who
    npcs: tuple[Who, ...] = ()
    written: Words | None = None
    """The mission's NPC, if none is in play yet."""


def answers_to(npc_name: str, name: str) -> bool:
    """`Otis 1` does to `Otis`: it is what the mission's Otis is called if a player has the name."""
    return fold(name) in (fold(npc_name), fold(groups.split(npc_name)[0]))


def in_play(turn: Turn, name: str) -> list[Character]:
    return [c for c in turn.characters(Character) if not c.seat and answers_to(c.name, name)]


def in_mission(turn: Turn, name: str) -> str:
    """As the mission writes it. Empty if it has no such NPC."""
    document = document_if_any(turn)
    if document is None:
        return ""
    casts = (member.npc for page in document.pages if page.scene for member in page.scene.cast)
    written = (*(block.name for block in templates.written_npcs(turn).values()), *casts)
    return next((each for each in written if fold(split_name(each).name) == fold(name)), "")


def follow(before: Game, turn: Turn) -> None:
    """Tell the GM when a player takes an NPC's name, or the first NPC of a player's name comes."""
    if turn.strike_from is not None or not anyone_changed(before, turn.game, lambda c: c.name):
        return
    earlier = before.play.characters
    for player in cast.team(turn, Character):
        is_new = fold(player.name) != (player.id in earlier and fold(earlier[player.id].name))
        was_shared = any(not c.seat and answers_to(c.name, player.name) for c in earlier.values())
        if (npcs := in_play(turn, player.name)) and (is_new or not was_shared):
            turn.report(NameShared(player.who, tuple(npc.who for npc in npcs)))
        elif is_new and (written := in_mission(turn, player.name)):
            turn.report(NameShared(player.who, written=Words(written, current_run(turn).ref)))
