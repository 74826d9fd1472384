"""Weapons and NPCs written as they are in a mission: `Mop = "S5K impact"`, or a stat line."""

from typing import Any

from msgspec.structs import replace

from rules.base import limits
from rules.base.replies import Refusal
from rules.reading.codes import DAMAGE_TYPES
from rules.reading.names import fold, quoted
from rules.reading.pack.schema import Pack
from rules.reading.pack_file.meaning import armour_text, blamed_on, coded_item, weapon_text
from rules.reading.pack_file.shape import Path
from rules.reading.statlines.findings import Findings
from rules.reading.statlines.model import StatBlock
from rules.reading.statlines.reader import read_text


def _entries(typed: dict[str, Any], part: str) -> list[tuple[dict[str, Any], Path]]:
    tables = [(key, table) for key, table in typed.items() if fold(key) == part]
    return [(t, (key, name)) for key, t in tables if isinstance(t, dict) for name in t]


def expand_weapons(typed: dict[str, Any], pack: Pack) -> None:
    """Write only the fields that the text gives, so that a listed weapon keeps its others."""
    findings = Findings(pack)
    for table, path in _entries(typed, "weapons"):
        if isinstance(text := table[path[1]], str):
            with blamed_on(*path):
                details = text.replace("(", " ").replace(")", " ")
                weapon = coded_item(f"({details})", findings).weapon
                if weapon is None:
                    raise Refusal(f"{quoted(text)} is not a code such as S3K or S5K impact.")
            entry = table[path[1]] = {"code": str(weapon.code)}
            if any(kind in fold(text) for kind in DAMAGE_TYPES):
                entry["type"] = weapon.type
            if weapon.specialty != "Violence":
                entry["specialty"] = weapon.specialty


def take_stat_lines(typed: dict[str, Any]) -> dict[Path, str]:
    """They are read last, since they may name a weapon that the same file adds."""
    lines = {}
    for table, path in _entries(typed, "npcs"):
        entry = table[path[1]]
        if isinstance(entry, str):
            lines[path], table[path[1]] = entry, {}
        elif isinstance(entry, dict):
            for key in [key for key in entry if fold(key) == "ranks"]:
                if isinstance(entry[key], str):
                    lines[path] = entry.pop(key)
    return lines


def npcs_from(lines: dict[Path, str], pack: Pack) -> dict[str, Any]:
    findings, npcs = Findings(pack), {}
    for path, text in lines.items():
        with blamed_on(*path):
            if len(text) > limits.LIST:
                raise Refusal(f"A stat line may be at most {limits.LIST:,} characters long.")
            npcs[path[1]] = _npc(read_text(" ".join(text.split()), findings))
    return {"npcs": npcs}


def _npc(block: StatBlock) -> dict[str, Any]:
    if block.notes:
        raise Refusal(f"{quoted(block.notes)} is not a stat such as Violence 10.")
    weapons = [weapon_text(item.name, item.weapon) for item in block.gear if item.weapon]
    armour = [armour_text(item.name, item.armour) for item in block.gear if item.armour]
    plain = all(
        bool(item.weapon) != bool(item.armour)
        and (item.count, item.concealed, item.truth) == (1, False, "")
        for item in block.gear
    )
    held = ("skills", "other_skills", "specialties", "power", "access", "gear")
    rest = replace(block, **{field: getattr(StatBlock(), field) for field in held})
    if rest != StatBlock() or not plain or max(len(weapons), len(armour)) > 1:
        raise Refusal(
            "A pack's NPC has ranks, Power, Access, one weapon and one armour. For more, write "
            "it in a mission or use /character paste."
        )
    fields = {
        "skills": block.other_skills,
        "power": block.power,
        "access": block.access,
        "weapon": next(iter(weapons), None),
        "armour": next(iter(armour), None),
        "ranks": {**block.skills, **{each.name: each.rank for each in block.specialties}} or None,
    }
    return {name: value for name, value in fields.items() if value is not None}
