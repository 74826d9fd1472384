"""How an attempt to deliver can end, and what delivery does next."""

import re
from enum import Enum, auto
from typing import NamedTuple

import aiohttp
import discord

from bot.base import faults
from bot.store.outbox import Batch, Lane, Posted
from rules.kernel.events import GM, TABLE, DeliveryFault

NETWORK_ERRORS = (OSError, TimeoutError, aiohttp.ClientError)
_OPENING_DMS_TOO_FAST = 40003
_FIRST_CONTENT_CODE = 200_000
"""From here on, a 403 is about what a message says and not about where it goes."""
_FIELD = re.compile(r"^In ([\w.]+):", re.MULTILINE)


class Failure(Enum):
    TEMPORARY = auto()
    START_OVER = auto()
    """The message is gone, or no longer where the card belongs."""
    NOBODY = auto()
    FORBIDDEN = auto()
    """A permission is missing or, in a DM, the person has closed theirs."""
    NO_CHANNEL = auto()
    REJECTED = auto()
    NO_ACCESS = auto()
    NOT_IN_THREAD = auto()
    NOT_IN_VOICE = auto()
    LOCKED_THREAD = auto()
    DENIED = auto()
    """The channel refuses the bot, with a code that we know no remedy for."""
    AUTOMOD = auto()
    BUG = auto()
    NO_FILES = auto()
    """The bot lacks Attach Files."""
    UPLOADS_LIMITED = auto()
    EXPLICIT = auto()
    TOO_LARGE = auto()


class Failed(NamedTuple):
    kind: Failure
    detail: str = ""
    """Discord's status and code, or a reference into the log. Never anything that was typed."""


class Pushed(NamedTuple):
    """The push text has been posted, and has yet to be edited into the card."""

    at: Posted


class Bare(NamedTuple):
    """The card is there without the files that it had, or those that it now has."""

    at: Posted
    to_follow: tuple[str, ...]


SendResult = Posted | Bare | Pushed | Failed


class NextStep(Enum):
    COMPLETE = auto()
    """Go on to the next batch. What was not delivered is still in the inbox or the log."""
    SHOW_CARD = auto()
    RETRY = auto()
    START_OVER = auto()
    SPLIT = auto()
    """Send each card by itself, so that a bad one fails alone."""
    ANNOUNCE = auto()
    """Say in plain text that the card could not be shown, and then go on."""
    HOLD = auto()
    """Keep the table's mail until the channel works again."""
    LEAVE_THREAD = auto()
    """A party's thread must not hold up the table, so its cards go to the game's channel."""


def next_step(lane: Lane, batch: Batch, result: SendResult) -> NextStep:
    """The whole of delivery's policy."""
    match result:
        case Posted() | Bare() | Failed(Failure.NOBODY):
            return NextStep.COMPLETE
        case Pushed():
            return NextStep.SHOW_CARD
        case Failed(Failure.TEMPORARY):
            return NextStep.RETRY
        case Failed(Failure.START_OVER):
            return NextStep.START_OVER
        case Failed(Failure.REJECTED | Failure.AUTOMOD | Failure.BUG):
            # The GM's card may have been joining that message, which must not be spoilt by it.
            can_part = len(batch.entries) > 1 and (not batch.posted or lane.audience == GM)
            return NextStep.SPLIT if can_part else NextStep.ANNOUNCE
        case _ if batch.thread:
            return NextStep.LEAVE_THREAD
        case _:
            return NextStep.HOLD if lane.audience == TABLE else NextStep.COMPLETE


_ANYWHERE = {10003: Failure.NO_CHANNEL, 10008: Failure.START_OVER}
_IN_A_DM = _ANYWHERE | {50007: Failure.FORBIDDEN, 50278: Failure.FORBIDDEN}
_IN_A_SERVER = _ANYWHERE | {
    50001: Failure.NO_ACCESS,
    50013: Failure.FORBIDDEN,
    50083: Failure.LOCKED_THREAD,
    160005: Failure.LOCKED_THREAD,
    200000: Failure.AUTOMOD,
    200001: Failure.AUTOMOD,
}
_FOR_AN_UPLOAD = dict.fromkeys(_ANYWHERE, Failure.START_OVER) | {
    20009: Failure.EXPLICIT,
    40005: Failure.TOO_LARGE,
    50013: Failure.NO_FILES,
    50045: Failure.TOO_LARGE,
    400001: Failure.UPLOADS_LIMITED,
}
_ARCHIVED_THREAD, _TOO_LARGE = 50083, 413
_CAUSES: dict[Failure, DeliveryFault] = {
    Failure.FORBIDDEN: "permission",
    Failure.NO_CHANNEL: "deleted",
    Failure.REJECTED: "blocked",
    Failure.NO_ACCESS: "access",
    Failure.NOT_IN_THREAD: "thread",
    Failure.NOT_IN_VOICE: "voice",
    Failure.LOCKED_THREAD: "locked",
    Failure.DENIED: "denied",
    Failure.AUTOMOD: "automod",
    Failure.BUG: "bug",
}
_CAUSES_FOR_FILES: dict[Failure, DeliveryFault] = {
    Failure.NO_FILES: "attaching",
    Failure.UPLOADS_LIMITED: "uploads",
    Failure.EXPLICIT: "explicit",
    Failure.TOO_LARGE: "size",
    Failure.TEMPORARY: "network",
}


def cause_of(kind: Failure) -> DeliveryFault:
    """What people are told, of a failure that holds the mail or is announced."""
    return _CAUSES[kind]


def cause_for_files(kind: Failure) -> DeliveryFault:
    return _CAUSES_FOR_FILES.get(kind, "file")


def is_temporary(error: BaseException) -> bool:
    if isinstance(error, discord.HTTPException):
        return (
            error.status in (401, 429) or error.status >= 500 or error.code == _OPENING_DMS_TOO_FAST
        )
    return isinstance(error, NETWORK_ERRORS)


def is_worth_retrying(result: object) -> bool:
    """For whatever a call gave, be it an answer or a failure."""
    return isinstance(result, Failed) and result.kind is Failure.TEMPORARY


def failure_of(error: Exception, *, in_dm: bool, editing: bool = False) -> Failed:
    """For an error from Discord or from the network."""
    detail = faults.describe(error)
    if is_temporary(error):
        return Failed(Failure.TEMPORARY, detail)
    assert isinstance(error, discord.HTTPException)
    if editing and error.code == _ARCHIVED_THREAD:  # A new message wakes the thread.
        return Failed(Failure.START_OVER, detail)
    if known := (_IN_A_DM if in_dm else _IN_A_SERVER).get(error.code):
        return Failed(known, detail)
    if error.status == 403 and error.code < _FIRST_CONTENT_CODE and not in_dm:
        return Failed(Failure.DENIED, detail)
    field = _FIELD.search(error.text)
    return Failed(Failure.REJECTED, f"{detail}, at {field[1]}" if field else detail)


def failure_of_upload(error: Exception) -> Failed:
    """Its text has arrived, so most refusals are about the files, or the way they were sent."""
    detail = faults.describe(error)
    if is_temporary(error):
        return Failed(Failure.TEMPORARY, detail)
    assert isinstance(error, discord.HTTPException)
    otherwise = Failure.TOO_LARGE if error.status == _TOO_LARGE else Failure.REJECTED
    return Failed(_FOR_AN_UPLOAD.get(error.code, otherwise), detail)
