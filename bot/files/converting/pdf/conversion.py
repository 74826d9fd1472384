"""The steps from a PDF's bytes to a mission, and what the GM is told of the pages that fail."""

from collections import defaultdict
from itertools import groupby

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from bot.files.converting.album import Album
from bot.files.converting.pdf import pictures
from bot.files.converting.pdf.extraction import page_of
from bot.files.converting.pdf.furniture import remove_furniture
from bot.files.converting.pdf.headings import mark_headings
from bot.files.converting.pdf.hyphens import Spelling
from bot.files.converting.pdf.legibility import is_garbage
from bot.files.converting.pdf.model import Figure, Line, Page, Style, usual_style
from bot.files.converting.pdf.ordering import in_reading_order
from bot.files.converting.pdf.paragraphs import paragraphs_of
from bot.files.converting.pdf.unmarking import unmarked
from bot.files.converting.pdf.writing import markdown_of
from rules.base.replies import Refusal
from rules.base.text import counted
from rules.missions.document.model import CHARACTERS, PICTURES, Bundle
from rules.reading.markdown.rows import MOST_LINES

_NO_END = 100_000
"""`12-` stops beyond this."""
_NEIGHBOURS = 2
"""Pages read on each side of those chosen, to learn what is printed on every page."""
_BY_GOOGLE = "Open it in Google Docs, which reads the print, and send the Word file that it gives"


def convert(data: bytes, pages: range | None) -> Bundle:
    with _opened(data) as document:
        chosen = _chosen(pages, len(document))
        read, damaged = _read(document, chosen)
    garbled = [page.number for page in read if is_garbage(_text_on(page))]
    read = [page for page in read if page.number not in garbled]
    words = [word for page in read for line in _lines_on(page) for word in line.words]
    body = usual_style(words) if words else Style(10)
    remove_furniture(read, body.size)
    figures = [figure for figure in pictures.worth_showing(read) if figure.page in chosen]
    read = [page for page in read if page.number in chosen]
    garbled = [number for number in garbled if number in chosen]
    _refuse_unreadable(read, garbled, damaged)
    album = Album()
    shown, notices = _pictures(data, figures, read, album)
    markdown = _markdown(read, shown, body)
    bundle = album.bundle(markdown, [*_about_pages(read, garbled, damaged), *notices])
    if len(bundle.source) > CHARACTERS:
        raise _too_long(read, len(bundle.source))
    return bundle


def _opened(data: bytes) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise Refusal(
                "That PDF is locked with a password. Open it, save or print a copy without one, "
                "and send that."
            ) from None
        raise _damaged() from None


def _damaged() -> Refusal:
    return Refusal("That PDF is damaged, or is not really a PDF. Download or export it again.")


def _chosen(pages: range | None, count: int) -> range:
    if pages and (pages.start > count or count < pages.stop - 1 < _NO_END):
        raise Refusal(
            f"That PDF has only {counted(count, 'page')}. Count them as your PDF viewer does, "
            "from the cover."
        )
    return range(pages.start if pages else 1, min(pages.stop if pages else count + 1, count + 1))


def _read(document: pdfium.PdfDocument, chosen: range) -> tuple[list[Page], list[int]]:
    pages, damaged, characters = [], [], 0
    last = min(len(document), chosen.stop - 1 + _NEIGHBOURS)
    for number in range(max(1, chosen.start - _NEIGHBOURS), last + 1):
        try:
            pages.append(page_of(document, number))
        except pdfium.PdfiumError:
            damaged += [number] * (number in chosen)
            continue
        characters += len(_text_on(pages[-1])) * (number in chosen)
        if characters > 1.2 * CHARACTERS:
            raise _too_long([page for page in pages if page.number in chosen], 1.05 * characters)
    return pages, damaged


def _too_long(pages: list[Page], characters: float) -> Refusal:
    fitting = pages[: max(1, int(0.9 * len(pages) * CHARACTERS / characters))]
    return Refusal(
        f"That is too long: a mission has at most {CHARACTERS:,} characters and {MOST_LINES:,} "
        "lines. Send it again, and choose one part with `pages`, such as "
        f"{fitting[0].number}-{fitting[-1].number}."
    )


def _lines_on(page: Page) -> list[Line]:
    return [line for lines in (page.lines, *page.tilted) for line in lines]


def _text_on(page: Page) -> str:
    return " ".join(line.text for line in _lines_on(page))


def _scanned(pages: list[Page]) -> list[int]:
    """An empty page with the book's background is not."""
    backgrounds = {each.fingerprint for page in pages if page.lines for each in page.figures}
    return [
        page.number
        for page in pages
        if not _text_on(page)
        and sum(each.box.area for each in page.figures if each.fingerprint not in backgrounds)
        > page.box.area / 2
    ]


def _refuse_unreadable(pages: list[Page], garbled: list[int], damaged: list[int]) -> None:
    legible = sum(bool(_text_on(page)) for page in pages)
    if len(garbled) > legible:
        raise Refusal(
            "That PDF's text comes out as nonsense, because its fonts do not say which letters "
            f"they draw. {_BY_GOOGLE}."
        )
    if damaged and not legible:
        raise _damaged()
    if not legible or len(_scanned(pages)) > 9 * legible:
        raise Refusal(
            f"There is no text to read in those pages: they are scanned, or only pictures. "
            f"{_BY_GOOGLE}."
        )


def _about_pages(pages: list[Page], garbled: list[int], damaged: list[int]) -> list[str]:
    causes = {
        "Scanned or only a picture, so no words were read": _scanned(pages),
        "Left out, because the text comes out as nonsense": garbled,
        "Left out as damaged": damaged,
        "A map or other art that is drawn in lines is left out": [
            p.number for p in pages if p.has_drawing
        ],
        "Comments and form fields are left out": [p.number for p in pages if p.has_comments],
    }
    return [
        f"{cause}: {_named(numbers)} of the PDF." for cause, numbers in causes.items() if numbers
    ]


def _named(numbers: list[int]) -> str:
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda e: e[1] - e[0])]
    names = [f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs]
    return (
        f"page{'s' * (len(numbers) > 1)} {', '.join(names[:12])}{' and more' * (len(names) > 12)}"
    )


def _pictures(
    data: bytes, figures: list[Figure], pages: list[Page], album: Album
) -> tuple[dict[Figure, str], list[str]]:
    """Only those that there is room for are decoded."""
    largest = sorted(figures, key=lambda figure: -figure.box.area)
    shown, broken = {}, []
    for figure, image in pictures.drawn(data, largest[:PICTURES]):
        if image:
            shown[figure] = album.add(image, f"Page {figure.page}")
        else:
            broken.append(figure.page)
    kinds = {figure.fingerprint for page in pages for figure in page.figures}
    ornaments = len(kinds) - len(shown) - len(broken) - len(largest[PICTURES:])
    notices = []
    if ornaments:
        notices.append(f"Left out {counted(ornaments, 'picture')}: backgrounds and ornaments.")
    if broken:
        notices.append(f"Left out a damaged picture: {_named(sorted(set(broken)))} of the PDF.")
    if rest := largest[PICTURES:]:
        where = _named(sorted({figure.page for figure in rest}))
        notices.append(
            f"Left out the smallest pictures, past the limit of {PICTURES}: {where} of the PDF."
        )
    return shown, notices


def _markdown(pages: list[Page], shown: dict[Figure, str], body: Style) -> str:
    flows: list[list[Line]] = []
    after: defaultdict[Line | None, list[str]] = defaultdict(list)
    for page in pages:
        figures = [figure for figure in page.figures if figure in shown]
        lines = in_reading_order(pictures.without_keys(page.lines, figures))
        for figure in figures:
            last = flows[-1][-1] if flows else None
            after[pictures.line_before(figure, lines) or last].append(shown[figure])
        flows += filter(None, [lines, *map(in_reading_order, page.tilted)])
    paragraphs = paragraphs_of(flows, body.size)
    mark_headings(paragraphs, body)
    spelling, blocks = Spelling(paragraphs), after[None]
    for paragraph in paragraphs:
        blocks.append(markdown_of(paragraph, spelling))
        blocks += (picture for line in paragraph.lines for picture in after.get(line, ()))
    markdown = "\n\n".join(filter(None, blocks))
    if (lines_used := markdown.count("\n") / MOST_LINES) > 0.95:
        raise _too_long(pages, lines_used * CHARACTERS)
    return unmarked(markdown)
