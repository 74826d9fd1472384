"""A clock as people write it: `Air, 4 steps` or `Fuse (5 min, shown)`."""

import re

from rules.base import limits
from rules.base.replies import Refusal
from rules.base.values import Value
from rules.reading.names import clean_text

UNNAMED = "Clock"
_WORDS = [
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve",
]  # fmt: skip
_NUMBERS = {word: n for n, word in enumerate(_WORDS, 1)} | {
    "fifteen": 15,
    "twenty": 20,
    "thirty": 30,
}
_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 24 * 3600}
_LENGTH = re.compile(
    rf"(?i)(?<![\w./:])(?P<number>[0-9]{{1,6}}(?:\.[0-9]{{1,2}})?|{'|'.join(_NUMBERS)})[ -]?"
    r"(?:real(?:[ -]time)? )?(?:(?P<steps>steps?|segments?|ticks?|rounds?|turns?|box(?:es)?)"
    r"|(?P<time>s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|days?))\b"
)
_PART_OF_A_NUMBER = re.compile(r"(?i)(?:[0-9][-\u2013,]|[0-9] (?:to|or) |(?:twenty|thirty)[ -])$")
_SHOWN = re.compile(
    r"(?i)(?:^|[(\[,;.\u2013\u2014]|(?<!\w)-) ?(?:shown|show|visible|public)"
    r"(?: to (?:all|the table))? ?(?:$|[)\],;.])"
)
_IN_BRACKETS = re.compile(r"[(\[][^)\]]*[)\]]?")
_END_OF_A_NAME = re.compile(r"[.:] | [-\u2013] |\u2014|[,;]")
_AROUND = " ,;:.=()[]-\u2013\u2014"
_HOW = "A clock needs one length, such as 4 steps or 5 minutes"


class WrittenClock(Value, frozen=True):
    """It has either steps or seconds."""

    name: str
    steps: int = 0
    seconds: int = 0
    shown: bool = False


def has_length(text: str) -> bool:
    return bool(_LENGTH.search(text))


def ends_with_length(text: str) -> bool:
    """Whether no remark follows it, but for `shown` or what is in brackets."""
    lengths = list(_LENGTH.finditer(text))
    rest = _IN_BRACKETS.sub("", text[lengths[-1].end() :]) if lengths else text
    return bool(lengths) and not _SHOWN.sub("", rest).strip(_AROUND)


def read_length(name: str, typed: str) -> WrittenClock:
    """For a form, which has a field for each."""
    found = _LENGTH.fullmatch(" ".join(typed.split()).strip(_AROUND.replace("-", "")))
    if not found:
        raise Refusal(f"{_HOW}.")
    return _clock(name, found)


def read_clock(text: str) -> WrittenClock:
    """Words after its length are a remark. Only a plain `shown` there shows it."""
    # The name may have a length in it, as in `Five minute warning, 3 steps`.
    lengths = list(_LENGTH.finditer(text))
    set_off = (each for each in lengths if text[: each.start()].rstrip()[-1:] in tuple(_AROUND))
    found = next(set_off, lengths[0] if lengths else None)
    if found is None:
        raise Refusal(f"{_HOW}.")
    before, after = text[: found.start()], text[found.end() :]
    if _PART_OF_A_NUMBER.search(before) or re.match(r",? ?(?:and )?[0-9]", after):
        raise Refusal(f"{_HOW}.")
    remark = re.split(r"\. (?!\()", after.strip())[0]
    name = before if before.strip(_AROUND) else _SHOWN.sub(",", remark).strip(_AROUND)
    name = _END_OF_A_NAME.split(_IN_BRACKETS.sub("", name))[0].strip(_AROUND)
    name = re.sub(r"(?i) (?:in|after|for)$", "", name)
    shown = _SHOWN.search(remark) or _SHOWN.search(before, 1)
    return _clock(name or UNNAMED, found, shown=bool(shown))


def _clock(name: str, length: re.Match[str], *, shown: bool = False) -> WrittenClock:
    name = clean_text(name, limits.TITLE, "A clock's name") or UNNAMED
    number = _NUMBERS.get(length["number"].casefold()) or _decimal(length["number"])
    if length["steps"]:
        if number not in range(1, limits.CLOCK_STEPS + 1):
            raise Refusal(f"A clock has from 1 to {limits.CLOCK_STEPS} steps.")
        return WrittenClock(name, steps=int(number), shown=shown)
    seconds = round(number * _SECONDS[length["time"].casefold()[0]])
    if not 1 <= seconds <= limits.LONGEST_WAIT_SECONDS:
        raise Refusal("A clock runs for at least a second, and at most 7 days.")
    return WrittenClock(name, seconds=seconds, shown=shown)


def _decimal(typed: str) -> float:
    """A pattern that ignores case also takes a Turkish dotless i, which spells no number."""
    return float(typed) if typed[0].isdigit() else 0
