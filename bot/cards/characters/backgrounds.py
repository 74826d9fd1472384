"""What the GM has written about a character, for its sheet and its profile."""

from bot.cards.text import labelled, plain, with_strikes
from rules.base.text import clip
from rules.base.values import Words

LENGTHS = (3000, 1200, 800, 500, 300, 100, 40)
"""To try in turn, until the card fits."""


def story(
    most: int, tic: Words | None, background: Words | None, notes: Words | None = None
) -> str:
    parts = {"Tic": tic, "Background": background, "Your notes": notes}
    return "\n".join(
        labelled(label, with_strikes(plain(clip(words.text, most))))
        for label, words in parts.items()
        if words
    )
