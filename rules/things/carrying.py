"""Putting things into a character's hands, and taking them out."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.base import limits
from rules.base.replies import PickField, Refusal, TextField, options
from rules.base.values import Who
from rules.kernel import kit
from rules.kernel.character import Character
from rules.kernel.events import Mark, PlayerEvent, TableEvent
from rules.kernel.kit import Gear, Item, Pile, Planted
from rules.kernel.turn import Turn
from rules.reading.names import choose, fold, listed, quoted
from rules.things import catalogue


class ItemShown(TableEvent, frozen=True):
    who: Who
    pile: Pile


class ItemSlipped(PlayerEvent, frozen=True):
    """A change to what someone conceals."""

    topic = "a thing slipped to them"
    pile: Pile
    giver: Who | None = None
    """None for the GM, and for an NPC whom the table has not met."""
    taken: bool = False
    no_room: bool = False


def gear_of(turn: Turn, character: Character) -> Gear:
    """As it now is, even if `character` is an older copy."""
    return turn.play.characters[character.id].gear


def require_room(turn: Turn, character: Character, more: Pile) -> None:
    gear = gear_of(turn, character)
    if kit.has_room(gear, more):
        return
    if kit.find(gear, more):
        raise Refusal(f"{character} can carry at most {kit.MOST_IN_A_PILE} of one thing.")
    verb = "conceals" if more.concealed else "carries"
    raise Refusal(f"{character} {verb} {limits.GEAR} things, the limit. One must go first.")


def receive(turn: Turn, character: Character, lots: Gear) -> None:
    require_room(turn, character, kit.pile_of(lots))
    turn.change(character, gear=kit.added(gear_of(turn, character), lots))


def take(turn: Turn, character: Character, pile: Pile) -> Gear:
    left, taken = kit.removed(gear_of(turn, character), pile)
    turn.change(character, gear=left)
    return taken


def plant(turn: Turn, victim: Character, lots: Gear, by: Who) -> None:
    planted = turn.play.characters[victim.id].planted
    if len(planted) + len(lots) > limits.GEAR:
        raise Refusal(f"{limits.GEAR} things are planted on {victim}, the limit. Take one away.")
    more = (Planted(lot, by) for lot in kit.turned(lots, concealed=False))
    turn.change(victim, planted=(*planted, *more))


def chosen(character: Character, typed: str, among: Iterable[Pile], count: int = 0) -> Pile:
    """`count` things, or the whole pile, by a label from a list that may be out of date."""
    name, concealed = kit.read_label(typed)
    held, like = list(among), Pile(name, concealed=concealed)
    pile = kit.printed_as(typed, held) or next(filter(like.holds, held), None)
    if pile is None:
        have = listed(kit.piles(character.gear)) or "nothing"
        wanted = quoted(str(like))
        raise Refusal(f"{character} does not have {wanted} now, so nothing was done. Has: {have}.")
    if not 0 <= count <= pile.count:
        raise Refusal(f"{character} has {pile.amount}. Choose from 1 to {pile.count}.")
    return replace(pile, count=count or pile.count)


def meant(typed: str, among: list[Pile], what: str) -> Pile:
    """The pile that a label, a name or a part of one means. Of two with one name, the open one."""
    if pile := kit.printed_as(typed, among):
        return pile
    name, concealed = kit.read_label(typed)
    fitting = [pile for pile in among if pile.concealed or not concealed]
    name = choose(name, {fold(pile.name): pile.name for pile in reversed(fitting)}.values(), what)
    return next(pile for pile in fitting if fold(pile.name) == fold(name))


def is_spare(turn: Turn, character: Character, pile: Pile) -> bool:
    """Whether these can go, and leave enough for the rolls that have been declared with them."""
    pledged = sum(map(pile.holds, turn.system.items_in_use(turn, character)))
    held = kit.find(gear_of(turn, character), pile)
    return held is not None and held.count - pile.count >= pledged


def require_spare(turn: Turn, character: Character, pile: Pile) -> None:
    if not is_spare(turn, character, pile):
        raise Refusal(f"{character} needs {quoted(pile.name)} for a roll that has not landed yet.")


def has_enough(turn: Turn, character: Character, item: Item | None) -> bool:
    """Whether one more roll can be made with it."""
    if item is None or not catalogue.is_consumable(turn.pack, item):
        return True
    return is_spare(turn, character, Pile(item.name, 1, item.concealed))


def require_enough(turn: Turn, character: Character, item: Item | None, *, more: int) -> None:
    """One grenade cannot be declared for two rolls. `more` counts those not yet declared."""
    if item and catalogue.is_consumable(turn.pack, item):
        require_spare(turn, character, Pile(item.name, more, item.concealed))


def show(turn: Turn, character: Character, pile: Pile) -> None:
    """Make a concealed pile open. It is listed last, so its place does not show when it was got."""
    lots = kit.turned(take(turn, character, pile), concealed=False)
    turn.change(character, gear=kit.added(gear_of(turn, character), lots))
    turn.announce_about(character, ItemShown(character.who, kit.pile_of(lots)))


def _still_held(turn: Turn, who: Who, item: Item) -> tuple[Character, Pile] | None:
    character = turn.play.characters.get(who.id)
    pile = character and (kit.find(character.gear, item) or kit.named(character.gear, item.name))
    return (character, replace(pile, count=1)) if character and pile else None


def require_one_left(turn: Turn, who: Who, item: Item | None) -> None:
    """For repeating a roll. By its name alone, a thing that is gone could be read as another."""
    if item and who.id in turn.play.characters and not _still_held(turn, who, item):
        raise Refusal(f"That needs {quoted(item.name)}, and {who.name} has none left.")


def show_for_use(turn: Turn, who: Who, item: Item | None) -> Item | None:
    """Show a concealed item that is about to be used in public. Gives it as an open one."""
    if item is None or not item.concealed:
        return item
    if (held := _still_held(turn, who, item)) and held[1].concealed:
        show(turn, *held)
    return replace(item, concealed=False)


def use_up(turn: Turn, who: Who, item: Item | None) -> Gear:
    """Remove the item if it is a consumable and still held. Returns what was removed."""
    if item and catalogue.is_consumable(turn.pack, item) and (held := _still_held(turn, who, item)):
        return take(turn, *held)
    return ()


def without_hidden_name(mark: Mark, item: Item | None) -> Mark:
    """The mark with a concealed item's name moved to `unpublished`, which Declassify leaves out."""
    if item is None or not item.concealed:
        return mark
    before, name, after = mark.what.rpartition(item.name)
    what = f"{before}something concealed{after}" if name else mark.what
    return replace(mark, what=what, unpublished=item.name)


def item_field(label: str, among: list[Pile], nothing: str) -> PickField:
    if not among:
        raise Refusal(nothing)
    shown = options(*kit.labels(among))
    over = len(among) > limits.OPTIONS
    hint = f"A list holds {limits.OPTIONS}. Drop some to reach the rest." if over else ""
    only = (shown[0].value,) if len(shown) == 1 else ()
    return PickField("item", label, shown, chosen=only, hint=hint)


def count_field(among: list[Pile]) -> tuple[TextField, ...]:
    several = any(pile.count > 1 for pile in among)
    return (TextField("count", "How many?", 3, value="1"),) if several else ()
