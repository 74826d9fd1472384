"""What the GM declares after a round has closed. Quick players can close one at any moment."""

from collections.abc import Sequence

from rules.base.values import MINUTE
from rules.kernel.events import TABLE, Entry
from rules.kernel.game import Round
from rules.kernel.queries import CurrentCard, LatestOfKind
from rules.kernel.turn import Turn
from rules.scenes.rounds import RoundCard
from rules.system214 import stages
from rules.system214.reports import TrialCard
from rules.system214.state import Challenge, Trial

_GRACE = 5 * MINUTE
"""Time to finish a form. After it, a round's button is more likely a slip."""
_MOST_TRIALS = 100


def _open_trials(turn: Turn) -> dict[str, str]:
    """The trial of each round that has not played out, by the round. The newest is last."""
    return {trial.round: ref for ref, trial in turn.open_items(Trial).items() if trial.round}


def _closing(turn: Turn, ref: str) -> Entry | None:
    entry = turn.recall(CurrentCard(TABLE, ref))
    card = entry.event if entry and not entry.struck else None
    return entry if isinstance(card, RoundCard) and card.state == "closed" else None


def late_round(turn: Turn, ref: str) -> Round | None:
    playing_out = _open_trials(turn)
    ref = ref or next(reversed(playing_out), "")
    closing = _closing(turn, ref) if ref and ref not in playing_out else None
    in_time = ref in playing_out or (closing and turn.now - closing.at <= _GRACE)
    return Round(ref, None) if in_time else None


def acting(turn: Turn, round_: Round | None) -> set[str]:
    """Who has sealed a challenge for this round or, once it has closed, has taken one since."""
    if round_ is None or round_.timer:
        return set(round_.sealed if round_ else ())
    closing = _closing(turn, round_.ref)
    kinds = (TrialCard.__name__,)
    since = turn.recall(LatestOfKind(TABLE, kinds, _MOST_TRIALS, closing.seq)) if closing else ()
    cards = [entry.event for entry in since if isinstance(entry.event, TrialCard)]
    return {line.who.id for card in cards for line in card.lines}


def admit(turn: Turn, round_: Round, challenges: Sequence[Challenge]) -> bool:
    """Make these part of the round, if they can be. Nobody has two challenges in one."""
    ref, acted = _open_trials(turn).get(round_.ref), acting(turn, round_)
    if any(challenge.who.id in acted for challenge in challenges):
        return False
    if ref is None:
        if acted:
            return False
        stages.begin(turn, challenges, turn.settings.wait("window"), round_.ref)
        return True
    # After the dice, a player's character would miss some or all of the time for help.
    rolled = turn.open_items(Trial)[ref].stage != "window"
    if rolled and any(stages.can_be_helped(turn, challenge) for challenge in challenges):
        return False
    stages.join(turn, ref, challenges)
    return True
