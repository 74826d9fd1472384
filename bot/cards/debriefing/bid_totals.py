"""Perversity spent on other people's rolls, totalled by whose they were."""

from bot.cards.text import labelled, plain
from rules.debriefing.history import Grudge


def bid_totals(hindered: tuple[Grudge, ...], helped: tuple[Grudge, ...]) -> list[str]:
    return [_totals("Spent against others", hindered), _totals("Spent for others", helped)]


def _totals(label: str, bids: tuple[Grudge, ...]) -> str:
    each = ", ".join(f"{plain(bid.against.name)}\u00a0{bid.points}" for bid in bids)
    total = sum(bid.points for bid in bids)
    return labelled(label, f"{total} ({each})" if bids else "")
