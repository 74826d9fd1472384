"""Taking back the last step."""

from rules.base import limits
from rules.base.action import Action
from rules.base.replies import Offer, Receipt, Refusal, Reply
from rules.base.values import Value, Who
from rules.kernel.character import Character
from rules.kernel.events import TABLE, PlayerEvent, TableEvent
from rules.kernel.game import Deed, UndoStep
from rules.kernel.queries import Snapshot
from rules.kernel.turn import Turn
from rules.kernel.undo_steps import players_among
from rules.reading.names import listed


class Undid(Value, frozen=True):
    what: str
    who: Who | None = None

    def __str__(self) -> str:
        return f"{self.what} {self.who}" if self.who else self.what


class Correction(TableEvent, frozen=True):
    lasting = True
    deeds: tuple[Undid, ...]


class PrivateCorrection(PlayerEvent, frozen=True):
    lasting = True


class Undo(Action, frozen=True):
    step: str = ""
    deeds: int = 0
    """With `step`, what the GM was shown. If more has happened since, they are asked again."""

    def apply(self, turn: Turn) -> Reply:
        if not turn.game.history:
            raise Refusal(
                f"There is nothing to undo. Undo goes back {limits.UNDO_STEPS} steps, and not past "
                "joining, leaving, a handover, a pack or a deletion."
            )
        *earlier, step = turn.game.history
        if (self.step, self.deeds) != (step.id, len(step.deeds)):
            return self._ask(turn, step)
        mailed = _sheets(turn, step.kept)
        turn.set_game(play=turn.recall(Snapshot(step.id)), history=tuple(earlier))
        turn.undoable = False
        turn.strike_from = step.since
        if public := [Undid(deed.what, deed.who) for deed in step.deeds if deed.public]:
            turn.announce(Correction(tuple(public)))
        # A sheet that was mailed is never struck, so its reader must hear that it is out of date.
        outdated = [
            seat for seat, now in _sheets(turn, step.kept).items() if now != mailed.get(seat)
        ]
        in_the_know = [seat for deed in step.deeds for seat in deed.known_to]
        for seat in dict.fromkeys([*in_the_know, *outdated]):
            turn.whisper(seat, PrivateCorrection())
        more = (Offer("Undo another", Undo(), in_place=True),) if earlier else ()
        return Receipt(f"Undone: {_described(step.deeds)}.", more)

    def _ask(self, turn: Turn, step: UndoStep) -> Reply:
        readers, kept = (_named(turn, audiences) for audiences in (step.told, step.kept))
        sent = f"Already sent to {readers}." if readers else "Only you have seen it."
        if kept:
            sent += (
                f" It skips what you have since posted or mailed to {kept}: that cannot be undone."
            )
        changed = "Things have moved on, so nothing was undone. " if self.step else ""
        overlap = " These overlapped in time, so they go together." if len(step.deeds) > 1 else ""
        return Receipt(
            f"{changed}This will undo {_described(step.deeds)}.{overlap} {sent}",
            (Offer("Undo it", Undo(step.id, len(step.deeds)), in_place=True),),
        )


def _sheets(turn: Turn, seats: tuple[str, ...]) -> dict[str, PlayerEvent]:
    team = turn.characters(Character)
    return {c.seat: turn.system.sheet(turn, c) for c in team if c.seat and c.seat in seats}


def _named(turn: Turn, audiences: tuple[str, ...]) -> str:
    seats = turn.game.seats
    players = [seats[seat].name for seat in players_among(audiences) if seat in seats]
    return listed(["the table", *players] if TABLE in audiences else players)


def _described(deeds: tuple[Deed, ...]) -> str:
    return listed(
        f"{Undid(deed.what, deed.who)}{f' ({deed.detail})' if deed.detail else ''}"
        for deed in deeds
    )
