"""Using things, and attacking with them."""

import re

from msgspec.structs import replace

from rules.base import limits
from rules.base.replies import Field, Receipt, Refusal, Reply
from rules.base.values import Words
from rules.kernel import kit
from rules.kernel.character import Character
from rules.kernel.kit import Item
from rules.kernel.turn import Turn
from rules.reading.names import fold
from rules.scenes import rounds
from rules.system214.challenges import card_fields, drafted, launch
from rules.system214.hands import as_citizen
from rules.system214.state import Challenge, Trial
from rules.things import carrying, sleights
from rules.things.handling import UseItem
from rules.things.sleights import Sleight


def use_fields(turn: Turn, character: Character) -> tuple[Field, ...]:
    return card_fields(as_citizen(character))


def use_item(turn: Turn, character: Character, item: Item, order: UseItem) -> Reply:
    """An open thing makes a challenge. Every challenge is public, so a concealed one cannot."""
    citizen = as_citizen(character)
    if item.concealed:
        if order.cards or order.excuse:
            raise Refusal("A concealed thing is used with no roll. Leave out cards and excuse.")
        intent = turn.words(order.intent, what="An intent")
        carrying.require_enough(turn, citizen, item, more=1)
        carrying.use_up(turn, citizen.who, item)
        ref = turn.new_ref(citizen.id)
        return sleights.request(turn, Sleight(ref, "use", citizen.who, (item,), intent=intent))
    challenge = drafted(turn, citizen, order.intent, order.cards, order.excuse)
    round_ = rounds.declaring(turn, order.round)
    reply = launch(turn, citizen, replace(challenge, item=item), round_)
    assert isinstance(reply, Receipt)
    # Its Again would repeat the challenge without the thing.
    return replace(reply, offers=())


def weapon_named(character: Character, how: Words | None) -> Item | None:
    """The carried thing with exactly that name. A looser match could expose a concealed one."""
    typed = kit.read_label(how.text[: limits.LABEL])[0] if how else ""
    bare = re.sub(r"^(?:with )?(?:(?:my|the|an?) )?", "", fold(typed))
    pile = kit.named(character.gear, typed) or kit.named(character.gear, bare)
    return kit.top(character.gear, pile) if pile else None


def items_in_use(turn: Turn, character: Character) -> list[Item]:
    challenges = [c for trial in turn.open_items(Trial).values() for c in trial.challenges]
    sealed = turn.play.round.sealed.get(character.id) if turn.play.round else None
    if isinstance(sealed, Challenge):
        challenges.append(sealed)
    return [c.item for c in challenges if c.item and c.who.id == character.id and not c.dice]
