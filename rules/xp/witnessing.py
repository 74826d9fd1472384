"""Witness checks for treason that needs no roll."""

from rules.base.action import Action
from rules.base.replies import Receipt, Reply
from rules.base.values import Who, Words
from rules.kernel import cast
from rules.kernel.events import GmEvent, Mark
from rules.kernel.turn import Turn
from rules.scenes import parties
from rules.xp import checks, results
from rules.xp.state import Troubleshooter


class WitnessChecked(GmEvent, frozen=True):
    who: Who
    act: Words | None
    die: int | None
    tension: int | None


class Witness(Action, frozen=True):
    """Treason that needs no roll gets a d20 of its own."""

    system = "xp"
    who: str
    act: str = ""

    def apply(self, turn: Turn) -> Reply:
        traitor = cast.find(turn, self.who, Troubleshooter)
        act, scene = turn.words(self.act, what="The act"), parties.scene_of(turn, traitor.id)
        die = turn.dice.roll(checks.SIDES) if scene else None
        sighting = results.sighting(die <= scene.tension if scene and die else None)
        turn.report(WitnessChecked(traitor.who, act, die, scene.tension if scene else None))
        turn.file(Mark(sighting, traitor.who, "Treason", act))
        turn.did("a witness check on", traitor.who)
        verdict = sighting.title() if scene else "Unchecked, as no scene is set"
        return Receipt(f"{verdict}. It is in the dossier of {traitor}.", fleeting=True)
