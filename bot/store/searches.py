"""Queries that look inside events, by fragments of their JSON.

Typed text cannot match a fragment, because its quotation marks are stored escaped.
"""

import sqlite3

from bot.store.journal import SELECT_ENTRY, entry_at, to_entry
from rules.kernel.events import GM, Entry
from rules.kernel.queries import LatestOfKind, NoteWithKey, ReportedChat, RolledNotes

EventSearch = LatestOfKind | NoteWithKey | ReportedChat | RolledNotes

_URGENCIES = (2, 1, 0)
"""The values of `cards.waiting`. Each is a range of the index, in order of age."""


def answer(db: sqlite3.Connection, game: str, query: EventSearch) -> object:
    match query:
        case LatestOfKind(audience, kinds, limit, since):
            tags = [f'{{"event":"{kind}"' for kind in kinds]
            return _cards_holding(db, (game, audience), tags, limit, since)
        case NoteWithKey(seat, key, or_a_repeat):
            fragment = f'"key":"{key}' + ("" if or_a_repeat else '"')
            return next(iter(_cards_holding(db, (game, seat), [fragment], 1)), None)
        case ReportedChat():
            quoting = SELECT_ENTRY + "WHERE game = ? AND instr(event, ?)"
            return tuple(map(to_entry, db.execute(quoting, (game, b'"from_chat":true'))))
        case RolledNotes():
            rolled = SELECT_ENTRY + "WHERE game = ? AND audience = ? AND instr(event, ?)"
            return tuple(map(to_entry, db.execute(rolled, (game, GM, b'"answer":"With a roll"'))))


def _cards_holding(
    db: sqlite3.Connection, lane: tuple[str, str], fragments: list[str], limit: int, since: int = 0
) -> tuple[Entry, ...]:
    """One audience's current cards that hold any of these, newest first."""
    found = {
        seq
        for fragment in fragments
        for urgency in _URGENCIES
        for (seq,) in db.execute(
            """SELECT c.seq FROM cards c INDEXED BY inboxes CROSS JOIN journal j USING (game, seq)
            WHERE game = ? AND c.audience = ? AND waiting = ? AND c.seq >= ?
            AND NOT struck AND instr(event, ?) ORDER BY c.seq DESC LIMIT ?""",
            (*lane, urgency, since, fragment.encode(), limit),
        )
    }
    return tuple(entry_at(db, lane[0], seq) for seq in sorted(found, reverse=True)[:limit])
