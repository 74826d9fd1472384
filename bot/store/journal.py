"""Writing the journal, and answering the rules' queries from its indexes."""

import sqlite3
from collections.abc import Iterable, Iterator
from typing import Any

from bot.store.codec import decode_event, decode_pack, decode_play, encode
from rules.events import Entry, Mark
from rules.queries import Cards, CurrentCard, MarkCounts, Marks, Query, Snapshot, StoredPack
from rules.table.privacy import blanked

Row = tuple[int, int, str, str, bytes, int]
_ENTRY = "SELECT seq, at, audience, card, event, struck FROM journal "
_PAGE = 500


def to_entry(row: Row) -> Entry:
    seq, at, audience, card, event, struck = row
    return Entry(seq, at, audience, card, decode_event(event), bool(struck))


def entry_at(db: sqlite3.Connection, game: str, seq: int) -> Entry:
    return to_entry(db.execute(_ENTRY + "WHERE game = ? AND seq = ?", (game, seq)).fetchone())


def append(db: sqlite3.Connection, game: str, entries: Iterable[Entry]) -> None:
    for entry in entries:
        event, key = entry.event, (game, entry.audience, entry.card)
        mark = event if isinstance(event, Mark) else None
        db.execute(
            """INSERT INTO journal VALUES (?1, ?4, ?5, ?2, ?3,
                (SELECT seq FROM cards WHERE (game, audience, card) = (?1, ?2, ?3)),
                ?6, ?7, ?8, ?9, ?10)""",
            (
                *key,
                entry.seq,
                entry.at,
                mark.kind if mark else None,
                mark.who.id if mark and mark.who else None,
                event.lasting,
                entry.struck,
                encode(event),
            ),
        )
        if not mark:
            db.execute(
                """INSERT INTO cards (game, audience, card, seq, waiting) VALUES (?, ?, ?, ?, ?)
                ON CONFLICT DO UPDATE SET seq = excluded.seq, waiting = excluded.waiting,
                message = iif(undone, NULL, message), undone = 0""",
                (*key, entry.seq, event.waiting),
            )
            if entry.struck:
                _fall_back(db, *key)


def strike(db: sqlite3.Connection, game: str, since: int) -> list[tuple[str, str]]:
    """Strike what an undone step recorded, and give the cards that changed."""
    rows = db.execute(
        """UPDATE journal SET struck = 1 WHERE game = ? AND seq >= ? AND NOT lasting AND NOT struck
        RETURNING audience, card, mark""",
        (game, since),
    ).fetchall()
    changed = list(dict.fromkeys((audience, card) for audience, card, mark in rows if not mark))
    for audience, card in changed:
        _fall_back(db, game, audience, card)
    return changed


def _fall_back(db: sqlite3.Connection, game: str, audience: str, card: str) -> None:
    """Point a card at its latest version that stands or, if none does, at its last."""
    key = (game, audience, card)
    current = "SELECT seq FROM cards WHERE (game, audience, card) = (?, ?, ?)"
    earlier = "SELECT previous FROM journal WHERE game = ? AND seq = ?"
    latest = seq = db.execute(current, key).fetchone()[0]
    while seq is not None and entry_at(db, game, seq).struck:
        seq = db.execute(earlier, (game, seq)).fetchone()[0]
    undone = seq is None
    db.execute(
        """UPDATE cards SET seq = ?, waiting = ?, undone = ?
        WHERE (game, audience, card) = (?, ?, ?)""",
        (
            latest if undone else seq,
            not undone and entry_at(db, game, seq).event.waiting,
            undone,
            *key,
        ),
    )


def page_before(db: sqlite3.Connection, game: str, seq: int) -> list[Entry]:
    """The entries just before `seq`, newest first."""
    query = _ENTRY + "WHERE game = ? AND seq < ? ORDER BY seq DESC LIMIT ?"
    return [to_entry(row) for row in db.execute(query, (game, seq, _PAGE))]


def blank(db: sqlite3.Connection, game: str, ids: frozenset[str]) -> None:
    for key in ids:
        seq = -1
        while rows := db.execute(
            "SELECT seq, event FROM journal WHERE game = ? AND seq > ? AND instr(event, ?)"
            " ORDER BY seq LIMIT ?",
            (game, seq, f'"{key}"'.encode(), _PAGE),
        ).fetchall():
            db.executemany(
                "UPDATE journal SET event = ? WHERE game = ? AND seq = ?",
                [(encode(blanked(decode_event(event), ids)), game, at) for at, event in rows],
            )
            seq = rows[-1][0]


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
        case Marks():
            return _marks(db, game, query)
        case MarkCounts(about):
            counts = db.execute(
                """SELECT mark, count(*) FROM journal INDEXED BY dossiers
                WHERE game = ? AND about = ? AND mark IS NOT NULL AND NOT struck GROUP BY mark""",
                (game, about),
            )
            return dict(counts)
        case Snapshot(step):
            found = db.execute(
                "SELECT play FROM snapshots WHERE game = ? AND step = ?", (game, step)
            )
            return decode_play(found.fetchone()[0])
        case _:
            assert isinstance(query, StoredPack)
            row = db.execute(
                "SELECT content FROM packs WHERE digest = ?", (query.digest,)
            ).fetchone()
            return decode_pack(row[0]) if row else None


def _card_keys(db: sqlite3.Connection, game: str, query: Cards) -> Iterator[tuple[bool, int]]:
    """Enough of the newest cards of each index range to fill the page, as sort keys."""
    for audience in query.audiences:
        for waiting in (True, False):
            rows = db.execute(
                """SELECT seq FROM cards WHERE game = ? AND audience = ? AND waiting = ?
                ORDER BY seq DESC LIMIT ?""",
                (game, audience, waiting, query.offset + query.limit),
            )
            yield from ((waiting and query.waiting_first, seq) for (seq,) in rows)


def _marks(db: sqlite3.Connection, game: str, query: Marks) -> tuple[Entry, ...]:
    whose = "INDEXED BY dossiers WHERE about = ?5 AND" if query.about else "INDEXED BY marks WHERE"
    rows = db.execute(
        f"""{_ENTRY} {whose} game = ?1 AND mark IS NOT NULL AND seq >= ?2 AND NOT struck
        ORDER BY seq DESC LIMIT ?3 OFFSET ?4""",
        (game, query.since, query.limit, query.offset, *([query.about] if query.about else [])),
    )
    return tuple(map(to_entry, rows))
