"""The GM's calls that wait for a challenge. Each ends with that, its scene or its clone."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.base.action import Action
from rules.base.replies import Offer, Receipt, Refusal, Reply
from rules.base.values import Ref, Who, Words
from rules.kernel.events import TableEvent
from rules.kernel.turn import Turn
from rules.reading.names import listed
from rules.system214.state import Citizen


class ChallengeCalled(TableEvent, frozen=True):
    who: tuple[Who, ...]
    goal: Words | None
    stakes: Words | None
    ref: str = ""
    over: bool = False
    done: tuple[Ref, ...] = ()
    """The characters for whom the call has ended, while it is still open for others."""

    @property
    def awaited(self) -> list[Who]:
        return [] if self.over else [who for who in self.who if who.id not in self.done]

    def overtaken(self, turn: Turn) -> TableEvent | None:
        """Everyone who had yet to answer has left."""
        gone = self.ref and not self.over and self.ref not in by_call(turn)
        return replace(self, over=True) if gone else None


def by_call(turn: Turn) -> dict[str, list[Citizen]]:
    """Who has yet to answer each call."""
    calls: dict[str, list[Citizen]] = {}
    for citizen in turn.characters(Citizen):
        if citizen.called:
            calls.setdefault(citizen.called.ref, []).append(citizen)
    return calls


def end_for(turn: Turn, citizens: Iterable[Citizen]) -> None:
    """A call's card loses its button once nobody is left to answer it."""
    before = by_call(turn)
    for citizen in citizens:
        turn.change(citizen, called=None)
    after = by_call(turn)
    for ref, called in before.items():
        left = {citizen.id for citizen in after.get(ref, ())}
        if len(left) < len(called) and (card := turn.find_announced(ref, ChallengeCalled)):
            done = tuple(who.id for who in card.who if who.id not in left)
            turn.announce(replace(card, over=not left, done=done), ref)


def waiting_on(turn: Turn) -> list[str]:
    lines = []
    for called in by_call(turn).values():
        stakes = called[0].called and called[0].called.stakes
        lines.append(
            f"Your call: {listed(called)}{f', with {stakes.text} at stake' if stakes else ''}"
        )
    return lines


def screen_offers(turn: Turn) -> list[Offer]:
    return [Offer("Withdraw calls", WithdrawCall())] if by_call(turn) else []


class WithdrawCall(Action, frozen=True):
    """With no reference, every call."""

    system = "214"

    ref: str = ""

    def apply(self, turn: Turn) -> Reply:
        called = [c for ref, some in by_call(turn).items() if self.ref in ("", ref) for c in some]
        if not called:
            raise Refusal("That call has been answered or has ended, so there is none to withdraw.")
        end_for(turn, called)
        turn.did("the withdrawal of a call")
        return Receipt(f"The call on {listed(called)} is withdrawn, with its stakes.")
