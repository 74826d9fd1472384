"""Short hashes of values. Buttons on Discord hold them, so a value's hash never changes.

A field that has its default is left out, as it is in storage. So a new field changes no hash.
"""

import hashlib
from collections.abc import Iterator, Mapping
from functools import cache

from msgspec import NODEFAULT, Struct
from msgspec.structs import fields

_ALWAYS_HASHED = {
    "CastMember": "count",
    "Draw": "quarrels shuffle",
    "Drawn": "repeat",
    "Judgement": "orders",
    "NpcEntry": "stats",
    "Obstacle": "count",
    "Prototype": "pitch",
    "PublicVerdict": "measures fine remarks",
    "QuarrelEntry": "about",
    "QuarrelSide": "done aim",
    "Who": "clearance sector clone",
    "Words": "by from_note from_chat",
    "WrittenScene": "location_is_heading tension cast",
}
"""Posted buttons hold hashes with these defaults in them. Never add to it."""


def hash_of(value: object, size: int = 4) -> str:
    """`size` is in bytes, of which each gives two characters."""
    return hashlib.blake2s(_spelt(value).encode(), digest_size=size).hexdigest()


def key_of(*parts: object) -> str:
    return hash_of(parts)


def _spelt(value: object) -> str:
    match value:
        case str() | int() | None:
            return repr(value)  # Python's own literals, which no change here can alter.
        case tuple():
            return f"({', '.join(map(_spelt, value))}{',' if len(value) == 1 else ''})"
        case list():
            return f"[{', '.join(map(_spelt, value))}]"
        case Mapping():
            return f"{{{', '.join(f'{_spelt(k)}: {_spelt(v)}' for k, v in value.items())}}}"
        case Struct():
            return f"{type(value).__name__}({', '.join(_spelt_fields(value))})"
    raise TypeError(f"A {type(value).__name__} has no stable hash.")


def _spelt_fields(struct: Struct) -> Iterator[str]:
    for name, left_out in _defaults(type(struct)).items():
        if (value := getattr(struct, name)) != left_out:
            yield f"{name}={_spelt(value)}"


@cache
def _defaults(kind: type[Struct]) -> dict[str, object]:
    defaults = {
        field.name: field.default if field.default_factory is NODEFAULT else field.default_factory()
        for field in fields(kind)
    }
    return defaults | dict.fromkeys(_ALWAYS_HASHED.get(kind.__name__, "").split(), NODEFAULT)
