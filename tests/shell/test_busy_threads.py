"""Threads take short turns only while one of them is busy."""

import asyncio
import sys
import threading

import pytest

from bot.base.long_work import in_thread


async def test_short_turns_last_until_the_last_busy_thread_ends_in_whatever_way():
    usual, may_end = sys.getswitchinterval(), [threading.Event(), threading.Event()]

    def fail(when):
        when.wait()
        raise ValueError("unreadable")

    first = asyncio.create_task(in_thread(may_end[0].wait))
    second = asyncio.create_task(in_thread(fail, may_end[1]))
    may_end[0].set()
    await first
    while_busy = sys.getswitchinterval()
    may_end[1].set()
    with pytest.raises(ValueError, match="unreadable"):
        await second
    assert while_busy < usual == sys.getswitchinterval()
