"""A game's missions and pictures. They are stored apart from it, so they never slow a roll.

The shelf is a small record that names files by their digests. The store keeps a file for as long
as some game's shelf names it.
"""

import hashlib
from collections.abc import Callable, Container, Iterable, Mapping
from typing import Annotated, Generic, Literal

from msgspec import Meta
from msgspec.structs import replace

from rules.base.fingerprints import key_of
from rules.base.values import HOUR, Count, Moment, Ref, T, Value, Words
from rules.kernel.queries import Query
from rules.reading.pack.table_schema import (
    STOPS,
    DebriefingEntry,
    Obstacle,
    Officer,
    Outfitter,
    Premise,
    Prototype,
    QuarrelEntry,
)

Digest = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}$")]
Origin = Literal["file", "shipped", "drawn"]

UNCONFIRMED_FOR = 24 * HOUR
MOST_SHOWN = 200
MOST_DONE = 3000
PICTURE_BYTES = 8 * 2**20
ALL_PICTURES_BYTES = 40 * 2**20


class Drawn(Value, Generic[T], frozen=True):
    name: str
    entry: T
    repeat: bool = False
    """Whether its table had run out, so that the game has had it before."""


class Draw(Value, frozen=True):
    """It holds whole entries, so that one can be redrawn after the pack has changed."""

    premise: Drawn[Premise]
    alert: Drawn[str]
    officer: Drawn[Officer]
    cover: Drawn[str]
    outfitter: Drawn[Outfitter]
    gadget: Drawn[Prototype]
    obstacles: Annotated[tuple[Drawn[Obstacle], ...], Meta(min_length=STOPS, max_length=STOPS)]
    complication: Drawn[str]
    debriefing: Drawn[DebriefingEntry]
    quarrels: tuple[Drawn[QuarrelEntry], ...] = ()
    shuffle: Count = 0
    """A die roll that settles who is paired with whom, whatever the team is when orders go out."""
    edition: Count = 0
    """Of the words round the entries. A redraw finds the GM's edits by writing them again."""


class Used(Value, frozen=True):
    """Keys of entries by table, oldest first. A key is in one of the two at most."""

    played: Mapping[str, tuple[str, ...]] = {}
    passed: Mapping[str, tuple[str, ...]] = {}
    """Shown to the GM and turned down. These come back before any that was played."""


SideName = Literal["first", "second"]


class Deal(Value, frozen=True):
    """One character's side of a quarrel."""

    quarrel: str
    side: SideName
    rival: str = ""
    """A character's id. Empty for someone who has no teammate."""
    dealt_as: str = ""
    """The quarrel's first title, if that has changed. The tables know it by that."""


class Picture(Value, frozen=True):
    data: bytes
    type: Literal["png", "jpeg", "gif", "webp"]
    """From its content, whatever its name says."""


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


class StoredPicture(Value, frozen=True):
    digest: Digest
    type: Literal["png", "jpeg", "gif", "webp"]
    size: Count


class Upload(Value, frozen=True):
    """A picture on its way to the store."""

    picture: StoredPicture
    content: bytes


def upload_of(picture: Picture) -> Upload:
    return Upload(
        StoredPicture(digest_of(picture.data), picture.type, len(picture.data)), picture.data
    )


class MissionVersion(Value, frozen=True):
    title: str
    source: Digest
    pictures: Mapping[str, StoredPicture] = {}


class MissionRun(Value, frozen=True):
    """A mission, and how far the GM has come with it."""

    ref: Ref
    """It stays the same through edits and corrections. Words from the mission are `by` it."""
    title: str
    source: Digest
    origin: Origin = "file"
    pictures: Mapping[str, StoredPicture] = {}
    edited: bool = False
    """Whether the GM has changed it here, since it was loaded."""
    page: str = ""
    done: Mapping[str, Count] = {}
    """For each thing begun, read out, shown or sent, the journal entry that did it."""
    draw: Draw | None = None
    deals: Mapping[Ref, Deal] = {}
    """By character, the sides of quarrels that are settled, mostly by being sent."""
    new_card: Ref | None = None
    """One that was brought back has a new card, since its first is far up the GM's DMs."""
    rivals: Mapping[Ref, Ref] = {}
    """By character, who `{rival}` is in an order that is no quarrel's."""
    named: Mapping[Ref, Ref] = {}
    """By the key of a name, the seat that has been sent the orders for it."""
    identities: Mapping[Ref, Ref] = {}
    """For a stat block whose name has changed, the key that those made from it still hold."""
    retitled: Mapping[Ref, Ref] = {}
    """By a key that a page once had, the one that it has now. Older cards hold the first."""
    may_be: Mapping[Ref, tuple[Ref, ...]] = {}
    """By the key of a character that a correction added, those that it could no longer find."""
    pads: Mapping[Ref, Count] = {}
    """By the key of a page, the journal entry of its first jotting, which names its pad."""
    as_left_by: Mapping[Ref, tuple[MissionVersion, ...]] = {}
    """By the seat of an author who is no longer the GM, what their own export may have of it."""

    @property
    def version(self) -> MissionVersion:
        return MissionVersion(self.title, self.source, self.pictures)

    @property
    def card(self) -> str:
        return self.new_card or self.ref

    @property
    def key(self) -> str:
        """For a button. It tells a mission from its earlier versions."""
        return f"{self.ref}{self.source[:8]}"

    @property
    def is_gms_own(self) -> bool:
        return self.origin == "file" or self.edited


class PendingMission(Value, frozen=True):
    """An uploaded mission that waits for Confirm."""

    run: MissionRun
    by: Ref
    until: Moment


class ShownPicture(Value, frozen=True):
    picture: StoredPicture
    by: Ref
    """The seat or the mission that it came from."""


class Shelf(Value, frozen=True):
    current: MissionRun | None = None
    replaced: MissionRun | None = None
    shown: tuple[ShownPicture, ...] = ()
    """Oldest first. They are kept for delivery and the inbox, while there is room."""
    unconfirmed: PendingMission | None = None
    used: Used = Used()
    """What the game has had from the tables."""
    dropped: MissionRun | None = None
    """The one for which a closing left no room. It is kept for an undo, until another is loaded."""
    known_to: Mapping[Ref, tuple[Ref, ...]] = {}
    """By a former GM's seat, hashes of their words and their missions' that were then in play."""

    @property
    def runs(self) -> list[MissionRun]:
        return [run for run in (self.current, self.replaced, self.dropped) if run]

    @property
    def pictures(self) -> dict[str, StoredPicture]:
        """By digest, the most needed first."""
        of_runs = (picture for run in self.runs for picture in run.pictures.values())
        return {p.digest: p for p in (*of_runs, *(each.picture for each in reversed(self.shown)))}

    @property
    def is_overfull(self) -> bool:
        return sum(picture.size for picture in self.pictures.values()) > ALL_PICTURES_BYTES

    @property
    def files(self) -> dict[str, int | None]:
        """Each digest that it names, with the time at which it may go, if there is one."""
        files: dict[str, int | None] = {}
        if waiting := self.unconfirmed:
            digests = (waiting.run.source, *(p.digest for p in waiting.run.pictures.values()))
            files = dict.fromkeys(digests, waiting.until)
        left = (each for run in self.runs for kept in run.as_left_by.values() for each in kept)
        texts = [*(run.source for run in self.runs), *(each.source for each in left)]
        return files | dict.fromkeys([*self.pictures, *texts])

    def _with_each_run(self, change: Callable[[MissionRun], MissionRun]) -> "Shelf":
        current, replaced, dropped = (
            run and change(run) for run in (self.current, self.replaced, self.dropped)
        )
        return replace(self, current=current, replaced=replaced, dropped=dropped)

    def without_pictures(self, digests: set[str]) -> "Shelf":
        def stripped(run: MissionRun) -> MissionRun:
            kept = {name: p for name, p in run.pictures.items() if p.digest not in digests}
            return replace(run, pictures=kept)

        shown = tuple(each for each in self.shown if each.picture.digest not in digests)
        return replace(self._with_each_run(stripped), shown=shown)

    def left_by(self, seat: str, missions: Container[str], in_play: Iterable[Words]) -> "Shelf":
        """Keep these missions' texts as they are now, whatever the next GM makes of them."""

        def noted(run: MissionRun) -> MissionRun:
            versions = tuple(each.version for each in self.runs if each.ref == run.ref)
            return replace(run, as_left_by={**run.as_left_by, seat: versions})

        shelf = self._with_each_run(lambda run: noted(run) if run.ref in missions else run)
        theirs = (words for words in in_play if words.by == seat or words.by in missions)
        known = tuple(sorted({key_of(words.text) for words in theirs}))
        return replace(shelf, known_to={**self.known_to, seat: known}) if known else shelf

    def without_former_gms(self) -> "Shelf":
        """For a game that leaves this host, where nobody can show that they were its GM."""
        return replace(self._with_each_run(lambda run: replace(run, as_left_by={})), known_to={})

    def without_authors(self, ids: frozenset[str]) -> "Shelf":
        """Without what came from these seats, and without these missions."""
        current, replaced, dropped = (
            run if run and run.ref not in ids else None
            for run in (self.current, self.replaced, self.dropped)
        )
        waiting = self.unconfirmed if self.unconfirmed and self.unconfirmed.by not in ids else None
        shown = tuple(each for each in self.shown if each.by not in ids)
        known = {seat: keys for seat, keys in self.known_to.items() if seat not in ids}
        return Shelf(current, replaced, shown, waiting, self.used, dropped, known)


def with_room(shelf: Shelf) -> tuple[Shelf, int]:
    """The shelf within its limit, and how many pictures had to go.

    Those that were only shown go first, as Discord still has them. Then the replaced mission's do.
    """
    needed = {p.digest for p in shelf.current.pictures.values()} if shelf.current else set()
    newest = [each.picture.digest for each in shelf.shown[-1:]]
    spare = [digest for digest in reversed(shelf.pictures) if digest not in newest] + newest
    before, shelf = len(spare), replace(shelf, shown=shelf.shown[-MOST_SHOWN:])
    for digest in spare:
        if shelf.is_overfull and digest not in needed:
            shelf = shelf.without_pictures({digest})
    return shelf, before - len(shelf.pictures)


class StoredShelf(Query[Shelf], frozen=True):
    pass


class StoredFile(Query[bytes | None], frozen=True):
    """Only one that this game's shelf names."""

    digest: str


class StruckEntries(Query[frozenset[int]], frozen=True):
    """Which of these journal entries were undone."""

    seqs: tuple[int, ...]
    undoing_from: int | None = None
    """Where an undo that is not yet stored begins."""
