"""A simulated server with the real bot in it, and people who type and tap as users do."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import simcord
from simcord.components import walk_components
from simcord.results import InteractionResult, ResponseMessage

from bot.app import FriendComputer, create_bot
from bot.cards.messages import CONTINUED
from bot.files.transcript import without_markup
from bot.settings import Settings
from rules.kernel.dice import Dice


class Shown:
    """A message as it now stands."""

    def __init__(self, message: ResponseMessage) -> None:
        self.message = message

    @property
    def parts(self) -> Iterator[dict[str, Any]]:
        return iter(walk_components(self.message.components))

    @property
    def markdown(self) -> str:
        return "\n".join(part["content"] for part in self.parts if "content" in part)

    @property
    def text(self) -> str:
        return without_markup(self.markdown)

    @property
    def buttons(self) -> list[str]:
        return [part["label"] for part in self.parts if "label" in part]


class Typed(Shown):
    """A message that a person typed in their DM."""

    def __init__(self, env: simcord.Env, channel: int, message: int) -> None:
        self._stored = env.backend.get_message(channel, message)
        super().__init__(ResponseMessage(env, self._stored))

    @property
    def markdown(self) -> str:
        return self._stored.content

    @property
    def received(self) -> bool:
        """Whether the bot has added its ✅."""
        return self._stored.reaction_for("✅") is not None


class Response:
    """What came back from one interaction."""

    def __init__(self, result: InteractionResult, in_dm: bool) -> None:
        self.result = result
        self.in_dm = in_dm

    @property
    def shown(self) -> Shown:
        assert self.result.response, "the bot gave no message"
        return self.messages[-1]

    @property
    def messages(self) -> list[Shown]:
        """The answer, however long. After a menu, the first response only redraws that."""
        sent = [Shown(each) for each in (self.result.response, *self.result.followups) if each]
        return sent[1:] if sent[1:] and not sent[0].markdown.endswith(CONTINUED) else sent

    @property
    def text(self) -> str:
        return "\n".join(shown.text for shown in self.messages)


class Person:
    def __init__(self, room: "Room", member: simcord.MemberActor) -> None:
        self.room = room
        self.member = member
        self.name = member.name
        self.interactions = 0

    @property
    def dms(self) -> list[Shown]:
        """What the bot sent. What they typed there is left out."""
        return self.room.messages(self.member.user.dm_channel)

    @property
    def sees(self) -> list[Shown]:
        """The channel, private replies included."""
        return self.room.messages(self.room.channel, self)

    def _actor(self, in_dm: bool) -> simcord.MemberActor | simcord.UserHandle:
        self.interactions += 1
        return self.member.user if in_dm else self.member

    async def do(self, command: str, /, **options: Any) -> Response:
        return await self.do_in(self.room.channel, command, **options)

    async def do_in(
        self, channel: simcord.ChannelHandle, command: str, /, **options: Any
    ) -> Response:
        self.interactions += 1
        if channel.guild is None:
            return Response(await self.member.user.slash(command, **options), in_dm=True)
        return Response(await self.member.slash(channel, command, **options), in_dm=False)

    async def type(self, text: str, reply_to: Shown | None = None, **parts: Any) -> Typed:
        """Send the bot a DM. `parts` are SimCord's, such as `attachments`."""
        if reply_to:
            parts["reference"] = {"message_id": str(reply_to.message.id)}
        sent = await self._actor(in_dm=True).send_dm(text, **parts)
        return Typed(self.room.env, sent.channel.id, sent.id)

    def _find(self, key: str, start: str, on: Shown | Response | None) -> tuple[Shown, Any] | None:
        among = (
            (on.messages if isinstance(on, Response) else [on]) if on else [*self.sees, *self.dms]
        )
        for shown in sorted(among, key=lambda each: -each.message.id):
            found = [part for part in shown.parts if part.get(key, "").startswith(start)]
            if found:
                return shown, min(found, key=lambda part: part[key] != start)
        return None

    def can_press(self, label: str, on: Shown | Response | None = None) -> bool:
        return self._find("label", label, on) is not None

    def _is_dm(self, shown: Shown) -> bool:
        return shown.message.channel_id == self.member.user.dm_channel.id

    async def press(self, label: str, on: Shown | Response | None = None) -> Response:
        """The button whose label begins so, on that message or the newest that has one."""
        found = self._find("label", label, on)
        assert found, f"{self.name} sees no button {label!r}"
        shown, button = found
        in_dm = self._is_dm(shown)
        return Response(
            await self._actor(in_dm).click(shown.message, custom_id=button["custom_id"]), in_dm
        )

    async def choose(self, menu: str, label: str, on: Shown | Response | None = None) -> Response:
        found = self._find("placeholder", menu, on)
        assert found, f"{self.name} sees no menu {menu!r}"
        shown, select = found
        in_dm, values = self._is_dm(shown), [_value(select, label)]
        result = await self._actor(in_dm).select(
            shown.message, values, custom_id=select["custom_id"]
        )
        return Response(result, in_dm)

    async def fill(self, opened: Response, /, **answers: Any) -> Response:
        """Submit a form. A list takes the start of a label, and an upload a name and bytes."""
        form = opened.result.modal
        assert form, f"no form opened: {opened.text}"
        values: dict[str, Any] = {}
        for control in (label["component"] for label in form["components"]):
            answer = answers.pop(control["custom_id"], None)
            if "min_values" in control and "options" not in control:
                values[control["custom_id"]] = [answer] if answer else []
            elif "options" not in control:
                values[control["custom_id"]] = (
                    control.get("value", "") if answer is None else answer
                )
            elif answer is None:
                values[control["custom_id"]] = [
                    o["value"] for o in control["options"] if o["default"]
                ]
            else:
                labels = [answer] if isinstance(answer, str) else answer
                values[control["custom_id"]] = [_value(control, label) for label in labels]
        assert not answers, f"the form has no field {answers}"
        return Response(
            await self._actor(opened.in_dm).submit_modal(opened.result, values), opened.in_dm
        )


def _value(select: dict[str, Any], label: str) -> str:
    found = [option["value"] for option in select["options"] if option["label"].startswith(label)]
    assert found, f"no option {label!r}"
    return str(found[0])


class Room:
    person_type = Person

    def __init__(self, env: simcord.Env, bot: FriendComputer, settings: Settings) -> None:
        self.env = env
        self.bot = bot
        self.settings = settings
        self.guild = env.create_guild("Alpha Complex")
        self.channel = self.guild.create_text_channel("mission")

    def person(self, name: str, **membership: Any) -> Person:
        return self.person_type(
            self, self.guild.add_member(self.env.create_user(name), **membership)
        )

    def messages(self, channel: simcord.ChannelHandle, viewer: Person | None = None) -> list[Shown]:
        """The bot's own."""
        backend = self.env.backend
        everyones = backend.messages.get(channel.id, {}).values()
        stored = [m for m in everyones if m.author_id == backend.bot_user.id]
        viewer_id = viewer.member.id if viewer else None
        return [Shown(ResponseMessage(self.env, m)) for m in stored if m.visible_to(viewer_id)]

    @property
    def public(self) -> list[Shown]:
        return self.messages(self.channel)

    async def restart(self, down_for: float = 0) -> None:
        """A new bot on the same file."""
        old, self.bot = self.bot, create_bot(self.settings, self.bot.dice)
        await old.close()
        await self.env.advance_time(down_for)
        await self.env.restart_bot(self.bot)


@asynccontextmanager
async def open_room(database: Path, dice: Dice | None = None) -> AsyncIterator[Room]:
    settings = Settings(database=database)
    bot, room = create_bot(settings, dice), None
    env = simcord.Env(bot)
    env.backend.bot_user.name = "Friend Computer"
    try:
        await env.start()
        room = Room(env, bot, settings)
        await env.settle()
        yield room
    finally:
        await env.shutdown()
        # SimCord never closes a bot, and an open database would keep the process alive.
        await (room.bot if room else bot).close()
    env.raise_errors()
