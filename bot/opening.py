"""Opening a game in a channel, and saying exactly what stands in the way."""

import discord

from bot.app import FriendComputer
from bot.store.outbox import Lane
from bot.visit import Visit
from rules.events import GM
from rules.replies import Receipt, Refusal, Reply

_TEST_DM_PATIENCE = 4
_DMS_CLOSED = (
    "I could not DM you, so secrets will wait in /inbox. To get them by DM, open this server's "
    "menu, choose Privacy Settings, and allow Direct Messages."
)
_DM_SLOW = "Your test DM has not arrived yet. I will keep trying, and /inbox works meanwhile."


async def check_channel(visit: Visit) -> None:
    if await visit.games.in_channel(visit.place.channel):
        raise Refusal(
            "This channel has a game already. Use another channel, or /game end this one."
        )
    allowed = visit.interaction.app_permissions
    needed = {"View Channel": allowed.view_channel, "Attach Files": allowed.attach_files}
    if isinstance(visit.interaction.channel, discord.Thread):
        needed["Send Messages in Threads"] = allowed.send_messages_in_threads
    else:
        needed["Send Messages"] = allowed.send_messages
    if missing := [name for name, granted in needed.items() if not granted]:
        raise Refusal(
            f"I lack these permissions here: {', '.join(missing)}. Allow them for me under Edit "
            "Channel, Permissions, then try again."
        )


async def with_test_dm(bot: FriendComputer, visit: Visit, reply: Reply | None) -> Reply:
    """The GM's welcome goes the way that every secret will, so its fate is the test."""
    assert isinstance(reply, Receipt)
    if not await bot.delivery.drained(Lane(visit.game_id, GM), _TEST_DM_PATIENCE):
        verdict = _DM_SLOW
    elif (await bot.mailboxes.get(visit.caller.user)).closed:
        verdict = _DMS_CLOSED
    else:
        verdict = "A test DM has reached you."
    return Receipt(f"{reply.text}\n{verdict}", reply.offers)
