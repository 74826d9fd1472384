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
    card: str
    nonce: str
    batch: Batch | None
    """The card as its message shows it. None if that is about to change, or has since a try."""


def is_their_lane(lane: Lane) -> bool:
    return lane.audience.startswith(_CLIP)


def lane_of_cards(lane: Lane) -> Lane:
    return Lane(lane.game, lane.audience.removeprefix(_CLIP))


def _sent_with(db: sqlite3.Connection, lane: Lane, card: str) -> list[FilesSent | None]:
    """Empty if the card's game has been deleted."""
    rows = db.execute(f"SELECT files FROM cards {_THE_CARD}", (*lane, card))  # noqa: S608
    return [outbox.files_sent(files) for (files,) in rows]


def renew(db: sqlite3.Connection, lane: Lane, card: str, names: Sequence[str]) -> list[Lane]:
    """The card has been shown without any files, and wants these. Gives the lanes to wake."""
    if not (found := _sent_with(db, lane, card)):
        return []
    woken = _withdraw(db, lane.game, found[0])
    db.execute(f"UPDATE cards SET files = NULL {_THE_CARD}", (*lane, card))  # noqa: S608
    if names:
        woken.append(Lane(lane.game, _CLIP + lane.audience))
        outbox.enqueue(db, woken[-1], {card: None})
    return woken


def try_again(db: sqlite3.Connection, cards: Sequence[tuple[Lane, str]]) -> list[Lane]:
    """Draw afresh those of the cards whose files were refused. Gives the lanes to wake."""
    woken = []
    for lane, card in cards:
        if any(sent and sent.refused for sent in _sent_with(db, lane, card)):
            renew(db, lane, card, ())
            outbox.enqueue(db, lane, {card: None})
            woken.append(lane)
    return woken


def _withdraw(db: sqlite3.Connection, game: str, sent: FilesSent | None) -> list[Lane]:
    return [chores.owe(db, game, chores.DELETION, sent.apart)] if sent and sent.apart else []


def next_upload(db: sqlite3.Connection, lane: Lane) -> Upload | None:
    row = db.execute(
        """SELECT cards.card, nonce, cards.seq, channel, message, thread, files,
            message IS NULL OR cards.seq != coalesce(outbox.seq, cards.seq) OR EXISTS (
                SELECT 1 FROM outbox WHERE (game, audience, card) = (?1, ?3, cards.card))
        FROM outbox CROSS JOIN cards
        ON (cards.game, cards.audience, cards.card) = (?1, ?3, outbox.card)
        WHERE outbox.game = ?1 AND outbox.audience = ?2 ORDER BY id LIMIT 1""",
        (*lane, lane_of_cards(lane).audience),
    ).fetchone()
    if row is None:
        return None
    card, nonce, seq, channel, message, thread, files, is_outdated = row
    nonce = nonce or outbox.fresh_nonce()
    if is_outdated:
        return Upload(card, nonce, None)
    entry, at = entry_at(db, lane.game, seq), Posted(channel, message)
    batch = Batch(nonce, (entry,), at, thread=thread, files=outbox.files_sent(files))
    return Upload(card, nonce, batch)


def claim(db: sqlite3.Connection, lane: Lane) -> Upload | None:
    """From now on this version may land, even after a crash, and a renewal gets a new row."""
    if upload := next_upload(db, lane):
        db.execute(
            """UPDATE outbox SET nonce = ?3, seq = coalesce(?4, seq)
            WHERE id = (SELECT min(id) FROM outbox WHERE game = ?1 AND audience = ?2)""",
            (*lane, upload.nonce, upload.batch.entries[0].seq if upload.batch else None),
        )
    return upload


def finish(
    db: sqlite3.Connection, lane: Lane, upload: Upload, sent: FilesSent | None
) -> list[Lane]:
    """If the card was drawn meanwhile, either may have overwritten the other, so it is redrawn."""
    own = lane_of_cards(lane)
    key = (*own, upload.card)
    done = "DELETE FROM outbox WHERE (game, audience, nonce) = (?, ?, ?) RETURNING seq"
    tried = db.execute(done, (*lane, upload.nonce)).fetchall()
    if tried in ([], [(None,)]):  # Its game has been deleted, or no version was ever tried.
        return []
    query = f"SELECT seq, undone, channel, message FROM cards {_THE_CARD}"  # noqa: S608
    seq, undone, *place = db.execute(query, key).fetchone()
    if sent and upload.batch and upload.batch.posted != Posted(*place):
        return _withdraw(db, lane.game, sent)
    if sent:
        db.execute(f"UPDATE cards SET files = ? {_THE_CARD}", (encode(sent), *key))  # noqa: S608
    query = f"SELECT 1 FROM outbox {_THE_CARD}"  # noqa: S608
    is_renewed = db.execute(query, (*lane, upload.card)).fetchone()
    if undone or [(seq,)] != tried or (sent and (sent.refused or is_renewed)):
        outbox.enqueue(db, own, {upload.card: None})
        return [own]
    return []
