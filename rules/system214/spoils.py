"""The end of a challenge: what is charged, the benny, evidence, and the GM's decisions."""

import re
from typing import Literal

from msgspec.structs import replace

from rules.base import limits
from rules.base.action import Action, PlayerAction
from rules.base.replies import Form, Offer, Option, PickField, Receipt, Refusal, Reply, TextField
from rules.base.values import Who, Words
from rules.characters.awards import adjust
from rules.kernel import cast
from rules.kernel.character import Character
from rules.kernel.dice import pick
from rules.kernel.events import GM, GmEvent, Mark, MarkKind, TableEvent
from rules.kernel.queries import CurrentCard
from rules.kernel.settings import Chip
from rules.kernel.turn import Turn
from rules.reading.names import fold, quoted
from rules.scenes import crossings
from rules.system214 import group_reports, open_calls, rulings
from rules.system214.aftermath import RewardHeld
from rules.system214.reports import finisher, report
from rules.system214.state import Challenge, Citizen, Evidence, Reward

LAPSED = "It lapsed unused."


def parse_chip(typed: str) -> Chip:
    match = re.fullmatch(r"([1-9]) ?(p|power|a|access)", fold(typed))
    if not match:
        raise Refusal(f"{quoted(typed)} is not a chip. Write one like 2 Power or 1 Access.")
    return Chip(int(match[1]), "power" if match[2][0] == "p" else "access")


class RewardReported(GmEvent, frozen=True):
    brief = True
    holder: Who
    roller: Who
    chip: Chip | None = None
    evidence: str = ""


class BennyPlayed(TableEvent, frozen=True):
    holder: Who | None
    target: Who
    chip: Chip
    taken: bool
    balance: int
    narration: Words | None = None
    lost: int | None = None
    """If the target had less than the chip would take."""


def _draw(turn: Turn) -> Chip:
    return pick(turn.dice, turn.settings.bag or [parse_chip(chip) for chip in turn.pack.house.bag])


def _card(ref: str) -> str:
    return f"reward/{ref}"


def _show(
    turn: Turn, ref: str, reward: Reward, settled: str = "", evidence: str = ""
) -> RewardHeld:
    holder = turn.play.characters.get(reward.holder or "")
    card = RewardHeld(
        ref, holder.who if holder else None, reward.roller, reward.chip, evidence, settled
    )
    if reward.group:
        group_reports.note_benny(turn, reward.group, card)
    if not reward.group or (holder and holder.seat and turn.game.seats[holder.seat].user):
        turn.prompt(holder, card, _card(ref))
    return card


def _report(turn: Turn, reward: Reward, choice: RewardReported) -> None:
    """A group's card shows the choice already."""
    if not reward.group:
        turn.report(choice)


def grant(
    turn: Turn,
    ref: str,
    holder: Character | None,
    roller: Who,
    cards: tuple[str, ...],
    group: str = "",
) -> RewardHeld:
    """With `cards` to take evidence of, the holder chooses before anything is drawn."""
    key = holder.id if holder else None
    held = [(r, reward) for r, reward in turn.open_items(Reward).items() if reward.holder == key]
    if len(held) >= limits.HELD_REWARDS:
        _lapse(turn, *held[0])
    reward = Reward(key, roller, cards, None if cards else _draw(turn), group)
    turn.hold_open(ref, reward)
    return _show(turn, ref, reward)


def _lapse(turn: Turn, ref: str, reward: Reward) -> None:
    turn.close(ref)
    if reward.holder is None or reward.holder in turn.play.characters:
        _show(turn, ref, reward, LAPSED)
        return
    # The holder is gone, so only the card still has their name. The GM had it, or their player.
    report = group_reports.find(turn, reward.group) if reward.group else None
    for held in report.bennies if report else ():
        if held.ref == ref:
            group_reports.note_benny(turn, reward.group, replace(held, settled=LAPSED))
    seats = [seat.id for seat in turn.game.seats.values() if reward.holder in seat.aliases]
    for audience in (GM, *seats):
        entry = turn.recall(CurrentCard(audience, _card(ref)))
        if entry and not entry.struck and isinstance(entry.event, RewardHeld):
            turn.whisper(audience, replace(entry.event, settled=LAPSED), _card(ref))


def lapse_unheld(turn: Turn) -> None:
    """The rewards of whoever has been removed."""
    for ref, reward in turn.open_items(Reward).items():
        if reward.holder and reward.holder not in turn.play.characters:
            _lapse(turn, ref, reward)


def begin_scene(turn: Turn) -> int:
    open_calls.end_for(turn, turn.characters(Citizen))
    for ref, reward in turn.open_items(Reward).items():
        _lapse(turn, ref, reward)
    return 0


def _mine(turn: Turn, ref: str, holder: str) -> Reward:
    """The caller's reward. Ownership is checked first, so nobody else learns if it was used."""
    if not (cast.controls(turn, holder) if holder else turn.is_gm):
        raise Refusal("Those spoils are someone else's.")
    reward = turn.open_item(ref, Reward, "That has been used already, or has lapsed.")
    if (reward.holder or "") != holder or (holder and holder not in turn.play.characters):
        raise Refusal("Those spoils are someone else's.")
    return reward


def _is_for_a_player(turn: Turn, holder: Character) -> bool:
    """Whether the GM is about to make a choice that belongs to someone else."""
    return (
        turn.is_gm and holder.seat is not None and holder not in cast.played_by_gm(turn, Character)
    )


def _are_you_sure(holder: Character, choice: str, confirmed: Action) -> Receipt:
    return Receipt(
        f"That choice belongs to the player of {holder}. Take {choice} for them?",
        (Offer(f"Confirm: take {choice}", confirmed, in_place=True),),
    )


class TakeBenny(PlayerAction, frozen=True):
    system = "214"
    ref: str
    holder: str = ""
    confirmed: bool = False

    def apply(self, turn: Turn) -> Reply:
        reward = _mine(turn, self.ref, self.holder)
        holder = turn.play.characters.get(self.holder)
        if reward.chip or holder is None:
            return RewardHeld(self.ref, holder.who if holder else None, reward.roller, reward.chip)
        if _is_for_a_player(turn, holder) and not self.confirmed:
            return _are_you_sure(holder, "the benny", replace(self, confirmed=True))
        reward = replace(reward, chip=_draw(turn))
        turn.hold_open(self.ref, reward)
        _report(turn, reward, RewardReported(holder.who, reward.roller, reward.chip))
        turn.did("the benny drawn by", holder.who)
        return _show(turn, self.ref, reward)


class TakeEvidence(PlayerAction, frozen=True):
    system = "214"
    ref: str
    holder: str
    confirmed: bool = False

    def apply(self, turn: Turn) -> Reply:
        reward = _mine(turn, self.ref, self.holder)
        if reward.chip:
            raise Refusal("The benny has been drawn, so it is too late to take evidence instead.")
        holder = cast.find(turn, self.holder, Citizen)
        if _is_for_a_player(turn, holder) and not self.confirmed:
            return _are_you_sure(holder, "evidence", replace(self, confirmed=True))
        card = pick(turn.dice, reward.cards)
        kept = (*holder.evidence, Evidence(self.ref, reward.roller, card))[-limits.EVIDENCE :]
        turn.change(holder, evidence=kept)
        turn.close(self.ref)
        _report(turn, reward, RewardReported(holder.who, reward.roller, evidence=card))
        turn.file(Mark("evidence", holder.who, card, other=reward.roller))
        turn.file(Mark("exposed", reward.roller, card, other=holder.who))
        turn.did("the evidence taken by", holder.who)
        return _show(turn, self.ref, reward, "Present it with Accuse.", card)


def _ask_of_fall(turn: Turn, who: Who, by: Who | None, group: str) -> None:
    report = group_reports.find(turn, group) if group else None
    rulings.ask(turn, "fall", who, by, group=group if report else "")
    if report and not report.waiting:
        group_reports.call_gm(turn, group)


def _play(turn: Turn, ref: str, target: Citizen, narration: Words | None, *, taken: bool) -> int:
    """Gives what the target then has in that pool."""
    reward = turn.open_items(Reward)[ref]
    chip, holder = reward.chip, turn.play.characters.get(reward.holder or "")
    assert chip
    change, balance = adjust(turn, target, chip.pool, -chip.points if taken else chip.points)
    who = holder.who if holder else None
    lost = -change if taken and -change < chip.points else None
    turn.announce(BennyPlayed(who, target.who, chip, taken, balance, narration, lost))
    turn.close(ref)
    _show(turn, ref, reward, "Used.")
    if who and who.id != target.id:
        kind: MarkKind = "hindered" if taken else "helped"
        turn.file(Mark(kind, who, "Benny", narration, target.who, abs(change)))
    if taken and chip.pool == "power" and balance == 0:
        _ask_of_fall(turn, target.who, who, reward.group)
    return balance


class UseBenny(PlayerAction, frozen=True):
    system = "214"
    ref: str
    holder: str = ""
    target: str = ""
    effect: Literal["add", "take"] = "add"
    narration: str = ""

    def apply(self, turn: Turn) -> Reply:
        reward = _mine(turn, self.ref, self.holder)
        if reward.chip is None:
            raise Refusal("Choose between the benny and evidence first.")
        chip, holder = reward.chip, turn.play.characters.get(self.holder)
        present = [c for c in cast.known(turn, Character) if c.present]
        in_scene = crossings.within_reach(turn, holder, present)
        if not in_scene:
            raise Refusal("Nobody is in the scene to use it on.")
        if not self.target:
            return self._form(chip, in_scene)
        target = cast.find(turn, self.target, Citizen)
        if not target.present:
            raise Refusal(f"{target} is not in the scene. Choose someone who is.")
        crossings.require_reach(turn, holder, target)
        narration = turn.words(self.narration, what="The narration")
        balance = _play(turn, self.ref, target, narration, taken=self.effect == "take")
        turn.did("the benny used on", target.who)
        return Receipt(f"{target} now has {balance} {chip.pool.title()}.")

    def _form(self, chip: Chip, in_scene: list[Character]) -> Form:
        effects = (Option(f"Add {chip}", "add"), Option(f"Take away {chip}", "take"))
        fields = (
            PickField("target", "On whom?", cast.choices(in_scene), chosen=(self.holder,)),
            PickField("effect", "A gift or a wound?", effects, chosen=("add",)),
            TextField("narration", "What does that look like?", limits.LINE),
        )
        return Form(f"Benny: {chip}", self, fields)


class KeepBennies(Action, frozen=True):
    """Each NPC of a group's card adds the benny that it holds to its own pool."""

    system = "214"
    ref: str

    def apply(self, turn: Turn) -> None:
        report = group_reports.recall(turn, self.ref)
        held = [(b.ref, b.holder.id) for b in report.playable if b.holder]
        present = {c.id: c for c in turn.characters(Citizen) if c.present and not c.seat}
        keeping = [(ref, present[holder]) for ref, holder in held if holder in present]
        if not keeping:
            raise Refusal("Those bennies are used, or whoever holds them is not in the scene.")
        for ref, npc in keeping:
            _play(turn, ref, npc, None, taken=False)
        turn.did("the bennies that NPCs kept")


def finish(
    turn: Turn, ref: str, challenge: Challenge, outcome: Literal["success", "failure", "no roll"]
) -> Challenge:
    """Pledges are charged only on a success."""
    succeeded = outcome == "success"
    done = replace(challenge, outcome=outcome, pledges=challenge.pledges if succeeded else ())
    report(turn, ref, done)
    if outcome == "no roll":
        return done
    helpers = [pledge for pledge in done.pledges if pledge.who.id != done.who.id]
    for pledge in done.pledges:
        adjust(turn, turn.play.characters[pledge.who.id], pledge.pool, -pledge.cost)
    for pledge in helpers:
        turn.file(
            Mark("helped", pledge.who, pledge.pool.title(), other=done.who, points=pledge.cost)
        )
    cards, last = tuple(done.cards.values()), finisher(done)
    holder = turn.play.characters.get(last.id) if last else None
    by_teammate = holder is not None and holder.id != done.who.id
    grant(turn, done.ref, holder, done.who, cards if by_teammate else (), done.group)
    if cards and (helpers or not succeeded):
        rulings.ask(turn, "reprimand", done.who, cards=cards, group=done.group)
    if done.aim and done.target:
        if done.aim == "attack":
            turn.file(Mark("attacked", done.who, outcome.title(), other=done.target))
        else:
            what = (
                f"Evidence of {done.evidence.card}: {outcome}" if done.evidence else outcome.title()
            )
            turn.file(Mark("accused", done.target, what, done.goal, done.who))
        if succeeded and turn.same_clone(done.target, Citizen):
            rulings.ask(turn, done.aim, done.target, done.who, group=done.group)
    return done
