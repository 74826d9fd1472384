"""Keeping a game's pictures within its limit."""

from collections.abc import Mapping

from msgspec.structs import replace

from rules.base.replies import Refusal
from rules.base.values import Count
from rules.kernel.events import GmEvent
from rules.kernel.shelf import ALL_PICTURES_BYTES, ShownPicture, StoredPicture, with_room
from rules.kernel.turn import Turn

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
