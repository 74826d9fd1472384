"""What an imported 214 game must not hold."""

from collections.abc import Iterator

from rules.kernel.game import Play
from rules.system214.state import Challenge, Citizen, Reward, Trial


def impossibilities(play: Play) -> Iterator[str]:
    for piece in play.pieces:
        match piece:
            case Citizen() if not set(piece.offers) <= set(piece.hand):
                yield "a hand lacks a card"
            case Reward() if not (piece.chip or (piece.cards and piece.holder)):
                yield "a benny is empty"
            case Trial():
                yield from _of_trial(play, piece)
            case Citizen() | Reward() | Challenge():
                pass
            case _:
                yield "it mixes the two systems"


def _of_trial(play: Play, trial: Trial) -> Iterator[str]:
    running = [c for c in trial.challenges if c.outcome is None]
    involved = [c.who for c in running] + [p.who for c in running for p in c.pledges]
    rolled = trial.stage != "window"
    if not all(bool(c.dice) == rolled == (0 < c.short <= 5) for c in running):
        yield "bad dice"
    if any(who.id not in play.characters for who in involved):
        yield "a roll names nobody"
