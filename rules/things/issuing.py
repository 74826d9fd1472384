"""Putting things into a character's gear, changing them and taking them out, with the news."""

from collections.abc import Callable

from msgspec.structs import replace

from rules.base.values import Who
from rules.characters import group_notices
from rules.kernel import kit
from rules.kernel.character import Character
from rules.kernel.events import TableEvent
from rules.kernel.kit import Gear, Item, Pile
from rules.kernel.turn import Turn
from rules.reading.names import fold
from rules.things import carrying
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


def whole_pile(turn: Turn, character: Character, like: Item | Pile) -> Pile:
    """The whole pile, as it now is."""
    pile = kit.find(carrying.gear_of(turn, character), like)
    assert pile
    return pile


def issue(turn: Turn, character: Character, item: Item) -> None:
    """Hand over an item, on top of any that they have. The news is of how many that makes."""
    carrying.receive(turn, character, (item,))
    _tell(turn, character, whole_pile(turn, character, item))


def equip(turn: Turn, character: Character, item: Item) -> None:
    """Issue a weapon or armour. If they have one of that name, it gets the code instead."""

    def coded(lot: Item) -> Item:
        return replace(lot, weapon=item.weapon or lot.weapon, armour=item.armour or lot.armour)

    if old := kit.find(carrying.gear_of(turn, character), item):
        revise(turn, character, old, old, coded)
    else:
        issue(turn, character, item)


def seize(turn: Turn, character: Character, pile: Pile) -> None:
    carrying.take(turn, character, pile)
    tell_of_loss(turn, character, pile)


def tell_of_loss(turn: Turn, character: Character, pile: Pile) -> None:
    """The news is of how many are left, if any are."""
    left = kit.find(carrying.gear_of(turn, character), pile)
    _tell(turn, character, left or pile, taken=left is None)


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
        _tell(turn, character, whole_pile(turn, character, new))


def _resized(gear: Gear, pile: Pile, count: int) -> Gear:
    if count > pile.count:
        return kit.added(gear, [replace(kit.top(gear, pile), count=count - pile.count)])
    return kit.removed(gear, replace(pile, count=pile.count - count))[0]
