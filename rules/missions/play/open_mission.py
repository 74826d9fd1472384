"""The game's mission as the rules work with it: its text, the open page, and what is done."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from rules.base.replies import Refusal
from rules.base.values import Words
from rules.kernel.mission_text import current_run, document_of
from rules.kernel.shelf import MOST_DONE, MissionRun, StruckEntries
from rules.kernel.turn import Turn
from rules.missions.document.model import Document, Page, Paragraph, ReadAloud
from rules.missions.play.keys import (
    Piece,
    absorbed_ticks,
    former_keys,
    page_keys,
    paragraphs_of,
    pieces_of,
    private_key,
)

CHANGED = "That card is out of date: the page has changed since. /mission shows it as it is now."
_BEGUN = "begun"


@dataclass(frozen=True)
class OpenMission:
    run: MissionRun
    document: Document
    keys: list[str]
    index: int
    earlier_key: str = ""
    """The one that the button holds, if the page has been retitled since."""

    @property
    def page(self) -> Page:
        return self.document.pages[self.index]

    @property
    def key(self) -> str:
        return self.keys[self.index]

    @property
    def pieces(self) -> dict[int, Piece]:
        return pieces_of(self.page, self.key, self.run.pictures)

    @cached_property
    def paragraphs(self) -> dict[str, Paragraph]:
        return paragraphs_of(self.page, self.key)

    @property
    def as_posted(self) -> "OpenMission":
        """With the keys that the page's present words had on the button's card."""
        keys = [self.earlier_key or key if key == self.key else key for key in self.keys]
        return OpenMission(self.run, self.document, keys, self.index)

    def current(self, key: str) -> str:
        """The key of a button's piece or paragraph. It is found only if its words are the same."""
        if not self.earlier_key:
            return key
        then, now = (
            [*(p.key for p in m.pieces.values()), *m.paragraphs] for m in (self.as_posted, self)
        )
        return now[then.index(key)] if key in then else key

    def piece(self, key: str) -> Piece:
        key = self.current(key)
        for piece in self.pieces.values():
            if piece.key == key:
                return piece
        raise Refusal(CHANGED)

    def words(self, text: str) -> Words:
        """Text from this mission, which goes if one of its authors deletes their data."""
        return Words(text, self.run.ref)


def is_copied(typed: str, offered: str) -> bool:
    """If not, the GM has added words. Those are theirs, and go when their data is deleted."""
    return set(typed.split()) <= set(offered.split())


def opened(turn: Turn, ref: str = "", page: str = "") -> OpenMission:
    """The mission that a button names, at the page that it names or else at the GM's place."""
    run = current_run(turn, ref)
    document = document_of(turn, run)
    keys = page_keys(document)
    place = page or run.page
    if place not in keys:
        place = former_keys(document, run.retitled).get(place, "")
    if page and page not in keys:
        if place not in keys:
            raise Refusal(CHANGED)
        return OpenMission(run, document, keys, keys.index(place), page)
    return OpenMission(run, document, keys, keys.index(place) if place in keys else 0)


def change_run(turn: Turn, **changes: object) -> None:
    turn.put_shelf(replace(turn.shelf, current=replace(current_run(turn), **changes)))


def done_among(turn: Turn, keys: Iterable[str]) -> set[str]:
    """Those that were done, and not undone since."""
    done = current_run(turn).done
    seqs = {key: done[key] for key in keys if key in done}
    earlier = tuple(sorted(seq for seq in seqs.values() if seq < turn.game.entries))
    struck = turn.recall(StruckEntries(earlier, turn.strike_from)) if earlier else frozenset()
    return {key for key, seq in seqs.items() if seq not in struck}


def ticks_on(turn: Turn, mission: OpenMission) -> set[str]:
    """Of the page's pieces and paragraphs. A reading and the paragraphs in it share their ticks."""
    pieces, paragraphs = mission.pieces.values(), mission.paragraphs
    keys = [*(piece.key for piece in pieces), *paragraphs]
    ticks = done_among(turn, [*keys, *map(private_key, keys)])
    if mission.page.absorbed:
        now = absorbed_ticks(mission.document, mission.run.pictures)
        ticks |= {now[key] for key in done_among(turn, now)}
    for number, piece in enumerate(p for p in pieces if isinstance(p.block, ReadAloud)):
        parts = {key for key, paragraph in paragraphs.items() if paragraph.reading == number}
        if piece.key in ticks or (parts and parts <= ticks):
            ticks |= {piece.key, *parts}
        if piece.private_key in ticks:
            ticks.update(map(private_key, parts))
        elif ticks.intersection(map(private_key, parts)):
            ticks.add(piece.private_key)
    return ticks


def mark_done(turn: Turn, key: str, *, for_good: bool = False) -> None:
    """Mark `key` as done by the latest journal entry. If that entry is undone, so is the mark.

    `for_good` says that no undo strikes this entry, so it takes the place of an earlier one.
    """
    if done_among(turn, [key]) and not for_good:
        return  # Undoing a repeat must leave the first time marked.
    others = [item for item in current_run(turn).done.items() if item[0] != key]
    seq = turn.game.entries + len(turn.entries) - 1
    change_run(turn, done=dict([*others, (key, seq)][-MOST_DONE:]))


def begin_once(turn: Turn) -> bool:
    """Loading is secret, so a mission's upkeep waits until the players first hear of it.

    Gives whether there was any to do.
    """
    before = len(turn.entries)
    if not done_among(turn, [_BEGUN]):
        turn.system.begin_mission(turn)
    if had_upkeep := len(turn.entries) > before:
        mark_done(turn, _BEGUN)
    return had_upkeep
