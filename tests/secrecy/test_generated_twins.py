"""The twin-game test over generated games, compared as the payloads that Discord would get."""

from rules.action import Role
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
]
IN_THE_CONVERSATION_TWINS = {"ApplyPack", "Claim"}
"""These need an uploaded file."""


def test_ann_cannot_tell_the_twins_apart_by_any_action(soak):
    succeeded, moves = set(), 0
    for seed in range(len(VARIANTS) * (15 if soak else 2)):
        system, options = VARIANTS[seed % len(VARIANTS)]
        twins = Twins(system, seed, **options)
        assert first_difference(twins, 1000) is None, f"seed {seed}"
        assert twins.gm_differed
        succeeded |= twins.succeeded
        moves += twins.moves
    wanted = {name for name, kind in ACTIONS.items() if kind.role is not Role.BOT}
    assert wanted - succeeded - NOT_GENERATED - IN_THE_CONVERSATION_TWINS == set()
    print(f"{moves:,} generated moves over {len(succeeded)} kinds of action: no difference")
