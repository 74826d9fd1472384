"""What a game remembers of its debriefings."""

from collections.abc import Mapping
from typing import Literal, get_args

from rules.base.values import Count, Ref, Value, Words

Measure = Literal["commend", "reprimand", "promote", "demote", "terminate"]
MEASURES: tuple[Measure, ...] = get_args(Measure)
Achieved = Literal["", "achieved", "partly achieved", "failed"]


class PublicVerdict(Value, frozen=True):
    """The part of a verdict that the table will hear."""

    measures: tuple[Measure, ...] = ()
    fine: Count = 0
    remarks: Words | None = None


class Judgement(Value, frozen=True):
    """A verdict, which only the GM knows of until the mission closes."""

    sentence: PublicVerdict
    orders: Achieved = ""


class Campaign(Value, frozen=True):
    verdicts: Mapping[Ref, Judgement] = {}
    """By character."""
    closed: Count = 0
    """How many missions have been closed."""
    closed_at: Count = 0
    """The journal's length when the last one was. It counts secrets too, so it is never shown."""
    mission: Ref | None = None
    forms: tuple[Ref, ...] = ()
    """What was closed with the last one, for an undo to open again."""
    clocks: tuple[Ref, ...] = ()
    """Those that it stopped, likewise."""
