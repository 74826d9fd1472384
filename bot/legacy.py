"""What is kept only because a release offered it. Nothing that is live imports from here."""

import dataclasses
import zlib
from collections.abc import AsyncIterator, Sequence

import aiohttp

from bot.base.long_work import in_thread
from bot.base.recent import Recent
from bot.base.timeouts import running_clock
from bot.cards.text import small
from bot.files.archive import Archive, read_lightly, write_rows
from bot.incoming.transfers import file_of
from bot.store.codec import encode
from bot.store.games import Games
from bot.store.journal import to_entry
from bot.store.mission_cache import reading_of
from rules.admin.transfer import Departure
from rules.base.replies import Refusal
from rules.kernel.events import Entry
from rules.kernel.mission_text import ParsedMission
from rules.missions.document.model import Document
from rules.reading.pack.schema import Pack


def trace() -> aiohttp.TraceConfig:
    """For a client that is made outside a loop. Tracing slows every request, even one unlimited."""
    config = aiohttp.TraceConfig()
    config.on_request_start.append(_start_clock)
    config.on_request_end.append(_stop_clock)
    return config


async def _start_clock(*_: object) -> None:
    if clock := running_clock.get():
        clock.start()


async def _stop_clock(*_: object) -> None:
    if clock := running_clock.get():
        clock.stop()


def flavour(lines: Sequence[str], *seen: object) -> str:
    """One of The Computer's remarks, chosen only by what the reader can see anyway."""
    return in_turn(lines, zlib.crc32(" ".join(map(str, seen)).encode()))


def in_turn(lines: Sequence[str], number: int) -> str:
    """For things that the reader can count, so that no remark comes twice running."""
    return small(lines[number % len(lines)])


async def journal_pages(games: Games, game_id: str, before: int) -> AsyncIterator[list[Entry]]:
    """The journal a page at a time, newest first, so that other games are served in between."""
    while page := await games.entries_before(game_id, before):
        yield page
        before = page[-1].seq


def text_file(name: str, text: str) -> dict[str, bytes]:
    return file_of(name, text.encode())


def write(departure: Departure, journal: Sequence[Entry]) -> tuple[bytes, int]:
    rows = [(e.seq, e.at, e.audience, e.card, encode(e.event), e.struck) for e in journal]
    return write_rows(departure, rows)


def read(data: bytes) -> Archive:
    saved, history = read_lightly(data)
    return dataclasses.replace(saved, journal=tuple(map(to_entry, history)))


class MissionCache:
    def __init__(self) -> None:
        self._read: Recent[ParsedMission, Document | Refusal] = Recent(32)

    async def answer(self, query: ParsedMission, pack: Pack) -> Document | Refusal:
        found = self._read.get(query) or await in_thread(reading_of, query.source, pack)
        self._read.put(query, found)
        return found
