"""The bot's calls to channels and DMs."""

import time
from collections import defaultdict

from aiohttp import web

from tests.wire import payloads
from tests.wire.standin import messages
from tests.wire.standin.answers import Refused, answer, too_many
from tests.wire.standin.doubts import Doubt

NONCE_WINDOW = 300
_ROOMY = {f"X-RateLimit-{name}": "1000" for name in ("Limit", "Remaining", "Reset-After")}
"""Told of no limit at all, discord.py makes one call of a kind to a channel at a time."""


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


class Channels:
    def __init__(self, discord):
        self.discord = discord
        self._everywhere, self._windows = Window(50, 1), defaultdict(lambda: Window(5, 5))

    def routes(self):
        message = "/channels/{channel}/messages/{message}"
        return [
            web.post("/users/@me/channels", self._open_dm),
            web.post("/channels/{channel}/messages", self._send_or_edit),
            web.patch(message, self._send_or_edit),
            web.get(message, self._fetch),
            web.delete(message, self._delete),
            web.put(message + "/reactions/{emoji}/@me", self._react),
            web.get("/channels/{channel}/thread-members/{user}", self._thread_member),
        ]

    async def _open_dm(self, request):
        return answer(payloads.dm(int((await request.json())["recipient_id"])))

    def _limit(self, method, channel):
        """A refusal, or else the headers that tell the bot how much of the bucket is left."""
        if not self.discord.rate_limited:
            return None, None if self.discord.terse else _ROOMY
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

    def _find(self, request):
        channel, number = (int(request.match_info[key]) for key in ("channel", "message"))
        if number not in self.discord.channels[channel]:
            raise Refused(404, 10008)
        return channel, number

    async def _send_or_edit(self, request):
        discord, channel = self.discord, int(request.match_info["channel"])
        change, uploads = await discord.read(request, channel)
        discord.calls[channel] += 1
        refusal, headers = self._limit(request.method, channel)
        if refusal is not None:
            return refusal
        if request.method == "PATCH":
            _, number = self._find(request)
            discord.write(channel, number, change, uploads)
        else:
            number = self._send(channel, change, uploads)
        return answer(discord.payload_of(channel, number), headers=headers)

    def _send(self, channel, change, uploads):
        discord = self.discord
        nonce = change["nonce"] if change.get("enforce_nonce") else None
        number, when = discord.nonces.get(nonce, (0, 0))
        if number and time.perf_counter() - when < NONCE_WINDOW:
            if number not in discord.channels[channel]:
                raise Refused(404, 10008)
            return number
        sounds = not change.get("flags", 0) & messages.SILENT
        if sounds and not change.get("content"):
            discord.forbid(["a sound with no push text"])
        number = discord.snowflake()
        discord.write(channel, number, change, uploads)
        discord.nonces[nonce or number] = number, time.perf_counter()
        if sounds:
            discord.pushes[channel].append(change["content"])
        return number

    async def _fetch(self, request):
        return answer(self.discord.payload_of(*self._find(request)))

    async def _delete(self, request):
        self.discord.remove(*self._find(request))
        return web.Response(status=204)

    async def _react(self, request):
        number = int(request.match_info["message"])
        if number not in self.discord.typed:
            self._find(request)
        if payloads.is_dm(int(request.match_info["channel"])):
            self.discord.doubt(Doubt.REACTION_IN_DM)
        self.discord.marks[number].append(request.match_info["emoji"])
        return web.Response(status=204)

    async def _thread_member(self, request):
        thread = request.match_info["channel"]
        if int(thread) not in self.discord.joined_threads:
            raise Refused(403, 50001)
        return answer(payloads.thread_member(thread))
