"""The stand-in as a test sees it: what people do there, and what they then find."""

import asyncio
from collections import defaultdict
from contextlib import AsyncExitStack, asynccontextmanager

from tests.wire import payloads
from tests.wire.standin.doubts import STRICT
from tests.wire.standin.gateway import Gateway
from tests.wire.standin.messages import parts_of
from tests.wire.standin.replies import COMMAND, FORM, PRESS, SUBMISSION, Asked
from tests.wire.standin.server import Server
from tests.wire.standin.store import Store
from tests.wire.standin.uplink import Uplink

_BUTTON, _MENU, _TEXT_INPUT, _LABEL, _UPLOAD = 2, 3, 4, 18, 19


class StandIn(Store):
    def __init__(self, *, strict=False):
        super().__init__(STRICT if strict else ())
        self.gateway, self.uplink = Gateway(), None
        self.faults, self.rate_limited, self.reply_deadline = [], False, 3
        self.pushes, self.nonces = defaultdict(list), {}
        self.typed, self.marks = {}, defaultdict(list)
        """What people typed in their DMs, and the bot's reactions, by message."""
        self.places, self.joined_threads = {}, set()
        """`places` has what an interaction says of a channel that is not an ordinary one."""
        self.asked, self.calls, self.expired = {}, defaultdict(int), 0
        self.offered = {}
        """People's uploads, until the bot fetches them."""

    @classmethod
    @asynccontextmanager
    async def listening(cls, *, uplink=None, **options):
        """`uplink` is in bits a second. Without it the bot connects directly."""
        self = cls(**options)
        async with AsyncExitStack() as stack:
            port = await stack.enter_async_context(Server(self).listening())
            if uplink:
                self.uplink = Uplink(uplink)
                port = await stack.enter_async_context(self.uplink.leading_to(port))
            self.url = f"http://127.0.0.1:{port}"
            self.gateway.url = f"ws://127.0.0.1:{port}/gateway"
            yield self

    async def _interact(self, kind, user, channel, data, source=0):
        number = self.snowflake()
        payload = payloads.interaction(
            number, kind, user, channel, data, files=channel not in self.no_files
        )
        if source:
            payload["message"] = self.payload_of(channel, source)
        asked = Asked(payload | self.places.get(channel, {}), user, channel, source)
        self.asked[number] = asked
        await self.gateway.dispatch("INTERACTION_CREATE", asked.payload)
        return asked

    def _offer(self, name, content):
        number = self.snowflake()
        self.offered[number] = content
        return payloads.attachment(number, name, len(content), self.url)

    async def slash(self, user, channel, command, /, **options):
        """A file is a name and bytes."""
        given = {key: self._offer(*v) if isinstance(v, tuple) else v for key, v in options.items()}
        data = payloads.command(command, given)
        return await self._interact(COMMAND, user, channel, data)

    async def type(self, user, text):
        """In their DM. Gives the message's id."""
        number = self.snowflake()
        message = payloads.message(number, user + payloads.DM_OFFSET, {"content": text})
        self.typed[number] = message | {"author": payloads.user(user)}
        await self.gateway.dispatch("MESSAGE_CREATE", self.typed[number])
        return number

    async def use(self, user, channel, numbers, matches):
        """The button or menu option whose label matches, in the last of these messages with one."""
        seen = []
        for number in reversed(list(numbers)):
            for label, data in _controls(self.find(channel, number) or {}):
                if matches(label):
                    return await self._interact(PRESS, user, channel, data, number)
                seen.append(label)
        raise LookupError(f"No such control among {seen}")

    async def press(self, asked, label):
        """A button or menu option of a reply as it now stands, by the start of its label."""
        return await self.use(
            asked.user, asked.channel, asked.written, lambda each: each.startswith(label)
        )

    async def click(self, user, channel, label):
        """The latest button or menu option in a channel or DM that has exactly this label."""
        return await self.use(user, channel, self.channels[channel], label.__eq__)

    async def submit(self, asked, /, **values):
        """The form that it opened. Fields are named by id, and the others stay as they opened.

        A menu takes a list of its options' labels, or of their starts; an upload a name and bytes.
        """
        text = await asked.text()
        assert asked.first_response == FORM, text
        fields, files = [], {}
        for control in (label["component"] for label in asked.body["components"]):
            given = values.pop(control["custom_id"], None)
            if control["type"] == _TEXT_INPUT:
                filled = {"value": control.get("value", "") if given is None else given}
            elif control["type"] == _UPLOAD:
                offered = [self._offer(*given)] if given else []
                files |= {file["id"]: file for file in offered}
                filled = {"values": [file["id"] for file in offered]}
            else:
                filled = {"values": _picked(control["options"], given)}
            filled |= {"type": control["type"], "custom_id": control["custom_id"]}
            fields.append({"type": _LABEL, "component": filled})
        assert not values, f"The form has only {[f['component']['custom_id'] for f in fields]}"
        data = {"custom_id": asked.body["custom_id"], "components": fields}
        data |= {"resolved": {"attachments": files}} if files else {}
        return await self._interact(SUBMISSION, asked.user, asked.channel, data, asked.source)


def _controls(body):
    """Each label, and what Discord tells the bot when it is chosen."""
    for part in parts_of(body):
        data = {"component_type": part["type"], "custom_id": part.get("custom_id")}
        if part["type"] == _BUTTON:
            yield part["label"], data
        elif part["type"] == _MENU:
            yield from ((o["label"], data | {"values": [o["value"]]}) for o in part["options"])


def _picked(options, labels):
    if labels is None:
        return [option["value"] for option in options if option.get("default")]
    by_label = {option["label"]: option["value"] for option in options}
    found = [next((v for k, v in by_label.items() if k.startswith(s)), None) for s in labels]
    assert None not in found, f"The menu has only {list(by_label)}"
    return found


async def until(condition, patience=20):
    async with asyncio.timeout(patience):
        while not condition():  # noqa: ASYNC110 - the state belongs to another process
            await asyncio.sleep(0.01)
