"""The {blanks} in a table's text, which are filled with the names from one mission."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from rules.reading.names import closest, fold
from rules.reading.pack_file.shape import Misfit, Path

OF_A_MISSION = (
    "villain", "companion", "object", "officer", "gadget",
    "first_place", "second_place", "third_place", "last_place",
)  # fmt: skip
ALLOWED: dict[str, tuple[str, ...]] = {
    "premises": OF_A_MISSION,
    "obstacles": (*OF_A_MISSION, "place", "evidence"),
    "officers": OF_A_MISSION,
    "outfitters": OF_A_MISSION,
    "prototypes": (),
    "debriefings": OF_A_MISSION,
    "interruptions": OF_A_MISSION,
    "mission": OF_A_MISSION,
    "gadgets": (),
    "quarrels": (*OF_A_MISSION, "rival"),
    "conflicts": (*OF_A_MISSION, "rival"),
    "voices": (),
    "remarks": (),
}
_NAMES = ("name", "object", "place", "stats", "about", "evidence", "enclosed")
"""Keys whose values take no blanks: most of them are what blanks are filled with."""
_BLANK = re.compile(r"\{([^{}]*)\}")
_BEGINS_A_SENTENCE = re.compile(r"(^|[.!?]”? |“)$")


def _name(blank: re.Match[str]) -> str:
    return fold(blank[1]).replace(" ", "_")


def blanks_in(text: str) -> set[str]:
    return set(map(_name, _BLANK.finditer(text)))


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def filled(text: str, names: Mapping[str, str]) -> str:
    """A blank that has no name here stays as it is."""

    def fill(blank: re.Match[str]) -> str:
        name = names.get(_name(blank), blank[0])
        before = text[max(0, blank.start() - 3) : blank.start()]
        return capitalised(name) if _BEGINS_A_SENTENCE.search(before) else name

    return _BLANK.sub(fill, text)


def texts_in(value: Any, path: Path = ()) -> Iterator[tuple[Path, str]]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from texts_in(item, (*path, key))
    elif isinstance(value, list | tuple):
        for item in value:
            yield from texts_in(item, path)
    elif isinstance(value, str):
        yield path, value


def refuse_unknown_blanks(parts: dict[str, Any], before: dict[str, Any]) -> None:
    """Texts that the pack had `before` pass, because older releases took any braces."""
    for part, allowed in ALLOWED.items():
        kept = set(texts_in(before.get(part), (part,)))
        for path, text in texts_in(parts.get(part), (part,)):
            if (path, text) not in kept:
                is_plain = (len(path) > 2 and path[-1] in _NAMES) or path[2:3] == ("gear",)
                _check(text, () if is_plain else allowed, path)


def _check(text: str, allowed: tuple[str, ...], path: Path) -> None:
    for blank in sorted(blanks_in(text) - set(allowed)):
        if guess := closest(blank, allowed):
            hint = f"Did you mean {{{guess}}}?"
        else:
            hint = f"It may have {', '.join(f'{{{name}}}' for name in allowed) or 'no blanks'}."
        raise Misfit(path, f"has {{{blank[:40]}}}, which cannot be filled in. {hint}")
    if re.search("[{}]", _BLANK.sub("", text)):
        raise Misfit(path, "has a curly bracket without its partner")
