"""Messages put straight into the simulated channel for one person. The bot never hears of them."""

from collections import Counter
from collections.abc import Sequence
from copy import deepcopy
from typing import Any

import discord
from simcord.backend.models import Message
from simcord.backend.serializers import user_payload

from bot.simulated.room import Person, Room, Shown

_FLAGS = discord.MessageFlags(ephemeral=True, components_v2=True).value


def show(reader: Person, sender: str, components: list[dict[str, Any]]) -> Message:
    backend = reader.room.env.backend
    message = Message(
        id=backend.snowflake(),
        channel_id=reader.room.channel.id,
        author_id=backend.bot_user.id,
        author_name=sender,
        timestamp=backend.now_iso(),
        flags=_FLAGS,
        components=components,
        # SimCord shows a private message to the user of the interaction that it answers.
        interaction_metadata={
            "id": str(backend.snowflake()),
            "type": discord.InteractionType.component.value,
            "user": user_payload(backend.get_user(reader.member.id)),
            "authorizing_integration_owners": {},
        },
    )
    backend.messages[message.channel_id][message.id] = message
    return message


def remove(room: Room, message: int) -> None:
    room.env.backend.delete_message(room.channel.id, message)


class DmCopies:
    """The page shows one channel, so each DM from now on is copied there, buttons and all."""

    def __init__(self, people: Sequence[Person]) -> None:
        self._people = people
        self._earlier = {dm.message.id for person in people for dm in person.dms}
        self._copies: dict[Person, dict[int, Message]] = {person: {} for person in people}
        self.unread: Counter[Person] = Counter()

    def original(self, reader: Person, copy: int | None) -> Shown | None:
        copies = self._copies[reader]
        originals = {copies[dm.message.id].id: dm for dm in reader.dms if dm.message.id in copies}
        return originals.get(copy or 0)

    def catch_up(self) -> None:
        for person in self._people:
            stored = person.room.env.backend.messages.get(person.member.user.dm_channel.id, {})
            copies = self._copies[person]
            for deleted in copies.keys() - stored.keys():
                remove(person.room, copies.pop(deleted).id)
            for dm in stored.values():
                if dm.id in self._earlier or dm.is_ephemeral:
                    continue
                is_theirs = dm.author_id == person.member.id
                if dm.id not in copies:
                    sender = f"📬 DM {'from' if is_theirs else 'to'} {person.name}"
                    copies[dm.id] = show(person, sender, [])
                    self.unread[person] += not is_theirs
                copies[dm.id].components = deepcopy(dm.components) or _as_text(dm)
                copies[dm.id].attachments = deepcopy(dm.attachments)


def _as_text(dm: Message) -> list[dict[str, Any]]:
    """With its reactions, which a private message cannot have."""
    text = "\n".join([dm.content, *(reaction.emoji for reaction in dm.reactions)])
    return [{"type": discord.ComponentType.text_display.value, "id": 1, "content": text}]
