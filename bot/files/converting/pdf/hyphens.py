"""Whether a hyphen at the end of a line belongs to its word. The document is the dictionary."""

import re
from collections.abc import Iterable
from itertools import pairwise

from bot.files.converting.pdf.model import Paragraph

_WORD = re.compile(r"\w+(?:-\w+)*")
_BROKEN = re.compile(r"(\w+(?:-\w+)*)[-\xad]\n(\w+(?:-\w+)*)")


class Spelling:
    def __init__(self, paragraphs: Iterable[Paragraph]) -> None:
        text = "\n".join(line.text for each in paragraphs for line in each.lines).lower()
        whole = set(_WORD.findall(_BROKEN.sub(" ", text)))
        self._words = whole | {part for word in whole for part in word.split("-")}
        self._words |= {"-".join(pair) for word in whole for pair in pairwise(word.split("-"))}
        self._prefixes = {word.split("-")[0] for word in whole if word.find("-") > 2}
        self._breaks_words = any(a + b in whole for a, b in _BROKEN.findall(text))

    def is_one_word(self, before: str, after: str) -> bool:
        """Of the words at the end of one line and the start of the next."""
        broken = _BROKEN.search(f"{before[-60:]}\n{after}")
        if not broken or before.endswith("\xad"):
            return before.endswith("\xad")
        first, second = broken[1].split("-")[-1], broken[2].split("-")[0]
        if f"{first}-{second}".lower() in self._words or not (first + second).isalpha():
            return False
        if (first + second).lower() in self._words:
            return True
        if not second.islower() or len(first) < 2:
            return False
        if self._breaks_words:
            return not (first.lower() in self._prefixes and second in self._words)
        return len(first) < 3 or first.lower() not in self._words
