"""Throwing the dice, and telling the GM and the table what each may know of the result."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from rules.base.values import Who, Words
from rules.characters.npcs import reveal
from rules.kernel.events import Mark, MarkKind
from rules.kernel.turn import Turn
from rules.reading.codes import STEPS, Track
from rules.scenes import crossings, parties
from rules.things import carrying
from rules.xp import checks, conditions, skills
from rules.xp.checks import Result
from rules.xp.ladder import ERASURE, TERMINATION, armour_against
from rules.xp.roll_events import RollCard, RollReport, Side, Status, side, still_there
from rules.xp.sheets import as_troubleshooter
from rules.xp.state import ACCESS, POWER, Attempt, Kind, Troubleshooter


def _narrowed(turn: Turn, attempt: Attempt) -> Attempt:
    """Without the targets who have died or left since it was declared."""
    if attempt.strike and attempt.strike.others and (left := still_there(turn, attempt.strike)):
        return replace(
            attempt, strike=replace(attempt.strike, target=left[0], others=tuple(left[1:]))
        )
    return attempt


def result_for(turn: Turn, attempt: Attempt, die: int) -> Result:
    attempt = _narrowed(turn, attempt)
    armour, *others = _armours(turn, attempt) or [0]
    errata = turn.settings.armour == "errata"
    if attempt.hazard is not None:
        return Result(
            attempt, attempt.hazard, die, None, armour, errata, other_armours=tuple(others)
        )
    roller = as_troubleshooter(turn.play.characters[attempt.who.id])
    classified = ""
    if skills.is_treasonous(attempt.skill, roller):
        is_power = attempt.skill == POWER
        classified = (roller.mutation or "Mutant power") if is_power else attempt.skill
    return Result(
        attempt,
        rank=skills.rank(roller, attempt.skill),
        die=die,
        tension=parties.tension_for(turn, attempt.who.id),
        armour=armour,
        other_armours=tuple(others),
        errata=errata,
        treason=bool(classified),
        classified=classified,
    )


def file_bids(turn: Turn, attempt: Attempt) -> None:
    for bid in attempt.bids:
        if bid.who.id != attempt.who.id:
            kind: MarkKind = "helped" if bid.points > 0 else "hindered"
            turn.file(Mark(kind, bid.who, other=attempt.who, points=abs(bid.points)))


def throw(turn: Turn, attempt: Attempt, *, secret: bool = False, in_round: bool = False) -> Result:
    """One d20, which also decides whether the act was witnessed."""
    result = result_for(turn, attempt, turn.dice.roll(checks.SIDES))
    if not in_round:  # There, the GM may still strike the result out.
        file_bids(turn, attempt)
    if (secret or result.treason) and attempt.hazard is None:
        result = replace(result, treason=True)
        file_treason(turn, result)
    return drain(turn, result)


def _armours(turn: Turn, attempt: Attempt) -> list[int]:
    if attempt.strike is None:
        return []
    targets = [as_troubleshooter(turn.play.characters[who.id]) for who in attempt.strike.targets]
    damage = attempt.strike.damage
    return [armour_against(c.gear, damage) if damage else c.access for c in targets]


def drain(turn: Turn, result: Result) -> Result:
    """Charge a successful Power or Access check, in place of what it was charged before."""
    roller = turn.play.characters.get(result.attempt.who.id)
    stat = result.attempt.skill
    if stat not in (POWER, ACCESS) or not isinstance(roller, Troubleshooter):
        return result
    available = skills.rank(roller, stat) + result.drained
    due = turn.settings.drain == "on" and result.success
    cost = min(available, checks.drain_cost(turn.pack.house.drain, result.margin)) if due else 0
    if cost != result.drained:
        turn.change(roller, **{stat.lower(): available - cost})
    return replace(result, drained=cost)


def sighting(witnessed: bool | None) -> MarkKind:
    return "unchecked" if witnessed is None else "witnessed" if witnessed else "unseen"


def file_treason(turn: Turn, result: Result) -> None:
    attempt = result.attempt
    what = result.classified or side(attempt).what
    target = attempt.strike.target if attempt.strike else None
    mark = Mark(sighting(result.witnessed), attempt.who, what, attempt.intent, target)
    turn.file(carrying.without_hidden_name(mark, attempt.item))


def _acts(kind: Kind, attempts: Sequence[Attempt]) -> list[crossings.Pair]:
    if kind == "contest":
        return [(attempts[0].who, attempts[-1].who)]
    return [(a.who, target) for a in attempts if a.strike for target in a.strike.targets]


def mention_crossings(turn: Turn, report: RollReport, *, held: bool = False) -> None:
    attempts = [result.attempt for result in report.results]
    bids = [(bid.who, attempt.who) for attempt in attempts for bid in attempt.bids]
    crossings.mention(turn, _acts(report.kind, attempts), report.ref, bids=bids, held=held)


def reaches_across(turn: Turn, kind: Kind, attempts: Sequence[Attempt]) -> bool:
    """Whether a player attacks or opposes someone elsewhere. A charge was allowed beforehand."""
    roller, strike = turn.play.characters.get(attempts[0].who.id), attempts[0].strike
    if not (roller and roller.seat) or (strike and strike.code.track == "treason"):
        return False
    return any(crossings.are_apart(turn, *pair) for pair in _acts(kind, attempts))


def conclude(
    turn: Turn, ref: str, kind: Kind, attempts: Sequence[Attempt], stakes: Words | None
) -> None:
    """Roll a public roll, and announce it unless the GM holds results back or must rule on it."""
    report = RollReport(ref, kind, "held", tuple(throw(turn, a) for a in attempts), stakes)
    is_across = reaches_across(turn, kind, [result.attempt for result in report.results])
    mention_crossings(turn, report, held=is_across)
    if is_across or turn.settings.results == "held":
        turn.announce(RollCard(ref, kind, "held", tuple(map(side, attempts)), stakes), ref)
        turn.report(report, ref)
    else:
        publish(turn, report)


def publish(turn: Turn, report: RollReport) -> None:
    results = checks.by_margin(report.results) if report.kind == "round" else report.results
    for result in results:
        reveal(turn, result.attempt.who.id)
        for target, _ in result.hits:
            reveal(turn, target.id)
    stopped = report.stopped
    results = [_with_item_seen(turn, r, used=r.attempt.who.id not in stopped) for r in results]
    sides = tuple(
        _public(turn, result, stopped=result.attempt.who.id in stopped) for result in results
    )
    won = checks.winner(results) if report.kind == "contest" else None
    card = RollCard(report.ref, report.kind, "rolled", sides, report.stakes)
    turn.announce_outcome(replace(card, winner=won.attempt.who if won else None), report.ref)
    turn.report(replace(report, status="announced"), report.ref)
    for result in results:
        roller = turn.same_clone(result.attempt.who, Troubleshooter)
        if roller and roller.hits == result.attempt.hits and not turn.play.round:
            conditions.wear_off(turn, roller)
    land(turn, [result for result in results if result.attempt.who.id not in stopped])


def _with_item_seen(turn: Turn, result: Result, *, used: bool) -> Result:
    """The card names the thing even if its user was stopped, so it is shown either way."""
    attempt = result.attempt
    item = carrying.show_for_use(turn, attempt.who, attempt.item)
    if used:
        carrying.use_up(turn, attempt.who, item)
    return replace(result, attempt=replace(attempt, item=item))


def use_up_unseen(turn: Turn, report: RollReport) -> None:
    """For a secret roll. An open thing stays on the roster until the GM has answered it."""
    attempt = report.results[0].attempt
    if item := attempt.item:
        due = "secret" if item.concealed else "told"
        if report.status in (due, "kept"):
            carrying.use_up(turn, attempt.who, item)


def land(turn: Turn, results: Sequence[Result]) -> None:
    hits: list[tuple[Who, Track, int]] = []
    for result in results:
        attempt, strike = result.attempt, result.attempt.strike
        if strike is None:
            continue
        track = strike.code.track
        missed = "no effect" if result.success else "failed"
        for target, step in result.hits:
            outcome = STEPS[track][step] if step else missed
            what = f"{strike.means}: {outcome}"
            if track == "harm":
                mark = Mark("attacked", attempt.who, what, other=target)
                turn.file(carrying.without_hidden_name(mark, attempt.item))
            else:
                turn.file(Mark("accused", target, what, attempt.intent, attempt.who))
            hits.append((target, track, step or 0))
    conditions.inflict(turn, hits)


def _public(turn: Turn, result: Result, *, stopped: bool) -> Side:
    shown = side(result.attempt)
    if stopped:
        return replace(shown, stopped=True)
    if result.classified:
        shown = replace(shown, what="something classified")
    ordinary = not result.classified and result.attempt.skill != ACCESS
    unconfirmed = shown.track == "treason" and result.step == ERASURE
    return replace(
        shown,
        success=result.success,
        net=result.attempt.net,
        die=result.shown_die if ordinary and turn.settings.dice == "open" else None,
        step=TERMINATION if unconfirmed else result.step,
        others=tuple(result.hits[1:]),
    )


def roll_unseen(
    turn: Turn,
    kind: Kind,
    attempts: Sequence[Attempt],
    status: Literal["secret", "hidden"],
    *,
    treason: bool = False,
    stakes: Words | None = None,
) -> str:
    """Roll for the GM's eyes alone. Only the first side chose secrecy, so only it is treason."""
    ref = turn.new_ref(attempts[0].who.id)
    thrown = tuple(throw(turn, a, secret=treason and a is attempts[0]) for a in attempts)
    roller = turn.play.characters.get(attempts[0].who.id)
    by_npc = roller is None or roller.seat is None
    standing: Status = "kept" if status == "secret" and by_npc else status
    report = RollReport(ref, kind, standing, thrown, stakes, chose_secrecy=treason)
    mention_crossings(turn, report)
    turn.report(report, ref)
    use_up_unseen(turn, report)
    return ref


def involves_hidden(turn: Turn, attempts: Sequence[Attempt]) -> bool:
    ids = [a.who.id for a in attempts] + [
        t.id for a in attempts if a.strike for t in a.strike.targets
    ]
    return any(turn.play.characters[key].hidden for key in ids if key in turn.play.characters)
