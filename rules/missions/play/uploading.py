"""A mission from the GM's file: its preview, and the confirmation that loads it."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from rules.base.action import Action, Lookup, Role
from rules.base.replies import Refusal, Reply
from rules.kernel.character import Character
from rules.kernel.mission_text import (
    current_run,
    document_if_any,
    document_of,
    read,
    slowly,
    source_of,
)
from rules.kernel.pictures import require_room
from rules.kernel.shelf import UNCONFIRMED_FOR, MissionRun, PendingMission, Picture, Upload
from rules.kernel.turn import Turn
from rules.missions.document.model import Bundle, Document
from rules.missions.document.preview import preview
from rules.missions.document.reader import titled
from rules.missions.document.rosters import given_name
from rules.missions.matching.pages import is_correction
from rules.missions.play import loading, orders
from rules.missions.play.corrections import versions
from rules.missions.play.corrections.carrying import Changes
from rules.missions.play.corrections.hidden_here import newly_sent
from rules.missions.play.corrections.remarks import remarks
from rules.missions.play.open_mission import opened
from rules.reading.audiences.choices import with_choices_of, with_lines_kept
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
    run, old = turn.shelf.current, document_if_any(turn)
    if old is None:
        return run is not None and fold(run.title) == fold(document.title)
    return slowly(turn, is_correction, old, document)


def _as_correction(turn: Turn, new: MissionRun) -> tuple[MissionRun, Changes]:
    """The old run with the new text. A picture that the file lacks is kept from before."""
    old, document = current_run(turn), document_of(turn, new)
    pictures = loading.pictures_in(document, {**old.pictures, **new.pictures})
    require_room(pictures)
    return versions.corrected(turn, replace(new, pictures=pictures, draw=old.draw))


def with_other_stats(
    turn: Turn, changes: Changes, but: Sequence[str] = (), in_prose: Sequence[StatBlock] = ()
) -> list[Character]:
    """Those in play whom the new text describes differently, leaving the fields in `but` aside.

    The notes of someone who is only named in prose are the sentences round the name, so any
    rewording changes them.
    """
    ignored = dict.fromkeys(("line", "orders", "orders_wait", "enclosed", *but))

    def stats(block: StatBlock) -> StatBlock:
        gear = tuple(replace(line, line=0) for line in block.gear)
        return replace(
            block, name=block.name.removeprefix(given_name(block.name)), gear=gear, **ignored
        )

    def differs(was: StatBlock, now: StatBlock) -> bool:
        return stats(replace(was, notes=now.notes) if now in in_prose else was) != stats(now)

    changed = [f for f in changes.people if f.now and differs(f.was, f.now)]
    return [c for c in turn.characters(Character) if any(fate.is_of(c) for fate in changed)]


def _consequences(turn: Turn, run: MissionRun, changes: Changes, document: Document) -> list[str]:
    """A correction leaves those who are in play as they are, whatever the file now says."""
    lines = remarks(turn, changes, document)
    if names := listed(
        c.name for c in with_other_stats(turn, changes, in_prose=document.mentioned)
    ):
        lines.append(
            f"Already in play, so your changes to their stats do not reach them: {names}. "
            "/character paste with who writes over one."
        )
    if names := listed(c.name for c in _with_other_orders(turn, run)):
        lines.append(f"The orders for {names} have changed, so Send all orders sends them again.")
    return lines


def _with_other_orders(turn: Turn, corrected: MissionRun) -> list[Character]:
    """Those who have had their orders, and whose orders would be due again."""
    if document_if_any(turn) is None:
        return []
    shelf, mission = turn.shelf, opened(turn)
    due = orders.due(turn, mission)
    served = {each.character.id for each in orders.assignments(turn, mission) if each not in due}
    turn.put_shelf(replace(shelf, current=corrected))
    due = orders.due(turn, opened(turn))
    turn.put_shelf(shelf)
    return [each.character for each in due if each.character.id in served]


def _with_edits_of_privacy(turn: Turn, source: str) -> tuple[str, list[str]]:
    """Also what to tell the GM. Without an edit here, a mark was taken out on purpose."""
    old = document_if_any(turn) if current_run(turn).edited else None
    found, others = slowly(turn, newly_sent, old, read(turn, source)) if old else ([], [])
    lines = [
        f"You had held back {quoted(each.words)}, so all of it stays yours alone. Change who reads "
        "what gives it to the players."
        for each in found
    ]
    if names := listed(quoted(each.words) for each in others):
        lines.append(f"See that these, for players, hold nothing that you cut with Edit: {names}.")
    return with_lines_kept(source, (each.sent_line for each in found)), lines


def _left_behind(turn: Turn, new: Document) -> list[str]:
    """A reworded heading, or an edit that the file lacks, can take a whole section with it."""
    old, sections = document_if_any(turn), ("characters", "orders", "gear", "forms")
    gone = (each for each in sections if old and getattr(old, each) and not getattr(new, each))
    lines = [f"The mission had {each}, and this file has none. See its headings." for each in gone]
    edits = "Words that you changed with Edit go back to what this file says."
    return [edits, *lines] if current_run(turn).edited else lines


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
        source, still_hidden = _with_edits_of_privacy(turn, source) if corrects else (source, [])
        document = read(turn, source)
        run = loading.new_run(turn, source, "file", self.uploads)
        waiting = PendingMission(run, turn.seat.id, turn.now + UNCONFIRMED_FOR)
        turn.put_shelf(replace(turn.shelf, unconfirmed=waiting))
        held, ignored = run.pictures, list[str]()
        if corrects:
            corrected, changes = _as_correction(turn, run)
            held, ignored = corrected.pictures, _consequences(turn, corrected, changes, document)
            ignored = [*still_hidden, *ignored, *_left_behind(turn, document)]
        # The preview asks only which pictures there are, not what is in them.
        pictures = {name: Picture(b"", picture.type) for name, picture in held.items()}
        ignored += turn.system.ignored([*document.characters, *document.npcs])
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
        run = _as_correction(turn, waiting.run)[0] if self.as_correction else waiting.run
        turn.put_shelf(replace(turn.shelf, unconfirmed=None))
        return loading.start(turn, run)
