"""Reading two versions of a mission, and having the shell compare them in a thread."""

from msgspec.structs import replace

from rules.base.replies import Refusal
from rules.kernel.mission_text import current_run, document_of, slowly
from rules.kernel.shelf import MissionRun
from rules.kernel.turn import Turn
from rules.missions.document.model import Document
from rules.missions.matching.pages import is_correction
from rules.missions.play.corrections import carrying
from rules.missions.play.corrections.carrying import Changes, Version
from rules.missions.play.open_mission import done_among


def _version_of(turn: Turn, run: MissionRun) -> Version | None:
    """None if it no longer reads with the game's pack."""
    try:
        return Version(run, document_of(turn, run))
    except Refusal:
        return None


def corrected(turn: Turn, new: MissionRun, *, guess: bool = True) -> tuple[MissionRun, Changes]:
    """Another version of the current mission, with all that has been done in this one."""
    run = current_run(turn)
    standing = done_among(turn, run.done)
    run = replace(run, done={key: seq for key, seq in run.done.items() if key in standing})
    before, after = _version_of(turn, run), _version_of(turn, new)
    if not (before and after):
        return carrying.with_text_of(new, run), Changes()
    return slowly(turn, carrying.carried, before, after, tuple(turn.play.characters), guess)


def afresh(turn: Turn, run: MissionRun, document: Document) -> MissionRun:
    """A mission with nothing done. Claims outlast a mission, and so must follow it too."""
    runs = turn.shelf.runs if any(c.prepared for c in turn.play.characters.values()) else []
    for earlier in filter(None, (_version_of(turn, each) for each in runs)):
        if slowly(turn, is_correction, earlier.document, document):
            people = slowly(turn, carrying.fates, earlier, document)
            known = carrying.with_people(earlier.run, people, document)
            return replace(run, identities=known.identities, may_be=known.may_be)
    return replace(run, identities=runs[0].identities) if runs else run
