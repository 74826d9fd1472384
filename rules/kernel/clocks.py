"""The GM's clocks, as a game stores them and as cards show them.

They are outside `Play`, so no undo winds one back, and a hidden one is in no step's notice.
"""

from typing import TYPE_CHECKING, Literal

from msgspec.structs import replace

from rules.base import limits
from rules.base.replies import Refusal
from rules.base.values import SECOND, Count, Moment, Ref, Value, Words
from rules.reading.names import fold, listed, quoted

if TYPE_CHECKING:
    from rules.kernel.turn import Turn

ClockState = Literal["running", "out", "stopped"]


class Clock(Value, frozen=True):
    """It has either steps or seconds. Its moments are in the game's own time."""

    ref: Ref
    name: Words
    steps: Count = 0
    seconds: Count = 0
    step: Count = 0
    due: Moment = 0
    card: Ref | None = None
    """The table's, while it is shown."""
    state: ClockState = "running"
    ended_at: Moment = 0
    ended_in: tuple[Count, Count] = (0, 0)
    """The numbers of the mission and the scene."""


class ClockFace(Value, frozen=True):
    """All that the table sees of a shown clock."""

    name: Words
    state: ClockState
    steps: Count = 0
    step: Count = 0
    seconds: Count = 0
    ends_at: Moment | None = None
    left: Count = 0
    """In seconds, while it stands still."""


class GmClock(Value, frozen=True):
    ref: Ref
    face: ClockFace
    shown: bool = False


def face_of(clock: Clock, paused_at: int | None, paused_for: int) -> ClockFace:
    face = ClockFace(clock.name, clock.state, clock.steps, clock.step, clock.seconds)
    if clock.steps or clock.state == "out":
        return face
    if clock.state == "stopped":
        return replace(face, left=_seconds(clock.due - clock.ended_at))
    if paused_at is None:
        return replace(face, ends_at=clock.due + paused_for)
    return replace(face, left=_seconds(clock.due + paused_for - paused_at))


def _seconds(span: int) -> int:
    return max(0, -(-span // SECOND))


def _scene(turn: "Turn") -> tuple[int, int]:
    return turn.play.campaign.closed, turn.play.scene_number


def in_view(turn: "Turn", *, whole_mission: bool = False) -> tuple[GmClock, ...]:
    """Those that are running, and those that ended in this scene or this mission."""
    game, same = turn.game, 1 if whole_mission else 2
    return tuple(
        GmClock(each.ref, face_of(each, game.paused_at, game.paused_for), bool(each.card))
        for each in game.clocks
        if each.state == "running" or each.ended_in[:same] == _scene(turn)[:same]
    )


def running(turn: "Turn") -> list[Clock]:
    return [each for each in turn.game.clocks if each.state == "running"]


def put(turn: "Turn", clock: Clock) -> None:
    clocks = {each.ref: each for each in turn.game.clocks} | {clock.ref: clock}
    turn.set_game(clocks=tuple(clocks.values()))


def set_going(turn: "Turn", clock: Clock) -> None:
    """It takes the place of an ended one of its name or, if there is no room, of the oldest."""
    others = [each for each in running(turn) if each.ref != clock.ref]
    if any(fold(each.name.text) == fold(clock.name.text) for each in others):
        raise Refusal(f"A clock called {quoted(clock.name.text)} is running already.")
    if len(others) >= limits.CLOCKS:
        raise Refusal(f"{limits.CLOCKS} clocks are running, which is the most. Stop one first.")
    ended = [c for c in turn.game.clocks if c.state != "running" and c.ref != clock.ref]
    spare = [each for each in ended if fold(each.name.text) == fold(clock.name.text)]
    if not spare and len(others) + len(ended) >= limits.CLOCKS:
        spare = [min(ended, key=lambda each: each.ended_at)]
    turn.set_game(clocks=tuple(each for each in turn.game.clocks if each not in spare))
    put(turn, replace(clock, state="running", ended_at=0, ended_in=(0, 0)))


def end(turn: "Turn", clock: Clock, state: ClockState) -> None:
    put(turn, replace(clock, state=state, ended_at=turn.clock, ended_in=_scene(turn)))


def resume(turn: "Turn", clock: Clock) -> None:
    """From where it was stopped."""
    stood_still = turn.clock - clock.ended_at if clock.seconds else 0
    set_going(turn, replace(clock, due=clock.due + stood_still))


def stop_all(turn: "Turn") -> list[Clock]:
    stopped = running(turn)
    for clock in stopped:
        end(turn, clock, "stopped")
    return stopped


def stopping(stopped: list[Clock]) -> str:
    """A sentence to end the GM's receipt with."""
    return f" Clocks stopped: {listed(each.name.text for each in stopped)}." if stopped else ""
