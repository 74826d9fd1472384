"""Jot: a private line that replaces nothing. Reading them all, and striking one out."""

from typing import ClassVar

from rules.base import limits
from rules.base.action import Action, Lookup, Role
from rules.base.replies import Form, Receipt, Refusal, Reply, TextField
from rules.base.values import Words
from rules.kernel import cast, jottings
from rules.kernel.character import Character
from rules.kernel.jottings import Jotting, JottingsStruck, Pad
from rules.kernel.mission_text import document_if_any
from rules.kernel.turn import Turn
from rules.missions.play.open_mission import OpenMission, change_run, opened
from rules.missions.play.page_card import heading_of
from rules.pencil.surfaces import Surface, redrawn

_CHARACTERS: tuple[Surface, ...] = ("profile", "dossier", "verdict")


class Jot(Action, frozen=True):
    """With no card named, it belongs to the page that the GM is on, if any."""

    text: str = ""
    on: Surface = ""
    at: str = ""

    def apply(self, turn: Turn) -> Reply:
        about = cast.find(turn, self.at, Character) if self.on in _CHARACTERS else None
        mission = self._mission(turn)
        place = f" about {about}" if about else f" on {heading_of(mission.page)}" if mission else ""
        if not self.text:
            hint = "It is added to your others, and only you see it."
            field = TextField("text", "Your jotting", limits.NOTE, required=True, hint=hint)
            return Form(f"Jot{place}", self, (field,))
        if about:
            jottings.jot_about(turn, about, self.text)
        elif mission:
            _jot_on_page(turn, mission, jottings.written(turn, self.text))
        else:
            turn.report(Jotting(jottings.written(turn, self.text)))
        return redrawn(turn, self.on, self.at) or Receipt(f"Jotted{place}.", fleeting=True)

    def _mission(self, turn: Turn) -> OpenMission | None:
        if self.on == "page":
            ref, _, key = self.at.partition(".")
            return opened(turn, ref, key)
        return opened(turn) if not self.on and document_if_any(turn) else None


def _jot_on_page(turn: Turn, mission: OpenMission, words: Words) -> None:
    pads = {mission.key: turn.game.entries, **mission.run.pads}
    change_run(turn, pads=pads)
    title = mission.words(heading_of(mission.page))
    turn.report(Jotting(words, jottings.page_pad(pads[mission.key]), title))


class JottingList(Reply, frozen=True):
    """Whole, and with those that are struck out."""

    most: ClassVar[int] = 10
    jottings: Pad
    pad: str
    offset: int


class ShowJottings(Lookup, frozen=True):
    role = Role.GM
    pad: str = ""
    """Empty for all of them."""
    offset: int = 0

    def apply(self, turn: Turn) -> Reply:
        offset = max(0, self.offset)
        return JottingList(
            jottings.whole(turn, JottingList.most, self.pad, offset), self.pad, offset
        )


class StrikeJotting(Action, frozen=True):
    seq: int
    restore: bool = False
    pad: str = ""
    offset: int = 0
    """With `pad`, the list that it was chosen from."""

    def apply(self, turn: Turn) -> Reply:
        found = jottings.numbered(turn, self.seq)
        if found is None:
            raise Refusal("There is no such jotting in this game.")
        if found.struck == self.restore:
            turn.report(JottingsStruck((self.seq,), self.restore))
        return ShowJottings(self.pad, self.offset).apply(turn)
