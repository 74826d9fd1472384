"""The entry point of every command, button, form and suggestion list."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Any

import discord
from msgspec.structs import replace

from bot import components, controls
from bot.base import faults
from bot.base.recent import Recent
from bot.cards.card import IN_PLACE, INBOX, NEW_MESSAGE, Card, render
from bot.cards.replies import refused
from bot.errands import AskTheGm, DoAgain, PostAnyway, ReopenForm
from bot.flood import FloodGuard
from bot.incoming import mission_transfers
from bot.incoming.answering import Answer
from bot.incoming.door import FORESEEN, Door, explained
from bot.incoming.presenting import Content, present, present_refusal, with_footer
from bot.incoming.refused_forms import RefusedForms
from bot.incoming.reply_files import ReplyFiles
from bot.incoming.unasked import Unasked
from bot.incoming.visit import Visit
from bot.outgoing.delivery import Delivery
from bot.outgoing.dm_views import DmView
from bot.outgoing.footers import is_page
from bot.pipeline import Pipeline, fresh_token
from bot.store.commit import recipient
from bot.store.connection import StoreUnavailable
from bot.store.games import Games
from bot.store.mailboxes import Mailboxes
from bot.store.outbox import Lane
from rules.admin.undelivered import KeepReceipt
from rules.base.action import Action
from rules.base.fingerprints import key_of
from rules.base.replies import Form, Offer, Option, Receipt, Refusal, Reply, Suggestions
from rules.characters.unlisted import CouldAsk
from rules.kernel.events import GM, TABLE
from rules.kernel.private_threads import WouldBePublic
from rules.kernel.second_taps import PressedTwice
from rules.missions.play.editing import MissionCopy
from rules.views.mail import Inbox
from rules.views.page import FetchPage

Work = Callable[[Visit], Awaitable[Reply | None]]
_PAGE_PATIENCE = 1


class AwaitingConsent:
    def __init__(self) -> None:
        self._waiting: Recent[tuple[int, str], Action] = Recent(1024)

    def hold(self, user: int, action: Action, *, repeats: bool = False) -> Offer:
        token = fresh_token()
        self._waiting.put((user, token), action)
        if repeats:
            return Offer("Confirm: do it again", DoAgain(token), in_place=True)
        return Offer("Confirm: post it in the channel", PostAnyway(token), in_place=True)

    def release(self, user: int, token: str) -> Action:
        action = self._waiting.get((user, token))
        if action is None:
            raise Refusal("That was done already, or has waited too long. Try it afresh.")
        self._waiting.drop((user, token))
        return action


class Desk:
    def __init__(
        self,
        games: Games,
        pipeline: Pipeline,
        delivery: Delivery,
        mailboxes: Mailboxes,
        flood: FloodGuard,
    ) -> None:
        self._games = games
        self._pipeline = pipeline
        self._delivery = delivery
        self._mailboxes = mailboxes
        self.door = Door(flood)
        self._unconfirmed = AwaitingConsent()
        self._forms = RefusedForms()
        self._unasked = Unasked()
        self._files = ReplyFiles(delivery.uplink)
        self.command_ids: dict[str, int] = {}
        self.errands: dict[type[Action], Work] = {}
        """Buttons that reach across games, and so are not for any one game's rules."""

    async def play(self, interaction: discord.Interaction, action: Action) -> None:
        await self.serve(interaction, lambda visit: visit.act(action))

    async def press(self, interaction: discord.Interaction) -> None:
        """A button, a menu or a form."""
        await self.serve(interaction, self._pressed)

    async def suggest(self, interaction: discord.Interaction, action: Action) -> Sequence[Option]:
        """Whatever goes wrong, the list is simply empty."""
        try:
            reply = await Visit(interaction, self._games, self._pipeline).act(action)
        except (Refusal, StoreUnavailable):
            return ()
        except Exception as error:
            faults.report("suggesting", error)
            return ()
        return reply.options if isinstance(reply, Suggestions) else ()

    async def serve(self, interaction: discord.Interaction, work: Work) -> None:
        if not self.door.is_new(interaction.id):
            return
        visit = Visit(interaction, self._games, self._pipeline)
        answer = Answer(interaction, self._files)
        dm = self._delivery.dm_views[interaction.channel_id or 0] if visit.in_dm else None
        if dm:
            dm.note_action()
        with self.door.serving(interaction.user.id):
            try:
                content, reply = await self._outcome(visit, answer, work)
                content = await with_footer(visit, content, reply)
                answered = await answer.show(content, visit.game_id, visit.origin)
                self._note_shown(dm, answer)
                await self._wrap_up(visit, reply, answered=answered)
                await answer.upload()
            except Exception as error:
                apology = refused(_explained(visit, error))
                content = await with_footer(visit, [apology, *self._typed(visit)])
                await answer.give(content, visit.game_id, NEW_MESSAGE)
            finally:
                self._note_shown(dm, answer)

    def _note_shown(self, dm: DmView | None, answer: Answer) -> None:
        if dm and answer.leaves_a_message:
            dm.cover()
        answer.leaves_a_message = False

    async def close(self, patience: float) -> None:
        await self.door.close(patience)

    async def _outcome(
        self, visit: Visit, answer: Answer, work: Work
    ) -> tuple[Content, Reply | None]:
        try:
            await self._admit(visit, answer)
            reply = await self._unless_fetched(visit, await work(visit))
            if isinstance(reply, Form):
                self._forms.note_opened(visit.interaction.user.id, visit.game_id, reply)
            return await present(visit, reply, self._mailboxes, self.command_ids), reply
        except (WouldBePublic, PressedTwice) as question:
            assert visit.action
            user, repeats = visit.interaction.user.id, isinstance(question, PressedTwice)
            consent = self._unconfirmed.hold(user, visit.action, repeats=repeats)
            visit.origin = NEW_MESSAGE
            return await present_refusal(visit, Receipt(str(question), (consent,))), None
        except CouldAsk as refusal:
            visit.origin = NEW_MESSAGE
            offer = self._unasked.offer(visit.interaction.user.id, refusal)
            return await present_refusal(visit, offer), None
        except FORESEEN as error:
            receipt = _explained(visit, error)
        visit.origin = NEW_MESSAGE
        return [*await present_refusal(visit, receipt), *self._typed(visit)], None

    async def _unless_fetched(self, visit: Visit, reply: Reply | None) -> Reply | None:
        """A page that is on its way to this very DM is a private reply only if it cannot arrive."""
        in_dm = visit.in_dm or isinstance(visit.action, FetchPage)  # The practice table has none.
        if not (in_dm and visit.saved and visit.saved.fetched and is_page(reply)):
            return reply
        lane = Lane(visit.game_id, GM)
        await self._delivery.drained(lane, _PAGE_PATIENCE)
        mailbox = await self._mailboxes.get(visit.interaction.user.id)
        if mailbox.closed or self._delivery.is_troubled(lane):
            return reply
        if visit.interaction.message and visit.origin == NEW_MESSAGE:
            return None
        return Receipt("The page is now at the bottom of this DM.", fleeting=True)

    def _typed(self, visit: Visit) -> list[Card]:
        user, data = visit.interaction.user.id, visit.interaction.data
        typed = None if visit.saved else self._forms.give_back(user, data or {})
        return [render(typed)] if typed else []

    async def _admit(self, visit: Visit, answer: Answer) -> None:
        self.door.require_open()
        if visit.interaction.type is not discord.InteractionType.application_command:
            data: Any = visit.interaction.data
            control = controls.parse(data["custom_id"])
            visit.game_id, visit.from_menu = control.game, control.from_menu or "values" in data
            answer.from_menu = visit.from_menu
            answer.likely_in_place = (
                bool(visit.interaction.message) and control.origin != NEW_MESSAGE
            )
        # Only the table's lane counts: the GM's would tell a player that secrets are on their way.
        busy = self._delivery.is_busy(Lane(await visit.find_game(), TABLE))
        self.door.limit(visit.interaction.user.id, busy=busy)

    async def _pressed(self, visit: Visit) -> Reply | None:
        data: Any = visit.interaction.data
        control, source = controls.parse(data["custom_id"]), visit.interaction.message
        chosen = control.action or next(iter(data.get("values", ())), "")
        filled = components.filled_in(data.get("components", ()))
        action = controls.decode_action(chosen, filled)
        visit.press = key_of(source and source.id, data["custom_id"], chosen, filled)
        # Only a private reply is ever replaced. Public cards and DMs belong to the outbox.
        if source and source.flags.ephemeral:
            visit.origin = control.origin
        if errand := self.errands.get(type(action)):
            visit.action = action
            return await errand(visit)
        if isinstance(action, ReopenForm):
            return self._forms.reopen(visit.interaction.user.id, action.token)
        if isinstance(action, AskTheGm):
            return await self._unasked.ask(visit, action)
        if isinstance(action, PostAnyway | DoAgain):
            visit.consented = isinstance(action, PostAnyway)
            held = self._unconfirmed.release(visit.interaction.user.id, action.token)
            return await visit.act(held) or Receipt("Done.")
        if uploaded := components.uploaded(data.get("components", ())):
            action = replace(action, **await mission_transfers.pictures_in_form(visit, uploaded))
        reply = await visit.act(action)
        if isinstance(reply, MissionCopy):
            reply = await mission_transfers.as_download(visit, reply)
        if visit.origin.startswith(INBOX) and not isinstance(reply, Form):
            return await self._back_to_inbox(visit, reply)
        if isinstance(reply, Form) and visit.in_dm and control.origin == IN_PLACE:
            visit.origin = IN_PLACE  # Its answer, too, is to be shown on the card that opened it.
        return None if _already_shown(visit, control, reply) else reply

    async def _back_to_inbox(self, visit: Visit, reply: Reply | None) -> Reply | None:
        """After an answer the page is shown again, so that the next answer is one tap too."""
        if reply and not _was_mailed(visit, reply):
            visit.origin = NEW_MESSAGE
            return reply
        return await visit.act(Inbox(int(visit.origin[1:] or 0)))

    async def _wrap_up(self, visit: Visit, reply: Reply | None, *, answered: bool) -> None:
        user = visit.interaction.user.id
        with suppress(Refusal, StoreUnavailable):
            if visit.saved and not answered:
                text = reply.text if isinstance(reply, Receipt) else ""
                await self._pipeline.act(visit.game_id, None, KeepReceipt(user, text))
            if visit.game and visit.game.seat_of(user):
                await self._games.mark_used(user, visit.game_id)
            if visit.from_menu:
                await self._redraw_dm(visit)
        if visit.afterwards:
            await visit.afterwards()

    async def _redraw_dm(self, visit: Visit) -> None:
        """A menu sends nothing for the same choice again until its message has been edited."""
        source, user = visit.interaction.message, visit.interaction.user.id
        if (
            source
            and not source.flags.ephemeral
            and (game := await self._games.peek(visit.game_id))
        ):
            lanes = [Lane(game.id, a) for a in (GM, *game.seats) if recipient(game, a) == user]
            self._delivery.wake(await self._games.queue_again(lanes, source.id))


def _was_mailed(visit: Visit, reply: Reply | None) -> bool:
    return bool(visit.saved and any(entry.event is reply for entry in visit.saved.entries))


def _already_shown(visit: Visit, control: controls.Control, reply: Reply | None) -> bool:
    """Whether delivery is about to edit the pressed DM into this reply, so none need be sent."""
    on_a_dm = visit.in_dm and visit.origin == NEW_MESSAGE
    return on_a_dm and control.origin == IN_PLACE and _was_mailed(visit, reply)


def _explained(visit: Visit, error: Exception) -> Receipt:
    return explained(error, "answering an interaction", saved=visit.saved is not None)
