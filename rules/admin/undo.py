"""Taking back the last step."""

from collections import Counter

from rules.admin import clock
from rules.base import limits
from rules.base.action import Action
from rules.base.replies import Offer, Receipt, Refusal, Reply
from rules.base.values import Value, Who
from rules.debriefing import closing
from rules.kernel.character import Character
from rules.kernel.events import GM, TABLE, PlayerEvent, TableEvent
from rules.kernel.game import Deed, Play, UndoStep
from rules.kernel.queries import Snapshot
from rules.kernel.turn import Turn
from rules.kernel.undo_steps import players_among, with_aftermath
from rules.reading.names import listed, look_alike
from rules.scenes import parties
from rules.seats.seats import discard

_MOST_IN_DETAIL = 12


class Undid(Value, frozen=True):
    what: str
    who: Who | None = None

    def __str__(self) -> str:
        return f"{self.what} {self.who}" if self.who else self.what


class Correction(TableEvent, frozen=True):
    lasting = True
    deeds: tuple[Undid, ...]


class PrivateCorrection(PlayerEvent, frozen=True):
    topic = "your undo"
    lasting = True


class Undo(Action, frozen=True):
    step: str = ""
    deeds: int = 0
    """With `step`, what the GM was shown. If more has happened since, they are asked again."""

    def apply(self, turn: Turn) -> Reply:
        if not turn.game.history:
            raise Refusal(
                f"There is nothing to undo. Undo goes back {limits.UNDO_STEPS} steps, and not past "
                "a handover, a pack or a deletion."
            )
        earlier, step = turn.game.history[:-1], turn.game.history[-1]
        now, then = turn.play, turn.recall(Snapshot(step.id))
        if (self.step, self.deeds) != (step.id, len(step.deeds)):
            return self._ask(turn, step, _removed_since(then, now))
        mailed = _sheets(turn, step.outdated)
        turn.set_game(play=then, history=with_aftermath(earlier, step.kept, step.arrived))
        turn.undoable = False
        # What anyone else was shown meanwhile came of a pause or of seating, and stays.
        turn.strike_from, turn.strike_among = step.since, (GM, *step.told)
        remarks = _keep_seats(turn, now, step) + closing.reopen(turn, now.campaign)
        # A pause may have moved a countdown since the version that its card goes back to.
        clock.show_running(turn)
        if public := [Undid(deed.what, deed.who) for deed in step.deeds if deed.public]:
            turn.announce(Correction(tuple(public)))
        for seat, sheet in _sheets(turn, step.outdated).items():
            if sheet != mailed.get(seat):
                turn.whisper(seat, sheet)
        in_the_know = [seat for deed in step.deeds for seat in deed.known_to]
        for seat in dict.fromkeys([*in_the_know, *step.outdated]):
            turn.whisper(seat, PrivateCorrection())
        more = (Offer("Undo another", Undo(), in_place=True),) if earlier else ()
        return Receipt(" ".join([f"Undone: {_described(step.deeds)}.", *remarks]), more)

    def _ask(self, turn: Turn, step: UndoStep, removed: list[Character]) -> Reply:
        readers, kept = (_named(turn, audiences) for audiences in (step.told, step.kept))
        changed = "Things have moved on, so nothing was undone. " if self.step else ""
        overlapped = step.timers and step.deeds[1:]
        together = " These overlapped in time, so they go together." if overlapped else ""
        lines = [
            f"{changed}This will undo {_described(step.deeds)}.{together}",
            f"Already sent to {readers}." if readers else "Only you have seen it.",
        ]
        if kept:
            lines.append(
                f"It skips what you have since posted or mailed to {kept}: that cannot be undone."
            )
        if removed:
            lines.append(f"It does not bring back {listed(removed)}, since removed or replaced.")
        return Receipt(
            "\n".join(lines),
            (Offer("Undo it", Undo(step.id, len(step.deeds)), in_place=True),),
        )


def _sheets(turn: Turn, seats: tuple[str, ...]) -> dict[str, PlayerEvent]:
    team = turn.characters(Character)
    return {c.seat: turn.system.sheet(turn, c) for c in team if c.seat and c.seat in seats}


def _removed_since(then: Play, now: Play) -> list[Character]:
    return [c for c in then.characters.values() if c.seat and c.id not in now.characters]


def _keep_seats(turn: Turn, now: Play, step: UndoStep) -> list[str]:
    """Have the same people play as before the undo. Gives what the GM must know of that."""
    for character in _removed_since(turn.play, now):
        discard(turn, character)
    then, players = turn.play.characters, [c for c in now.characters.values() if c.seat]
    newcomers = [step.arrived.get(c.id, c) for c in players if c.id not in then]
    for newcomer in newcomers:
        parties.place_with_team(turn, turn.put(newcomer))
    remarks = []
    for player in players:
        restored = turn.change(player, left=player.left)
        if player.id in step.arrived:
            turn.change(player, away=False)
        if any(c.id != player.id and look_alike(c.name, restored.name) for c in newcomers):
            turn.change(player, name=player.name)
            remarks.append(f"{player.name} keeps that name, as a newcomer has {restored.name}.")
    return remarks


def _named(turn: Turn, audiences: tuple[str, ...]) -> str:
    seats = turn.game.seats
    players = [seats[seat].name for seat in players_among(audiences) if seat in seats]
    return listed(["the table", *players] if TABLE in audiences else players)


def _described(deeds: tuple[Deed, ...]) -> str:
    """Every one of them. Many leave no room for their details."""
    with_details = len(deeds) <= _MOST_IN_DETAIL
    counts = Counter(
        f"{Undid(d.what, d.who)}{f' ({d.detail})' if d.detail and with_details else ''}"
        for d in deeds
    )
    return ", ".join(text if n == 1 else f"{text} ({n} times)" for text, n in counts.items())
