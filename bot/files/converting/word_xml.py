"""Rewriting a Word file's XML, so that mammoth sees what a reader does.

It would show hidden text as any other, and miss what a style inherits, newer text boxes, the
numbers of headings, and the cropping of pictures.
"""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement, fromstring, tostring

from bot.files.converting.clutter import COMMENTS, CONTENTS, DELETIONS
from rules.reading.statlines.quotes import begins_a_reading

STYLE_MAP = """
p.OurTitle => p.title:fresh
p.OurContents => p.toc:fresh
r.OurHidden => span.hidden
r.OurGap => gap
table.OurBox => aside:fresh
"""
NUMBER = re.compile(r"^our-number-[0-9]+$")
CROP = re.compile(r"our-crop ([0-9]+) ([0-9]+) ([0-9]+) ([0-9]+):")
_LEFT_OUT = {
    COMMENTS: ("commentReference",),
    DELETIONS: ("delText",),
    "charts, diagrams and equations": ("chart", "relIds", "oMath"),
    "embedded documents": ("altChunk", "OLEObject"),
}
_IN_THE_TEXT = {tag for kind, tags in _LEFT_OUT.items() if kind != COMMENTS for tag in tags}
_STAND_INS = {"fldSimple": "smartTag", "dir": "smartTag", "bdo": "smartTag", "cr": "br"}
"""mammoth would drop these with their words, such as a reference to `Room 4`."""
_FEWEST_PIECES = 6
_OFF = ("0", "false", "off")


def _parsed(xml: bytes | None) -> Element:
    return fromstring(xml or b"<none/>")  # noqa: S314 - the child's caps bound any expansion


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _attribute(element: Element | None, name: str = "val") -> str:
    """In either of Word's namespaces."""
    found = () if element is None else element.attrib.items()
    return next((value for key, value in found if key.rpartition("}")[2] == name), "")


def _value(element: Element, path: str) -> str:
    return _attribute(_find(element, path))


def _find(element: Element, path: str) -> Element | None:
    return element.find("/".join(f"{{*}}{step}" for step in path.split("/")))


def _first(places: list[Element], path: str) -> Element | None:
    return next((e for place in places if (e := _find(place, path)) is not None), None)


def _child(parent: Element, name: str, /, *, first: bool = False, **attributes: str) -> Element:
    """The one that it has, or a new one."""
    space = parent.tag[: parent.tag.index("}") + 1]
    if (child := _find(parent, name)) is None:
        parent.insert(0 if first else len(parent), child := Element(space + name))
    child.attrib.update({space + key: value for key, value in attributes.items()})
    return child


class Rewriter:
    def __init__(self, styles: bytes | None, numbering: bytes | None) -> None:
        self.left_out: list[str] = []
        self._styles = {_attribute(s, "styleId"): s for s in _parsed(styles).findall("{*}style")}
        lists = _parsed(numbering)
        kinds = {_attribute(k, "abstractNumId"): k for k in lists.findall("{*}abstractNum")}
        self._top_levels = {
            _attribute(each, "numId"): _find(kinds.get(_value(each, "abstractNumId"), each), "lvl")
            for each in lists.findall("{*}num")
        }
        self._counts: dict[str, int] = {}

    def rewritten(self, xml: bytes) -> bytes:
        root = _parsed(xml)
        names = set()
        for element in root.iter():
            names.add(name := _name(element))
            element.tag = element.tag.removesuffix(name) + _STAND_INS.get(name, name)
        self.left_out += [kind for kind, tags in _LEFT_OUT.items() if names.intersection(tags)]
        _lift_boxes(root)
        for paragraph in root.findall(".//{*}p"):
            self._paragraph(paragraph)
        for drawing in root.findall(".//{*}drawing"):
            _note_crop(drawing)
        return tostring(root, encoding="unicode").encode()

    def _lineage(self, style_id: str) -> Iterator[Element]:
        seen = set()
        while style_id in self._styles and style_id not in seen:
            seen.add(style_id)
            yield (style := self._styles[style_id])
            style_id = _value(style, "basedOn")

    def _paragraph(self, paragraph: Element) -> None:
        styles = list(self._lineage(_value(paragraph, "pPr/pStyle")))
        kind = _kind_of(paragraph, styles)
        if kind:
            _child(_child(paragraph, "pPr", first=True), "pStyle", val=kind)
        if kind == "OurContents":
            self.left_out.append(CONTENTS)
        for run in paragraph.findall(".//{*}r"):
            self._run(run, styles)
        _join_runs(paragraph)
        _mark_gap(paragraph)
        self._number(paragraph, styles, is_heading=kind.startswith("Heading"))

    def _run(self, run: Element, of_paragraph: list[Element]) -> None:
        places = [run, *self._lineage(_value(run, "rPr/rStyle")), *of_paragraph]
        for look, ours in (("b", "b"), ("i", "i"), ("strike", "strike"), ("dstrike", "strike")):
            if _is_on(_first(places, f"rPr/{look}")):
                _child(_child(run, "rPr", first=True), ours, val="1")
        if _is_on(_first(places, "rPr/vanish")):
            _child(_child(run, "rPr", first=True), "rStyle", val="OurHidden")

    def _number(self, paragraph: Element, styles: list[Element], *, is_heading: bool) -> None:
        """Of the outermost level, which is the one that a map or another page refers to."""
        places = [paragraph, *styles]
        number_id = _attribute(_first(places, "pPr/numPr/numId"))
        level = self._top_levels.get(number_id)
        if level is None or _attribute(_first(places, "pPr/numPr/ilvl")) not in ("", "0"):
            return
        if _value(level, "numFmt") != "decimal":
            return
        count = self._counts.get(number_id, int(_value(level, "start") or 1) - 1) + 1
        self._counts[number_id] = count
        mark = Element(paragraph.tag)
        if is_heading:
            words = _value(level, "lvlText").replace("%1", str(count))
            _child(_child(mark, "r"), "t").text = f"{words} "
        else:
            _child(mark, "bookmarkStart", name=f"our-number-{count}")
        paragraph.insert(1, mark[0])


def _join_runs(paragraph: Element) -> None:
    """Word begins a run at every edit. They would cost mammoth most of its time and memory."""
    kept: list[Element] = []
    before = None
    for child in paragraph:
        name = _name(child)
        inside = [_name(each) for each in child]
        looks = None
        if name == "r" and inside in (["t"], ["rPr", "t"]):
            found = [_find(child, f"rPr/{look}") for look in ("b", "i", "strike")]
            looks = [*map(_is_on, found), _value(child, "rPr/rStyle")]
        if looks and looks == before:
            kept[-1][-1].text = f"{kept[-1][-1].text or ''}{child[-1].text or ''}"
        elif name != "proofErr":
            kept.append(child)
            before = looks
    paragraph[:] = kept


def _is_on(look: Element | None) -> bool:
    return look is not None and _attribute(look) not in _OFF


def _kind_of(paragraph: Element, styles: list[Element]) -> str:
    """The id of the style that mammoth is to take it for, if any."""
    for place in (paragraph, *styles):
        name, outline = _value(place, "name").lower(), _value(place, "pPr/outlineLvl")
        if name == "title":
            return "OurTitle"
        if re.fullmatch("(toc|contents) [0-9]", name):
            return "OurContents"
        if heading := re.fullmatch("heading ([1-9])", name):
            return f"Heading{min(6, int(heading[1]))}"
        if name == "subtitle" or outline == "9":
            return ""
        if re.fullmatch("[0-8]", outline):
            return f"Heading{min(6, int(outline) + 1)}"
    return ""


def _lift_boxes(parent: Element) -> None:
    """Each text box goes after the paragraph that anchors it."""
    for child in list(parent):
        if _name(child) != "p":
            _lift_boxes(child)
            continue
        boxes = _pieced_together(list(_boxes_taken_from(child)))
        at = list(parent).index(child) + 1 if boxes else 0
        for box in reversed(boxes):
            _lift_boxes(box)
            table = Element(f"{child.tag[:-1]}tbl")
            _child(_child(table, "tblPr"), "tblStyle", val="OurBox")
            SubElement(_child(table, "tr"), f"{child.tag[:-1]}tc").extend(box)
            parent.insert(at, table)


def _mark_gap(paragraph: Element) -> None:
    """If what `Read aloud:` stood before is left out, it must not reach the next paragraph."""
    words = "".join(text.text or "" for text in paragraph.findall(".//{*}t")).strip()
    has_gap = any(_name(each) in _IN_THE_TEXT for each in paragraph.iter())
    if has_gap and (not words or begins_a_reading(words, alone=True)):
        gap = SubElement(paragraph, paragraph.tag.removesuffix("p") + "r")
        _child(_child(gap, "rPr"), "rStyle", val="OurGap")
        _child(gap, "t").text = " "


def _pieced_together(boxes: list[Element]) -> list[Element]:
    """In a file that was made from a PDF, a sidebar is a box for every few words."""
    texts = ["".join(box.itertext()).strip() for box in boxes]
    is_whole = any(len(box) != 1 for box in boxes) or any(map(begins_a_reading, texts))
    if len(boxes) < _FEWEST_PIECES or is_whole:
        return boxes
    for box, before, text in zip(boxes[1:], texts, texts[1:], strict=False):
        gap = Element(box.tag)
        _child(_child(gap, "r"), "t").text = " " * bool(before and re.match(r"\w\w", text))
        boxes[0][0].extend(gap)
        boxes[0][0].extend(box.findall(".//{*}r"))
    return boxes[:1]


def _boxes_taken_from(element: Element) -> Iterator[Element]:
    for child in list(element):
        name = _name(child)
        if name == "txbxContent":
            element.remove(child)
            yield child
        elif name == "AlternateContent":  # It has the same box once for each version of Word.
            yield from max((list(_boxes_taken_from(each)) for each in child), key=len, default=[])
        elif name not in ("del", "moveFrom"):
            boxes = list(_boxes_taken_from(child))
            if name == "r" and _is_on(_find(child, "rPr/vanish")):
                for run in (run for box in boxes for run in box.findall(".//{*}r")):
                    _child(_child(run, "rPr", first=True), "vanish", val="1")
            yield from boxes


def _note_crop(drawing: Element) -> None:
    """In its description, the only thing of a picture's that mammoth passes on."""
    crop, about = drawing.find(".//{*}srcRect"), drawing.find(".//{*}docPr")
    if crop is not None and about is not None:
        sides = [side if (side := crop.get(each, "")).isdecimal() else "0" for each in "ltrb"]
        about.set("descr", f"our-crop {' '.join(sides)}:{about.get('descr', '')}")
