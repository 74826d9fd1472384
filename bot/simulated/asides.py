"""Messages put straight into the simulated channel for one person. The bot never hears of them."""

from collections import Counter
from collections.abc import Sequence
from copy import deepcopy
from typing import Any

import discord
from simcord.backend.models import Message
from simcord.backend.serializers import user_payload

from bot.simulated.room import Person, Room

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
        self._copies: dict[int, Message] = {}
        self.unread: Counter[Person] = Counter()

    def catch_up(self) -> None:
        standing = {dm.message.id for person in self._people for dm in person.dms}
        for deleted in self._copies.keys() - standing:
            remove(self._people[0].room, self._copies.pop(deleted).id)
        for person in self._people:
            stored = person.room.env.backend.messages.get(person.member.user.dm_channel.id, {})
            for dm in stored.values():
                if dm.id in self._earlier or dm.is_ephemeral or not dm.components:
                    continue
                if dm.id not in self._copies:
                    self._copies[dm.id] = show(person, f"📬 DM to {person.name}", [])
                    self.unread[person] += 1
                copy = self._copies[dm.id]
                copy.components, copy.attachments = deepcopy((dm.components, dm.attachments))
