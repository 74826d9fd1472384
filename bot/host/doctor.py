"""Checking an installation. Each finding is whether all is well, and one line."""

import asyncio
import os
from collections.abc import Iterator
from pathlib import Path

from bot.app import invite_link
from bot.host.environment import BadSettings, load_settings
from bot.host.process import CannotConnect, check_token
from bot.settings import Settings
from bot.store import upkeep
from bot.store.schema import UnusableDatabase
from bot.store.sizes import MEGABYTE

Finding = tuple[bool, str]


def examine(env_file: Path) -> Iterator[Finding]:
    try:
        settings = load_settings(env_file)
    except BadSettings as error:
        yield False, f"Settings: {error}"
        return
    source = f" The file is {env_file.absolute()}." if env_file.is_file() else ""
    yield (
        True,
        f"Settings: {settings.shard_count} shard(s), log level {settings.log_level}.{source}",
    )
    yield _token(settings.token)
    yield from _database(settings)


def _token(token: str) -> Finding:
    if not token:
        return False, "Token: there is none yet. `friend-computer run` asks for it."
    try:
        name, application = asyncio.run(check_token(token))
    except CannotConnect as error:
        return False, f"Token: {error}"
    return True, f"Token: it belongs to {name}. Invite it with {invite_link(application)}"


def _database(settings: Settings) -> Iterator[Finding]:
    path = settings.database
    nearest = next(place for place in (path, *path.parents) if place.exists())
    if not os.access(nearest, os.W_OK) or (nearest != path and not nearest.is_dir()):
        yield False, f"Database: {path} cannot be written, so check DATABASE_PATH."
        return
    if nearest != path:
        yield True, f"Database: {path} will be made at the first run."
        return
    try:
        health = upkeep.inspect(path)
    except UnusableDatabase as error:
        yield False, f"Database: {error}"
        return
    yield (
        True,
        f"Database: {path} is sound: format {health.format}, {health.running_games} game(s).",
    )
    closed = f"{health.closed_mailboxes} person(s) have closed DMs and read /inbox."
    if health.undelivered:
        cause = "If the bot is running and they stay, its log says what Discord answered."
        yield False, f"Mail: {health.undelivered} message(s) are undelivered. {cause} {closed}"
    else:
        yield True, f"Mail: nothing is undelivered. {closed}"
    yield from _disk(settings, health)


def _disk(settings: Settings, health: upkeep.Health) -> Iterator[Finding]:
    """The largest servers and games, by id. A server at its quota is not reported as a fault."""
    for server in health.largest_servers:
        used = f"{server.bytes / MEGABYTE:,.1f} of {settings.megabytes_per_server:,} MB"
        games = f"{server.games:,} of {settings.games_per_server:,} games"
        yield True, f"Disk: server {server.guild} has {used}, and {games}."
    for game in health.largest_games:
        place = f"channel {game.channel} of server {game.guild}"
        state = "ended" if game.ended_at else "running"
        yield (
            True,
            f"Disk: game {game.id}, {state}, in {place} has {game.bytes / MEGABYTE:,.1f} MB.",
        )
