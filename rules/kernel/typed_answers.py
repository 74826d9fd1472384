"""Cards other than notes that a typed reply answers. Each feature registers its own."""

from functools import singledispatch

from rules.base.replies import Offer
from rules.kernel.events import Event


@singledispatch
def typed_answer(event: Event, text: str) -> Offer | None:
    """What these words do as a reply to that card. They must reach no one but whom it names."""
    return None
