"""A 214 round: sealed challenges, rolled together."""

from msgspec.structs import replace

from rules.kernel.character import Character
from rules.kernel.game import Round
from rules.kernel.turn import Turn
from rules.system214 import stages, voiding
from rules.system214.state import Challenge


def open_round(turn: Turn, round_: Round) -> Round:
    return round_


def withdraw(turn: Turn, character: Character) -> None:
    round_ = turn.play.round
    assert round_
    sealed = {key: item for key, item in round_.sealed.items() if key != character.id}
    turn.set_play(round=replace(round_, sealed=sealed))


def resolve_round(turn: Turn, round_: Round) -> None:
    """Everyone rolls together and shares one help stage. `Play.round` is cleared at once."""
    turn.set_play(round=None)
    sealed = [round_.sealed.get(key) for key in turn.play.characters]
    sound = []
    for challenge in (c for c in sealed if isinstance(c, Challenge)):
        if because := voiding.spoiled_by(turn, challenge):
            voiding.void(turn, challenge, because)
        else:
            sound.append(challenge)
    if sound:
        stages.begin(turn, sound, turn.settings.wait("window"))


def cancel_round(turn: Turn, round_: Round) -> None:
    """Nothing taps or is paid before the dice, so there is nothing to give back."""
