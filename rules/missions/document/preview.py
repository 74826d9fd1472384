"""What the GM is told of a mission before it is loaded."""

from collections.abc import Iterable, Sequence

from rules.base.text import counted
from rules.base.values import Value
from rules.missions.document.model import Bundle, Document
from rules.reading.names import listed, quoted
from rules.reading.statlines.model import Notice


class Preview(Value, frozen=True):
    """Plain text, for the GM alone."""

    title: str
    counts: str
    notices: tuple[Notice, ...] = ()
    names: tuple[str, ...] = ()
    """A line each for the characters, the NPCs and the scenes, if there are any."""


def preview(document: Document, bundle: Bundle, ignored: Iterable[str] = ()) -> Preview:
    """`ignored` is what the game's system makes no use of."""
    scenes = [page.scene for page in document.pages if page.scene]
    clocks = [clock for page in document.pages for clock in page.clocks]
    counts = [
        counted(len(document.pages), "page"),
        counted(len(scenes), "scene"),
        counted(len(document.characters), "character"),
        counted(len(document.npcs), "NPC"),
        counted(len(document.handouts), "handout"),
        counted(len(document.orders) + 2 * len(document.quarrels), "order"),
        *([counted(len(document.gear), "item")] if document.gear else []),
        *([counted(len(document.forms), "form")] if document.forms else []),
        *([counted(len(clocks), "clock")] if clocks else []),
        *([f"{counted(len(doubts), 'passage')} in doubt"] if (doubts := document.doubts) else []),
    ]
    names: dict[str, Sequence[str]] = {
        "Characters": [block.name for block in document.characters],
        "NPCs": [block.name for block in document.npcs],
        "Named in the text": [block.name for block in document.mentioned],
        "Scenes, as the table is told them": [scene.location for scene in scenes],
        "Clocks": [clock.name + " (shown)" * clock.shown for clock in clocks],
    }
    notices = [
        *_doubts(document),
        *(Notice(0, text) for text in ignored),
        *bundle.notices,
        *_absent_pictures(document, bundle),
        *document.notices,
    ]
    return Preview(
        document.title,
        ", ".join(counts),
        tuple(sorted(notices, key=lambda notice: notice.line)),
        tuple(f"{label}: {listed(found)}" for label, found in names.items() if found),
    )


def _doubts(document: Document) -> Iterable[Notice]:
    if pages := [number for number, page in enumerate(document.pages, 1) if page.doubts]:
        yield Notice(
            0,
            f"❓ Some text may be for the players or only for you, on page{'s' * bool(pages[1:])} "
            f"{listed(pages)}. It is not sent until you say which, with one tap on its page.",
        )


def _absent_pictures(document: Document, bundle: Bundle) -> Iterable[Notice]:
    for handout in document.handouts:
        if handout.name not in bundle.pictures:
            where = "is on the web, and is not fetched" if handout.on_web else "is missing"
            name = quoted(handout.name.rpartition("/")[2] or handout.name)
            yield Notice(handout.line, f"The picture {name} {where}. Upload it from its page.")
