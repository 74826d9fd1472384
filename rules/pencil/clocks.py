"""Starting, stepping and stopping a clock, and telling the table of one that is shown."""

from typing import Literal

from msgspec.structs import replace

from rules.base import limits
from rules.base.action import Action
from rules.base.fingerprints import key_of
from rules.base.replies import Form, Offer, Option, PickField, Receipt, Refusal, Reply, TextField
from rules.base.values import SECOND, Words
from rules.kernel import clocks
from rules.kernel.clocks import Clock, ClockFace
from rules.kernel.events import GmEvent, TableEvent
from rules.kernel.game import Game
from rules.kernel.turn import Turn
from rules.missions.play.open_mission import CHANGED, opened
from rules.pencil.surfaces import Surface, page_at, redrawn
from rules.reading.clocks import WrittenClock, read_length
from rules.reading.names import choose, fold, quoted

_SERIES = "clock"
_VIEWS = {"hidden": "Only you", "shown": "The table too"}


class ClockShown(TableEvent, frozen=True):
    lasting = True
    face: ClockFace


class ClockHidden(TableEvent, frozen=True):
    """The last version of a shown clock's card. The clock may go on."""

    lasting = True
    name: Words


class ClockRanOut(GmEvent, frozen=True):
    lasting = True
    alarming = True
    face: ClockFace
    shown: bool = False


def _start(turn: Turn, name: Words, written: WrittenClock) -> None:
    due = turn.clock + written.seconds * SECOND if written.seconds else 0
    clock = Clock(turn.new_ref(_SERIES), name, written.steps, written.seconds, due=due)
    clocks.set_going(turn, replace(clock, card=turn.new_ref(_SERIES) if written.shown else None))


def _reply(turn: Turn, on: Surface, at: str, done: str) -> Reply:
    return redrawn(turn, on, at) or Receipt(done, fleeting=True)


class StartClock(Action, frozen=True):
    on: Surface = ""
    at: str = ""
    name: str = ""
    length: str = ""
    view: str = "hidden"

    def apply(self, turn: Turn) -> Reply:
        name = turn.words(self.name, limits.TITLE, "A clock's name")
        if name is None or not self.length:
            views = tuple(Option(label, value) for value, label in _VIEWS.items())
            hint = "Such as 4 steps, or 5 minutes of real time."
            fields = (
                TextField("name", "Name", limits.TITLE, required=True),
                TextField("length", "Length", limits.NAME, required=True, hint=hint),
                PickField("view", "Who sees it", views, chosen=("hidden",)),
            )
            return Form("Start a clock", self, fields)
        shown = choose(self.view, _VIEWS, "choice") == "shown"
        _start(turn, name, replace(read_length(name.text, self.length), shown=shown))
        return _reply(turn, self.on, self.at, "The clock is running.")


class StartPageClock(Action, frozen=True):
    ref: str
    page: str
    clock: str
    """The key of all that its line says, so that an old button shows nothing now hidden."""
    resize: bool = False
    """The clock of that name takes this length instead."""

    def apply(self, turn: Turn) -> Reply | None:
        mission = opened(turn, self.ref, self.page)
        written = next((each for each in mission.page.clocks if key_of(each) == self.clock), None)
        if written is None:
            raise Refusal(CHANGED)
        if self.resize:
            _resize(turn, written)
        else:
            _start(turn, mission.words(written.name), written)
        return redrawn(turn, "page", page_at(self.ref, self.page))


def _found(turn: Turn, ref: str) -> Clock:
    for clock in turn.game.clocks:
        if clock.ref == ref:
            return clock
    raise Refusal("That clock is gone. /screen has those that are running.")


def _run_out(turn: Turn, clock: Clock) -> None:
    clocks.end(turn, clock, "out")
    turn.report(ClockRanOut(_face(_found(turn, clock.ref), turn.game), bool(clock.card)))


def _resize(turn: Turn, written: WrittenClock) -> None:
    """It keeps the steps or the time that have passed, unless it now counts the other."""
    named = (c for c in turn.game.clocks if fold(c.name.text) == fold(written.name))
    old = next((clock for clock in named if clock.state != "stopped"), None)
    if old is None:
        raise Refusal(f"{quoted(written.name)} is not running any more.")
    started = old.due - old.seconds * SECOND if old.seconds else turn.clock
    due = started + written.seconds * SECOND if written.seconds else 0
    step = min(old.step, written.steps)
    new = replace(old, steps=written.steps, seconds=written.seconds, step=step, due=due)
    if step < new.steps or due > turn.clock:
        clocks.set_going(turn, new)
    elif old.state == "running":
        _run_out(turn, new)
    else:
        clocks.put(turn, new)


class StepClock(Action, frozen=True):
    """It names both steps, so a double tap acts once, and an old card cannot wind it back."""

    clock: str
    was: int
    to: int
    on: Surface = ""
    at: str = ""

    def apply(self, turn: Turn) -> Reply:
        clock = _found(turn, self.clock)
        name, now = quoted(clock.name.text), f"{clock.step} of {clock.steps}"
        if not (clock.steps and 0 <= self.to <= clock.steps):
            raise Refusal(f"{name} has no such step.")
        if clock.state == "stopped":
            again = Offer("Resume it", ChangeClock(clock.ref, "resume"))
            raise Refusal(f"{name} was stopped at {now}, so it has not moved.", again)
        if clock.step not in (self.was, self.to):
            to = clock.step + self.to - self.was
            anew = Offer(f"Move it to {to}", StepClock(clock.ref, clock.step, to), in_place=True)
            offers = [anew] if 0 <= to <= clock.steps else []
            raise Refusal(f"{name} is at {now} by now, so it has not moved.", *offers)
        if clock.step != self.to:
            moved = replace(clock, step=self.to)
            if self.to == clock.steps:
                _run_out(turn, moved)
            elif clock.state == "out":
                clocks.set_going(turn, moved)
            else:
                clocks.put(turn, moved)
        return _reply(turn, self.on, self.at, f"{name} is at {self.to} of {clock.steps}.")


class ChangeClock(Action, frozen=True):
    """Each change names the state that it leads to, so a second tap does nothing."""

    clock: str
    how: Literal["show", "hide", "stop", "resume", "restart"]
    on: Surface = ""
    at: str = ""

    def apply(self, turn: Turn) -> Reply:
        clock = _found(turn, self.clock)
        match self.how, clock.state:
            case "show", _:
                clocks.put(turn, replace(clock, card=clock.card or turn.new_ref(_SERIES)))
            case "hide", _:
                clocks.put(turn, replace(clock, card=None))
            case "stop", "running":
                clocks.end(turn, clock, "stopped")
            case "resume", "stopped":
                clocks.resume(turn, clock)
            case "restart", "stopped" | "out":
                due = clock.seconds and turn.clock + clock.seconds * SECOND
                card = clock.card and turn.new_ref(_SERIES)
                clocks.set_going(turn, replace(clock, step=0, due=due, card=card))
            case "stop" | "resume", "out":
                raise Refusal(f"{quoted(clock.name.text)} has run out already.")
        return _reply(turn, self.on, self.at, "Done.")


def ring(turn: Turn) -> None:
    """For the clocks whose time is up."""
    for clock in clocks.running(turn):
        if clock.seconds and clock.due <= turn.clock:
            _run_out(turn, clock)


def _face(clock: Clock, game: Game) -> ClockFace:
    return clocks.face_of(clock, game.paused_at, game.paused_for)


def follow(before: Game, turn: Turn) -> None:
    """Keep the table's cards true, whatever has moved a clock. A hidden one has no card."""
    if not (before.clocks or turn.game.clocks):
        return
    if turn.game.ended_at is not None:
        clocks.stop_all(turn)
    game, was = turn.game, {clock.ref: clock for clock in before.clocks}
    # After a move or an import, a card may have no message in this channel.
    is_resumed = before.paused_at is not None and game.paused_at is None
    is_afresh = is_resumed or before.channel != game.channel
    for clock in game.clocks:
        old, face = was.get(clock.ref), _face(clock, game)
        if clock.card is None:
            if old and old.card:
                turn.announce(ClockHidden(clock.name), old.card)
            continue
        is_same = old and old.card == clock.card and _face(old, before) == face
        if not is_same or (is_afresh and clock.state == "running"):
            turn.announce(ClockShown(face), clock.card)
