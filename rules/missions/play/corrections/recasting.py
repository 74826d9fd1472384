"""Renaming an NPC with Edit, which reaches one page, though casts on others name them."""

import re

from rules.base.replies import Refusal
from rules.kernel.mission_text import read
from rules.kernel.turn import Turn
from rules.missions.document.model import Document, Page
from rules.missions.document.rosters import given_name
from rules.missions.matching.people import matched_people

_CAST = re.compile(r"(?i)\b(?:cast|npcs?)\b[*_ ]*:.*")


def with_casts_renamed(turn: Turn, document: Document, page: Page, text: str) -> str | None:
    """The whole source after that edit. None unless every cast then has the same people."""
    try:
        names = _renamed(turn, document, page, text) if page.section == "npcs" else {}
        if not names:
            return None
        edited = document.source_with(page, text)
        end = page.end + len(edited) - len(document.source)
        before, after = (_respelt(part, names) for part in (edited[: page.start], edited[end:]))
        source = before + edited[page.start : end] + after
        is_right = _casts(read(turn, source), {}) == _casts(document, names)
    except Refusal:
        return None
    return source if is_right else None


def _renamed(turn: Turn, document: Document, page: Page, text: str) -> dict[str, str]:
    old = [npc for npc in document.npcs if document.pages[document.page_at(npc.line)] is page]
    new = read(turn, f"# NPCs\n\n{text}").npcs
    # One heading for another is a new name, however different.
    pairs = {0: 0} if len(old) == len(new) == 1 else matched_people(old, new)
    return {old[i].name: new[j].name for i, j in pairs.items() if old[i].name != new[j].name}


def _respelt(source: str, names: dict[str, str]) -> str:
    short = {given_name(old).lower(): given_name(new) for old, new in names.items()}
    spellings = short | {old.lower(): new for old, new in names.items()}
    longest_first = sorted(spellings, key=len, reverse=True)
    name = re.compile(rf"(?i)\b(?:{'|'.join(map(re.escape, longest_first))})(?=s?\b)")

    def respell(cast: re.Match[str]) -> str:
        return name.sub(lambda found: spellings.get(found[0].lower(), found[0]), cast[0])

    return _CAST.sub(respell, source)


def _casts(document: Document, names: dict[str, str]) -> list[list[tuple[str, int]]]:
    scenes = filter(None, (page.scene for page in document.pages))
    return [[(names.get(m.npc, m.npc), m.count) for m in scene.cast] for scene in scenes]
