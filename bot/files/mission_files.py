"""A mission's file: Markdown, plain text or a zip. These functions block, so use a thread."""

import io
import posixpath
import re
import zipfile

from bot.files import notebooks
from bot.files.zipped_pictures import paths_for, take_pictures
from bot.files.zips import Zip, is_zip
from rules.base.replies import Refusal
from rules.kernel.shelf import ALL_PICTURES_BYTES, Picture
from rules.missions.document import pictures, reader
from rules.missions.document.model import CHARACTERS, Bundle
from rules.missions.document.pictures import KINDS, PictureExtractor, refuse_oversize_picture
from rules.reading.decoding import decode
from rules.reading.names import fold, quoted

MOST_BYTES = ALL_PICTURES_BYTES + 2 * 2**20
MOST_TEXT_BYTES = 12 * 2**20
"""Room for the largest picture to be written into the text."""
_MOST_BYTES_A_CHARACTER = 4
_MARKDOWN = (".md", ".markdown", ".mdown", ".mdx")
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
    _refuse_long_text(len(data))
    text = _text_of(data)
    lifter = PictureExtractor(text)
    source = lifter.lift(text)
    reader.refuse_oversize(source)
    return Bundle(source, lifter.pictures, tuple(lifter.notices))


def _refuse_other_formats(filename: str, data: bytes, subject: str = "That is") -> None:
    for start, endings, advice in _OTHER_FORMATS:
        if re.match(start, data) or filename.lower().endswith(endings):
            raise Refusal(f"{subject} {advice}.")


def _too_long() -> Refusal:
    return Refusal(f"That mission has more than {CHARACTERS:,} characters, the limit. Split it.")


def _refuse_long_text(size: int) -> None:
    if size > MOST_TEXT_BYTES:
        raise Refusal(
            f"That is too large: a mission has at most {CHARACTERS:,} characters, or "
            f"{MOST_TEXT_BYTES >> 20} MiB with pictures inside its text. Zip them beside it."
        )


def _text_of(data: bytes) -> str:
    if len(data) > _MOST_BYTES_A_CHARACTER * (CHARACTERS + 1) and b";base64," not in data:
        raise _too_long()
    return decode(data)


def _from_zip(zipped: Zip) -> Bundle:
    if _INSIDE_A_DOCUMENT & set(zipped.names):
        _refuse_other_formats(".docx", b"")
    # Notion puts its export in a second zip.
    if len(zipped.names) == 1 and zipped.names[0].lower().endswith(".zip"):
        zipped = Zip(zipped.read(zipped.names[0]))
    paths = _notes_in(zipped)
    _refuse_long_text(sum(map(zipped.size, paths)))
    texts = {path: _text_of(zipped.read(path)) for path in paths}
    lifter = PictureExtractor(" ".join([*texts.values(), *zipped.names]))
    notes = {path: lifter.lift(text) for path, text in texts.items()}
    texts.clear()
    if sum(map(len, notes.values())) > CHARACTERS:
        raise _too_long()
    source, notices = (
        notebooks.joined(notes, set(zipped.names)) if paths[1:] else (notes[paths[0]], [])
    )
    reader.refuse_oversize(source)
    folder = posixpath.dirname(paths[0])
    others = [name for name in zipped.names if name not in notes]
    found = lifter.pictures
    notices += lifter.notices + (
        take_pictures(zipped, others, source, folder, found) if others else []
    )
    return Bundle(source, found, tuple(notices))


def _notes_in(zipped: Zip) -> list[str]:
    for endings in (_MARKDOWN, (".txt",)):
        if paths := [name for name in zipped.names if name.lower().endswith(endings)]:
            return paths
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
