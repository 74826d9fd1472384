"""Payments and bribes."""

from bot.cards.card import Button, Card, card, render
from bot.cards.text import colour, name, quote, small
from rules.base.values import Who
from rules.xp.payments import (
    AnswerBribe,
    CreditsPassed,
    CreditsSlipped,
    PaymentReport,
    SpeakToBriber,
    Step,
)

_TO_THE_TABLE: dict[Step, str] = {
    "paid": "{payer} pays {sum} to {payee}.",
    "offered": "{payer} offers {sum} to {payee}.",
    "taken": "{payee} takes {sum} from {payer}.",
    "returned": "{payer} gets back {sum} from {payee}.",
}
_TO_THE_PAYER: dict[Step, str] = {
    "paid": "The GM has paid {sum} to {other} for you.",
    "taken": "{other} takes your {sum}.",
    "returned": "You get back your {sum} from {other}.",
}
_SETTLED = {"taken": "You took it.", "returned": "Handed back."}


def _sum(amount: int) -> str:
    return f"**{amount:,} credit{'s' * (amount != 1)}**"


def _party(who: Who | None) -> str:
    return name(who) if who else "somebody"


def _news(sentence: str) -> str:
    return f"💳 {sentence[0].upper()}{sentence[1:]}"


@render.register
def _passed(event: CreditsPassed) -> Card:
    subject = event.payer or event.payee
    assert subject
    parties = {"payer": _party(event.payer), "payee": _party(event.payee)}
    return card(
        _news(_TO_THE_TABLE[event.step].format(**parties, sum=_sum(event.credits))),
        quote(event.reason),
        colour=colour(subject),
    )


@render.register
def _slipped(event: CreditsSlipped) -> Card:
    sentence = "{other} slips you {sum}." if event.received else _TO_THE_PAYER[event.step]
    return card(
        _news(sentence.format(other=_party(event.other), sum=_sum(event.credits))),
        quote(event.reason),
        small(f"You now have {event.balance:,}. The table has not been told."),
        push="A private word about your credits",
    )


@render.register
def _report(payment: PaymentReport) -> Card:
    ref, is_a_bribe = payment.ref, payment.step != "paid"
    verb = ("secretly " * payment.secret) + ("offers" if is_a_bribe else "pays")
    buttons = [
        Button("Take it", AnswerBribe(ref, taken=True), "good") if payment.waiting else None,
        Button("Hand it back", AnswerBribe(ref, taken=False)) if payment.waiting else None,
        Button("Answer…", SpeakToBriber(ref)) if is_a_bribe and not payment.lapsed else None,
    ]
    gone = "The payer is no longer in the game, and nor is the money."
    return card(
        _news(f"{name(payment.payer)} {verb} {_sum(payment.credits)} to {name(payment.payee)}."),
        quote(payment.reason),
        small(gone if payment.lapsed else _SETTLED.get(payment.step, "")),
        buttons,
        colour=colour(payment.payer),
        notify=payment.waiting,
        push=f"A bribe waits for you: {name(payment.payer)}",
    )
