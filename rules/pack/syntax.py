"""Reading TOML as word processors leave it, and finding the line that a value came from."""

import re
import tomllib
from typing import Any

from rules.names import fold
from rules.replies import Refusal

MOST_BYTES = 1024 * 1024
_DEEPEST = 8
_MOST_PIECES = 40_000

_PIECE = re.compile(
    r"""
      (?P<kept> \#[^\n]*
        | \"\"\"(?:[^\\]|\\.)*?\"{3,5} | '''.*?'{3,5}
        | "(?:[^"\\\n]|\\[^\n])*" | '[^'\n]*' )
    | [“„”"](?P<double>[^\n]*?)[”“"](?=[^\S\n]*(?:[,=.\]}\#\n]|\Z))
    | [\u2018\u2019](?P<single>[^\n]*?)[\u2018\u2019'](?=[^\S\n]*(?:[,=.\]}\#\n]|\Z))
    | (?P<unclosed> \"\"\" | ''' | ["'“„”\u2018\u2019] )
    | (?P<space> [^\S\n\t\ ] | [\u200b\ufeff] )
    | (?P<truth> \b(?i:true|false)\b (?=[^\S\n]*(?:[,}\#\n]|\Z)) )
    | (?P<structure> [\[\]{}.=\n,] )
    """,
    re.VERBOSE | re.DOTALL,
)


def parse(text: str) -> dict[str, Any]:
    # A pack pasted from a chat keeps its code fence. Its lines stay, so that the numbers hold.
    if fenced := re.fullmatch(r"(\s*)```\w*(\n.*\n)```\s*", text, re.DOTALL):
        text = fenced[1] + fenced[2]
    try:
        return tomllib.loads(_straightened(text))
    except tomllib.TOMLDecodeError as error:
        found = re.fullmatch(r"(.*) \(at (?:line ([0-9]+), .*|end of document)\)", str(error))
        line = int(found[2]) if found and found[2] else text.rstrip().count("\n") + 1
        cause = found[1][:200] if found else "Unreadable"
        raise Refusal(
            f"Line {line} is not valid TOML. {cause}. "
            'Text, and any name with a space in it, needs "quotes".'
        ) from None
    except ValueError:
        raise Refusal("The file holds a number that is far too long.") from None


def _straightened(text: str) -> str:
    """Mend quotes and spaces outside strings, and refuse what would be slow to parse."""
    depth = dots = pieces = 0

    def mend(match: re.Match[str]) -> str:
        nonlocal depth, dots, pieces
        piece = match[0]
        pieces += piece != "\n" and not piece.startswith("#")
        if match.lastgroup == "structure":
            depth += (piece in "[{") - (piece in "]}")
            dots = dots + 1 if piece == "." else 0
        if pieces > _MOST_PIECES:
            raise Refusal("That pack is too large: it may hold at most 2,000 entries.")
        if match.lastgroup == "unclosed" or max(depth, dots) > _DEEPEST:
            line = text.count("\n", 0, match.start()) + 1
            if match.lastgroup == "unclosed":
                raise Refusal(f"Line {line} has a quotation mark that is never closed.")
            raise Refusal(f"Line {line} nests more than {_DEEPEST} levels deep.")
        if match.lastgroup in ("double", "single"):
            inner = re.sub(r'(?<!\\)"', r"\"", match[match.lastgroup])
            return f'"{inner}"'
        return {"space": " ", "truth": piece.lower()}.get(match.lastgroup or "", piece)

    return _PIECE.sub(mend, text)


def line_of(text: str, path: tuple[str, ...]) -> int | None:
    """The line of the last key of `path` that can be found, each key after the one before."""
    lines = [fold(line) for line in text.split("\n")]
    found = None
    for key in path:
        name = re.escape(fold(key))
        pattern = re.compile(rf"^[^#]*?(?<![\w-]){name}\s*[\"'”]?\s*[=.\]]")
        later = range(found or 0, len(lines))
        found = next((index for index in later if pattern.search(lines[index])), found)
    return None if found is None else found + 1
