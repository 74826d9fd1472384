"""Obsidian's `![[Note]]`. A vault's are filled in as it is joined, and any others are left out."""

import re
from collections.abc import Iterator

from rules.reading.markdown.rows import SourceRow

EMBED = re.compile(
    r"(?<!`)!\[\[(?![^\[\]\n|]{1,300}\.(?!md\b)\w{3,4} ?\\?[|\]])"  # That is a picture.
    r"([^\[\]\n|]{1,300})(?:\|[^\[\]\n]{0,300})?\]\]"
)
_HOLDS_NAMES = re.compile(
    r"(?i)\s*(?:#{1,6} |\||[-*+] |[0-9]+\. |[*_]*(?:cast|npcs?|location)\W*:)"
)


def stands_for_a_name(text: str) -> bool:
    """Whether an embed on this line is read as a link: in a heading, a list, a table or a cast."""
    return _HOLDS_NAMES.match(text) is not None


def take_out_embeds(rows: list[SourceRow]) -> Iterator[tuple[int, str]]:
    """Gives the line and the name of each."""
    for index, row in enumerate(rows):
        if "![[" in row.text and (row.box or not stands_for_a_name(row.text)):
            yield from ((row.number, name) for name in EMBED.findall(row.text))
            rows[index] = row._replace(text=EMBED.sub("", row.text))
