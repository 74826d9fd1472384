"""What the GM does with a result: announce it, overrule it, answer it, or file it as treason."""

from typing import Literal

from msgspec.structs import replace

from rules.base import limits
from rules.base.action import Action
from rules.base.replies import Form, Offer, Option, PickField, Refusal, Reply, TextField
from rules.base.values import Who, Words
from rules.kernel import cast
from rules.kernel.events import PlayerEvent
from rules.kernel.turn import Turn
from rules.kernel.typed_answers import typed_answer
from rules.reading.codes import STEPS
from rules.reading.names import within
from rules.xp import checks, conditions, firefight, perversity, results, roll_events, window
from rules.xp.checks import Result
from rules.xp.roll_events import RollReport, Status
from rules.xp.state import Troubleshooter


class Verdict(Action, frozen=True):
    system = "xp"
    ref: str

    def report(self, turn: Turn, *statuses: Status) -> RollReport:
        report = turn.recall_report(self.ref, RollReport)
        if statuses and report.status not in statuses:
            raise Refusal(f"That result has been {report.status} already.")
        return report


def _swap(report: RollReport, old: Result, new: Result | None) -> RollReport:
    swapped = (new if result is old else result for result in report.results)
    return replace(report, results=tuple(result for result in swapped if result))


def _result_of(report: RollReport, who: str) -> Result:
    for result in report.results:
        if who in ("", result.attempt.who.id):
            return result
    raise Refusal("That character has no result on this card any more.")


class Announce(Verdict, frozen=True):
    overrule: bool = False

    def apply(self, turn: Turn) -> None:
        report = self.report(turn, "held", "hidden")
        if self.overrule:
            old = _result_of(report, "")
            report = _swap(
                report, old, results.drain(turn, checks.ruled(old, success=not old.success))
            )
        if report.kind == "round":
            turn.did("the publishing of the round")
            firefight.publish(turn, report)
        else:
            turn.did("the result for", report.results[0].attempt.who)
            results.publish(turn, report)


class ActionStruck(PlayerEvent, frozen=True):
    topic = "their struck action"
    who: Who


def _seat_of(turn: Turn, who: Who) -> str | None:
    character = turn.play.characters.get(who.id)
    return character.seat if character else None


class Amend(Verdict, frozen=True):
    who: str = ""
    outcome: Literal["", "success", "failure", "remove"] = ""
    step: int | None = None
    later: str = ""
    """Like `who`, from the form's second list, if there are too many results for one."""

    def apply(self, turn: Turn) -> Reply | None:
        report = self.report(turn, "held", "hidden", "secret")
        old = _result_of(report, self.who or self.later)
        if not self.outcome:
            return self._form(report)
        if len(report.results) > limits.ROLLERS and bool(self.who) == bool(self.later):
            raise Refusal("Choose one result, from one of the two lists.")
        turn.did("an amendment")
        if self.outcome == "remove" and report.kind == "round":
            for bid in old.attempt.bids:
                perversity.return_bid(turn, bid.who.id, old.attempt.who, bid.points)
            turn.whisper(_seat_of(turn, old.attempt.who), ActionStruck(old.attempt.who))
            turn.report(_swap(report, old, None), self.ref)
            return None
        step = None if self.step is None else within(self.step, 0, 6, "The step")
        new = replace(checks.ruled(old, success=self.outcome == "success"), ruled_step=step)
        turn.report(_swap(report, old, results.drain(turn, new)), self.ref)
        return None

    def _form(self, report: RollReport) -> Form:
        outcomes = [Option("Success", "success"), Option("Failure", "failure")]
        if report.kind == "round":
            outcomes.append(Option("Strike it out and refund it", "remove"))
        fields = [PickField("outcome", "Outcome", tuple(outcomes))]
        if len(report.results) > 1:
            sides = cast.choices(result.attempt.who for result in report.results)
            first, later = sides[: limits.ROLLERS], sides[limits.ROLLERS :]
            if later:
                fields.insert(0, PickField("later", "Or one of these", later, required=False))
            fields.insert(0, PickField("who", "Whose result?", first, required=not later))
        if tracks := {r.attempt.strike.code.track for r in report.results if r.attempt.strike}:
            steps = tuple(
                Option(" / ".join(dict.fromkeys(STEPS[t][n] for t in sorted(tracks))), str(n))
                for n in range(7)
            )
            fields.append(
                PickField(
                    "step", "What it deals", steps, required=False, hint="Empty: by the rules"
                )
            )
        return Form("Amend a result", self, tuple(fields))


class SetSequence(Verdict, frozen=True):
    in_sequence: bool

    def apply(self, turn: Turn) -> None:
        turn.report(replace(self.report(turn, "held"), in_sequence=self.in_sequence), self.ref)
        turn.did("an amendment")


class FileTreason(Verdict, frozen=True):
    who: str = ""

    def apply(self, turn: Turn) -> None:
        report = self.report(turn)
        result = _result_of(report, self.who)
        if result.treason:
            raise Refusal(f"That is in the dossier of {result.attempt.who} already.")
        results.file_treason(turn, result)
        turn.report(_swap(report, result, replace(result, treason=True)), self.ref)
        turn.did("the filing of treason by", result.attempt.who)


class SecretAnswered(PlayerEvent, frozen=True):
    topic = "their secret roll"
    what: str
    intent: Words | None
    answer: Words


class AnswerSecret(Verdict, frozen=True):
    """The player hears what the GM chooses, and cannot tell whether the die agreed."""

    answer: Literal["worked", "failed", "nothing", "words"] = "words"
    text: str = ""

    def apply(self, turn: Turn) -> Reply | None:
        report = self.report(turn, "secret")
        result = report.results[0]
        canned = {"worked": "It works.", "failed": "It fails.", "nothing": "You cannot tell."}
        words: Words | None = Words(canned.get(self.answer, ""))
        if self.answer == "words":
            words = turn.words(self.text, limits.NOTE, "An answer", lines=True)
        if words is None:
            field = TextField("text", "What they learn", limits.NOTE, required=True)
            return Form(f"Tell {result.attempt.who}", self, (field,))
        if roller := turn.play.characters.get(result.attempt.who.id):
            what = result.classified or roll_events.side(result.attempt).what
            turn.whisper(roller.seat, SecretAnswered(what, result.attempt.intent, words))
        report = replace(report, status="told", told=canned.get(self.answer, ""))
        if result.attempt.strike and not report.landed and self.answer in ("worked", "failed"):
            report = _as_told(turn, report, works=self.answer == "worked")
        turn.report(report, self.ref)
        results.use_up_unseen(turn, report)
        turn.did("the answer to", result.attempt.who, public=False)
        return None


@typed_answer.register
def _told_in_words(report: RollReport, text: str) -> Offer | None:
    if report.status != "secret":
        return None
    return Offer(f"Tell {report.results[0].attempt.who.name}", AnswerSecret(report.ref, text=text))


def _as_told(turn: Turn, report: RollReport, *, works: bool) -> RollReport:
    """A secret attack does what its player was told that it does, whatever the die said."""
    report = _swap(report, report.results[0], checks.ruled(report.results[0], success=works))
    return _landed(turn, report) if report.harm_undecided else report


def _landed(turn: Turn, report: RollReport) -> RollReport:
    result = report.results[0]
    strike = result.attempt.strike
    assert strike
    hurt = [
        (target, step)
        for who, step in result.hits
        if step and (target := turn.same_clone(who, Troubleshooter))
    ]
    if not hurt:
        return replace(report, spared=True)
    for target, step in hurt:
        # A deed of its own: the table's correction must name the victim, and never the attacker.
        turn.did("the harm to", target.who, "a secret attack", public=not target.hidden)
        conditions.show_ruling(turn, target, strike.code.track, step)
    results.land(turn, [result])
    return replace(report, landed=True)


class LandSecretly(Verdict, frozen=True):
    """Let a secret attack do its harm. The table sees the wound and not who dealt it."""

    spare: bool = False

    def apply(self, turn: Turn) -> None:
        report = self.report(turn, "secret", "told", "kept")
        if not report.harm_undecided:
            raise Refusal("There is no harm left to apply.")
        if self.spare:
            turn.did("a ruling", detail="a secret attack does no harm")
        turn.report(replace(report, spared=True) if self.spare else _landed(turn, report), self.ref)


class RollAgain(Verdict, frozen=True):
    """Roll a drawn contest again, without its bids."""

    def apply(self, turn: Turn) -> None:
        report = self.report(turn, "announced", "secret", "told", "kept", "hidden")
        attempts = [replace(result.attempt, bids=()) for result in report.results]
        if report.rerolled or not report.is_draw:
            raise Refusal("That contest has been rolled again already.")
        if gone := [who for a in attempts if (who := window.spoiled_by(turn, a))]:
            raise Refusal(f"{gone[0]} can no longer take part.")
        turn.report(replace(report, rerolled=True), self.ref)
        turn.did("the roll by", attempts[0].who)
        if report.status == "announced":
            window.begin(turn, "contest", attempts)
        else:
            status: Literal["hidden", "secret"] = (
                "hidden" if report.status == "hidden" else "secret"
            )
            results.roll_unseen(turn, "contest", attempts, status, treason=report.chose_secrecy)
