"""Saying once what has happened to several NPCs."""

from msgspec.structs import replace

from rules.kernel.character import Character
from rules.kernel.events import TABLE, TableEvent
from rules.kernel.remarks import Remarked
from rules.kernel.turn import Turn


def announce(turn: Turn, character: Character, event: TableEvent) -> None:
    """For an event with `who` and `others`. An NPC joins the same news of another in this turn."""
    if character.hidden:
        return
    for place, entry in enumerate(() if character.seat else turn.entries):
        said = entry.event
        if entry.audience != TABLE or type(said) is not type(event):
            continue
        first, others = (getattr(said, name) for name in ("who", "others"))
        about = turn.play.characters.get(first.id)
        bare = replace(said, remark=None) if isinstance(said, Remarked) else said
        if about and not about.seat and replace(event, who=first, others=others) == bare:
            together = replace(said, others=(*others, character.who))
            turn.entries[place] = replace(entry, event=together)
            return
    turn.announce(event)
