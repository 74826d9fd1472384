"""How much of the host's disk one server, or one person, may take."""

import sqlite3
from dataclasses import dataclass

from bot.errands import DiscardUploads, ListStoredGames
from bot.settings import Settings
from bot.store import sizes
from bot.store.sizes import MEGABYTE
from rules.base.replies import Offer, Refusal

_REMEDY = (
    "A game's GM, or a server manager, can make room by ending and deleting it with /game delete. "
    "Nothing was changed."
)
_LIST = Offer("Delete a game", ListStoredGames())


@dataclass(frozen=True)
class Quotas:
    games: int = Settings.games_per_server
    megabytes: int = Settings.megabytes_per_server
    uploads: int = Settings.uploads_per_person

    def check_games(self, db: sqlite3.Connection, guild: int, more: int = 0) -> None:
        if sizes.of_server(db, guild).games + more > self.games:
            raise Refusal(
                f"This server has as many games as the bot's host allows: {self.games:,}, counting "
                f"ended ones. {_REMEDY}",
                _LIST,
            )

    def check_bytes(self, db: sqlite3.Connection, guild: int, more: int = 0) -> None:
        if sizes.of_server(db, guild).bytes + more > self.megabytes * MEGABYTE:
            raise Refusal(
                f"There is no room for that: the bot's host allows this server's games "
                f"{self.megabytes:,} MB. {_REMEDY}",
                _LIST,
            )

    def check_history(self, db: sqlite3.Connection, game: str, guild: int) -> None:
        """On a full server a game plays on within its share, so that nobody can stop another's."""
        (size,) = db.execute("SELECT history_bytes FROM games WHERE id = ?", (game,)).fetchone()
        if size > self.megabytes * MEGABYTE / self.games:
            self.check_bytes(db, guild)

    def check_uploads(self, db: sqlite3.Connection, user: int, more: int = 0) -> None:
        (waiting,) = db.execute("SELECT count(*) FROM uploads WHERE user = ?", (user,)).fetchone()
        if waiting + more > self.uploads:
            raise Refusal(
                f"You have as many unconfirmed packs and missions as the bot's host allows: "
                f"{self.uploads:,}. Confirm one or delete them, then upload this again.",
                Offer("Delete my unconfirmed uploads", DiscardUploads(), in_place=True),
            )
