"""A small Discord on loopback. It enforces the reply deadline, sizes, nonces and rate limits."""

import asyncio
import json
import re
import time
from collections import defaultdict
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from aiohttp import web

from tests import limits
from tests.wire import messages, payloads
from tests.wire.gateway import Gateway

TOKEN = "stand.in.token"  # noqa: S105
DM_OFFSET = 10**9
"""A user's DM channel is their id plus this."""
REPLY_DEADLINE, NONCE_WINDOW = 3, 300
EPHEMERAL = 1 << 6
_DISCORD_EPOCH = 1_420_070_400_000


def answer(body, status=200, headers=None):
    # discord.py reads JSON only under exactly this content type.
    headers = {"Content-Type": "application/json", "Via": "1.1 stand-in", **(headers or {})}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


def error(status, code):
    return answer({"message": "Refused by the stand-in", "code": code}, status)


def too_many(wait, *, everywhere=False):
    return answer({"message": "Rate limited", "retry_after": wait, "global": everywhere}, 429)


def text_of(body):
    return "\n".join(
        p["content"] for p in limits.walk(body.get("components", [])) if "content" in p
    )


@dataclass
class Fault:
    """`kind` is a status, (status, code), "reset", "hang", or "lost": done but not answered."""

    path: str
    kind: object
    times: int = 1
    method: str = ""
    wait: float = 0.3
    """For a 429, as is `everywhere`."""
    everywhere: bool = False

    def applies_to(self, request):
        right_method = self.method in ("", request.method)
        return self.times and right_method and re.search(self.path, request.path)


@dataclass
class Asked:
    """One interaction, and what became of it."""

    payload: dict
    sent_at: float = field(default_factory=time.perf_counter)
    first_response: int = 0
    took: float = 0
    body: dict | None = None
    files: dict = field(default_factory=dict)
    answered: asyncio.Event = field(default_factory=asyncio.Event)

    async def text(self, patience=15):
        await asyncio.wait_for(self.answered.wait(), patience)
        return text_of(self.body)


class Window:
    """At most `limit` calls in each period, counted from the period's first."""

    def __init__(self, limit, period):
        self.limit, self.period, self.used, self.ends = limit, period, 0, 0

    def admit(self):
        now = time.perf_counter()
        if now >= self.ends:
            self.used, self.ends = 0, now + self.period
        self.used += 1
        return self.used <= self.limit, self.ends - now


class StandIn:
    def __init__(self):
        self.url, self.gateway = "", Gateway()
        self.faults, self.violations = [], []
        self.channels, self.pushes = defaultdict(dict), defaultdict(list)
        self.typed, self.marks = {}, defaultdict(list)
        """What people typed in their DMs, and the bot's reactions, by message."""
        self.rejects = None
        """Given a message, the status and code with which to refuse it, if any."""
        self.places, self.joined_threads = {}, set()
        """`places` has what an interaction says of a channel that is not an ordinary one."""
        self.asked, self.calls, self.expired = {}, defaultdict(int), 0
        self.rate_limited, self.check_sizes = False, True
        self.nonces, self._last_id, self._closing = {}, 0, asyncio.Event()
        self._attachments = {}
        self._everywhere, self._windows = Window(50, 1), defaultdict(lambda: Window(5, 5))

    def snowflake(self):
        self._last_id = max(self._last_id + 1, (int(time.time() * 1000) - _DISCORD_EPOCH) << 22)
        return self._last_id

    def received(self, channel, number, body):
        self.channels[channel][number] = body

    def texts(self, channel):
        return "\n".join(text_of(body) for body in self.channels[channel].values())

    def plain(self, channel):
        """The messages that are not cards."""
        return [body["content"] for body in self.channels[channel].values() if body.get("content")]

    async def _interact(self, kind, user, channel, data, **extra):
        number = self.snowflake()
        payload = payloads.interaction(number, kind, user, channel, data)
        asked = Asked(payload | self.places.get(channel, {}) | extra)
        self.asked[number] = asked
        await self.gateway.dispatch("INTERACTION_CREATE", asked.payload)
        return asked

    async def slash(self, user, channel, command, /, **options):
        """`file` is a name and bytes."""
        attachment = None
        if "file" in options:
            number, (name, content) = self.snowflake(), options.pop("file")
            self._attachments[number] = content
            attachment = payloads.attachment(number, name, len(content), self.url)
        data = payloads.command(command, options, attachment)
        return await self._interact(2, user, channel, data)

    async def type(self, user, text):
        """In their DM. Gives the message's id."""
        number = self.snowflake()
        message = payloads.message(number, user + DM_OFFSET, {"content": text})
        self.typed[number] = message | {"author": payloads.user(user)}
        await self.gateway.dispatch("MESSAGE_CREATE", self.typed[number])
        return number

    async def press(self, asked, label):
        """A button of a private reply, by the start of its label."""
        parts = limits.walk(asked.body["components"])
        button = next(part for part in parts if part.get("label", "").startswith(label))
        user, channel = int(asked.payload["member"]["user"]["id"]), asked.payload["channel_id"]
        source = payloads.message(self.snowflake(), channel, asked.body | {"flags": EPHEMERAL})
        data = {"component_type": 2, "custom_id": button["custom_id"]}
        return await self._interact(3, user, int(channel), data, message=source)

    async def click(self, user, channel, label):
        number, body, button = next(
            (number, body, part)
            for number, body in reversed(self.channels[channel].items())
            for part in limits.walk(body.get("components", []))
            if part.get("label") == label
        )
        data = {"component_type": 2, "custom_id": button["custom_id"]}
        return await self._interact(
            3, user, channel, data, message=payloads.message(number, channel, body)
        )

    @web.middleware
    async def _faults(self, request, handler):
        fault = next((f for f in self.faults if f.applies_to(request)), None)
        if fault is None:
            return await handler(request)
        fault.times -= 1
        if fault.kind == "hang":
            await self._closing.wait()
        elif fault.kind == "lost":
            await handler(request)
        elif fault.kind == 429:
            return too_many(fault.wait, everywhere=fault.everywhere)
        elif fault.kind != "reset":
            return error(*fault.kind) if isinstance(fault.kind, tuple) else error(fault.kind, 0)
        if request.transport:
            request.transport.abort()
        return error(500, 0)

    def _oversize(self, body):
        faults = limits.message_faults(body["components"]) if self.check_sizes else []
        self.violations += faults
        return error(400, 50035) if faults else None

    async def _me(self, request):
        known = request.headers.get("Authorization") == f"Bot {TOKEN}"
        return answer(payloads.BOT) if known else error(401, 0)

    async def _open_dm(self, request):
        person = int((await request.json())["recipient_id"])
        return answer(
            {"id": str(person + DM_OFFSET), "type": 1, "recipients": [payloads.user(person)]}
        )

    def _limit(self, method, channel):
        """A refusal, or else the headers that tell the bot how much of the bucket is left."""
        allowed, wait = self._everywhere.admit()
        if not allowed:
            return too_many(wait, everywhere=True), None
        window = self._windows[method, channel]
        allowed, wait = window.admit()
        headers = {
            "X-RateLimit-Bucket": method, "X-RateLimit-Limit": str(window.limit),
            "X-RateLimit-Remaining": str(window.limit - window.used),
            "X-RateLimit-Reset-After": f"{wait:.3f}",
        }  # fmt: skip
        return None if allowed else too_many(wait), headers

    async def _message(self, request):
        channel, body = int(request.match_info["channel"]), await messages.body_of(request)
        self.calls[channel] += 1
        refusal, headers = (
            self._limit(request.method, channel) if self.rate_limited else (None, None)
        )
        if refusal is not None:
            return refusal
        if request.method == "PATCH":
            number = int(request.match_info["message"])
            if number not in self.channels[channel]:
                return error(404, 10008)
            return self._store(channel, number, self.channels[channel][number], body, headers)
        nonce = body["nonce"] if body.get("enforce_nonce") else None
        number, when = self.nonces.get(nonce, (0, 0))
        if number and time.perf_counter() - when < NONCE_WINDOW:
            first = self.channels[channel].get(number)
            return answer(payloads.message(number, channel, first)) if first else error(404, 10008)
        number = self.snowflake()
        response = self._store(channel, number, {}, body, headers)
        if response.status == 200:
            self.nonces[nonce or number] = number, time.perf_counter()
            if messages.sounds(body):
                self.pushes[channel].append(body.get("content"))
        return response

    def _store(self, channel, number, before, change, headers):
        body = messages.changed(before, change)
        if faults := messages.faults(before, body, check_sizes=self.check_sizes):
            self.violations += faults
            return error(400, 50035)
        if self.rejects and (refusal := self.rejects(body)):
            return error(*refusal)
        self.received(channel, number, body)
        return answer(payloads.message(number, channel, body), headers=headers)

    async def _delete(self, request):
        channel, number = (int(request.match_info[key]) for key in ("channel", "message"))
        found = self.channels[channel].pop(number, None)
        return web.Response(status=204) if found else error(404, 10008)

    async def _react(self, request):
        number = int(request.match_info["message"])
        if number not in self.typed:
            return error(404, 10008)
        self.marks[number].append(request.match_info["emoji"])
        return web.Response(status=204)

    async def _thread_member(self, request):
        thread = request.match_info["channel"]
        if int(thread) not in self.joined_threads:
            return error(403, 50001)
        return answer(payloads.thread_member(thread))

    async def _attachment(self, request):
        return web.Response(body=self._attachments.pop(int(request.match_info["id"])))

    async def _reply_to(self, request):
        asked = self.asked[int(request.match_info["id"])]
        asked.files = await messages.uploads_of(request)
        return asked, await messages.body_of(request)

    async def _callback(self, request):
        asked, body = await self._reply_to(request)
        if asked.first_response:
            return error(400, 40060)
        took = time.perf_counter() - asked.sent_at
        if took > REPLY_DEADLINE:
            self.expired += 1
            return error(404, 10062)
        if body["type"] in (4, 7) and (refusal := self._oversize(body["data"])) is not None:
            return refusal
        asked.first_response, asked.took = body["type"], took
        if body["type"] != 5:
            asked.body = body.get("data") or {}
            asked.answered.set()
        return answer({"interaction": {"id": asked.payload["id"], "type": asked.payload["type"]}})

    async def _finish_deferred(self, request):
        asked, body = await self._reply_to(request)
        if (refusal := self._oversize(body)) is not None:
            return refusal
        asked.body, asked.took = body, time.perf_counter() - asked.sent_at
        asked.answered.set()
        return answer(payloads.message(self.snowflake(), asked.payload["channel_id"], body))

    async def _withdraw(self, request):
        return web.Response(status=204)

    def _routes(self):
        def always(body):
            async def handler(_):
                return answer(body())

            return handler

        sessions = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return [
            web.get("/gateway", self.gateway.serve),
            web.get("/attachments/{id}", self._attachment),
            web.get("/users/@me", self._me),
            web.get("/oauth2/applications/@me", always(payloads.application)),
            web.get(
                "/gateway/bot",
                always(
                    lambda: {"url": self.gateway.url, "shards": 1, "session_start_limit": sessions}
                ),
            ),
            web.put("/applications/{id}/commands", always(list)),
            web.post("/users/@me/channels", self._open_dm),
            web.post("/channels/{channel}/messages", self._message),
            web.patch("/channels/{channel}/messages/{message}", self._message),
            web.delete("/channels/{channel}/messages/{message}", self._delete),
            web.put("/channels/{channel}/messages/{message}/reactions/{emoji}/@me", self._react),
            web.get("/channels/{channel}/thread-members/{user}", self._thread_member),
            web.post("/interactions/{id}/{token}/callback", self._callback),
            web.patch(
                "/webhooks/{application}/token{id}/messages/@original", self._finish_deferred
            ),
            web.delete("/webhooks/{application}/token{id}/messages/@original", self._withdraw),
        ]

    @classmethod
    @asynccontextmanager
    async def listening(cls):
        self = cls()
        app = web.Application(middlewares=[self._faults], client_max_size=11 * 2**20)
        app.add_routes(self._routes())
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.2)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()
        self.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
        self.gateway.url = self.url.replace("http", "ws") + "/gateway"
        try:
            yield self
        finally:
            self._closing.set()
            await runner.cleanup()


async def until(condition, patience=20):
    async with asyncio.timeout(patience):
        while not condition():  # noqa: ASYNC110 - the state belongs to another process
            await asyncio.sleep(0.01)
