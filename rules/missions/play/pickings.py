"""What the GM can point at on a page: the people whom it names, and its paragraphs."""

from collections.abc import Iterator
from typing import Literal

from rules.base.fingerprints import key_of
from rules.base.text import clip
from rules.base.values import Value, Words
from rules.kernel.character import Character
from rules.kernel.turn import Turn
from rules.missions.document.addressees import is_name_of
from rules.missions.document.model import Mention
from rules.missions.play import casting
from rules.missions.play.keys import private_key
from rules.missions.play.open_mission import OpenMission, ticks_on

_SHOWN = 70


class Picking(Value, frozen=True):
    key: str
    beginning: Words
    kind: Literal["paragraph", "read", "sent", "person", "marked"] = "paragraph"


def absent_people(turn: Turn, mission: OpenMission) -> dict[str, Mention]:
    """By key. Those of the page's cast are left to Begin scene."""
    page, document = mission.page, mission.document
    written = (b.name for b in document.npcs if document.page_at(b.line) == mission.index)
    people = dict.fromkeys([*(Mention(name, is_listed=True) for name in written), *page.mentions])
    here = [*map(str, turn.characters(Character))] if people else []
    here += [block.name for block in casting.parts_in_play(turn).values()] if people else []
    here += [member.npc for member in page.scene.cast] if page.scene else []
    return {
        key_of(person.name): person
        for person in people
        if not any(is_name_of(person.name, name) for name in here)
    }


def pickings(turn: Turn, mission: OpenMission) -> Iterator[Picking]:
    for key, person in absent_people(turn, mission).items():
        yield Picking(key, mission.words(person.name), "person")
    ticks = ticks_on(turn, mission)
    for key, paragraph in mission.paragraphs.items():
        words = mission.words(clip(" ".join(paragraph.words.split()), _SHOWN))
        if key in ticks:
            yield Picking(key, words, "read")
        elif private_key(key) in ticks:
            yield Picking(key, words, "sent")
        else:
            is_secret = paragraph.is_marked or paragraph.is_for_few
            yield Picking(key, words, "marked" if is_secret else "paragraph")
