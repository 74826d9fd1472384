"""Making a challenge, alone or in a round."""

from collections.abc import Iterable
from itertools import combinations

from msgspec.structs import replace

from rules import cast, limits
from rules.action import PlayerAction, Role
from rules.character import Character
from rules.game import Round
from rules.names import fold, listed
from rules.replies import (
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
from rules.system214 import stages
from rules.system214.hands import narrowed
from rules.system214.stages import ChallengeReport
from rules.system214.state import DECK_NAMES, Challenge, Citizen, Deck, Evidence, Trial
from rules.system214.upkeep import parse_decks
from rules.table import rounds
from rules.table.conflict import Accuse, Attack
from rules.table.suggestions import Suggest, subject
from rules.turn import Turn
from rules.values import Who


def _untapped(citizen: Citizen) -> list[Deck]:
    return [deck for deck in citizen.hand if deck not in citizen.tapped]


def _committed(citizen: Citizen, typed: str) -> dict[Deck, str]:
    by_name = {fold(face.name): deck for deck, face in citizen.hand.items()}
    parts = [by_name.get(fold(part), part) for part in typed[:200].split(",")]
    decks = parse_decks(",".join(parts))
    if tapped := [citizen.hand[d].name for d in citizen.hand if d in decks and d in citizen.tapped]:
        free = listed(_untapped(citizen)) or "none"
        raise Refusal(
            f"Tapped until after your next challenge: {listed(tapped)}. Untapped: {free}."
        )
    if decks and not citizen.hand:
        raise Refusal(f"{citizen} holds no cards.")
    return {deck: face.name for deck, face in citizen.hand.items() if deck in decks}


def _card_fields(citizen: Citizen, excuse: str = "") -> tuple[Field, ...]:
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


def _challenge(turn: Turn, citizen: Citizen, goal: str, cards: str, excuse: str) -> Challenge:
    _require_free(turn, citizen)
    return Challenge(
        turn.new_ref(),
        citizen.who,
        turn.words(goal, what="A goal"),
        _committed(citizen, cards),
        turn.words(excuse, what="An excuse"),
        stakes=citizen.called.stakes if citizen.called else None,
    )


def _launch(turn: Turn, citizen: Citizen, challenge: Challenge, round_: Round | None) -> Reply:
    cards = listed(challenge.cards.values()) or "no cards"
    if round_:
        rounds.require_room_for(citizen, turn, round_.sealed)
        rounds.seal(turn, citizen, challenge, ready=True)
        return Receipt(f"Sealed, with {cards}.")
    turn.did("the challenge by", citizen.who)
    stages.begin(turn, [challenge], turn.settings.wait("window"))
    again = Offer("Again", RepeatChallenge(challenge.ref))
    return Receipt(f"Challenge made, with {cards}.", (again,))


class MakeChallenge(PlayerAction, frozen=True):
    system = "214"
    goal: str = ""
    cards: str = ""
    excuse: str = ""
    actor: str = ""
    round: str = ""

    def apply(self, turn: Turn) -> Reply:
        round_ = rounds.declaring(turn, self.round)
        citizen = cast.acting(turn, self.actor, Citizen)
        challenge = _challenge(turn, citizen, self.goal, self.cards, self.excuse)
        if challenge.goal and (self.cards or not _untapped(citizen)):
            return _launch(turn, citizen, challenge, round_)
        goal = challenge.goal or (citizen.called.goal if citizen.called else None)
        field = TextField(
            "goal", "What do you attempt?", limits.LINE, True, goal.text if goal else ""
        )
        submit = MakeChallenge(cards="none", actor=citizen.id, round=rounds.open_ref(turn))
        return Form("Challenge", submit, (field, *_card_fields(citizen, self.excuse)))


class RepeatChallenge(PlayerAction, frozen=True):
    """The same goal or target once more. Cards are chosen afresh."""

    system = "214"
    ref: str

    def apply(self, turn: Turn) -> Reply:
        report = turn.find_report(self.ref, ChallengeReport)
        if report is None or not cast.controls(turn, report.challenge.who.id):
            raise Refusal("That challenge was undone, or is not yours. Make a new one.")
        old = report.challenge
        goal = old.goal.text if old.goal else ""
        if old.target is None:
            return MakeChallenge(goal, actor=old.who.id).apply(turn)
        if old.aim == "attack":
            return attack(turn, Attack(old.target.id, goal, actor=old.who.id))
        return accuse(turn, Accuse(old.target.id, goal, actor=old.who.id))


def _aimed(turn: Turn, order: Attack | Accuse, goal: str) -> tuple[Citizen, Challenge]:
    if order.spend:
        raise Refusal("The 214 System has no Perversity. Commit cards, and pay after the dice.")
    citizen = cast.acting(turn, order.actor, Citizen)
    target = cast.target(turn, order.target, citizen, Citizen)
    challenge = _challenge(turn, citizen, goal, order.cards, order.excuse)
    return citizen, replace(challenge, target=target.who)


def attack(turn: Turn, order: Attack) -> Reply:
    round_ = rounds.declaring(turn, order.round)
    if order.secret:
        raise Refusal("Every 214 challenge is public. To act in secret, pass the GM a /note.")
    citizen, challenge = _aimed(turn, order, order.weapon)
    return _launch(turn, citizen, replace(challenge, aim="attack"), round_)


def accuse(turn: Turn, order: Accuse) -> Reply:
    round_ = rounds.declaring(turn, order.round)
    citizen, challenge = _aimed(turn, order, order.charge or order.own_words)
    evidence = _presented(citizen, challenge.target, order.evidence) if order.evidence else None
    return _launch(turn, citizen, replace(challenge, aim="accusation", evidence=evidence), round_)


def _presented(citizen: Citizen, target: Who | None, typed: str) -> Evidence:
    held = [e for e in citizen.evidence if target and e.against.id == target.id]
    wanted = fold(typed[:100])
    for piece in held:
        if wanted in (piece.ref, "yes", "true") or fold(piece.card).startswith(wanted):
            return piece
    have = f"You have: {listed(e.card for e in held)}." if held else "Help a teammate to get some."
    raise Refusal(f"You hold no such evidence against {target}. {have}")


def _evidence_options(citizen: Citizen) -> tuple[Option, ...]:
    return tuple(Option(f"{e.against}: {e.card}", e.ref) for e in citizen.evidence)


def attack_form(turn: Turn, character: Character, submit: Attack) -> Form:
    target = PickField("target", "Target", cast.targets(turn, character))
    how = TextField("weapon", "How?", limits.LINE)
    return Form("Attack", submit, (target, how, *_card_fields(narrowed(character))))


def accuse_form(turn: Turn, character: Character, submit: Accuse) -> Form:
    held = _evidence_options(narrowed(character))
    fields = (
        PickField("target", "The traitor", cast.targets(turn, character)),
        TextField("charge", "The charge", limits.LINE, required=True),
        *([PickField("evidence", "Evidence to present", held, required=False)] if held else []),
        *_card_fields(narrowed(character)),
    )
    return Form("Accuse", submit, fields)


class SuggestCards(Suggest, frozen=True):
    role = Role.SEATED
    system = "214"

    def offer(self, turn: Turn) -> Iterable[Option]:
        character = subject(turn, self)
        if character is None:
            return ()
        citizen, free = narrowed(character), _untapped(narrowed(character))
        hands = [decks for size in (1, 2, 3) for decks in combinations(free, size)]
        return [
            *options("none"),
            *(
                Option(" + ".join(f"{citizen.hand[d].name} ({d})" for d in h), ", ".join(h))
                for h in hands
            ),
        ]


class SuggestEvidence(Suggest, frozen=True):
    role = Role.SEATED
    system = "214"

    def offer(self, turn: Turn) -> Iterable[Option]:
        character = subject(turn, self)
        return _evidence_options(narrowed(character)) if character else ()


def open_round(turn: Turn, round_: Round) -> Round:
    return round_


def hold(turn: Turn, character: Character) -> None:
    round_ = turn.play.round
    assert round_
    sealed = {key: item for key, item in round_.sealed.items() if key != character.id}
    turn.set_play(round=replace(round_, sealed=sealed))


def resolve_round(turn: Turn, round_: Round) -> None:
    """Everyone rolls together and shares one help stage. The round itself is then over."""
    turn.set_play(round=None)
    sealed = [round_.sealed.get(key) for key in turn.play.characters]
    sound = [c for c in sealed if isinstance(c, Challenge) and not stages.is_spoiled(turn, c)]
    if sound:
        stages.begin(turn, sound, seconds=0)


def cancel_round(turn: Turn, round_: Round) -> None:
    """Nothing taps or is paid before the dice, so there is nothing to give back."""
