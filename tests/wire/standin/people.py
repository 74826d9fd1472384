"""Somebody in front of the stand-in, who presses what is lowest on their screen."""

from tests.wire.payloads import DM_OFFSET
from tests.wire.standin.messages import files_of, text_of
from tests.wire.standin.world import until


class Person:
    """In one place: the channel, where they see their own private replies, or their DM."""

    def __init__(self, discord, user, channel=None):
        self.discord, self.user, self.channel = discord, user, channel or user + DM_OFFSET

    def sees(self):
        """By id, oldest first. In a channel, the public messages are left out."""
        discord, channel = self.discord, self.channel
        own = (a for a in discord.asked.values() if (a.user, a.channel) == (self.user, channel))
        private = discord.private[channel]
        seen = {n: private[n] for asked in own for n in asked.written if n in private}
        seen |= discord.channels[channel] if channel == self.user + DM_OFFSET else {}
        return dict(sorted(seen.items()))

    def latest(self, text):
        return next((b for b in reversed(self.sees().values()) if text in text_of(b)), {})

    async def finds(self, text, picture=None, patience=20):
        """Wait for a card with this text, and for this picture on it or anywhere below it."""

        def is_there():
            has_picture = picture is None
            for body in reversed(self.sees().values()):
                has_picture = has_picture or picture in files_of(body).values()
                if text in text_of(body):
                    return has_picture
            return False

        await until(is_there, patience)

    async def do(self, command, **options):
        return await self.discord.slash(self.user, self.channel, command, **options)

    async def press(self, label):
        """A button or menu option, by the start of its label."""
        return await self.discord.use(
            self.user, self.channel, self.sees(), lambda each: each.startswith(label)
        )
