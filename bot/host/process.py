"""Connecting to Discord, and stopping cleanly."""

import asyncio
import gc
import logging
import signal
import time
from collections.abc import Coroutine, Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any

import discord

from bot.app import FriendComputer
from bot.base import faults
from bot.base.dice import SystemDice
from bot.outgoing.outcomes import NETWORK_ERRORS
from bot.settings import Settings
from bot.store import schema, upkeep

_LOGIN_PATIENCE = 30
_ALLOCATIONS_BETWEEN_COLLECTIONS = 20_000
_PAUSES = (0, 1, 5, 15, 60, 120)
"""Seconds before each new session. Discord resets the token at 1,000 of them in a day."""
_STEADY_AFTER = 600
_FINAL_CLOSE_CODES = (4004, 4010, 4011, 4012, 4013, 4014)
"""The token, the shards or the intents are wrong, so trying again cannot help."""
_FINAL_ERRORS = (discord.LoginFailure, discord.PrivilegedIntentsRequired, schema.UnusableDatabase)


class CannotConnect(Exception):
    """The text is one sentence for the operator."""


class TokenRejected(CannotConnect):
    pass


def collect_garbage_seldom() -> None:
    """What was loaded at the start is never garbage, and a roll's objects die without help."""
    gc.freeze()
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise TokenRejected(
            "Discord rejected the token, so reset it on the developer portal's Bot page and put "
            "the new one in DISCORD_TOKEN."
        ) from None
    except discord.ConnectionClosed as error:
        hint = "raise SHARD_COUNT" if error.code == 4011 else "check the token and try again"
        raise CannotConnect(
            f"Discord closed the connection (code {error.code}), so {hint}."
        ) from None
    except discord.HTTPException as error:
        raise CannotConnect(
            f"Discord answered {faults.describe(error)}, so try again later."
        ) from None
    except (*NETWORK_ERRORS, discord.GatewayNotFound):
        raise CannotConnect("Discord cannot be reached, so check the network connection.") from None


def quiet_voice_warnings() -> None:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


async def check_token(token: str) -> tuple[str, int]:
    """The bot's name and application id. It does not open the gateway, so it is not a login."""
    quiet_voice_warnings()
    with _explained():
        async with discord.Client(intents=discord.Intents.none()) as client:
            await asyncio.wait_for(client.login(token), _LOGIN_PATIENCE)
            assert client.application_id
            return str(client.user), client.application_id


def _without_traceback(record: logging.LogRecord) -> bool:
    """discord.py logs each failed reconnection, which is routine, as if it were a crash."""
    if record.exc_info and (error := record.exc_info[1]):
        record.msg, record.args = f"{record.getMessage()} ({faults.describe(error)})", ()
        record.exc_info = None
    return True


def run(settings: Settings) -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    # Ours alone: at DEBUG, discord.py and aiosqlite would log what messages say.
    faults.log.setLevel(settings.log_level)
    logging.getLogger("discord.shard").addFilter(_without_traceback)
    quiet_voice_warnings()
    with upkeep.sole_use(settings.database):
        with closing(schema.connect(settings.database, writer=True)):
            faults.log.info("Games are kept in %s", settings.database)
        collect_garbage_seldom()
        with _explained():
            asyncio.run(_serve(settings))
    faults.log.info("Stopped.")


async def _serve(settings: Settings) -> None:
    """Some gateway failures make discord.py close the bot. A new one then takes up its file."""
    asked_to_stop, failures = _stop_signal(), 0
    while not asked_to_stop.is_set():
        began, pause = time.monotonic(), _PAUSES[min(failures, len(_PAUSES) - 1)]
        async with FriendComputer(settings, SystemDice()) as bot:
            try:
                await _until(asked_to_stop, bot, _connect(bot, settings.token, pause))
            except Exception as error:
                if not _may_pass(error, has_run=bool(failures or bot.is_set_up)):
                    raise
                faults.log.warning("Lost Discord (%s). Reconnecting.", faults.describe(error))
        failures = 1 if time.monotonic() - began > _STEADY_AFTER else failures + 1
        if not bot.is_set_up:  # The login failed, so `_connect` never came to its pause.
            with suppress(TimeoutError):
                await asyncio.wait_for(asked_to_stop.wait(), pause)


async def _connect(bot: FriendComputer, token: str, pause: float) -> None:
    await bot.login(token)
    await asyncio.sleep(pause)  # Deadlines and delivery run meanwhile: they need no gateway.
    await bot.connect()


def _may_pass(error: Exception, *, has_run: bool) -> bool:
    """At the very start someone is watching, and is better told that Discord is out of reach."""
    if isinstance(error, discord.ConnectionClosed):
        return error.code not in _FINAL_CLOSE_CODES
    if isinstance(error, discord.HTTPException) and error.status == 429:
        return True
    return has_run and not isinstance(error, _FINAL_ERRORS)


def _stop_signal() -> asyncio.Event:
    loop, asked_to_stop = asyncio.get_running_loop(), asyncio.Event()
    # Unlike the loop's own handlers, these work on Windows too.
    for name in ("SIGINT", "SIGTERM", "SIGBREAK"):
        if number := getattr(signal, name, None):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(asked_to_stop.set))
    return asked_to_stop


async def _until(
    asked_to_stop: asyncio.Event, bot: FriendComputer, work: Coroutine[Any, Any, None]
) -> None:
    serving = asyncio.create_task(work)
    stopping = asyncio.create_task(asked_to_stop.wait())
    await asyncio.wait([serving, stopping], return_when=asyncio.FIRST_COMPLETED)
    if stopping.done():
        # Once connected it must be closed first: a reconnecting shard swallows a cancellation.
        if bot.shards:
            await bot.close()
        serving.cancel()
    stopping.cancel()
    with suppress(asyncio.CancelledError):
        await serving
