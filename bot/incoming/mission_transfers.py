"""Missions and pictures, on their way in and out of a game."""

from collections.abc import Mapping
from typing import Any

import discord

from bot.base.long_work import in_thread
from bot.errands import Download
from bot.files import documents, mission_files
from bot.incoming.transfers import download, largest_file, uploader
from bot.incoming.visit import Visit
from rules.base.replies import Refusal, Reply
from rules.kernel.shelf import Picture, StoredFile, Upload, upload_of
from rules.missions.document.model import Bundle
from rules.missions.document.pictures import refuse_oversize_picture
from rules.missions.play.editing import MissionCopy
from rules.missions.play.generating import DraftMission
from rules.missions.play.loading import LoadShipped
from rules.missions.play.uploading import MayUpload, PreviewMission
from rules.notes.speech import Say
from rules.reading.names import listed
from rules.reading.page_ranges import page_range
from rules.views.page import FetchPage

_ZIP_OVERHEAD = 2**16


async def open_mission(
    visit: Visit, new: bool, file: discord.Attachment | None, name: str, pages: str = ""
) -> Reply | None:
    if visit.in_dm and not (new or file or name.strip() or pages.strip()):
        return await visit.act(FetchPage(or_draw=True))
    if not (file or pages.strip()):
        return await visit.act(LoadShipped(name) if name.strip() else DraftMission(new))
    await visit.act(MayUpload())
    if file is None:
        raise Refusal("`pages` chooses from a PDF. Give the `file` with it.")
    if name.strip():
        raise Refusal("Give a file or a name, not both.")
    return await _preview(visit, file, page_range(pages) if pages.strip() else None)


async def _preview(visit: Visit, file: discord.Attachment, pages: range | None) -> Reply | None:
    await visit.games.require_room_for_upload(uploader(visit), mission=True)

    async def opened() -> Bundle | mission_files.Unconverted:
        data = await download(file, mission_files.refuse_oversize)
        return await in_thread(mission_files.opened, file.filename, data, pages)

    # A conversion can take a minute, so it has a queue of its own. Nobody waits with a file in
    # memory: a document that was zipped or misnamed is fetched again.
    if not file.filename.lower().endswith(documents.ENDINGS):
        async with visit.pipeline.uploading.slot(visit.caller.user):
            if isinstance(found := await opened(), Bundle):
                return await _show(visit, found, file.filename)
            del found
    async with visit.pipeline.converting.slot(visit.caller.user):
        if not isinstance(found := await opened(), Bundle):
            found = await mission_files.converted(found)
        return await _show(visit, found, file.filename)


async def _show(visit: Visit, bundle: Bundle, filename: str) -> Reply | None:
    uploads = await in_thread(lambda: {name: upload_of(p) for name, p in bundle.pictures.items()})
    return await visit.act(PreviewMission(bundle, uploads, filename))


async def picture_from(visit: Visit, file: discord.Attachment) -> Upload:
    await visit.act(MayUpload())
    refuse_oversize_picture(file.size)
    await visit.games.require_room(uploader(visit).guild, file.size)
    data = await download(file, refuse_oversize_picture)
    return await in_thread(lambda: upload_of(mission_files.picture(data)))


async def say_with(visit: Visit, say: Say, file: discord.Attachment) -> Reply | None:
    return await visit.act(Say(say.text, say.speaker, say.to, await picture_from(visit, file)))


async def pictures_in_form(visit: Visit, uploaded: Mapping[str, str]) -> dict[str, Upload]:
    """By field. `uploaded` has each field's attachment id."""
    return {
        field: await picture_from(visit, file_in_form(visit, attachment_id))
        for field, attachment_id in uploaded.items()
    }


def file_in_form(visit: Visit, attachment_id: str) -> discord.Attachment:
    """discord.py makes attachments only for the forms that it keeps in memory."""
    data: Any = visit.interaction.data
    described = data["resolved"]["attachments"][attachment_id]
    return discord.Attachment(data=described, state=visit.interaction._state)


async def as_download(visit: Visit, copy: MissionCopy) -> Download:
    """The smallest pictures go first, as many as Discord lets the file have."""
    room = largest_file(visit) - len(copy.source.encode()) - _ZIP_OVERHEAD
    pictures = {}
    for name, stored in sorted(copy.pictures.items(), key=lambda item: item[1].size):
        if (room := room - stored.size) < 0:
            break
        content = await visit.games.answer(visit.game_id, StoredFile(stored.digest))
        if not isinstance(content, bytes):
            raise Refusal("The mission changed just now. Press Download again.")
        pictures[name] = Picture(content, stored.type)
    name, data = await in_thread(mission_files.pack_up, copy.title, Bundle(copy.source, pictures))
    text = "The whole mission, with every secret. /mission takes it back, changed or not."
    if behind := [name for name in copy.pictures if name not in pictures]:
        text += (
            f" Discord allows no larger file, so these pictures stayed behind: {listed(behind)}. "
            "This game keeps them when you load the file as a correction."
        )
    return Download(text, {name: data})
