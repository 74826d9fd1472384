"""The GM's one card for challenges taken together, with their bennies and rulings."""

from collections.abc import Iterable
from typing import Literal, TypeVar

from msgspec.structs import replace

from rules.base.values import Ref, Who
from rules.kernel.events import GM, GmEvent
from rules.kernel.turn import Turn
from rules.system214.aftermath import RewardHeld, RulingAsked
from rules.system214.state import Challenge, Trial

Batch = Literal["team hit", "npcs hit", "team falls", "npcs fall", "reprimand"]
"""Rulings that one tap may settle alike."""
_Part = TypeVar("_Part", Challenge, RulingAsked, RewardHeld)


class GroupReport(GmEvent, frozen=True):
    ref: Ref
    """Its trial's."""
    in_round: bool = False
    challenges: tuple[Challenge, ...] = ()
    rulings: tuple[RulingAsked, ...] = ()
    bennies: tuple[RewardHeld, ...] = ()
    npcs: tuple[Ref, ...] = ()
    unplayed: tuple[Ref, ...] = ()
    """Characters of the team whose seats are empty, so that their bennies are the GM's to play."""
    fallen: tuple[Who, ...] = ()
    """Those of the team who fell by its rulings, and still wait for their next clones."""

    @property
    def undecided(self) -> list[Challenge]:
        return [c for c in self.challenges if c.dice is None and c.outcome is None]

    @property
    def open_rulings(self) -> list[RulingAsked]:
        return [asked for asked in self.rulings if asked.is_open]

    @property
    def playable(self) -> list[RewardHeld]:
        """The unused bennies that no player holds."""
        ours = (*self.npcs, *self.unplayed)
        return [b for b in self.bennies if not b.settled and (not b.holder or b.holder.id in ours)]

    @property
    def decisions(self) -> int:
        return sum(asked.waiting for asked in self.rulings) + len(self.fallen)

    @property
    def waiting(self) -> bool:
        return bool(self.undecided or self.decisions)

    @property
    def has_deadline(self) -> bool:
        return bool(self.undecided)

    def batch_of(self, asked: RulingAsked) -> Batch:
        is_npc = asked.who.id in self.npcs
        if asked.question == "reprimand":
            return "reprimand"
        if asked.question == "fall":
            return "npcs fall" if is_npc else "team falls"
        return "npcs hit" if is_npc else "team hit"

    def overtaken(self, turn: Turn) -> GmEvent | None:
        rulings = tuple(asked.overtaken(turn) or asked for asked in self.rulings)
        fallen = tuple(who for who in self.fallen if _awaits_clone(turn, who))
        now = replace(self, rulings=rulings, fallen=fallen)
        return None if now == self else now


def _awaits_clone(turn: Turn, who: Who) -> bool:
    c = turn.play.characters.get(who.id)
    return bool(c and c.dead and c.clone == who.clone and not c.left)


def _card(ref: str) -> str:
    return f"group/{ref}"


def find(turn: Turn, ref: str) -> GroupReport | None:
    return turn.find_report(_card(ref), GroupReport)


def recall(turn: Turn, ref: str) -> GroupReport:
    return turn.recall_report(_card(ref), GroupReport)


def _send(turn: Turn, event: GmEvent, card: str) -> None:
    """One version to an action, however many of its parts change."""
    for place, entry in enumerate(turn.entries):
        if (entry.audience, entry.card) == (GM, card):
            turn.entries[place] = replace(entry, event=event)
            return
    turn.report(event, card)


def _show(turn: Turn, report: GroupReport, about: Iterable[Who | None]) -> None:
    named = [c for who in about if who and (c := turn.play.characters.get(who.id))]
    npcs = [c.id for c in named if not c.seat]
    unplayed = [c.id for c in named if c.seat and not turn.game.seats[c.seat].user]
    report = replace(
        report,
        npcs=tuple(dict.fromkeys((*report.npcs, *npcs))),
        unplayed=tuple(dict.fromkeys((*report.unplayed, *unplayed))),
    )
    _send(turn, report, _card(report.ref))


def _with(parts: tuple[_Part, ...], new: _Part) -> tuple[_Part, ...]:
    by_ref = {part.ref: part for part in parts}
    return tuple({**by_ref, new.ref: new}.values())


def note_challenge(turn: Turn, challenge: Challenge) -> None:
    ref = challenge.group
    report = find(turn, ref) or GroupReport(ref, bool(turn.open_items(Trial)[ref].round))
    noted = replace(report, challenges=_with(report.challenges, challenge))
    _show(turn, noted, (challenge.who, challenge.target))


def note_ruling(turn: Turn, ref: str, asked: RulingAsked) -> None:
    report = recall(turn, ref)
    _show(turn, replace(report, rulings=_with(report.rulings, asked)), [asked.who])


def note_benny(turn: Turn, ref: str, held: RewardHeld) -> None:
    if report := find(turn, ref):
        _show(turn, replace(report, bennies=_with(report.bennies, held)), [held.holder])


def note_fallen(turn: Turn, ref: str, who: Who) -> None:
    report = recall(turn, ref)
    _show(turn, replace(report, fallen=(*report.fallen, who)), ())


def call_gm(turn: Turn, ref: str) -> None:
    """An edit makes no sound, so a card on which a decision waits moves to the bottom."""
    report = find(turn, ref)
    if report and report.decisions:
        turn.fetch(_card(ref))
