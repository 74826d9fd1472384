"""The bot, and how its parts are put together."""

import asyncio
import sys
from functools import partial
from importlib import import_module

import discord
from discord import app_commands
from discord.ext import commands

from bot.base import faults, timeouts
from bot.base.dice import SystemDice
from bot.checkup.service import Checkup
from bot.deadlines import Deadlines
from bot.errands import SendFilesAgain, SendHeld
from bot.flood import FloodGuard
from bot.housekeeping import Housekeeping
from bot.incoming.desk import Desk
from bot.incoming.resending import send_files_again
from bot.incoming.typed_messages import TypedMessages
from bot.incoming.visit import Visit
from bot.outgoing.courier import Courier
from bot.outgoing.delivery import Delivery
from bot.pipeline import Pipeline
from bot.settings import Settings
from bot.store.database import Database
from bot.store.games import Games
from bot.store.mailboxes import Mailboxes
from bot.store.outbox import Lane
from bot.store.quotas import Quotas
from rules.base.replies import Refusal, Reply
from rules.kernel.dice import Dice
from rules.kernel.events import TABLE

COGS = (
    "character",
    "controls",
    "dice",
    "game",
    "gear",
    "gm",
    "help",
    "mail",
    "play",
    "privacy",
    "reporting",
    "retention",
    "seats",
)
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)
_SHUTDOWN_PATIENCE = 3
_GATEWAY_PATIENCE = 30
_COMMANDS_BYTES = 100_000
"""More than the list of commands takes to upload."""


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS)


class Tree(app_commands.CommandTree["FriendComputer"]):
    async def on_error(
        self,
        interaction: discord.Interaction["FriendComputer"],
        error: app_commands.AppCommandError,
    ) -> None:
        """The default would log the options that were typed."""

        async def explain(_: Visit) -> Reply:
            if isinstance(error, app_commands.CommandInvokeError):
                raise error.original
            raise Refusal("That command has changed. Restart Discord, then try it again.")

        await self.client.desk.serve(interaction, explain)


class FriendComputer(commands.AutoShardedBot):
    def __init__(
        self, settings: Settings, dice: Dice, connector: timeouts.Connector | None = None
    ) -> None:
        """Without a `connector`, it makes its own when it logs in."""
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True, dm_messages=True),
            shard_count=settings.shard_count,
            shard_connect_timeout=_GATEWAY_PATIENCE,
            tree_cls=Tree,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            connector=connector,
        )
        self.is_set_up = False
        self.dice = dice
        quotas = Quotas(
            settings.games_per_server, settings.megabytes_per_server, settings.uploads_per_person
        )
        self.database = Database(settings.database)
        self.games = Games(self.database, quotas)
        self.mailboxes = Mailboxes(self.database)
        self.pipeline = Pipeline(self.games, dice)
        self.housekeeping = Housekeeping(self.database, self.games, self.pipeline)
        courier = Courier(self, self.games, self.mailboxes)
        self.delivery = Delivery(self.database, self.pipeline, courier)
        self.deadlines = Deadlines(self.games, self.pipeline)
        flood = FloodGuard(settings.flood_burst)
        self.desk = Desk(self.games, self.pipeline, self.delivery, self.mailboxes, flood)
        self.typed = TypedMessages(
            self.database, self.games, self.pipeline, self.desk.door, self.delivery.dm_views
        )
        self.desk.errands[SendHeld] = self.typed.release
        self.desk.errands[SendFilesAgain] = partial(send_files_again, self.delivery)
        self.checkup = Checkup(self, self.delivery.dm_views)
        self.desk.errands |= self.checkup.errands

    async def login(self, token: str) -> None:
        # A connector needs a running loop, and the bot may have been made outside one.
        self.http.connector = self.http.connector or timeouts.Connector()
        async with timeouts.for_each_request():
            await super().login(token)

    async def setup_hook(self) -> None:
        timeouts.running_clock.set(None)  # Or the tasks begun here would inherit the login's.
        if not self.cogs:  # discord.py calls this at every login.
            await self.database.open()
            if await self.housekeeping.finish_deletions():
                await self.database.scrub()
            for cog in COGS:
                await import_module(f"cogs.{cog}").setup(self)
        async with timeouts.for_each_request(_COMMANDS_BYTES):
            ids = {command.name: command.id for command in await self.tree.sync()}
        self.desk.command_ids = {
            command.qualified_name: ids[name]
            for command in self.tree.walk_commands()
            if isinstance(command, app_commands.Command)
            and (name := command.qualified_name.split()[0]) in ids
        }
        await self.deadlines.wind_up()
        await self.delivery.resume()
        self.is_set_up = True
        assert self.application_id
        faults.log.info("Invite the bot to a server: %s", invite_link(self.application_id))

    async def on_ready(self) -> None:
        faults.log.info("Ready, in %d servers.", len(self.guilds))

    async def on_connect(self) -> None:
        await self.deadlines.wind_up()

    async def on_resumed(self) -> None:
        await self.deadlines.wind_up()

    async def on_message(self, message: discord.Message) -> None:
        """The default would look for prefix commands."""
        await self.typed.receive(message)

    async def on_raw_message_edit(self, update: discord.RawMessageUpdateEvent) -> None:
        await self.typed.notice_edit(update.message)

    async def on_thread_join(self, thread: discord.Thread) -> None:
        await self._retry_held_mail(thread.id)

    async def on_raw_thread_update(self, update: discord.RawThreadUpdateEvent) -> None:
        await self._retry_held_mail(update.thread_id)

    async def on_guild_channel_update(self, _: object, channel: discord.abc.GuildChannel) -> None:
        await self._retry_held_mail(channel.id)

    async def _retry_held_mail(self, channel: int) -> None:
        """The change may be the remedy that the GM was asked for."""
        game = await self.games.in_channel(channel)
        if game and self.delivery.is_troubled(lane := Lane(game, TABLE)):
            self.delivery.wake({lane: None})

    async def on_error(self, event: str, /, *args: object, **kwargs: object) -> None:
        if error := sys.exception():
            faults.report(f"handling {event}", error)

    async def close(self) -> None:
        """Finish what was begun, then let go of Discord and the database. Safe to repeat."""
        try:
            await asyncio.gather(
                self.desk.close(_SHUTDOWN_PATIENCE), self.checkup.close(_SHUTDOWN_PATIENCE)
            )
            await self.deadlines.stop()
            await self.delivery.stop(_SHUTDOWN_PATIENCE)
            await super().close()
        finally:
            await self.database.close()


def create_bot(settings: Settings, dice: Dice | None = None) -> FriendComputer:
    """The bot, not yet logged in. `dice` is any object with `roll(sides) -> int`."""
    return FriendComputer(settings, SystemDice() if dice is None else dice)
