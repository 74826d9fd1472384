"""What one batch says on Discord: its cards, its push text and whom it mentions."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot import cards
from bot.cards.card import Card, fits, of_entry
from bot.cards.push import push_of
from bot.cards.text import small
from bot.store.outbox import Batch, Lane
from rules.kernel.events import TABLE
from rules.kernel.game import Game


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
        mark = [cards.postmark(game.title)] if postmark else []
        return OutgoingMessage(cards.joined(shown) + mark, push)
    awaited, shown = _users_awaited(game, shown) if by_post else (), cards.joined(shown)
    if not awaited:
        return OutgoingMessage(shown, push)
    line = Card((small(_mentions(awaited)),), colour=None)
    pinged = _users_awaited(game, (card for _, card in news))
    return OutgoingMessage(
        [*shown, line] if fits([*shown, line]) else shown,
        f"{push}\n{_mentions(pinged)}".strip() if pinged else push,
        pinged,
    )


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
