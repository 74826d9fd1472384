"""A pack as commented TOML, and the difference between two packs."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import tomlkit
from msgspec import inspect as schema

from rules.base.replies import Refusal
from rules.base.values import Value
from rules.reading.pack.schema import Pack
from rules.reading.pack.table_schema import examples
from rules.reading.pack_file import syntax
from rules.reading.pack_file.reader import NAMED_PARTS, PARTS, SCHEMA, parts_of, refuse_oversize
from rules.reading.pack_file.shape import bare

_PREFACE = """\
# A Friend Computer pack. Edit it, then upload it with /game pack.
#
# Keep only the parts that you change, if you like: one whose [heading] you delete stays as it
# is. A part that you keep is replaced whole, so a line that you delete is gone. Take a part's
# name out of `replace`, and its entries are added to what the game already has.
"""
_SHORT = 80
_UNSAID: tuple[object, ...] = (None, "", {})


def write_pack(pack: Pack) -> str:
    parts = parts_of(pack)
    tables = {part: entries for part, entries in parts.items() if isinstance(entries, dict)}
    lines = [_PREFACE, f"replace = {_inline(NAMED_PARTS)}"]
    lines += _keys({part: value for part, value in parts.items() if part not in tables}, SCHEMA)
    for part, entries in tables.items():
        lines += ["", f"# {_description(PARTS[part])}", f"[{part}]"]
        lines += _long_entries(part, entries) if part in examples() else _keys(entries, PARTS[part])
    return "\n".join(lines) + "\n"


def refuse_unreadable(pack: Pack) -> None:
    """A pack that is merged from several files must still fit in the one that is handed out."""
    text = write_pack(pack)
    try:
        refuse_oversize(len(text.encode()))
        syntax.refuse_intricate(text)
    except Refusal:
        raise Refusal(
            "With what this game has already, that makes a pack too large for one file, so "
            "/game pack could not take back what it hands out. Remove some long entries."
        ) from None


def _keys(entries: dict[str, Any], kind: schema.Type) -> Iterator[str]:
    table = bare(kind)
    fields = table.fields if isinstance(table, schema.StructType) else ()
    notes = {field.name: _description(field.type) for field in fields}
    for name, entry in entries.items():
        if entry is not None:
            yield from [f"# {notes[name]}"] if notes.get(name) else []
            yield f"{tomlkit.key(name).as_string()} = {_inline(entry)}"


def _long_entries(part: str, entries: dict[str, Any]) -> list[str]:
    """Each under a heading of its own. With none, an example in comments."""
    if not entries:
        example = examples()[part].splitlines()
        return [
            "# An example. To use it, take the # off each line below.",
            *(f"# {line}" for line in example),
        ]
    lines = []
    for name, entry in entries.items():
        lines.append(f"[{part}.{tomlkit.key(name).as_string()}]")
        lines += [f"{k} = {_inline(item)}" for k, item in entry.items() if item not in _UNSAID]
    return lines


def _description(kind: schema.Type) -> str:
    extra = kind.extra_json_schema if isinstance(kind, schema.Metadata) else None
    return str((extra or {}).get("description", ""))


def _inline(value: Any, *, wrap: bool = True) -> str:
    if isinstance(value, dict):
        pairs = [
            f"{tomlkit.key(key).as_string()} = {_inline(item, wrap=False)}"
            for key, item in value.items()
            if item not in _UNSAID
        ]
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, list):
        text = f"[{', '.join(_inline(item, wrap=False) for item in value)}]"
    else:
        text = tomlkit.item(value).as_string()
    if wrap and isinstance(value, list) and len(text) > _SHORT:
        return "[\n" + "".join(f"    {_inline(item)},\n" for item in value) + "]"
    return text


class PartChange(Value, frozen=True):
    part: str
    added: tuple[str, ...]
    changed: tuple[str, ...]
    removed: tuple[str, ...]


def differences(old: Pack, new: Pack) -> tuple[PartChange, ...]:
    """What differs, as `name = value`; a removed entry by name alone; a long list by its items."""
    changes = []
    for (part, before), after in zip(parts_of(old).items(), parts_of(new).values(), strict=True):
        lines: dict[str, list[str]] = {"added": [], "changed": [], "removed": []}
        is_table = isinstance(before, dict) and isinstance(after, dict)
        for kind, line in _differing("" if is_table else part, before, after):
            lines[kind].append(line)
        if any(lines.values()):
            changes.append(PartChange(part, *map(tuple, lines.values())))
    return tuple(changes)


def _differing(name: str, before: Any, after: Any) -> Iterator[tuple[str, str]]:
    if before == after:
        return
    if after is None:
        yield "removed", name
    elif isinstance(before, dict) and isinstance(after, dict):
        for key in {**after, **before}:
            yield from _differing(f"{name}.{key}" if name else key, before.get(key), after.get(key))
    elif isinstance(before, list) and (items := _differing_items(name, before, after)):
        yield from items
    else:
        yield "added" if before is None else "changed", f"{name} = {_inline(after, wrap=False)}"


def _differing_items(name: str, before: list[Any], after: Any) -> list[tuple[str, str]]:
    """None for short lists, which are shown whole, or if only the order differs."""
    old, new = (
        Counter(_inline(item, wrap=False) for item in items)
        for items in (before, after if isinstance(after, list) else [after])
    )
    if max(len(", ".join(items.elements())) for items in (old, new)) <= _SHORT:
        return []
    only = {"added": new - old, "removed": old - new}
    return [(kind, f"{name}: {item}") for kind in only for item in only[kind].elements()]
