"""What the bot and its child say to each other."""

from typing import Literal

from rules.base.values import Value
from rules.missions.document.model import Bundle

Kind = Literal["pdf", "word", "web"]


class Job(Value, frozen=True):
    kind: Kind
    data: bytes
    pages: tuple[int, int] | None = None
    """The start and stop of a `range`, counted from 1. The stop may be far past the last page."""
    beside: dict[str, bytes] = {}  # noqa: RUF012
    """The files that were zipped with a web page, by their paths from it."""


class Answer(Value, frozen=True):
    """One of these."""

    bundle: Bundle | None = None
    refusal: str = ""
    fault: str = ""
    """An exception's kind and place, and never its message, which may quote the document."""
