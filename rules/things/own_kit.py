"""`/gear`: what one character knows that they carry."""

from rules.base import limits
from rules.base.action import Lookup
from rules.base.replies import Offer, Receipt, Reply
from rules.base.values import Who
from rules.kernel import cast, kit
from rules.kernel.character import Character
from rules.kernel.kit import Pile
from rules.kernel.turn import Turn


class Kit(Reply, frozen=True):
    who: Who
    piles: tuple[Pile, ...]
    credits: int | None = None
    actor: str = ""
    """Set when the GM is acting for them."""


class ShowKit(Lookup, frozen=True):
    actor: str = ""

    def apply(self, turn: Turn) -> Reply:
        if turn.is_gm and not (self.actor or cast.own(turn, Character)):
            everyone = cast.known(turn, Character)[: limits.OFFERS]
            offers = tuple(Offer(str(c), ShowKit(c.id), in_place=True) for c in everyone)
            return Receipt("Whose gear?" if offers else "Nobody has joined yet.", offers)
        carrier = cast.playing(turn, self.actor, Character)
        actor = carrier.id if turn.is_gm else ""
        return Kit(carrier.who, tuple(kit.piles(carrier.gear)), turn.system.purse(carrier), actor)
