"""The time limit counts the wait for an answer and nothing else."""

import asyncio

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as Server

from bot import legacy
from bot.base import timeouts

LIMIT = 1


async def answer(request):
    response = web.StreamResponse()
    if request.path != "/silent":
        await response.prepare(request)
    if request.path != "/prompt":
        await asyncio.Event().wait()
    return response


@pytest.fixture
async def address(monkeypatch):
    monkeypatch.setattr(timeouts, "SECONDS", LIMIT)
    app = web.Application()
    app.router.add_get("/{manner}", answer)
    async with Server(app, host="127.0.0.1") as server:
        yield server.make_url


def client(way):
    if way == "connector":
        return aiohttp.ClientSession(connector=timeouts.Connector())
    return aiohttp.ClientSession(trace_configs=[legacy.trace()])


@pytest.mark.parametrize("way", ["connector", "trace"])
async def test_a_wait_between_two_requests_is_not_counted_and_the_second_is_limited(address, way):
    answers = []

    async def as_after_a_429(session):
        for manner in ("/prompt", "/silent"):
            async with session.get(address(manner)) as response:
                await response.read()
                await asyncio.sleep(LIMIT * 1.2)
                answers.append(response.status)

    async with client(way) as session:
        with pytest.raises(TimeoutError):
            async with timeouts.for_each_request():
                await as_after_a_429(session)
    assert answers == [200]


async def test_an_answer_that_stops_half_way_is_limited_too(address):
    async def read(session):
        async with timeouts.for_each_request(), session.get(address("/half")) as response:
            await response.read()

    async with client("connector") as session:
        with pytest.raises(TimeoutError):
            await read(session)
