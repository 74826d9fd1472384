"""An upload and its card's own lane, in each order in which they can reach the store."""

from contextlib import closing

import pytest

from bot.store import card_files, chores, outbox, schema
from bot.store.outbox import FilesSent, Lane, Posted
from rules.kernel.events import TABLE
from tests.wire.process import seed

OWN, FILES = Lane("g0", TABLE), Lane("g0", f"📎{TABLE}")
NAMES, BELOW = ("picture",), Posted(5, 11)


class Card:
    """One that has been posted without its picture."""

    def __init__(self, db):
        self.db = db
        query = "SELECT card FROM cards WHERE audience = ? ORDER BY seq DESC"
        (self.ref,) = db.execute(query, (TABLE,)).fetchone()
        self.set("channel = 5, message = 10")
        assert self.draw() == [FILES]

    def set(self, columns):
        self.db.execute(f"UPDATE cards SET {columns} WHERE card = ?", (self.ref,))  # noqa: S608

    def queue(self):
        outbox.enqueue(self.db, OWN, {self.ref: None})

    def draw(self):
        self.db.execute("DELETE FROM outbox WHERE audience = ?", (TABLE,))
        return card_files.renew(self.db, OWN, self.ref, NAMES)

    def claim(self):
        return card_files.claim(self.db, FILES)

    def finish(self, upload, sent=None):
        return card_files.finish(self.db, FILES, upload, sent)


@pytest.fixture
def card(tmp_path):
    seed(tmp_path / "games.sqlite3", 1)
    with closing(schema.connect(tmp_path / "games.sqlite3", writer=True)) as db:
        yield Card(db)


def test_a_card_that_is_drawn_while_its_upload_is_skipped_still_gets_one(card):
    card.queue()
    skipped = card.claim()
    assert skipped.batch is None
    card.draw()
    assert card.finish(skipped) == []
    upload = card.claim()
    assert upload.batch.posted == Posted(5, 10)
    assert card.finish(upload, FilesSent(NAMES)) == []
    assert card.claim() is None


@pytest.mark.parametrize("change", ["seq = seq - 1", "undone = 1"])
def test_a_card_that_changed_under_a_try_is_drawn_again_even_after_a_crash(card, change):
    tried = card.claim()
    card.set(change)
    again = card.claim()
    assert again.nonce == tried.nonce
    assert card.finish(again) == [OWN]


def test_so_is_one_whose_same_version_was_drawn_during_the_upload(card):
    upload = card.claim()
    card.draw()
    assert card.finish(upload, FilesSent(NAMES)) == [OWN]


def test_a_picture_below_goes_if_its_card_has_moved_meanwhile(card):
    upload = card.claim()
    card.set("message = NULL")
    (deletions,) = card.finish(upload, FilesSent(NAMES, apart=BELOW))
    assert chores.next_owed(card.db, deletions) == BELOW
    card.draw()
    assert card.claim().batch is None


def test_nothing_is_owed_once_the_game_is_deleted(card):
    upload = card.claim()
    card.db.execute("DELETE FROM games")
    assert card.finish(upload, FilesSent(NAMES)) == card.draw() == []
