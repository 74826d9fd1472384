"""Actions as the ids of buttons and forms.

An id is `game|origin|Action|field|field...`. It holds random references and the choice that the
label shows, never a secret or anything typed. The rules check every press afresh.

A form's id ends in `#`, or `^` if a menu opened it, and a random number: a phone that has seen an
id before shows that form's first contents again.
"""

import re
import secrets
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

import msgspec
from msgspec.structs import FieldInfo, fields

from bot.errands import ERRANDS
from rules.base.action import Action
from rules.base.replies import Refusal
from rules.catalogue import ACTIONS
from rules.reading import numbers
from rules.reading.names import quoted

_LONGEST = 100
_ID = re.compile(r"([0-9a-z]*)\|[0-9]*([npi][0-9]*)\|(.*?)(?:([#^])[0-9a-f]{8})?")
_STALE = "This button is from another version of the bot. Use the command instead."


class Control(NamedTuple):
    game: str
    origin: str
    action: str
    from_menu: bool = False


@cache
def _fields(kind: type[Action]) -> tuple[FieldInfo, ...]:
    return fields(kind)


def encode_action(action: Action) -> str:
    parts = [type(action).__name__]
    for field in _fields(type(action)):
        value = getattr(action, field.name)
        text = str(value).lower() if isinstance(value, bool) else str(value)
        assert "|" not in text
        parts.append("" if value == field.default else text)
    return "|".join(parts).rstrip("|")


def custom_id(game: str, place: int, origin: str, action: str) -> str:
    """`place` keeps the ids of one message distinct."""
    text = f"{game}|{place}{origin}|{action}"
    assert len(text) <= _LONGEST, f"the id for {action.partition('|')[0]} is too long"
    return text


def opening(*, from_menu: bool) -> str:
    """The end of a form's id."""
    return ("^" if from_menu else "#") + secrets.token_hex(4)


def parse(text: str) -> Control:
    found = _ID.fullmatch(text)
    if not found:
        raise Refusal(_STALE)
    return Control(found[1], found[2], found[3], from_menu=found[4] == "^")


def decode_action(text: str, filled: Mapping[str, str] | None = None) -> Action:
    """The action that `text` stands for, with what was filled into its form."""
    name, *parts = text.split("|")
    kind = ACTIONS.get(name) or ERRANDS.get(name)
    if kind is None:
        raise Refusal(_STALE)
    given = {field.name: part for field, part in zip(_fields(kind), parts, strict=False) if part}
    given |= {key: value for key, value in (filled or {}).items() if value.strip()}
    for field in _fields(kind):
        if field.type in (int, int | None) and field.name in given:
            given[field.name] = _number(given[field.name])
    try:
        return msgspec.convert(given, kind, strict=False)
    except msgspec.ValidationError:
        raise Refusal(_STALE) from None


def _number(typed: str) -> str:
    if (number := numbers.read_whole(typed)) is None:
        advice = numbers.advice(typed)
        raise Refusal(f"{quoted(typed)} is not a whole number.{advice} Nothing was changed.")
    return str(number)
