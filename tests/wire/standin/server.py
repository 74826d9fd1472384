"""Listening on loopback, logging the bot in, and the faults that a test asks for."""

import asyncio
import re
from contextlib import asynccontextmanager
from dataclasses import dataclass

from aiohttp import web

from tests.wire import payloads
from tests.wire.standin.answers import Refused, answer, error, too_many
from tests.wire.standin.channels import Channels
from tests.wire.standin.replies import Replies

TOKEN = "stand.in.token"  # noqa: S105


@dataclass
class Fault:
    """`kind` is a status, (status, code), "reset", "hang", "lost": done but not answered,
    "slow": done after `wait`, or "late": done at once and answered after `wait`.
    """

    path: str
    kind: object
    times: int = 1
    method: str = ""
    wait: float = 0.3
    everywhere: bool = False
    """For a 429."""
    only_uploads: bool = False

    def applies_to(self, request):
        right_method = self.method in ("", request.method)
        right_body = not self.only_uploads or request.content_type == "multipart/form-data"
        return self.times and right_method and right_body and re.search(self.path, request.path)


async def _handle(request, handler):
    try:
        return await handler(request)
    except Refused as refusal:
        return error(*refusal.args)
    except ConnectionResetError:  # The bot gave up in the middle of an upload.
        return error(400)


class Server:
    def __init__(self, discord):
        self.discord, self._closing = discord, asyncio.Event()

    @web.middleware
    async def _faults(self, request, handler):
        fault = next((f for f in self.discord.faults if f.applies_to(request)), None)
        if fault is None:
            return await _handle(request, handler)
        fault.times -= 1
        if fault.kind in ("slow", "late"):
            await asyncio.sleep(fault.wait * (fault.kind == "slow"))
            response = await _handle(request, handler)
            await asyncio.sleep(fault.wait * (fault.kind == "late"))
            return response
        if fault.kind == "hang":
            await self._closing.wait()
        elif fault.kind == "lost":
            await _handle(request, handler)
        elif fault.kind == 429:
            return too_many(fault.wait, everywhere=fault.everywhere)
        elif fault.kind != "reset":
            return error(*fault.kind) if isinstance(fault.kind, tuple) else error(fault.kind)
        if request.transport:
            request.transport.abort()
        return error(500)

    async def _me(self, request):
        known = request.headers.get("Authorization") == f"Bot {TOKEN}"
        return answer(payloads.BOT) if known else error(401)

    async def _attachment(self, request):
        return web.Response(body=self.discord.offered.pop(int(request.match_info["id"])))

    def _routes(self):
        def always(body):
            async def handler(_):
                return answer(body())

            return handler

        gateway = self.discord.gateway
        sessions = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return [
            web.get("/gateway", gateway.serve),
            web.get("/attachments/{id}/{name}", self._attachment),
            web.get("/users/@me", self._me),
            web.get("/oauth2/applications/@me", always(payloads.application)),
            web.get(
                "/gateway/bot",
                always(lambda: {"url": gateway.url, "shards": 1, "session_start_limit": sessions}),
            ),
            web.put("/applications/{id}/commands", always(list)),
            *Channels(self.discord).routes(),
            *Replies(self.discord).routes(),
        ]

    @asynccontextmanager
    async def listening(self):
        """Gives its port."""
        app = web.Application(middlewares=[self._faults])
        app.add_routes(self._routes())
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.2)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()
        try:
            yield runner.addresses[0][1]
        finally:
            self._closing.set()
            await runner.cleanup()
