"""Dealing a mission's quarrels to the team as it is now.

Nothing here knows anyone's society, so that an order says nothing of a teammate's.
"""

import hashlib
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from rules.kernel.draws import Deal, SideName

_OTHER: dict[SideName, SideName] = {"first": "second", "second": "first"}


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
