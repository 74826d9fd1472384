"""What a reply says, for the tests that do without Discord."""

from bot.cards.card import render_all
from bot.files.transcript import card_text


def text_of(reply):
    return "\n".join(map(card_text, render_all(reply)))
