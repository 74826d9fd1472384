"""The GM's attention: which cards need no message of their own, and reminding them of the rest."""

from collections.abc import Sequence

import discord

from bot import components
from bot.cards.messages import is_routine
from bot.outgoing import composing, footers
from bot.outgoing.calls import attempt, nonce_in
from bot.outgoing.dm_views import DmViews, Newest
from bot.outgoing.outcomes import Failed, Failure
from bot.outgoing.sounds import Ear, Sounds
from bot.store.commit import recipient
from bot.store.games import Games
from bot.store.mailboxes import Mailbox, Mailboxes
from bot.store.outbox import Batch, Lane
from rules.kernel.events import GM, Entry
from rules.kernel.queries import CurrentCard


class Attention:
    def __init__(self, client: discord.Client, games: Games, mailboxes: Mailboxes) -> None:
        self._client = client
        self._games = games
        self._mailboxes = mailboxes
        self.views = DmViews()
        self.sounds = Sounds(self._remind)

    async def joinable(self, lane: Lane, batch: Batch) -> Newest | None:
        """The message at the bottom of the GM's DM, if this batch may be added to it."""
        if lane.audience != GM or batch.posted or batch.pushed or batch.repeated:
            return None
        if not all(map(is_routine, batch.entries)):
            return None
        game = await self._games.peek(lane.game)
        user = game and game.play.settings.pace != "slow" and recipient(game, GM)
        if not (game and user and (channel := (await self._mailboxes.get(user)).channel)):
            return None
        view = self.views[channel]
        newest = view.at_rest()
        if any(entry.event.waiting for entry in batch.entries):
            # An edit shows no badge, so only for a GM who is there and will be reminded if they go.
            is_there = self.sounds.puts_off(game, Ear(lane, channel), view, batch)
            newest = view.newest if is_there else None
        return newest if newest and newest.lane == lane else None

    async def _remind(self, ear: Ear, cards: Sequence[str], nonce: str) -> bool:
        """One plain message for the cards that still wait. It is no part of the game's record."""
        lane, channel = ear
        found = [await self._games.answer(lane.game, CurrentCard(GM, card)) for card in cards]
        entries = [entry for entry in found if isinstance(entry, Entry)]
        game = await self._games.peek(lane.game)
        user = game and game.ended_at is None and recipient(game, GM)
        if not (game and user and (text := composing.reminder_of(entries))):
            return True
        if await self._mailboxes.get(user) != Mailbox(channel):
            return True  # The seat has changed hands, or their DMs are closed.
        call = self._client.get_partial_messageable(channel).send(
            text,
            view=components.Rows(footers.for_dm(game, user, ()), game.id),
            nonce=nonce_in(nonce, channel, "?"),
            allowed_mentions=components.NO_PINGS,
        )
        self.views[channel].cover()
        result = await attempt(call, lane)
        self.views[channel].cover()
        if isinstance(result, Failed):
            return result.kind is not Failure.TEMPORARY
        self.sounds.note_sound(ear)
        return True
