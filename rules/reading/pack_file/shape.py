"""Converting typed TOML to the pack's schema. Spelling may vary, but a bad value is refused."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

from msgspec import inspect as schema

from rules.base.replies import Refusal
from rules.reading import numbers
from rules.reading.names import closest, fold, listed, quoted

Path = tuple[str, ...]
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}
_FRACTION = re.compile(r"[+-]?[0-9]{0,18}\.?[0-9]{1,18}(?:[Ee][+-]?[0-9]{1,2})?")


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


def fit_plain(value: object, kind: schema.Type, *, lines: bool = False) -> object:
    """A refusal's text follows the key's name. Other types are left for msgspec to convert."""
    match kind:
        case schema.IntType():
            return _whole(_text(value), kind)
        case schema.FloatType():
            return _fraction(_text(value), kind)
        case schema.BoolType():
            if (text := _text(value)).lower() not in _TRUTHS:
                raise Refusal(f"needs true or false, not {quoted(text)}")
            return _TRUTHS[text.lower()]
        case schema.LiteralType(values=allowed):
            return _one_of(_text(value), allowed)
        case schema.EnumType(cls=members):
            return _one_of(_text(value), tuple(member.value for member in members))
        case schema.StrType():
            return _string(value, kind, lines=lines)
    return value


def refuse_length(size: int, fewest: int | None, most: int | None, unit: str) -> None:
    if size < (fewest or 0):
        raise Refusal("is empty" if fewest == 1 else f"needs at least {fewest} {unit}")
    if most is not None and size > most:
        raise Refusal(f"may have at most {most} {unit}, and has {size}")


def _text(value: object, *, lines: bool = False) -> str:
    if not isinstance(value, str | int | float | Decimal):
        raise Refusal("needs one plain value, not a list, table or date")
    if isinstance(value, int) and value.bit_length() > 1000:
        raise Refusal("holds a number that is far too long")
    text = unicodedata.normalize("NFC", str(value)).replace("\u200b", "")
    if not lines:
        return " ".join(text.split())
    tidy = "\n".join(" ".join(line.split()) for line in text.strip().splitlines())
    return re.sub(r"\n{3,}", "\n\n", tidy)


def _string(value: object, kind: schema.StrType, *, lines: bool) -> str:
    text = _text(value, lines=lines)
    if isinstance(value, bool) or re.search(r"[\x00-\x09\x0b-\x1f\x7f\u202a-\u202e]", text):
        raise Refusal("needs plain text in quotes")
    # A blank line counts as the one space that it would be in a text without paragraphs.
    refuse_length(len(text) - text.count("\n\n"), kind.min_length, kind.max_length, "characters")
    return text if len(text) <= (kind.max_length or len(text)) else text.replace("\n\n", "\n")


def _one_of(text: str, allowed: tuple[object, ...]) -> object:
    for choice in allowed:
        if fold(str(choice)) == fold(text):
            return choice
    choices = listed(choice for choice in allowed if choice != "")
    raise Refusal(f"needs one of {choices}, not {quoted(text)}")


def _whole(text: str, kind: schema.IntType) -> int:
    number = numbers.read_whole(text)
    if number is None and _FRACTION.fullmatch(text) and not numbers.advice(text):
        number = int(Decimal(text)) if Decimal(text) == int(Decimal(text)) else None
    if number is None or not _in_range(number, kind):
        raise Refusal(
            f"needs a whole number{_range(kind)}, not {quoted(text)}.{numbers.advice(text)}"
        )
    return number


def _fraction(text: str, kind: schema.FloatType) -> float:
    if not _FRACTION.fullmatch(text) or not _in_range(float(text), kind):
        raise Refusal(f"needs a number{_range(kind)}, not {quoted(text)}")
    return float(text)


def _in_range(number: float, kind: schema.IntType | schema.FloatType) -> bool:
    return (
        (kind.ge is None or number >= kind.ge)
        and (kind.gt is None or number > kind.gt)
        and (kind.le is None or number <= kind.le)
        and (kind.lt is None or number < kind.lt)
    )


def _range(kind: schema.IntType | schema.FloatType) -> str:
    if kind.ge is not None and kind.le is not None:
        return f" from {kind.ge} to {kind.le}"
    bounds = {"at least": kind.ge, "above": kind.gt, "at most": kind.le, "below": kind.lt}
    words = " and ".join(f"{word} {bound}" for word, bound in bounds.items() if bound is not None)
    return words and f" that is {words}"
