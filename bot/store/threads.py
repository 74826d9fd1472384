"""The thread that a card of the table's belongs in. It is fixed when the card is first made."""

import sqlite3
from collections.abc import Mapping

from rules.kernel.events import TABLE


def for_new_cards(db: sqlite3.Connection, game: str, routes: Mapping[str, int]) -> dict[str, int]:
    query = "SELECT 1 FROM cards WHERE (game, audience, card) = (?, ?, ?)"
    return {
        card: thread
        for card, thread in routes.items()
        if not db.execute(query, (game, TABLE, card)).fetchone()
    }


def assign(db: sqlite3.Connection, game: str, routes: Mapping[str, int]) -> None:
    for card, thread in routes.items():
        db.execute(
            "UPDATE cards SET thread = ? WHERE (game, audience, card) = (?, ?, ?)",
            (thread, game, TABLE, card),
        )


def leave(db: sqlite3.Connection, game: str, thread: int | None = None) -> None:
    """That thread's cards, or every thread's, belong in the game's channel from now on."""
    db.execute(
        """UPDATE cards SET thread = NULL
        WHERE (game, audience) = (?, ?) AND thread = coalesce(?, thread)""",
        (game, TABLE, thread),
    )
