"""The game's mission as a document, for any feature that takes something from it."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVarTuple, cast

from rules.base.replies import Refusal
from rules.kernel.queries import Answer, Query
from rules.kernel.shelf import MissionRun, StoredFile
from rules.kernel.turn import Turn

if TYPE_CHECKING:
    from rules.missions.document.model import Document

_Arguments = TypeVarTuple("_Arguments")


class ParsedMission(Query["Document | Refusal"], frozen=True):
    """A mission's source, read with a pack. That can be slow, so the shell does it in a thread."""

    source: str
    pack: str


class ShelvedMission(Query["Document | Refusal"], frozen=True):
    """The same, for a source that this game's shelf names."""

    digest: str
    pack: str


class SlowWork(Query[Any], frozen=True):
    """A pure function of whole documents, which the shell also runs in a thread."""

    function: Callable[..., object]
    arguments: tuple[object, ...]

    def __hash__(self) -> int:
        return hash(self.function)


def slowly(
    turn: Turn, function: Callable[[*_Arguments], Answer], *arguments: *_Arguments
) -> Answer:
    """It is worked out once, however often the action is started again."""
    return cast("Answer", turn.recall(SlowWork(function, arguments)))


def _unless_refused(document: "Document | Refusal") -> "Document":
    if isinstance(document, Refusal):
        raise Refusal(document.receipt.text)
    return document


def read(turn: Turn, source: str) -> "Document":
    return _unless_refused(turn.recall(ParsedMission(source, turn.game.pack)))


def document_of(turn: Turn, run: MissionRun) -> "Document":
    if run.source in turn.files:
        return read(turn, source_of(turn, run))
    return _unless_refused(turn.recall(ShelvedMission(run.source, turn.game.pack)))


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
        return document_of(turn, current_run(turn))
    except Refusal:
        return None
