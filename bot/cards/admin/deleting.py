"""The games that someone may delete."""

from bot.cards.card import IN_PLACE, Button, Card, card, render
from bot.cards.text import plain, small, when
from bot.errands import AskToDeleteGame, StoredGames
from rules.admin.lifecycle import End
from rules.base.text import clip


@render.register
def _stored_games(stored: StoredGames) -> Card:
    lines, buttons = [], []
    for number, game in enumerate(stored.games, start=1):
        state = f"ended {when(game.ended_at)}" if game.ended_at else "still running"
        lines.append(f"**{number}.** {plain(clip(game.title, 100))}, run by {plain(game.gm)}")
        lines.append(small(f"Up to {game.megabytes:,} MB · {state}"))
        verb, action = ("Delete", AskToDeleteGame()) if game.ended_at else ("End", End())
        buttons.append(Button(f"{verb} {number}", action, origin=IN_PLACE, game=game.game))
    more = "There are more, which appear as these go." if stored.more else ""
    return card(
        "### Delete a game",
        *lines,
        small(f"A game must end first. You are asked to confirm. {more}".strip()),
        buttons,
        colour=None,
    )
