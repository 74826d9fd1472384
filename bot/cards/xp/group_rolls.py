"""A group's rolls, and an attack on several, in few words."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from bot.cards.text import crowd, dotted, plain, quote
from rules.base.values import Who
from rules.kernel import groups
from rules.reading.codes import STEPS
from rules.xp.roll_events import Side

T = TypeVar("T")


def bundled(items: Iterable[T], side_of: Callable[[T], Side]) -> list[list[T]]:
    """Lists of group members who do the same thing, each in the place of its first member."""
    if len(items := list(items)) == 1:
        return [items]
    found: dict[object, list[T]] = {}
    for item in items:
        side = side_of(item)
        stem = groups.key(groups.split(side.who.name)[0])
        alone = side.who.id if side.track == "treason" or side.hazard else ""
        found.setdefault((stem, side.what, side.intent, alone), []).append(item)
    return [sorted(each, key=lambda i: groups.number_of(side_of(i).who)) for each in found.values()]


def harm(step: int | None) -> str:
    return f"**{STEPS['harm'][step]}**" if step else "no effect"


def short_names(whos: Iterable[Who]) -> str:
    return crowd((Who(who.id, who.name) for who in whos), bold=False)


def each_hit(hits: Iterable[tuple[Who, int | None]]) -> str:
    """Targets grouped by the step that they were dealt, the worst first."""
    by_step: dict[int, list[Who]] = {}
    for who, step in hits:
        by_step.setdefault(step or 0, []).append(who)
    return "; ".join(f"{short_names(by_step[s])} {harm(s)}" for s in sorted(by_step, reverse=True))


def group_deed(sides: Sequence[Side]) -> str:
    first, who = sides[0], crowd(side.who for side in sides)
    return (
        f"{who} attack: {plain(first.what)}" if first.target else f"{who} roll {plain(first.what)}"
    )


def _fate(side: Side) -> tuple[str, str]:
    """An emoji for the outcome, and the words that follow it."""
    targets = short_names(who for who, _ in side.hits)
    if side.stopped:
        return "⛔ stopped:", targets
    if side.success is None:
        return "at" if targets else "", targets
    if side.success:
        return "✅", each_hit(side.hits) or "**Success**"
    return ("❌ missed", targets) if targets else ("❌", "**Failure**")


def _rollers(sides: Sequence[Side]) -> str:
    def notes(side: Side) -> list[str]:
        net = [f"Perversity {side.net:+}"] if side.net else []
        return [*net, *([f"d20: {side.die}"] if side.die else [])]

    if not any(map(notes, sides)):
        return f"#{groups.runs(groups.number_of(side.who) for side in sides)}"
    return ", ".join(" ".join([f"#{groups.number_of(s.who)}", *notes(s)]) for s in sides)


def group_line(sides: Sequence[Side], most: int) -> str:
    """Such as: Guard 1-3 attack: Laser pistol, hit Ann Wounded (#2), missed Bob (#1, 3)."""
    fates: dict[str, dict[str, list[Side]]] = {}
    for side in sorted(sides, key=lambda side: (side.stopped, not side.success)):
        sign, what = _fate(side)
        fates.setdefault(sign, {}).setdefault(what, []).append(side)
    told = [
        f"{sign} " + ", ".join(f"{what} ({_rollers(alike)})" for what, alike in each.items())
        for sign, each in fates.items()
        if sign
    ]
    return dotted(group_deed(sides), quote(sides[0].intent, most), *told)
