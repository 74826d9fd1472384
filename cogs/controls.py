"""Every button, menu and form. Each id names its action, so they all outlive a restart."""

from discord import Interaction, InteractionType
from discord.ext import commands

from bot.app import FriendComputer
from bot.errands import ChooseGame, EndedGame, ExportGame, GameList
from bot.incoming import personal_data, transfers
from bot.incoming.visit import Visit
from cogs.base import Feature
from rules.base.replies import Reply


class Controls(Feature):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in (InteractionType.component, InteractionType.modal_submit):
            await self.bot.desk.press(interaction)


async def list_games(visit: Visit) -> Reply:
    held = (await personal_data.holdings(visit)).items()
    return GameList(
        {game: each.title for game, each in held if each.running},
        tuple(EndedGame(game, each.title, each.is_gm) for game, each in held if not each.running),
    )


async def setup(bot: FriendComputer) -> None:
    bot.desk.errands[ChooseGame] = list_games
    bot.desk.errands[ExportGame] = transfers.export_game
    await bot.add_cog(Controls(bot))
