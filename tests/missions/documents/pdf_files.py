"""A small writer of PDFs. Places are in points from the top left of a page of 612 by 792."""

import ctypes
import hashlib
import io
import math
import random
import zlib
from functools import cache

import pypdfium2 as pdfium
import pypdfium2.raw as raw
from PIL import Image, ImageDraw

FONTS = {
    "plain": "Times-Roman",
    "bold": "Times-Bold",
    "italic": "Times-Italic",
    "sans": "Helvetica",
    "dingbats": "ZapfDingbats",
}
LIGATURE = "\x7f"
"""The glyph `fi`."""
LEFT, RIGHT, COLUMN, TOP, BOTTOM = 54, 315, 243, 80, 730
_PAD = bytes.fromhex("28BF4E5E4E758A4164004E56FFFA01082E2E00B6D0683E802F0CA9FE6453697A")
_WORDS = (  # noqa: SIM905
    "the clones follow a humming corridor towards another sealed vat where loyal guards inspect "
    "every form and nobody admits that their reactor is leaking into breakfast again"
).split()


@cache
def _widths(font):
    with pdfium.PdfDocument.new() as document:
        loaded, width = raw.FPDFText_LoadStandardFont(document, font.encode()), ctypes.c_float()
        widths = {}
        for code in range(32, 127):
            raw.FPDFFont_GetGlyphWidth(loaded, code, 1, width)
            widths[chr(code)] = width.value
        raw.FPDFFont_Close(loaded)
    return widths


def width_of(text, size=10, font="plain"):
    widths = _widths(FONTS[font])
    return size * sum(widths.get(letter, 0.5) for letter in text)


def wrapped(text, width=COLUMN, size=10, font="plain", indent=0):
    lines, room = [[]], width - indent
    for word in text.split():
        if lines[-1] and width_of(word, size, font) > room:
            lines.append([])
            room = width
        lines[-1].append(word)
        room -= width_of(f"{word} ", size, font)
    return [" ".join(line) for line in lines]


def prose(seed, sentences=4):
    """A paragraph that no other seed gives."""
    chance = random.Random(seed)
    parts = [" ".join(chance.choices(_WORDS, k=chance.randint(9, 16))) for _ in range(sentences)]
    return " ".join(f"{part.capitalize()}." for part in parts)


class Sheet:
    def __init__(self, rotate=0):
        self.marks, self.images, self.rotate = [], [], rotate

    def text(self, x, y, words, size=10, font="plain", angle=0, state=""):
        cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        self.marks.append(
            f"q BT /{font} {size} Tf {state} {cos:f} {sin:f} {-sin:f} {cos:f} {x:f} {792 - y:f} Tm "
            f"<{words.encode('cp1252').hex()}> Tj ET Q"
        )
        return self

    def lines(self, x, y, lines, size=10, font="plain"):
        """Gives the baseline of the next."""
        for line in lines:
            self.text(x, y, line, size, font)
            y += 1.2 * size
        return y

    def block(self, x, y, text, width=COLUMN, size=10, font="plain"):
        return self.lines(x, y, wrapped(text, width, size, font), size, font) + 6

    def panel(self, x, y, width, height):
        self.marks.append(f"q 0.85 g {x} {792 - y - height} {width} {height} re f Q")
        return self

    def picture(self, x, y, width, height, image, mask=None):
        self.marks.append(
            f"q {width} 0 0 {height} {x} {792 - y - height} cm /I{len(self.images)} Do Q"
        )
        self.images.append((image, mask))
        return self

    def turned(self):
        """Drawn on its side, for the viewer to turn back."""
        self.marks, self.rotate = ["0 0.77 -0.77 0 612 0 cm", *self.marks], 90
        return self


def plan(seed, size=(200, 150), mode="RGB", kind="JPEG"):
    """An image's entries and bytes. It is red at the top left, with rooms on white elsewhere."""
    image, chance = Image.new("RGB", size, "white"), random.Random(seed)
    draw = ImageDraw.Draw(image)
    for _ in range(size[0] // 10):
        x, y = chance.randrange(size[0]), chance.randrange(size[1])
        draw.rectangle((x, y, x + size[0] // 9, y + size[1] // 9), outline="black", width=2)
    if size[0] > 1000:  # As slow to decode as a painting.
        grain = Image.frombytes("RGB", (400, 300), chance.randbytes(360_000)).resize(size)
        image = Image.blend(image, grain, 0.2)
    image.paste("red", (0, 0, size[0] // 4, size[1] // 4))
    return stream_of(image.convert(mode), kind)


def stream_of(image, kind=None):
    space = {"RGB": "RGB", "L": "Gray", "CMYK": "CMYK"}[image.mode]
    entries = f"/Width {image.width} /Height {image.height} /ColorSpace /Device{space}"
    if not kind:
        return f"{entries} /Filter /FlateDecode", zlib.compress(image.tobytes())
    image.save(file := io.BytesIO(), kind)
    inverted = "/Decode [1 0 1 0 1 0 1 0]" * (image.mode == "CMYK")
    return (
        f"{entries} {inverted} /Filter /{'DCT' if kind == 'JPEG' else 'JPX'}Decode",
        file.getvalue(),
    )


def _rc4(key, data):
    box, j = list(range(256)), 0
    for i in range(256):
        j = (j + box[i] + key[i % len(key)]) % 256
        box[i], box[j] = box[j], box[i]
    out, j = bytearray(), 0
    for count, byte in enumerate(data, 1):
        j = (j + box[i := count % 256]) % 256
        box[i], box[j] = box[j], box[i]
        out.append(byte ^ box[(box[i] + box[j]) % 256])
    return bytes(out)


def _md5(data):
    return hashlib.md5(data, usedforsecurity=False).digest()


def pdf(*sheets, password=None):
    """With the password `""`, it is encrypted but opens for anyone."""
    objects, known = [b"<< /Type /Catalog /Pages 2 0 R >>", b""], {}
    key = _md5(((password or "").encode() + _PAD)[:32] + _PAD + b"\xc0\xff\xff\xff" + b"id")[:5]

    def add(entries, stream=None):
        body, number = f"<< {entries} >>".encode(), len(objects) + 1
        if stream is not None:
            if password is not None:
                stream = _rc4(_md5(key + number.to_bytes(5, "little"))[:10], stream)
            body = b"<< %b /Length %d >>\nstream\n%b\nendstream" % (
                entries.encode(),
                len(stream),
                stream,
            )
        objects.append(body)
        return f"{number} 0 R"

    def image(picture, mask=None):
        if picture not in known:
            through = f"/SMask {image(mask)}" if mask else ""
            known[picture] = add(
                f"/Subtype /Image /BitsPerComponent 8 {through} {picture[0]}", picture[1]
            )
        return known[picture]

    letters = "/Encoding << /BaseEncoding /WinAnsiEncoding /Differences [127 /fi] >>"
    fonts = " ".join(
        f"/{name} "
        + add(f"/Type /Font /Subtype /Type1 /BaseFont /{font} {letters * (name != 'dingbats')}")
        for name, font in FONTS.items()
    )
    pages = []
    for sheet in sheets:
        images = " ".join(f"/I{n} {image(*each)}" for n, each in enumerate(sheet.images))
        content = add("/Filter /FlateDecode", zlib.compress("\n".join(sheet.marks).encode()))
        pages.append(
            add(
                f"/Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Rotate {sheet.rotate} "
                f"/Contents {content} /Resources << /Font << {fonts} >> /XObject << {images} >> >>"
            )
        )
    objects[1] = f"<< /Type /Pages /Count {len(pages)} /Kids [{' '.join(pages)}] >>".encode()
    lock = f"/Filter /Standard /V 1 /R 2 /P -64 /O <{_PAD.hex()}> /U <{_rc4(key, _PAD).hex()}>"
    return _file(objects, "" if password is None else f"/Encrypt {add(lock)} /ID [(id) (id)]")


def _file(objects, trailer):
    file, table = bytearray(b"%PDF-1.7\n"), ["0000000000 65535 f \n"]
    for number, body in enumerate(objects, 1):
        table.append(f"{len(file):010} 00000 n \n")
        file += b"%d 0 obj\n%b\nendobj\n" % (number, body)
    end = f"trailer << /Size {len(table)} /Root 1 0 R {trailer} >>\nstartxref\n{len(file)}\n%%EOF\n"
    return bytes(file) + f"xref\n0 {len(table)}\n{''.join(table)}{end}".encode()


class Book:
    """Sets text in columns, from page to page, under a running head."""

    def __init__(self, columns=2, *, indents=False, justified=False, size=10, bottom=BOTTOM):
        self.columns, self.indents, self.justified = columns, indents, justified
        self.size, self.bottom = size, bottom
        self.width = (504 - 18 * (columns - 1)) / columns
        self.sheets, self.column, self.y = [], columns - 1, math.inf

    @property
    def x(self):
        return LEFT + self.column * (self.width + 18)

    def new_page(self):
        self.column, self.y = self.columns - 1, math.inf
        return self.room(0)

    def room(self, height):
        if self.y + height > self.bottom:
            self.column, self.y = (self.column + 1) % self.columns, TOP
            if not self.column:
                number = len(self.sheets) + 1
                head = "THE BIG BOOK OF VATS" if number % 2 else f"Chapter {number // 20 + 1}"
                self.sheets.append(Sheet().text(LEFT, 40, head, 9).text(300, 765, str(number)))
        return self.sheets[-1]

    def heading(self, text, size=14):
        self.y += 8
        lines = wrapped(text, self.width, size, "bold")
        self.y = self.room(60).lines(self.x, self.y, lines, size, "bold")

    def paragraph(self, text):
        indent = 12 * self.indents
        lines = wrapped(text, self.width, self.size, indent=indent)
        for number, line in enumerate(lines, 1):
            spare = self.width - indent - width_of(line, self.size)
            is_stretched = self.justified and number < len(lines) and " " in line
            state = f"{spare / line.count(' '):f} Tw" if is_stretched else ""
            self.room(0).text(self.x + indent, self.y, line, self.size, state=state)
            self.y, indent = self.y + 1.2 * self.size, 0
        self.y += 6 * (not self.indents)

    def picture(self, image, height=150):
        self.room(height).picture(self.x, self.y, self.width, height, image)
        self.y += height + 18
