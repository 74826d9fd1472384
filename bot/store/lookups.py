"""Answering the rules' queries, each from an index."""

import sqlite3
from collections.abc import Iterator
from typing import Any

from msgspec.structs import asdict

from bot.store import searches, shelves, stories
from bot.store.codec import decode_pack, decode_play, encode
from bot.store.journal import IS_JOTTING, SELECT_ENTRY, entry_at, restored_cards, to_entry
from rules.kernel.events import BIDS, REPEAT, Entry
from rules.kernel.jottings import Jotted, Jotting, Jottings, Pad
from rules.kernel.queries import (
    BeatsAround,
    Cards,
    CurrentCard,
    LatestOfKind,
    MarkCounts,
    Marks,
    NoteWithKey,
    Query,
    ReportedChat,
    RestoredCards,
    RolledNotes,
    Snapshot,
    StoredPack,
)
from rules.kernel.shelf import StoredFile, StoredShelf, StruckEntries


def answer(db: sqlite3.Connection, game: str, query: Query[Any]) -> object:
    match query:
        case CurrentCard(audience, card):
            row = db.execute(
                "SELECT seq FROM cards WHERE (game, audience, card) = (?, ?, ?)",
                (game, audience, card),
            ).fetchone()
            return entry_at(db, game, row[0]) if row else None
        case Cards():
            newest = sorted(_card_keys(db, game, query), reverse=True)
            return tuple(
                entry_at(db, game, seq) for _, seq in newest[query.offset :][: query.limit]
            )
        case BeatsAround():
            return stories.answer(db, game, query)
        case Marks():
            return _marks(db, game, query)
        case Jottings():
            return _jottings(db, game, query)
        case MarkCounts(about, among_latest):
            counts = db.execute(
                """SELECT mark, count(*) FROM (SELECT mark FROM journal INDEXED BY dossiers
                WHERE game = ? AND about = ? AND mark IS NOT NULL AND NOT struck
                ORDER BY seq DESC LIMIT ?) GROUP BY mark""",
                (game, about, -1 if among_latest is None else among_latest),
            )
            return dict(counts)
        case LatestOfKind() | NoteWithKey() | ReportedChat() | RolledNotes():
            return searches.answer(db, game, query)
        case RestoredCards() | Snapshot() | StruckEntries():
            return _for_undo(db, game, query)
        case _:
            return _beside_the_game(db, game, query)


def _beside_the_game(db: sqlite3.Connection, game: str, query: Query[Any]) -> object:
    match query:
        case StoredShelf():
            return shelves.shelf_of(db, game)
        case StoredFile(digest):
            return shelves.file_of(db, game, digest)
        case _:
            assert isinstance(query, StoredPack)
            row = db.execute(
                "SELECT content FROM packs WHERE digest = ?", (query.digest,)
            ).fetchone()
            return decode_pack(row[0]) if row else None


def _for_undo(
    db: sqlite3.Connection, game: str, query: RestoredCards | Snapshot | StruckEntries
) -> object:
    match query:
        case RestoredCards(since, audiences):
            return restored_cards(db, game, since, audiences)
        case Snapshot(step):
            play = "SELECT play FROM snapshots WHERE game = ? AND step = ?"
            return decode_play(db.execute(play, (game, step)).fetchone()[0])
        case StruckEntries(seqs, since):
            struck = """SELECT 1 FROM journal WHERE game = ? AND seq = ?
                AND (struck OR (seq >= ? AND NOT lasting))"""
            return frozenset(n for n in seqs if db.execute(struck, (game, n, since)).fetchone())


def _card_keys(db: sqlite3.Connection, game: str, query: Cards) -> Iterator[tuple[int, int]]:
    """Enough of the newest cards of each index range to fill the page, as sort keys."""
    for audience in query.audiences:
        for urgency in (2, 1, 0):
            rows = db.execute(
                """SELECT seq FROM cards WHERE game = ? AND audience = ? AND waiting = ?
                AND card NOT LIKE ? ORDER BY seq DESC LIMIT ?""",
                (game, audience, urgency, f"%{REPEAT}", query.offset + query.limit),
            )
            yield from ((urgency * query.waiting_first, seq) for (seq,) in rows)


def _marks(db: sqlite3.Connection, game: str, query: Marks) -> tuple[Entry, ...]:
    whose = "INDEXED BY dossiers WHERE about = ?5 AND" if query.about else "INDEXED BY marks WHERE"
    kinds = "" if query.bids is None else f"AND mark {'' if query.bids else 'NOT'} IN {BIDS}"
    rows = db.execute(
        f"""{SELECT_ENTRY} {whose} game = ?1 AND mark IS NOT NULL AND seq >= ?2 AND NOT struck
        {kinds} ORDER BY seq DESC LIMIT ?3 OFFSET ?4""",
        (game, query.since, query.limit, query.offset, *([query.about] if query.about else [])),
    )
    return tuple(map(to_entry, rows))


def _jottings(db: sqlite3.Connection, game: str, query: Jottings) -> Pad:
    index = "INDEXED BY pads WHERE about = :pad AND" if query.pad else "INDEXED BY jottings WHERE"
    these = f"{index} game = :game AND {IS_JOTTING} AND seq BETWEEN :since AND :until"
    is_struck = "(struck != (seq IN (SELECT value FROM json_each(:flipped))))"
    given = {**asdict(query), "game": game, "flipped": encode(query.flipped).decode()}
    counts = f"SELECT count(*), coalesce(sum({is_struck}), 0) FROM journal {these}"  # noqa: S608
    total, struck = db.execute(counts, given).fetchone()
    newest = f"""{SELECT_ENTRY} {these} AND {is_struck} <= :with_struck
        ORDER BY seq DESC LIMIT :limit OFFSET :offset"""
    latest = [
        Jotted(entry.seq, entry.at, entry.event, entry.struck != (entry.seq in query.flipped))
        for entry in map(to_entry, db.execute(newest, given) if total else ())
        if isinstance(entry.event, Jotting)
    ]
    return Pad(tuple(reversed(latest)), total - struck, struck)
