"""The words on a phone's notification. A card alone would push with no text at all."""

import re
from collections.abc import Iterable

from bot.cards.card import Card
from rules.admin.lifecycle import GmWelcomed
from rules.base.text import clip
from rules.kernel.events import GM, REPEAT, TABLE, Entry
from rules.notes.reminders import NotesOverdue
from rules.views.mail import TableUnreachable
from rules.xp.roll_events import RollReport
from rules.xp.witnessing import WitnessChecked

_LONGEST = 200
_ALARMS = (RollReport, WitnessChecked, NotesOverdue, TableUnreachable, GmWelcomed)
"""Besides decisions, the GM hears only treason that was seen, trouble, and the test DM."""
_MARKUP = re.compile(r"(\\.)|\*\*|`|^(?:-#|#{1,3}|>>>|>) |(?: · )?<t:[0-9]+:.>")


def push_of(drawn: Iterable[tuple[Entry, Card]], *, by_post: bool) -> str:
    """What a message of these entries is. Empty if it is to make no sound.

    A sound costs a second call. So at a live table, where everyone is watching the channel, a
    public card makes one only if it has a `push` of its own.
    """
    lines = []
    for entry, card in drawn:
        if card.notify and _is_worth_a_sound(entry, card, by_post=by_post):
            line = _MARKUP.sub(r"\1", card.push or _first_line(card)).strip()
            # An outcome that is posted afresh begins just as the roll's opening did.
            lines.append(f"Result: {line}" if entry.card.endswith(REPEAT) else line)
    return clip(" · ".join(dict.fromkeys(lines)), _LONGEST)


def _is_worth_a_sound(entry: Entry, card: Card, *, by_post: bool) -> bool:
    if entry.audience == GM:
        return entry.event.waiting or isinstance(entry.event, _ALARMS)
    return bool(card.push) or by_post or entry.audience != TABLE


def _first_line(card: Card) -> str:
    return next(part for part in card.parts if isinstance(part, str)).partition("\n")[0]
