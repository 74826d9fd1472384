"""Reading a pack's TOML within its size limits, and finding the line that a value came from."""

import re
from decimal import Decimal
from itertools import islice
from typing import Any

import regex
import tomli

from rules.base.replies import Refusal
from rules.reading.names import fold
from rules.reading.pack_file.quotes import UNTOUCHED, straightened

MOST_BYTES = 1024 * 1024
_DEEPEST = 8
_MOST_PIECES = 40_000
_PIECE = regex.compile(
    rf"{UNTOUCHED} | [\[\]{{}}.=,] | \n++ | (?P<unreadable> [\"'\\] )", regex.VERBOSE | regex.DOTALL
)
_LINE_WITH_A_KEY = regex.compile(r"^[^\n#=\]]++[=\]].*", regex.MULTILINE)
_NEEDS_QUOTES = ("Invalid value", "Invalid statement", "Expected", "Invalid initial", "Unclosed")


def parse(text: str) -> dict[str, Any]:
    """A fraction is a `Decimal`, which tells 1.000 from 1."""
    if text.startswith("{\\rtf"):
        raise Refusal(
            "That is a rich text (RTF) file. Save it as plain text: in TextEdit, choose "
            "Format > Make Plain Text."
        )
    text = straightened(_unfenced(text))
    refuse_intricate(text)
    try:
        return tomli.loads(text, parse_float=Decimal)
    except tomli.TOMLDecodeError as error:
        line = min(error.lineno, text.rstrip().count("\n") + 1)
        hint = ' Text, and any name with a space in it, needs "quotes".'
        if error.msg.startswith("Cannot"):
            hint = " A name or a [heading] may be given only once."
        elif error.msg.startswith("Unclosed array"):
            hint = ' A list needs "quotes" round each text, commas between them, and ] at its end.'
        elif not error.msg.startswith(_NEEDS_QUOTES):
            hint = ""
        raise Refusal(f"Line {line} is not valid TOML. {error.msg[:200]}.{hint}") from None
    except (ValueError, ArithmeticError):
        raise Refusal("The file holds a number that is far too long.") from None


def _unfenced(text: str) -> str:
    """A pack pasted from a chat keeps its code fence. Its lines stay, so that the numbers hold."""
    opening, rest = re.match(r"(\s*)```\w*(?=\n)", text), text.rstrip()
    if opening and rest.endswith("\n```"):
        return opening[1] + rest[opening.end() : -3]
    return text


def refuse_intricate(toml: str) -> None:
    """Refuse what would be slow to parse: too many pieces, or too many levels."""
    depth = dots = pieces = 0
    for found in _PIECE.finditer(toml):
        if found.lastgroup == "unreadable":
            return  # The parser stops here too.
        mark = toml[found.start()]
        pieces += mark not in "#\n"
        depth += (mark in "[{") - (mark in "]}")
        dots = dots + (mark == ".") if mark in ".\"'" else 0
        if pieces > _MOST_PIECES:
            raise Refusal("That pack is too large: it may hold at most 2,000 entries.")
        if max(depth, dots) > _DEEPEST:
            line = toml.count("\n", 0, found.start()) + 1
            raise Refusal(f"Line {line} nests more than {_DEEPEST} levels deep.")


def line_of(text: str, path: tuple[str, ...]) -> int | None:
    """The line of the last key of `path` that can be found, each key after the one before."""
    with_keys = islice(_LINE_WITH_A_KEY.finditer(text), _MOST_PIECES)
    lines = [(line.start(), fold(line[0]).partition("#")[0]) for line in with_keys]
    found = None
    for key in path:
        pattern = re.compile(rf"(?<![\w-]){re.escape(fold(key))}\s*[\"'”]?\s*[=.\]]")
        later = range(found or 0, len(lines))
        found = next((index for index in later if pattern.search(lines[index][1])), found)
    return None if found is None else text.count("\n", 0, lines[found][0]) + 1
