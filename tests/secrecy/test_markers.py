"""Nothing that anyone types reaches someone outside its audience, by any way at all."""

from tests.secrecy.audiences import AUDIENCES
from tests.secrecy.markers import MarkedGame
from tests.secrecy.plots import PLOTS

FEWEST_GAMES, MOST_GAMES, MOVES = 4, 60, 800
NEVER_SHOWN = {"ChangeCharge.code", "Configure.value", "Odds.charge"}
SHOW_MORE = {"LookAtHandout", "RedrawOrder", "ShowWholeGmCard", "ShowWholePublicCard"}
"""These take no text, but show what others have typed."""


def test_no_marker_leaves_its_audience(soak):
    """Games are played until every kind of text has been shown to someone."""
    unseen, markers = set(AUDIENCES) - NEVER_SHOWN, 0
    unseen |= {plot.__name__ for plot in PLOTS} | SHOW_MORE
    for seed in range(MOST_GAMES):
        game = MarkedGame(("xp", "214")[seed % 2], seed)
        if seed > 1:
            game.monkey.favour({kind.partition(".")[0] for kind in unseen})
        game.play(MOVES)
        assert game.leaks == [], f"seed {seed}"
        unseen -= game.shown_to_someone | game.succeeded
        markers += len(game.kinds)
        if seed + 1 >= FEWEST_GAMES and not (unseen or soak):
            break
    assert unseen == set(), "Teach tests/monkey.py to reach these."
    print(f"{markers:,} markers in {(seed + 1) * MOVES:,} generated moves: none out of place")
