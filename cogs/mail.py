"""Notes, forms, the inbox and the log."""

from discord import Interaction, app_commands

from bot.app import FriendComputer
from cogs import options
from cogs.base import Feature
from rules.forms.sending import SendForm
from rules.notes.writing import NoteForm, PassNote
from rules.views.mail import Inbox, Log


class Mail(Feature):
    @app_commands.command()
    async def note(
        self,
        interaction: Interaction,
        to: options.Recipients = "",
        decoy: bool = False,
        actor: options.Someone = "",
    ) -> None:
        """Pass a private note, through a form. The GM gets a copy of every note.

        Args:
            to: The GM (the default), players, The Computer, an NPC, a society or a service group
            decoy: Pass a blank note, if the table sees notes being passed
            actor: GM: write as this practice character or absent player
        """
        await self.play(interaction, PassNote(actor=actor) if decoy else NoteForm(to, actor))

    @app_commands.command()
    async def form(
        self, interaction: Interaction, name: options.FormName = "", who: options.Several = ""
    ) -> None:
        """GM: send players a form of up to five questions, and get the answers on one card.

        Args:
            name: One of the mission's or the pack's, or a question. Left out, you type your own
            who: One name, or several with commas. Left out, it is everyone
        """
        await self.play(interaction, SendForm(name, who))

    @app_commands.command()
    async def inbox(self, interaction: Interaction) -> None:
        """Read and answer every private message meant for you, even with DMs closed."""
        await self.play(interaction, Inbox())

    @app_commands.command()
    async def log(self, interaction: Interaction) -> None:
        """Page back through everything that you have seen in this game."""
        await self.play(interaction, Log())


async def setup(bot: FriendComputer) -> None:
    await bot.add_cog(Mail(bot))
