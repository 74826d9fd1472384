"""The one reader of whole numbers, for commands, forms, packs and stat lines."""

import re
import unicodedata

_MINUS = str.maketrans("\u2212\u2010\u2011\u2012\u2013\u2014", "------", "\u200b")
_WHOLE = re.compile(
    r"([+-]?) ?(\d{1,18}|\d{1,3}([, '\u2019_])\d{3}(?:\3\d{3}){0,4})(?:\.0{1,2})?",
)
_DOTTED = re.compile(r"[+-]?\d{1,3}(\.\d{3})+")
_UNIT = r"(?:credits?|creds?|crs?|c|[¢$])\.?"
_SUM = re.compile(rf"(?:{_UNIT} ?)?(.+?)(k?) ?(?:{_UNIT})?", re.IGNORECASE)
_LONGEST = 40


def _tidy(typed: str) -> str:
    """NFKC reads full-width digits and signs, but would also read 10² as 102."""
    text = " ".join(typed.split())[:_LONGEST].translate(_MINUS)
    raised = any(unicodedata.category(letter) == "No" for letter in text)
    return text if raised else unicodedata.normalize("NFKC", text)


def read_whole(typed: str) -> int | None:
    """`12`, `08`, `-3`, `1,000`, `1 000` or `12.0`. None for anything else."""
    found = _WHOLE.fullmatch(_tidy(typed))
    return int(found[1] + re.sub(r"\D", "", found[2])) if found else None


def read_credits(typed: str) -> int | None:
    """A whole number, also as `100 cr`, `¢100` or `2k`."""
    found = _SUM.fullmatch(_tidy(typed))
    if not found or (number := read_whole(found[1])) is None:
        return None
    return number * 1000 if found[2] else number


def is_signed(typed: str) -> bool:
    return _tidy(typed).startswith(("+", "-"))


def advice(typed: str) -> str:
    """A sentence to end a refusal with, if the number can be read in two ways."""
    if not _DOTTED.fullmatch(text := _tidy(typed)):
        return ""
    return f" If {text} means {text.replace('.', '')}, write it without a dot."
