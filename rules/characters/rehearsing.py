"""Trying a player's act on a stand-in, so that the GM is asked only about one that can be done."""

from collections.abc import Callable
from itertools import count

from rules.base.action import Action
from rules.base.replies import Refusal
from rules.characters.npcs import CreateNpc
from rules.kernel import cast, private_threads
from rules.kernel.character import Character
from rules.kernel.turn import Turn
from rules.scenes import parties

_STAND_IN = "Whoever is meant"


class _PropDice:
    def __init__(self) -> None:
        self._throws = count()

    def roll(self, sides: int) -> int:
        return next(self._throws) % sides + 1


def rehearse(turn: Turn, aimed_at: Callable[[str], Action]) -> None:
    """Raises what the act would, whoever was meant. It changes nothing, and rolls no real die."""
    trial = turn.imagined(_PropDice())
    blank = Character(id=trial.new_ref(_STAND_IN), name=_STAND_IN)
    stand_in = trial.put(trial.system.create_npc(trial, blank, CreateNpc(_STAND_IN)))
    parties.place_beside(trial, stand_in, cast.acting(turn, "", Character).id)
    try:
        aimed_at(stand_in.id).apply(trial)
    except Refusal as refusal:
        if _STAND_IN not in str(refusal):
            raise Refusal(str(refusal)) from None  # Its buttons may aim at the stand-in.
    else:
        private_threads.require_consent(trial)
