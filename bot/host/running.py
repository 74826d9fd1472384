"""Connecting to Discord, and stopping cleanly."""

import asyncio
import gc
import logging
import signal
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

import discord

from bot import faults
from bot.app import create_bot
from bot.courier import NETWORK_ERRORS
from bot.settings import Settings
from bot.store import schema, upkeep

_LOGIN_PATIENCE = 30
_ALLOCATIONS_BETWEEN_COLLECTIONS = 20_000


class CannotConnect(Exception):
    """The text is one sentence for the operator."""


class TokenRejected(CannotConnect):
    pass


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


def run(settings: Settings) -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    # Ours alone: at DEBUG, discord.py and aiosqlite would log what messages say.
    faults.log.setLevel(settings.log_level)
    quiet_voice_warnings()
    with upkeep.sole_use(settings.database):
        with closing(schema.connect(settings.database, writer=True)):
            faults.log.info("Games are kept in %s", settings.database)
        # What was loaded at the start is never garbage, and a roll's objects die without help.
        gc.freeze()
        gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
        with _explained():
            asyncio.run(_serve(settings))
    faults.log.info("Stopped.")


async def _serve(settings: Settings) -> None:
    loop, asked_to_stop = asyncio.get_running_loop(), asyncio.Event()
    # Unlike the loop's own handlers, these work on Windows too.
    for name in ("SIGINT", "SIGTERM", "SIGBREAK"):
        if number := getattr(signal, name, None):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(asked_to_stop.set))
    async with create_bot(settings) as bot:
        serving = asyncio.create_task(bot.start(settings.token))
        stopping = asyncio.create_task(asked_to_stop.wait())
        await asyncio.wait([serving, stopping], return_when=asyncio.FIRST_COMPLETED)
        if stopping.done():
            if bot.is_ready():
                await bot.close()
            serving.cancel()
        stopping.cancel()
        with suppress(asyncio.CancelledError):
            await serving
