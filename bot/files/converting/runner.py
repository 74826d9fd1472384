"""Running a conversion in a child process, under caps on its time and memory."""

import asyncio
import logging
import os
import sys
import time
from contextlib import suppress
from typing import NamedTuple

import msgspec
import psutil

from bot.files.converting.jobs import Answer, Job
from rules.base.replies import Refusal
from rules.missions.document.model import Bundle

log = logging.getLogger("friend_computer")
_WATCH_SECONDS = 0.05
_GRACE_SECONDS = 5
_NEEDED_BY_PYTHON = ("SYSTEMROOT", "PYTHONHOME", "LD_LIBRARY_PATH")
_NAMES = {"pdf": "PDF", "word": "Word file", "web": "web page"}


class Caps(NamedTuple):
    seconds: float = 60
    memory: int = 512 * 2**20


CAPS = Caps()


async def convert(job: Job, caps: Caps = CAPS) -> Bundle:
    """However this ends, the child has ended too."""
    child = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "bot.files.converting.child"),
        str(caps.seconds + _GRACE_SECONDS),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.DEVNULL,
        env=_environment(),
    )
    talk = asyncio.create_task(child.communicate(msgspec.msgpack.encode(job)))
    deadline = time.monotonic() + caps.seconds
    try:
        while not (await asyncio.wait([talk], timeout=_WATCH_SECONDS))[0]:
            if time.monotonic() > deadline:
                raise _too_much(job, f"takes more than {caps.seconds:g} seconds")
            if _memory_of(child.pid) > caps.memory:
                raise _too_much(job, f"needs more than {caps.memory >> 20} MiB of memory")
    finally:
        with suppress(ProcessLookupError):
            child.kill()
        await asyncio.wait([talk])
    if child.returncode:
        raise _failed(job, f"exit code {child.returncode}")
    answer = msgspec.msgpack.decode(talk.result()[0], type=Answer)
    if answer.bundle is None:
        raise Refusal(answer.refusal) if answer.refusal else _failed(job, answer.fault)
    return answer.bundle


def _environment() -> dict[str, str]:
    """Without the bot's token, or anything else of the host's."""
    kept = {name: os.environ[name] for name in _NEEDED_BY_PYTHON if name in os.environ}
    return {**kept, "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}


def _memory_of(pid: int) -> int:
    """On Windows, a virtual environment's Python only launches the real one, which ends with it."""
    with suppress(psutil.Error):
        child = psutil.Process(pid)
        launched = child.children() if psutil.WINDOWS else []  # It lists every process.
        return sum(each.memory_info().rss for each in (child, *launched))
    return 0


def _too_much(job: Job, cause: str) -> Refusal:
    advice = "Choose fewer with `pages`" if job.kind == "pdf" else "Split it, or remove pictures"
    return Refusal(f"That {_NAMES[job.kind]} {cause} to convert, which is the limit. {advice}.")


def _failed(job: Job, fault: str) -> Refusal:
    log.warning("A %s could not be converted: %s", _NAMES[job.kind], fault)
    return Refusal(
        f"That {_NAMES[job.kind]} could not be read, and may be damaged. Open it, save a new "
        "copy, and send that."
    )
