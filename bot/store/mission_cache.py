"""Reading missions off the event loop, with the last used kept in memory."""

from bot.base.long_work import in_thread
from bot.base.recent import Recent
from rules.base.replies import Refusal
from rules.kernel.shelf import ParsedMission
from rules.missions.document.model import Document
from rules.missions.document.reader import read_mission
from rules.reading.pack.schema import Pack

_CACHED_MISSIONS = 32


def reading_of(source: str, pack: Pack) -> Document | Refusal:
    try:
        return read_mission(source, pack)
    except Refusal as refusal:
        return refusal.with_traceback(None)


class MissionCache:
    def __init__(self) -> None:
        self._read: Recent[ParsedMission, Document | Refusal] = Recent(_CACHED_MISSIONS)

    async def answer(self, query: ParsedMission, pack: Pack) -> Document | Refusal:
        found = self._read.get(query) or await in_thread(reading_of, query.source, pack)
        self._read.put(query, found)
        return found
