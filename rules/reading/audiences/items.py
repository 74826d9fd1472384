"""A list of things, cleared for players. One character stands for each thing's truth."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator

from rules.reading.audiences.audiences import Audiences
from rules.reading.audiences.model import Cleared, ForPlayers, Sign, Span

_FIRST_TOKEN = 0xF0000
_TOKEN = re.compile("[\U000f0000-\U000ffffd]")
_IN_BRACKETS = re.compile(r"[(\[](.*?)[)\]]?")


class Truths:
    def __init__(self) -> None:
        self._by_token: dict[str, str] = {}

    def cleared_list(
        self, audiences: Audiences, span: Span, place: str, signs: Iterable[Sign]
    ) -> Cleared:
        flat, truths = audiences.flat, list(_truths_from(audiences, span))
        for truth in truths:
            audiences.withhold(truth)
        cleared = audiences.clear([span], signs, place)
        parts, done = list[str](), span.start
        for truth in truths:
            # The rest of one that runs over lines stays among the notes.
            end = min(truth.end, max(span.end, flat.end_of(flat.index_at(truth.start))))
            words, token = (
                flat.text[truth.start : end].strip(),
                chr(_FIRST_TOKEN + len(self._by_token)),
            )
            inside = _IN_BRACKETS.fullmatch(words)
            self._by_token[token] = (inside[1] if inside else words).partition(":")[2].strip()
            before = audiences.cleared_in(Span(done, truth.start))
            parts += [before.removesuffix("."), token, "." * before.endswith(".")]
            done = truth.end
        parts.append(audiences.cleared_in(Span(done, max(done, span.end))))
        audiences.take_as_stat(span)
        return cleared._replace(text=ForPlayers(" ".join("".join(parts).split())))

    def split_off(self, item: str) -> tuple[str, list[str]]:
        """One thing from a cleared list, and what the GM wrote about it."""
        return _TOKEN.sub("", item), [self._by_token.get(each, "") for each in _TOKEN.findall(item)]

    def restored(self, text: str) -> str:
        """For the GM, where that was not read as a thing after all."""
        return _TOKEN.sub(lambda token: f" ({self._by_token.get(token[0], '')})", text)


def _truths_from(audiences: Audiences, span: Span) -> Iterator[Span]:
    """Those in the span, and one that stands right after it."""
    truths = audiences.marks.truths
    first = bisect_left(truths, span.start, key=lambda truth: truth.start)
    for truth in map(truths.__getitem__, range(first, len(truths))):
        if audiences.flat.text[span.end : truth.start].strip(" "):
            return
        yield truth
