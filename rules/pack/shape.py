"""Fitting what was typed to the pack's schema: forgiving of form, strict about meaning."""

import re
import unicodedata
from collections.abc import Iterable

from msgspec import inspect as schema

from rules.names import closest, fold, listed, quoted

Path = tuple[str, ...]
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}


class Misfit(Exception):
    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(cause)
        self.path = path
        self.cause = cause


def bare(kind: schema.Type) -> schema.Type:
    """The type without its description, and without the None of an optional one."""
    if isinstance(kind, schema.Metadata):
        return bare(kind.type)
    return bare(kind.types[0]) if isinstance(kind, schema.UnionType) else kind


def fit(value: object, kind: schema.Type, path: Path = ()) -> object:
    """`value` in the schema's own spelling and types. Keys that are left out stay out."""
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
        case schema.VarTupleType(item_type=item_kind, min_length=fewest, max_length=most):
            if not isinstance(value, list):
                raise Misfit(path, 'needs a list in square brackets, such as ["one", "two"]')
            _refuse_length(len(value), fewest, most, "entries", path)
            return [fit(item, item_kind, path) for item in value]
        case simple:
            return _fit_simple(value, simple, path)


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


def _refuse_length(size: int, fewest: int | None, most: int | None, unit: str, path: Path) -> None:
    if size < (fewest or 0):
        raise Misfit(path, "is empty" if fewest == 1 else f"needs at least {fewest} {unit}")
    if most is not None and size > most:
        raise Misfit(path, f"may have at most {most} {unit}, and has {size}")


def _fit_simple(value: object, kind: schema.Type, path: Path) -> object:
    if not isinstance(value, str | int | float):
        raise Misfit(path, "needs one plain value, not a list, table or date")
    text = " ".join(unicodedata.normalize("NFC", str(value)).replace("\u200b", "").split())
    match kind:
        case schema.IntType(ge=low, le=high):
            digits = re.fullmatch(r"([+-]?[0-9]{1,9})(\.0)?", text)
            if not digits or not (low or 0) <= int(digits[1]) <= (high or 0):
                raise Misfit(path, f"needs a whole number from {low} to {high}, not {quoted(text)}")
            return int(digits[1])
        case schema.BoolType():
            if text.lower() not in _TRUTHS:
                raise Misfit(path, f"needs true or false, not {quoted(text)}")
            return _TRUTHS[text.lower()]
        case schema.LiteralType(values=allowed):
            if text.lower() not in allowed:
                choices = listed(choice for choice in allowed if choice)
                raise Misfit(path, f"needs one of {choices}, not {quoted(text)}")
            return text.lower()
        case _:
            assert isinstance(kind, schema.StrType)
            if isinstance(value, bool) or re.search(r"[\x00-\x1f\x7f\u202a-\u202e]", text):
                raise Misfit(path, "needs plain text in quotes")
            _refuse_length(len(text), kind.min_length, kind.max_length, "characters", path)
            return text
