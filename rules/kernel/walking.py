"""Finding and changing what lies anywhere inside a stored value."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, cast

from msgspec import Struct
from msgspec.structs import replace

from rules.base.values import T, Who, Words
from rules.kernel.character import Character

_REDACTED = {"name": "Redacted", "sector": "XXX"}
_DELETED = "[deleted]"


def _fields(struct: Struct) -> dict[str, Any]:
    return {name: getattr(struct, name) for name in struct.__struct_fields__}


def everything_in(value: object, *, but_gm_only: bool = False) -> Iterator[object]:
    """The value, and all that it holds. `Words` are not taken apart."""
    yield value
    held: Iterable[object] = ()
    if isinstance(value, Struct) and not isinstance(value, Words):
        skipped = getattr(value, "gm_only_fields", ()) if but_gm_only else ()
        held = (part for name, part in _fields(value).items() if name not in skipped)
    elif isinstance(value, Mapping):
        held = (*value.keys(), *value.values())
    elif isinstance(value, tuple):
        held = value
    for part in held:
        yield from everything_in(part, but_gm_only=but_gm_only)


def words_in(value: object) -> Iterator[Words]:
    """Except those in a struct's `gm_only_fields`."""
    return (part for part in everything_in(value, but_gm_only=True) if isinstance(part, Words))


def blanked(value: T, ids: frozenset[str]) -> T:
    """`value` without the words of these seats or the names of these characters."""
    return cast("T", _blanked(value, ids))


def _blanked(value: Any, ids: frozenset[str]) -> Any:
    if isinstance(value, Words):
        return Words(_DELETED) if value.by in ids else value
    if isinstance(value, Who | Character) and value.id in ids:
        value = replace(value, **_REDACTED)
    if isinstance(value, Struct):
        return replace(value, **_blanked(_fields(value), ids))
    if isinstance(value, tuple):
        return tuple(_blanked(item, ids) for item in value)
    if isinstance(value, Mapping):
        return {key: _blanked(item, ids) for key, item in value.items()}
    return value
