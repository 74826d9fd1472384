"""The cards that hold the pencil's buttons. A press is answered with its own card, redrawn."""

from typing import Literal

from rules.base.action import Action
from rules.base.replies import Reply
from rules.characters.sheets import ShowCharacter
from rules.debriefing.dossiers import Debrief
from rules.debriefing.verdicts import ShowVerdict
from rules.kernel.turn import Turn
from rules.missions.play.open_mission import opened
from rules.missions.play.page_card import show_page
from rules.reading.numbers import read_whole
from rules.views.screen import ShowScreen

Surface = Literal["", "page", "screen", "profile", "dossier", "verdict"]


def page_at(ref: str, key: str) -> str:
    return f"{ref}.{key}"


def redrawn(turn: Turn, on: Surface, at: str) -> Reply | None:
    """`at` is a `page_at`, the number of the screen's page, or a character's id."""
    if on == "page":
        ref, _, key = at.partition(".")
        return show_page(turn, opened(turn, ref, key).key)
    lookups: dict[Surface, Action] = {
        "screen": ShowScreen(read_whole(at) or 0),
        "profile": ShowCharacter(at),
        "dossier": Debrief(at),
        "verdict": ShowVerdict(at),
    }
    return lookups[on].apply(turn) if on else None
