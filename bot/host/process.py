"""Connecting to Discord, and stopping cleanly."""

import asyncio
import gc
import logging
import signal
import time
from collections.abc import Coroutine, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from typing import Any

import discord

from bot.app import FriendComputer
from bot.base import faults, timeouts
from bot.base.dice import SystemDice
from bot.host.gateway_watch import GatewayWatch
from bot.host.outages import Outage, cause_of
from bot.settings import Settings
from bot.store import schema, upkeep

_ALLOCATIONS_BETWEEN_COLLECTIONS = 20_000
_SESSION_PAUSES = (0, 1, 5, 15, 60, 120)
"""Seconds before each new session. Discord resets the token at 1,000 of them in a day."""
LOGIN_PAUSES: tuple[float, ...] = (1, 2, 5, 10, 15)
"""Seconds after each login that fails. It opened no session, so it does not count to that."""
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
    except Exception as error:
        if cause := cause_of(error):
            raise CannotConnect(cause) from None
        if isinstance(error, discord.HTTPException):
            raise CannotConnect(
                f"Discord answered {faults.describe(error)}, so try again later."
            ) from None
        raise


def quiet_voice_warnings() -> None:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


async def check_token(token: str) -> tuple[str, int]:
    """The bot's name and application id. It does not open the gateway, so it is not a login."""
    quiet_voice_warnings()
    with _explained():
        client = discord.Client(intents=discord.Intents.none(), connector=timeouts.Connector())
        async with client:
            await asyncio.wait_for(client.login(token), timeouts.SECONDS)
            assert client.application_id
            return str(client.user), client.application_id


def run(settings: Settings) -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    # Ours alone: at DEBUG, discord.py and aiosqlite would log what messages say.
    faults.log.setLevel(settings.log_level)
    quiet_voice_warnings()
    with upkeep.sole_use(settings.database):
        with closing(schema.connect(settings.database, writer=True)):
            faults.log.info("Games are kept in %s", settings.database)
        collect_garbage_seldom()
        outage, gateway_log = Outage(), logging.getLogger("discord.shard")
        gateway_log.addFilter(outage)
        try:
            with _explained():
                asyncio.run(_serve(settings, outage))
        finally:
            gateway_log.removeFilter(outage)
    faults.log.info("Stopped.")


async def _serve(settings: Settings, outage: Outage) -> None:
    """Some gateway failures make discord.py close the bot. A new one then takes up its file."""
    sessions = failed_logins = 0
    faults.log.info("Connecting to Discord.")
    with _stop_signal() as asked_to_stop:
        while not asked_to_stop.is_set():
            began, pause = time.monotonic(), _nth(_SESSION_PAUSES, sessions)
            async with FriendComputer(settings, SystemDice()) as bot:
                ends = (asked_to_stop, GatewayWatch(bot, outage).given_up)
                try:
                    await _until(ends, bot, _connect(bot, settings.token, pause))
                except Exception as error:
                    if not _may_pass(error, has_run=bool(sessions or bot.is_set_up)):
                        raise
                    outage.note(error)
            if bot.is_set_up:
                sessions = 1 if time.monotonic() - began > _STEADY_AFTER else sessions + 1
                failed_logins = 0
            else:
                with suppress(TimeoutError):
                    await asyncio.wait_for(asked_to_stop.wait(), _nth(LOGIN_PAUSES, failed_logins))
                failed_logins += 1


def _nth(pauses: Sequence[float], tries: int) -> float:
    return pauses[min(tries, len(pauses) - 1)]


async def _connect(bot: FriendComputer, token: str, pause: float) -> None:
    await bot.login(token)
    await asyncio.sleep(pause)  # Deadlines and delivery run meanwhile: they need no gateway.
    await bot.connect()


def _may_pass(error: Exception, *, has_run: bool) -> bool:
    """A bot that has never run is not kept waiting on a fault that nobody can name."""
    if isinstance(error, discord.ConnectionClosed):
        return error.code not in _FINAL_CLOSE_CODES
    return bool(cause_of(error)) or (has_run and not isinstance(error, _FINAL_ERRORS))


@contextmanager
def _stop_signal() -> Iterator[asyncio.Event]:
    loop, asked_to_stop = asyncio.get_running_loop(), asyncio.Event()
    # Unlike the loop's own handlers, these work on Windows too.
    before = {
        number: signal.signal(number, lambda *_: loop.call_soon_threadsafe(asked_to_stop.set))
        for name in ("SIGINT", "SIGTERM", "SIGBREAK")
        if (number := getattr(signal, name, None))
    }
    try:
        yield asked_to_stop
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


async def _until(
    ends: Sequence[asyncio.Event], bot: FriendComputer, work: Coroutine[Any, Any, None]
) -> None:
    serving = asyncio.create_task(work)
    stopping = [asyncio.create_task(end.wait()) for end in ends]
    await asyncio.wait([serving, *stopping], return_when=asyncio.FIRST_COMPLETED)
    for task in stopping:
        task.cancel()
    if not serving.done():
        # Once connected it must be closed first: a reconnecting shard swallows a cancellation.
        if bot.shards:
            await bot.close()
        serving.cancel()
    with suppress(asyncio.CancelledError):
        await serving
