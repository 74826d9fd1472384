"""Grouping actions into the steps that `/undo` takes back.

A roll, its bids and its result are one step. Whatever happened during its window joins that
step, because no state between the two could be restored without rolling the die again.
"""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from rules.base import limits
from rules.kernel.character import Character
from rules.kernel.events import GM, TABLE, Mark
from rules.kernel.game import Deed, Game, Play, UndoStep
from rules.kernel.turn import Turn

_MOST_DEEDS_IN_A_STEP = 40


def record_step(before: Game, turn: Turn) -> None:
    if not turn.undoable:
        return
    entries = [entry for entry in turn.entries if not entry.event.lasting]
    running = before.play.timers
    # Someone's going may end a roll or a round, and is then a part of its step.
    is_seating = turn.is_seating and turn.play.timers == running
    if is_seating or (turn.play == before.play and not entries):
        if (kept := _kept(turn)) or turn.arrived:
            turn.set_game(history=with_aftermath(before.history, kept, turn.arrived))
        return
    told = [entry.audience for entry in entries if not isinstance(entry.event, Mark)]
    if turn.seat and not turn.is_gm:
        told.append(turn.seat.id)
    continued = {ref for ref in running if _item(before.play, ref) != _item(turn.play, ref)}
    deeds = turn.deeds or ([] if continued else [Deed("a change", public=True)])
    mail = [entry for entry in turn.entries if entry.event.lasting]
    told += players_among(entry.audience for entry in mail)
    seats = _union(players_among(told))
    outdated = _union(players_among(e.audience for e in mail if e.card == f"#{e.seq}"))
    step = UndoStep(
        turn.new_ref(),
        since=before.entries,
        deeds=tuple(
            deed if deed.public and TABLE in told else replace(deed, public=False, known_to=seats)
            for deed in deeds
        ),
        timers=tuple(ref for ref in turn.play.timers if ref not in running),
        told=_union(told),
        outdated=outdated,
        arrived=turn.arrived,
    )
    turn.set_game(history=_extended(before.history, step, continued))


def with_aftermath(
    history: tuple[UndoStep, ...], kept: Iterable[str], arrived: Mapping[str, Character]
) -> tuple[UndoStep, ...]:
    """Note on the last step what has happened since, that its undo must leave."""
    return history[:-1] + tuple(
        replace(last, kept=_union(last.kept, kept), arrived={**arrived, **last.arrived})
        for last in history[-1:]
    )


def _kept(turn: Turn) -> tuple[str, ...]:
    """Whom the GM has just sent something that no undo takes back."""
    sent = [e.audience for e in turn.entries if e.event.lasting and e.audience != GM]
    return _union(sent) if turn.is_gm and not turn.is_seating else ()


def _union(*groups: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(item for group in groups for item in group))


def _item(play: Play, ref: str) -> object:
    return play.round if play.round and play.round.ref == ref else play.open.get(ref)


def _extended(
    history: tuple[UndoStep, ...], step: UndoStep, continued: set[str]
) -> tuple[UndoStep, ...]:
    if not continued:
        return (*history, step)[-limits.UNDO_STEPS :]
    owners = {ref: index for index, earlier in enumerate(history) for ref in earlier.timers}
    if not continued <= owners.keys():
        # The roll or round began before the oldest kept step, so nothing can be undone.
        return ()
    first = min(owners[ref] for ref in continued)
    parts = [*history[first:], step]
    merged = replace(
        parts[0],
        deeds=tuple(deed for part in parts for deed in part.deeds),
        timers=tuple(ref for part in parts for ref in part.timers),
        told=_union(*(part.told for part in parts)),
        kept=_union(*(part.kept for part in parts)),
        outdated=_union(*(part.outdated for part in parts)),
        arrived={key: c for part in reversed(parts) for key, c in part.arrived.items()},
    )
    return (*history[:first], merged) if len(merged.deeds) <= _MOST_DEEDS_IN_A_STEP else ()


def players_among(audiences: Iterable[str]) -> list[str]:
    return [audience for audience in audiences if audience not in (TABLE, GM)]
