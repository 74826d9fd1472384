"""`/gear`: a character's own things."""

from discord import Interaction, app_commands

from bot.app import FriendComputer
from cogs import options
from cogs.base import Feature
from rules.things.handling import ShowKit


class Gear(Feature):
    @app_commands.command()
    async def gear(self, interaction: Interaction, actor: options.Someone = "") -> None:
        """See what you carry. Use, give, conceal, drop, plant, steal or requisition things.

        Args:
            actor: GM: act as this NPC or absent player
        """
        await self.play(interaction, ShowKit(actor))


async def setup(bot: FriendComputer) -> None:
    await bot.add_cog(Gear(bot))
