"""Jot: a private line that is added, and replaces nothing."""

from rules.base import limits
from rules.base.action import Action
from rules.base.replies import Form, Receipt, Reply, TextField
from rules.kernel.jottings import Jotting, written
from rules.kernel.mission_text import document_if_any
from rules.kernel.turn import Turn
from rules.missions.play.open_mission import change_run, opened


class Jot(Action, frozen=True):
    """It belongs to the page that the GM is on, if any."""

    text: str = ""

    def apply(self, turn: Turn) -> Reply:
        if not self.text:
            field = TextField("text", "Only you will see it", limits.NOTE, required=True)
            return Form("Jot", self, (field,))
        words = written(turn, self.text)
        if document_if_any(turn) is None:
            turn.report(Jotting(words))
            return Receipt("Jotted.", fleeting=True)
        mission = opened(turn)
        pads = {mission.key: turn.game.entries, **mission.run.pads}
        change_run(turn, pads=pads)
        title = mission.page.title[:100]
        turn.report(Jotting(words, f"page{pads[mission.key]}", mission.words(title)))
        return Receipt(f"Jotted on {title}.", fleeting=True)
