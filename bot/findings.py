"""What `/game check` found. Nothing here can hold an id, a name or anything typed."""

from collections.abc import Mapping
from enum import Enum
from typing import Literal

from rules.base.replies import Reply
from rules.base.values import Value
from rules.kernel.events import DeliveryFault


class Call(Enum):
    """What is tried in both places, in the order in which it is shown."""

    CARD = "Card"
    EDIT = "Edit"
    PUSH_TO_CARD = "Push text to card"
    PICTURE = "Picture"
    PICTURE_BY_EDIT = "Picture by edit"
    FILE = "File"
    MENTION = "Mention"
    REACTION = "Reaction"
    LARGEST = "Largest card"
    DELETE = "Deleting"


class Trial(Enum):
    """What only a person can see."""

    FORM = "Form"
    UPLOAD = "Upload"
    PUSH = "Push"


Cause = (
    DeliveryFault
    | Literal[
        "closed",
        "unanswered",
        "altered",
        "vanished",
        "retyped",
        "not fetched",
        "unseen",
    ]
)


class Finding(Value, frozen=True):
    state: Literal["works", "failed", "waiting"]
    detail: str = ""
    """Discord's status and code, or a few words of the bot's own."""
    cause: Cause | None = None


WORKS = Finding("works")
Findings = Mapping[Call, Finding]
"""A call that is missing was not tried."""


class CheckResult(Reply, frozen=True):
    token: str
    """By which its buttons find it again."""
    channel_kind: str
    versions: tuple[str, ...]
    seconds: int
    channel: Findings
    dm: Findings
    trials: Mapping[Trial, Finding] = {}
