"""Paying Perversity, and getting it back. Points are deducted as soon as they are bid."""

from collections.abc import Iterable

from rules.base.replies import PickField, Refusal, options
from rules.base.values import Who
from rules.kernel.events import PlayerEvent
from rules.kernel.turn import Turn
from rules.xp.sheets import as_troubleshooter
from rules.xp.state import Attempt, Ban, Bid, Troubleshooter


class BidRefunded(PlayerEvent, frozen=True):
    on: Who
    points: int


def barred_on_self(character: Troubleshooter) -> bool:
    return bool({"spend this round", "spend this scene"} & set(character.bans))


def charge(turn: Turn, payer: Troubleshooter, points: int, *, on: str, already: int = 0) -> None:
    """Take `points` towards the roll of the character `on`, on top of `already`."""
    if points < 0:
        raise Refusal("You cannot spend a negative amount. To hinder a roll, use its buttons.")
    if points == 0:
        return
    payer = as_troubleshooter(turn.play.characters[payer.id])
    limit = turn.pack.house.bid_limit
    if turn.settings.perversity == "off":
        raise Refusal("The GM does not allow Perversity to be spent in this game.")
    if payer.seat is None:
        raise Refusal("NPCs have no Perversity. Use a modifier instead.")
    if points + already > limit:
        spent = f" You have put {already} on it already." if already else ""
        raise Refusal(f"You may spend at most {limit} Perversity on one roll.{spent}")
    if on == payer.id and barred_on_self(payer):
        ban: Ban = "spend this scene" if "spend this scene" in payer.bans else "spend this round"
        length = "this scene" if ban == "spend this scene" else "through the next round"
        cause = payer.ban_causes.get(ban, "Your condition")
        raise Refusal(f"{cause} bars Perversity on your own rolls {length}.")
    if points > payer.perversity:
        raise Refusal(f"You have only {payer.perversity} Perversity, and that takes {points}.")
    turn.change(payer, perversity=payer.perversity - points)


def give_back(turn: Turn, payer: str, points: int) -> None:
    character = turn.play.characters.get(payer)
    if isinstance(character, Troubleshooter) and points:
        turn.change(character, perversity=character.perversity + abs(points))


def refund(turn: Turn, attempts: Iterable[Attempt | None]) -> None:
    for attempt in attempts:
        for bid in attempt.bids if attempt else ():
            give_back(turn, bid.who.id, bid.points)


def return_bid(turn: Turn, payer: str, on: Who, points: int) -> None:
    """Give back a bid on a roll that the table will never see, and say so."""
    give_back(turn, payer, points)
    if character := turn.play.characters.get(payer):
        subject = turn.play.characters.get(on.id)
        # The GM may bid for a player, on someone of whom that player does not know.
        if subject and subject.hidden and character.seat != turn.game.gm:
            on = Who(on.id, "Someone")
        turn.whisper(character.seat, BidRefunded(on, abs(points)))


def upfront(turn: Turn, roller: Troubleshooter, spend: int, *, already: int = 0) -> tuple[Bid, ...]:
    charge(turn, roller, spend, on=roller.id, already=already)
    return (Bid(roller.who, spend, upfront=True),) if spend else ()


def balance_line(turn: Turn, character: Troubleshooter) -> str:
    """The sentence that ends a receipt with how much Perversity is left."""
    if character.seat is None:
        return ""
    return f" {as_troubleshooter(turn.play.characters[character.id]).perversity} Perversity left."


def spend_field(turn: Turn, character: Troubleshooter) -> tuple[PickField, ...]:
    most = min(turn.pack.house.bid_limit, character.perversity)
    if turn.settings.perversity == "off" or barred_on_self(character) or not most:
        return ()
    amounts = options(*map(str, range(most + 1)))
    label = f"Spend Perversity ({character.perversity} left)"
    return (PickField("spend", label, amounts, required=False),)
