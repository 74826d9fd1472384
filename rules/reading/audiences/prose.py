"""One text for players, such as an order, while its reader gathers its lines."""

from dataclasses import dataclass, field

from rules.reading.audiences.audiences import Audiences
from rules.reading.audiences.model import Cleared, Shape, Sign, Span
from rules.reading.markdown.lines import Line


@dataclass
class Prose:
    spans: list[Span] = field(default_factory=list)
    line: int = 0
    _doubt: tuple[int, Shape, str] | None = None

    def add(self, line: Line, span: Span, doubt: Shape | None = None, detail: str = "") -> None:
        """With a doubt, the reader is not sure that this and all that follows belongs to it."""
        self.line = self.line or line.number
        if span.end > span.start:
            self.spans.append(span)
            self._doubt = self._doubt or (doubt and (span.start, doubt, detail))

    def cleared(self, audiences: Audiences, place: str, *, asks: bool = False) -> Cleared:
        if self._doubt is None:
            return audiences.prose(self.spans, place, asks=asks)
        start, shape, detail = self._doubt
        sign = Sign(start, self.spans[-1].end, shape, detail)
        return audiences.prose(self.spans, place, [sign], asks=asks)
