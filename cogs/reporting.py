"""Report treason, on a message's menu. Discord hands over that one message, and no other chat."""

from discord import Interaction, Message, app_commands

from bot.app import FriendComputer
from rules.scenes.reported_chat import ReportTreason


@app_commands.context_menu(name="Report treason")
@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
async def report_treason(interaction: Interaction[FriendComputer], message: Message) -> None:
    action = ReportTreason(message.author.id, message.clean_content)
    await interaction.client.desk.play(interaction, action)


async def setup(bot: FriendComputer) -> None:
    bot.tree.add_command(report_treason)
