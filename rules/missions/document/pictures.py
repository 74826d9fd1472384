"""Pictures: what kind each is, how many there may be, and those written into the source."""

import base64
import binascii
import re
from collections.abc import Iterator, Mapping
from itertools import count
from typing import Literal

from rules.base.replies import Refusal
from rules.kernel.shelf import ALL_PICTURES_BYTES, PICTURE_BYTES, Picture
from rules.missions.document.model import PICTURES
from rules.reading.statlines.model import Notice

KINDS = "PNG, JPEG, GIF or WebP"
_SIGNATURES: dict[Literal["png", "jpeg", "gif", "webp"], bytes] = {
    "png": rb"\x89PNG\r\n\x1a\n",
    "jpeg": rb"\xff\xd8\xff",
    "gif": rb"GIF8[79]a",
    "webp": rb"(?s)RIFF....WEBP",
}
_DATA_URI = re.compile(
    r"data:image/([\w.+-]{1,20})(?:;[\w=-]{1,30}){0,3};base64,"
    # Wrapped, its first line may be short, and its last ends the address.
    r"((?:[A-Za-z0-9+/]{0,59}+\n(?=[ \t]*+[A-Za-z0-9+/]{60}))?"
    r"(?:[ \t]*+[A-Za-z0-9+/]{60,}+\n(?=[ \t]*+[A-Za-z0-9+/=]++(?:[\n)>\"']|\Z)))*+"
    r"(?:(?<=\n)[ \t]++)?[A-Za-z0-9+/=]*+)"
)


def picture_of(data: bytes) -> Picture | None:
    """By its content, whatever it is called."""
    kind = next((kind for kind, start in _SIGNATURES.items() if re.match(start, data)), None)
    return Picture(data, kind) if kind else None


def refuse_oversize_picture(size: int, name: str = "That picture") -> None:
    if size > PICTURE_BYTES:
        raise Refusal(f"{name} is too large: a picture may be at most {PICTURE_BYTES >> 20} MiB.")


def refuse_too_many(pictures: Mapping[str, Picture]) -> None:
    if len(pictures) > PICTURES:
        raise Refusal(f"A mission has at most {PICTURES} pictures, and this one has more.")
    if sum(len(picture.data) for picture in pictures.values()) > ALL_PICTURES_BYTES:
        raise Refusal(f"A mission's pictures may come to at most {ALL_PICTURES_BYTES >> 20} MiB.")


class PictureExtractor:
    """Takes pictures out of sources, and leaves names in their place."""

    def __init__(self, taken: str) -> None:
        """No new name will be one that is in `taken`."""
        self.pictures: dict[str, Picture] = {}
        self.notices: list[Notice] = []
        used = set(re.findall(r"picture-([0-9]{1,9})\.", taken))
        self._numbers: Iterator[int] = (n for n in count(1) if str(n) not in used)

    def lift(self, source: str) -> str:
        return _DATA_URI.sub(self._name_for, source)

    def _name_for(self, uri: re.Match[str]) -> str:
        try:
            picture = picture_of(base64.b64decode(uri[2]))
        except binascii.Error:
            picture = None
        refuse_oversize_picture(len(picture.data) if picture else 0, "A picture in the text")
        for name, earlier in self.pictures.items():
            if earlier == picture:
                return name
        name = f"picture-{next(self._numbers)}.{picture.type if picture else uri[1][:3]}"
        if picture:
            self.pictures[name] = picture
            refuse_too_many(self.pictures)
        elif len(self.notices) < PICTURES:
            self.notices.append(Notice(0, f"{name}, in the text, is damaged or not a {KINDS}."))
        else:
            raise Refusal(f"More than {PICTURES} pictures in the text are not a {KINDS}.")
        return name
