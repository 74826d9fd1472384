"""The wording of a verdict."""

from bot.cards.text import dotted, quote, small
from rules.base import limits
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
