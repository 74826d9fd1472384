"""Reading a page of the story so far. It costs the same however long the campaign."""

import sqlite3

from bot.store.journal import entry_at
from rules.kernel.beats import Beat
from rules.kernel.events import TableEvent
from rules.kernel.queries import BeatsAround, Stretch

_PAST_THE_END = 2**31


def answer(db: sqlite3.Connection, game: str, query: BeatsAround) -> Stretch:
    def beats(where: str, most: int) -> dict[int, Beat]:
        rows = db.execute(
            f"""SELECT beat, seq FROM cards INDEXED BY beats
            WHERE game = ? AND NOT undone AND {where} LIMIT ?""",  # noqa: S608
            (game, number, most),
        )
        events = {beat: entry_at(db, game, seq).event for beat, seq in rows.fetchall()}
        return {n: e.beat for n, e in events.items() if isinstance(e, TableEvent) and e.beat}

    number = query.number or _first_since(db, game, query.since)
    return Stretch(
        before=beats("beat < ? ORDER BY beat DESC", query.most),
        after=beats("beat >= ? ORDER BY beat", query.most),
    )


def _first_since(db: sqlite3.Connection, game: str, since: int) -> int:
    first = """SELECT beat FROM cards INDEXED BY beats_by_seq
        WHERE game = ? AND beat IS NOT NULL AND seq >= ? ORDER BY seq LIMIT 1"""
    row = db.execute(first, (game, since)).fetchone()
    return int(row[0]) if row else _PAST_THE_END
