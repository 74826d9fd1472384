"""Changing a game's content."""

from rules.base.action import Action, Lookup, Role
from rules.base.replies import Receipt, Refusal, Reply
from rules.kernel.queries import StoredPack
from rules.kernel.turn import Turn
from rules.reading.pack.schema import Pack
from rules.reading.pack_file.reader import digest, read_pack
from rules.reading.pack_file.writer import PartChange, differences, refuse_unreadable


class CurrentPack(Reply, frozen=True):
    pack: Pack


class PackPreview(Reply, frozen=True):
    pack: Pack
    digest: str
    base: str
    changes: tuple[PartChange, ...]


class ShowPack(Lookup, frozen=True):
    role = Role.GM

    def apply(self, turn: Turn) -> Reply:
        return CurrentPack(turn.pack)


def preview(data: bytes, current: Pack) -> PackPreview:
    pack = read_pack(data, current)
    refuse_unreadable(pack)
    changes = differences(current, pack)
    if not changes:
        raise Refusal("That pack is sound, but it changes nothing in this game.")
    return PackPreview(pack, digest(pack), digest(current)[:8], changes)


class ApplyPack(Action, frozen=True):
    digest: str
    base: str

    def apply(self, turn: Turn) -> Reply:
        if turn.game.pack == self.digest:
            raise Refusal("That pack is in use already.")
        if digest(turn.pack)[:8] != self.base or turn.recall(StoredPack(self.digest)) is None:
            raise Refusal("That preview is out of date. Upload the file again with /game pack.")
        turn.set_game(pack=self.digest)
        turn.seal_history()
        return Receipt("The pack is in use, in this game only. Characters keep what they have.")
