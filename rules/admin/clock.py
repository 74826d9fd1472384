"""Deadlines and their reminders."""

from rules.base.action import Action, Role
from rules.base.values import Moment, Who
from rules.kernel.events import TableEvent
from rules.kernel.turn import Turn
from rules.notes import answers
from rules.pencil import clocks
from rules.scenes import rounds
from rules.seats import handover


class Reminder(TableEvent, frozen=True):
    lasting = True
    closes_at: Moment
    is_round: bool
    awaited: tuple[Who, ...] = ()


class Tick(Action, frozen=True):
    """Fire whatever is due. Firing twice does nothing more."""

    role = Role.BOT
    outlives_game = True

    def apply(self, turn: Turn) -> None:
        deadline = turn.game.next_deadline
        if deadline is None or deadline > turn.now:
            return
        for ref, timer in sorted(turn.play.timers.items(), key=lambda item: item[1].due):
            if turn.play.timers.get(ref) != timer:
                continue
            round_ = turn.play.round if turn.play.round and turn.play.round.ref == ref else None
            if timer.due <= turn.clock:
                if round_:
                    rounds.close(turn, round_)
                else:
                    turn.system.expire(turn, ref)
                # One result can make the next roll void, as when it kills the target.
                turn.system.tidy(turn)
            elif timer.remind and turn.game.reminded_until < timer.remind <= turn.clock:
                ids = round_.awaited if round_ else turn.system.awaited_by(turn, ref)
                away = {c.id for c in turn.play.characters.values() if c.away}
                awaited = rounds.who_are(turn, (key for key in ids if key not in away))
                turn.announce(Reminder(timer.due + turn.game.paused_for, bool(round_), awaited))
        turn.set_game(reminded_until=turn.clock)
        answers.remind(turn)
        clocks.ring(turn)
        if turn.game.handover and not handover.open_offer(turn):
            handover.end_offer(turn)


def call_off_running(turn: Turn) -> None:
    """No deadline fires in a game that has ended, so no card may go on promising one."""
    round_ = turn.play.round
    for ref in turn.play.timers:
        if round_ and round_.ref == ref:
            rounds.CancelRound(ref).apply(turn)
        else:
            turn.system.call_off(turn, ref)


def show_running(turn: Turn) -> None:
    """Show every card with a countdown again. That is nothing to undo."""
    turn.undoable = False
    round_ = turn.play.round
    for ref in turn.play.timers:
        if round_ and round_.ref == ref:
            rounds.show(turn, round_)
        else:
            turn.system.show(turn, ref)
