"""The questions that a challenge leaves for the GM: reprimands, what a hit costs, and falling."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.base.action import Action
from rules.base.replies import Offer, Receipt, Refusal, Reply
from rules.base.values import Ref, Who
from rules.characters import clones
from rules.characters.awards import adjust
from rules.kernel.events import Mark, TableEvent
from rules.kernel.turn import Turn
from rules.system214 import group_reports
from rules.system214.aftermath import Choice, Question, RulingAsked
from rules.system214.group_reports import Batch, GroupReport
from rules.system214.state import Citizen

CHOICES: dict[Question, dict[Choice, str]] = {
    "reprimand": {"reprimand": "Reprimand", "access": "Reprimand, -1 Access", "nothing": "Waive"},
    "fall": {"clone": "They fall", "nothing": "They stand"},
    "attack": {
        "nothing": "Nothing more",
        "power": "-1 Power",
        "access": "-1 Access",
        "clone": "A clone",
    },
}
CHOICES["accusation"] = CHOICES["attack"]


class Reprimanded(TableEvent, frozen=True):
    """It never names the card."""

    who: Who
    fined: bool


class PointLost(TableEvent, frozen=True):
    who: Who
    pool: str
    balance: int
    points: int = 1


class NextRuling(Reply, frozen=True):
    """One of a group's rulings, for going through them one by one."""

    group: Ref
    asked: RulingAsked
    left: int


_RULED = "You have ruled on that already."


def _show(turn: Turn, asked: RulingAsked, group: str) -> None:
    if group:
        group_reports.note_ruling(turn, group, asked)
    else:
        turn.report(asked, asked.ref)


def ask(
    turn: Turn,
    question: Question,
    who: Who,
    by: Who | None = None,
    cards: tuple[str, ...] = (),
    group: str = "",
) -> None:
    """With a `group`, the question goes on that trial's card."""
    if group and question == "fall":
        standing = group_reports.recall(turn, group).open_rulings
        if any((asked.question, asked.who) == (question, who) for asked in standing):
            return
    _show(turn, RulingAsked(turn.new_ref(), question, who, by, cards), group)


def _kill(turn: Turn, citizen: Citizen, cause: clones.Cause, group: str) -> None:
    """The last of a line has a card of its own, since there is more to decide."""
    is_listed = bool(group and citizen.seat) and citizen.clone < citizen.clones
    clones.kill(turn, citizen, cause, asking=not is_listed)
    if is_listed and turn.play.characters[citizen.id].dead:
        group_reports.note_fallen(turn, group, citizen.who)


def _rule(turn: Turn, alike: Sequence[RulingAsked], choice: Choice, group: str) -> None:
    """The same answer to questions of one kind about one character."""
    asked = alike[0]
    for each in alike:
        _show(turn, replace(each, choice=choice), group)
    if asked.question == "reprimand":
        waived = choice == "nothing"
        turn.file(Mark("waived" if waived else "reprimand", asked.who, ", ".join(asked.cards)))
    if choice == "nothing":
        return
    citizen = turn.same_clone(asked.who, Citizen)
    if citizen is None:
        raise Refusal(f"{asked.who} is gone, and nothing passes to the next clone. Let it go.")
    if choice == "clone":
        _kill(turn, citizen, "Termination" if asked.question == "accusation" else "Fallen", group)
    elif asked.question == "reprimand":
        change, _ = adjust(turn, citizen, "access", -(choice == "access"))
        turn.announce_about(citizen, Reprimanded(citizen.who, fined=bool(change)))
    else:
        change, balance = adjust(turn, citizen, choice, -len(alike))
        turn.announce_about(citizen, PointLost(citizen.who, choice.title(), balance, -change))
        if choice == "power" and balance == 0:
            ask(turn, "fall", citizen.who, asked.by, group=group)


def _next(turn: Turn, report: GroupReport, after: str) -> Reply:
    """The first open one past `after`, going round to those that were skipped."""
    refs = [asked.ref for asked in report.rulings]
    start = refs.index(after) + 1 if after in refs else 0
    in_turn = (*report.rulings[start:], *report.rulings[:start])
    left = [asked for asked in in_turn if asked.is_open and not asked.overtaken(turn)]
    return NextRuling(report.ref, left[0], len(left)) if left else Receipt("No ruling is left.")


class GiveRuling(Action, frozen=True):
    system = "214"
    ref: str
    choice: Choice
    group: str = ""

    def apply(self, turn: Turn) -> Reply | None:
        asked = self._asked(turn)
        if asked.choice or self.choice not in CHOICES[asked.question]:
            raise Refusal(_RULED, *self._way_on())
        if self.group and asked.lapsed:
            raise Refusal(f"{asked.who} is gone, so that needs no ruling.", *self._way_on())
        turn.did("a ruling on", asked.who)
        _rule(turn, [asked], self.choice, self.group)
        if not self.group:
            return None
        return _next(turn, group_reports.recall(turn, self.group), self.ref)

    def _asked(self, turn: Turn) -> RulingAsked:
        listed = group_reports.recall(turn, self.group).rulings if self.group else ()
        found = next((asked for asked in listed if asked.ref == self.ref), None)
        return found or turn.recall_report(self.ref, RulingAsked)

    def _way_on(self) -> list[Offer]:
        return [Offer("Next", ShowRuling(self.group, self.ref), in_place=True)] * bool(self.group)


class ShowRuling(Action, frozen=True):
    system = "214"
    ref: str
    after: str = ""

    def apply(self, turn: Turn) -> Reply:
        return _next(turn, group_reports.recall(turn, self.ref), self.after)


class RuleOnAll(Action, frozen=True):
    system = "214"
    ref: str
    batch: Batch
    choice: Choice
    shown: int
    """How many rulings the card had. One that arrives during the tap is not settled unread."""

    def apply(self, turn: Turn) -> None:
        report = group_reports.recall(turn, self.ref)
        by_target: dict[str, list[RulingAsked]] = {}
        for asked in report.rulings[: self.shown]:
            applies = (
                report.batch_of(asked) == self.batch and self.choice in CHOICES[asked.question]
            )
            if applies and asked.is_open:
                by_target.setdefault(asked.who.id, []).append(asked)
        if not by_target:
            raise Refusal(_RULED)
        for alike in by_target.values():
            _rule(turn, alike, self.choice, self.ref)
        turn.did("a ruling on a group's challenges")
