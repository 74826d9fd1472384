"""`/game`: a game's life, its settings and its files."""

from functools import partial
from typing import Literal

import discord
from discord import Interaction, app_commands

from bot.app import FriendComputer
from bot.errands import AskToDeleteGame, CheckDiscord, DeleteGame, DiscardUploads, ListStoredGames
from bot.incoming import deleting, opening, transfers
from cogs import options
from cogs.base import Feature
from rules.admin import lifecycle
from rules.admin.packs import ShowPack
from rules.admin.settings import Configure
from rules.kernel.turn import Caller
from rules.seats import handover
from rules.system import SYSTEMS

_DEFAULT, *_OTHERS = SYSTEMS.values()


class GameCommands(Feature):
    game = app_commands.Group(name="game", description="GM: start, set up and end a game")

    @game.command()
    @app_commands.choices(system=[app_commands.Choice(name=name, value=name) for name in SYSTEMS])
    @app_commands.describe(
        system=" or ".join([f"{_DEFAULT.called} (the default)", *(s.called for s in _OTHERS)])
    )
    async def start(
        self,
        interaction: Interaction,
        system: str = _DEFAULT.NAME,
        pace: Literal["live", "slow"] = "live",
    ) -> None:
        """GM: start a game in this channel. Whoever starts it is its GM.

        Args:
            pace: live (the default), or slow for play by post, with deadlines in hours
        """
        await self.serve(interaction, lambda visit: opening.start(self.bot, visit, system, pace))

    @game.command()
    async def check(self, interaction: Interaction) -> None:
        """GM: try each kind of message I send, in this channel and your DM. It needs no game."""
        await self.serve(interaction, self.bot.desk.errands[CheckDiscord])

    @game.command()
    async def settings(
        self, interaction: Interaction, name: options.Setting = "", value: options.SettingValue = ""
    ) -> None:
        """GM: see the settings, or change one.

        Args:
            name: The setting. Leave it out to see them all
            value: Its new value, or default
        """
        await self.play(interaction, Configure(name, value))

    @game.command()
    async def pause(self, interaction: Interaction) -> None:
        """GM: hold every deadline until you resume."""
        await self.play(interaction, lifecycle.Pause())

    @game.command()
    async def resume(self, interaction: Interaction) -> None:
        """GM: carry on after a pause, with a recap for everyone."""
        await self.play(interaction, lifecycle.Resume())

    @game.command()
    async def handover(self, interaction: Interaction, to: discord.User) -> None:
        """GM: offer your seat, with its secrets and mail, to someone else.

        Args:
            to: The next GM. Name yourself to withdraw an offer
        """
        heir = Caller(to.id, to.display_name)
        await self.play(interaction, handover.Handover(heir, is_bot=to.bot))

    @game.command()
    async def move(self, interaction: Interaction) -> None:
        """GM: bring the game that you last used on this server to this channel."""
        await self.serve(interaction, opening.move_here)

    @game.command()
    async def pack(self, interaction: Interaction, file: discord.Attachment | None = None) -> None:
        """GM: get this game's content as a file to edit, or upload your own.

        Args:
            file: A TOML pack. You see what it would change before it applies
        """
        if file is None:
            await self.play(interaction, ShowPack())
        else:
            await self.serve(interaction, lambda visit: transfers.preview_pack(visit, file))

    @game.command()
    async def export(self, interaction: Interaction) -> None:
        """GM: download the whole game and a readable transcript, in private."""
        await self.serve(interaction, transfers.export_game)

    @game.command(name="import")
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> None:
        """GM: restore an exported game in this channel, with you as its GM.

        Args:
            file: The .json.gz file from /game export
        """
        await self.serve(interaction, lambda visit: opening.restore(self.bot, visit, file))

    @game.command()
    async def end(self, interaction: Interaction) -> None:
        """GM: end the game for good. A server manager may too, if the GM has gone."""
        await self.play(interaction, lifecycle.End())

    @game.command()
    async def delete(self, interaction: Interaction) -> None:
        """GM: delete an ended game now, to make room. A server manager may too."""
        await self.serve(interaction, deleting.list_games)


async def setup(bot: FriendComputer) -> None:
    bot.desk.errands |= {
        ListStoredGames: deleting.list_games,
        AskToDeleteGame: deleting.ask_to_delete,
        DeleteGame: partial(deleting.delete_game, bot.housekeeping),
        DiscardUploads: partial(deleting.discard_uploads, bot.housekeeping),
    }
    await bot.add_cog(GameCommands(bot))
