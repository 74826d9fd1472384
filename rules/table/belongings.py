"""Issuing gear, and taking it away."""

from rules import cast, limits
from rules.action import Action
from rules.character import Character
from rules.events import TableEvent
from rules.gear import Item
from rules.names import choose, clean_text, fold
from rules.replies import Receipt, Refusal, Reply
from rules.turn import Turn
from rules.values import Who


class GearChanged(TableEvent, frozen=True):
    who: Who
    item: str
    taken: bool = False


def issue(turn: Turn, character: Character, item: Item) -> None:
    """Hand over an item. It replaces one of the same name."""
    carried = turn.play.characters[character.id].gear
    kept = tuple(other for other in carried if fold(other.name) != fold(item.name))
    if len(kept) >= limits.GEAR:
        raise Refusal(f"{character} carries {limits.GEAR} things, the limit. Take one away first.")
    turn.change(character, gear=(*kept, item))
    turn.announce_about(character, GearChanged(character.who, item.name))


def confiscate(turn: Turn, character: Character, name: str) -> None:
    carried = turn.play.characters[character.id].gear
    turn.change(character, gear=tuple(item for item in carried if item.name != name))
    turn.announce_about(character, GearChanged(character.who, name, taken=True))


class Give(Action, frozen=True):
    who: str
    item: str
    truth: str = ""
    weapon: str = ""
    armour: str = ""
    take: bool = False

    def apply(self, turn: Turn) -> Reply:
        characters = cast.find_many(turn, self.who, Character)
        typed = clean_text(self.item, limits.TITLE, "An item's name")
        if not typed:
            raise Refusal("Give the item a name.")
        lines = []
        for character in characters:
            if self.take:
                carried = [item.name for item in character.gear]
                name = choose(typed, carried, f"item that {character} carries")
                confiscate(turn, character, name)
                lines.append(f"Taken from {character}: {name}.")
            else:
                truth = turn.words(self.truth, what="The truth")
                item = turn.system.make_item(turn, self, Item(typed, truth))
                issue(turn, character, item)
                codes = "".join(f" ({code})" for code in (item.weapon, item.armour) if code)
                lines.append(f"Given to {character}: {item.name}{codes}.")
        turn.did("a change of gear", detail=typed)
        return Receipt(" ".join(lines))
