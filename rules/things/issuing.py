"""`/character give`: the GM putting things into the world, changing them and taking them out."""

from collections.abc import Callable

from msgspec.structs import replace

from rules.base import limits
from rules.base.action import Action
from rules.base.replies import Receipt, Refusal, Reply
from rules.base.values import Who, Words
from rules.characters import group_notices
from rules.characters.stat_blocks import plain_item
from rules.kernel import cast, kit
from rules.kernel.character import Character
from rules.kernel.events import TableEvent
from rules.kernel.kit import Gear, Item, Pile
from rules.kernel.turn import Turn
from rules.reading.names import clean_text, fold, quoted, within
from rules.reading.pack_file.meaning import weapon_text
from rules.reading.statlines.options import read_given
from rules.things import carrying, catalogue
from rules.things.carrying import ItemSlipped


class GearChanged(TableEvent, frozen=True):
    who: Who
    item: str
    taken: bool = False
    others: tuple[Who, ...] = ()


def _tell(turn: Turn, character: Character, pile: Pile, *, taken: bool = False) -> None:
    if pile.concealed:
        turn.whisper(character.seat, ItemSlipped(pile, taken=taken))
    else:
        group_notices.announce(turn, character, GearChanged(character.who, pile.amount, taken))


def issue(turn: Turn, character: Character, item: Item) -> None:
    """Hand over an item. It replaces any of the same name that are as open or concealed as it."""
    if old := kit.find(carrying.gear_of(turn, character), item):
        carrying.take(turn, character, old)
    carrying.receive(turn, character, (item,))
    _tell(turn, character, kit.pile_of((item,)))


def seize(turn: Turn, character: Character, pile: Pile) -> None:
    carrying.take(turn, character, pile)
    _tell(turn, character, pile, taken=True)


def confiscate(turn: Turn, character: Character, name: str) -> None:
    """Take away everything of that name that is in the open."""
    if pile := kit.find(carrying.gear_of(turn, character), Pile(name)):
        seize(turn, character, pile)


def unplant(turn: Turn, character: Character, pile: Pile) -> None:
    """Remove planted things, and tell nobody. Each entry of `planted` is one thing."""
    places = [at for at, p in enumerate(character.planted) if fold(p.item.name) == fold(pile.name)]
    gone = places[-pile.count :]
    turn.change(
        character, planted=tuple(p for i, p in enumerate(character.planted) if i not in gone)
    )


def revise(
    turn: Turn, character: Character, old: Pile, new: Pile, change: Callable[[Item], Item]
) -> None:
    """Change things that are carried already. People hear only of what they could notice."""
    gear = carrying.gear_of(turn, character)
    gear = kit.added((), (change(lot) if old.holds(lot) else lot for lot in gear))
    turn.change(character, gear=_resized(gear, old, new.count))
    if new.concealed != old.concealed:
        lots = carrying.take(turn, character, replace(old, count=new.count))
        carrying.receive(turn, character, kit.turned(lots, concealed=new.concealed))
    if new != old:
        _tell(turn, character, new)


def _resized(gear: Gear, pile: Pile, count: int) -> Gear:
    if count > pile.count:
        return kit.added(gear, [replace(kit.top(gear, pile), count=count - pile.count)])
    return kit.removed(gear, replace(pile, count=pile.count - count))[0]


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
        revise(turn, character, old, new, lambda lot: self._changed(turn, lot, truth))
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
            seize(turn, character, pile)
            return f"Taken from {character}: {pile}."
        unplant(turn, character, pile)
        return f"Taken from {character}: {pile} (planted). Nobody is told."


def _described(turn: Turn, pile: Pile, item: Item) -> str:
    used_up = "used up by use" if catalogue.is_consumable(turn.pack, item) else ""
    return str(pile) + "".join(f" ({fact})" for fact in (item.weapon, item.armour, used_up) if fact)
