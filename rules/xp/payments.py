"""Paying another character, openly or in secret. An NPC's answer to a bribe is the GM's."""

from contextlib import suppress
from typing import Literal

from msgspec.structs import replace

from rules.base import limits
from rules.base.action import Action, Aim, PlayerAction
from rules.base.replies import Form, Offer, Option, PickField, Receipt, Refusal, Reply, TextField
from rules.base.values import Count, Ref, Who, Words
from rules.characters.awards import Award
from rules.kernel import cast, waiting_cards
from rules.kernel.character import Character
from rules.kernel.events import GM, GmEvent, PlayerEvent, TableEvent
from rules.kernel.turn import Turn
from rules.kernel.typed_answers import typed_answer
from rules.notes.speech import Say
from rules.reading import numbers
from rules.reading.names import listed, quoted, within
from rules.scenes import crossings
from rules.xp.calls import check_for_witnesses
from rules.xp.state import LARGEST_PURSE, Troubleshooter

Step = Literal["paid", "offered", "taken", "returned"]
_LONGEST_AMOUNT = 20


class CreditsPassed(TableEvent, frozen=True):
    """It holds no balance. Either party is None if it is out of sight."""

    credits: Count
    payer: Who | None
    payee: Who | None
    reason: Words | None = None
    step: Step = "paid"


class CreditsSlipped(PlayerEvent, frozen=True):
    """A secret payment, for one of its two parties. The other is None if it is out of sight."""

    topic = "a secret payment"
    credits: Count
    other: Who | None
    received: bool
    balance: int
    reason: Words | None = None
    step: Step = "paid"


class PaymentReport(GmEvent, frozen=True):
    """While it is only offered, its credits are in nobody's purse."""

    ref: Ref
    credits: Count
    payer: Who
    payee: Who
    reason: Words | None = None
    secret: bool = False
    step: Step = "paid"
    lapsed: bool = False

    @property
    def waiting(self) -> bool:
        return self.step == "offered" and not self.lapsed

    def overtaken(self, turn: Turn) -> GmEvent | None:
        removed = self.waiting and self.payer.id not in turn.play.characters
        return replace(self, lapsed=True) if removed else None


def _add(turn: Turn, who: Who, amount: int) -> None:
    """Not held to the limit of an award, as that refusal would show what the payee has."""
    holder = turn.play.characters[who.id]
    assert isinstance(holder, Troubleshooter)
    if holder.credits + amount > LARGEST_PURSE:
        raise Refusal("Financial Systems cannot count that high, so nothing was paid.")
    turn.change(holder, credits=holder.credits + amount)


def _in_sight(turn: Turn, who: Who) -> Who | None:
    character = turn.play.characters.get(who.id)
    return None if character and character.hidden else who


def _tell(turn: Turn, payment: PaymentReport) -> None:
    """The table or, of a secret one, each party that did not just make it."""
    payer, payee = (_in_sight(turn, who) for who in (payment.payer, payment.payee))
    amount, step = payment.credits, payment.step
    reason = payment.reason if step in ("paid", "offered") else None
    if not payment.secret:
        if payer or payee:
            turn.announce(CreditsPassed(amount, payer, payee, reason, step))
        return
    for who, other, received in ((payment.payer, payee, False), (payment.payee, payer, True)):
        reader = turn.play.characters.get(who.id)
        if isinstance(reader, Troubleshooter) and (turn.is_gm or received or step == "returned"):
            news = CreditsSlipped(amount, other, received, reader.credits, reason, step)
            turn.whisper(reader.seat, news)


def _amount(typed: str) -> int:
    if (amount := numbers.read_credits(typed)) is None:
        advice = numbers.advice(typed) or " Write it like 100 or 1,000."
        raise Refusal(f"{quoted(typed)} is not a sum of credits.{advice} Nothing was paid.")
    return within(amount, 1, limits.POINTS, "A payment")


def _require_means(payer: Troubleshooter, amount: int) -> None:
    if (lacking := amount - payer.credits) > 0:
        top_up = Offer(f"Give it {lacking:,} more", Award(payer.id, lacking, pool="credits"))
        raise Refusal(
            f"{payer} has only {payer.credits:,} credits, so nothing was paid.",
            *([] if payer.seat else [top_up]),
        )


class Pay(PlayerAction, frozen=True):
    aims = Aim("target", "offers credits to")
    system = "xp"
    actor: str = ""
    target: str = ""
    amount: str = ""
    reason: str = ""
    secret: bool = False

    def apply(self, turn: Turn) -> Reply:
        payer = cast.acting(turn, self.actor, Troubleshooter)
        if not (self.target and self.amount):
            return self._form(turn, payer)
        # Before the payee is looked for, so that a slip in these never goes to the GM.
        amount, reason = _amount(self.amount), turn.words(self.reason, what="What it is for")
        _require_means(payer, amount)
        payee = cast.target(turn, self.target, payer, Troubleshooter)
        crossings.require_reach(turn, payer, payee)
        step: Step = "paid" if payee.seat or turn.is_gm else "offered"
        ref = turn.new_ref(payer.id)
        payment = PaymentReport(ref, amount, payer.who, payee.who, reason, self.secret, step)
        _add(turn, payer.who, -amount)
        if step == "paid":
            _add(turn, payee.who, amount)
        _tell(turn, payment)
        if self.secret or payment.waiting:
            turn.report(payment, ref)
        if self.secret and payer.seat:
            check_for_witnesses(turn, payer, f"Bribery ({amount:,} credits)", reason, payee.who)
        # Only the GM reads the detail, which may name a hidden NPC.
        turn.did("a payment", detail=f"{amount:,} credits from {payer} to {payee}")
        return self._receipt(payer, payee, payment)

    def _receipt(self, payer: Troubleshooter, payee: Character, payment: PaymentReport) -> Receipt:
        lines = [
            f"{payment.credits:,} credits {payment.step} to {payee}.",
            f"{payer} has {payer.credits - payment.credits:,} left.",
            "The GM will say whether they take it." if payment.waiting else "",
            "The table was not told." if self.secret else "",
        ]
        return Receipt(" ".join(filter(None, lines)))

    def _form(self, turn: Turn, payer: Troubleshooter) -> Form:
        ways = (Option("Openly", "false"), Option("In secret", "true"))
        means = f"{payer} has {payer.credits:,}."
        hint = "Only they and the GM are told of a secret one. It is treason, and may be seen."
        fields = (
            PickField("target", "Pay whom?", crossings.targets(turn, payer)),
            TextField("amount", "How many credits?", _LONGEST_AMOUNT, required=True, hint=means),
            TextField("reason", "What for?", limits.LINE),
            PickField("secret", "Openly or in secret?", ways, hint=hint),
        )
        return Form("Pay", Pay(self.actor), fields)


def _settle(turn: Turn, payment: PaymentReport, *, taken: bool) -> None:
    _add(turn, payment.payee if taken else payment.payer, payment.credits)
    settled = replace(payment, step="taken" if taken else "returned")
    turn.report(settled, payment.ref)
    _tell(turn, settled)


def hand_back(turn: Turn) -> list[str]:
    """Every bribe that the GM has not answered."""
    cards = (entry.event for entry in waiting_cards.unanswered(turn, GM))
    payers = []
    for bribe in (card for card in cards if isinstance(card, PaymentReport)):
        with suppress(Refusal):  # A full purse must not keep a mission open.
            _settle(turn, bribe, taken=False)
            payers.append(bribe.payer.name)
    return [f"Unanswered bribes went back to {listed(dict.fromkeys(payers))}."] if payers else []


class AnswerBribe(Action, frozen=True):
    system = "xp"
    ref: str
    taken: bool

    def apply(self, turn: Turn) -> None:
        payment = turn.recall_report(self.ref, PaymentReport)
        if not payment.waiting:
            raise Refusal("That is settled already. /undo takes a decision back.")
        if self.taken and turn.same_clone(payment.payee, Troubleshooter) is None:
            raise Refusal(
                f"{payment.payee} is not in the scene to take it.",
                Offer("Hand it back", AnswerBribe(self.ref, taken=False)),
            )
        _settle(turn, payment, taken=self.taken)
        turn.did("the answer to a payment by", payment.payer)


class SpeakToBriber(Action, frozen=True):
    """The form of `/say`, as the NPC, for whoever knows of the bribe."""

    system = "xp"
    ref: str

    def apply(self, turn: Turn) -> Reply:
        payment = turn.recall_report(self.ref, PaymentReport)
        if payment.payer.id not in {c.id for c in cast.team(turn, Character)}:
            raise Refusal(f"{payment.payer} has left the game.")
        to = payment.payer.id if payment.secret else ""
        return Say(speaker=payment.payee.name, to=to).apply(turn)


@typed_answer.register
def _whispered_to_briber(payment: PaymentReport, text: str) -> Offer | None:
    if payment.step == "paid" or payment.lapsed:
        return None
    payer, payee = payment.payer, payment.payee
    return Offer(f"Answer {payer.name} as {payee.name}", Say(text, str(payee), payer.id))


def offers(actor: str) -> list[Offer]:
    return [Offer("Pay", Pay(actor))]
