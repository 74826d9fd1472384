"""What one batch says on Discord: its cards, its push text and whom it mentions."""

import re
import sys
from collections.abc import Iterable
from dataclasses import dataclass

from bot.cards import messages
from bot.cards.card import Card, fits, of_entry
from bot.cards.text import small
from bot.outgoing import footers
from bot.store.commit import recipient
from bot.store.outbox import Batch, Lane
from rules.base.text import clip
from rules.kernel.events import GM, REPEAT, TABLE, Entry
from rules.kernel.game import Game

_LONGEST = 200
_MARKUP = re.compile(r"(\\.)|\*\*|`|^(?:-#|#{1,3}|>>>|>) |(?: · )?<t:[0-9]+:.>")


@dataclass(frozen=True)
class OutgoingMessage:
    cards: list[Card]
    push: str = ""
    """Empty if it is to make no sound."""
    pinged: tuple[int, ...] = ()


def compose(game: Game, lane: Lane, batch: Batch, *, postmark: bool = True) -> OutgoingMessage:
    shown = [of_entry(entry) for entry in batch.entries]
    by_post = game.play.settings.pace == "slow"
    public = lane.audience == TABLE
    # Edits and reposted public cards make no sound. A reposted DM does: its reader may be new.
    news = [
        (entry, card)
        for entry, card in zip(batch.entries, shown, strict=True)
        if not batch.posted and not (public and entry.card in batch.repeated)
    ]
    push = push_of(news, by_post=by_post)
    if not public:
        mark = [messages.postmark(game.title)] if postmark else []
        is_page = footers.is_page(batch.entries[0].event)
        footer = [] if is_page else footers.for_dm(game, recipient(game, lane.audience), shown)
        return OutgoingMessage(_above(messages.joined(shown) + mark, footer, batch), push)
    awaited, shown = _users_awaited(game, shown) if by_post else (), messages.joined(shown)
    footer = footers.for_table(game, shown)
    if not awaited:
        return OutgoingMessage(_above(shown, footer, batch), push)
    line = Card((small(_mentions(awaited)),), colour=None)
    pinged = _users_awaited(game, (card for _, card in news))
    return OutgoingMessage(
        _above([*shown, line] if fits([*shown, line]) else shown, footer, batch),
        f"{push}\n{_mentions(pinged)}".strip() if pinged else push,
        pinged,
    )


def _above(shown: list[Card], footer: list[Card], batch: Batch) -> list[Card]:
    """A card that has left no room is worth more than its footer. Shared ones part instead."""
    is_too_full = len(batch.entries) == 1 and not fits(shown + footer, characters=sys.maxsize)
    return shown if is_too_full else shown + footer


def _users_awaited(game: Game, shown: Iterable[Card]) -> tuple[int, ...]:
    users = []
    for ref in (ref for card in shown for ref in card.awaits):
        character = game.play.characters.get(ref)
        seat = game.seats.get((character.seat or "") if character else ref)
        if seat and seat.user and seat.state == "seated" and not (character and character.away):
            users.append(seat.user)
    return tuple(dict.fromkeys(users))


def _mentions(users: Iterable[int]) -> str:
    return "Your move: " + " ".join(f"<@{user}>" for user in users)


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


def reminder_of(entries: Iterable[Entry]) -> str:
    """For the GM's cards that made no sound. Empty if none of them waits any longer."""
    waiting = [(entry, of_entry(entry)) for entry in entries if entry.event.waiting]
    push = push_of(waiting, by_post=False)
    return push and f"Unanswered: {push}"


def _is_worth_a_sound(entry: Entry, card: Card, *, by_post: bool) -> bool:
    if entry.audience == GM:
        return entry.event.waiting or entry.event.alarming
    return bool(card.push) or by_post or entry.audience != TABLE


def _first_line(card: Card) -> str:
    return next(part for part in card.parts if isinstance(part, str)).partition("\n")[0]
