"""The messages that Discord holds, and the one way in which any call changes them."""

import json
import time
from collections import Counter, defaultdict

from tests.wire import payloads
from tests.wire.standin import doubts, messages
from tests.wire.standin.answers import Refused

_DISCORD_EPOCH = 1_420_070_400_000


class Store:
    def __init__(self, refusing):
        self.url = ""
        self.channels, self.private = defaultdict(dict), defaultdict(dict)
        """By channel and id. `private` has the replies that only one person sees."""
        self.violations = []
        """What the bot sent that Discord is documented to refuse."""
        self.refusing, self.refused = set(refusing), Counter()
        """The `Doubt`s that are refused, and how often each has been."""
        self.rejects = self.rejects_private = None
        """Given a message or a private reply, the status and code to refuse it with, if any."""
        self.no_files = set()
        """The channels in which the bot lacks Attach Files."""
        self.uploads = []
        """Every `Attachment` that arrived whole, even in a request that was then refused."""
        self.terse = False
        """For benchmarks: messages are not checked, and a first response is not given back."""
        self._last_id, self._contents = 0, {}

    def snowflake(self):
        self._last_id = max(self._last_id + 1, (int(time.time() * 1000) - _DISCORD_EPOCH) << 22)
        return self._last_id

    def texts(self, channel):
        return "\n".join(map(messages.text_of, self.channels[channel].values()))

    def plain(self, channel):
        """The messages that are not cards."""
        return [body["content"] for body in self.channels[channel].values() if body.get("content")]

    def files(self, channel):
        """The name and bytes of each that can be seen there."""
        shown = map(messages.files_of, self.channels[channel].values())
        return [file for files in shown for file in files.items()]

    @property
    def uploaded_bytes(self):
        return sum(len(file.content) for file in self.uploads)

    def find(self, channel, number):
        return self.channels[channel].get(number) or self.private[channel].get(number)

    def payload_of(self, channel, number):
        return messages.as_given_back(number, channel, self.find(channel, number), self.url)

    def doubt(self, doubt):
        if doubt in self.refusing:
            self.refused[doubt] += 1
            raise Refused(*doubt.refusal)

    def forbid(self, faults):
        if faults:
            self.violations += faults
            raise Refused(400, 50035)

    async def read(self, request, channel):
        """A request's JSON and files, once its last byte has come."""
        if request.content_type != "multipart/form-data":
            return await request.json(), []
        change, uploads = {}, []
        async for part in await request.multipart():
            chunks = []
            while not part.at_eof():
                chunks.append(await part.read_chunk(2**18))
            content = b"".join(chunks)
            if part.name == "payload_json":
                change = json.loads(content)
            else:
                content = self._contents.setdefault(content, content)  # One copy of each is kept.
                uploads.append(
                    messages.Attachment(self.snowflake(), part.filename, content, channel)
                )
        self.uploads += uploads
        return change, uploads

    def write(self, channel, number, change, uploads):
        """Make a message or edit it, unless that is refused."""
        if uploads and channel in self.no_files:
            raise Refused(403, 50013)
        if any(len(file.content) > payloads.LARGEST_FILE for file in uploads):
            raise Refused(413, 40005)
        before = self.find(channel, number)
        body = messages.changed(before, change, uploads)
        for doubt in doubts.about_message(before, body, uploads) if self.refusing else ():
            self.doubt(doubt)
        if not self.terse:
            self.forbid(messages.faults(body))
        rejects = self.rejects_private if body["flags"] & messages.EPHEMERAL else self.rejects
        if rejects and (refusal := rejects(body)):
            raise Refused(*refusal)
        for file in uploads:
            file.message = number
        self.keep(channel, number, body)
        return body

    def keep(self, channel, number, body):
        if body["flags"] & messages.EPHEMERAL:
            self.private[channel][number] = body
        else:
            self.received(channel, number, body)

    def received(self, channel, number, body):
        self.channels[channel][number] = body

    def remove(self, channel, number):
        for kept in (self.channels, self.private):
            kept[channel].pop(number, None)
