"""A mission from the GM's file: its preview, and the confirmation that loads it."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from rules.base.action import Action, Lookup, Role
from rules.base.replies import Refusal, Reply
from rules.characters.identities import block_key
from rules.kernel.character import Character
from rules.kernel.mission_text import document_if_any, read, source_of
from rules.kernel.pictures import require_room
from rules.kernel.shelf import UNCONFIRMED_FOR, MissionRun, PendingMission, Picture, Upload
from rules.kernel.turn import Turn
from rules.missions.document.model import Bundle, Document
from rules.missions.document.preview import preview
from rules.missions.document.reader import titled
from rules.missions.play import loading
from rules.missions.play.keys import page_keys
from rules.missions.play.open_mission import opened
from rules.reading.audiences.choices import with_choices_of
from rules.reading.names import fold, listed, quoted
from rules.reading.statlines.model import Notice, StatBlock


class MayUpload(Lookup, frozen=True):
    """Asked first, so that nobody else can make the bot fetch and read a file."""

    role = Role.GM
    outlives_game = False

    def apply(self, turn: Turn) -> None:
        return None


class MissionPreview(Reply, frozen=True):
    ref: str
    over: str
    title: str
    counts: str
    names: tuple[str, ...]
    notices: tuple[Notice, ...]
    corrects: bool
    consequences: str


def _corrects(turn: Turn, document: Document) -> bool:
    """Whether this is the current mission again: by its title, or by most of its headings."""
    run = turn.shelf.current
    if run is None:
        return False
    old = document_if_any(turn)
    if old is None:
        return fold(run.title) == fold(document.title)
    before, now = set(page_keys(old)), set(page_keys(document))
    shared = len(before & now) / max(len(before), len(now))
    return shared > (0 if fold(run.title) == fold(document.title) else 0.8)


def _as_correction(turn: Turn, new: MissionRun) -> MissionRun:
    """The old run with the new text. A picture that the file lacks is kept from before."""
    old, document = turn.shelf.current, read(turn, source_of(turn, new))
    assert old
    pictures = loading.pictures_in(document, {**old.pictures, **new.pictures})
    require_room(pictures)
    keys, place = page_keys(document), old.page
    if place not in keys and document_if_any(turn):
        place = keys[min(opened(turn).index, len(keys) - 1)]
    corrected = replace(new, ref=old.ref, pictures=pictures, page=place, draw=old.draw)
    return loading.carrying_on(turn, old, corrected)


def with_other_stats(
    turn: Turn, old: Document | None, new: Document, but: Sequence[str] = ()
) -> list[Character]:
    """Those in play whom the new text describes differently, leaving the fields in `but` aside."""
    ignored = dict.fromkeys(("line", "orders", "orders_wait", "enclosed", *but))

    def stats(mission: Document | None) -> dict[str, StatBlock]:
        blocks = (*mission.characters, *mission.npcs) if mission else ()
        return {
            block_key(b): replace(b, gear=tuple(replace(g, line=0) for g in b.gear), **ignored)
            for b in blocks
        }

    before, after = stats(old), stats(new)
    changed = {key for key in before.keys() & after.keys() if before[key] != after[key]}
    return [c for c in turn.characters(Character) if c.prepared in changed]


def _not_carried_over(turn: Turn, document: Document) -> list[str]:
    """A correction leaves those who are in play as they are, whatever the file now says."""
    names = [c.name for c in with_other_stats(turn, document_if_any(turn), document)]
    text = f"Already in play, so your changes to their stats do not reach them: {listed(names)}."
    return [f"{text} /character paste with who writes over one."] if names else []


class PreviewMission(Action, frozen=True):
    bundle: Bundle
    uploads: Mapping[str, Upload]
    """The bundle's pictures, with their digests."""
    filename: str = ""

    def apply(self, turn: Turn) -> Reply:
        assert turn.seat
        source, lost = titled(read(turn, self.bundle.source), self.filename), list[str]()
        corrects, current = _corrects(turn, read(turn, source)), turn.shelf.current
        if current:
            source, lost = with_choices_of(source_of(turn, current), source, corrects=corrects)
        document = read(turn, source)
        run = loading.new_run(turn, source, "file", self.uploads)
        waiting = PendingMission(run, turn.seat.id, turn.now + UNCONFIRMED_FOR)
        turn.put_shelf(replace(turn.shelf, unconfirmed=waiting))
        # The preview asks only which pictures there are, not what is in them.
        held = _as_correction(turn, run).pictures if corrects else run.pictures
        pictures = {name: Picture(b"", picture.type) for name, picture in held.items()}
        ignored = turn.system.ignored([*document.characters, *document.npcs])
        ignored += _not_carried_over(turn, document) if corrects else []
        ignored += [
            f"You kept {quoted(line.lstrip('> '))} from the table, and it is not in this file. If "
            "you reworded it, see who reads it now."
            for line in lost
        ]
        shown = preview(document, replace(self.bundle, pictures=pictures), ignored)
        plainly = f"This replaces {quoted(current.title)}." if current else ""
        return MissionPreview(
            run.ref,
            loading.shelf_key(turn),
            document.title,
            shown.counts,
            shown.names,
            shown.notices,
            corrects,
            loading.losses(turn) or plainly,
        )


class LoadMission(Action, frozen=True):
    ref: str
    over: str
    as_correction: bool = False

    def apply(self, turn: Turn) -> Reply:
        waiting, current = turn.shelf.unconfirmed, turn.shelf.current
        if current and current.ref == self.ref:
            raise Refusal("That mission is loaded already. /mission shows it.")
        has_moved_on = self.over != loading.shelf_key(turn) or (self.as_correction and not current)
        if has_moved_on or not (
            waiting and waiting.run.ref == self.ref and turn.now < waiting.until
        ):
            raise Refusal(
                "That preview is used or out of date. /mission shows what is loaded, and takes "
                "the file again."
            )
        run = _as_correction(turn, waiting.run) if self.as_correction else waiting.run
        turn.put_shelf(replace(turn.shelf, unconfirmed=None))
        return loading.start(turn, run)
