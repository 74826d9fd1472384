"""A challenge's way from the dice through help and payment to its outcome."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from rules.characters.npcs import reveal
from rules.kernel import cast
from rules.kernel.game import Round
from rules.kernel.turn import Turn
from rules.reading.names import listed
from rules.scenes import crossings
from rules.system214 import group_reports, open_calls, voiding
from rules.system214.arithmetic import HELP_COST, OWN_COST, steps_short
from rules.system214.reports import TrialCard, public_line, report, show
from rules.system214.spoils import finish
from rules.system214.state import POOLS, Challenge, Citizen, Pool, Reward, Stage, Trial
from rules.things import carrying

SECONDS_TO_THINK = 45


def under_way(trial: Trial) -> list[Challenge]:
    return [challenge for challenge in trial.challenges if challenge.outcome is None]


def with_challenge(trial: Trial, new: Challenge) -> Trial:
    return replace(
        trial, challenges=tuple(new if c.ref == new.ref else c for c in trial.challenges)
    )


def pledged(trials: Iterable[Trial], who: str, pool: Pool) -> int:
    pledges = [p for trial in trials for c in under_way(trial) for p in c.pledges]
    return sum(p.cost for p in pledges if (p.who.id, p.pool) == (who, pool))


def free_points(turn: Turn, citizen: Citizen, pool: Pool) -> int:
    """The same points cannot be promised twice."""
    return max(0, citizen.pool(pool) - pledged(turn.open_items(Trial).values(), citizen.id, pool))


def can_be_helped(turn: Turn, challenge: Challenge) -> bool:
    """An NPC has no teammates."""
    return turn.play.characters[challenge.who.id].seat is not None


def _can_pay(turn: Turn, challenge: Challenge, *, if_unpledged: bool = False) -> bool:
    roller = voiding.still_that_clone(turn, challenge.who)
    if roller is None:
        return False
    points = {
        pool: roller.pool(pool) if if_unpledged else free_points(turn, roller, pool)
        for pool in POOLS
    }
    return sum(points[pool] // OWN_COST[pool] for pool in POOLS) >= challenge.short


def awaited(turn: Turn, trial: Trial) -> list[Citizen]:
    """Who could still pay something in this stage and has not passed."""
    team = [c for c in turn.characters(Citizen) if c.id not in trial.passed]
    if trial.stage == "pay":
        able = {c.who.id for c in under_way(trial) if _can_pay(turn, c)}
        return [c for c in team if c.id in able]
    # A target may help their attacker, but nobody waits to see whether they will.
    open_to_help = [c for c in under_way(trial) if can_be_helped(turn, c)]

    def may_help(citizen: Citizen, challenge: Challenge) -> bool:
        is_in_it = citizen.id in (challenge.who.id, challenge.target and challenge.target.id)
        return not (is_in_it or crossings.are_apart(turn, citizen, challenge.who))

    return [
        c
        for c in team
        if c.seat and c.present and any(may_help(c, challenge) for challenge in open_to_help)
        if any(free_points(turn, c, pool) >= HELP_COST[pool] for pool in POOLS)
    ]


def awaited_by(turn: Turn, ref: str) -> list[str]:
    trial = turn.open_items(Trial)[ref]
    return [] if trial.stage == "window" else [citizen.id for citizen in awaited(turn, trial)]


def _made_public(turn: Turn, challenges: Sequence[Challenge]) -> list[Challenge]:
    for challenge in challenges:
        reveal(turn, challenge.who.id)
        reveal(turn, challenge.target.id if challenge.target else "")
        waiting = open_calls.by_call(turn).get(challenge.call or "", [])
        open_calls.end_for(turn, [c for c in waiting if c.id == challenge.who.id])
    return [replace(c, item=carrying.show_for_use(turn, c.who, c.item)) for c in challenges]


def _mention_crossings(turn: Turn, ref: str, challenges: Iterable[Challenge]) -> None:
    crossings.mention(turn, [(c.who, c.target) for c in challenges], ref)


def begin(turn: Turn, challenges: Sequence[Challenge], seconds: int, round_: str = "") -> str:
    challenges = _made_public(turn, challenges)
    ref = turn.new_ref()
    if round_ or challenges[1:]:
        challenges = [replace(challenge, group=ref) for challenge in challenges]
    turn.hold_open(ref, Trial(tuple(challenges), "window", turn.timer(seconds), round=round_))
    if seconds:
        show(turn, ref)
        _mention_crossings(turn, ref, challenges)
        for challenge in challenges:
            report(turn, ref, challenge)
    else:
        expire(turn, ref)
    return ref


def join(turn: Turn, ref: str, challenges: Sequence[Challenge]) -> None:
    """Add these to an open trial. If its dice have fallen, theirs fall at once."""
    trial = turn.open_items(Trial)[ref]
    _mention_crossings(turn, ref, (*trial.challenges, *challenges))
    for challenge in _made_public(turn, [replace(c, group=ref) for c in challenges]):
        added = challenge if trial.stage == "window" else _roll(turn, challenge)
        report(turn, ref, added)
        trial = replace(trial, challenges=(*trial.challenges, added))
    if trial.stage == "pay":
        trial = with_more_time(turn, trial, turn.settings.wait("stage"))
    turn.hold_open(ref, trial)
    advance(turn, ref)


def throw(turn: Turn, challenge: Challenge) -> Challenge:
    dice = (turn.dice.roll(6), turn.dice.roll(6))
    return replace(challenge, dice=dice, gap=steps_short(sum(dice), len(challenge.cards)))


def _roll(turn: Turn, challenge: Challenge) -> Challenge:
    """Its cards tap even if they are not needed, and those of the last challenge untap."""
    citizen = turn.same_clone(challenge.who, Citizen)
    assert citizen
    turn.change(
        citizen,
        tapped=tuple(challenge.cards),
        offers={},
        evidence=tuple(piece for piece in citizen.evidence if piece != challenge.evidence),
    )
    used_up = carrying.use_up(turn, challenge.who, challenge.item)
    return throw(turn, replace(challenge, tapped_before=citizen.tapped, used_up=used_up))


def expire(turn: Turn, ref: str) -> None:
    """End the present stage."""
    _next_stage(turn, ref)
    advance(turn, ref)


def call_off(turn: Turn, ref: str) -> None:
    trial = turn.open_items(Trial)[ref]
    for challenge in under_way(trial):
        trial = with_challenge(trial, finish(turn, ref, challenge, "no roll"))
    turn.hold_open(ref, trial)
    advance(turn, ref)


def _next_stage(turn: Turn, ref: str) -> None:
    trial = turn.open_items(Trial)[ref]
    if trial.stage == "pay":
        _fail(turn, ref, _first_to_fail(turn, trial))
        return
    rolling = under_way(trial) if trial.stage == "window" else []
    # Again, as anyone may have moved during the window.
    _mention_crossings(turn, ref, rolling)
    for challenge in rolling:
        rolled = _roll(turn, challenge)
        report(turn, ref, rolled)
        trial = with_challenge(trial, rolled)
    stage: Stage = "help" if trial.stage == "window" else "pay"
    timer = turn.timer(turn.settings.wait("stage"))
    turn.hold_open(ref, replace(trial, stage=stage, timer=timer, passed=()))


def _first_to_fail(turn: Turn, trial: Trial) -> list[Challenge]:
    """The challenges that fail now. One that could be paid for once pledges are freed waits."""
    running = under_way(trial)
    tied_up = [c for c in running if _can_pay(turn, c, if_unpledged=True) and not _can_pay(turn, c)]
    return [c for c in running if c not in tied_up] or running[:1]


def _fail(turn: Turn, ref: str, failing: list[Challenge]) -> None:
    """Fail these. If their freed pledges let someone else pay, the stage's time starts again."""
    trial = turn.open_items(Trial)[ref]
    before = {c.id for c in awaited(turn, trial)}
    for challenge in failing:
        replaced = voiding.still_that_clone(turn, challenge.who) is None
        unaffordable = not (replaced or _can_pay(turn, challenge))
        marked = replace(challenge, unaffordable=unaffordable, replaced=replaced)
        trial = with_challenge(trial, finish(turn, ref, marked, "failure"))
    turn.hold_open(ref, trial)
    if {c.id for c in awaited(turn, trial)} - before:
        turn.hold_open(ref, replace(trial, timer=turn.timer(turn.settings.wait("stage"))))


def give_up(turn: Turn, ref: str, rollers: list[str]) -> None:
    _fail(turn, ref, [c for c in under_way(turn.open_items(Trial)[ref]) if c.who.id in rollers])
    advance(turn, ref)


def with_more_time(turn: Turn, trial: Trial, seconds: int) -> Trial:
    """The trial with at least this many seconds left."""
    return replace(trial, timer=max(trial.timer, turn.timer(seconds), key=lambda timer: timer.due))


def advance(turn: Turn, ref: str) -> None:
    """Settle what has reached 7, skip each stage that nobody can afford, and show the card."""
    while True:
        trial = turn.open_items(Trial)[ref]
        for challenge in under_way(trial):
            if challenge.dice and challenge.short == 0:
                trial = with_challenge(trial, finish(turn, ref, challenge, "success"))
                turn.hold_open(ref, trial)
        if not under_way(trial):
            turn.close(ref)
            if any(challenge.group for challenge in trial.challenges):
                group_reports.call_gm(turn, ref)
            turn.announce_outcome(
                TrialCard(ref, None, tuple(map(public_line, trial.challenges))), ref
            )
            return
        if trial.stage == "window" or awaited(turn, trial):
            show(turn, ref)
            return
        _next_stage(turn, ref)


def _covered(turn: Turn, challenge: Challenge) -> Challenge:
    """Without the pledges of anyone who has since fallen, left or lost the points."""
    trials, kept = turn.open_items(Trial).values(), []
    for pledge in challenge.pledges:
        own = pledge.who.id == challenge.who.id
        payer = (
            voiding.still_that_clone(turn, pledge.who)
            if own
            else turn.same_clone(pledge.who, Citizen)
        )
        if payer and payer.pool(pledge.pool) >= pledged(trials, payer.id, pledge.pool):
            kept.append(pledge)
        else:
            voiding.drop_pledge(turn, pledge, challenge.who)
    return replace(challenge, pledges=tuple(kept))


def tidy(turn: Turn) -> None:
    # Settling one trial spends points, which can leave nobody able to pay in another.
    while any(_tidied(turn, ref) for ref in turn.open_items(Trial)):
        pass


def _tidied(turn: Turn, ref: str) -> bool:
    before = trial = turn.open_items(Trial)[ref]
    for challenge in under_way(trial):
        if because := voiding.spoiled_by(turn, challenge, trial):
            voiding.void(turn, challenge, because)
            trial = with_challenge(trial, finish(turn, ref, challenge, "no roll"))
        else:
            trial = with_challenge(trial, _covered(turn, challenge))
    if trial == before and (trial.stage == "window" or awaited(turn, trial)):
        return False
    turn.hold_open(ref, trial)
    advance(turn, ref)
    return True


def waiting_on(turn: Turn) -> list[str]:
    lines = []
    for trial in turn.open_items(Trial).values():
        rollers = listed(c.who for c in under_way(trial))
        whom = "the dice" if trial.stage == "window" else listed(awaited(turn, trial))
        lines.append(f"Challenge by {rollers}: {whom}")
    lines += open_calls.waiting_on(turn)
    holders = [r.holder for r in turn.open_items(Reward).values() if r.holder]
    unused = [c for c in cast.team(turn, Citizen) if c.id in holders]
    return [*lines, f"Unused bennies: {listed(unused)}"] if unused else lines


def resolve_round(turn: Turn, round_: Round) -> None:
    """Everyone rolls together and shares one help stage. `Play.round` is cleared at once."""
    turn.set_play(round=None)
    sealed = [round_.sealed.get(key) for key in turn.play.characters]
    sound = []
    for challenge in (c for c in sealed if isinstance(c, Challenge)):
        if because := voiding.spoiled_by(turn, challenge):
            voiding.void(turn, challenge, because)
        else:
            sound.append(challenge)
    if sound:
        begin(turn, sound, turn.settings.wait("window"), round_.ref)
