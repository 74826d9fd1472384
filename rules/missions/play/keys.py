"""Short names for a mission's parts, which buttons hold and the GM's progress is kept under.

A key is a hash of the part's text. It stays valid when other parts are edited, and a button whose
own part has changed is refused.
"""

from collections import Counter
from collections.abc import Mapping

from rules.base.fingerprints import key_of
from rules.base.values import Value
from rules.characters.naming import split_full_name
from rules.kernel.shelf import StoredPicture
from rules.missions.document.model import Document, Handout, Page, ReadAloud
from rules.reading.names import fold
from rules.reading.statlines.model import StatBlock


def page_keys(document: Document) -> list[str]:
    seen: Counter[str] = Counter()
    keys = []
    for page in document.pages:
        title = fold(page.title)
        seen[title] += page.part == 1
        keys.append(key_of(title, seen[title], page.part))
    return keys


def name_key(name: str) -> str:
    """The same for `Ivy` and `Ivy-R-LEE-1`."""
    return key_of(fold(split_full_name(name)[0]))


def block_key(block: StatBlock) -> str:
    return name_key(block.name)


class Piece(Value, frozen=True):
    """A block that can be given to players."""

    key: str
    block: ReadAloud | Handout
    picture: StoredPicture | None = None

    @property
    def private_key(self) -> str:
        """The key that records that this was sent to some players only."""
        return key_of("private", self.key)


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
