"""Word files and pictures, built from the XML that Word writes."""

import io
from xml.sax.saxutils import escape

from PIL import Image

from tests.missions.samples import zipped

_OFFICE = "http://schemas.openxmlformats.org"
_SPACES = " ".join(
    f'xmlns:{prefix}="{address}"'
    for prefix, address in {
        "w": f"{_OFFICE}/wordprocessingml/2006/main",
        "r": f"{_OFFICE}/officeDocument/2006/relationships",
        "wp": f"{_OFFICE}/drawingml/2006/wordprocessingDrawing",
        "a": f"{_OFFICE}/drawingml/2006/main",
        "pic": f"{_OFFICE}/drawingml/2006/picture",
        "mc": f"{_OFFICE}/markup-compatibility/2006",
        "v": "urn:schemas-microsoft-com:vml",
    }.items()
)
_STYLES = {
    "Title": "",
    "heading 1": "",
    "heading 2": "",
    "Quote": "<w:rPr><w:i/></w:rPr>",
    "toc 1": "",
    "Room": '<w:basedOn w:val="heading1"/>',
    "Veiled": "<w:rPr><w:vanish/></w:rPr>",
    "Whispered": '<w:basedOn w:val="Veiled"/>',
}
_LISTS = "".join(
    f'<w:abstractNum w:abstractNumId="{n}"><w:lvl w:ilvl="0"><w:start w:val="1"/>'
    f'<w:numFmt w:val="{form}"/><w:lvlText w:val="{text}"/></w:lvl></w:abstractNum>'
    f'<w:num w:numId="{n}"><w:abstractNumId w:val="{n}"/></w:num>'
    for n, form, text in ((1, "bullet", "-"), (2, "decimal", "%1."), (3, "decimal", "Scene %1:"))
)
BULLETS, NUMBERS, SCENES = 1, 2, 3


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def p(*parts, style="", listed=0):
    """A part is words, or XML."""
    about = f'<w:pStyle w:val="{style.replace(" ", "")}"/>' if style else ""
    about += f'<w:numPr><w:ilvl w:val="0"/><w:numId w:val="{listed}"/></w:numPr>' * bool(listed)
    runs = "".join(part if part.startswith("<w:") else run(part) for part in parts)
    return f"<w:p><w:pPr>{about}</w:pPr>{runs}</w:p>"


def table(*rows):
    cells = ("".join(f"<w:tc>{c if '<w:p>' in c else p(c)}</w:tc>" for c in row) for row in rows)
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


def text_box(content):
    box = f"<w:txbxContent>{content}</w:txbxContent>"
    return (
        f"<w:r><mc:AlternateContent><mc:Choice><w:drawing>{box}</w:drawing></mc:Choice>"
        f"<mc:Fallback><w:pict><v:oval><v:textbox>{box}</v:textbox></v:oval></w:pict>"
        "</mc:Fallback></mc:AlternateContent></w:r>"
    )


def drawing(name, *, how="embed", crop=""):
    return (
        '<w:r><w:drawing><wp:inline><wp:docPr descr="Plan"/><a:graphic><a:graphicData><pic:pic>'
        f'<pic:blipFill><a:blip r:{how}="{name}"/><a:srcRect {crop}/></pic:blipFill>'
        "</pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing></w:r>"
    )


def picture(width=100, height=80, kind="PNG", shade=0):
    file = io.BytesIO()
    Image.new("RGB", (width, height), (shade, 0, 0)).save(file, kind)
    return file.getvalue()


def docx(*body, footnote="", media=None, links=()):
    styles = "".join(
        f'<w:style w:type="paragraph" w:styleId="{name.replace(" ", "")}">'
        f'<w:name w:val="{name}"/>{more}</w:style>'
        for name, more in _STYLES.items()
    )
    related = "".join(
        f'<Relationship Id="{name}" Type="image" Target="{name}"/>'
        for name in (*(media or ()), *links)
    )
    parts = {
        "document": f"<w:body>{''.join(body)}</w:body>",
        "styles": styles,
        "numbering": _LISTS,
        "footnotes": f'<w:footnote w:id="1">{p(footnote)}</w:footnote>',
    }
    return zipped(
        {f"word/{name}.xml": f"<w:{name} {_SPACES}>{x}</w:{name}>" for name, x in parts.items()}
        | {f"word/{name}": content for name, content in (media or {}).items()}
        | {
            "word/_rels/document.xml.rels": (
                f'<Relationships xmlns="{_OFFICE}/package/2006/relationships">{related}'
                "</Relationships>"
            )
        }
    )
