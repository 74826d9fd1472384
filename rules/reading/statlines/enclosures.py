"""`Enclosed:`, the things that come with a secret order."""

import re

from msgspec.structs import replace

from rules.base import limits
from rules.base.replies import Refusal
from rules.reading.names import quoted
from rules.reading.statlines.findings import Findings, rejoined, wrong
from rules.reading.statlines.gear import items_in, read_item
from rules.reading.statlines.model import GearLine

_LABEL = re.compile(r"(?i)(?:^|(?<=[.!?;|·] ))(?:enclosed|enclosures?) ?:\s*")


def split_off_enclosed(text: str) -> tuple[str, str]:
    """An order's words, and the list that ends them."""
    words, *listing = _LABEL.split(text, maxsplit=1)
    if listing and words.count("(") <= words.count(")"):
        return words.strip(), listing[0]
    return text, ""


def read_enclosed(text: str, line: int, findings: Findings) -> list[GearLine]:
    """They are always concealed: an open gift would tell the table that orders had come."""
    found = []
    clauses = findings.clauses(text, line) if text else []
    last = next((n for n, (_, end) in enumerate(clauses, 1) if end == "."), len(clauses))
    if remark := rejoined(clauses[last:]):
        findings.tell(line, f"{quoted(remark)} follows the list of things, and is kept as a note.")
    for clause in (each for whole, _ in clauses[:last] for each in items_in(whole, line, findings)):
        try:
            item = read_item(clause, line, findings)
        except Refusal as refusal:
            raise wrong(line, str(refusal)) from None
        if item is None:
            cause = f"is no item with a name of up to {limits.TITLE} characters, and is not sent"
            findings.tell(line, f"{quoted(clause)} {cause}.")
        else:
            found.append(replace(item, concealed=True))
    return found
