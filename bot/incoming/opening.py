"""Opening a game in a channel, and saying exactly what stands in the way."""

from typing import TYPE_CHECKING

import discord

from bot.base import faults, timeouts
from bot.cards.admin.undelivered import DMS_CLOSED
from bot.errands import CheckDiscord
from bot.incoming import transfers
from bot.incoming.visit import Visit
from bot.outgoing.outcomes import NETWORK_ERRORS
from bot.pipeline import fresh_token
from bot.store.commit import CHANNEL_TAKEN
from bot.store.outbox import Lane
from rules.admin import lifecycle
from rules.base.replies import Offer, Receipt, Refusal, Reply
from rules.kernel.events import GM
from rules.kernel.settings import Pace

if TYPE_CHECKING:
    from bot.app import FriendComputer

_TEST_DM_PATIENCE = 4
_DM_REJECTED = (
    "Your test DM could not be delivered. /inbox says why, and has everything I send you."
)
_DM_SLOW = "Your test DM has not arrived yet. I will keep trying, and /inbox works meanwhile."


async def start(bot: "FriendComputer", visit: Visit, system: str, pace: Pace) -> Reply:
    await _check_channel(visit)
    await visit.games.require_room_for_game(visit.place.guild)
    game = lifecycle.new_game(fresh_token(), system, pace, visit.caller, visit.place)
    outcome = await visit.pipeline.create(game, visit.caller, lifecycle.Begin())
    return await _with_test_dm(bot, visit, visit.note(outcome))


async def restore(bot: "FriendComputer", visit: Visit, file: discord.Attachment) -> Reply:
    await _check_channel(visit)
    await visit.games.require_room_for_game(visit.place.guild)
    return await _with_test_dm(bot, visit, await transfers.import_game(visit, file))


async def move_here(visit: Visit) -> Reply | None:
    """The game that this GM last used on this server."""
    await _check_channel(visit)
    user, place = visit.caller.user, visit.place
    for game_id in await visit.games.of_user(user):
        game = await visit.games.peek(game_id)
        if game and game.guild == place.guild and game.seats[game.gm].user == user:
            return await visit.act(lifecycle.Move(place), game_id)
    raise Refusal("You are not the GM of a game on this server. /game start begins one.")


async def _check_channel(visit: Visit) -> None:
    if await visit.games.in_channel(visit.place.channel):
        raise Refusal(CHANNEL_TAKEN)
    channel, allowed = visit.interaction.channel, visit.interaction.app_permissions
    needed = {"View Channel": allowed.view_channel, "Attach Files": allowed.attach_files}
    if isinstance(channel, discord.Thread):
        needed["Send Messages in Threads"] = allowed.send_messages_in_threads
    else:
        needed["Send Messages"] = allowed.send_messages
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        needed["Connect"] = allowed.connect  # Its chat is shut to whoever may not enter.
    if missing := [name for name, granted in needed.items() if not granted]:
        where = " of this thread's channel" if isinstance(channel, discord.Thread) else ""
        raise Refusal(
            f"I lack these permissions here: {', '.join(missing)}. Allow them for me under Edit "
            f"Channel, Permissions{where}, then try again."
        )
    if isinstance(channel, discord.Thread) and not allowed.manage_threads:
        await _check_thread(channel, visit.interaction.client)


async def _check_thread(thread: discord.Thread, client: discord.Client) -> None:
    """Commands reach the bot from threads in which it cannot post, whatever its permissions."""
    if thread.locked:
        raise Refusal("This thread is locked, so I cannot post in it. Unlock it, then try again.")
    if not thread.is_private():
        return
    assert client.user
    try:
        async with timeouts.for_each_request():
            await thread.fetch_member(client.user.id)
    except (discord.Forbidden, discord.NotFound):
        raise Refusal(
            "I am not in this private thread, so I cannot post in it. @mention me here, which "
            "adds me to it, then try again."
        ) from None
    except (discord.HTTPException, *NETWORK_ERRORS) as error:
        # If the bot is not in it after all, the first card's failure tells the GM.
        faults.log.warning("A private thread could not be checked: %s", faults.describe(error))


async def _with_test_dm(bot: "FriendComputer", visit: Visit, reply: Reply | None) -> Reply:
    """Add to the reply whether the GM's welcome DM arrived, as secrets will go the same way."""
    assert isinstance(reply, Receipt)
    lane = Lane(visit.game_id, GM)
    if not await bot.delivery.drained(lane, _TEST_DM_PATIENCE):
        verdict = _DM_SLOW
    elif (await bot.mailboxes.get(visit.caller.user)).closed:
        verdict = DMS_CLOSED
    elif bot.delivery.is_troubled(lane):
        verdict = _DM_REJECTED
    else:
        verdict = "A test DM has reached you."
    check = Offer("Check that Discord works", CheckDiscord())
    return Receipt(f"{reply.text}\n{verdict}", (*reply.offers, check))
