"""Nothing that anyone types reaches someone outside its audience, by any way at all."""

from tests.secrecy.audiences import AUDIENCES
from tests.secrecy.errands import mop_up
from tests.secrecy.markers import MarkedGame
from tests.secrecy.own_work import check_exports, hand_over_and_play_on
from tests.secrecy.plots import PLOTS

GAMES, SOAK_GAMES, MOVES = 4, 60, 800
NEVER_SHOWN = {"ChangeCharge.code", "Configure.value", "Odds.charge", "StartClock.length"}
SHOW_MORE = {"LookAtHandout", "RedrawOrder", "ShowWholeGmCard", "ShowWholePublicCard"}
"""These take no text, but show what others have typed."""


def test_no_marker_leaves_its_audience(soak):
    """Every kind of text must have been shown to someone."""
    unseen, markers = set(AUDIENCES) - NEVER_SHOWN, 0
    unseen |= {plot.__name__ for plot in PLOTS} | SHOW_MORE
    games = SOAK_GAMES if soak else GAMES
    for seed in range(games):
        game = MarkedGame(("xp", "214")[seed % 2], seed)
        game.play(MOVES)
        unseen -= game.reached
        if soak or seed == 0:
            hand_over_and_play_on(game, MOVES // 10)
            check_exports(game)
        markers += len(game.kinds)
    assert mop_up(MarkedGame, unseen) == set(), "Add an errand to errands.py that reaches these."
    print(f"{markers:,} markers in {games * MOVES:,} generated moves: none out of place")
