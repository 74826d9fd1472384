"""Which stat a command means, by any label that a stat block may give it."""

from collections.abc import Sequence

from rules.reading.spelling import choose_spelt
from rules.reading.statlines.labels import label_alone

_STATS = {
    "service_group": ("service group",),
    "society": ("society", "affiliation"),
    "affiliation": ("affiliation", "society"),
    "mutation_card": ("mutation",),
    "perversity": ("Perversity",),
    "secret_skills": ("secret skill",),
}
"""By a stat block's field, where the two systems have other names for it."""


def stat_named(typed: str, stats: Sequence[str]) -> str:
    field = "" if typed in stats else label_alone(" ".join(typed.split())) or ""
    labelled = (stat for stat in _STATS.get(field, (field,)) if stat in stats)
    return next(labelled, None) or choose_spelt(typed, stats, "stat")
