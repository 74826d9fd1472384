"""`/help`, with or without a game."""

from typing import Literal

from discord import Interaction, app_commands

from bot.app import FriendComputer
from bot.incoming.visit import Visit
from cogs.base import Feature
from rules.base.replies import Reply
from rules.views.help import Help, HelpPage

Topic = Literal["playing", "fighting", "secrets", "gm", "data", "missions", "characters"]


class HelpCommand(Feature):
    @app_commands.command()
    async def help(
        self,
        interaction: Interaction,
        topic: Topic | None = None,
    ) -> None:
        """See what you can do next.

        Args:
            topic: What to read about
        """

        async def explain(visit: Visit) -> Reply | None:
            if await visit.find_game():
                return await visit.act(Help(topic or ""))
            return HelpPage(topic or "")

        await self.serve(interaction, explain)


async def setup(bot: FriendComputer) -> None:
    await bot.add_cog(HelpCommand(bot))
