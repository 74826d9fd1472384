"""What a rule does with the shelf: read its mission, and keep its pictures within the limit."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from msgspec.structs import replace

from rules.base.replies import Refusal
from rules.base.values import Count
from rules.kernel.events import GmEvent
from rules.kernel.queries import Query
from rules.kernel.shelf import (
    ALL_PICTURES_BYTES,
    MissionRun,
    ShownPicture,
    StoredFile,
    StoredPicture,
    with_room,
)
from rules.kernel.turn import Turn

if TYPE_CHECKING:
    from rules.missions.document.model import Document

_LIMIT = f"A game keeps at most {ALL_PICTURES_BYTES >> 20} MiB of pictures"


class PicturesDropped(GmEvent, frozen=True):
    lasting = True
    count: Count


def require_room(pictures: Mapping[str, StoredPicture]) -> None:
    """Refuse a mission whose pictures alone are over the limit, as none of them can be dropped."""
    if sum({p.digest: p.size for p in pictures.values()}.values()) > ALL_PICTURES_BYTES:
        raise Refusal(f"{_LIMIT}, and this mission's would be more. Use smaller pictures.")


def make_room(turn: Turn) -> None:
    shelf, dropped = with_room(turn.shelf)
    turn.put_shelf(shelf)
    if dropped:
        turn.report(PicturesDropped(dropped))


def keep_shown(turn: Turn, picture: StoredPicture, by: str) -> None:
    """Keep a picture that players are about to be sent."""
    earlier = (each for each in turn.shelf.shown if each.picture != picture)
    turn.put_shelf(replace(turn.shelf, shown=(*earlier, ShownPicture(picture, by))))
    make_room(turn)
    if picture.digest not in turn.shelf.pictures:
        raise Refusal(f"{_LIMIT}, and the mission's own leave no room for this. Use a smaller one.")


class ParsedMission(Query["Document | Refusal"], frozen=True):
    """A mission's source, read with a pack. That can be slow, so the shell does it in a thread."""

    source: str
    pack: str


def read(turn: Turn, source: str) -> "Document":
    document = turn.recall(ParsedMission(source, turn.game.pack))
    if isinstance(document, Refusal):
        raise Refusal(document.receipt.text)
    return document


def source_of(turn: Turn, run: MissionRun) -> str:
    content = turn.files.get(run.source) or turn.recall(StoredFile(run.source))
    assert content is not None, "the store keeps every file that a shelf names"
    return content.decode()


def current_run(turn: Turn, ref: str = "") -> MissionRun:
    run = turn.shelf.current
    if run is None or ref not in ("", run.ref):
        raise Refusal("That mission is over. /mission shows the current one.")
    return run


def document_if_any(turn: Turn) -> "Document | None":
    """None if there is no readable mission. The reason may quote it, so it is not raised."""
    try:
        return read(turn, source_of(turn, current_run(turn)))
    except Refusal:
        return None
