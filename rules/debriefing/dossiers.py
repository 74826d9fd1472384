"""The debriefing: dossiers for the GM and, if the GM chooses, the truth for everyone."""

from collections.abc import Mapping
from typing import ClassVar

from msgspec.structs import replace

from rules.base.action import Action, Lookup, Role
from rules.base.replies import Offer, Receipt, Refusal, Reply
from rules.base.values import Value, Who
from rules.debriefing import history
from rules.debriefing.history import Dated, Grudge
from rules.kernel import cast, clocks, jottings
from rules.kernel.campaign import Judgement
from rules.kernel.character import Character
from rules.kernel.events import Entry, Mark, TableEvent
from rules.kernel.jottings import Pad
from rules.kernel.queries import MarkCounts, Marks, RolledNotes
from rules.kernel.turn import Turn
from rules.missions.play import generating, loading
from rules.missions.play.loading import BringBack
from rules.notes.answers import gist_of
from rules.notes.posting import NoteToGm

_JOTTINGS_SHOWN = 10
_HONOURS = {
    "unseen": "Model Citizen, As Far As Anyone Knew",
    "witnessed": "Most Photogenic Traitor",
    "hindered": "Least Helpful Teammate",
    "helped": "Suspiciously Generous",
    "evidence": "Keenest Note-Taker",
    "accused": "Most Talked About",
    "reprimand": "Most Room For Improvement",
    "death": "Best Customer Of The Clone Vats",
}


class Record(Value, frozen=True):
    """One character's mission, summed up."""

    who: Who
    secrets: Mapping[str, str]
    counts: Mapping[str, int]
    grudges: tuple[Grudge, ...]


class Honour(Value, frozen=True):
    title: str
    kind: str
    count: int
    winners: tuple[Who, ...]


class Debriefing(Reply, frozen=True):
    records: tuple[Record, ...]
    jottings: Pad = Pad()
    """This mission's."""


class Dossier(Reply, frozen=True):
    most: ClassVar[int] = 15
    who: Who
    counts: Mapping[str, int]
    entries: tuple[Entry, ...]
    offset: int
    verdict: Judgement | None = None
    fined_in: str = ""
    """Empty for an NPC, who gets no verdict."""
    hindered: tuple[Grudge, ...] = ()
    helped: tuple[Grudge, ...] = ()
    jottings: Pad = Pad()


class Declassified(TableEvent, frozen=True):
    lasting = True
    records: tuple[Record, ...]
    honours: tuple[Honour, ...]
    timeline: tuple[Dated, ...]
    partial: bool = False


def _without_notes(turn: Turn, timeline: list[Dated]) -> list[Dated]:
    """Games of format 1 filed a note's text along with the roll that answered it."""
    notes = [entry.event for entry in turn.recall(RolledNotes())]
    texts = {gist_of(note) for note in notes if isinstance(note, NoteToGm)}
    return [
        replace(d, mark=replace(d.mark, words=None))
        if d.mark.words and d.mark.words.text in texts
        else d
        for d in timeline
    ]


def _everyone_in(turn: Turn, story: list[Dated]) -> list[Character]:
    """The team, and whoever has left since the story began."""
    began, seats = story[0].at if story else 0, turn.game.seats
    gone = [
        c
        for c in turn.play.characters.values()
        if c.left
        and c.seat
        and ((seats[c.seat].acted_at or 0) >= began or history.marks_of(story, c))
    ]
    return [*cast.team(turn, Character), *gone]


def _records(turn: Turn, story: list[Dated], characters: list[Character]) -> tuple[Record, ...]:
    records = []
    for character in characters:
        marks, secrets = history.marks_of(story, character), turn.system.secrets(character)
        grudges = history.spent(marks, "hindered")
        records.append(Record(character.who, secrets, history.counts_of(marks), grudges))
    return tuple(records)


def _publishable(mark: Mark) -> Mark:
    """The mark without a hidden thing's name or an informant's."""
    return replace(mark, unpublished="", other=None if mark.kind == "tipoff" else mark.other)


def _honours(records: tuple[Record, ...]) -> tuple[Honour, ...]:
    honours = []
    for kind, title in _HONOURS.items():
        best = max(record.counts.get(kind, 0) for record in records)
        winners = tuple(record.who for record in records if record.counts.get(kind, 0) == best)
        if best and len(winners) <= 3:
            honours.append(Honour(title, kind, best, winners))
    return tuple(honours[:5])


class Debrief(Lookup, frozen=True):
    role = Role.GM
    who: str = ""
    offset: int = 0

    def apply(self, turn: Turn) -> Reply:
        if not self.who:
            story, _ = history.timeline(turn, since := history.mission_start(turn))
            records = _records(turn, story, cast.require_team(turn, Character))
            return Debriefing(records, jottings.latest(turn, limit=_JOTTINGS_SHOWN, since=since))
        character = cast.find(turn, self.who, Character)
        entries = turn.recall(Marks(Dossier.most + 1, character.id, self.offset, bids=False))
        spent = turn.recall(Marks(history.MOST_MARKS, character.id, bids=True))
        bids = [entry.event for entry in reversed(spent) if isinstance(entry.event, Mark)]
        return Dossier(
            character.who,
            turn.recall(MarkCounts(character.id)),
            entries,
            self.offset,
            turn.play.campaign.verdicts.get(character.id),
            turn.system.FINED_IN if character.seat else "",
            hindered=history.spent(bids, "hindered"),
            helped=history.spent(bids, "helped"),
            jottings=jottings.latest(turn, character.id),
        )


class Declassify(Action, frozen=True):
    previous: int | None = None
    """The last declassification when the GM was warned, so that a second tap posts nothing."""

    def apply(self, turn: Turn) -> Reply:
        cast.require_team(turn, Character)
        if self.previous is None:
            unheard = "Your verdicts are not part of it until you close the mission. "
            stats = ", ".join(turn.system.NEVER_DECLASSIFIED)
            return Receipt(
                "This shows the whole channel every Troubleshooter's secrets and dossier, and "
                f"cannot be undone. {f'{stats} and notes' if stats else 'Notes'} stay secret. "
                + (unheard if turn.play.campaign.verdicts else "")
                + generating.losses(turn, "ends"),
                (Offer("Confirm: declassify", Declassify(turn.game.debriefed), in_place=True),),
            )
        if self.previous != turn.game.debriefed:
            raise Refusal("That mission has been declassified already.")
        timeline, partial = history.timeline(turn, turn.game.debriefed)
        timeline = [Dated(d.at, _publishable(d.mark)) for d in _without_notes(turn, timeline)]
        records = _records(turn, timeline, _everyone_in(turn, timeline))
        turn.announce(Declassified(records, _honours(records), tuple(timeline), partial))
        turn.set_game(debriefed=turn.game.entries + 1, mission=None)
        text = "Declassified. /mission drafts the next one, for the same characters."
        text += clocks.stopping(clocks.stop_all(turn))
        if run := loading.put_away(turn):
            return Receipt(text, (Offer(f"Bring back {run.title}", BringBack(run.key)),))
        return Receipt(text)
