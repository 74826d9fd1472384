"""The row under a message, which keeps the next thing one tap from the newest."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.cards.card import Button, Card, card
from rules.base.replies import Reply
from rules.kernel.game import Game
from rules.missions.legacy.drafts import Mission
from rules.missions.play.page_card import PageCard
from rules.scenes.acting import Act
from rules.views.mail import Inbox
from rules.views.page import FetchPage

_FOR_TABLE = (Button("Act", Act()),)
_FOR_GM = (Button("Page", FetchPage()), Button("Inbox", Inbox()))


def is_page(shown: Reply | None) -> bool:
    return isinstance(shown, PageCard | Mission)


def for_table(game: Game, above: Sequence[Card]) -> list[Card]:
    return _row(game, _FOR_TABLE, above)


def for_dm(game: Game, reader: int | None, above: Sequence[Card]) -> list[Card]:
    """Only the GM's DM has one, under what is sent to their own character too."""
    return _row(game, _FOR_GM, above) if reader == game.seats[game.gm].user else []


def _row(game: Game, buttons: Sequence[Button], above: Sequence[Card]) -> list[Card]:
    there = [b.action for c in above for row in c.parts if isinstance(row, tuple) for b in row]
    lacking = [button for button in buttons if button.action not in there]
    if game.ended_at is not None or not lacking:
        return []
    return [replace(card(lacking, colour=None, notify=False), fleeting=True)]
