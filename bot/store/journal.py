"""Writing the journal, and keeping each card pointed at its current version."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing

from bot.store.codec import decode_event, encode
from rules.kernel.events import Entry, Mark, TableEvent
from rules.kernel.jottings import Jotting, JottingsStruck
from rules.kernel.walking import blanked

Row = tuple[int, int, str, str, bytes, int]
SELECT_ENTRY = "SELECT seq, at, audience, card, event, struck FROM journal "
IS_JOTTING = "mark IS NULL AND about IS NOT NULL"
_NEXT_BEAT = """UPDATE cards SET beat = 1 + coalesce(
    (SELECT max(beat) FROM cards INDEXED BY beats WHERE game = ?1 AND beat IS NOT NULL), 0
) WHERE (game, audience, card) = (?1, ?2, ?3) AND beat IS NULL"""
_PAGE = 500
_PAGE_BYTES = 2**18


def to_entry(row: Row) -> Entry:
    seq, at, audience, card, event, struck = row
    return Entry(seq, at, audience, card, decode_event(event), bool(struck))


def entry_at(db: sqlite3.Connection, game: str, seq: int) -> Entry:
    return to_entry(db.execute(SELECT_ENTRY + "WHERE game = ? AND seq = ?", (game, seq)).fetchone())


def append(db: sqlite3.Connection, game: str, entries: Iterable[Entry]) -> None:
    for entry in entries:
        event, key = entry.event, (game, entry.audience, entry.card)
        mark = event if isinstance(event, Mark) else None
        pad = event.pad if isinstance(event, Jotting) and event.text.by else None
        db.execute(
            """INSERT INTO journal VALUES (?1, ?4, ?5, ?2, ?3,
                (SELECT seq FROM cards WHERE (game, audience, card) = (?1, ?2, ?3) AND NOT undone),
                ?6, ?7, ?8, ?9, ?10)""",
            (
                *key,
                entry.seq,
                entry.at,
                mark.kind if mark else None,
                mark.who.id if mark and mark.who else pad,
                event.lasting,
                entry.struck,
                encode(event),
            ),
        )
        if isinstance(event, JottingsStruck):
            db.executemany(
                f"UPDATE journal SET struck = ? WHERE game = ? AND seq = ? AND {IS_JOTTING}",  # noqa: S608
                [(not event.restored, game, seq) for seq in event.seqs],
            )
        elif not isinstance(event, Mark | Jotting):
            db.execute(
                """INSERT INTO cards (game, audience, card, seq, waiting) VALUES (?, ?, ?, ?, ?)
                ON CONFLICT DO UPDATE SET seq = excluded.seq, waiting = excluded.waiting,
                message = iif(undone, NULL, message), undone = 0""",
                (*key, entry.seq, event.urgency),
            )
            if isinstance(event, TableEvent) and event.beat:
                db.execute(_NEXT_BEAT, key)
            if entry.struck:
                _fall_back(db, *key)


_TO_STRIKE = """game = ?1 AND journal.seq >= ?2 AND NOT lasting AND NOT struck
    AND (?3 = 'null' OR audience IN (SELECT value FROM json_each(?3)))"""


def strike(
    db: sqlite3.Connection, game: str, since: int, audiences: Sequence[str] | None = None
) -> list[tuple[str, str]]:
    """Strike what an undone step recorded, and give the cards that changed, if they were sent."""
    rows = db.execute(
        f"UPDATE journal SET struck = 1 WHERE {_TO_STRIKE} RETURNING audience, card, mark, event",  # noqa: S608
        (game, since, encode(audiences).decode()),
    ).fetchall()
    for key in dict.fromkeys(row[:2] for row in rows if not row[2]):
        _fall_back(db, game, *key)
    return list(dict.fromkeys(row[:2] for row in rows if not decode_event(row[3]).only_filed))


def restored_cards(
    db: sqlite3.Connection, game: str, since: int, audiences: Sequence[str]
) -> dict[tuple[str, str], Entry | None]:
    """The cards that `strike` would change, each with the version that it would leave."""
    changed = db.execute(
        f"""SELECT DISTINCT audience, card, cards.seq FROM journal CROSS JOIN cards
        USING (game, audience, card) WHERE {_TO_STRIKE} ORDER BY cards.seq""",  # noqa: S608
        (game, since, encode(audiences).decode()),
    ).fetchall()
    return {(audience, card): _standing(db, game, seq, since) for audience, card, seq in changed}


def _standing(
    db: sqlite3.Connection, game: str, seq: int | None, undoing_from: int | None = None
) -> Entry | None:
    """This version of a card or, if it is struck, the latest before it that is not."""
    version = """SELECT previous, struck OR (seq >= ? AND NOT lasting) FROM journal
        WHERE game = ? AND seq = ?"""
    while seq is not None:
        previous, is_struck = db.execute(version, (undoing_from, game, seq)).fetchone()
        if not is_struck:
            return entry_at(db, game, seq)
        seq = previous
    return None


def _fall_back(db: sqlite3.Connection, game: str, audience: str, card: str) -> None:
    """Point a card at its latest version that stands or, if none does, at its last."""
    key = (game, audience, card)
    current = "SELECT seq FROM cards WHERE (game, audience, card) = (?, ?, ?)"
    latest = db.execute(current, key).fetchone()[0]
    entry = _standing(db, game, latest)
    db.execute(
        """UPDATE cards SET seq = ?, waiting = ?, undone = ?
        WHERE (game, audience, card) = (?, ?, ?)""",
        ((entry.seq, entry.event.urgency, False) if entry else (latest, 0, True)) + key,
    )


def in_pages(rows: Iterable[Row]) -> Iterator[list[Row]]:
    """Each is small enough to hold and to write at once, however large its events are."""
    page: list[Row] = []
    size = 0
    for row in rows:
        page.append(row)
        size += len(row[4])
        if len(page) == _PAGE or size >= _PAGE_BYTES:
            yield page
            page, size = [], 0
    if page:
        yield page


def _first_page(found: sqlite3.Cursor) -> list[Row]:
    with closing(found):  # An unfinished read would keep the log from being emptied.
        return next(in_pages(found), [])


def rows_before(db: sqlite3.Connection, game: str, seq: int) -> list[Row]:
    """The rows just before `seq`, newest first."""
    query = SELECT_ENTRY + "WHERE game = ? AND seq < ? ORDER BY seq DESC"
    return _first_page(db.execute(query, (game, seq)))


def page_before(db: sqlite3.Connection, game: str, seq: int) -> list[Entry]:
    return [to_entry(row) for row in rows_before(db, game, seq)]


def blanked_page(
    db: sqlite3.Connection, game: str, ids: frozenset[str], since: int
) -> dict[int, bytes]:
    """The next events that name any of these ids, by number, as they are to be."""
    naming = """WHERE game = ? AND seq >= ?
        AND EXISTS (SELECT 1 FROM json_each(?) WHERE instr(event, CAST(value AS BLOB)))
        ORDER BY seq"""
    quoted = encode([f'"{key}"' for key in ids]).decode()
    rows = _first_page(db.execute(SELECT_ENTRY + naming, (game, since, quoted)))
    return {row[0]: encode(blanked(decode_event(row[4]), ids)) for row in rows}


def rewrite(db: sqlite3.Connection, game: str, events: Mapping[int, bytes]) -> None:
    """A jotting that has lost its words leaves its pad."""
    db.executemany(
        """UPDATE journal SET event = ?1, about = iif(
            mark IS NULL AND json_extract(CAST(?1 AS TEXT), '$.text.by') IS NULL, NULL, about
        ) WHERE game = ?2 AND seq = ?3""",
        [(event, game, seq) for seq, event in events.items()],
    )


def blank(db: sqlite3.Connection, game: str, ids: frozenset[str]) -> None:
    """All at once. A running bot does it in slices: see `erasures.py`."""
    since = 0
    while events := blanked_page(db, game, ids, since):
        rewrite(db, game, events)
        since = max(events) + 1
