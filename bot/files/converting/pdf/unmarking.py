"""Printed words that would be a mission's marks are kept for the GM, as if they had chosen so.

A book's `Secret society missions` or `Cast:` was not written for the bot. It must not put text
one tap from the players.
"""

import re

from bot.files.converting.plain_text import escaped
from rules.missions.document.boxed_text import names_a_reading
from rules.missions.document.outline import section_named
from rules.missions.document.scene_labels import sets_the_scene
from rules.missions.document.sections import ONE_OF_A_ROSTER
from rules.reading.markdown.lines import Flattener, Line, sentences
from rules.reading.markdown.rows import rows_of
from rules.reading.statlines.quotes import begins_a_reading

_ONLY_ME = " <!-- who reads: only me -->"
_TENSION = re.compile(r"(?i)tension(?: level)?:? ?[0-9]{1,2}\.?")


def unmarked(markdown: str) -> str:
    for change in (_without_cue, _kept):
        rows = markdown.split("\n")
        for line in sentences(Flattener(rows_of(markdown).rows).lines):
            rows[line.number - 1] = change(line, rows[line.number - 1])
        markdown = "\n".join(rows)
    return markdown


def _without_cue(line: Line, row: str) -> str:
    """The GM still sees a printed `Read aloud:`, but where the reading ends is only a guess."""
    text, cues = line.text, []
    while begins_a_reading(text):
        cue, _, text = text.partition(":")
        cues.append(f"\n*{cue.strip()}.*\n\n")
    return "".join(cues) + escaped(text) + "  " * row.endswith("  ") if cues else row


def _kept(line: Line, row: str) -> str:
    words = row.rstrip()
    return words + _ONLY_ME + row[len(words) :] if _is_a_mark(line) else row


def _is_a_mark(line: Line) -> bool:
    if _TENSION.fullmatch(line.text):  # It makes a scene, and has no words to give away.
        return False
    title = line.text.rstrip(": ")
    if (line.heading or not title.endswith(".")) and names_a_reading(title):
        return True
    return bool(section_named(title) or ONE_OF_A_ROSTER.match(title) or sets_the_scene(line))
