"""Which of a document's pictures a mission keeps. None of them is a reason to refuse it."""

import hashlib
import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple
from urllib.parse import quote

from PIL import Image, ImageOps

from bot.files.converting.plain_text import escaped_words, words_in
from rules.base.text import counted
from rules.kernel.shelf import ALL_PICTURES_BYTES, PICTURE_BYTES, Picture
from rules.missions.document.model import PICTURES, Bundle
from rules.missions.document.pictures import picture_of
from rules.reading.statlines.model import Notice
from rules.reading.statlines.quotes import begins_a_reading

SMALLEST_SIDE, LONGEST_SIDE = 64, 2_400
MOST_PIXELS = 40_000_000
"""Of a picture that has to be decoded."""
LEFT_OUT = f"![]({'0' * 64})"
"""Stands where a picture was, until `Album.bundle`."""
_MOST_REPEATS = 3
_LONGEST_CAPTION = 100
_READABLE = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF", "JPEG2000")
_PLACE = re.compile(r"(?<!\\)(!\[(?:\\.|[^\]\\\n])*\])\(([0-9a-f]{64})\)")
_AN_ADDRESS = re.compile(r"https?://|[A-Z]:\\")
_ABSENT = "on the web or not in the file, past the first few"
_ORNAMENT = "too small or too often repeated to be a handout"
_UNREADABLE = "damaged, or of a kind that Discord cannot show, such as EMF, WMF or SVG"
_HUGE = "too large to open"
_NO_ROOM = f"past a mission's limit of {PICTURES} pictures and {ALL_PICTURES_BYTES >> 20} MiB"


class _Kept(NamedTuple):
    picture: Picture
    pixels: int


class Album:
    """Call `add` for each picture, put what it returns in the text, and end with `bundle`."""

    def __init__(self) -> None:
        self._kept: dict[str, _Kept] = {}
        self._left_out: dict[str, str] = {}
        self._absent: dict[str, str] = {}
        self._uses: Counter[str] = Counter()

    def add(
        self, picture: bytes | Image.Image, caption: str = "", cut: Sequence[float] = ()
    ) -> str:
        """Its Markdown, or nothing if it is already known to be left out.

        `cut` is how much the document crops from its left, top, right and bottom.
        """
        key = hashlib.sha256(picture if isinstance(picture, bytes) else picture.tobytes())
        key.update(repr(cut).encode() if any(cut) else b"")
        if not self._uses[name := key.hexdigest()]:
            self._consider(name, picture, cut)
        return self._used(name, caption)

    def add_absent(self, address: str, caption: str, *, is_small: bool) -> str:
        """One that the document only points at. The GM can upload it from its page."""
        name = hashlib.sha256(address.encode(errors="replace")).hexdigest()
        if is_small:
            self._leave_out(name, _ORNAMENT)
        elif not self._uses[name] and len(self._absent) >= PICTURES:
            self._leave_out(name, _ABSENT)
        elif not self._uses[name]:
            self._absent[name] = quote(address[:400], safe=":/?&=", errors="replace")
        return self._used(name, caption)

    def _used(self, name: str, caption: str) -> str:
        self._uses[name] += 1
        if self._uses[name] > _MOST_REPEATS and name not in self._left_out:
            self._leave_out(name, _ORNAMENT)
        caption = "" if _AN_ADDRESS.match(caption) else caption
        words = escaped_words(" ".join(caption.split())[:_LONGEST_CAPTION])
        return "" if name in self._left_out else f"![{words}]({name})"

    def bundle(self, markdown: str, notices: Iterable[str] = ()) -> Bundle:
        """The pictures are numbered in the order of the text, and the rest are taken out of it."""
        names: dict[str, str] = {}

        def placed(place: re.Match[str]) -> str:
            if kept := self._kept.get(place[2]):
                name = names.setdefault(place[2], f"picture-{len(names) + 1}.{kept.picture.type}")
                return f"{place[1]}({name})"
            return f"{place[1]}({self._absent[place[2]]})" if place[2] in self._absent else ""

        lines, before = [], ""
        for line in markdown.split("\n"):
            lines.append(_PLACE.sub(placed, line))
            words = words_in(lines[-1])
            # `Read aloud:` would reach past the gap, to a paragraph that it never meant.
            if words_in(line).endswith(")") and begins_a_reading(words or before, alone=True):
                lines[-1] = f"{lines[-1] if words else ''}\n\n---\n"
            before = words if line.strip() else before
        source = re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip() + "\n"
        causes = Counter(self._left_out.values())
        told = [*notices, *(f"Left out {counted(n, 'picture')}: {c}." for c, n in causes.items())]
        pictures = {name: self._kept[key].picture for key, name in names.items()}
        return Bundle(source, pictures, tuple(Notice(0, text) for text in told))

    def _leave_out(self, name: str, cause: str) -> None:
        self._kept.pop(name, None)
        self._absent.pop(name, None)
        self._left_out[name] = cause

    def _consider(self, name: str, picture: bytes | Image.Image, cut: Sequence[float]) -> None:
        try:
            found = _showable(picture, cut)
        except Image.DecompressionBombError:
            found = _HUGE
        except (OSError, ValueError, SyntaxError, EOFError):
            found = _UNREADABLE
        if isinstance(found, str):
            self._leave_out(name, found)
            return
        self._kept[name] = found
        # Maps and handouts are large, and often come last.
        while len(self._kept) > PICTURES or self._bytes() > ALL_PICTURES_BYTES:
            smallest = min(reversed(self._kept), key=lambda each: self._kept[each].pixels)
            self._leave_out(smallest, f"{_NO_ROOM}. The largest are kept")

    def _bytes(self) -> int:
        return sum(len(kept.picture.data) for kept in self._kept.values())


def _showable(picture: bytes | Image.Image, cut: Sequence[float]) -> _Kept | str:
    """Or else why it is left out."""
    image, as_it_is = picture, None
    if isinstance(image, bytes):
        as_it_is = picture_of(image) if len(image) <= PICTURE_BYTES else None
        image = Image.open(io.BytesIO(image), formats=_READABLE)
    pixels = image.width * image.height
    if min(image.size) < SMALLEST_SIDE:
        return _ORNAMENT
    if as_it_is and not any(cut):
        return _Kept(as_it_is, pixels)
    if pixels > MOST_PIXELS:
        return _HUGE
    if any(cut):  # What was cropped from a map may be its secret door.
        (left, top, right, bottom), (x, y) = cut, image.size
        image = image.crop((left * x, top * y, (1 - right) * x, (1 - bottom) * y))
    return _Kept(_redrawn(image), pixels)


def _redrawn(image: Image.Image) -> Picture:
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    image = ImageOps.exif_transpose(image)
    if image.has_transparency_data:
        # Black lines on nothing would vanish in Discord's dark theme.
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    image, file = image.convert("RGB"), io.BytesIO()
    is_drawing = image.getcolors(256) is not None
    image.save(file, "PNG" if is_drawing else "JPEG", quality=88, compress_level=3)
    return Picture(file.getvalue(), "png" if is_drawing else "jpeg")
