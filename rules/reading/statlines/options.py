"""Stat lines where there is nowhere to keep a note: a command's option, or a pack."""

from rules.base.replies import Refusal
from rules.reading.names import choose, quoted
from rules.reading.pack.schema import Pack
from rules.reading.statlines.draft import WORN
from rules.reading.statlines.findings import Findings
from rules.reading.statlines.model import StatBlock
from rules.reading.statlines.ranks import ranks_in
from rules.reading.statlines.reader import read_text
from rules.xp.state import SKILL_OF, SKILLS


def read_stats(typed: str, pack: Pack) -> StatBlock:
    """Refuses what a document would keep as a note."""
    block = read_text(typed, Findings(pack))
    if block.notes:
        raise Refusal(
            f"{quoted(block.notes)} is not a stat. Write them like this: Violence 10 (Energy "
            "Weapons 14); all other skills 07."
        )
    return block


def read_ranks(typed: str, pack: Pack) -> StatBlock:
    """Here the beginning of a skill's name will do, and a misspelt one is refused."""
    clauses = []
    for clause, _ in Findings(pack).clauses(" ".join(typed.split()), 0):
        # `Armor 2` is worn, though it is also how a word of a specialty's name begins.
        ranks = [] if WORN.fullmatch(clause.replace(":", "")) else ranks_in(clause)
        clauses += [] if ranks else [clause]
        for rank in ranks:
            name = (
                rank.written if rank.known else choose(rank.written, [*SKILLS, *SKILL_OF], "skill")
            )
            clauses.append(f"{name} {rank.number}" + (f" ({rank.inside})" if rank.inside else ""))
    return read_stats("; ".join(clauses), pack)
