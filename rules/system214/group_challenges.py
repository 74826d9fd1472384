"""Several NPCs taking a challenge together. Each has its own dice, and none commits a card."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from rules.base.replies import Receipt, Refusal, Reply
from rules.base.values import Words
from rules.kernel import groups
from rules.kernel.game import Round
from rules.kernel.turn import Turn
from rules.reading.names import fold, listed
from rules.scenes import aiming, rounds
from rules.system214 import stages
from rules.system214.state import Challenge, Citizen, Trial


def _sort_out(
    turn: Turn, npcs: Sequence[Citizen], round_: Round | None
) -> tuple[list[Citizen], aiming.Skipped]:
    busy = {c.who.id for trial in turn.open_items(Trial).values() for c in stages.under_way(trial)}
    counted = {
        c.id for c in turn.characters(Citizen) if round_ and c.id in round_.sealed and not c.seat
    }
    return aiming.sort_out(npcs, counted, lambda npc: "in a challenge" if npc.id in busy else "")


def launch(
    turn: Turn,
    npcs: Sequence[Citizen],
    goal: Words | None,
    cards: str,
    round_: Round | None,
    targets: Mapping[str, Sequence[Citizen]] | None = None,
) -> Reply:
    if fold(cards) not in ("", "none"):
        raise Refusal("A group commits no cards. Act for one of them to do that.")
    able, skipped = _sort_out(turn, npcs, round_)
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
    if round_:
        for npc, challenge in zip(able, challenges, strict=True):
            rounds.seal(turn, npc, challenge, ready=True)
        replaced = any(npc.id in round_.sealed for npc in able)
        done = "Sealed, in place of what they had" if replaced else "Sealed"
    else:
        turn.did("a group's challenge")
        stages.begin(turn, challenges, turn.settings.wait("window"))
        done = "Challenge made"
    return Receipt(f"{done}: {listed(groups.titles(able))}.{aiming.skipping(skipped)}")
