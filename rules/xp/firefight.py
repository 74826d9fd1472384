"""An XP round: sealed actions and bids, rolled together and held for the GM to publish."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.base.replies import Form, PickField, Receipt, Refusal, Reply
from rules.kernel import cast
from rules.kernel.character import Character
from rules.kernel.game import Round
from rules.kernel.turn import Turn
from rules.scenes import rounds
from rules.scenes.rounds import SealBid
from rules.things import carrying
from rules.xp import conditions, perversity, results, window
from rules.xp.roll_events import RollReport
from rules.xp.state import Attempt, Bid, Declaration, Troubleshooter


def report_ref(round_: Round) -> str:
    return f"{round_.ref}r"


def _declarations(round_: Round) -> dict[str, Declaration]:
    return {key: d for key, d in round_.sealed.items() if isinstance(d, Declaration)}


def _sealed(turn: Turn, character: Character) -> Declaration:
    assert turn.play.round
    return _declarations(turn.play.round).get(character.id, Declaration())


def open_round(turn: Turn, round_: Round) -> Round:
    shaken = filter(conditions.shaken, turn.characters(Troubleshooter))
    return replace(round_, sealed={c.id: Declaration(c.hits) for c in shaken})


def _attempts(turn: Turn, *, secretly: bool) -> list[Attempt]:
    round_ = turn.play.round
    if round_ is None:
        return []
    if round_.timer is None:
        return [r.attempt for r in turn.recall_report(report_ref(round_), RollReport).results]
    sealed = _declarations(round_).values()
    return [a for d in sealed for a in (d.public, d.secret if secretly else None) if a]


def acting(turn: Turn, *, secretly: bool = False) -> list[str]:
    """Who has a public action in this round or, with `secretly`, any action."""
    return [attempt.who.id for attempt in _attempts(turn, secretly=secretly)]


def hazards(turn: Turn) -> list[Attempt]:
    return [attempt for attempt in _attempts(turn, secretly=True) if attempt.hazard is not None]


def declare(
    turn: Turn, roller: Troubleshooter, attempt: Attempt, spend: int, *, secret: bool
) -> str:
    """Seal an attempt in place of the last one of its kind, and say what became of it."""
    round_ = turn.play.round
    assert round_
    if round_.timer is None:
        attempt = replace(attempt, bids=perversity.upfront(turn, roller, spend))
        return _add_late(turn, roller, attempt, secret=secret)
    rounds.require_room_for(roller, turn, acting(turn, secretly=True))
    old = _sealed(turn, roller)
    perversity.refund(turn, [old.secret if secret else old.public])
    attempt = replace(attempt, bids=perversity.upfront(turn, roller, spend))
    new = replace(old, secret=attempt) if secret else replace(old, public=attempt)
    rounds.seal(turn, roller, new, ready=not secret)
    return "Sealed for the GM's eyes alone" if secret else "Sealed"


def _add_late(turn: Turn, roller: Troubleshooter, attempt: Attempt, *, secret: bool) -> str:
    """Quick players can close a round before the GM has declared for the NPCs."""
    carrying.require_enough(turn, roller, attempt.item, more=1)
    turn.did("the late action of", roller.who)
    if secret:
        results.roll_unseen(turn, "check", [attempt], "secret", treason=True)
        return "Rolled in secret"
    if roller.id in acting(turn):
        raise Refusal(f"{roller} has a result in this round already. Amend it on the round's card.")
    rounds.require_room_for(roller, turn, acting(turn))
    add_results(turn, [attempt])
    return "Added to the round"


def add_results(turn: Turn, attempts: Sequence[Attempt]) -> None:
    """Roll these into a round that has closed."""
    assert turn.play.round
    report = turn.recall_report(report_ref(turn.play.round), RollReport)
    thrown = [results.throw(turn, _with_sealed_bids(turn, a), in_round=True) for a in attempts]
    _hold(turn, replace(report, results=(*report.results, *thrown)))


def _hold(turn: Turn, report: RollReport) -> None:
    results.mention_crossings(turn, report)
    turn.report(report, report.ref)


def sealed_attempt(turn: Turn, character: Character, *, secret: bool) -> Attempt | None:
    """What a new declaration of that kind would replace."""
    round_, sealed = turn.play.round, _sealed(turn, character)
    return (sealed.secret if secret else sealed.public) if round_ and round_.timer else None


def _with_sealed_bids(turn: Turn, attempt: Attempt) -> Attempt:
    """Move the sealed bids on this roller from the round's declarations onto the attempt."""
    round_, subject, bids = turn.play.round, attempt.who.id, list(attempt.bids)
    assert round_
    sealed = _declarations(round_)
    for key, payer in turn.play.characters.items():
        if key in sealed and subject in sealed[key].bids:
            bids.append(Bid(payer.who, sealed[key].bids[subject]))
            others = {on: points for on, points in sealed[key].bids.items() if on != subject}
            sealed[key] = replace(sealed[key], bids=others)
    turn.set_play(round=replace(round_, sealed=sealed))
    return replace(attempt, bids=tuple(bids))


def withdraw(turn: Turn, character: Character) -> None:
    old = _sealed(turn, character)
    perversity.refund(turn, [old.public])
    rounds.seal(turn, character, replace(old, public=None), ready=False)


def seal_bid(turn: Turn, order: SealBid) -> Reply:
    rounds.still_open(turn, order.ref)
    payers = window.bidders(turn, order.actor)
    payer = payers[0]
    if not order.on or len(payers) > 1:
        return _bid_form(turn, order, payers)
    subject = cast.find(turn, order.on, Troubleshooter)
    if subject.id == payer.id:
        raise Refusal("To spend on your own roll, use spend when you declare it.")
    old = _sealed(turn, payer)
    perversity.give_back(turn, payer.id, old.bids.get(subject.id, 0))
    perversity.charge(turn, payer, abs(order.points), on=subject.id)
    before = old.bids.get(subject.id)
    instead = f" in place of {before:+}" if before and before != order.points else ""
    bids = {key: n for key, n in {**old.bids, subject.id: order.points}.items() if n}
    rounds.seal(turn, payer, replace(old, bids=bids), ready=False)
    return Receipt(
        f"Sealed: {order.points:+} on {subject}{instead}, refunded if they make no public roll."
        f"{perversity.balance_line(turn, payer)}"
    )


def _bid_form(turn: Turn, order: SealBid, payers: list[Troubleshooter]) -> Form:
    several = len(payers) > 1
    subjects = (
        cast.choices(cast.known(turn, Character)) if several else cast.targets(turn, payers[0])
    )
    if not subjects:
        raise Refusal("There is nobody else here yet.")
    fields = (
        *([PickField("actor", "Who pays?", cast.choices(payers))] if several else []),
        PickField("on", "On whose public roll?", subjects),
        PickField("points", "Perversity", window.bid_options(turn)),
    )
    return Form("Sealed bid", order, fields)


def _sound(turn: Turn, attempt: Attempt | None) -> Attempt | None:
    if attempt and (because := window.spoiled_by(turn, attempt)):
        perversity.refund(turn, [attempt])
        window.tell_void(turn, attempt, because)
        return None
    return attempt


def resolve_round(turn: Turn, round_: Round) -> None:
    # Roll in the roster's order. The order of sealing would show who sealed a secret first.
    sealed = _declarations(round_)
    order = [key for key in turn.play.characters if key in sealed]
    order += [
        key
        for key, d in sealed.items()
        if (attempt := d.public or d.secret) and attempt.hazard is not None
    ]
    public = [attempt for key in order if (attempt := _sound(turn, sealed[key].public))]
    ref = report_ref(round_)
    thrown = tuple(results.throw(turn, _with_sealed_bids(turn, a), in_round=True) for a in public)
    _hold(turn, RollReport(ref, "round", "held", thrown))
    for key in order:
        if attempt := _sound(turn, sealed[key].secret):
            results.roll_unseen(turn, "check", [attempt], "secret", treason=True)


def cancel_round(turn: Turn, round_: Round) -> None:
    for key, declaration in _declarations(round_).items():
        perversity.refund(turn, [declaration.public, declaration.secret])
        perversity.give_back(turn, key, sum(map(abs, declaration.bids.values())))


def publish(turn: Turn, report: RollReport) -> None:
    """End the effects of last round's hits, refund unused bids, then apply this round's results."""
    assert turn.play.round
    for key, declaration in _declarations(turn.play.round).items():
        character = turn.play.characters.get(key)
        if isinstance(character, Troubleshooter) and character.hits == declaration.hits:
            conditions.wear_off(turn, character)
    for key, declaration in _declarations(turn.play.round).items():
        for subject, points in declaration.bids.items():
            # The bid's subject may have been removed from the game since.
            on = turn.play.characters.get(subject) or Character(id=subject, name="someone now gone")
            perversity.return_bid(turn, key, on.who, points)
    for result in report.results:
        results.file_bids(turn, result.attempt)
    results.publish(turn, report)
    turn.set_play(round=None)
