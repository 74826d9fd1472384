"""Logging what went wrong without logging what anyone typed or rolled."""

import logging
import secrets
import traceback
from pathlib import Path

import discord

log = logging.getLogger("friend_computer")


def describe(error: BaseException) -> str:
    """An exception's message may repeat a secret, so only its kind and codes are given."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return getattr(error, "sqlite_errorname", None) or type(error).__name__


def report(doing: str, error: BaseException) -> str:
    """Log an unexpected error, and give the reference by which the operator can find it."""
    reference = secrets.token_hex(4)
    frames = "".join(
        f"\n  {'/'.join(Path(frame.filename).parts[-2:])}:{frame.lineno} in {frame.name}"
        for frame in traceback.extract_tb(error.__traceback__)
    )
    log.error("Error %s while %s: %s%s", reference, doing, describe(error), frames)
    return reference
