"""Keeping the profiles in the GM's DMs true to which NPCs are hidden."""

from msgspec.structs import replace

from rules.kernel.character import C
from rules.kernel.events import GM, GmEvent
from rules.kernel.game import Game
from rules.kernel.queries import LatestOfKind
from rules.kernel.turn import Turn

_SEARCHED = 100


def follow_hiding(before: Game, turn: Turn) -> None:
    """A profile offers Reveal for as long as its NPC is hidden."""
    plays = (before.play, turn.play)
    old, new = ({c.id: c for c in play.characters.values() if c.hidden} for play in plays)
    if changed := old.keys() ^ new.keys():
        # Each system has its own kind of profile.
        kind = type(turn.system.profile(turn, (old | new)[min(changed)]))
        since = min(play.campaign.closed_at for play in plays)
        for entry in turn.recall(LatestOfKind(GM, (kind.__name__,), _SEARCHED, since)):
            if isinstance(redrawn := entry.event.overtaken(turn), GmEvent):
                turn.report(redrawn, entry.card)


def as_now_hidden(turn: Turn, shown: C) -> C | None:
    """For a profile's `overtaken`: its NPC, if they have since been revealed, removed or hidden."""
    now = turn.play.characters.get(shown.id)
    hidden = bool(now and now.hidden)
    return None if hidden == shown.hidden else replace(shown, hidden=hidden, left=now is None)
