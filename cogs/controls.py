"""Every button, menu and form. Each id names its action, so they all outlive a restart."""

from discord import Interaction, InteractionType
from discord.ext import commands

from bot.app import FriendComputer
from bot.errands import ChooseGame, GameList
from bot.files import personal
from bot.visit import Visit
from cogs.base import Feature
from rules.replies import Reply

_MOST_GAMES_LISTED = 20


class Controls(Feature):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in (InteractionType.component, InteractionType.modal_submit):
            await self.bot.desk.press(interaction)


async def list_games(visit: Visit) -> Reply:
    held = list((await personal.holdings(visit)).items())[:_MOST_GAMES_LISTED]
    return GameList({game: each.title for game, each in held if each.running})


async def setup(bot: FriendComputer) -> None:
    bot.desk.errands[ChooseGame] = list_games
    await bot.add_cog(Controls(bot))
