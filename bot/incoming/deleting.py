"""Making room on the host's disk: deleting an ended game, or one's unconfirmed uploads."""

from math import ceil

import discord

from bot.base import timeouts
from bot.cards.text import plain
from bot.components import NO_PINGS
from bot.errands import DeleteGame, GameOnDisk, StoredGames
from bot.housekeeping import Housekeeping
from bot.incoming.visit import Visit
from bot.outgoing.outcomes import NETWORK_ERRORS
from bot.pipeline import NO_SUCH_GAME
from bot.store.sizes import MEGABYTE
from rules.base.replies import Offer, Receipt, Refusal, Reply
from rules.kernel.game import Game
from rules.seats.seats import display_name

_WHO_MAY = "Only a game's GM, or someone with Manage Server, may delete it."


def _may_delete(visit: Visit, game: Game) -> bool:
    is_manager = visit.caller.manages_server and game.guild == visit.interaction.guild_id
    return is_manager or game.seats[game.gm].user == visit.caller.user


async def list_games(visit: Visit) -> Reply:
    """Running games too, since one whose channel is gone can be ended nowhere else."""
    if visit.interaction.guild_id is None:
        raise Refusal("Use this command on the game's server, in any channel.")
    own, found = set(await visit.games.of_user(visit.caller.user)), []
    for stored in await visit.games.on_server(visit.interaction.guild_id):
        known = visit.caller.manages_server or stored.id in own
        if known and (game := await visit.games.peek(stored.id)) and _may_delete(visit, game):
            # Whole megabytes, because the exact size would show how much was done in secret.
            size = ceil(stored.bytes / MEGABYTE)
            gm = game.seats[game.gm].name
            found.append(GameOnDisk(game.id, game.title, game.ended_at, size, gm))
        if len(found) > StoredGames.most:
            break
    if not found:
        raise Refusal(
            f"This server has no game that you may delete. {_WHO_MAY} If you need room, ask one "
            "of them, or the bot's host."
        )
    return StoredGames(tuple(found[: StoredGames.most]), len(found) > StoredGames.most)


async def _deletable(visit: Visit) -> Game:
    game = await visit.games.peek(visit.game_id)
    if game is None:
        raise Refusal(NO_SUCH_GAME)
    if not _may_delete(visit, game):
        raise Refusal(_WHO_MAY)
    if game.ended_at is None:
        raise Refusal("That game is still running. Use /game end first.")
    return game


async def ask_to_delete(visit: Visit) -> Reply:
    game = await _deletable(visit)
    gm = game.seats[game.gm].name
    notice = f" {gm} will be told who did." if _absent_gm(visit, game) else ""
    return Receipt(
        f"Delete the ended game in {game.title}, run by {gm}, for good? Nobody can then export it "
        f"or read their inbox from it. Messages already on Discord stay there.{notice}",
        (Offer("Confirm: delete the game", DeleteGame(), in_place=True),),
    )


async def delete_game(housekeeping: Housekeeping, visit: Visit) -> Reply:
    game = await _deletable(visit)
    erased = await housekeeping.delete_game(game.id)
    notice = await _tell_gm(visit, game)
    if erased:
        return Receipt(f"The game in {game.title} is deleted.{notice}")
    return Receipt(
        f"The game in {game.title} is gone, and its room is free. Traces stay on the host's disk "
        f"until a backup has finished reading it.{notice}"
    )


def _absent_gm(visit: Visit, game: Game) -> int | None:
    """The GM's account, if someone else is deleting their game."""
    user = game.seats[game.gm].user
    return None if user == visit.caller.user else user


async def _tell_gm(visit: Visit, game: Game) -> str:
    """Tried once, since the game's outbox has gone with it. Gives a sentence for the manager."""
    if (user := _absent_gm(visit, game)) is None:
        return ""
    text = (
        f"**{plain(display_name(visit.caller))}**, a server manager, deleted your ended game in "
        f"{plain(game.title)}. If you kept an export, `/game import` restores it."
    )
    try:
        async with timeouts.for_each_request(0):
            channel = await visit.interaction.client.create_dm(discord.Object(user))
            await channel.send(text, allowed_mentions=NO_PINGS, suppress_embeds=True)
    except (discord.HTTPException, *NETWORK_ERRORS):
        return f" I could not DM {game.seats[game.gm].name}, so please tell them."
    return " Its GM has been told."


async def discard_uploads(housekeeping: Housekeeping, visit: Visit) -> Reply:
    await housekeeping.discard_uploads(user=visit.caller.user)
    return Receipt("Your unconfirmed uploads are deleted. Upload the file again.")
