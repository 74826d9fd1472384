"""Death, the next clone, and the end of the line."""

from typing import Literal

from msgspec.structs import replace

from rules.base import limits
from rules.base.action import Action
from rules.base.replies import Offer, Receipt, Refusal, Reply
from rules.base.values import Who, Words
from rules.characters import group_notices
from rules.kernel import cast
from rules.kernel.beats import Beat
from rules.kernel.character import Character
from rules.kernel.events import TABLE, GmEvent, Mark
from rules.kernel.remarks import Occasion, Remarked, number_from
from rules.kernel.turn import Turn

Cause = Literal["Killed", "Vaporized", "Termination", "Erasure", "Fallen"]


class Death(Remarked, frozen=True):
    who: Who
    cause: Cause
    last: bool = False
    npc: bool = False
    others: tuple[Who, ...] = ()
    reason: Words | None = None

    @property
    def occasion(self) -> Occasion | None:
        return Occasion(self.cause.lower(), number_from(self.who))

    @property
    def beat(self) -> Beat:
        return Beat("death", (self.who, *self.others), text=self.reason, detail=self.cause)


class CloneArrived(Remarked, frozen=True):
    who: Who

    @property
    def occasion(self) -> Occasion | None:
        return Occasion("clone", number_from(self.who))


class CloneDecision(GmEvent, frozen=True):
    brief = True
    who: Who
    cause: Cause
    clones_left: int
    settled: str = ""

    @property
    def waiting(self) -> bool:
        return not self.settled

    def overtaken(self, turn: Turn) -> GmEvent | None:
        character = turn.play.characters.get(self.who.id)
        if character and character.left and not self.settled:
            later = "If they come back, /character clone brings the next one."
            return replace(self, settled=f"Its player has left. {later}")
        if self.settled or (character and character.dead and character.clone == self.who.clone):
            return None
        return replace(self, settled="That clone is no longer in the game.")


def _card(who: Who) -> str:
    return f"clone/{who.id}/{who.clone}"


def kill(turn: Turn, character: Character, cause: Cause, *, asking: bool = True) -> None:
    """One death costs one clone. An Erasure is only a Termination until the GM confirms it.

    Without `asking`, the caller offers the GM the next clone.
    """
    character = turn.change(character, dead=True)
    shown: Cause = "Termination" if cause == "Erasure" else cause
    npc = character.seat is None
    group_notices.announce(
        turn, character, Death(character.who, shown, character.out_of_clones, npc)
    )
    if npc:
        return
    turn.file(Mark("death", character.who, shown))
    if turn.settings.clones == "auto" and cause != "Erasure" and not character.out_of_clones:
        activate(turn, character)
    elif asking:
        decision = CloneDecision(character.who, cause, character.clones - character.clone)
        turn.report(decision, _card(character.who))


def give_reason(turn: Turn, reason: Words | None) -> None:
    """Put the GM's reason on each notice of this turn that has a place for one."""
    for place, entry in enumerate(turn.entries):
        if reason and entry.audience == TABLE and hasattr(entry.event, "reason"):
            turn.entries[place] = replace(entry, event=replace(entry.event, reason=reason))


def activate(turn: Turn, character: Character) -> Character:
    clone = character.clone + 1
    if clone > limits.CLONES:
        raise Refusal(f"A line has at most {limits.CLONES} clones.")
    fresh = turn.change(character, clone=clone, clones=max(clone, character.clones), dead=False)
    turn.system.refresh_clone(turn, fresh)
    turn.announce_about(fresh, CloneArrived(fresh.who))
    return fresh


def settle(turn: Turn, who: Who, how: str) -> None:
    """Close the GM's card about this death, if there is one."""
    card = _card(who)
    if decision := turn.find_report(card, CloneDecision):
        turn.report(replace(decision, settled=how), card)


def overrule(turn: Turn, character: Character, how: str) -> None:
    """The GM has brought the dead back, so the report must not count this death."""
    settle(turn, character.who, how)
    if character.seat:
        turn.file(Mark("revived", character.who))


def _dead_clone(turn: Turn, typed: str, clone: int) -> Character:
    character = cast.find(turn, typed, Character)
    if clone and (character.clone != clone or not character.dead):
        raise Refusal(f"That death has been dealt with: {character} is the current clone.")
    return character


class NextClone(Action, frozen=True):
    who: str
    clone: int = 0
    """The dead clone that a button was about."""
    grant: bool = False

    def apply(self, turn: Turn) -> Reply | None:
        character = _dead_clone(turn, self.who, self.clone)
        if not character.dead:
            raise Refusal(f"{character} is alive. /character harm can change that.")
        if character.out_of_clones and not self.grant:
            more = Offer("Grant one more", NextClone(character.id, character.clone, grant=True))
            raise Refusal(f"{character} was the last of the line.", more)
        settle(turn, character.who, "The next clone has arrived.")
        fresh = activate(turn, character)
        turn.did("the arrival of", fresh.who)
        return (
            None
            if self.clone and character.seat
            else Receipt(f"{fresh} has arrived.", fleeting=True)
        )


class EndLine(Action, frozen=True):
    """Confirm an Erasure, or leave someone who is out of clones dead."""

    who: str
    clone: int

    def apply(self, turn: Turn) -> None:
        character = _dead_clone(turn, self.who, self.clone)
        decision = turn.recall_report(_card(character.who), CloneDecision)
        if decision.settled:
            raise Refusal(f"That is settled. {decision.settled}")
        turn.change(character, clones=character.clone)
        turn.did("the end of", character.who)
        settle(turn, character.who, "The line has ended. Its player may /join anew.")
        if decision.cause == "Erasure":
            turn.system.erase(turn, character)
            turn.announce(Death(character.who, "Erasure", last=True))
            turn.file(Mark("punished", character.who, "Erasure"))
