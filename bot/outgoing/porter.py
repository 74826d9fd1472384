"""Carrying pictures and files to the outbox's cards, while those cards' lanes go on."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from weakref import WeakValueDictionary

import discord

from bot.base import faults
from bot.cards import attachments
from bot.cards.card import Card, of_entry
from bot.outgoing import footers, writing
from bot.outgoing.calls import message_at, nonce_in
from bot.outgoing.courier import Courier
from bot.outgoing.outcomes import Bare, Failed, Failure, NextStep, SendResult, cause_for_files
from bot.store import card_files
from bot.store.card_files import Upload
from bot.store.commit import recipient
from bot.store.connection import StoreUnavailable
from bot.store.database import Database
from bot.store.outbox import Batch, FilesSent, Lane, Posted
from rules.admin.undelivered import ReportTableTrouble
from rules.base.action import Action
from rules.base.fingerprints import key_of
from rules.kernel.events import GM, TABLE, Entry


@dataclass
class _PostedCard:
    courier: Courier
    game: str
    at: Posted
    nonce: str
    heading: str
    footer: list[Card]
    shows: tuple[str, ...]

    def wants(self, names: tuple[str, ...]) -> bool:
        return names == self.shows

    async def edit(self, cards: Sequence[Card], files: list[discord.File]) -> None:
        await writing.edit_into(message_at(self.courier.client, self.at), cards, self.game, files)

    async def post_below(self, cards: Sequence[Card], files: list[discord.File]) -> Posted:
        channel = self.at.channel
        try:
            sent = await writing.post_cards(
                self.courier.client.get_partial_messageable(channel),
                attachments.alone(cards, self.heading) + self.footer,
                self.game,
                nonce_in(self.nonce, channel),
                files,
            )
        finally:
            self.courier.attention.views[channel].cover()
        return Posted(channel, sent.id)


class Porter:
    def __init__(
        self,
        database: Database,
        courier: Courier,
        wake: Callable[[Iterable[Lane]], None],
        report: Callable[[str, Action], Awaitable[None]],
    ) -> None:
        self._db = database
        self._courier = courier
        self._wake = wake
        self._report = report
        self._under_way: WeakValueDictionary[tuple[Lane, str], _PostedCard] = WeakValueDictionary()

    def note_shown(self, lane: Lane, batch: Batch, result: SendResult) -> None:
        """A card's new version may have no use for the upload that is under way."""
        card = self._under_way.get((lane, batch.entries[0].card))
        if card and not isinstance(result, Failed):
            card.shows = (
                result.to_follow if isinstance(result, Bare) and result.at == card.at else ()
            )

    async def carry_next(self, lane: Lane) -> NextStep:
        if (upload := await self._db.read(partial(card_files.next_upload, lane=lane))) is None:
            return NextStep.HOLD
        own = card_files.lane_of_cards(lane)
        uplink = self._courier.uplink
        async with uplink.turn(lane.game, _lacking(upload), asked_for=own.audience == GM):
            # The page may have been turned during the wait.
            if (upload := await self._db.write(partial(card_files.claim, lane=lane))) is None:
                return NextStep.HOLD
            names = attachments.names(_lacking(upload))
            result = await self._carry(own, upload.batch) if upload.batch and names else None
        if isinstance(result, Failed) and result.kind is Failure.START_OVER:
            result = None
        elif isinstance(result, Failed):
            faults.log.warning("A file for game %s was not delivered: %s.", own.game, result.detail)
            if result.kind is Failure.TEMPORARY:
                return NextStep.RETRY
            assert upload.batch
            await self._report(lane.game, _trouble(upload.batch.entries[0], names, result))
            result = FilesSent(names, refused=True)
        finish = partial(card_files.finish, lane=lane, upload=upload, sent=result)
        self._wake(await self._db.write(finish))
        return NextStep.COMPLETE

    async def _carry(self, lane: Lane, batch: Batch) -> FilesSent | Failed | None:
        try:
            return await self._send(lane, batch)
        except StoreUnavailable:
            raise
        except Exception as error:
            return Failed(Failure.BUG, f"reference {faults.report('sending a file', error)}")

    async def _send(self, lane: Lane, batch: Batch) -> FilesSent | Failed | None:
        drawn = await self._courier.draw(lane, batch)
        if isinstance(drawn, Failed):
            return drawn if drawn.kind is Failure.TEMPORARY else None
        game, channel, letter = drawn
        assert batch.posted
        if _lacks_attach_files(self._courier.client.get_channel(batch.posted.channel)):
            return Failed(Failure.NO_FILES, "a missing permission")
        if is_public := lane.audience == TABLE:
            footer = footers.for_table(game, ())
        elif channel == batch.posted.channel:
            footer = footers.for_dm(game, recipient(game, lane.audience), ())
        else:
            return None  # The seat has changed hands, so that DM is owed nothing more.
        names = attachments.names(letter.cards)
        heading = attachments.belonging_to(game.guild if is_public else None, *batch.posted)
        card = _PostedCard(
            self._courier, game.id, batch.posted, batch.nonce, heading, footer, names
        )
        self._under_way[lane, batch.entries[0].card] = card
        return await self._courier.uplink.upload(letter.cards, card)


def _lacking(upload: Upload) -> list[Card]:
    """The card, if its message has yet to get what it now carries."""
    if (batch := upload.batch) is None:
        return []
    try:
        shown = [of_entry(entry) for entry in batch.entries]
    except Exception:
        return []  # Its own lane reports a card that cannot be drawn. This one must go on.
    return [] if batch.files and batch.files.names == attachments.names(shown) else shown


def _trouble(entry: Entry, names: tuple[str, ...], failed: Failed) -> ReportTableTrouble:
    """One report for all the copies of a handout, and one for all the visits to a page."""
    cause = cause_for_files(failed.kind)
    occasion = GM if entry.audience == GM else (entry.at, entry.audience == TABLE)
    ref = f"unsent/{key_of(names, cause, occasion)}"
    return ReportTableTrouble(cause, failed.detail, entry.audience, ref, entry.card)


def _lacks_attach_files(channel: object) -> bool:
    """Known beforehand, this spares the line an upload. In any doubt, Discord is asked."""
    if not (isinstance(channel, discord.TextChannel) and channel.guild.me):
        return False
    allowed = channel.permissions_for(channel.guild.me)
    return allowed.send_messages and not allowed.attach_files
