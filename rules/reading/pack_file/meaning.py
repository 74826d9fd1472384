"""What the words in a pack mean: codes, and names that point at other entries."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
from msgspec.structs import replace

from rules.base import limits
from rules.base.replies import Refusal
from rules.reading.codes import (
    Armour,
    Weapon,
    looks_like_code,
    parse_armour,
    parse_code,
    parse_weapon,
)
from rules.reading.full_names import split_name
from rules.reading.names import candidates, choose, exact, only, quoted
from rules.reading.pack.parts import MOST_WARES
from rules.reading.pack.schema import Pack
from rules.reading.pack_file.shape import Misfit
from rules.reading.spelling import SKILL_NAMES, NameIndex
from rules.reading.statlines.findings import Findings
from rules.reading.statlines.gear import read_item
from rules.reading.statlines.model import GearLine

SYSTEM_CHECKS: list[Callable[[dict[str, Any]], None]] = []
"""Each system adds the check of its own parts."""


def named_weapon(pack: Pack, typed: str) -> tuple[str, Weapon]:
    """A listed weapon, a code, or both as in `Hand flamer (S3K energy)`, and its public name."""
    return _weapon(typed, Findings(pack))


def named_armour(pack: Pack, typed: str) -> tuple[str, Armour]:
    """A listed armour, a code, or both as in `Kevlar (I3)`, and its public name."""
    return _armour(typed, Findings(pack))


def coded_item(typed: str, findings: Findings, *, worn: bool = False) -> GearLine:
    """A name and codes, where there is no place for anything else that is said about it."""
    item = read_item(" ".join(typed.split()), 0, findings, worn=worn) or GearLine(typed)
    if item.truth or item.concealed or item.count > 1:
        raise Refusal(
            f"{quoted(typed)} holds more than a name and a code. Write it like this: "
            f"{'Foil hat (E2)' if worn else 'Hand flamer (S3K energy)'}."
        )
    return item


def weapon_text(name: str, weapon: Weapon) -> str:
    """As `named_weapon` reads it."""
    codes = f"({weapon}, {weapon.specialty})"
    return codes if name == f"{weapon.code} weapon" else f"{name} {codes}"


def armour_text(name: str, armour: Armour) -> str:
    """As `named_armour` reads it."""
    return str(armour) if name == f"{armour} armour" else f"{name} ({armour})"


def _weapon(typed: str, findings: Findings) -> tuple[str, Weapon]:
    listed = findings.pack.weapons
    if typed not in listed and not exact(typed, listed):
        if looks_like_code(typed) and "," not in typed:
            weapon = parse_weapon(typed)
            return f"{weapon.code} weapon", weapon
        if not _begins_a_name(typed, listed):
            item = coded_item(f"({typed})" if looks_like_code(typed) else typed, findings)
            if item.weapon:
                return item.name, item.weapon
    name = choose(typed, listed, "weapon or code such as S3K")
    return name, listed[name].weapon


def _armour(typed: str, findings: Findings) -> tuple[str, Armour]:
    listed = findings.pack.armour
    if typed not in listed and not exact(typed, listed):
        if re.fullmatch(r"\s*([A-Za-z]?\s*[0-9]+|[0-9]+[\s,(].*)\s*", typed):
            armour = parse_armour(typed)
            return f"{armour} armour", armour
        if not _begins_a_name(typed, listed):
            item = coded_item(typed, findings, worn=True)
            if item.armour:
                return item.name, item.armour
    name = choose(typed, listed, "armour or code such as E1")
    return name, parse_armour(listed[name])


def _begins_a_name(typed: str, names: Iterable[str]) -> bool:
    return bool(candidates(typed, names, lambda name: [name]))


def listed_codes(pack: Pack, name: str) -> tuple[Weapon | None, Armour | None]:
    """What the pack says of exactly this name. Its catalogue comes after its weapons and armour."""
    ware = pack.catalogue.get(name)
    weapon = named_weapon(pack, name)[1] if name in pack.weapons else None
    if ware and ware.weapon and not weapon:
        weapon = replace(parse_weapon(ware.weapon), specialty=ware.specialty or "Violence")
    armour = pack.armour.get(name) or (ware.armour if ware else "")
    return weapon, parse_armour(armour) if armour else None


@contextmanager
def blamed_on(*path: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Misfit(path, f"is wrong. {refusal}") from None


def listed_name(typed: str, names: Iterable[str], what: str) -> str:
    known = list(names)
    return exact(typed, known) or NameIndex(known).find(typed) or only(typed, [], known, what)


def settle_spelling(parts: dict[str, Any]) -> None:
    """Check every code and name in a whole pack, and rewrite each in its one spelling."""
    _settle_arms(parts)
    _settle_catalogue(parts["catalogue"])
    house, lists = parts["house"], parts["lists"]
    for key in ("weapon", "unarmed"):
        with blamed_on("house", key):
            house[key] = listed_name(house[key], parts["weapons"], "weapon")
    with blamed_on("house", "own_words_charge"):
        house["own_words_charge"] = str(parse_code(house["own_words_charge"], "treason"))
    if not all(re.fullmatch("[A-Za-z]{3}", sector) for sector in lists["sectors"]):
        raise Misfit(("lists", "sectors"), "needs exactly three letters in each sector")
    lists["sectors"] = [sector.upper() for sector in lists["sectors"]]
    for settle in SYSTEM_CHECKS:
        settle(parts)
    _settle_npcs(parts)


def _settle_arms(parts: dict[str, Any]) -> None:
    for name, weapon in parts["weapons"].items():
        with blamed_on("weapons", name, "code"):
            parsed = parse_weapon(weapon["code"])
            if parsed.area:
                weapon["area"] = True
            if not re.sub(r"[ (),]|AREA", "", weapon["code"].upper()).endswith(str(parsed.code)):
                if weapon.get("type", "energy") not in ("energy", parsed.type):
                    cause = f"says {parsed.type}, but its type says {weapon['type']}"
                    raise Misfit(("weapons", name, "code"), cause)
                weapon["type"] = parsed.type
            weapon["code"] = str(parsed.code)
        with blamed_on("weapons", name, "specialty"):
            weapon["specialty"] = _skill(weapon.get("specialty", "Violence"), "specialty")
    for name, code in parts["armour"].items():
        with blamed_on("armour", name):
            parts["armour"][name] = str(parse_armour(code))
    for name, code in parts["charges"].items():
        with blamed_on("charges", name):
            parts["charges"][name] = str(parse_code(code, "treason"))


def _settle_catalogue(wares: dict[str, Any]) -> None:
    if len(wares) > MOST_WARES:
        raise Misfit(("catalogue",), f"may have at most {MOST_WARES} things, and has {len(wares)}")
    spellings: dict[str, Callable[[str], object]] = {
        "weapon": parse_weapon,
        "armour": parse_armour,
        "specialty": lambda typed: _skill(typed, "specialty"),
    }
    for name, ware in wares.items():
        for key, spelt in spellings.items():
            with blamed_on("catalogue", name, key):
                if ware.get(key):
                    ware[key] = str(spelt(ware[key]))


def _settle_npcs(parts: dict[str, Any]) -> None:
    findings = Findings(msgspec.convert(parts, Pack, str_keys=True))
    weapons, armours = findings.names("weapons"), findings.names("armour")
    for name, npc in parts["npcs"].items():
        if len(split_name(name).name) > limits.NPC_NAME or "," in name:
            cause = f"needs a name of at most {limits.NPC_NAME} letters, no commas"
            raise Misfit(("npcs", name), cause)
        with blamed_on("npcs", name, "weapon"):
            if typed := npc.get("weapon"):
                npc["weapon"] = weapons.find(typed) or _unlisted_weapon(typed, findings)
        with blamed_on("npcs", name, "armour"):
            if typed := npc.get("armour"):
                npc["armour"] = armours.find(typed) or _unlisted_armour(typed, findings)
        with blamed_on("npcs", name, "ranks"):
            ranks = npc.get("ranks", {})
            npc["ranks"] = {_skill(skill, "skill"): rank for skill, rank in ranks.items()}
            if len(npc["ranks"]) < len(ranks):
                raise Refusal("One skill is given twice, in two spellings.")


def _skill(typed: str, what: str) -> str:
    return SKILL_NAMES.find(typed) or only(typed, [], SKILL_NAMES.all, what)


def _unlisted_weapon(typed: str, findings: Findings) -> str:
    if looks_like_code(typed):
        return str(parse_weapon(typed))
    item = coded_item(typed, findings)
    if item.weapon is None:
        return listed_name(typed, findings.pack.weapons, "weapon")
    return weapon_text(item.name, item.weapon)


def _unlisted_armour(typed: str, findings: Findings) -> str:
    item = coded_item(typed, findings, worn=True) if re.search("[A-Za-z]{2}.* ", typed) else None
    return armour_text(item.name, item.armour) if item and item.armour else str(parse_armour(typed))
