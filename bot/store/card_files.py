"""The pictures and files that posted cards still lack. They wait in a lane beside their card's."""

import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from bot.store import chores, outbox
from bot.store.codec import encode
from bot.store.journal import entry_at
from bot.store.outbox import Batch, FilesSent, Lane, Posted

_CLIP = "📎"
_THE_CARD = "WHERE (game, audience, card) = (?, ?, ?)"


class Upload(NamedTuple):
    row: int
    card: str
    batch: Batch | None
    """The card as its message shows it. None if that is about to change, or has since a try."""


def is_their_lane(lane: Lane) -> bool:
    return lane.audience.startswith(_CLIP)


def lane_of_cards(lane: Lane) -> Lane:
    return Lane(lane.game, lane.audience.removeprefix(_CLIP))


def renew(db: sqlite3.Connection, lane: Lane, card: str, names: Sequence[str]) -> list[Lane]:
    """The card has been shown without any files, and wants these. Gives the lanes to wake."""
    row = db.execute(f"SELECT files FROM cards {_THE_CARD}", (*lane, card)).fetchone()  # noqa: S608
    if row is None:
        return []  # Its game has been deleted.
    woken = _withdraw(db, lane.game, outbox.files_sent(row[0]))
    db.execute(f"UPDATE cards SET files = NULL {_THE_CARD}", (*lane, card))  # noqa: S608
    if names:
        woken.append(Lane(lane.game, _CLIP + lane.audience))
        outbox.enqueue(db, woken[-1], {card: None})
    return woken


def _withdraw(db: sqlite3.Connection, game: str, sent: FilesSent | None) -> list[Lane]:
    return [chores.owe(db, game, chores.DELETION, sent.apart)] if sent and sent.apart else []


def next_upload(db: sqlite3.Connection, lane: Lane) -> Upload | None:
    row = db.execute(
        """SELECT id, cards.card, nonce, cards.seq, channel, message, thread, files,
            message IS NULL OR cards.seq != coalesce(outbox.seq, cards.seq) OR EXISTS (
                SELECT 1 FROM outbox WHERE (game, audience, card) = (?1, ?3, cards.card))
        FROM outbox CROSS JOIN cards
        ON (cards.game, cards.audience, cards.card) = (?1, ?3, outbox.card)
        WHERE outbox.game = ?1 AND outbox.audience = ?2 ORDER BY id LIMIT 1""",
        (*lane, lane_of_cards(lane).audience),
    ).fetchone()
    if row is None:
        return None
    number, card, nonce, seq, channel, message, thread, files, is_outdated = row
    batch = Batch(
        nonce or outbox.fresh_nonce(),
        (entry_at(db, lane.game, seq),),
        Posted(channel, message),
        thread=thread,
        files=outbox.files_sent(files),
    )
    return Upload(number, card, None if is_outdated else batch)


def begin(db: sqlite3.Connection, row: int, batch: Batch) -> None:
    """From now on this version of the card may land on its message, even after a crash."""
    query = "UPDATE outbox SET nonce = ?, seq = ? WHERE id = ?"
    db.execute(query, (batch.nonce, batch.entries[0].seq, row))


def finish(
    db: sqlite3.Connection, lane: Lane, upload: Upload, sent: FilesSent | None
) -> list[Lane]:
    """If the card changed meanwhile, the upload has overwritten that, so it is drawn again."""
    key = (*lane_of_cards(lane), upload.card)
    tried = db.execute(
        "DELETE FROM outbox WHERE (id, game, audience) = (?, ?, ?) RETURNING seq",
        (upload.row, *lane),
    ).fetchall()
    if tried in ([], [(None,)]):
        return []
    query = f"SELECT seq, undone, channel, message FROM cards {_THE_CARD}"  # noqa: S608
    seq, undone, *place = db.execute(query, key).fetchone()
    if sent and upload.batch and upload.batch.posted != Posted(*place):
        return _withdraw(db, lane.game, sent)
    if sent:
        db.execute(f"UPDATE cards SET files = ? {_THE_CARD}", (encode(sent), *key))  # noqa: S608
    if undone or [(seq,)] != tried or (sent and sent.refused):
        outbox.enqueue(db, lane_of_cards(lane), {upload.card: None})
        return [lane_of_cards(lane)]
    return []
