"""What every cog has."""

from discord.ext import commands

from bot.app import FriendComputer


class Feature(commands.Cog):
    def __init__(self, bot: FriendComputer) -> None:
        self.bot = bot
        self.play = bot.desk.play
        self.serve = bot.desk.serve
