"""Several NPCs rolling at once, in a round or outside one."""

from collections.abc import Sequence

from rules.base.replies import Receipt, Refusal
from rules.kernel import groups
from rules.kernel.turn import Turn
from rules.reading.names import listed
from rules.scenes import aiming
from rules.scenes.aiming import Skipped, skipping
from rules.things import carrying
from rules.xp import conditions, firefight, results, window
from rules.xp.state import Attempt, Troubleshooter

REELING = "reeling from a hit"


def sort_out(
    turn: Turn,
    npcs: Sequence[Troubleshooter],
    attacking: Sequence[Troubleshooter],
    targets: aiming.Targets | None = None,
) -> tuple[list[Troubleshooter], Skipped]:
    """Those who can act now, and those who cannot."""
    round_ = turn.play.round
    rolled = firefight.acting(turn) if round_ and not round_.timer else []
    counted = {key for key in firefight.acting(turn, secretly=True) if _is_npc(turn, key)}

    def excuse(npc: Troubleshooter) -> str:
        if npc in attacking and "attack this round" in npc.bans:
            return REELING
        return "rolled already" if npc.id in rolled else ""

    return aiming.sort_out(npcs, counted, excuse, targets)


def _is_npc(turn: Turn, key: str) -> bool:
    return key in turn.play.characters and not turn.play.characters[key].seat


def remember(turn: Turn, attempt: Attempt) -> None:
    """Store an NPC's action, for Same again to repeat."""
    if _is_npc(turn, attempt.who.id):
        is_charge = attempt.strike and attempt.strike.code.track == "treason"
        turn.change(turn.play.characters[attempt.who.id], last=None if is_charge else attempt)


def refuse_spend(spend: int) -> None:
    if spend:
        raise Refusal("NPCs have no Perversity. Use a modifier instead.")


def launch(turn: Turn, attempts: Sequence[Attempt], skipped: Skipped, *, secret: bool) -> Receipt:
    if not turn.play.round:
        # Outside a round, missing this attack ends an NPC's ban. In one, publishing ends it.
        for npc in () if secret else skipped.get(REELING, ()):
            assert isinstance(npc, Troubleshooter)
            conditions.wear_off(turn, npc)
            turn.did("the recovery of", npc.who, public=False)
    attempts = _supplied(turn, attempts, skipped)
    if not attempts:
        return Receipt(f"Nobody acts.{skipping(skipped)}")
    for attempt in () if secret else attempts:
        remember(turn, attempt)
    done = (_declare if turn.play.round else _roll)(turn, attempts, secret=secret)
    struck = {who.id: who for a in attempts if a.strike for who in a.strike.targets}
    what = f"against {listed(groups.titles(struck.values()))}" if struck else attempts[0].skill
    actors = listed(groups.titles(attempt.who for attempt in attempts))
    only_repeats = not (turn.play.round or secret or any(skipped.values()))
    return Receipt(f"{done}: {actors}, {what}.{skipping(skipped)}", fleeting=only_repeats)


def _supplied(turn: Turn, attempts: Sequence[Attempt], skipped: Skipped) -> list[Attempt]:
    """Skip NPCs whose last consumable is in a pending roll, unless this replaces that roll."""
    replacing = turn.play.round is not None and turn.play.round.timer is not None
    kept = []
    for attempt in attempts:
        npc = turn.play.characters[attempt.who.id]
        if replacing or carrying.has_enough(turn, npc, attempt.item):
            kept.append(attempt)
        else:
            skipped.setdefault("none left", []).append(npc)
    return kept


def _declare(turn: Turn, attempts: Sequence[Attempt], *, secret: bool) -> str:
    round_ = turn.play.round
    assert round_
    if round_.timer is None and not secret:
        turn.did("the late action of NPCs")
        firefight.add_results(turn, attempts)
        return "Added to the round"
    replaced, done = False, ""
    for attempt in attempts:
        npc = turn.play.characters[attempt.who.id]
        assert isinstance(npc, Troubleshooter)
        replaced |= firefight.sealed_attempt(turn, npc, secret=secret) is not None
        done = firefight.declare(turn, npc, attempt, 0, secret=secret)
    return f"{done}, in place of what they had" if replaced else done


def _roll(turn: Turn, attempts: Sequence[Attempt], *, secret: bool) -> str:
    turn.did("a group's roll")
    if secret or results.involves_hidden(turn, attempts):
        results.roll_unseen(turn, "group", attempts, "hidden")
        return "Rolled out of sight, for you to announce"
    first = turn.play.characters[attempts[0].who.id]
    assert isinstance(first, Troubleshooter)
    window.require_room(turn, first)
    ref = window.begin(turn, "group", attempts)
    return "The table is bidding" if ref in turn.play.open else "Rolled"
