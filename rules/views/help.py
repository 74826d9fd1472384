"""Which page of help suits this person, and what their next step is."""

from contextlib import suppress
from typing import Literal

from rules.base.action import Lookup, Role
from rules.base.replies import Offer, Refusal, Reply
from rules.debriefing import history
from rules.forms import filling
from rules.kernel import cast
from rules.kernel.character import Character
from rules.kernel.turn import Turn
from rules.missions.play.open_mission import opened
from rules.scenes.rounds import Declare

GmStep = Literal["choose mission", "seat players", "run mission", "give verdicts", "resume"]
PlayerStep = Literal["join", "await approval", "await resume", "await clone", "declare", "act"]
NextStep = GmStep | PlayerStep | Literal["look back"]
_Shut = Literal["notes", "bids"]


class HelpPage(Reply, frozen=True):
    topic: str = ""
    system: str | None = None
    is_gm: bool = False
    has_character: bool = False
    step: NextStep = "join"
    offers: tuple[Offer, ...] = ()
    """The round and the forms that wait for this player."""
    shut: tuple[_Shut, ...] = ()
    """What a player could use, if the GM had not turned it off."""


def _is_at_debriefing(turn: Turn) -> bool:
    if turn.play.campaign.verdicts:
        return True
    if turn.play.scene and turn.play.scene.phase == "debriefing":
        # A scene outlasts the closing of its mission.
        story, _ = history.timeline(turn, history.mission_start(turn))
        if any(dated.mark.kind == "scene" for dated in story):
            return True
    with suppress(Refusal):
        return "debrief" in opened(turn).page.title.casefold()
    return False


def _gm_step(turn: Turn) -> GmStep:
    has_team = bool(cast.team(turn, Character))
    if turn.game.paused_at is not None:
        return "resume"
    if has_team and _is_at_debriefing(turn):
        return "give verdicts"
    if not (turn.shelf.current or turn.game.mission):
        return "choose mission"
    return "run mission" if has_team else "seat players"


def _player_step(turn: Turn, character: Character | None) -> tuple[PlayerStep, tuple[Offer, ...]]:
    """It must depend on nothing secret, such as whether a mission is loaded."""
    if character is None:
        return "await approval" if turn.seat and turn.seat.state == "asking" else "join", ()
    forms, round_ = tuple(filling.offers(turn, character)), turn.play.round
    if turn.game.paused_at is not None:
        return "await resume", ()
    if character.dead:
        return "await clone", forms
    if round_ and round_.timer and character.id in round_.awaited:
        return "declare", (Offer("Declare", Declare(round_.ref)), *forms)
    return "act", forms


def _shut(turn: Turn) -> tuple[_Shut, ...]:
    is_shut: dict[_Shut, bool] = {
        "notes": turn.now < turn.game.notes_closed_until,
        "bids": turn.settings.perversity == "off",
    }
    return () if turn.is_gm else tuple(what for what in is_shut if is_shut[what])


class Help(Lookup, frozen=True):
    role = Role.ANYONE
    works_anywhere = True
    topic: str = ""

    def apply(self, turn: Turn) -> Reply:
        character = cast.own(turn, Character)
        step: NextStep
        offers: tuple[Offer, ...] = ()
        if turn.game.ended_at is not None:
            step = "look back"
        elif turn.is_gm:
            step = _gm_step(turn)
        else:
            step, offers = _player_step(turn, character)
        return HelpPage(
            self.topic,
            turn.game.system,
            turn.is_gm,
            character is not None,
            step,
            offers,
            _shut(turn),
        )
