"""One interaction on its way through the bot: who, where, and which game."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import discord

from bot.cards.card import NEW_MESSAGE
from bot.errands import ChooseGame
from bot.pipeline import Pipeline
from bot.store.games import Games
from rules.admin.lifecycle import Place
from rules.base.action import Action
from rules.base.replies import Offer, Refusal, Reply
from rules.engine import Outcome
from rules.kernel.game import Game
from rules.kernel.turn import Caller

NO_GAME_YET = "You are in no game yet. Use /join or /game start in a server's channel."
_MOST_LOOKED_AT = 5


@dataclass
class Visit:
    interaction: discord.Interaction
    games: Games
    pipeline: Pipeline
    game_id: str = ""
    origin: str = NEW_MESSAGE
    game: Game | None = None
    """As the last action left it."""
    saved: Outcome | None = None
    from_menu: bool = False
    action: Action | None = None
    """The last that was tried."""
    consented: bool = False
    """To showing the table what was typed in a private thread."""
    press: str = ""
    afterwards: Callable[[], Awaitable[None]] | None = None
    """What has to wait until the reply has been given."""

    @property
    def caller(self) -> Caller:
        interaction, channel = self.interaction, self.interaction.channel
        private = isinstance(channel, discord.Thread) and channel.is_private()
        return Caller(
            interaction.user.id,
            interaction.user.display_name,
            interaction.permissions.manage_guild or interaction.permissions.administrator,
            account=interaction.user.name,
            channels=self._channels,
            in_private_thread=private and not self.consented,
            answering_form=interaction.type is discord.InteractionType.modal_submit,
            in_public_thread=isinstance(channel, discord.Thread) and not private,
            press=self.press,
        )

    @property
    def _channels(self) -> tuple[int, ...]:
        channel = self.interaction.channel
        parent = channel.parent_id if isinstance(channel, discord.Thread) else None
        return tuple(filter(None, (self.interaction.channel_id, parent)))

    @property
    def in_dm(self) -> bool:
        return self.interaction.guild_id is None

    @property
    def place(self) -> Place:
        interaction = self.interaction
        if interaction.guild_id is None or interaction.channel_id is None:
            raise Refusal("A game needs a channel in a server. Use this command there.")
        channel = getattr(interaction.channel, "name", "a channel")
        server = (
            f" on {interaction.guild.name}" if interaction.guild and interaction.guild.name else ""
        )
        return Place(interaction.guild_id, interaction.channel_id, f"#{channel}{server}")

    async def find_game(self) -> str:
        """The channel's game, a thread's parent's, or in a DM the one last used. May be empty."""
        if self.game_id:
            return self.game_id
        if self.in_dm:
            self.game_id = next(iter(await self.games.of_user(self.interaction.user.id)), "")
            return self.game_id
        for channel_id in self._channels:
            if found := await self.games.in_channel(channel_id):
                self.game_id = found
                break
        return self.game_id

    async def require_game(self) -> str:
        if found := await self.find_game():
            return found
        if self.in_dm:
            raise Refusal(NO_GAME_YET)
        has_games = await self.games.of_user(self.interaction.user.id)
        raise Refusal(
            f"There is no game in this channel.{await self._played_elsewhere(has_games)} "
            "/game start begins one here, with you as GM.",
            *([Offer("My games", ChooseGame())] if has_games else []),
        )

    async def _played_elsewhere(self, game_ids: list[str]) -> str:
        """After a move, people go on typing in the old channel."""
        for game_id in game_ids[:_MOST_LOOKED_AT]:
            game = await self.games.peek(game_id)
            if game and game.guild == self.interaction.guild_id and game.ended_at is None:
                seat = game.seat_of(self.interaction.user.id)
                if seat and seat.state == "seated":
                    return f" Yours is in {game.title}."
        return ""

    async def act(self, action: Action, game_id: str = "") -> Reply | None:
        game_id, self.action = game_id or await self.require_game(), action
        outcome = await self.pipeline.act(game_id, self.caller, action, self.interaction.id)
        return self.note(outcome)

    def note(self, outcome: Outcome) -> Reply | None:
        self.game = outcome.game
        self.game_id = outcome.game.id
        if outcome.changed:
            self.saved = outcome
        return outcome.reply
