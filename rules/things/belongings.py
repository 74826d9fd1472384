"""`/character give`: issuing gear, changing it, and taking it away."""

from msgspec.structs import replace

from rules.base import limits
from rules.base.action import Action
from rules.base.replies import Receipt, Refusal, Reply
from rules.base.values import Words
from rules.characters.stat_blocks import plain_item
from rules.kernel import cast, kit
from rules.kernel.character import Character
from rules.kernel.gear import Item
from rules.kernel.kit import Pile
from rules.kernel.turn import Turn
from rules.reading.names import clean_text, quoted, within
from rules.reading.pack_file.meaning import weapon_text
from rules.reading.statlines.given_item import read_given
from rules.things import carrying, catalogue, issuing
from rules.things.issuing import issue


class Give(Action, frozen=True):
    """Giving something again changes only what is named."""

    who: str
    item: str
    truth: str = ""
    weapon: str = ""
    armour: str = ""
    take: bool = False
    concealed: bool | None = None
    count: int | None = None
    consumable: bool | None = None

    def apply(self, turn: Turn) -> Reply:
        characters = cast.find_many(turn, self.who, Character)
        order = self._understood(turn, characters)
        if not clean_text(name := order.item, limits.TITLE, "An item's name"):
            raise Refusal("Give the item a name.")
        if order.count is not None:
            within(order.count, 1, kit.MOST_IN_A_PILE, "The count")
        truth = turn.words(order.truth, what="The truth")
        lines = [
            order._take(turn, c) if self.take else order._give(turn, c, truth, len(characters))
            for c in characters
        ]
        turn.did("a change of gear", detail=name)
        if order.truth != self.truth and not self.take:
            lines.append(f"Kept as its truth, for you alone: {quoted(order.truth)}.")
        return Receipt(" ".join(lines))

    def _understood(self, turn: Turn, characters: list[Character]) -> "Give":
        """With whatever `item` says besides a name moved to the other options."""
        typed = clean_text(self.item, limits.LINE, "An item")
        name, concealed = kit.read_label(typed)
        if any(kit.named(character.gear, name) for character in characters):
            return replace(self, item=name, concealed=concealed or self.concealed)
        line = read_given(typed, turn.pack)
        thing = plain_item(turn, line)
        if (line.weapon and self.weapon) or (line.armour and self.armour):
            raise Refusal("A code is given twice. Write it in item, or in its own option.")
        if line.count > 1 and self.count not in (None, line.count):
            raise Refusal("The count is given twice. Write it in item, or in its own option.")
        return replace(
            self,
            item=thing.name,
            truth=" ".join(filter(None, [self.truth, line.truth])),
            weapon=weapon_text("", line.weapon) if line.weapon else self.weapon,
            armour=str(line.armour or self.armour),
            concealed=line.concealed or self.concealed,
            count=line.count if line.count > 1 else self.count,
        )

    def _give(self, turn: Turn, character: Character, truth: Words | None, receivers: int) -> str:
        wanted = Pile(self.item, self.count or 1, bool(self.concealed))
        old = kit.find(character.gear, wanted)
        # With several receivers, one missing from the announcement would be known to conceal it.
        if old is None and receivers == 1:
            old = kit.named(character.gear, self.item)
        if old is None:
            fresh = Item(wanted.name, count=wanted.count, concealed=wanted.concealed)
            item = self._changed(turn, catalogue.described(turn.pack, fresh), truth)
            issue(turn, character, item)
            return f"Given to {character}: {_described(turn, kit.pile_of((item,)), item)}."
        concealed = old.concealed if self.concealed is None else self.concealed
        new = Pile(old.name, self.count or old.count, concealed)
        issuing.revise(turn, character, old, new, lambda lot: self._changed(turn, lot, truth))
        item = kit.top(carrying.gear_of(turn, character), new)
        return f"{character} had that already, and now has: {_described(turn, new, item)}."

    def _changed(self, turn: Turn, item: Item, truth: Words | None) -> Item:
        consumable = item.consumable if self.consumable is None else self.consumable
        item = replace(item, truth=truth or item.truth, consumable=consumable)
        return turn.system.make_item(turn, self, item)

    def _take(self, turn: Turn, character: Character) -> str:
        known = [p for p in kit.piles(character.gear) if self.concealed in (None, p.concealed)]
        planted = kit.piles(kit.added((), (each.item for each in character.planted)))
        held = carrying.meant(self.item, [*known, *planted], f"item that {character} carries")
        pile = replace(held, count=within(self.count or held.count, 1, held.count, "The count"))
        if any(held is each for each in known):
            issuing.seize(turn, character, pile)
            return f"Taken from {character}: {pile}."
        issuing.unplant(turn, character, pile)
        return f"Taken from {character}: {pile} (planted). Nobody is told."


def _described(turn: Turn, pile: Pile, item: Item) -> str:
    used_up = "used up by use" if catalogue.is_consumable(turn.pack, item) else ""
    return str(pile) + "".join(f" ({fact})" for fact in (item.weapon, item.armour, used_up) if fact)
