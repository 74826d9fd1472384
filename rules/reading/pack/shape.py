"""Converting typed TOML to the pack's schema. Spelling may vary, but a bad value is refused."""

import re
from collections.abc import Iterable

from msgspec import Meta
from msgspec import inspect as schema

from rules.base.replies import Refusal
from rules.reading.names import closest, fold, listed, quoted
from rules.reading.pack.plain_values import fit_plain, refuse_length

Path = tuple[str, ...]
PARAGRAPHS = Meta(extra={"lines": True})
"""Marks a text that keeps its line breaks."""


class Misfit(Exception):
    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(cause)
        self.path = path
        self.cause = cause


def bare(kind: schema.Type) -> schema.Type:
    """The type without its description, and without the None of an optional one."""
    if isinstance(kind, schema.Metadata):
        return bare(kind.type)
    if isinstance(kind, schema.UnionType) and len(choices := _choices(kind)) == 1:
        return bare(choices[0])
    return kind


def _choices(union: schema.UnionType) -> list[schema.Type]:
    return [kind for kind in union.types if not isinstance(kind, schema.NoneType)]


def fit(value: object, kind: schema.Type, path: Path = ()) -> object:
    """`value` in the schema's own spelling and types. Keys that are left out stay out."""
    try:
        return _fit(value, kind, path)
    except Refusal as refusal:
        raise Misfit(path, str(refusal)) from None


def _fit(value: object, kind: schema.Type, path: Path) -> object:
    match bare(kind):
        case schema.StructType(fields=fields):
            kinds = {field.name: field.type for field in fields}
            table = [(known_key(key, kinds, path), key, item) for key, item in _table(value, path)]
            _refuse_repeats([(name, key) for name, key, _ in table], path)
            return {name: fit(item, kinds[name], (*path, key)) for name, key, item in table}
        case schema.DictType(key_type=key_kind, value_type=item_kind):
            pairs = _table(value, path)
            _refuse_repeats([(fold(key), key) for key, _ in pairs], path)
            return {
                fit(key, key_kind, (*path, key)): fit(item, item_kind, (*path, key))
                for key, item in pairs
            }
        case schema.CollectionType(item_type=item_kind, min_length=fewest, max_length=most):
            refuse_length(len(items := _list(value)), fewest, most, "entries")
            return [fit(item, item_kind, path) for item in items]
        case schema.TupleType(item_types=places):
            refuse_length(len(items := _list(value)), len(places), len(places), "entries")
            return [fit(item, place, path) for item, place in zip(items, places, strict=True)]
        case schema.UnionType() as union:
            return _fit_any(value, _choices(union), path)
        case plain:
            extra = kind.extra if isinstance(kind, schema.Metadata) else None
            return fit_plain(value, plain, lines=bool(extra and extra.get("lines")))


def _fit_any(value: object, kinds: list[schema.Type], path: Path) -> object:
    """Text comes last, because a number would pass for one."""
    misfits = []
    for kind in sorted(kinds, key=lambda kind: isinstance(bare(kind), schema.StrType)):
        try:
            return fit(value, kind, path)
        except Misfit as misfit:
            misfits.append(misfit)
    raise max(misfits, key=lambda misfit: len(misfit.path))


def known_key(key: str, names: Iterable[str], path: Path) -> str:
    def squeezed(name: str) -> str:
        return re.sub(r"[ -]", "", fold(name)).replace("speciality", "specialty")

    known = list(names)
    for name in known:
        if squeezed(name) == squeezed(key):
            return name
    guess = closest(key, known)
    hint = f"Did you mean {guess}?" if guess else f"The keys here are {listed(known)}"
    raise Misfit((*path, key), f"is not a known key. {hint}")


def _table(value: object, path: Path) -> list[tuple[str, object]]:
    if not isinstance(value, dict):
        raise Misfit(path, "needs a table: a [heading] in single brackets, or { key = value }")
    return list(value.items())


def _refuse_repeats(keys: list[tuple[str, str]], path: Path) -> None:
    first: dict[str, str] = {}
    for same, key in keys:
        if first.setdefault(same, key) != key:
            raise Misfit((*path, key), f"is given twice, also as {quoted(first[same])}")


def _list(value: object) -> list[object]:
    if not isinstance(value, list):
        raise Refusal('needs a list in square brackets, such as ["one", "two"]')
    return value
