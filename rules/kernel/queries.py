"""What the rules may ask of the journal. The shell answers, each time from an index."""

from collections.abc import Mapping
from typing import Generic, NamedTuple, TypeVar

from rules.base.values import Value
from rules.kernel.beats import Beat
from rules.kernel.events import Entry
from rules.kernel.game import Play
from rules.reading.pack.schema import Pack

Answer = TypeVar("Answer")


class Query(Value, Generic[Answer], frozen=True):
    pass


class NeedsRecords(Exception):
    """The rules cannot go on without this answer. The shell fetches it and starts them again."""

    def __init__(self, query: Query[Answer]) -> None:
        super().__init__(type(query).__name__)
        self.query = query


class CurrentCard(Query[Entry | None], frozen=True):
    audience: str
    card: str


class Cards(Query[tuple[Entry, ...]], frozen=True):
    """Current cards, newest first."""

    audiences: tuple[str, ...]
    limit: int
    offset: int = 0
    waiting_first: bool = False


class LatestOfKind(Query[tuple[Entry, ...]], frozen=True):
    """Current cards whose events are of these classes and still stand, newest first."""

    audience: str
    kinds: tuple[str, ...]
    limit: int
    since: int = 0


class Stretch(NamedTuple):
    """Beats by their numbers, each side with the nearest first."""

    before: Mapping[int, Beat]
    after: Mapping[int, Beat]


class BeatsAround(Query[Stretch], frozen=True):
    """The story on each side of a point: just before a beat or, with no number, a journal entry."""

    number: int
    since: int
    most: int


class NoteWithKey(Query[Entry | None], frozen=True):
    """A seat's newest note or answer whose Reply button holds this key."""

    seat: str
    key: str
    or_a_repeat: bool = False
    """Also a key that begins with this one, as those of later notes in the same words do."""


class ReportedChat(Query[tuple[Entry, ...]], frozen=True):
    """Every entry that quotes a chat message, undone or not. It reads the whole journal."""


class Marks(Query[tuple[Entry, ...]], frozen=True):
    """Dossier entries that still stand, newest first: one character's, or everyone's."""

    limit: int
    about: str | None = None
    offset: int = 0
    since: int = 0
    bids: bool | None = None
    """True for only the points spent on others' rolls, False for only the rest, None for all."""


class MarkCounts(Query[Mapping[str, int]], frozen=True):
    """How many dossier entries of each kind a character has."""

    about: str
    among_latest: int | None = None


class RolledNotes(Query[tuple[Entry, ...]], frozen=True):
    """Every note that the GM answered with a roll. It reads the GM's whole mail."""


class Snapshot(Query[Play], frozen=True):
    """The play state from before an undo step."""

    step: str


class RestoredCards(Query[Mapping[tuple[str, str], Entry | None]], frozen=True):
    """By audience and card, the version that an undo from here would leave standing, if any."""

    since: int
    audiences: tuple[str, ...]


class StoredPack(Query[Pack | None], frozen=True):
    digest: str
