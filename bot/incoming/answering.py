"""Answering one interaction: in private, in time, once, and plainly if a card is refused."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import discord

from bot import components
from bot.base import faults, timeouts
from bot.cards import attachments, card
from bot.cards.admin.undelivered import reply_refused
from bot.cards.card import NEW_MESSAGE, PUBLIC, Card
from bot.cards.messages import as_messages, as_plain_text
from bot.incoming.reply_files import CatchUp, PrivateMessage, ReplyFiles
from bot.incoming.responder import Responder, Sent, is_refusal
from bot.outgoing import pictures
from bot.outgoing.outcomes import NETWORK_ERRORS, cause_for_files, failure_of_upload
from bot.outgoing.uplink import Uplink
from bot.store.outbox import FilesSent
from rules.base.replies import Form, Receipt

DEFER_AFTER = 1.5
_FLEETING_FOR = 15
_removals: set[asyncio.Task[None]] = set()


class Answer:
    """Defers by itself if the work is slow. Discord gives the first response three seconds."""

    def __init__(self, interaction: discord.Interaction, files: ReplyFiles | None = None) -> None:
        self._interaction = interaction
        self._files = files or ReplyFiles(Uplink())
        self._discord = Responder(interaction)
        self.from_menu = False
        """Whether a menu led here. Discord ignores a repeated choice until it is redrawn."""
        self.likely_in_place = False
        """If so, a slow answer is deferred as an update, and adds no "thinking" message."""
        self.leaves_a_message = False
        self._game = ""
        self._last: Sent | None = None
        self._uploads: list[CatchUp] = []
        source = interaction.message
        self._crosses_an_upload = bool(source and self._files.is_behind(source.id))
        self._deferral: asyncio.Task[None] | None = None
        self._alarm = asyncio.get_running_loop().call_later(DEFER_AFTER, self._start_deferring)

    def _start_deferring(self) -> None:
        self._deferral = asyncio.create_task(self._defer(thinking=not self.likely_in_place))

    async def _defer(self, *, thinking: bool) -> None:
        error = await self._discord.attempt(partial(self._discord.defer, thinking=thinking))
        if is_refusal(error) and not thinking:
            await self._defer(thinking=True)

    async def give(self, content: Sequence[Card] | Form, game: str, origin: str) -> bool:
        """Gives whether Discord accepted it. With no cards, a press is only acknowledged."""
        taken = await self.show(content, game, origin)
        await self.upload()
        return taken

    async def show(self, content: Sequence[Card] | Form, game: str, origin: str) -> bool:
        """All but its pictures and files, which might not arrive in three seconds."""
        self._alarm.cancel()
        self._game = game
        if self._deferral:
            await self._deferral
        if isinstance(content, Form):
            if not self._discord.has_responded:
                return await self._open(content, origin)
            content = [card.render(Receipt("That took too long to open a form. Try again."))]
            origin = NEW_MESSAGE
        if self._discord.is_thinking:
            content = content or [card.render(Receipt("Done."))]
        self.leaves_a_message = bool(content)
        first, *rest = as_messages(content)
        taken = await self._or_plainly(await self._show_first(first, origin), first)
        for more in rest if taken else ():
            await self._or_plainly(await self._discord.attempt(partial(self._post, more)), more)
        if self._last and not rest and all(each.fleeting for each in content):
            asyncio.get_running_loop().call_later(_FLEETING_FOR, self._start_removing, self._last)
            self.leaves_a_message = False
        return taken

    async def upload(self) -> None:
        while self._uploads:
            self.leaves_a_message = True
            if trouble := await self._uploads.pop(0)():
                await self._say(trouble)

    async def _show_first(self, cards: Sequence[Card], origin: str) -> Exception | None:
        responder, source = self._discord, self._interaction.message
        if source and cards and origin not in (NEW_MESSAGE, PUBLIC) and not responder.is_thinking:
            for kept in dict.fromkeys([self._files.still_there(source.id, cards), None]):
                error = await responder.attempt(partial(self._replace, cards, kept))
                if not is_refusal(error):
                    return error
        elif not responder.is_thinking:
            await self._redraw_menu()
        if not cards:
            acknowledge = partial(responder.defer, thinking=False)
            error = None if responder.has_responded else await responder.attempt(acknowledge)
            if not is_refusal(error):
                return error
            cards = [card.render(Receipt("Done."))]  # Only a press is documented to take none.
        return await responder.attempt(partial(self._post, cards, public=origin == PUBLIC))

    async def _replace(self, cards: Sequence[Card], kept: FilesSent | None) -> None:
        shown, files = pictures.as_things_stand(cards, kept)
        view = components.Layout(shown, self._game)
        sent = await self._discord.update(view=view, attachments=files)
        self._note_shown(sent, cards, kept, crossed=self._crosses_an_upload)

    async def _post(self, cards: Sequence[Card], *, public: bool = False) -> None:
        view = components.Layout(attachments.stand_ins(cards), self._game)
        self._last = await self._discord.send(view=view, public=public)
        if attachments.are_among(cards):
            self._note_shown(self._last, cards, None, crossed=False)

    def _note_shown(
        self, sent: Sent, cards: Sequence[Card], kept: FilesSent | None, *, crossed: bool
    ) -> None:
        self._last = sent
        message = PrivateMessage(self._interaction, self._game, cards, sent)
        if upload := self._files.note_shown(message, kept, crossed=crossed):
            self._uploads.append(upload)

    async def _open(self, form: Form, origin: str) -> bool:
        modal = components.Modal(form, self._game, origin, from_menu=self.from_menu)
        if error := await self._discord.attempt(partial(self._discord.open, modal)):
            self.leaves_a_message = True
            return await self._or_plainly(error, (), form=True)
        # In case they close the form. Discord's documentation does not promise this edit.
        await self._redraw_menu()
        return True

    async def _redraw_menu(self) -> None:
        """The private reply whose menu was used, as it stands. The outbox redraws a DM.

        An upload that is under way redraws it too, and this could hide that picture again.
        """
        source = self._interaction.message
        if self.from_menu and source and source.flags.ephemeral and not self._crosses_an_upload:
            await self._discord.attempt(partial(self._discord.update, view=_as_it_stands(source)))

    async def _or_plainly(
        self, error: Exception | None, cards: Sequence[Card], *, form: bool = False
    ) -> bool:
        """Gives whether their words reached the person, one way or the other."""
        if error is None:
            return True
        failed = failure_of_upload(error)
        faults.log.warning("A reply was lost: %s", failed.detail)
        if not is_refusal(error):
            return False
        cause = reply_refused(cause_for_files(failed.kind), failed.detail, form=form)
        for text in as_plain_text(cause, attachments.stand_ins(cards, refused=True)):
            if not await self._say(text):
                await self._say(cause)  # It may be the words that Discord objects to.
                return False
        return True

    async def _say(self, text: str) -> bool:
        say = partial(self._discord.attempt, partial(self._discord.send, content=text))
        error = await say()
        if is_refusal(error) and self._discord.is_thinking:
            self._discord.is_thinking = False  # A follow-up fills a deferral too.
            error = await say()
        return error is None

    def _start_removing(self, sent: Sent) -> None:
        task = asyncio.create_task(self._remove(sent))
        _removals.add(task)
        task.add_done_callback(_removals.discard)

    async def _remove(self, sent: Sent) -> None:
        # A bot that has been closed meanwhile has no session, and the receipt simply stays.
        with suppress(discord.HTTPException, *NETWORK_ERRORS):
            if not self._interaction.client.is_closed():
                async with timeouts.for_each_request():
                    await sent.delete()


def _as_it_stands(message: discord.Message) -> discord.ui.LayoutView:
    """Sent back by their addresses, its pictures are reported to be lost and its files refused."""
    view = discord.ui.LayoutView.from_message(message, timeout=None)
    for part in view.walk_children():
        shown = part.items if isinstance(part, discord.ui.MediaGallery) else [part]
        for each in shown:
            if isinstance(each, discord.MediaGalleryItem | discord.ui.File):
                name = each.media.url.partition("?")[0].rpartition("/")[2]
                each.media = f"attachment://{name}"
    view.stop()
    return view
