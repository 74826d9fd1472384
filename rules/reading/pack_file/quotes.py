"""Correcting curly quotes and similar slips in TOML, without changing any line's number."""

import regex

from rules.base.replies import Refusal

UNTOUCHED = r"""
      (?: \#[^\n]*+ [\n\t\ ]*+ )++
    | \"\"\" (?: [^\\"]++ | \\. | "(?!"") )*+ "{3,5}
    | ''' (?: [^']++ | '(?!'') )*+ '{3,5}
    | (?!\"\"\") " (?: [^"\\\n]++ | \\[^\n] )*+ "
    | (?!''') ' [^'\n]*+ '
"""
"""Comments, and strings that are sound as they are."""

_ENDS_A_VALUE = r"(?= [^\S\n]*+ (?: [,}\#\n] | \Z ) )"
_PIECE = regex.compile(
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
_DOUBLE, _SINGLE = regex.compile(r'[“„”"\n]'), regex.compile(r"[\u2018\u2019'\n]")
_ENDS_A_STRING = regex.compile(r"[^\S\n]*+(?:[,=.\]}#\n]|\Z)")
_ANOTHER_STRING = regex.compile(r"[^\S\n]*+;?[^\S\n]*+[“„\u2018]")
_OPENS_A_QUOTATION = regex.compile(r"(?<=[\s(\[\u2014])[“„\"\u2018'](?!\s)")


def straightened(text: str) -> str:
    """Curly quotes, odd spaces, `True`, `08` and `1,000` as TOML wants them, outside strings."""
    mended, done, position = [], 0, 0
    while piece := _PIECE.search(text, position):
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
