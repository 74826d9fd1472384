"""A verdict card for each character, and the one form that gives a whole verdict."""

from collections.abc import Mapping

from msgspec.structs import replace

from rules.base import limits
from rules.base.action import Action, Lookup, Role
from rules.base.fingerprints import key_of
from rules.base.replies import Field, Form, Option, PickField, Refusal, Reply, TextField
from rules.base.values import CLEARANCES, Clearance, Value, Who
from rules.debriefing import history
from rules.debriefing.history import Grudge
from rules.kernel import cast, jottings
from rules.kernel.campaign import MEASURES, Achieved, Judgement, Measure, PublicVerdict
from rules.kernel.character import Character
from rules.kernel.events import BIDS, Mark
from rules.kernel.jottings import Pad
from rules.kernel.turn import Turn
from rules.missions.play.generating import losses
from rules.notes.secret_orders import SecretOrders
from rules.reading.names import choose, within

_MARKS_SHOWN = 10
_OUTCOMES: tuple[Achieved, ...] = ("achieved", "partly achieved", "failed")


class VerdictCard(Reply, frozen=True):
    who: Who
    secrets: Mapping[str, str]
    orders: tuple[SecretOrders, ...]
    counts: Mapping[str, int]
    latest: tuple[Mark, ...]
    """Without the bids, which are totalled instead."""
    earlier: int
    hindered: tuple[Grudge, ...]
    helped: tuple[Grudge, ...]
    verdict: Judgement | None
    fined_in: str
    team: tuple[Who, ...]
    jottings: Pad = Pad()


class VerdictLine(Value, frozen=True):
    who: Who
    verdict: Judgement | None


class VerdictList(Reply, frozen=True):
    """Every verdict, as closing the mission would announce it."""

    team: tuple[VerdictLine, ...]
    fined_in: str
    seen: str
    remark: str
    """What else closing would do."""


def fingerprint(turn: Turn) -> str:
    """A hash of the verdicts and the team, so that Close mission does only what the GM has read."""
    campaign, team = turn.play.campaign, [c.who for c in cast.team(turn, Character)]
    return key_of(campaign.closed, campaign.verdicts, team)


def verdict_list(turn: Turn) -> VerdictList:
    verdicts = turn.play.campaign.verdicts
    team = tuple(VerdictLine(c.who, verdicts.get(c.id)) for c in cast.require_team(turn, Character))
    return VerdictList(team, turn.system.FINED_IN, fingerprint(turn), losses(turn, "puts away"))


def verdict_card(turn: Turn, character: Character) -> VerdictCard:
    marks = history.marks_of(history.timeline(turn, history.mission_start(turn))[0], character)
    deeds = [mark for mark in marks if mark.kind not in BIDS]
    return VerdictCard(
        character.who,
        turn.system.secrets(character),
        history.orders_sent(turn, character),
        history.counts_of(deeds),
        latest=tuple(deeds[-_MARKS_SHOWN:]),
        earlier=len(deeds[:-_MARKS_SHOWN]),
        hindered=history.spent(marks, "hindered"),
        helped=history.spent(marks, "helped"),
        verdict=turn.play.campaign.verdicts.get(character.id),
        fined_in=turn.system.FINED_IN,
        team=tuple(c.who for c in cast.team(turn, Character)),
        jottings=jottings.latest(turn, character.id),
    )


def _on_trial(turn: Turn, typed: str) -> Character:
    character = cast.find(turn, typed, Character)
    if character.seat is None:
        raise Refusal(f"{character} is an NPC, and verdicts are for the team.")
    return character


def _next_card(turn: Turn) -> Reply:
    """The first character without a verdict or, when there is none, the list of verdicts."""
    verdicts = turn.play.campaign.verdicts
    waiting = [c for c in cast.require_team(turn, Character) if c.id not in verdicts]
    return verdict_card(turn, waiting[0]) if waiting else verdict_list(turn)


def clearance_after(character: Character, measures: tuple[Measure, ...]) -> Clearance | None:
    """None if it would be off the scale."""
    level = CLEARANCES.index(character.clearance) + ("promote" in measures) - ("demote" in measures)
    return CLEARANCES[level] if 0 <= level < len(CLEARANCES) else None


class ShowVerdict(Lookup, frozen=True):
    role = Role.GM
    who: str = ""

    def apply(self, turn: Turn) -> Reply:
        return verdict_card(turn, _on_trial(turn, self.who)) if self.who else _next_card(turn)


class VerdictForm(Action, frozen=True):
    who: str

    def apply(self, turn: Turn) -> Reply:
        character, campaign = _on_trial(turn, self.who), turn.play.campaign
        old = campaign.verdicts.get(character.id) or Judgement(PublicVerdict())
        sentence = old.sentence
        measures = tuple(Option(measure.title(), measure) for measure in MEASURES)
        fields: list[Field] = [
            PickField(
                "measures",
                "Measures",
                measures,
                required=False,
                many=True,
                chosen=sentence.measures,
            ),
            TextField(
                "fine", f"Fine, in {turn.system.FINED_IN}", 9, value=str(sentence.fine or "")
            ),
            TextField(
                "remarks",
                "Remarks",
                limits.LINE,
                value=sentence.remarks.text if sentence.remarks else "",
                hint="The table hears these when the mission closes.",
            ),
        ]
        if history.orders_sent(turn, character):
            outcomes = tuple(Option(outcome.capitalize(), outcome) for outcome in _OUTCOMES)
            hint = "For the dossier. The table is not told."
            fields.insert(
                0,
                PickField(
                    "orders",
                    "Secret orders",
                    outcomes,
                    required=False,
                    chosen=(old.orders,),
                    hint=hint,
                ),
            )
        submit = GiveVerdict(character.id, campaign.closed)
        return Form(f"Verdict on {character}", submit, tuple(fields))


class GiveVerdict(Action, frozen=True):
    """With every field empty, it records a verdict of no action."""

    who: str
    closed: int = 0
    """How many missions had been closed when its form opened."""
    orders: Achieved = ""
    measures: str = ""
    fine: int = 0
    remarks: str = ""

    def apply(self, turn: Turn) -> Reply:
        character, campaign = _on_trial(turn, self.who), turn.play.campaign
        if self.closed != campaign.closed:
            raise Refusal("That mission has been closed, so this verdict was not given.")
        fine = within(self.fine, 0, limits.POINTS, "A fine")
        sentence = PublicVerdict(
            self._measures(character), fine, turn.words(self.remarks, what="A remark")
        )
        verdicts = {**campaign.verdicts, character.id: Judgement(sentence, self.orders)}
        turn.set_play(campaign=replace(campaign, verdicts=verdicts))
        turn.did("a verdict on", character.who)
        return _next_card(turn)

    def _measures(self, character: Character) -> tuple[Measure, ...]:
        chosen = {choose(typed, MEASURES, "measure") for typed in self.measures.split(",") if typed}
        measures = tuple(measure for measure in MEASURES if measure in chosen)
        if {"promote", "demote"} <= chosen:
            raise Refusal("Promote or demote, but not both. The verdict was not given.")
        if clearance_after(character, measures) is None:
            raise Refusal(f"There is no clearance beyond {character.clearance}.")
        if "terminate" in chosen and character.dead:
            raise Refusal(f"{character} is dead already. /character clone brings the next one.")
        return measures
