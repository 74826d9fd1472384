"""Taking out of a page what is not its text, and bringing its footnotes to where they are used."""

import re
from itertools import groupby

from bs4 import BeautifulSoup, Comment, Tag
from bs4.element import PreformattedString

COMMENTS, DELETIONS, CONTENTS = "comments", "tracked deletions", "the table of contents"
HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"]
_UNSEEN = "head, title, script, style, template, noscript, xml, button, input, select"
_LEFT_OUT = {
    DELETIONS: ".msoDel",
    CONTENTS: "#toc, .toc, #TOC, #TableOfContents, [class^=MsoToc]",
    "menus": "nav, [role=navigation], body > footer, [role=contentinfo], .screen-reader, .sr-only",
}
_MEDIA = "svg:not(a svg), iframe, video, audio, canvas"
_TO_A_COMMENT = re.compile(r"#(cmnt|_msocom_)[0-9]")
_TO_A_NOTE = re.compile(r"#(_?ftnt?|_edn|(sd)?(foot|end)note-?|fn[:-]?|cite_note-)[0-9]")
_ONLY_A_NUMBER = re.compile(r"[\W\d]*")
_CONTENTS_TITLE = re.compile(r"(?i)\W*(table of )?contents\W*")


def tidy(page: BeautifulSoup) -> list[str]:
    """Gives the kinds of thing that were left out."""
    left_out = []
    for remark in page.find_all(string=lambda text: isinstance(text, PreformattedString)):
        if isinstance(remark, Comment) and re.match(r"\s*\w+ \w+ \w+", remark):
            left_out.append(COMMENTS)
        remark.extract()
    _remove(page.select(_UNSEEN))
    for kind, selector in _LEFT_OUT.items():
        left_out += [kind] * _remove(page.select(selector))
    for media in page.select(_MEDIA):
        left_out.append("drawings and embedded media")
        media.replace_with(page.new_tag("gap"))
    _remove(page.select("svg"))
    targets = {str(t.get("id") or t.get("name")): t for t in page.select("[id], a[name]")}
    for link in page.find_all("a", href=_TO_A_COMMENT):
        left_out.append(COMMENTS)
        _remove([link, *filter(None, [_note_of(link, targets)])])
    _place_footnotes(page, targets)
    left_out += [CONTENTS] * _remove(_lists_of_links(page))
    if CONTENTS in left_out:
        titles = page.find_all([*HEADINGS, "p"])
        _remove([each for each in titles if _CONTENTS_TITLE.fullmatch(each.get_text())][:1])
    return left_out


def _remove(tags: list[Tag]) -> bool:
    for tag in tags:
        tag.extract()
    return bool(tags)


def _note_of(link: Tag, targets: dict[str, Tag]) -> Tag | None:
    """The block that it leads to, without the link that leads back."""
    target = targets.get(str(link["href"])[1:])
    if target is None or target.name != "a":
        return target
    blocks = target.find_parents(["li", "div", "p"], limit=2)
    # A note of several paragraphs has a `div` to itself.
    own = [b for b in blocks if b.find("a") is target and not b.find(HEADINGS)]
    target.extract()
    return own[-1] if own else None


def _place_footnotes(page: BeautifulSoup, targets: dict[str, Tag]) -> None:
    """Each goes at the end of its section, in the form that the reader knows for an aside."""
    end, number = page.body or page, 0
    for link in page.find_all("a", href=_TO_A_NOTE):
        note = _note_of(link, targets)
        if note is None or any(each is note for each in link.parents):
            continue
        for back in note.extract().select("a[href^='#']"):
            if not re.search(r"\w\w", back.get_text()):
                back.extract()
        for block in note.find_all(["p", "div", "li", "ul", "ol", "br", *HEADINGS]):
            block.name = "span"
            block.append(" ")
        number, note.name = number + 1, "p"
        note.insert(0, f"[^{number}]: ")
        if heading := link.find_next(HEADINGS):
            heading.insert_before(note)
        else:
            end.append(note)
        link.replace_with(f"[^{number}]")
        del targets[str(link["href"])[1:]]


def _lists_of_links(page: BeautifulSoup) -> list[Tag]:
    """Three or more lines in a row that only lead to elsewhere in the page."""

    def only_leads_on(line: Tag) -> bool:
        words = [text for text in line.strings if not _ONLY_A_NUMBER.fullmatch(text)]
        links = (text.find_parent("a") for text in words)
        return bool(words) and all(a and str(a.get("href")).startswith("#") for a in links)

    lines = [each for each in page.find_all(["p", "li", *HEADINGS]) if each.get_text().strip()]
    runs = (list(run) for leads_on, run in groupby(lines, only_leads_on) if leads_on)
    listed = ([line for line in run if line.name not in HEADINGS] for run in runs)
    return [line for run in listed if len(run) >= 3 for line in run]
