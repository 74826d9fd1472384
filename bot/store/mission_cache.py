"""Missions as they were read, shared out so that no number of them holds up another table."""

import asyncio
import pickle
import zlib
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple, cast

from bot.base.long_work import in_thread
from bot.base.recent import Recent
from bot.store import shelves
from bot.store.database import Database
from rules.base.replies import Refusal
from rules.kernel.mission_text import ParsedMission, ShelvedMission
from rules.kernel.shelf import digest_of
from rules.missions.document.model import Document
from rules.missions.document.reader import read_mission
from rules.reading.pack.schema import Pack

_CACHE_BYTES = 32 * 2**20
"""A mission of 40,000 characters takes about 56 kB."""
_BYTES_ROUND_AN_ENTRY = 500
_SHORT_SOURCE = 2**16
"""In bytes. The most hostile text of this size is read in under a second."""
_QUICK_TO_UNPACK = 2**20
_LONGEST_TURN = 0.02
"""Seconds. On a slow disk, a commit for each action would be too few of them."""


def reading_of(source: str, pack: Pack) -> Document | Refusal:
    try:
        return read_mission(source, pack)
    except Refusal as refusal:
        return refusal.with_traceback(None)


class _Packed(NamedTuple):
    """A seventh of a document's size, and a known one. It never leaves this process's memory."""

    content: bytes
    full_size: int

    @classmethod
    def of(cls, source: bytes, pack: Pack) -> "_Packed":
        pickled = pickle.dumps(reading_of(source.decode(errors="surrogatepass"), pack))
        return cls(zlib.compress(pickled, level=1), len(pickled))

    def weight(self) -> int:
        return len(self.content) + _BYTES_ROUND_AN_ENTRY

    def unpacked(self) -> Document | Refusal:
        pickled = zlib.decompress(self.content, bufsize=self.full_size)
        return cast("Document | Refusal", pickle.loads(pickled))  # noqa: S301


class ParsedMissions:
    def __init__(self, database: Database, size: int = _CACHE_BYTES) -> None:
        self._db = database
        self._packed: Recent[ShelvedMission, _Packed] = Recent(size, _Packed.weight)
        # More threads would read no faster, and would take the GIL from the event loop.
        self._short_readings, self._long_readings = asyncio.Lock(), asyncio.Lock()
        self._turns = asyncio.Lock()

    async def answer(self, query: ParsedMission, pack: Pack) -> Document | Refusal:
        source = query.source.encode(errors="surrogatepass")

        async def at_hand() -> bytes:
            return source

        key = ShelvedMission(digest_of(source), query.pack)
        return await self._in_turn(await self._read(key, len(source), at_hand, pack))

    async def shelved(self, game: str, query: ShelvedMission, pack: Pack) -> Document | Refusal:
        """The text is fetched only when its turn comes, so a long queue holds none."""

        async def fetch() -> bytes:
            source = await self._db.read(partial(shelves.file_of, game=game, digest=query.digest))
            assert source is not None
            return source

        # Asked even if it is cached, as knowing a digest must not open another game's mission.
        size = await self._db.read(partial(shelves.size_of, game=game, digest=query.digest))
        assert size is not None, "the store keeps every file that a shelf names"
        return await self._in_turn(await self._read(query, size, fetch, pack))

    async def _read(
        self, key: ShelvedMission, size: int, fetch: Callable[[], Awaitable[bytes]], pack: Pack
    ) -> _Packed:
        if packed := self._packed.get(key):
            return packed
        async with self._short_readings if size <= _SHORT_SOURCE else self._long_readings:
            if packed := self._packed.get(key):  # Someone ahead in the queue had the same one.
                return packed
            source = await fetch()
            # After a restart every action needs several reads, and a busy thread would slow each.
            await self._db.give_way_to_reads()
            packed = await in_thread(_Packed.of, source, pack)
            self._packed.put(key, packed)
            return packed

    async def _in_turn(self, packed: _Packed) -> Document | Refusal:
        """Actions on missions go on one at a time, each once the one before is saved.

        A page costs several rolls, and a roll would otherwise wait for a whole crowd of them.
        """
        async with self._turns:
            await self._db.caught_up(_LONGEST_TURN)
            if packed.full_size > _QUICK_TO_UNPACK:
                return await in_thread(packed.unpacked)
            return packed.unpacked()
