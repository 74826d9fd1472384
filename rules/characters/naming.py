"""Giving a character a name."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import chain

from rules.base import limits
from rules.base.replies import Refusal
from rules.kernel import groups
from rules.kernel.cast import EVERYONE
from rules.kernel.character import Character
from rules.kernel.dice import pick
from rules.kernel.turn import Turn
from rules.reading import nicknames
from rules.reading.full_names import FullName, name_in_nickname, split_name
from rules.reading.names import clean_text, fold, look_alike, quoted, within

_RESERVED = {"gm", "the gm", *EVERYONE} - {"@everyone"}
_SPARE_NAMES = (
    "Pat", "Lee", "Kit", "Max", "Val", "Dot", "Gus", "Ida", "Ned", "Roz", "Sal", "Tex", "Una",
)  # fmt: skip
_MISTYPED_SECTOR = re.compile(r"-(?:IR|UV|[ROYGBIVU])-([A-Z]{2}|[A-Z]{4,5})-[0-9]{1,2}\.?$")


def _taken(turn: Turn, but: str = "", *, hidden_too: bool = False) -> set[str]:
    """For a player, hidden NPCs do not count: a refusal would give them away."""
    return {
        c.name
        for c in turn.play.characters.values()
        if c.id != but and (hidden_too or not c.hidden)
    }


def _twin(name: str, others: Iterable[str]) -> str | None:
    return next((other for other in others if look_alike(name, other)), None)


def split_full_name(typed: str) -> tuple[str, str]:
    """The name and sector in `Ann-R-ZAP-1`, or the name alone."""
    full = split_name(typed)
    return full.name, full.sector


def checked_form(typed: str, longest: int) -> str:
    """A name that is usable, whether or not it is free."""
    name = clean_text(typed, longest, "A name")
    if not any(letter.isprintable() and not letter.isspace() for letter in fold(name)):
        raise Refusal("A name needs at least one visible character.")
    if "," in name:
        raise Refusal("A name cannot hold a comma: commas separate names in a list.")
    if _twin(name, _RESERVED):
        raise Refusal(f"{quoted(name)} means something else in commands. Choose another name.")
    return name


def checked_name(turn: Turn, typed: str, *, of: str = "", longest: int = limits.NAME) -> str:
    name = checked_form(typed, longest)
    if twin := _twin(name, _taken(turn, but=of, hidden_too=turn.is_gm)):
        alike = "" if fold(twin) == fold(name) else ", which looks the same"
        raise Refusal(f"There is already someone called {twin}{alike}. Choose another name.")
    return name


def same_number(turn: Turn, name: str, of: str = "") -> Character | None:
    """An NPC of another name that has this one's number in its group: `Guard 1`, for `Guard`."""
    stem, number = groups.split(name)
    group = groups.members(stem, (c for c in turn.characters(Character) if c.id != of))
    alike = (c for c in group if groups.number_of(c) == (number or 1))
    return next((c for c in alike if fold(c.name) != fold(name)), None)


def require_own_number(turn: Turn, name: str, of: str = "") -> None:
    """For an NPC. Two of one number could not be told apart in `Guard 1-3`."""
    if other := same_number(turn, name, of):
        raise Refusal(f"{quoted(name)} would be taken for {other.name}. Choose another number.")


def free_name(turn: Turn, wanted: str) -> str:
    """A usable name as close as possible to one that nobody chose, such as a Discord name."""
    nickname = "".join(filter(str.isprintable, clean_text(wanted[:100], 100, "A name")))
    return unused_name(turn, name_in_nickname(nickname).name[: limits.NAME] or "Citizen")


def names_to_offer(turn: Turn, nickname: str, account: str, but: str = "") -> list[str]:
    """None if the nickname will do. Otherwise a good name, and then its own if that is usable."""
    unavailable = _taken(turn, but) | _RESERVED
    own = name_in_nickname(nickname).name
    is_usable = own.isprintable() and 0 < len(own) <= limits.NAME and not _twin(own, unavailable)
    if is_usable and nicknames.is_good(own):
        return []
    ideas = chain(nicknames.names_in(nickname), nicknames.names_in(account), _SPARE_NAMES)
    good = next((n for n in ideas if not _twin(n, unavailable)), unused_name(turn, "Citizen"))
    return [good, own] if is_usable and fold(own) != fold(good) else [good]


def unused_name(turn: Turn, name: str) -> str:
    """The name itself or, if someone has it, the name with a number."""
    stem = name[: limits.NAME - 2]
    unavailable = _taken(turn) | _RESERVED
    tries = [name, *(f"{stem}{number}" for number in range(2, 2 + len(unavailable)))]
    return next(name for name in tries if not _twin(name, unavailable))


def checked_sector(typed: str) -> str:
    plain = fold(typed).upper()
    sector = plain if plain.isascii() else unicodedata.normalize("NFC", typed.strip()).upper()
    if len(sector) != 3 or not sector.isalpha():
        raise Refusal(f"A sector is three letters, such as ZAP, not {quoted(typed)}.")
    return sector


def refuse_mistyped_sector(typed: str) -> None:
    """`Bo-R-ZAPP-1` would be a name, and get a second suffix."""
    if found := _MISTYPED_SECTOR.search(typed.strip()):
        checked_sector(found[1])


def not_honoured(wanted: FullName) -> str:
    """What to tell a newcomer whose name claims a clearance or a clone that they do not get."""
    claims = [
        f"{wanted.clearance} clearance" if wanted.clearance not in (None, "Red") else "",
        f"clone {wanted.clone}" if wanted.clone not in (None, 1) else "",
    ]
    asked = " and ".join(filter(None, claims))
    return asked and f"Everyone starts at Red as clone 1. Only the GM can give you {asked}."


def renamed(turn: Turn, character: Character, typed: str) -> dict[str, str | int]:
    """The fields that a new name sets: all four in `Kil-O-WAT-1`."""
    refuse_mistyped_sector(typed)
    full = split_name(typed)
    longest = limits.NAME if character.seat else limits.NPC_NAME
    if not character.seat:
        require_own_number(turn, full.name, character.id)
    if character.seat and full.clone:
        within(full.clone, 1, character.clones, "The clone number")
    fields: dict[str, str | int | None] = {
        "name": checked_name(turn, full.name, of=character.id, longest=longest),
        "clearance": full.clearance,
        "sector": full.sector and checked_sector(full.sector),
        "clone": full.clone,
        "clones": max(character.clones, full.clone or 1),
    }
    return {name: value for name, value in fields.items() if value}


def blank_character(turn: Turn, seat: str, name: str, sector: str) -> Character:
    return Character(
        id=turn.new_ref(),
        name=name,
        sector=sector or pick(turn.dice, turn.pack.lists.sectors),
        seat=seat,
        clones=turn.pack.house.clones,
    )
