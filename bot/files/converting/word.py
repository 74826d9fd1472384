"""A .docx file. mammoth makes HTML of it, once `word_xml` has spelt out what mammoth passes by."""

import io
import re
import zipfile
import zlib
from typing import Any
from xml.etree.ElementTree import ParseError

import mammoth
from bs4 import BeautifulSoup

from bot.files.converting import writer
from bot.files.converting.album import Album
from bot.files.converting.word_xml import CROP, NUMBER, STYLE_MAP, Rewriter
from bot.files.zips import MOST_UNPACKED
from rules.base.replies import Refusal
from rules.missions.document.model import Bundle

_WITH_TEXT = re.compile(r"word/(document[0-9]*|footnotes|endnotes)\.xml")
_RUNNING = re.compile(r"word/(header|footer)[0-9]*\.xml")


def convert(data: bytes) -> Bundle:
    try:
        file, left_out = _rewritten(data)
    except (zipfile.BadZipFile, zlib.error, EOFError, ParseError, RuntimeError, ValueError):
        raise _damaged() from None
    album = Album()

    def picture(image: Any) -> dict[str, str]:
        crop = CROP.match(image.alt_text or "")
        caption = (image.alt_text or "")[crop.end() if crop else 0 :]
        try:
            with image.open() as content:
                found = content.read()
        except (KeyError, ValueError):
            return {"src": album.add_absent("linked picture", caption, is_small=False)}
        cut = [int(side) / 100_000 for side in crop.groups()] if crop else []
        return {"src": album.add(found, caption, cut)}

    html = mammoth.convert_to_html(
        file,
        style_map=STYLE_MAP,
        include_embedded_style_map=False,
        external_file_access=False,
        convert_image=mammoth.images.img_element(picture),
    )
    page = BeautifulSoup(html.value, "html.parser")
    _number_lists(page)
    return writer.bundle_of(page, album, lambda image: str(image["src"]), left_out)


def _damaged() -> Refusal:
    return Refusal("That Word file is damaged or incomplete. Open it, and save a new copy.")


def _rewritten(data: bytes) -> tuple[io.BytesIO, list[str]]:
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file, "w") as new:
        if sum(entry.file_size for entry in old.infolist()) > MOST_UNPACKED:
            raise Refusal(
                f"That Word file unpacks to more than {MOST_UNPACKED >> 20} MiB, the limit. Split "
                "it, or remove pictures."
            )
        parts = {name: old.read(name) for name in old.namelist()}
        if not any(map(_WITH_TEXT.fullmatch, parts)):
            raise _damaged()
        rewriter = Rewriter(parts.get("word/styles.xml"), parts.get("word/numbering.xml"))
        for name, part in parts.items():
            new.writestr(name, rewriter.rewritten(part) if _WITH_TEXT.fullmatch(name) else part)
            if _RUNNING.fullmatch(name) and re.search(rb"<w:t[ >][^<]*[A-Za-z]{3}[^<>]*</", part):
                rewriter.left_out.append("headers and footers")
    return file, rewriter.left_out


def _number_lists(page: BeautifulSoup) -> None:
    """mammoth counts from 1 again after each paragraph between two items."""
    for mark in page.find_all("a", id=NUMBER):
        item = mark.parent
        if item and item.name == "li" and item.parent and item.parent.find("li") is item:
            item.parent["start"] = str(mark["id"]).rpartition("-")[2]
