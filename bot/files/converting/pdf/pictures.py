"""Which pictures may be maps or handouts, where they go in the text, and their pixels."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

import pypdfium2 as pdfium
from PIL import Image, ImageStat

from bot.files.converting.pdf.extraction import images_on, placing_of
from bot.files.converting.pdf.model import Figure, Line, Page

_SHORTEST_SIDE = 50
"""In points."""
_THINNEST = 6
_LONGEST_SIDE, _PIXELS_A_POINT = 2_000, 6
"""More than a printer shows. Each picture is in memory several times over while it is written."""
_KEYS = re.compile(r"(?:#?(?:[A-Z]?[0-9]{1,2}(?:[a-z]|\.[0-9])?|[A-Za-z]) )+")
_BLANK, _PARCHMENT = 12, 90
"""Ranges of grey, out of 255. A map may be faint, but then it has little text on it."""


def worth_showing(pages: list[Page]) -> list[Figure]:
    """No backgrounds, borders or ornaments. A picture that is printed twice counts once."""
    uses: defaultdict[int, list[tuple[Page, Figure]]] = defaultdict(list)
    for page in pages:
        for figure in page.figures:
            uses[figure.fingerprint].append((page, figure))
    return [each[0][1] for each in uses.values() if _is_worth_showing(each)]


def _is_worth_showing(uses: list[tuple[Page, Figure]]) -> bool:
    page, figure = uses[0]
    short, long = sorted((figure.box.width, figure.box.height))
    if len(uses) > 2 or short < max(_SHORTEST_SIDE, long / _THINNEST):
        return False
    # A scan has the page's words in it, and those are the GM's.
    return figure.written <= (0 if page.is_recognised else 0.1 if len(uses) > 1 else 0.35)


def without_keys(lines: list[Line], figures: list[Figure]) -> list[Line]:
    """A room's number on a map means nothing away from it."""

    def is_a_key(line: Line) -> bool:
        if not (_KEYS.fullmatch(f"{line.text} ") and any(f.box.covers(line.box) for f in figures)):
            return False
        near = (each for each in lines if each.box.shared_height(line.box) > -line.size)
        return not any(
            each.box.shared_width(line.box) > 0 and not _KEYS.fullmatch(f"{each.text} ")
            for each in near
        )

    return [line for line in lines if not is_a_key(line)]


def line_before(figure: Figure, lines: list[Line]) -> Line | None:
    """The line above it in its column, or else the one that is read before the line below."""
    middle = (figure.box.top + figure.box.bottom) / 2
    column = [line for line in lines if line.box.shared_width(figure.box) > 0]
    if above := [line for line in column if line.baseline < figure.box.top + 2]:
        return max(above, key=lambda line: line.baseline)
    below = next((line for line in column if line.baseline > middle), None)
    return below or (lines[-1] if lines else None)


def drawn(data: bytes, figures: list[Figure]) -> Iterator[tuple[Figure, Image.Image | None]]:
    """One at a time, without those that are blank. One that cannot be decoded is `None`."""
    for number, on_page in groupby(sorted(figures), lambda figure: figure.page):
        # An open document keeps whatever it has decoded.
        with pdfium.PdfDocument(data) as document:
            images = list(images_on(document[number - 1]))
            for figure in on_page:
                try:
                    picture = _cropped(_pixels(images[figure.number], figure.angle), figure)
                except pdfium.PdfiumError:
                    yield figure, None
                    continue
                darkest, lightest = ImageStat.Stat(picture.reduce(2).convert("L")).extrema[0]
                if lightest - darkest > (_PARCHMENT if figure.written > 0.05 else _BLANK):
                    yield figure, picture


def _cropped(picture: Image.Image, figure: Figure) -> Image.Image:
    """What the page cuts off, such as a map's key, is still in the file."""
    shown, whole = figure.box, figure.whole
    across = (picture.width * (x - whole.left) / whole.width for x in (shown.left, shown.right))
    down = (picture.height * (y - whole.top) / whole.height for y in (shown.top, shown.bottom))
    (left, right), (top, bottom) = across, down
    return picture.crop((left, top, max(right, left + 2), max(bottom, top + 2)))


def _pixels(image: pdfium.PdfImage, angle: int) -> Image.Image:
    """Through its mask and its colour space, and the way up that it is printed."""
    a, b, c, d, _, _ = placing_of(image).rotate(angle).get()
    width, height = math.hypot(a, b), math.hypot(c, d)
    scale = min(max(image.get_px_size()) / max(width, height), _PIXELS_A_POINT)
    scale = min(scale, _LONGEST_SIDE / max(width, height))
    image.set_matrix(pdfium.PdfMatrix(max(1, width * scale), 0, 0, max(1, height * scale), 0, 0))
    masked = image.get_bitmap(render=True, scale_to_original=False).to_pil().convert("RGBA")
    picture = Image.new("RGB", masked.size, "white")
    picture.paste(masked, mask=masked)
    del masked
    if a * d < b * c:
        picture = picture.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
    turns = round(math.atan2(b, a) / (math.pi / 2))
    return picture.rotate(90 * turns, expand=True) if turns else picture
