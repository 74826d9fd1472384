"""What the page card says of text in doubt."""

from rules.base.values import Count, Value, Words
from rules.kernel import cast
from rules.kernel.character import Character
from rules.kernel.turn import Turn
from rules.missions.document.addressees import is_name_of
from rules.missions.document.model import Document
from rules.missions.play.open_mission import OpenMission
from rules.reading.audiences.model import Choice, Passage, Shape


class PageDoubt(Value, frozen=True):
    shape: Shape
    detail: Words
    place: Words
    to_keep: Count
    to_give: Count
    """How many passages the buttons for all of its kind would settle."""
    names_somebody: bool = False
    """Whether it begins with the name of somebody who could be sent it as their own order."""


def alike(document: Document, doubt: Passage, choice: Choice) -> list[Passage]:
    """Those that hide an aside of another shape are never given to the players unseen."""
    return [
        other
        for other in document.doubts
        if other.kind == doubt.kind and (choice == "only me" or {*other.shapes} <= {*doubt.shapes})
    ]


def page_doubt(turn: Turn, mission: OpenMission, doubt: Passage) -> PageDoubt:
    document, is_first = mission.document, doubt == mission.page.doubts[0]
    team = cast.team(turn, Character)
    return PageDoubt(
        doubt.shapes[0],
        mission.words(doubt.detail),
        mission.words(doubt.place),
        to_keep=len(alike(document, doubt, "only me")) if is_first else 1,
        to_give=len(alike(document, doubt, "players")) if is_first else 1,
        names_somebody=doubt.shapes[0] == "addressee"
        or (doubt.shapes[0] == "name" and any(is_name_of(doubt.detail, c.name) for c in team)),
    )
