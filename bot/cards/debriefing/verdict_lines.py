"""The wording of a verdict, and of the bids that a dossier totals."""

from bot.cards.text import dotted, labelled, plain, quote, small
from rules.base import limits
from rules.debriefing.history import Grudge
from rules.kernel.campaign import Judgement, Measure, PublicVerdict

_MEASURES: dict[Measure, str] = {
    "commend": "Commended",
    "reprimand": "Reprimanded",
    "promote": "Promoted",
    "demote": "Demoted",
    "terminate": "Terminated",
}


def measures_line(sentence: PublicVerdict, fined_in: str, clearance: str = "") -> str:
    parts = [
        _MEASURES[measure] + (f" to {clearance}" if clearance and measure.endswith("mote") else "")
        for measure in sentence.measures
    ]
    fine = f"Fined {sentence.fine:,} {fined_in}" if sentence.fine else ""
    return dotted(*parts, fine) or "No action"


def verdict_lines(verdict: Judgement, fined_in: str, most: int = limits.LINE) -> list[str]:
    """For the GM, before it is announced."""
    return [
        f"⚖️ {measures_line(verdict.sentence, fined_in)}",
        quote(verdict.sentence.remarks, most),
        small(f"Secret orders: {verdict.orders}" if verdict.orders else ""),
    ]


def bid_totals(hindered: tuple[Grudge, ...], helped: tuple[Grudge, ...]) -> list[str]:
    return [_totals("Spent against others", hindered), _totals("Spent for others", helped)]


def _totals(label: str, bids: tuple[Grudge, ...]) -> str:
    each = ", ".join(f"{plain(bid.against.name)}\u00a0{bid.points}" for bid in bids)
    total = sum(bid.points for bid in bids)
    return labelled(label, f"{total} ({each})" if bids else "")
