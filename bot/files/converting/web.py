"""A web page, with the files that were saved beside it. Nothing is ever fetched."""

import base64
import binascii
import posixpath
import re
import unicodedata
from collections.abc import Mapping
from urllib.parse import unquote, unquote_to_bytes

import webencodings
from bs4 import BeautifulSoup, Tag
from bs4.dammit import EncodingDetector

from bot.files.converting import writer
from bot.files.converting.album import SMALLEST_SIDE, Album
from rules.missions.document.model import Bundle
from rules.reading.decoding import decode
from rules.reading.markdown.inline import is_on_web

_DATA = re.compile(r"(?is)data:[^,]{0,100}?(;base64)?,")
_FONT = re.compile(r"(?i)</?font\b[^<>]{0,300}>")
_FONT_THAT_MATTERS = re.compile(r"(?i)<font\b[^<>]{0,300}\b(class|id|hidden|display|line-through)")


def convert(data: bytes, beside: Mapping[str, bytes]) -> Bundle:
    # Unlike Python's own parser, this one closes a `<p>` or a `<td>` where a browser would.
    page, album = BeautifulSoup(_without_fonts(_text_of(data)), "html5lib"), Album()

    def picture(tag: Tag) -> str:
        address, caption = str(tag.get("src", "")).strip(), str(tag.get("alt", ""))
        if inside := _DATA.match(address):
            return album.add(_decoded(address[inside.end() :], inside[1]), caption)
        if _path(address) in beside:
            return album.add(beside[_path(address)], caption)
        sides = (str(tag.get(side, "")) for side in ("width", "height"))
        is_small = any(re.fullmatch("[0-9]{1,2}", s) and int(s) < SMALLEST_SIDE for s in sides)
        name = address if is_on_web(address) else posixpath.basename(_path(address))
        return album.add_absent(name, caption, is_small=is_small or not name)

    links = (_path(str(link.get("href"))) for link in page.select("link[rel=stylesheet]"))
    sheets = [beside[path].decode(errors="replace") for path in links if path in beside]
    return writer.bundle_of(page, album, picture, sheets=sheets)


def _text_of(data: bytes) -> str:
    """Editors leave `utf-8` and `windows-1252` standing when they save a page as something else."""
    declared = webencodings.lookup(
        EncodingDetector.find_declared_encoding(data, is_html=True) or ""
    )
    if declared and not declared.name.startswith(("utf", "windows-1252")):
        return str(webencodings.decode(data, declared)[0])
    return decode(data)


def _without_fonts(html: str) -> str:
    """Old pages never close them, and the parser opens each again in every later paragraph."""
    return html if _FONT_THAT_MATTERS.search(html) else _FONT.sub("", html)


def _path(address: str) -> str:
    path = unquote(re.split("[?#]", address)[0]).replace("\\", "/")
    return posixpath.normpath(unicodedata.normalize("NFC", path)) if path else ""


def _decoded(content: str, is_base64: str | None) -> bytes:
    try:
        return base64.b64decode(unquote_to_bytes(content) + b"==") if is_base64 else b""
    except binascii.Error:
        return b""
