"""Asking PDFium for a page's words, panels and pictures."""

import ctypes
import math
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache, reduce
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from bot.files.converting.pdf.lines import lines_of, mark_bullets
from bot.files.converting.pdf.model import Box, Figure, Page, Style, Word, around

_BOLD = re.compile(r"(?i)bold|black(?!ad|l)|heavy|demi|[-,]bd|^(cm|sf)\w*bx")
_ITALIC = re.compile(r"(?i:ital|obli|slant)|[-,]\w*It\b|^(CM|SF)\w*(TI|SL)")
_SUBSET = re.compile(r"^[A-Z]{6}\+")
_SYMBOLS = re.compile(r"(?i)dingbat|wingding|webding|awesome")
_ITALIC_FLAG, _BOLD_FLAG = 1 << 6, 1 << 18
_LIGATURES = dict(zip("ﬀﬁﬂﬃﬄﬅﬆ", ("ff", "fi", "fl", "ffi", "ffl", "st", "st"), strict=True))
# PDFium reports a hyphen that ends a line as 2.
_SPELLINGS = _LIGATURES | dict.fromkeys("\x02\u2010\u2011", "-") | dict.fromkeys("\u200b\ufeff", "")
_SPACES = frozenset(" \t\r\n\xa0\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u3000")
_STROKES_IN_A_DRAWING = 400
_COMMENTS = (
    raw.FPDF_ANNOT_TEXT,
    raw.FPDF_ANNOT_FREETEXT,
    raw.FPDF_ANNOT_POPUP,
    raw.FPDF_ANNOT_WIDGET,
)
_FontName = ctypes.c_char * 200


class _Pen(NamedTuple):
    """What the characters of one text object share."""

    style: Style
    angle: int
    is_symbolic: bool
    is_invisible: bool


def page_of(document: pdfium.PdfDocument, number: int) -> Page:
    sheet = document[number - 1]
    by_angle, invisible = _words_on(sheet)
    letters = {angle: sum(len(word.text) for word in words) for angle, words in by_angle.items()}
    upright = sheet.get_rotation()
    # A watermark across a map does not say which way is up.
    angle = max(letters, key=lambda each: letters[each] * (each % 90 == 0), default=upright)
    angle = angle if angle % 90 == 0 and letters.get(angle, 0) > 100 else upright
    page = Page(number, _turned(sheet.get_bbox(), angle), lines_of(by_angle.pop(angle, [])))
    page.tilted = [lines_of(words) for words in by_angle.values()]
    page.is_recognised = invisible > sum(letters.values()) / 2
    page.has_comments = _has_comments(sheet)
    _add_artwork(page, sheet, angle)
    sheet.close()
    return page


def images_on(sheet: pdfium.PdfPage) -> Iterator[pdfium.PdfImage]:
    yield from sheet.get_objects([raw.FPDF_PAGEOBJ_IMAGE])


def placing_of(thing: pdfium.PdfObject | None) -> pdfium.PdfMatrix:
    """From the thing's own coordinates to the page's, through the forms that it is in."""
    if thing is None:
        return pdfium.PdfMatrix()
    return thing.get_matrix().multiply(placing_of(thing.container))


def _has_comments(sheet: pdfium.PdfPage) -> bool:
    kinds = set()
    for index in range(raw.FPDFPage_GetAnnotCount(sheet)):
        annotation = raw.FPDFPage_GetAnnot(sheet, index)
        kinds.add(raw.FPDFAnnot_GetSubtype(annotation))
        raw.FPDFPage_CloseAnnot(annotation)
    return not kinds.isdisjoint(_COMMENTS)


def _turned(bounds: tuple[float, float, float, float], angle: int) -> Box:
    left, bottom, right, top = pdfium.PdfMatrix().rotate(angle).on_rect(*bounds)
    return Box(left, -top, right, -bottom)


def _add_artwork(page: Page, sheet: pdfium.PdfPage, angle: int) -> None:
    for number, image in enumerate(images_on(sheet)):
        whole = _turned(placing_of(image).on_rect(0, 0, 1, 1), angle)
        box = reduce(
            Box.within, (_turned(each, angle) for each in _crops(image)), whole.within(page.box)
        )
        written = sum(line.box.area for line in page.lines if box.covers(line.box)) / (
            box.area or 1
        )
        fingerprint = zlib.crc32(image.get_data())
        page.figures.append(Figure(page.number, number, box, whole, fingerprint, written, angle))
    panels, dots, strokes = [], [], 0
    for path in sheet.get_objects([raw.FPDF_PAGEOBJ_PATH]):
        if (strokes := strokes + 1) > _STROKES_IN_A_DRAWING:
            page.has_drawing = True
            return
        box = _turned(placing_of(path.container).on_rect(*path.get_bounds()), angle)
        if box.width > 60 and box.height > 6 and box.area < page.box.area / 2 and _shows(path):
            panels.append(box)
        elif 2 < box.width < 7 and abs(box.width - box.height) < 0.5:
            dots.append(box)
    mark_bullets(page.lines, dots)
    for line in page.lines:
        line.boxed = any(panel.covers(line.box) for panel in panels)


def _crops(thing: pdfium.PdfObject | None) -> Iterator[tuple[float, float, float, float]]:
    """The bounds of each outline that it is clipped to, or that a form round it is."""
    x, y = ctypes.c_float(), ctypes.c_float()
    while thing is not None:
        clip = raw.FPDFPageObj_GetClipPath(thing)
        for path in range(raw.FPDFClipPath_CountPaths(clip)):
            corners = []
            for index in range(raw.FPDFClipPath_CountPathSegments(clip, path)):
                segment = raw.FPDFClipPath_GetPathSegment(clip, path, index)
                raw.FPDFPathSegment_GetPoint(segment, x, y)
                corners.append(Box(x.value, y.value, x.value, y.value))
            if corners:
                yield placing_of(thing.container).on_rect(*around(corners))
        thing = thing.container


def _shows(path: pdfium.PdfObject) -> bool:
    """Browsers paint white behind ordinary text."""
    fill, stroke = ctypes.c_int(), ctypes.c_int()
    red, green, blue, alpha = (ctypes.c_uint() for _ in range(4))
    raw.FPDFPath_GetDrawMode(path, fill, stroke)
    raw.FPDFPageObj_GetFillColor(path, red, green, blue, alpha)
    is_tinted = alpha.value and min(red.value, green.value, blue.value) < 250
    return bool(stroke.value or (fill.value and is_tinted))


def _words_on(sheet: pdfium.PdfPage) -> tuple[dict[int, list[Word]], int]:
    """By their angles, in the order in which they are drawn, and how many letters are invisible."""
    page = sheet.get_textpage()
    text, (left, bottom, right, top) = page.raw, sheet.get_bbox()
    by_angle: defaultdict[int, list[Word]] = defaultdict(list)
    x, y, bounds = ctypes.c_double(), ctypes.c_double(), raw.FS_RECTF()
    word, pen, source, spaced, invisible = None, None, b"", True, 0
    for index in range(page.count_chars()):
        letter = chr(min(raw.FPDFText_GetUnicode(text, index), 0x10FFFF))
        if letter in _SPACES:
            spaced = True
            continue
        raw.FPDFText_GetCharOrigin(text, index, x, y)
        if not (left <= x.value <= right and bottom <= y.value <= top):
            continue
        drawn_by = raw.FPDFText_GetTextObject(text, index)
        if bytes(drawn_by) != source or not pen:
            source, was, pen = bytes(drawn_by), pen, _pen_of(text, index, drawn_by)
            cos, sin = math.cos(math.radians(pen.angle)), math.sin(math.radians(pen.angle))
            size, word = pen.style.size, word if pen == was else None
        raw.FPDFText_GetLooseCharBox(text, index, bounds)
        start, baseline = x.value * cos + y.value * sin, x.value * sin - y.value * cos
        end = (bounds.left + bounds.right) * cos + (bounds.top + bounds.bottom) * sin - start
        letter = "•" if pen.is_symbolic else _SPELLINGS.get(letter, letter)
        if size < 2 or not letter:
            continue
        invisible += pen.is_invisible
        is_near = word and abs(baseline - word.baseline) < size / 5 and start >= word.left - 1
        if word and is_near and start - word.right < size * _join_within(word, spaced):
            word.text, word.right = word.text + letter, max(end, word.right)
        else:
            word = Word(letter, pen.style, start, max(start, end), baseline, spaced)
            by_angle[pen.angle].append(word)
        spaced = False
    return by_angle, invisible


def _join_within(word: Word, spaced: bool) -> float:
    """In ems. Some programs fill out a ligature with a space that takes no room."""
    if not spaced:
        return 0.8
    return 0.03 if word.text.endswith(("fi", "fl", "ff")) else -math.inf


def _pen_of(text: raw.FPDF_TEXTPAGE, index: int, drawn_by: raw.FPDF_PAGEOBJECT) -> _Pen:
    matrix, name, flags = raw.FS_MATRIX(), _FontName(), ctypes.c_int()
    raw.FPDFText_GetMatrix(text, index, matrix)
    raw.FPDFText_GetFontInfo(text, index, name, len(name), flags)
    size, mode = raw.FPDFText_GetFontSize(text, index), raw.FPDFTextObj_GetTextRenderMode(drawn_by)
    return _pen(name.value, flags.value, size, mode, (matrix.a, matrix.b, matrix.c, matrix.d))


@lru_cache(256)  # A browser may draw each letter by itself.
def _pen(font: bytes, flags: int, size: float, mode: int, matrix: tuple[float, ...]) -> _Pen:
    a, b, c, d = matrix
    along = math.hypot(a, b) or 1
    height, slant = abs(a * d - b * c) / along, abs(a * c + b * d) / along
    name = _SUBSET.sub("", font.decode("latin-1"))
    is_thickened = flags & _BOLD_FLAG or mode == raw.FPDF_TEXTRENDERMODE_FILL_STROKE
    style = Style(
        round(abs(size) * height, 1),
        re.split("[^A-Za-z]", name)[0][:5],
        bool(_BOLD.search(name) or is_thickened),
        bool(_ITALIC.search(name) or flags & _ITALIC_FLAG or slant > height / 10),
    )
    angle = round(math.degrees(math.atan2(b, a))) % 360
    is_invisible = mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE
    return _Pen(style, angle, bool(_SYMBOLS.search(name)), is_invisible)
