"""`/mydata`: what the bot holds about one person, across all their games."""

from discord import Interaction, app_commands

from bot.app import FriendComputer
from bot.errands import DeleteMyData, ExportMyData
from bot.incoming import personal_data
from bot.incoming.visit import Visit
from cogs.base import Feature
from rules.base.replies import Offer, Receipt, Reply


class Privacy(Feature):
    mydata = app_commands.Group(name="mydata", description="What the bot holds about you")

    @mydata.command()
    async def export(self, interaction: Interaction) -> None:
        """Download everything that the bot holds about you and that you may see."""
        await self.serve(interaction, personal_data.export_person)

    @mydata.command()
    async def delete(self, interaction: Interaction) -> None:
        """Unlink yourself from every game and blank what you typed. You are asked to confirm."""

        async def ask(visit: Visit) -> Reply:
            games = await personal_data.deletable_games(visit)
            # The same for everyone, so that it tells nothing of what a later GM has kept.
            return Receipt(
                f"This unlinks you from your games ({len(games)}) and blanks your names and all "
                "that you typed, for good. Messages already on Discord stay there.\n"
                "If you were ever a GM, it also deletes every mission that you uploaded or "
                "edited, with its pictures. That includes any that a later GM has changed or is "
                "playing now, so warn them first: Download on its page saves a copy.",
                (Offer("Confirm: delete my data", DeleteMyData(), in_place=True),),
            )

        await self.serve(interaction, ask)

    async def confirmed(self, visit: Visit) -> Reply:
        if await visit.games.of_user(visit.caller.user):
            await personal_data.deletable_games(visit)
        await self.bot.mailboxes.forget(visit.caller.user)
        if await self.bot.housekeeping.forget(visit.caller.user):
            return Receipt("Your data is deleted. The Computer has never heard of you.")
        return Receipt(
            "Not finished yet. Some of your data is still on the host's disk, most likely because "
            "a backup is reading it. I will erase it as soon as I can.",
            (Offer("Check again", DeleteMyData(), in_place=True),),
        )


async def setup(bot: FriendComputer) -> None:
    cog = Privacy(bot)
    bot.desk.errands[DeleteMyData] = cog.confirmed
    bot.desk.errands[ExportMyData] = personal_data.export_person
    await bot.add_cog(cog)
