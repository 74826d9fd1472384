"""The twin-game test over generated games, compared as the payloads that Discord would get."""

from rules.base.action import Role
from rules.catalogue import ACTIONS
from tests.monkey import NOT_GENERATED
from tests.secrecy.plots import PLOTS
from tests.secrecy.twins import Twins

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
IN_THE_CONVERSATION_TWINS = {"ApplyPack", "Claim"}
"""These need an uploaded pack, or an imported game."""

GAMES, MOVES = 60, 800


def test_ann_cannot_tell_the_twins_apart_by_any_action(soak):
    """Games are played until every kind of action has succeeded in one of them."""
    untried = {name for name, kind in ACTIONS.items() if kind.role is not Role.BOT}
    untried -= NOT_GENERATED | IN_THE_CONVERSATION_TWINS
    untried |= {"an undo", "a secret undo", *(plot.__name__ for plot in PLOTS)}
    for seed in range(GAMES):
        system, options = VARIANTS[seed % len(VARIANTS)]
        twins = Twins(system, seed, **options)
        if seed > 2:
            twins.monkey.favour(untried)
        twins.play(MOVES)
        assert twins.gm_differed
        untried -= twins.succeeded
        if seed + 1 >= len(VARIANTS) and not (untried or soak):
            break
    assert untried == set(), "Teach tests/monkey.py to reach these."
    print(f"{(seed + 1) * MOVES:,} generated moves: no difference")
