"""Putting one batch on Discord."""

from dataclasses import replace
from typing import NamedTuple

import discord

from bot.cards import attachments
from bot.cards.admin.undelivered import not_shown
from bot.cards.card import fits
from bot.components import NO_PINGS
from bot.outgoing import composing, pictures, writing
from bot.outgoing.attention import Attention
from bot.outgoing.calls import attempt, message_at, nonce_in, why_no_access
from bot.outgoing.composing import OutgoingMessage
from bot.outgoing.outcomes import Bare, Failed, Failure, Pushed, SendResult, cause_of
from bot.outgoing.sounds import Ear
from bot.outgoing.uplink import Uplink
from bot.store.commit import recipient
from bot.store.games import Games
from bot.store.mailboxes import Mailbox, Mailboxes
from bot.store.outbox import Batch, FilesSent, Lane, Posted
from rules.kernel.events import GM, TABLE
from rules.kernel.game import Game


class Drawn(NamedTuple):
    game: Game
    channel: int
    letter: OutgoingMessage


def _is_rejection(result: SendResult) -> bool:
    return isinstance(result, Failed) and result.kind is Failure.REJECTED


class Courier:
    def __init__(self, client: discord.Client, games: Games, mailboxes: Mailboxes) -> None:
        self.client = client
        self._games = games
        self._mailboxes = mailboxes
        self.uplink = Uplink(games)
        self.attention = Attention(client, games, mailboxes)
        self._views, self._sounds = self.attention.views, self.attention.sounds

    async def send(self, lane: Lane, batch: Batch) -> SendResult:
        """A silent card, an edit, a push text, or the card that replaces that text."""
        drawn = await self.draw(lane, batch)
        if isinstance(drawn, Failed):
            return drawn
        game, channel, letter = drawn
        if batch.afresh and (gone := await self._take_down(lane, batch, channel)):
            return gone
        standing = batch.posted or batch.pushed
        may_be_spared = letter.push and lane.audience == GM and not standing
        if may_be_spared and not self._sounds.allows(
            game, Ear(lane, channel), self._views[channel], batch
        ):
            letter = replace(letter, push="")
        if standing and standing.channel != channel:
            return Failed(Failure.START_OVER, "it has a new address")
        if batch.posted and len(batch.entries) > 1 and not fits(letter.cards):
            return Failed(Failure.START_OVER, "it has outgrown a shared message")
        return await self._post_somehow(lane, batch, Drawn(game, channel, letter))

    async def draw(self, lane: Lane, batch: Batch) -> Drawn | Failed:
        address = await self._address(lane, batch)
        if isinstance(address, Failed):
            return address
        game, channel = address
        user = recipient(game, lane.audience)
        in_several = user is not None and await self._games.has_others(user, game.id)
        return Drawn(game, channel, composing.compose(game, lane, batch, postmark=in_several))

    async def _post_somehow(self, lane: Lane, batch: Batch, drawn: Drawn) -> SendResult:
        """A rejected edit is tried without the files that it kept, and then as a new message."""
        names = attachments.names(drawn.letter.cards)
        sent = batch.files if batch.posted and batch.files and batch.files.names == names else None
        result = await self._post(lane, batch, drawn, sent)
        if _is_rejection(result) and sent and sent.are_on_it:
            sent, result = None, await self._post(lane, batch, drawn, None)
        if _is_rejection(result) and (batch.pushed or (batch.posted and not batch.entries[1:])):
            # A refusal stands. To try the files again would lead back here, for ever.
            sent = sent if sent and sent.refused else None
            anew = Batch(f"{batch.nonce}~", batch.entries)
            silent = drawn._replace(letter=replace(drawn.letter, push=""))
            result = await self._post(lane, anew, silent, sent)
        is_bare = not sent and (names or batch.files)
        return Bare(result, names) if isinstance(result, Posted) and is_bare else result

    async def _post(
        self, lane: Lane, batch: Batch, drawn: Drawn, sent: FilesSent | None
    ) -> Posted | Pushed | Failed:
        game, channel, letter = drawn
        user, standing = recipient(game, lane.audience), batch.posted or batch.pushed
        call = self._write(lane, batch, letter, channel, sent)
        view = self._views[channel] if user else None
        arrival = view.cover() if view and not standing else None
        result = await attempt(call, lane, editing=standing is not None)
        if view:
            view.note_sent(lane, batch, result, arrival)
        if isinstance(result, Pushed) and lane.audience == GM:
            self._sounds.note_sound(Ear(lane, channel), batch)
        if user:
            await self._note_mailbox(user, channel, result)
        elif isinstance(result, Failed) and result.kind is Failure.NO_ACCESS:
            return Failed(why_no_access(self.client, game.channel), result.detail)
        return result

    async def announce(self, lane: Lane, batch: Batch, failed: Failed) -> Failed | None:
        """Say in plain text that the batch could not be shown, in its push text's place if any."""
        address = await self._address(lane, batch)
        if isinstance(address, Failed):
            return address
        _, channel = address
        text = not_shown(cause_of(failed.kind), failed.detail, public=lane.audience == TABLE)
        if batch.pushed:
            call = message_at(self.client, batch.pushed).edit(
                content=text, allowed_mentions=NO_PINGS
            )
        else:
            self._views[channel].cover()
            call = self.client.get_partial_messageable(channel).send(
                text, nonce=nonce_in(batch.nonce, channel, "!"), allowed_mentions=NO_PINGS
            )
        result = await attempt(call, lane)
        return result if isinstance(result, Failed) else None

    async def withdraw(self, lane: Lane, pushed: Posted) -> Failed | None:
        """Delete a message, such as a push text that will never become its card."""
        return await attempt(message_at(self.client, pushed).delete(), lane)

    async def _take_down(self, lane: Lane, batch: Batch, channel: int) -> Failed | None:
        """Delete a card's old message before the new one is posted, so no crash leaves both."""
        newest = self._views[channel].newest
        # An edit would do for the last message, but it cannot sound for a decision.
        is_in_place = newest and newest.posted == batch.posted
        if not batch.posted or (is_in_place and not batch.entries[0].event.waiting):
            return None
        # After a handover it is in another person's DM, which keeps what it was sent.
        mishap = (
            await self.withdraw(lane, batch.posted) if batch.posted.channel == channel else None
        )
        if mishap and mishap.kind is Failure.TEMPORARY:
            return mishap
        return Failed(Failure.START_OVER, "it is moving to the bottom")

    async def _address(self, lane: Lane, batch: Batch) -> tuple[Game, int] | Failed:
        game = await self._games.peek(lane.game)
        if game and lane.audience == TABLE:
            return game, batch.thread or game.channel
        if not (game and (user := recipient(game, lane.audience))):
            return Failed(Failure.NOBODY, "nobody holds that seat")
        channel = (await self._mailboxes.get(user)).channel
        if channel is None:
            opened = await attempt(self.client.create_dm(discord.Object(user)), lane)
            if isinstance(opened, Failed):
                await self._mailboxes.put(user, Mailbox(closed=opened.kind is Failure.FORBIDDEN))
                return opened
            channel = opened.id
        game = await self._games.peek(lane.game)
        if game is None or recipient(game, lane.audience) != user:
            return Failed(Failure.START_OVER, "the seat has changed hands")
        return game, channel

    async def _note_mailbox(self, user: int, channel: int, result: SendResult) -> None:
        kind = result.kind if isinstance(result, Failed) else None
        known = None if kind is Failure.NO_CHANNEL else channel
        await self._mailboxes.put(user, Mailbox(known, closed=kind is Failure.FORBIDDEN))

    async def _write(
        self,
        lane: Lane,
        batch: Batch,
        letter: OutgoingMessage,
        channel: int,
        files: FilesSent | None,
    ) -> Posted | Pushed:
        standing, nonce = batch.posted or batch.pushed, nonce_in(batch.nonce, channel)
        cards, kept = pictures.as_things_stand(letter.cards, files)
        if standing:
            message = message_at(self.client, standing)
            await writing.edit_into(message, cards, lane.game, kept, letter.pinged)
            return standing
        place = self.client.get_partial_messageable(channel)
        if letter.push:
            sent = await writing.post_push_text(place, letter.push, nonce, letter.pinged)
            return Pushed(Posted(channel, sent.id))
        sent = await writing.post_cards(place, cards, lane.game, nonce)
        return Posted(channel, sent.id)
