"""`/character give`: the GM putting things into the world, changing them and taking them out."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from rules.base import limits
from rules.base.action import Action
from rules.base.replies import Receipt, Refusal, Reply
from rules.base.values import Who
from rules.characters import group_notices
from rules.characters.stat_blocks import plain_item
from rules.kernel import cast, groups, kit
from rules.kernel.character import Character
from rules.kernel.events import TableEvent
from rules.kernel.kit import Gear, Item, Pile
from rules.kernel.turn import Turn
from rules.reading.names import clean_text, exact, fold, listed, quoted, within
from rules.reading.pack_file.meaning import weapon_text
from rules.reading.statlines.options import read_given
from rules.things import carrying, catalogue
from rules.things.carrying import ItemSlipped

_PLANTED = re.compile(r"(?i)(.+?) ?\(planted\)")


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


def _held(turn: Turn, character: Character, like: Item | Pile) -> Pile:
    """The whole pile, as it now is."""
    pile = kit.find(carrying.gear_of(turn, character), like)
    assert pile
    return pile


def _planted(character: Character) -> list[Pile]:
    return kit.piles(kit.added((), (each.item for each in character.planted)))


def issue(turn: Turn, character: Character, item: Item) -> None:
    """Hand over an item, on top of any that they have. The news is of how many that makes."""
    carrying.receive(turn, character, (item,))
    _tell(turn, character, _held(turn, character, item))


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
        _tell(turn, character, _held(turn, character, new))


def _resized(gear: Gear, pile: Pile, count: int) -> Gear:
    if count > pile.count:
        return kit.added(gear, [replace(kit.top(gear, pile), count=count - pile.count)])
    return kit.removed(gear, replace(pile, count=pile.count - count))[0]


class Give(Action, frozen=True):
    """Naming what they have changes it. A count with anything else new gives that many more."""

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
        typed = clean_text(self.item, limits.LINE, "An item")
        planted = _PLANTED.fullmatch(typed)
        typed = planted[1] if planted else typed
        held = [pile for c in characters for pile in (*kit.piles(c.gear), *_planted(c))]
        named = None if planted or characters[1:] else self._pointed_at(typed, characters[0])
        if named:
            concealed = named.concealed if self.concealed is None else self.concealed
            order = replace(self, item=named.name, concealed=concealed)
        else:
            order = self._understood(turn, typed, held)
        order._check(turn)
        if self.take:
            lines = order._take(turn, characters, only_planted=bool(planted))
        elif planted or order._is_for_the_planted(characters):
            lines = [order._change_planted(turn, c) for c in characters]
        else:
            alone = len(characters) == 1
            lines = [
                order._give(turn, c, named or order._carried(c, alone=alone)) for c in characters
            ]
        turn.did("a change of gear", detail=order.item)
        if order.truth != self.truth and not self.take:
            lines.append(f"Kept as its truth, for you alone: {quoted(order.truth)}.")
        return Receipt(" ".join(lines))

    def thing(self, turn: Turn) -> Item:
        """What this would give to someone who has nothing."""
        order = self._understood(turn, clean_text(self.item, limits.LINE, "An item"), [])
        order._check(turn)
        return order._new(turn, Item(order.item))

    def _pointed_at(self, typed: str, character: Character) -> Pile | None:
        """A label that is more than a name, and is one of their piles as printed, is that pile."""
        pile = kit.printed_as(typed, kit.piles(character.gear))
        if pile is None or kit.read_label(typed)[0] == typed:
            return None
        return None if self.take and self.concealed not in (None, pile.concealed) else pile

    def _understood(self, turn: Turn, typed: str, held: list[Pile]) -> "Give":
        """With whatever `item` says besides a name moved to the other options."""
        name, concealed = kit.read_label(typed)
        order = self._counting(kit.count_in(typed))
        if exact(name, (pile.name for pile in held)):
            return replace(order, item=name, concealed=concealed or self.concealed)
        line = read_given(str(Pile(name, concealed=concealed)), turn.pack)
        if (line.weapon and self.weapon) or (line.armour and self.armour):
            raise Refusal("A code is given twice. Write it in item, or in its own option.")
        return replace(
            order._counting(line.count if line.count > 1 else None),
            item=plain_item(turn, replace(line, count=kit.count_in(typed) or line.count)).name,
            truth=" ".join(filter(None, [self.truth, line.truth])),
            weapon=weapon_text("", line.weapon) if line.weapon else self.weapon,
            armour=str(line.armour or self.armour),
            concealed=line.concealed or self.concealed,
        )

    def _counting(self, count: int | None) -> "Give":
        if count is None:
            return self
        if self.count not in (None, count):
            raise Refusal("The count is given twice. Write it in item, or in its own option.")
        return replace(self, count=count)

    def _check(self, turn: Turn) -> None:
        if not clean_text(self.item, limits.TITLE, "An item's name"):
            raise Refusal("Give the item a name.")
        if self.count is not None:
            within(self.count, 1, kit.MOST_IN_A_PILE, "The count")
        turn.words(self.truth, what="The truth")

    @property
    def _describes(self) -> bool:
        return bool(self.truth.strip() or self.weapon or self.armour) or self.consumable is not None

    def _carried(self, character: Character, *, alone: bool) -> Pile | None:
        pile = kit.find(character.gear, Pile(self.item, concealed=bool(self.concealed)))
        # With several receivers, one missing from the announcement would be known to conceal it.
        return pile or (kit.named(character.gear, self.item) if alone else None)

    def _give(self, turn: Turn, character: Character, old: Pile | None) -> str:
        # Whether the truth is new to the pile is not asked: the count would then give it away.
        if old is None or (
            self.count and (self._describes or self.concealed not in (None, old.concealed))
        ):
            return self._add(turn, character, old)
        concealed = old.concealed if self.concealed is None else self.concealed
        new = Pile(old.name, self.count or old.count, concealed)
        revise(turn, character, old, new, lambda lot: self._changed(turn, lot))
        item = kit.top(carrying.gear_of(turn, character), new)
        now = _described(turn, _held(turn, character, new), item)
        change = new.count - old.count
        difference = f" {abs(change)} {'more' if change > 0 else 'fewer'}" if change else ""
        return f"{character} had that already, and now has{difference}: {now}."

    def _add(self, turn: Turn, character: Character, old: Pile | None) -> str:
        # One more of theirs has the same codes, or a dud would show by how it is rolled.
        like = kit.top(character.gear, old) if old else Item(self.item)
        item = self._new(turn, replace(like, truth=None))
        issue(turn, character, item)
        given = kit.pile_of((item,))
        piles = kit.piles(carrying.gear_of(turn, character))
        now = [pile for pile in piles if fold(pile.name) == fold(item.name)]
        in_all = f" They now have {' and '.join(map(str, now))}." if now != [given] else ""
        return f"Given to {character}: {_described(turn, given, item)}.{in_all}"

    def _new(self, turn: Turn, like: Item) -> Item:
        fresh = replace(like, count=self.count or 1, concealed=bool(self.concealed))
        return self._changed(turn, catalogue.described(turn.pack, fresh))

    def _changed(self, turn: Turn, item: Item) -> Item:
        truth = turn.words(self.truth, what="The truth") or item.truth
        consumable = item.consumable if self.consumable is None else self.consumable
        return turn.system.make_item(turn, self, replace(item, truth=truth, consumable=consumable))

    def _is_for_the_planted(self, characters: list[Character]) -> bool:
        """Of several receivers, one missing from the announcement would be known to have it."""
        first, *others = characters
        if others or self.count or self.concealed is not None or not self._describes:
            return False
        is_planted = any(map(Pile(self.item).holds, _planted(first)))
        return is_planted and not kit.named(first.gear, self.item)

    def _change_planted(self, turn: Turn, character: Character) -> str:
        pile = next(filter(Pile(self.item).holds, _planted(character)), None)
        if pile is None:
            raise Refusal(
                f"No {quoted(self.item)} is planted on {character}. A thing is planted with Plant, "
                "under /gear."
            )
        if self.count not in (None, pile.count) or self.concealed is not None:
            raise Refusal(
                "Leave out count and concealed to change a planted thing. take removes it."
            )
        planted = tuple(
            replace(each, item=self._changed(turn, each.item)) if pile.holds(each.item) else each
            for each in character.planted
        )
        turn.change(character, planted=planted)
        item = kit.top(tuple(each.item for each in planted), pile)
        return f"Changed on {character}: {_described(turn, pile, item)} (planted). Nobody is told."

    def _take(self, turn: Turn, characters: list[Character], *, only_planted: bool) -> list[str]:
        def known(c: Character) -> list[Pile]:
            piles = [] if only_planted else kit.piles(c.gear)
            return [pile for pile in piles if self.concealed in (None, pile.concealed)]

        # The name is settled once, so that one who lacks a Grenade keeps their Grenade launcher.
        everything = [pile for c in characters for pile in (*known(c), *_planted(c))]
        carrier = "any of them" if characters[1:] else characters[0]
        what = f"item planted on {carrier}" if only_planted else f"item that {carrier} carries"
        name = carrying.meant(self.item, everything, what).name
        lines, lacking = [], []
        for c in characters:
            carried = [pile for pile in known(c) if fold(pile.name) == fold(name)]
            held = next(iter(carried or filter(Pile(name).holds, _planted(c))), None)
            if held is None:
                lacking.append(c)
                continue
            count = self.count or held.count
            if not characters[1:]:
                within(count, 1, held.count, "The count")
            pile = replace(held, count=min(count, held.count))
            (seize if carried else unplant)(turn, c, pile)
            lines.append(
                f"Taken from {c}: {pile}{'.' if carried else ' (planted). Nobody is told.'}"
            )
        if lacking:
            lines.append(f"Skipped, with none to take: {listed(groups.titles(lacking))}.")
        return lines


def _described(turn: Turn, pile: Pile, item: Item) -> str:
    used_up = "used up by use" if catalogue.is_consumable(turn.pack, item) else ""
    return str(pile) + "".join(f" ({fact})" for fact in (item.weapon, item.armour, used_up) if fact)
