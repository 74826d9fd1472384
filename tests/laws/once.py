"""The same button pressed twice acts once. Repeating on purpose is another button, or asks."""

from rules.base.replies import Form
from rules.kernel.shelf import StoredShelf

EXEMPT = {
    "AskForTime": "It sets the deadline from the tap, so a second tap only sets it again.",
    "OfferComplication": "It only shows the GM another idea.",
}


def after(game, move):
    if move.refused or not (move.caller and move.caller.press) or move.name in EXEMPT:
        return
    if not move.outcome.changed or isinstance(move.outcome.reply, Form):
        return
    cards, shelf = game.standing_cards(), game.answer(StoredShelf())
    with game.aside():
        game.now += 300
        second = game.move(move.caller, move.action)
    fresh = [
        type(entry.event).__name__
        for entry in second.outcome.entries
        if getattr(cards.get((entry.audience, entry.card)), "event", None) != entry.event
    ]
    if (
        fresh
        or second.outcome.shelf not in (None, shelf)
        or second.outcome.game.play != second.before.play
    ):
        yield "acts twice", fresh
