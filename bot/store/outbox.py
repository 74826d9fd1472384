"""The queue of cards to show. A lane is one audience of one game, and is sent in order."""

import secrets
import sqlite3
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

import msgspec

from bot.store.journal import entry_at, to_entry
from rules.kernel.events import Entry

_MOST_MERGED = 64


class Lane(NamedTuple):
    game: str
    audience: str


class Posted(NamedTuple):
    channel: int
    message: int


class FilesSent(msgspec.Struct, frozen=True, omit_defaults=True):
    """What became of one message's pictures and files."""

    names: tuple[str, ...]
    apart: Posted | None = None
    """The message that has them, if Discord would not add them to their own."""
    refused: bool = False

    @property
    def are_on_it(self) -> bool:
        return not (self.apart or self.refused)


def files_sent(stored: bytes | None) -> FilesSent | None:
    return msgspec.json.decode(stored, type=FilesSent) if stored else None


@dataclass(frozen=True)
class Batch:
    """One Discord message: a new one, or an edit of the one in `posted`."""

    nonce: str
    entries: tuple[Entry, ...]
    posted: Posted | None = None
    pushed: Posted | None = None
    """Its push text, if that has been posted already."""
    repeated: frozenset[str] = frozenset()
    """The cards that were posted once before."""
    thread: int | None = None
    """Where it goes in place of the game's channel."""
    afresh: bool = False
    """Whether `posted` is to be deleted, and its card posted again at the bottom."""
    files: FilesSent | None = None


Queued = Mapping[Lane, Batch | None]
"""The lanes with something to send, each with its first batch if that is claimed already."""


class _Row(NamedTuple):
    id: int
    nonce: str | None
    channel: int
    message: int | None
    neighbours: str | None
    pushed_channel: int
    pushed_message: int | None
    repeated: int
    alone: int
    thread: int | None
    afresh: int
    files: bytes | None
    entry: Entry


def enqueue(db: sqlite3.Connection, lane: Lane, cards: Mapping[str, Entry | None]) -> Batch | None:
    """Queue cards, each given with its new entry if it has one.

    A card that is queued already, and not yet tried, will be shown as it then stands.
    """
    first, *others = cards.values()
    if first and not others and (batch := _enqueue_claimed(db, lane, first)):
        return batch
    db.executemany(
        "INSERT OR IGNORE INTO outbox (game, audience, card) VALUES (?, ?, ?)",
        [(*lane, card) for card in cards],
    )
    return None


def _enqueue_claimed(db: sqlite3.Connection, lane: Lane, entry: Entry) -> Batch | None:
    """The usual case, a new message in an empty lane, needs no second commit to be claimed."""
    nonce = fresh_nonce()
    queued = db.execute(
        """INSERT INTO outbox (game, audience, card, nonce, seq)
        SELECT game, audience, card, ?4, seq FROM cards
        WHERE (game, audience, card, seq) = (?1, ?2, ?3, ?5) AND message IS NULL
        AND thread IS NULL AND files IS NULL
        AND NOT EXISTS (SELECT 1 FROM outbox WHERE game = ?1 AND audience = ?2)""",
        (*lane, entry.card, nonce, entry.seq),
    )
    return Batch(nonce, (entry,)) if queued.rowcount else None


def move_to_the_bottom(db: sqlite3.Connection, lane: Lane, card: str) -> None:
    """If the card has a message, queue it behind all that waits, to leave that for a new one."""
    db.execute(
        """REPLACE INTO outbox (game, audience, card, afresh) SELECT game, audience, card, 1
        FROM cards WHERE (game, audience, card) = (?, ?, ?) AND message IS NOT NULL""",
        (*lane, card),
    )


def fresh_nonce() -> str:
    return secrets.token_hex(9)


def lanes(db: sqlite3.Connection) -> list[Lane]:
    return [Lane(*row) for row in db.execute("SELECT DISTINCT game, audience FROM outbox")]


def claim(
    db: sqlite3.Connection, lane: Lane, how_many_merge: Callable[[Sequence[Entry]], int]
) -> Batch | None:
    """The lane's next batch. One that was tried before comes back exactly as it was."""
    found = db.execute(
        """SELECT id, nonce, channel, message, neighbours,
            pushed_channel, pushed_message, repeated, alone, thread, afresh, files,
            journal.seq, at, cards.audience, cards.card, event, struck
        FROM outbox CROSS JOIN cards USING (game, audience, card) CROSS JOIN journal
        ON (journal.game, journal.seq) = (outbox.game, coalesce(outbox.seq, cards.seq))
        WHERE outbox.game = ? AND outbox.audience = ? ORDER BY id LIMIT ?""",
        (*lane, _MOST_MERGED),
    )
    rows = [_Row._make((*row[:12], to_entry(row[12:]))) for row in found]
    if not rows:
        return None
    first = rows[0]
    mates = takewhile(
        lambda row: (row.nonce, row.thread) == (first.nonce, first.thread) and not row.message, rows
    )
    entries = [row.entry for row in ([first] if first.message else mates)]
    nonce, files = first.nonce or fresh_nonce(), files_sent(first.files)
    if not first.nonce:
        entries = entries[: 1 if first.alone else how_many_merge(entries)]
        db.executemany(
            "UPDATE outbox SET nonce = ?, seq = ? WHERE id = ?",
            [(nonce, row.entry.seq, row.id) for row in rows[: len(entries)]],
        )
    if not first.message:
        pushed = (
            Posted(first.pushed_channel, first.pushed_message) if first.pushed_message else None
        )
        repeated = frozenset(row.entry.card for row in rows[: len(entries)] if row.repeated)
        return Batch(nonce, tuple(entries), None, pushed, repeated, first.thread, files=files)
    if first.neighbours:
        entries = _sharing(db, lane, first.neighbours, first.message)
    posted = Posted(first.channel, first.message)
    return Batch(
        nonce, tuple(entries), posted, thread=first.thread, afresh=bool(first.afresh), files=files
    )


def _sharing(db: sqlite3.Connection, lane: Lane, cards: str, message: int) -> list[Entry]:
    query = "SELECT seq FROM cards WHERE (game, audience, card, message) = (?, ?, ?, ?)"
    found = (db.execute(query, (*lane, card, message)).fetchone() for card in cards.split())
    return [entry_at(db, lane.game, row[0]) for row in found if row]


def join(
    db: sqlite3.Connection,
    lane: Lane,
    batch: Batch,
    posted: Posted,
    cards: Sequence[str],
    may_share: Callable[[Sequence[Entry]], bool],
) -> Batch:
    """Make a batch that was never sent an edit of the message of those cards, if they may share.

    That is on disk before the edit is tried, and an edit can be repeated, so it is shown once.
    """
    earlier = _sharing(db, lane, " ".join(cards), posted.message)
    entries = (*earlier, *batch.entries)
    if not (earlier and may_share(entries)):
        return batch
    _place(db, lane, entries, posted)
    return Batch(batch.nonce, entries, posted)


def note_push(db: sqlite3.Connection, lane: Lane, batch: Batch, pushed: Posted) -> None:
    """From now on the batch is an edit of that message, however long it takes."""
    db.execute(
        """UPDATE outbox SET pushed_channel = ?, pushed_message = ?
        WHERE (game, audience, nonce) = (?, ?, ?)""",
        (*pushed, *lane, batch.nonce),
    )


def complete(db: sqlite3.Connection, lane: Lane, batch: Batch, posted: Posted | None) -> None:
    """The batch is done with: sent as `posted`, or left for the inbox and the log."""
    db.execute(
        "DELETE FROM outbox WHERE game = ? AND audience = ? AND nonce = ?", (*lane, batch.nonce)
    )
    if posted and posted != batch.posted:
        _place(db, lane, batch.entries, posted)


def _place(db: sqlite3.Connection, lane: Lane, entries: Sequence[Entry], posted: Posted) -> None:
    cards = [entry.card for entry in entries]
    db.executemany(
        """UPDATE cards SET channel = ?, message = ?, neighbours = ?
        WHERE (game, audience, card) = (?, ?, ?)""",
        [(*posted, " ".join(cards) if len(cards) > 1 else None, *lane, card) for card in cards],
    )


def start_over(db: sqlite3.Connection, lane: Lane, batch: Batch, *, alone: bool = False) -> None:
    """The message is gone or out of reach, so its card is to be posted afresh."""
    db.execute(
        """UPDATE cards SET channel = NULL, message = NULL, neighbours = NULL
        WHERE game = ?1 AND audience = ?2
        AND card IN (SELECT card FROM outbox WHERE (game, audience, nonce) = (?1, ?2, ?3))""",
        (*lane, batch.nonce),
    )
    db.execute(
        """DELETE FROM outbox WHERE game = ?1 AND audience = ?2 AND nonce IS NULL
        AND card IN (SELECT card FROM outbox WHERE (game, audience, nonce) = (?1, ?2, ?3))""",
        (*lane, batch.nonce),
    )
    db.execute(
        """UPDATE outbox SET nonce = NULL, seq = NULL, pushed_channel = NULL, pushed_message = NULL,
        repeated = repeated OR ?, alone = alone OR ? WHERE (game, audience, nonce) = (?, ?, ?)""",
        (bool(batch.posted or batch.pushed), alone, *lane, batch.nonce),
    )


def queue_message(db: sqlite3.Connection, lanes: Sequence[Lane], message: int) -> Queued:
    query = """SELECT card FROM cards INDEXED BY inboxes
        WHERE game = ? AND audience = ? AND message = ? ORDER BY waiting DESC, seq DESC LIMIT 1"""
    for lane in lanes:
        if row := db.execute(query, (*lane, message)).fetchone():
            return {lane: enqueue(db, lane, {row[0]: None})}
    return {}
