"""Several NPCs taking a challenge together. Each has its own dice, and none commits a card."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.base.replies import Receipt, Refusal, Reply
from rules.base.values import Words
from rules.kernel import groups
from rules.kernel.character import Character
from rules.kernel.game import Round
from rules.kernel.turn import Turn
from rules.reading.names import fold, listed
from rules.scenes import aiming, rounds
from rules.system214 import latecomers, stages
from rules.system214.hands import as_citizen
from rules.system214.state import Challenge, Citizen, Trial


def _sort_out(
    turn: Turn, npcs: Sequence[Citizen], round_: Round | None, targets: aiming.Targets | None
) -> tuple[list[Citizen], aiming.Skipped]:
    busy = {c.who.id for trial in turn.open_items(Trial).values() for c in stages.under_way(trial)}
    acting = latecomers.acting(turn, round_)
    counted = {c.id for c in turn.characters(Citizen) if c.id in acting and not c.seat}
    return aiming.sort_out(
        npcs, counted, lambda npc: "in a challenge" if npc.id in busy else "", targets
    )


def launch(
    turn: Turn,
    npcs: Sequence[Citizen],
    goal: Words | None,
    cards: str,
    round_: Round | None,
    targets: aiming.Targets | None = None,
) -> Reply:
    if fold(cards) not in ("", "none"):
        raise Refusal("A group commits no cards. Act for one of them to do that.")
    able, skipped = _sort_out(turn, npcs, round_, targets)
    return _launch(turn, able, skipped, goal, round_, targets)


def fire(
    turn: Turn,
    round_: Round | None,
    npcs: Sequence[Character],
    targets: aiming.Targets,
) -> Reply:
    free, busy = aiming.without_an_action(npcs, latecomers.acting(turn, round_))
    able, skipped = _sort_out(turn, [as_citizen(c) for c in free], round_, targets)
    return _launch(turn, able, skipped | busy, None, round_, targets)


def _launch(
    turn: Turn,
    able: Sequence[Citizen],
    skipped: aiming.Skipped,
    goal: Words | None,
    round_: Round | None,
    targets: aiming.Targets | None,
) -> Reply:
    if not able:
        return Receipt(f"Nobody acts.{aiming.skipping(skipped)}")
    challenges = []
    aimed_at = aiming.deal(able, targets) if targets else []
    for place, npc in enumerate(able):
        challenge = Challenge(turn.new_ref(), npc.who, goal)
        if npc.called:
            challenge = replace(challenge, stakes=npc.called.stakes, call=npc.called.ref)
        if targets:
            challenge = replace(challenge, aim="attack", target=aimed_at[place].who)
        challenges.append(challenge)
    if round_ and round_.timer:
        for npc, challenge in zip(able, challenges, strict=True):
            rounds.seal(turn, npc, challenge, ready=True)
        replaced = any(npc.id in round_.sealed for npc in able)
        done = "Sealed, in place of what they had" if replaced else "Sealed"
    elif round_ and latecomers.admit(turn, round_, challenges):
        turn.did("the late action of NPCs")
        done = "Added to the round"
    else:
        turn.did("a group's challenge")
        stages.begin(turn, challenges, turn.settings.wait("window"))
        done = "Challenge made, apart from the round" if round_ else "Challenge made"
    struck = {c.id: c for c in aimed_at}.values()
    against = f", against {listed(groups.titles(struck))}" if struck else ""
    return Receipt(f"{done}: {listed(groups.titles(able))}{against}.{aiming.skipping(skipped)}")
