"""Dealing a mission's quarrels to the team as it is now, each side in its society's voice."""

import hashlib
import zlib
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from rules.kernel.shelf import Deal, SideName
from rules.missions.generator import pools
from rules.reading.names import exact
from rules.reading.pack.schema import Pack
from rules.reading.pack.table_schema import Voice, built_in_tables

_OTHER: dict[SideName, SideName] = {"first": "second", "second": "first"}
_FOR_ANY_SOCIETY = "Anyone"


def dealt(
    ids: Sequence[str], quarrels: Sequence[str], settled: Mapping[str, Deal], shuffle: int
) -> dict[str, Deal]:
    """A deal for each character id, for as long as the quarrels last.

    Deals that are `settled` stand wherever they still can.
    """
    team = _shuffled(list(ids), shuffle)
    deals = {i: settled[i] for i in team if i in settled and settled[i].quarrel in quarrels}
    unused = [q for q in quarrels if q not in {deal.quarrel for deal in deals.values()}]
    waiting = [id_ for id_ in team if id_ not in deals]
    if len(waiting) % 2 and (opponent := _unopposed(deals)):
        theirs = deals[opponent]
        deals[waiting.pop()] = Deal(theirs.quarrel, _OTHER[theirs.side], opponent)
    while waiting and unused:
        pair, waiting, quarrel = waiting[:2], waiting[2:], unused.pop(0)
        for id_, side, rival in zip(pair, _OTHER, reversed(pair), strict=False):
            deals[id_] = Deal(quarrel, side, rival if rival != id_ else "")
    return {id_: _with_a_rival(id_, deals, team) for id_ in deals}


def _shuffled(ids: list[str], shuffle: int) -> list[str]:
    def position(id_: str) -> bytes:
        return hashlib.blake2s(f"{shuffle}/{ids.index(id_)}".encode()).digest()

    return sorted(ids, key=position)


def _opposite(id_: str, deals: Mapping[str, Deal]) -> str:
    """Whoever holds the other side of their quarrel, if anyone."""
    quarrel = deals[id_].quarrel
    return next((o for o, deal in deals.items() if o != id_ and deal.quarrel == quarrel), "")


def _unopposed(deals: Mapping[str, Deal]) -> str:
    """Someone whose quarrel has no other side: an odd one out, or one whose rival has left."""
    for id_, deal in deals.items():
        returned = deal.rival in deals and deals[deal.rival].rival == id_
        if not returned and not _opposite(id_, deals):
            return id_
    return ""


def _with_a_rival(id_: str, deals: Mapping[str, Deal], team: list[str]) -> Deal:
    deal = deals[id_]
    if deal.rival in team:
        return deal
    following = team[(team.index(id_) + 1) % len(team)]
    return replace(deal, rival=_opposite(id_, deals) or (following if following != id_ else ""))


def voice_for(pack: Pack, deal: Deal, patron: str) -> tuple[str, str]:
    """The lines before and after the task. A quarrel that is in no table has none."""
    title = deal.dealt_as or deal.quarrel
    quarrel, voices = pools.quarrels(pack).entries.get(title), pools.named(pack, "voices")
    name = exact(patron, voices.entries) or exact(_FOR_ANY_SOCIETY, voices.entries)
    if quarrel is None or name is None:
        return "", ""
    voice: Voice = voices.entries[name]
    aim = getattr(quarrel, deal.side).aim
    opening = getattr(voice, aim or "any") or voice.any
    number = zlib.crc32(f"{title}/{deal.side}".encode())
    closing = voice.closings[number % len(voice.closings)] if voice.closings else ""
    # Everyone gets the proviso, so that it does not show whose rival is in their own society.
    proviso = voice.proviso or built_in_tables().voices[_FOR_ANY_SOCIETY].proviso
    return opening, f"{closing} {proviso}".strip()
