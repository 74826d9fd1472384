"""Small pieces of Discord's Markdown. Anything that a person typed goes through `plain`."""

import re
import zlib
from collections.abc import Iterable, Sequence

from bot.cards.card import COLOURS
from rules.values import Who, Words

_HARMLESS = re.compile(r"[A-Za-z0-9][A-Za-z0-9 ,.-]*")
_SPECIAL = re.compile(r"[\\*_~`|\[\]<]|^[^\S\n]*[#>+-]", re.MULTILINE)
_LIVE = re.compile(r"@(?=everyone|here)|:(?=//)")


def plain(text: object) -> str:
    """Text that Discord shows as it is: no formatting, mention or link."""
    if _HARMLESS.fullmatch(typed := str(text)):
        return typed
    escaped = _SPECIAL.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", typed)
    return _LIVE.sub("\\g<0>\u200b", escaped)


def clip(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def name(who: Who) -> str:
    return f"**{plain(who)}**"


def names(whos: Iterable[Who]) -> str:
    return ", ".join(map(name, whos))


def colour(who: Who) -> int:
    return COLOURS[who.clearance]


def said(words: Words | None, most: int = 300) -> str:
    """On one line."""
    return plain(clip(" ".join(words.text.split()), most)) if words and most else ""


def quote(words: Words | None, most: int = 300) -> str:
    return f"“{said(words, most)}”" if words and most else ""


def long_quote(words: Words) -> str:
    return f">>> {plain(words.text)}"


def small(text: str) -> str:
    return f"-# {text}" if text else ""


def labelled(label: str, text: str) -> str:
    return f"**{label}:** {text}" if text else ""


def dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def commas(items: Iterable[object]) -> str:
    return ", ".join(map(plain, items))


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def when(moment: int) -> str:
    """Relative, and counted down by the reader's own Discord."""
    return f"<t:{-(-moment // 1000)}:R>"


def deadline(what: str, moment: int | None) -> str:
    if moment is None:
        return "The game is paused."
    return f"{what} {when(moment)} (<t:{-(-moment // 1000)}:t>)."


def bar(count: int, out_of: int) -> str:
    filled = max(1, round(10 * count / out_of)) if count else 0
    return f"`{'█' * filled}{'░' * (10 - filled)}` {round(100 * count / out_of, 1):g}%"


def flavour(lines: Sequence[str], *seen: object) -> str:
    """One of The Computer's remarks, chosen only by what the reader can see anyway."""
    return in_turn(lines, zlib.crc32(" ".join(map(str, seen)).encode()))


def in_turn(lines: Sequence[str], number: int) -> str:
    """For things that the reader can count, so that no remark comes twice running."""
    return small(lines[number % len(lines)])
