"""Keeping what was done with a text when the mission's words or pages change round it."""

from collections.abc import Mapping

from rapidfuzz import fuzz, utils

from rules.kernel.shelf import MOST_DONE, MissionRun
from rules.missions.document.model import Document, ReadAloud
from rules.missions.play.keys import Piece, titled_pieces

_MUCH_THE_SAME = 75


def _content(piece: Piece) -> str:
    return piece.block.markdown if isinstance(piece.block, ReadAloud) else piece.block.name


def _are_alike(one: Piece, other: Piece) -> bool:
    texts = _content(one), _content(other)
    return fuzz.token_set_ratio(*texts, processor=utils.default_process) >= _MUCH_THE_SAME


def carried_over(run: MissionRun, old: Document, new: Document) -> Mapping[str, int]:
    """A text that was sent in private stays so, even reworded, or the blue button would post it."""
    done = dict(run.done)
    before, after = (titled_pieces(each, run.pictures) if done else {} for each in (old, new))
    fresh = [each for key, each in after.items() if key not in before]
    for key, (title, was) in before.items():
        if key in after or not (key in done or was.private_key in done):
            continue
        for heading, now in fresh:
            if key in done and (title, _content(was)) == (heading, _content(now)):
                done.setdefault(now.key, done[key])
            if was.private_key in done and _are_alike(was, now):
                done.setdefault(now.private_key, done[was.private_key])
    return dict([*done.items()][-MOST_DONE:])
