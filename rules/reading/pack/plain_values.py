"""Fitting one plain value, such as a number or a text, to its type in the pack's schema."""

import re
import unicodedata
from decimal import Decimal

from msgspec import inspect as schema

from rules.base.replies import Refusal
from rules.reading import numbers
from rules.reading.names import fold, listed, quoted

_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}
_FRACTION = re.compile(r"[+-]?[0-9]{0,18}\.?[0-9]{1,18}(?:[Ee][+-]?[0-9]{1,2})?")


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
