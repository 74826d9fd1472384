"""A pack's TOML: its size limits, its curly quotes, and the line that a value came from."""

import re
from decimal import Decimal
from itertools import islice
from typing import Any

import regex
import tomli

from rules.base.replies import Refusal
from rules.reading.names import fold

MOST_BYTES = 1024 * 1024
_DEEPEST = 8
_MOST_PIECES = 40_000
_LINE_WITH_A_KEY = regex.compile(r"^[^\n#=\]]++[=\]].*", regex.MULTILINE)
_NEEDS_QUOTES = ("Invalid value", "Invalid statement", "Expected", "Invalid initial", "Unclosed")
UNTOUCHED = r"""
      (?: \#[^\n]*+ [\n\t\ ]*+ )++
    | \"\"\" (?: [^\\"]++ | \\. | "(?!"") )*+ "{3,5}
    | ''' (?: [^']++ | '(?!'') )*+ '{3,5}
    | (?!\"\"\") " (?: [^"\\\n]++ | \\[^\n] )*+ "
    | (?!''') ' [^'\n]*+ '
"""
"""Comments, and strings that are sound as they are."""
_PIECE = regex.compile(
    rf"{UNTOUCHED} | [\[\]{{}}.=,] | \n++ | (?P<unreadable> [\"'\\] )", regex.VERBOSE | regex.DOTALL
)
_ENDS_A_VALUE = r"(?= [^\S\n]*+ (?: [,}\#\n] | \Z ) )"
_DOUBLE, _SINGLE = regex.compile(r'[“„”"\n]'), regex.compile(r"[\u2018\u2019'\n]")
_ENDS_A_STRING = regex.compile(r"[^\S\n]*+(?:[,=.\]}#\n]|\Z)")
_ANOTHER_STRING = regex.compile(r"[^\S\n]*+;?[^\S\n]*+[“„\u2018]")
_OPENS_A_QUOTATION = regex.compile(r"(?<=[\s(\[\u2014])[“„\"\u2018'](?!\s)")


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


_QUOTED = regex.compile(
    rf"""
      {UNTOUCHED}
    | (?!\"\"\") [“„”"]{{3}} (?P<long> \n .*? ) [“”"]{{3}} {_ENDS_A_VALUE}
    | (?P<hopeless> \"\"\" | ''' | [“„”"]{{3}} \n [^\n] | ['\\] )
    | (?P<opening> ["“„”\u2018\u2019] )
    | (?P<space> (?: [^\S\n\t\ ] | [\u200b\ufeff] )++ )
    | (?P<truth> \b(?i:true|false)\b ) {_ENDS_A_VALUE}
    | =[\ \t]*+ \K (?P<number> [0-9]{{1,3}} (?:,[0-9]{{3}})++ | 0[0-9]{{1,9}} ) {_ENDS_A_VALUE}
    """,
    regex.VERBOSE | regex.DOTALL,
)


def straightened(text: str) -> str:
    """Curly quotes, odd spaces, `True`, `08` and `1,000` as TOML wants them, outside strings."""
    mended, done, position = [], 0, 0
    while piece := _QUOTED.search(text, position):
        position = piece.end()
        if piece.lastgroup is None:
            continue
        if piece[0] == "\\":
            break  # No TOML has one here, and the parser will say so.
        mended.append(text[done : piece.start()])
        if piece.lastgroup == "opening":
            closing = _closing_mark(text, piece.start())
            mended.append(f'"{_escaped(text[piece.end() : closing])}"')
            position = closing + 1
        else:
            mended.append(_mended(text, piece))
        done = position
    return "".join([*mended, text[done:]])


def _mended(text: str, piece: regex.Match[str]) -> str:
    match piece.lastgroup:
        case "long":
            return f'"""{_escaped(piece["long"])}"""'
        case "space":
            return " "
        case "truth":
            return piece[0].lower()
        case "number":
            return piece[0].replace(",", "").lstrip("0") or "0"
    raise _fault(text, piece.start(), "a quotation mark that is never closed.")


def _escaped(inner: str) -> str:
    return regex.sub(r'(?<!\\)"', r'\\"', inner) if '"' in inner else inner


def _closing_mark(text: str, opening: int) -> int:
    """Where the string ends. A quotation inside it, as in “Say “yes”, twice”, does not end it."""
    marks = _SINGLE if text[opening] in "\u2018\u2019" else _DOUBLE
    depth, could_close = 0, []
    for mark in marks.finditer(text, opening + 1):
        at = mark.start()
        if mark[0] == "\n":
            break
        if _ENDS_A_STRING.match(text, at + 1):
            if not depth:
                return at
            could_close.append(at)
            depth -= 1
        elif _OPENS_A_QUOTATION.match(text, at):
            depth += 1
        elif not depth and _ANOTHER_STRING.match(text, at + 1):
            return at  # The parser will ask for the comma.
        elif depth and not text[at + 1].isalnum():
            depth -= 1
    if len(could_close) == 1:
        return could_close[0]
    if could_close:
        advice = 'Put straight "quotes" round each text.'
        raise _fault(text, opening, f"quotation marks that can be paired in two ways. {advice}")
    raise _fault(text, opening, "a quotation mark that is never closed.")


def _fault(text: str, position: int, what: str) -> Refusal:
    line = text.count("\n", 0, position) + 1
    return Refusal(f"Line {line} has {what}")
