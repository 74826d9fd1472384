"""Each person's DM channel, and whether it took our last message."""

from typing import NamedTuple

from bot.base.recent import Recent
from bot.store.database import Database


class Mailbox(NamedTuple):
    channel: int | None = None
    closed: bool = False


class Mailboxes:
    def __init__(self, database: Database) -> None:
        self._db = database
        self._known: Recent[int, Mailbox] = Recent(4096)

    async def get(self, user: int) -> Mailbox:
        if (known := self._known.get(user)) is None:
            query = "SELECT channel, closed FROM mailboxes WHERE user = ?"
            row = await self._db.read(lambda db: db.execute(query, (user,)).fetchone())
            known = self._known.get(user) or (Mailbox(row[0], bool(row[1])) if row else Mailbox())
            self._known.put(user, known)
        return known

    async def put(self, user: int, mailbox: Mailbox) -> None:
        if mailbox != await self.get(user):
            query = "REPLACE INTO mailboxes VALUES (?, ?, ?)"
            await self._db.write(lambda db: db.execute(query, (user, *mailbox)).close())
            self._known.put(user, mailbox)

    async def forget(self, user: int) -> None:
        query = "DELETE FROM mailboxes WHERE user = ?"
        await self._db.write(lambda db: db.execute(query, (user,)).close())
        self._known.drop(user)
