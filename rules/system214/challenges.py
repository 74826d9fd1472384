"""Making a challenge, alone or in a round."""

import re
from collections.abc import Iterable
from itertools import combinations

from msgspec.structs import replace

from rules.base import limits
from rules.base.action import PlayerAction, Role
from rules.base.replies import (
    Field,
    Form,
    Offer,
    Option,
    PickField,
    Receipt,
    Refusal,
    Reply,
    TextField,
    options,
)
from rules.kernel import cast
from rules.kernel.game import Round
from rules.kernel.suggesting import Suggest, subject
from rules.kernel.turn import Turn
from rules.reading.names import fold, listed
from rules.scenes import aiming, rounds
from rules.scenes.conflict import Accuse, Attack
from rules.system214 import group_challenges, latecomers, open_calls, stages
from rules.system214.hands import as_citizen, parse_decks
from rules.system214.reports import ChallengeReport
from rules.system214.state import DECK_NAMES, Challenge, Citizen, Deck, Trial
from rules.things import carrying


def _untapped(citizen: Citizen) -> list[Deck]:
    return [deck for deck in citizen.hand if deck not in citizen.tapped]


def _committed(citizen: Citizen, typed: str) -> dict[Deck, str]:
    text = fold(typed)
    # The longest first, as one card's name may hold another's.
    for deck, face in sorted(citizen.hand.items(), key=lambda held: -len(held[1].name)):
        text = re.sub(rf"(?<!\w){re.escape(fold(face.name))}(?!\w)", deck, text)
    decks = parse_decks(re.sub("[()]", " ", text))
    if tapped := [citizen.hand[d].name for d in citizen.hand if d in decks and d in citizen.tapped]:
        free = listed(_untapped(citizen)) or "none"
        raise Refusal(
            f"Tapped until after your next challenge: {listed(tapped)}. Untapped: {free}."
        )
    if decks and not citizen.hand:
        raise Refusal(f"{citizen} holds no cards.")
    return {deck: face.name for deck, face in citizen.hand.items() if deck in decks}


def card_fields(citizen: Citizen, excuse: str = "") -> tuple[Field, ...]:
    cards = tuple(
        Option(f"{citizen.hand[d].name} ({DECK_NAMES[d]})", d) for d in _untapped(citizen)
    )
    if not cards:
        return ()
    hint = "Each moves the dice one step towards 7, then taps."
    return (
        PickField("cards", "Cards to commit", cards, required=False, many=True, hint=hint),
        TextField("excuse", "Your excuse", limits.LINE, value=excuse, hint="For the GM alone."),
    )


def _require_free(turn: Turn, citizen: Citizen) -> None:
    trials = turn.open_items(Trial).values()
    if any(c.who.id == citizen.id for trial in trials for c in stages.under_way(trial)):
        raise Refusal(f"{citizen} is in the middle of a challenge. Let it finish first.")


def drafted(turn: Turn, citizen: Citizen, goal: str, cards: str, excuse: str) -> Challenge:
    _require_free(turn, citizen)
    return Challenge(
        turn.new_ref(),
        citizen.who,
        turn.words(goal, what="A goal"),
        _committed(citizen, cards),
        turn.words(excuse, what="An excuse"),
        stakes=citizen.called.stakes if citizen.called else None,
        call=citizen.called.ref if citizen.called else None,
    )


def must_choose_cards(turn: Turn, citizen: Citizen, typed: str) -> bool:
    """Whether to ask which cards: `cards` was left out of a command, and some are untapped."""
    return (
        not typed and bool(_untapped(citizen)) and not (turn.caller and turn.caller.answering_form)
    )


def launch(turn: Turn, citizen: Citizen, challenge: Challenge, round_: Round | None) -> Reply:
    cards = listed(challenge.cards.values()) or "no cards"
    aim = f": an {challenge.aim} against {challenge.target}" if challenge.target else ""
    if round_:
        rounds.require_room_for(citizen, turn, latecomers.acting(turn, round_))
    if round_ and round_.timer:
        rounds.seal(turn, citizen, challenge, ready=True)
        replaced = (
            " It replaces the challenge sealed before." if citizen.id in round_.sealed else ""
        )
        return Receipt(f"Sealed{aim}, with {cards}.{replaced}")
    if round_ and latecomers.admit(turn, round_, [challenge]):
        turn.did("the late action of", citizen.who)
        return Receipt(f"Added to the round{aim}, with {cards}.")
    turn.did("the challenge by", citizen.who)
    stages.begin(turn, [challenge], turn.settings.wait("window"))
    again = Offer("Again", RepeatChallenge(challenge.ref))
    apart = " apart from the round," if round_ else ""
    return Receipt(f"Challenge made,{apart} with {cards}.", (again,))


def _called_for_gm(turn: Turn, call: str) -> str:
    """Whom the GM's press of a call's button is for: the first one called that the GM plays."""
    called = open_calls.by_call(turn).get(call, []) if call and turn.is_gm else []
    played = cast.played_by_gm(turn, Citizen)
    return next((c.id for c in called if c.seat is None or c.away or c in played), "")


class MakeChallenge(PlayerAction, frozen=True):
    system = "214"
    goal: str = ""
    cards: str = ""
    excuse: str = ""
    actor: str = ""
    round: str = ""
    call: str = ""

    def apply(self, turn: Turn) -> Reply:
        round_ = rounds.declaring(turn, self.round)
        members = aiming.acting_group(turn, self.actor, Citizen)
        if len(members) > 1:
            if shared := turn.words(self.goal, what="A goal"):
                return group_challenges.launch(turn, members, shared, self.cards, round_)
            asked = TextField("goal", "What do they attempt?", limits.LINE, required=True)
            return Form("Challenge", replace(self, round=rounds.open_ref(turn)), (asked,))
        actor = members[0].id if members else self.actor or _called_for_gm(turn, self.call)
        citizen = cast.acting(turn, actor, Citizen)
        if self.call and not (citizen.called and citizen.called.ref == self.call):
            raise Refusal(
                f"That call is not open for {citizen}: it was for others, or has been answered, "
                "replaced or withdrawn.",
                Offer("Challenge", MakeChallenge(actor=self.actor)),
            )
        challenge = drafted(turn, citizen, self.goal, self.cards, self.excuse)
        if challenge.goal and not must_choose_cards(turn, citizen, self.cards):
            return launch(turn, citizen, challenge, round_)
        goal = challenge.goal or (citizen.called.goal if citizen.called else None)
        field = TextField(
            "goal",
            "What do you attempt?",
            limits.LINE,
            required=True,
            value=goal.text if goal else "",
        )
        submit = MakeChallenge(
            cards="none", actor=citizen.id, round=rounds.open_ref(turn), call=self.call
        )
        return Form("Challenge", submit, (field, *card_fields(citizen, self.excuse)))


class RepeatChallenge(PlayerAction, frozen=True):
    """The same goal or target once more. Cards are chosen afresh."""

    system = "214"
    ref: str

    def apply(self, turn: Turn) -> Reply:
        report = turn.find_report(self.ref, ChallengeReport)
        if report is None or not cast.controls(turn, report.challenge.who.id):
            raise Refusal("That challenge was undone, or is not yours. Make a new one.")
        old = report.challenge
        carrying.require_one_left(turn, old.who, old.item)
        goal = old.goal.text if old.goal else ""
        if old.target is None:
            return MakeChallenge(goal, actor=old.who.id).apply(turn)
        if old.aim == "attack":
            return Attack(old.target.id, goal, actor=old.who.id).apply(turn)
        return Accuse(old.target.id, goal, actor=old.who.id).apply(turn)


def _label(citizen: Citizen, decks: tuple[Deck, ...]) -> str:
    """A phone may send this label as the option's value, so it is never cut short."""
    named = " + ".join(f"{citizen.hand[deck].name} ({deck})" for deck in decks)
    return named if len(named) <= limits.SUGGESTION else " + ".join(decks)


class SuggestCards(Suggest, frozen=True):
    role = Role.SEATED
    system = "214"

    def offer(self, turn: Turn) -> Iterable[Option]:
        character = subject(turn, self)
        if character is None:
            return ()
        citizen, free = as_citizen(character), _untapped(as_citizen(character))
        hands = [decks for size in (1, 2, 3) for decks in combinations(free, size)]
        return [
            *options("none"),
            *(Option(_label(citizen, h), ", ".join(h)) for h in hands),
        ]
