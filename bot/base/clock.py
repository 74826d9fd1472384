"""The time, taken from discord.py so that a simulated Discord can move it."""

import discord


def now() -> int:
    """Milliseconds since the Unix epoch."""
    return round(discord.utils.utcnow().timestamp() * 1000)
