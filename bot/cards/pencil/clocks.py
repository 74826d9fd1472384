"""Clocks: the table's card, the GM's alarm, and their lines and controls on the page and screen."""

from collections.abc import Iterable, Iterator

from bot.cards.card import AMBER, COMPUTER, GREY, IN_PLACE, Button, Card, card, render
from bot.cards.text import deadline, dotted, said, small, timestamp
from rules.base import limits
from rules.base.text import clip, counted
from rules.base.values import HOUR, SECOND, duration
from rules.kernel.clocks import ClockFace, GmClock
from rules.pencil.clocks import ChangeClock, ClockHidden, ClockRanOut, ClockShown, StepClock
from rules.pencil.surfaces import Surface

_MOST_DOTS = 10
_ON_A_BUTTON = 18


def short(name: str) -> str:
    return clip(name, _ON_A_BUTTON)


def length_of(steps: int, seconds: int) -> str:
    return counted(steps, "step") if steps else duration(seconds)


def _left(seconds: int) -> str:
    hours, minutes = divmod(seconds // 60, 60)
    parts = {"h": hours, "min": minutes, "s": 0 if hours else seconds % 60}
    return " ".join(f"{count} {unit}" for unit, count in parts.items() if count) or "0 s"


def _reading(face: ClockFace, *, brief: bool) -> str:
    if face.steps:
        dots = "" if brief or face.steps > _MOST_DOTS else ("●" * face.step).ljust(face.steps, "○")
        count = f"{dots} {face.step} of {face.steps}".strip()
        return dotted(count, {"out": "**run out**", "stopped": "stopped"}.get(face.state, ""))
    if face.state == "out":
        return f"{duration(face.seconds)} · **run out**"
    if face.ends_at is None:
        return f"{'stopped' if face.state == 'stopped' else 'paused'}, {_left(face.left)} left"
    if brief and face.seconds * SECOND < HOUR:
        return f"until {timestamp(face.ends_at, 'T')}"
    return deadline("ends", face.ends_at, face.seconds).removesuffix(".")


def _line(face: ClockFace, most: int = limits.TITLE, *, brief: bool = False) -> str:
    icon = "⏰" if face.state == "out" else "⏱️"
    return f"{icon} **{said(face.name, most)}** {_reading(face, brief=brief)}"


def clock_lines(clocks: Iterable[GmClock], most: int = limits.TITLE) -> list[str]:
    """Brief, so that each is one line on a phone."""
    return [
        dotted(_line(each.face, most, brief=True), "shown" if each.shown else "hidden")
        for each in clocks
    ]


def _step(clock: GmClock, by: int, label: str, on: Surface, at: str) -> Button:
    step = clock.face.step
    return Button(label, StepClock(clock.ref, step, step + by, on, at), origin=IN_PLACE)


def step_buttons(clocks: Iterable[GmClock], on: Surface, at: str) -> list[Button]:
    return [
        _step(each, 1, f"{short(each.face.name.text)} → {each.face.step + 1}", on, at)
        for each in clocks
        if each.face.steps and each.face.state == "running"
    ]


def clock_choices(clocks: Iterable[GmClock], on: Surface, at: str) -> Iterator[Button]:
    """At most three for each."""
    for clock in clocks:
        face, name, ref = clock.face, clock.face.name.text, clock.ref
        if face.step and face.state != "stopped":
            yield _step(clock, -1, f"{name}: back to {face.step - 1}", on, at)
        if face.state == "running":
            show, hide = ChangeClock(ref, "show", on, at), ChangeClock(ref, "hide", on, at)
            changes = {"hide from the table": hide} if clock.shown else {"show to the table": show}
            changes["stop"] = ChangeClock(ref, "stop", on, at)
        else:
            changes = {"resume": ChangeClock(ref, "resume", on, at)} if face.state != "out" else {}
            changes["start again"] = ChangeClock(ref, "restart", on, at)
        for label, change in changes.items():
            yield Button(f"{name}: {label}", change, origin=IN_PLACE)


@render.register
def _shown(event: ClockShown) -> Card:
    face = event.face
    return card(
        _line(face),
        colour={"running": COMPUTER, "out": AMBER}.get(face.state, GREY),
        alone=True,
        push="⏱️ A clock is running",
    )


@render.register
def _hidden(event: ClockHidden) -> Card:
    return card(f"⏱️ **{said(event.name)}** is above your clearance now.", notify=False, alone=True)


@render.register
def _ran_out(event: ClockRanOut) -> Card:
    face = event.face
    table = "Its card in the channel says so." if event.shown else "The table has not been told."
    return card(
        f"⏰ **{said(face.name)}** has run out, after {length_of(face.steps, face.seconds)}.",
        small(f"{table} What happens is up to you."),
        colour=AMBER,
        push="⏰ A clock has run out",
    )
