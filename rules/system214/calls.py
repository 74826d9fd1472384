"""The GM's side of a challenge before the dice: calls, stakes, vetoes and the odds."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from rules.base import limits
from rules.base.action import Action
from rules.base.replies import Form, Offer, Receipt, Refusal, Reply, TextField
from rules.base.values import Words
from rules.kernel import cast, groups
from rules.kernel.character import Character
from rules.kernel.events import PlayerEvent
from rules.kernel.turn import Turn
from rules.reading.names import listed
from rules.scenes.conflict import Call, Odds
from rules.system214 import open_calls, reports, spoils, stages
from rules.system214.arithmetic import chances
from rules.system214.open_calls import ChallengeCalled, WithdrawCall
from rules.system214.reports import ChallengeReport
from rules.system214.state import Called, Challenge, Citizen, Deck, Stage, Trial


class CardVetoed(PlayerEvent, frozen=True):
    topic = "your veto of their card"
    card: str


class Odds214(Reply, frozen=True):
    """For each number of cards, the rolls out of 36 that end each number of steps short."""

    by_cards: tuple[Mapping[int, int], ...]


def call(turn: Turn, order: Call) -> Reply:
    if order.secret:
        raise Refusal("Every 214 challenge is public. To ask someone in private, use /note.")
    called = [c for c in cast.find_many(turn, order.who, Citizen) if c.present]
    if not called or len(called) > limits.ROLLERS:
        raise Refusal(f"Call on 1 to {limits.ROLLERS} characters who are alive and in the scene.")
    goal, stakes = (
        turn.words(order.skill, what="A goal"),
        turn.words(order.stakes, what="The stakes"),
    )
    ask, earlier = Called(goal, stakes, turn.new_ref()), [c for c in called if c.called]
    open_calls.end_for(turn, earlier)
    for citizen in called:
        turn.change(citizen, called=ask)
    turn.announce(ChallengeCalled(tuple(c.who for c in called), goal, stakes, ask.ref), ask.ref)
    turn.did("a call for challenges")
    replaced = f" It replaces your earlier call on {listed(earlier)}." if earlier else ""
    return Receipt(
        f"Called on {listed(called)}. The stakes go with their next challenge in this scene."
        + replaced,
        (Offer("Withdraw", WithdrawCall(ask.ref), in_place=True),),
    )


def odds(turn: Turn, order: Odds) -> Reply:
    return Odds214(tuple(chances(cards) for cards in range(4)))


def secret_check(turn: Turn, character: Character, skill: str, why: Words) -> None:
    """Bare dice for the GM's eyes. Nothing taps, and nothing is earned."""
    rolled = stages.throw(turn, Challenge(turn.new_ref(), character.who, why))
    rolled = replace(rolled, outcome="failure" if rolled.gap else "success")
    turn.report(ChallengeReport(rolled.ref, rolled, unseen=True))
    turn.did("the roll by", character.who)


def _before_dice(turn: Turn, ref: str, which: str) -> tuple[Trial, list[Challenge]]:
    """`which` is a challenge's reference. Starred, it stands for all of that NPC's group."""
    too_late = "The dice have been rolled. /undo takes the whole challenge back."
    trial = turn.open_item(ref, Trial, too_late)
    if trial.stage != "window":
        raise Refusal(too_late)
    running = stages.under_way(trial)
    meant = [c for c in running if which in ("", c.ref)][:1]
    if starred := next((c.who for c in trial.challenges if which == f"*{c.ref}"), None):
        bands = groups.gathered(c.who for c in trial.challenges)
        meant = [c for band in bands if starred in band for c in running if c.who in band]
    if not meant:
        raise Refusal("That challenge is off already.")
    return trial, meant


def _amend(turn: Turn, ref: str, trial: Trial, challenges: Iterable[Challenge]) -> None:
    for challenge in challenges:
        trial = stages.with_challenge(trial, challenge)
        reports.report(turn, ref, challenge)
    turn.hold_open(ref, trial)
    reports.show(turn, ref)


class SetStakes(Action, frozen=True):
    system = "214"
    ref: str
    stakes: str = ""
    challenge: str = ""

    def apply(self, turn: Turn) -> Reply | None:
        trial, meant = _before_dice(turn, self.ref, self.challenge)
        stakes = turn.words(self.stakes, what="The stakes")
        if stakes is None:
            # Typing takes longer than a live window, so the dice wait for it.
            waited = turn.timer(stages.SECONDS_TO_THINK)
            if waited.due > trial.timer.due:
                turn.hold_open(self.ref, replace(trial, timer=waited))
                reports.show(turn, self.ref)
            field = TextField("stakes", "What will failure cost?", limits.LINE, required=True)
            return Form("Stakes", self, (field,))
        timer = turn.timer(turn.settings.wait("window"))
        if timer != trial.timer or any(challenge.stakes != stakes for challenge in meant):
            staked = [replace(challenge, stakes=stakes) for challenge in meant]
            _amend(turn, self.ref, replace(trial, timer=timer), staked)
        return None


class Veto(Action, frozen=True):
    system = "214"
    ref: str
    deck: Deck
    challenge: str = ""

    def apply(self, turn: Turn) -> None:
        trial, (challenge, *_) = _before_dice(turn, self.ref, self.challenge)
        if self.deck not in challenge.cards:
            raise Refusal("That card is out of this challenge already.")
        kept = {deck: name for deck, name in challenge.cards.items() if deck != self.deck}
        _amend(turn, self.ref, trial, [replace(challenge, cards=kept)])
        seat = turn.play.characters[challenge.who.id].seat
        turn.whisper(seat, CardVetoed(challenge.cards[self.deck]))


class NoRoll(Action, frozen=True):
    system = "214"
    ref: str
    challenge: str = ""

    def apply(self, turn: Turn) -> None:
        trial, meant = _before_dice(turn, self.ref, self.challenge)
        for challenge in meant:
            trial = stages.with_challenge(
                trial, spoils.finish(turn, self.ref, challenge, "no roll")
            )
        turn.hold_open(self.ref, trial)
        stages.advance(turn, self.ref)


class CloseStage(Action, frozen=True):
    system = "214"
    ref: str
    stage: Stage

    def apply(self, turn: Turn) -> None:
        if turn.open_item(self.ref, Trial, "That challenge is over.").stage != self.stage:
            raise Refusal("That stage has closed already.")
        stages.expire(turn, self.ref)
