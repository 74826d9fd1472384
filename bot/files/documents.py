"""Recognising a Word file, a web page or a PDF, by what is in it before what it is called."""

import posixpath
import re

from msgspec.structs import replace

from bot.files.converting.jobs import Job
from bot.files.zips import Zip, is_zip
from rules.base.replies import Refusal
from rules.reading.names import listed, quoted

_WEB_ENDINGS = (".html", ".htm", ".xhtml")
ENDINGS = (".docx", ".pdf", *_WEB_ENDINGS)
_START = 4_096
_WEB_PAGE = re.compile(
    rb"(?is)(?:\s|\xef\xbb\xbf|\xff\xfe|\xfe\xff|<\?xml[^>]*>|<!--(?>.*?-->))*+<(?:!doctype )?html"
)
_A_TAG = re.compile(rb"(?i)<(p|div|br|h[1-6]|body|head|meta|table|ul|ol|li|pre|span)[\s/>]")
_WORD_PART = re.compile(r"word/(document[0-9]*|styles)\.xml")
_OLE, _ENCRYPTED = b"\xd0\xcf\x11\xe0", "EncryptedPackage".encode("utf-16-le")
_SAVE_AS_WORD = "Save it as a Word document (.docx), and send that"
_OTHER_FORMATS = (
    (
        _OLE + rb"|\{\\rtf",
        (".doc", ".rtf"),
        f"an old Word file, or one like it. {_SAVE_AS_WORD}",
    ),
    (
        rb"(?s)PK.{28}mimetypeapplication/vnd.oasis.opendocument.text|PK.{28}Index/Document.iwa",
        (".odt", ".pages"),
        f"from LibreOffice or Pages. {_SAVE_AS_WORD}",
    ),
    (
        rb"(?is)(MIME-Version:|From: <Saved by).{0,900}multipart/related",
        (".mht", ".mhtml", ".webarchive"),
        "a web archive. Save it as a web page (.html) or a PDF, and send that",
    ),
    (
        rb"Rar!\x1a|7z\xbc\xaf|\x1f\x8b",
        (".rar", ".7z", ".gz"),
        "an archive, but not a zip. Make a .zip of it instead",
    ),
)


def job_for(filename: str, data: bytes) -> Job | None:
    """Nothing, if it is none of them. Of zips, see `job_in`."""
    name, start = filename.lower(), data[:_START]
    if start.startswith(b"%PDF-") or (name.endswith(".pdf") and b"%PDF-" in start):
        return Job("pdf", data)
    if start.startswith(_OLE) and _ENCRYPTED in data:
        raise Refusal("That Word file has a password. Save a copy without one, and send that.")
    if is_zip(data):
        return Job("word", data) if _is_word(name, data) else None
    plain = start.replace(b"\0", b"")  # It may be in UTF-16.
    is_tagged = name.endswith(_WEB_ENDINGS) and _A_TAG.search(data)
    if (_WEB_PAGE.match(plain) or is_tagged) and not start.startswith(_OLE):
        return Job("web", data)
    return None


def _is_word(name: str, data: bytes) -> bool:
    try:
        names = Zip(data).names
    except Refusal:
        # The converter then says what is wrong, without calling it a zip.
        return name.endswith(".docx")
    return any(map(_WORD_PART.fullmatch, names))


def refuse_other_formats(filename: str, data: bytes, subject: str = "That is") -> None:
    for start, endings, advice in _OTHER_FORMATS:
        if re.match(start, data) or filename.lower().endswith(endings):
            raise Refusal(f"{subject} {advice}.")


def names_in(zipped: Zip) -> list[str]:
    """Its documents, without the frames of a saved page or Word's lock files."""
    found = [name for name in zipped.names if name.lower().endswith(ENDINGS)]
    stems = tuple(posixpath.splitext(n)[0] for n in found if n.lower().endswith(_WEB_ENDINGS))
    return [
        name
        for name in found
        if not (posixpath.dirname(name).startswith(stems) or "~$" in posixpath.basename(name))
    ]


def job_in(zipped: Zip) -> tuple[Job, list[str]] | None:
    """For its one document, and the names of the files that will not be used."""
    names = names_in(zipped)
    if len(names) > 1:
        shown = listed(quoted(posixpath.basename(name)) for name in names)
        raise Refusal(f"That zip has several documents: {shown}. Send one at a time.")
    if not names:
        return None
    data = zipped.read(names[0])
    if (job := job_for(names[0], data)) is None:
        raise Refusal(f"{quoted(names[0])} in that zip is damaged, or is not what its name says.")
    others = [name for name in zipped.names if name != names[0]]
    if job.kind != "web":
        return job, others
    folder = f"/{posixpath.dirname(names[0])}"
    beside = {posixpath.relpath(f"/{name}", folder): zipped.read(name) for name in others}
    return replace(job, beside=beside), []
