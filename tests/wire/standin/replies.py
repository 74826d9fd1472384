"""The bot's answers to an interaction: the first response, edits of it, and follow-ups."""

import asyncio
import time
from dataclasses import dataclass, field

from aiohttp import web

from tests import limits
from tests.wire.standin import messages
from tests.wire.standin.answers import Refused, answer
from tests.wire.standin.doubts import Doubt

COMMAND, PRESS, SUBMISSION = 2, 3, 5
MESSAGE, THINKING, DEFERRED_UPDATE, UPDATE, FORM = 4, 5, 6, 7, 9


@dataclass
class Asked:
    """One interaction, and what became of it."""

    payload: dict
    user: int
    channel: int
    source: int = 0
    """The message whose control was used."""
    sent_at: float = field(default_factory=time.perf_counter)
    first_response: int = 0
    acknowledged_after: float = 0
    expired: bool = False
    answered: asyncio.Event = field(default_factory=asyncio.Event)
    """Set, after `took` seconds, by the first thing to read. A deferral is not that."""
    took: float = 0
    original: int = 0
    written: dict = field(default_factory=dict)
    """The messages that it made or changed, by id, as it left them."""
    body: dict | None = None
    """The last of those, or its form."""

    @property
    def files(self):
        shown = map(messages.files_of, self.written.values())
        return {name: content for files in shown for name, content in files.items()}

    async def text(self, patience=15):
        """Of all its messages so far, once there is one."""
        await asyncio.wait_for(self.answered.wait(), patience)
        return "\n".join(b.get("content") or messages.text_of(b) for b in self.written.values())

    async def file(self, patience=15):
        """A name and bytes. It may come in a later message than the text."""
        async with asyncio.timeout(patience):
            while not self.files:  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        return next(iter(self.files.items()))

    def show(self, body):
        self.body = body
        if not self.answered.is_set():
            self.took = time.perf_counter() - self.sent_at
            self.answered.set()


class Replies:
    def __init__(self, discord):
        self.discord = discord

    def routes(self):
        webhook = "/webhooks/{application}/token{id}"
        return [
            web.post("/interactions/{id}/{token}/callback", self._callback),
            web.post(webhook, self._follow_up),
            web.get(webhook + "/messages/{message}", self._fetch),
            web.patch(webhook + "/messages/{message}", self._edit),
            web.delete(webhook + "/messages/{message}", self._delete),
        ]

    def _asked(self, request):
        return self.discord.asked[int(request.match_info["id"])]

    def _write(self, asked, number, change, uploads):
        asked.written[number] = self.discord.write(asked.channel, number, change, uploads)
        asked.show(asked.written[number])

    async def _callback(self, request):
        discord, asked = self.discord, self._asked(request)
        response, uploads = await discord.read(request, asked.channel)
        if asked.first_response:
            raise Refused(400, 40060)
        took = time.perf_counter() - asked.sent_at
        if took > discord.reply_deadline:
            discord.expired += not asked.expired
            asked.expired = True
            raise Refused(404, 10062)
        kind = response["type"]
        if uploads:
            discord.doubt(Doubt.FILE_IN_FIRST_RESPONSE)
        asked.original = self._respond(asked, kind, response.get("data") or {}, uploads)
        asked.first_response, asked.acknowledged_after = kind, took
        result = {"interaction": {"id": asked.payload["id"], "type": asked.payload["type"]}}
        if kind in (MESSAGE, UPDATE) and not discord.terse:
            message = discord.payload_of(asked.channel, asked.original)
            result["interaction"]["response_message_id"] = message["id"]
            result["resource"] = {"type": kind, "message": message}
        return answer(result)

    def _respond(self, asked, kind, data, uploads):
        """Gives the message that is the original response from now on."""
        discord, is_submission = self.discord, asked.payload["type"] == SUBMISSION
        if kind == FORM:
            discord.forbid(limits.form_faults(data) + ["a form after a form"] * is_submission)
            asked.show(data)
            return asked.source
        if kind in (UPDATE, DEFERRED_UPDATE):
            discord.forbid(["an update of no message"] * (not asked.source))
            if is_submission:
                discord.doubt(Doubt.UPDATE_FROM_FORM)
            if kind == UPDATE:
                self._write(asked, self._standing(asked, asked.source), data, uploads)
            return asked.source
        number = discord.snowflake()
        if kind == THINKING:
            flags = data.get("flags", 0) & messages.EPHEMERAL | messages.LOADING
            discord.keep(asked.channel, number, {"flags": flags, "files": []})
        else:
            self._write(asked, number, data, uploads)
        return number

    def _standing(self, asked, number):
        if self.discord.find(asked.channel, number) is None:
            raise Refused(404, 10008)
        return number

    def _check_token(self, asked):
        if not asked.first_response:
            raise Refused(404, 10015)
        if asked.first_response == FORM:
            self.discord.doubt(Doubt.REPLY_AFTER_FORM)

    def _named(self, asked, request):
        self._check_token(asked)
        name = request.match_info["message"]
        if name != "@original" and int(name) not in asked.written:
            raise Refused(404, 10008)
        return self._standing(asked, asked.original if name == "@original" else int(name))

    async def _follow_up(self, request):
        discord, asked = self.discord, self._asked(request)
        change, uploads = await discord.read(request, asked.channel)
        self._check_token(asked)
        # As documented: while the reply is still loading, a follow-up is an edit of it.
        original = discord.find(asked.channel, asked.original)
        is_loading = original and original["flags"] & messages.LOADING
        number = asked.original if is_loading else discord.snowflake()
        self._write(asked, number, change, uploads)
        return answer(discord.payload_of(asked.channel, number))

    async def _fetch(self, request):
        asked = self._asked(request)
        return answer(self.discord.payload_of(asked.channel, self._named(asked, request)))

    async def _edit(self, request):
        asked = self._asked(request)
        change, uploads = await self.discord.read(request, asked.channel)
        number = self._named(asked, request)
        self._write(asked, number, change, uploads)
        return answer(self.discord.payload_of(asked.channel, number))

    async def _delete(self, request):
        asked = self._asked(request)
        self.discord.remove(asked.channel, self._named(asked, request))
        return web.Response(status=204)
