"""Joining and leaving, and looking at the team."""

from discord import Interaction, app_commands

from bot.app import FriendComputer
from cogs import options
from cogs.base import Feature
from rules.characters.sheets import ShowSheet, ShowTeam
from rules.seats.joining import Join
from rules.seats.leaving import Leave


class Seats(Feature):
    @app_commands.command()
    async def join(
        self, interaction: Interaction, name: options.FullName = "", sector: options.Sector = ""
    ) -> None:
        """Join the game with a whole new character, or come back to your old one.

        Args:
            name: A first name, or a character of the mission. Left out, it is your Discord name
            sector: Three letters, such as ZAP. Left out, The Computer picks
        """
        await self.play(interaction, Join(name, sector))

    @app_commands.command()
    async def leave(self, interaction: Interaction) -> None:
        """Leave the game. Joining again brings back the same character."""
        await self.play(interaction, Leave())

    @app_commands.command()
    async def sheet(self, interaction: Interaction) -> None:
        """See your character and secrets, with buttons for all that you can do."""
        await self.play(interaction, ShowSheet())

    @app_commands.command()
    async def team(self, interaction: Interaction) -> None:
        """See what everyone knows about the team."""
        await self.play(interaction, ShowTeam())


async def setup(bot: FriendComputer) -> None:
    await bot.add_cog(Seats(bot))
