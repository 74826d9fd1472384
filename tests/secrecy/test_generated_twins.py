"""The twin-game test over generated games, compared as the payloads that Discord would get."""

from rules.base.action import Role
from rules.catalogue import ACTIONS
from tests.monkey import NOT_GENERATED
from tests.secrecy.twins import Twins, first_difference

VARIANTS = [
    ("xp", {"shift": 3}),
    ("xp", {"shift": 2, "settings": {"results": "held", "notes": "seen"}}),
    ("xp", {"settings": {"dice": "open", "results": "held"}}),
    ("xp", {"settings": {"skills": "shown", "joining": "approved"}}),
    ("xp", {"settings": {"skills": "shown", "dice": "open", "drain": "on"}}),
    ("214", {}),
    ("214", {"settings": {"notes": "seen", "joining": "approved"}}),
    ("214", {"same_hands": True}),
    (
        "214",
        {
            "same_hands": True,
            "only": {"MakeChallenge", "Attack", "Accuse", "Call", "Award", "OpenRound"},
        },
    ),
    (
        "xp",
        {"shift": 2, "only": {"Roll", "Attack", "Accuse", "UsePower", "NextClone", "OpenRound"}},
    ),
]
IN_THE_CONVERSATION_TWINS = {
    "ApplyPack",
    "Claim",
    "ShowWholeGmCard",
    "ShowWholePublicCard",
    "LookAtHandout",
    "RedrawOrder",
}
"""These need an upload, a card at the limits, or two rivals in one society."""


SEEDS = dict.fromkeys([*range(12), 20, *range(48)])
"""Seed 20 comes early, as it reaches the rarest actions."""


def test_ann_cannot_tell_the_twins_apart_by_any_action(soak):
    """Games are played until every kind of action has succeeded in one of them."""
    untried = {name for name, kind in ACTIONS.items() if kind.role is not Role.BOT}
    untried -= NOT_GENERATED | IN_THE_CONVERSATION_TWINS
    for played, seed in enumerate(SEEDS, start=1):
        system, options = VARIANTS[seed % len(VARIANTS)]
        twins = Twins(system, seed, **options)
        assert first_difference(twins, 1000) is None, f"seed {seed}"
        assert twins.gm_differed
        untried -= twins.succeeded
        if played >= 10 and not (untried or soak):
            break
    assert untried == set(), "Teach tests/monkey.py to reach these."
    print(f"{played},000 generated moves: no difference")
