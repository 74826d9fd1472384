"""Jottings, as a line on another card and as a list."""

from bot.cards.card import Card, card, render
from bot.cards.text import dotted, long_quote, plain, said, small
from rules.base.text import counted
from rules.kernel.jottings import Jotting, JottingsStruck


def _place(jotting: Jotting) -> str:
    return plain(jotting.who) if jotting.who else said(jotting.page, 40)


@render.register
def _jotting(jotting: Jotting) -> Card:
    return card(small(dotted("✏️ Jotting", _place(jotting))), long_quote(jotting.text))


@render.register
def _struck(struck: JottingsStruck) -> Card:
    what = "put back" if struck.restored else "struck out"
    return card(f"✏️ You {what} {counted(len(struck.seqs), 'jotting')}.")
