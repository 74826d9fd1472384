"""An NPC or a thing made from prose that was not written as stats."""

import re

from msgspec.structs import replace

from rules.base import limits
from rules.base.replies import Refusal
from rules.base.text import clip
from rules.reading.full_names import full_names_in
from rules.reading.names import fold, quoted
from rules.reading.pack.schema import Pack
from rules.reading.statlines import labels
from rules.reading.statlines.findings import Findings, cause_of
from rules.reading.statlines.gear import read_item
from rules.reading.statlines.model import GearLine, StatBlock
from rules.reading.statlines.reader import name_in, read_block

_SET_OFF = re.compile(r"\*{2,3}([^*\n]{1,60}?)[.:]?\*\*")
_CODES = re.compile(r" ?\([^()]{1,200}\)")
_BEFORE_THE_REST = " .:,;·\n-\u2013\u2014"


def name_in_prose(words: str, markdown: str) -> str:
    """Of what the text is about, as far as its shape shows. The GM sees this before it is used."""
    line = words.partition("\n")[0]
    name, _ = name_in(line[:200])
    bold = _SET_OFF.match(markdown)
    people = [found for _, found in full_names_in(words)]
    if people and words.startswith(people[0]):
        return people[0]
    if bold and words.startswith(bold[1]) and not labels.label_alone(bold[1]):
        name = bold[1]
    elif line[len(name) :].startswith((",", ";")) or name.endswith(("!", "?", '"', "\u201d")):
        name = ""
    return name if 0 < len(name) <= limits.TITLE else next(iter(people), "")


def npc_described(name: str, words: str, pack: Pack) -> tuple[StatBlock, list[str]]:
    """With any stats that can be read in the text, and remarks. All of the text is its notes."""
    remarks = []
    is_headed = fold(name_in(words.partition("\n")[0])[0]) == fold(name)
    try:
        block, _ = read_block(words if is_headed else f"Somebody\n{words}", pack)
    except Refusal as refusal:
        block = StatBlock()
        cause = cause_of(refusal)
        remarks.append(f"They have the usual stats, as I could not use those in the text. {cause}")
    if len(words) > limits.NOTE:
        remarks.append(f"Their notes hold the first {limits.NOTE:,} characters of the text.")
    return replace(block, name=name, line=0, notes=clip(words, limits.NOTE)), remarks


def thing_described(name: str, words: str, pack: Pack) -> tuple[GearLine, list[str]]:
    """Brackets after its name hold its codes. Whatever else is said of it is its truth."""
    codes = ""
    if words.casefold().startswith(name.casefold()):
        found = _CODES.match(words, len(name))
        codes = found[0] if found else ""
        rest = words[len(name) + len(codes) :]
        words = rest.lstrip(_BEFORE_THE_REST) if rest[:1] in _BEFORE_THE_REST or codes else words
    line = read_item(name + codes, 0, Findings(pack))
    if line is None:
        raise Refusal(f"{quoted(name)} is too long. A thing's name has {limits.TITLE} characters.")
    truth = " ".join(f"{line.truth} {words}".split())
    cut = f"Its truth holds the first {limits.LINE} characters of the text."
    return replace(line, truth=clip(truth, limits.LINE)), [cut] if len(truth) > limits.LINE else []
