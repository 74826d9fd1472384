"""Short names for a mission's parts, which buttons hold and the GM's progress is kept under.

A key is a hash of the part's text. It stays valid when other parts are edited, and a button whose
own part has changed is refused. `corrections/carrying.py` takes what was done to the new keys,
so any new kind of tick that depends on the text must be added there.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache

from rules.base.fingerprints import key_of
from rules.base.values import Value
from rules.kernel.shelf import StoredPicture
from rules.missions.document.model import Document, Handout, Page, Paragraph, ReadAloud
from rules.reading.names import fold


@lru_cache(maxsize=4096)
def _page_key(folded_title: str, namesakes: int, part: int) -> str:
    """Turning a page asks for the key of every page, several times."""
    return key_of(folded_title, namesakes, part)


def _keys_by_page(document: Document) -> Iterator[list[str]]:
    """Its own, and then those of the pages that it has absorbed."""
    seen: Counter[str] = Counter()
    for page in document.pages:
        keys = []
        for title, part in ((page.title, page.part), *((each, 1) for each in page.absorbed)):
            seen[name := fold(title)] += part == 1
            keys.append(_page_key(name, seen[name], part))
        yield keys


def page_keys(document: Document) -> list[str]:
    return [keys[0] for keys in _keys_by_page(document)]


def former_keys(document: Document, retitled: Mapping[str, str]) -> dict[str, str]:
    """Those that pages had before a correction, or in an earlier release, and the present ones."""
    absorbed = {former: keys[0] for keys in _keys_by_page(document) for former in keys[1:]}
    return absorbed | dict(retitled)


def private_key(key: str) -> str:
    """The key that records that something was sent to some players only."""
    return key_of("private", key)


def heir_key(digest: str) -> str:
    """The key that records that a picture has inherited the private tick of one it replaced."""
    return key_of("heir", digest)


class Piece(Value, frozen=True):
    """A block that can be given to players."""

    key: str
    block: ReadAloud | Handout
    picture: StoredPicture | None = None

    @property
    def private_key(self) -> str:
        return private_key(self.key)


def pieces_of(page: Page, page_key: str, pictures: Mapping[str, StoredPicture]) -> dict[int, Piece]:
    """By their places among the page's blocks."""
    seen: Counter[str] = Counter()
    pieces = {}
    for place, block in enumerate(page.blocks):
        if isinstance(block, ReadAloud | Handout):
            picture = pictures.get(block.name) if isinstance(block, Handout) else None
            content = block.markdown if isinstance(block, ReadAloud) else block.name
            seen[content] += 1
            key = key_of(page_key, content, seen[content], picture and picture.digest)
            pieces[place] = Piece(key, block, picture)
    return pieces


def absorbed_ticks(document: Document, pictures: Mapping[str, StoredPicture]) -> dict[str, str]:
    """By a tick that an earlier release kept for a page which is now part of another, its key."""
    found: dict[str, str] = {}
    for page, (key, *absorbed) in zip(document.pages, _keys_by_page(document), strict=True):
        for former in absorbed:
            pieces = (pieces_of(page, each, pictures).values() for each in (former, key))
            for then, now in zip(*pieces, strict=True):
                found |= {then.key: now.key, then.private_key: now.private_key}
    return found


def paragraphs_of(page: Page, page_key: str) -> dict[str, Paragraph]:
    seen: Counter[str] = Counter()
    found = {}
    for paragraph in page.paragraphs:
        seen[paragraph.words] += 1
        found[key_of("paragraph", page_key, paragraph.words, seen[paragraph.words])] = paragraph
    return found


def titled_pieces(
    document: Document, pictures: Mapping[str, StoredPicture]
) -> dict[str, tuple[str, Piece]]:
    """All of them by key, each with the title of its page."""
    pages = zip(page_keys(document), document.pages, strict=True)
    return {
        piece.key: (page.title, piece)
        for key, page in pages
        for piece in pieces_of(page, key, pictures).values()
    }


def scene_key_of(page_key: str) -> str:
    return key_of("scene", page_key)


def form_key_of(character_id: str, title: str) -> str:
    return key_of("form", character_id, fold(title))


def enclosure_key(character_id: str, thing: str) -> str:
    return key_of("enclosed", character_id, fold(thing))
