"""The GM's direct changes to a character."""

from collections.abc import Callable

from msgspec.structs import replace

from rules.base import limits
from rules.base.action import Action
from rules.base.replies import Receipt, Refusal, Reply
from rules.base.values import CLEARANCES, Who
from rules.characters import naming
from rules.characters.clones import give_reason
from rules.characters.sheets import introduce
from rules.kernel import cast, groups, jottings
from rules.kernel.character import Character
from rules.kernel.events import PlayerEvent, TableEvent
from rules.kernel.turn import Turn
from rules.reading.full_names import CLEARANCE_LETTERS
from rules.reading.names import adjusted, choose, fold, listed
from rules.reading.numbers import is_signed, read_whole
from rules.reading.statlines.options import stat_named

_WRITTEN = {"tic": limits.LINE, "background": limits.NOTE, "notes": limits.NOTE}
SHARED_STATS = ("name", "sector", "clearance", "clone", "clones", *_WRITTEN)
_CLEARANCE_MOVES = {"promote": 1, "up": 1, "demote": -1, "down": -1}


class Renamed(TableEvent, frozen=True):
    was: Who
    who: Who


class PublicChange(TableEvent, frozen=True):
    who: Who
    stat: str
    value: str
    others: tuple[Who, ...] = ()


class SheetChange(PlayerEvent, frozen=True):
    topic = "a change to their sheet"
    stat: str
    value: str


def stat_names(turn: Turn, character: Character) -> list[str]:
    return [*turn.system.stats(character), *SHARED_STATS]


class SetStat(Action, frozen=True):
    who: str
    stat: str
    value: str

    def apply(self, turn: Turn) -> Reply:
        if cast.is_several(turn, self.who):
            return self._for_each(turn, cast.find_many(turn, self.who, Character))
        character = cast.find(turn, self.who, Character)
        stat = stat_named(self.stat, stat_names(turn, character))
        if stat == "notes" and not self._clears:
            jottings.jot_about(turn, character, self.value)
            return Receipt(f"{character}: added to your jottings, for you alone.")
        turn.did("a change to", character.who, stat, public=not character.hidden)
        if stat == "notes":
            return _clear_notes(turn, character)
        if stat in _WRITTEN:
            return self._write(turn, character, stat)
        if stat not in SHARED_STATS:
            now = turn.system.set_stat(turn, character, stat, self.value)
            return Receipt(f"{character}: {stat} is now {now}.")
        if stat == "name":
            fields = naming.renamed(turn, character, self.value)
        else:
            fields = {stat: self._shared_value(character, stat)}
        others = [n for n, new in fields.items() if n != stat and new != getattr(character, n)]
        changed = turn.change(character, **fields)
        if stat == "name":
            changed = turn.change(character, may_rename=False, joined_as=None)
        if changed.who != character.who:
            turn.announce_about(character, Renamed(character.who, changed.who))
        now = ", ".join(f"{name} is now {getattr(changed, name)}" for name in (stat, *others))
        return Receipt(f"{changed}: {now}.")

    def _for_each(self, turn: Turn, characters: list[Character]) -> Reply:
        stat = stat_named(self.stat, stat_names(turn, characters[0]))
        if stat == "name" and characters[1:]:
            raise Refusal("Two characters cannot share a name. Rename them one at a time.")
        for character in characters:
            replace(self, who=character.id).apply(turn)
        titles = listed(groups.titles(characters))
        if stat == "notes" and not self._clears:
            return Receipt(f"{titles}: added to your jottings on each.")
        if stat == "notes":
            return Receipt(f"{titles}: your notes are cleared, and your jottings struck out.")
        is_loss = stat in _WRITTEN and any(getattr(each, stat) for each in characters)
        replaced = " It replaces what they had, which /undo brings back." if is_loss else ""
        return Receipt(f"{titles}: {stat} is set for each.{replaced}")

    @property
    def _clears(self) -> bool:
        return fold(self.value) in ("none", "-")

    def _write(self, turn: Turn, character: Character, stat: str) -> Reply:
        typed = "" if self._clears else self.value
        words = turn.words(typed, _WRITTEN[stat], f"The {stat}", lines=True)
        changed = turn.change(character, **{stat: words})
        done, was = f"{stat} {'saved' if words else 'removed'}", lost_texts(character, changed)
        if not character.seat:
            return Receipt(f"{character}: {done}, for you alone.{was}")
        turn.whisper(character.seat, turn.system.sheet(turn, changed))
        return Receipt(f"{character}: {done}. They have the sheet.{was}")

    def _shared_value(self, character: Character, stat: str) -> str | int:
        match stat:
            case "sector":
                return naming.checked_sector(self.value)
            case "clone":
                return adjusted(
                    self.value, character.clone, 1, character.clones, "The clone number"
                )
            case "clones":
                return adjusted(
                    self.value, character.clones, character.clone, limits.CLONES, "Clones"
                )
        typed = fold(self.value)
        move = read_whole(typed) if is_signed(typed) else _CLEARANCE_MOVES.get(typed)
        if move is None:
            return CLEARANCE_LETTERS.get(typed.upper()) or choose(
                self.value, CLEARANCES, "clearance"
            )
        level = CLEARANCES.index(character.clearance) + move
        if not 0 <= level < len(CLEARANCES):
            raise Refusal(f"There is no clearance beyond {CLEARANCES[-1 if move > 0 else 0]}.")
        return CLEARANCES[level]


def lost_texts(old: Character, new: Character) -> str:
    """For the end of a receipt: in full, each text that has been written over."""
    texts = ((stat, getattr(old, stat), getattr(new, stat)) for stat in _WRITTEN)
    lost = [
        f"\nThe old {stat}: “{was.text}”"
        for stat, was, now in texts
        if was and not (now and was.text in now.text)
    ]
    return "".join(lost) + "\n/undo brings that back." if lost else ""


def _clear_notes(turn: Turn, character: Character) -> Reply:
    """Those that came with their stats, and all that the GM has jotted since."""
    struck = jottings.strike_all(turn, character.id)
    if not (struck or character.notes):
        return Receipt(f"You have no notes on {character}.")
    was = lost_texts(character, turn.change(character, notes=None))
    way_back = f" Jottings, on their card, can put back the {struck} struck out." if struck else ""
    return Receipt(f"{character}: notes removed.{way_back}{was}")


class Rerolled(TableEvent, frozen=True):
    who: Who
    facts: tuple[str, ...]


class Reroll(Action, frozen=True):
    who: str

    def apply(self, turn: Turn) -> Reply:
        old = cast.find(turn, self.who, Character)
        if old.seat is None:
            raise Refusal("An NPC is not rolled. Change it with /character set.")
        if old.dead:
            raise Refusal(f"{old} is dead. Bring on the next clone first.")
        blank = Character(**old.common_fields())
        new = turn.put(turn.system.create(turn, replace(blank, gear=()), old))
        turn.did("the reroll of", old.who)
        turn.announce(Rerolled(new.who, turn.system.public_facts(new)))
        introduce(turn, new)
        return Receipt(f"{new} has been rolled afresh. The new stats are in your DMs and /inbox.")


class Presence(TableEvent, frozen=True):
    who: Who
    away: bool


class SetAway(Action, frozen=True):
    who: str
    away: bool | None = None

    def apply(self, turn: Turn) -> Reply:
        character = cast.find(turn, self.who, Character)
        away = not character.away if self.away is None else self.away
        if away == character.away:
            raise Refusal(f"{character} is already {'away' if away else 'here'}.")
        turn.change(character, away=away)
        turn.did("the absence of" if away else "the return of", character.who)
        turn.announce_about(character, Presence(character.who, away))
        if away:
            return Receipt(f"Nothing waits for {character} now. You can act for them with actor.")
        return Receipt(f"{character} is back.", fleeting=True)


class Impose(Action, frozen=True):
    """Hurt, heal, punish or pardon, with no roll."""

    who: str
    condition: str
    reason: str = ""

    def apply(self, turn: Turn) -> Reply:
        characters = cast.find_many(turn, self.who, Character)
        condition = choose(self.condition, turn.system.conditions(), "condition")
        reason = turn.words(self.reason, what="A reason")
        skipped = each_that_can(characters, lambda c: turn.system.impose(turn, c, condition))
        give_reason(turn, reason)
        for character in (c for c in characters if c.id not in skipped):
            turn.did("a ruling on", character.who, condition, public=not character.hidden)
        return Receipt(
            f"{listed(groups.titles(c for c in characters if c.id not in skipped))}: {condition}."
            + _skipping(characters, skipped),
            fleeting=not (skipped or any(c.hidden for c in characters)),
        )


def each_that_can(characters: list[Character], rule: Callable[[Character], object]) -> set[str]:
    """Apply a rule to each, and give the NPCs that it refused. It must refuse before any change."""
    refusals: dict[str, Refusal] = {}
    for character in characters:
        try:
            rule(character)
        except Refusal as refusal:
            refusals[character.id] = refusal
            if character.seat or len(refusals) == len(characters):
                raise
    return set(refusals)


def _skipping(characters: list[Character], skipped: set[str]) -> str:
    titles = groups.titles(c for c in characters if c.id in skipped)
    return f" It changes nothing for {listed(titles)}." if titles else ""
