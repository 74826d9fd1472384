"""Every action in the catalogue, held to the five laws in generated games."""

from rules.base.action import Role
from rules.catalogue import ACTIONS
from tests.laws.playing import breaches
from tests.monkey import NOT_GENERATED

NOT_REACHED = {
    "ApplyPack": "It needs an uploaded pack.",
    "Claim": "It needs an imported game.",
    "ShowWholeGmCard": "It only shows the rest of a card at the limits.",
    "ShowWholePublicCard": "The same, for the table.",
}
FEWEST_GAMES, MOST_GAMES, MOVES = 6, 80, 500


def test_every_action_obeys_the_five_laws(soak):
    """Games are played until every kind of action has succeeded in one of them."""
    wanted = {name for name, kind in ACTIONS.items() if kind.role is not Role.BOT}
    wanted -= NOT_GENERATED | NOT_REACHED.keys()
    succeeded = set()
    for seed in range(MOST_GAMES):
        assert list(breaches(("xp", "214")[seed % 2], seed, MOVES, succeeded)) == []
        if seed + 1 >= FEWEST_GAMES and wanted <= succeeded and not soak:
            break
    assert wanted - succeeded == set(), "Teach tests/laws/crowded.py to reach these."
    print(f"{(seed + 1) * MOVES:,} generated moves: no law broken")
