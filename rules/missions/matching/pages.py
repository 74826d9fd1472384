"""Which new page each old one has become, and whether a file is a correction at all."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from rules.missions.document.model import Document, Handout, Page
from rules.missions.matching import headed
from rules.missions.matching.headed import Headed
from rules.missions.matching.likeness import phrases, plain
from rules.reading.names import fold

_FLOWED, _MERGED = 0.3, 0.8
"""How much of a page must be on another, to have become it: under its heading, and elsewhere."""
_SAME_SCRIPT, _SAME_HEADINGS = 0.6, 0.8


def _text_of(page: Page) -> str:
    labels = []
    if scene := page.scene:
        location = "" if scene.location_is_heading else scene.location
        labels = [location, *(member.npc for member in scene.cast)]
    pictures = (block.name for block in page.blocks if isinstance(block, Handout))
    return plain(" ".join([*labels, *(each.words for each in page.paragraphs), *pictures]))


@dataclass(frozen=True)
class Outline:
    """A document by its headings, each of which may run over several pages."""

    texts: list[str]
    """Of each page."""
    spans: list[range]
    headings: list[Headed]


def outline_of(document: Document) -> Outline:
    pages, texts = document.pages, list(map(_text_of, document.pages))
    spans = [range(at, at + page.parts) for at, page in enumerate(pages) if page.part == 1]
    headings = [
        Headed(pages[s[0]].title, " ".join(texts[at] for at in s), pages[s[0]].scene is not None)
        for s in spans
    ]
    return Outline(texts, spans, headings)


@dataclass(frozen=True)
class PageMatches:
    pages: dict[int, int]
    """By old page, the new one. Pages that were merged have the same."""
    homes: tuple[list[int], list[int]]
    """For each old page and each new one, a number that those under one heading share."""

    def nearest(self, index: int) -> int:
        """That page or, if it is gone, the one that has taken its place."""
        if index in self.pages:
            return self.pages[index]
        before = max((each for each in self.pages if each < index), default=None)
        return min(0 if before is None else self.pages[before] + 1, len(self.homes[1]) - 1)


def matched_pages(old: Document, new: Document, *, guess: bool = True) -> PageMatches:
    before, after = outline_of(old), outline_of(new)
    pairs = headed.matched(before.headings, after.headings, guess=guess)
    # A scene's particulars stay on its first page, wherever its text has flowed to.
    pages = {
        at: to
        for i, j in pairs.items()
        for at, to in zip(before.spans[i], after.spans[j], strict=False)
        if (at == before.spans[i][0] and before.headings[i].is_scene)
        or before.texts[at] == after.texts[to]
    }
    old_homes = [pairs.get(i, -1) for i, span in enumerate(before.spans) for _ in span]
    new_homes = [j for j, span in enumerate(after.spans) for _ in span]
    firsts = {before.spans[i][0] for i in pairs}
    pages |= {
        at: to
        for at, to, share in _where_the_text_went(before, after, pages)
        if (old_homes[at] == new_homes[to] and share >= _FLOWED)
        or (guess and share >= _MERGED and at not in firsts)
    }
    for i, j in pairs.items():
        for part, at in enumerate(before.spans[i]):
            pages.setdefault(at, after.spans[j][: part + 1][-1])
    return PageMatches(pages, (old_homes, new_homes))


def _where_the_text_went(
    before: Outline, after: Outline, pages: dict[int, int]
) -> Iterator[tuple[int, int, float]]:
    """For each old page that is left, the changed page with most of its text, and how much."""
    left = [at for at in range(len(before.texts)) if at not in pages]
    had = {to: before.texts[at] for at, to in pages.items()}
    holders: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
    for to, text in enumerate(after.texts if left else ()):
        if text != had.get(to):
            for phrase in phrases(text) - phrases(had.get(to, "")):
                holders[phrase].append(to)
    for at in left:
        own = phrases(before.texts[at])
        if votes := Counter(to for phrase in own for to in holders[phrase]):
            to = max(sorted(votes), key=votes.__getitem__)
            yield at, to, votes[to] / len(own)


def is_correction(old: Document, new: Document) -> bool:
    """By its title and any page, by most of its script, or by nearly all its headings."""
    before, after = outline_of(old), outline_of(new)
    titles = [Counter(fold(each.title) for each in o.headings) for o in (before, after)]
    shared = (titles[0] & titles[1]).total() / max(each.total() for each in titles)
    is_one_title = fold(old.title) == fold(new.title)
    if shared > (0 if is_one_title else _SAME_HEADINGS):
        return True
    # Two missions may have the same characters and NPCs.
    scripts = _script(old, before), _script(new, after)
    sizes = [len(each) for each in scripts]
    if len(scripts[0] & scripts[1]) > _SAME_SCRIPT * min(sizes):
        return True
    pairs = headed.by_text(before.headings, after.headings).pairs
    kept = [i for i in pairs if old.pages[before.spans[i][0]].section == "script"]
    written = [p for d in (old, new) for p in d.pages if p.part == 1 and p.section == "script"]
    return bool(pairs) if is_one_title else 2 * len(kept) > _SAME_HEADINGS * len(written)


def _script(document: Document, outline: Outline) -> set[tuple[str, str]]:
    texts = zip(document.pages, outline.texts, strict=True)
    return phrases(" ".join(text for page, text in texts if page.section == "script"))
