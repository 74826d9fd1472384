"""Packs and exports, on their way in and out of a game."""

import asyncio
import gzip
from collections.abc import Callable

import discord
from msgspec.structs import replace

from bot.base import clock
from bot.base.long_work import in_thread
from bot.errands import Download
from bot.files import archive, transcript
from bot.incoming.visit import Visit
from bot.outgoing.outcomes import NETWORK_ERRORS
from bot.pipeline import fresh_token
from bot.store.games import Games
from bot.store.journal import Row, in_pages, to_entry
from bot.store.uploads import Uploader
from rules.admin import packs
from rules.admin.transfer import Arrive, Departure, Export, rehomed
from rules.base.replies import Refusal, Reply
from rules.kernel.events import GM, TABLE
from rules.kernel.game import Game
from rules.kernel.shelf import StoredFile
from rules.reading.pack_file import reader

_LARGEST_TEXT = 2**20
_AROUND_AN_EVENT = 30
_DOWNLOAD_PATIENCE, _SLOWEST_DOWNLOAD = 60, 100_000
"""Seconds, and bytes a second. The largest file still ends within a reply's 15 minutes."""
_LARGEST_FILE = 24 * 2**20
"""Discord takes 25 MiB in one request, whatever it allows this person or server for one file."""


async def download(file: discord.Attachment, refuse_oversize: Callable[[int], None]) -> bytes:
    refuse_oversize(file.size)
    try:
        async with asyncio.timeout(_DOWNLOAD_PATIENCE + file.size / _SLOWEST_DOWNLOAD):
            return await file.read()
    except (discord.HTTPException, *NETWORK_ERRORS):
        raise Refusal("Discord would not give me that file. Upload it again.") from None


async def preview_pack(visit: Visit, file: discord.Attachment) -> Reply:
    current = await visit.act(packs.ShowPack())
    assert isinstance(current, packs.CurrentPack)
    await visit.games.require_room_for_upload(uploader(visit), mission=False)
    async with visit.pipeline.uploading.slot(visit.caller.user):
        data = await download(file, reader.refuse_oversize)
        preview = await in_thread(packs.preview, data, current.pack)
    await visit.games.keep_pack(preview.pack, clock.now(), uploader(visit))
    return preview


def uploader(visit: Visit) -> Uploader:
    assert visit.game
    return Uploader(visit.caller.user, visit.game.id, visit.game.guild)


def largest_file(visit: Visit) -> int:
    """In bytes, for a reply to this interaction."""
    return min(visit.interaction.filesize_limit, _LARGEST_FILE)


def file_of(name: str, data: bytes) -> dict[str, bytes]:
    return {name: data} if len(data) <= _LARGEST_TEXT else {f"{name}.gz": gzip.compress(data, 6)}


async def _latest_rows(games: Games, game: Game) -> list[Row]:
    """As many as an export could hold, newest first."""
    rows: list[Row] = []
    size = 0
    while size <= archive.MOST_UNPACKED and (
        page := await games.rows_before(game.id, rows[-1][0] if rows else game.entries)
    ):
        rows += page
        size += sum(len(row[4]) + _AROUND_AN_EVENT for row in page)
    return rows


def _transcript(game: Game, newest_first: list[Row]) -> dict[str, bytes]:
    readers = {TABLE: "table", GM: "GM", **{key: f"to {s.name}" for key, s in game.seats.items()}}
    seen: set[tuple[str, str]] = set()
    texts = [
        transcript.entry_text(entry, readers.get(entry.audience, "to a player")).encode()
        for page in in_pages(newest_first)
        for entry in transcript.latest_versions(map(to_entry, page), seen)
    ]
    return file_of("transcript.txt", b"".join(reversed(texts)))


async def _pictures_for(games: Games, departure: Departure, packed: bytes) -> dict[str, bytes]:
    found = {
        digest: await games.answer(departure.game.id, StoredFile(digest))
        for digest in archive.pictures_that_fit(departure.shelf, packed)
    }
    return {digest: content for digest, content in found.items() if isinstance(content, bytes)}


async def export_game(visit: Visit) -> Reply:
    await visit.act(Export())  # Whoever may not is told so at once.
    async with visit.pipeline.long_work.slot(visit.caller.user):
        return await _export(visit)


async def _export(visit: Visit) -> Reply:
    async with visit.pipeline.frozen(visit.game_id, visit.caller, Export()) as outcome:
        departure = outcome.reply
        assert isinstance(departure, Departure)
        game = departure.game
        rows = await _latest_rows(visit.games, game)
    packed, kept = await in_thread(archive.write_rows, departure, rows[::-1])
    pictures = await _pictures_for(visit.games, departure, packed)
    if pictures:
        departure = replace(departure, files={**departure.files, **pictures})
        packed, kept = await in_thread(archive.write_rows, departure, rows[:kept][::-1])
    text = "The whole game, with every secret: keep it to yourself. /game import restores it."
    if kept < game.entries:
        text += (
            f" Old history was left out: it has the latest {kept:,} of {game.entries:,} entries."
        )
    if behind := len(departure.shelf.pictures) - len(pictures):
        text += (
            f" An export holds {archive.MOST_PACKED >> 20} MiB, so pictures had to stay behind: "
            f"{behind} of {len(departure.shelf.pictures)}. A mission's pages take them again."
        )
    readable = await in_thread(_transcript, game, rows[:kept])
    return Download(text, {f"game-{game.id}.json.gz": packed, **readable})


async def import_game(visit: Visit, file: discord.Attachment) -> Reply | None:
    archive.refuse_oversize(file.size)
    async with visit.pipeline.long_work.slot(visit.caller.user):
        data = await download(file, archive.refuse_oversize)
        saved, history = await in_thread(archive.read_lightly, data)
        await visit.games.require_room_for_game(visit.place.guild, history.size)
        game = rehomed(saved.game, fresh_token(), visit.caller, visit.place, clock.now())
        arrive = Arrive(saved.shelf, saved.files)
        return visit.note(
            await visit.pipeline.restore(game, visit.caller, arrive, saved.pack, history)
        )
