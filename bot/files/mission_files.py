"""A mission's file: Markdown, plain text or a zip. These functions block, so use a thread."""

import io
import re
import zipfile

from bot.files import notes
from bot.files.zipped_pictures import paths_for
from bot.files.zips import Zip, is_zip
from rules.base.replies import Refusal
from rules.kernel.shelf import ALL_PICTURES_BYTES, Picture
from rules.missions.document import pictures
from rules.missions.document.model import Bundle
from rules.missions.document.pictures import KINDS, refuse_oversize_picture
from rules.reading.names import fold, quoted

MOST_BYTES = ALL_PICTURES_BYTES + 2 * 2**20
_BY_GOOGLE = "open it in Google Docs and choose File > Download > Markdown"
_OTHER_FORMATS = (
    (rb"%PDF-", (".pdf",), f"a PDF. Copy its text into a .txt file, or {_BY_GOOGLE}"),
    (
        rb"\xd0\xcf\x11\xe0|\{\\rtf",
        (".doc", ".docx", ".rtf", ".odt", ".pages"),
        f"a Word file, or one like it. Save it as plain text (.txt), or {_BY_GOOGLE}",
    ),
    (
        rb"(?i)\s{0,9}<(!doctype )?html",
        (".html", ".htm"),
        "a web page. Export or download it as Markdown instead",
    ),
    (
        rb"Rar!\x1a|7z\xbc\xaf|\x1f\x8b",
        (".rar", ".7z", ".gz"),
        "an archive, but not a zip. Make a .zip of it instead",
    ),
)
_INSIDE_A_DOCUMENT = {"word/document.xml", "content.xml", "Index/Document.iwa"}


def refuse_oversize(size: int) -> None:
    if size > MOST_BYTES:
        raise Refusal(f"That file is too large: a mission may be at most {MOST_BYTES >> 20} MiB.")


def picture(data: bytes) -> Picture:
    refuse_oversize_picture(len(data))
    if found := pictures.picture_of(data):
        return found
    raise Refusal(f"That file is not a picture. Send a {KINDS}.")


def unpack(filename: str, data: bytes) -> Bundle:
    """The source and its pictures, or a refusal with the cause."""
    refuse_oversize(len(data))
    _refuse_other_formats(filename, data)
    if is_zip(data):
        return _from_zip(Zip(data))
    if filename.lower().endswith(".zip"):
        raise Refusal("That file is damaged, or is not really a zip. Make it again.")
    if pictures.picture_of(data):
        raise Refusal("That is a picture. Zip it together with the mission's text.")
    return notes.from_text(data)


def _refuse_other_formats(filename: str, data: bytes, subject: str = "That is") -> None:
    for start, endings, advice in _OTHER_FORMATS:
        if re.match(start, data) or filename.lower().endswith(endings):
            raise Refusal(f"{subject} {advice}.")


def _from_zip(zipped: Zip) -> Bundle:
    if _INSIDE_A_DOCUMENT & set(zipped.names):
        _refuse_other_formats(".docx", b"")
    zipped = notes.unwrapped(zipped)
    if bundle := notes.from_zip(zipped):
        return bundle
    for name in zipped.names:
        _refuse_other_formats(name, b"", f"That zip has no .md or .txt file. {quoted(name)} is")
    raise Refusal("That zip has no .md or .txt file in it, so there is no mission to read.")


def pack_up(title: str, bundle: Bundle) -> tuple[str, bytes]:
    """A file's name and content, which `unpack` reads as the same mission."""
    stem = "-".join(re.findall(r"[a-z0-9]+", fold(title)))[:60] or "mission"
    text = bundle.source.encode(errors="replace")
    if not bundle.pictures:
        return f"{stem}.md", text
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as zipped:
        zipped.writestr(zipfile.ZipInfo(f"{stem}.md"), text, zipfile.ZIP_DEFLATED)
        for name, path in paths_for(bundle).items():
            zipped.writestr(zipfile.ZipInfo(path), bundle.pictures[name].data)
    return f"{stem}.zip", file.getvalue()
