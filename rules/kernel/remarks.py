"""The Computer's remarks under public cards."""

import zlib
from typing import NamedTuple

from msgspec.structs import replace

from rules.kernel.events import TableEvent
from rules.kernel.settings import GameSettings
from rules.reading.pack.schema import Pack
from rules.reading.pack.table_schema import built_in_tables


class Occasion(NamedTuple):
    kind: str
    """One of the lists under `remarks`."""
    number: int
    """Chooses the line. With a count, like a scene's number, no line comes twice running."""


def number_from(*seen: object) -> int:
    """A hash to choose a line by. Pass only what the card shows, or it could leak a secret."""
    return zlib.crc32(" ".join(map(str, seen)).encode())


class Remarked(TableEvent, frozen=True, kw_only=True):
    """A public event that The Computer may remark on."""

    remark: str | None = None
    """None stands for the built-in line, and an empty text for silence."""

    @property
    def occasion(self) -> Occasion | None:
        raise NotImplementedError


def _line(occasion: Occasion | None, pack: Pack | None) -> str:
    if occasion is None:
        return ""
    lines: tuple[str, ...] = getattr(pack.remarks, occasion.kind) if pack else ()
    if not (pack and "remarks" in pack.tables.only_mine):
        lines += getattr(built_in_tables().remarks, occasion.kind)
    return lines[occasion.number % len(lines)] if lines else ""


def with_remark(event: Remarked, pack: Pack, settings: GameSettings) -> Remarked:
    """Cards see only events, so a game's own remark or its silence is written into the event."""
    occasion = event.occasion
    line = _line(occasion, pack) if settings.remarks == "on" else ""
    return replace(event, remark=None if line == _line(occasion, None) else line)


def remark_of(event: Remarked) -> str:
    return _line(event.occasion, None) if event.remark is None else event.remark
