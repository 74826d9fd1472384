"""A mission's file, of any kind. All but `converted` block, so use a thread."""

import asyncio
import io
import posixpath
import re
import zipfile
from typing import NamedTuple

from msgspec.structs import replace

from bot.files import documents, notes
from bot.files.converting import runner
from bot.files.converting.jobs import Job
from bot.files.zipped_pictures import paths_for
from bot.files.zips import Zip, is_zip
from rules.base.replies import Refusal
from rules.kernel.shelf import ALL_PICTURES_BYTES, Picture
from rules.missions.document import file_names, pictures
from rules.missions.document.model import Bundle
from rules.missions.document.pictures import KINDS, refuse_oversize_picture
from rules.reading.names import fold, listed, quoted
from rules.reading.page_ranges import page_range
from rules.reading.statlines.model import Notice

MOST_BYTES = ALL_PICTURES_BYTES + 2 * 2**20
_SMALL_PRINT = re.compile(r"(?i)(^|/)(read ?me|licen[cs]e|credits)[^/]*$")
_NO_MISSION = "That zip has no .md, .txt, .docx, .pdf or .html file"


class Unconverted(NamedTuple):
    job: Job
    filename: str = ""
    unused: tuple[str, ...] = ()
    """The other files of its zip."""


def refuse_oversize(size: int) -> None:
    if size > MOST_BYTES:
        raise Refusal(
            f"That file is too large: a mission may be at most {MOST_BYTES >> 20} MiB, and Discord "
            "lets most people send 10. Send its text alone, then add each picture on its page."
        )


def picture(data: bytes) -> Picture:
    refuse_oversize_picture(len(data))
    if found := pictures.picture_of(data):
        return found
    raise Refusal(f"That file is not a picture. Send a {KINDS}.")


def unpack(filename: str, data: bytes, pages: str = "") -> Bundle:
    """The source and its pictures, or a refusal with the cause."""
    found = opened(filename, data, page_range(pages) if pages.strip() else None)
    return found if isinstance(found, Bundle) else asyncio.run(converted(found))


def opened(filename: str, data: bytes, pages: range | None = None) -> Bundle | Unconverted:
    """Notes are read at once. A document is only recognised."""
    refuse_oversize(len(data))
    found = _by_content(filename, data)
    if pages and not (isinstance(found, Unconverted) and found.job.kind == "pdf"):
        raise Refusal("`pages` is only for a PDF, and that file is not one. Send it without.")
    if isinstance(found, Bundle):
        return found
    job = replace(found.job, pages=(pages.start, pages.stop) if pages else None)
    return Unconverted(job, filename, found.unused)


async def converted(document: Unconverted) -> Bundle:
    """It always has its file's name, as its first heading is seldom its title."""
    bundle = await runner.convert(document.job)
    unused = listed(posixpath.basename(name)[:60] for name in document.unused)
    notices = [Notice(0, f"Left out of the zip: {unused}.")] if unused else []
    source = file_names.with_name(bundle.source, document.filename, converted=True)
    return Bundle(source, bundle.pictures, (*bundle.notices, *notices))


def _by_content(filename: str, data: bytes) -> Bundle | Unconverted:
    if not data:
        raise Refusal("There is no text in that file: it is empty.")
    if job := documents.job_for(filename, data):
        return Unconverted(job)
    documents.refuse_other_formats(filename, data)
    if is_zip(data):
        return _from_zip(Zip(data))
    if filename.lower().endswith(".zip"):
        raise Refusal("That file is damaged, or is not really a zip. Make it again.")
    if pictures.picture_of(data):
        raise Refusal("That is a picture. Zip it together with the mission's text.")
    if filename.lower().endswith((".docx", ".pdf")) and re.search(rb"[\0-\x08]", data):
        kind = "PDF" if filename.lower().endswith(".pdf") else "Word file"
        raise Refusal(f"That file is damaged, or is not really a {kind}. Save a new copy.")
    return notes.from_text(data)


def _from_zip(zipped: Zip) -> Bundle | Unconverted:
    zipped.open_parts()
    texts = [name for name in zipped.names if name.lower().endswith(notes.ENDINGS)]
    comes_first = documents.names_in(zipped) and all(map(_SMALL_PRINT.search, texts))
    if not comes_first and (bundle := notes.from_zip(zipped)):
        return bundle
    if found := documents.job_in(zipped):
        return Unconverted(found[0], unused=tuple(found[1]))
    for name in zipped.names:
        documents.refuse_other_formats(name, b"", f"{_NO_MISSION}. {quoted(name)} is")
    raise Refusal(f"{_NO_MISSION} in it, so there is no mission to read.")


def stem_of(title: str) -> str:
    """Discord renames a file with other characters, and its card would then not find it."""
    return "-".join(re.findall(r"[a-z0-9]+", fold(title)))[:60] or "mission"


def pack_up(title: str, bundle: Bundle) -> tuple[str, bytes]:
    """A file's name and content, which `unpack` reads as the same mission."""
    stem, text = stem_of(title), bundle.source.encode(errors="replace")
    if not bundle.pictures:
        return f"{stem}.md", text
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as zipped:
        zipped.writestr(zipfile.ZipInfo(f"{stem}.md"), text, zipfile.ZIP_DEFLATED)
        for name, path in paths_for(bundle).items():
            zipped.writestr(zipfile.ZipInfo(path), bundle.pictures[name].data)
    return f"{stem}.zip", file.getvalue()
