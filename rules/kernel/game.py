"""A game: one immutable document of bounded size. Its history is in the journal."""

from collections.abc import Callable, Mapping
from typing import Annotated, Literal

from msgspec import Meta

from rules.base import limits
from rules.base.values import AnyKindOf, Count, Moment, Ref, Timer, Value, Who, Words
from rules.kernel.campaign import Campaign
from rules.kernel.character import Character
from rules.kernel.clocks import Clock
from rules.kernel.settings import GameSettings


class OpenItem(Value, frozen=True, tag=True):
    """A roll, a charge or a reward that is not settled yet. Each system has its own kinds."""

    @property
    def timer(self) -> Timer | None:
        """A kind that has a deadline makes this a field."""
        return None


class Sealed(Value, frozen=True, tag=True):
    """What a character has declared for a round. Each system has its own kind."""


class Quotation(Value, frozen=True):
    ref: Ref
    words: Words


class Seat(Value, frozen=True):
    """A person's place at the table. With no user, the GM plays its character."""

    id: Ref
    name: str
    user: int | None = None
    state: Literal["seated", "asking", "left", "unclaimed"] = "seated"
    acted_at: Moment | None = None
    aliases: tuple[Ref, ...] = ()
    """Its earlier characters and seats, so that a deletion finds those too."""
    reporting: Quotation | None = None
    """The chat message that their last Report treason form is about, until they submit it."""
    stranger_since: Count | None = None
    """Until they are admitted, the journal's length when they first appeared in it."""
    pressed: str = ""
    """The `Caller.press` of their last action."""
    orders_card: str = ""
    """The GM's card which says that they came too late for this mission's orders."""
    typed: str = ""
    """What they were last told that a typed message becomes: a note or a jotting."""

    @property
    def is_stranger(self) -> bool:
        return self.stranger_since is not None


class Scene(Value, frozen=True):
    number: Count
    location: Words
    tension: Annotated[int, Meta(ge=0, le=limits.TENSION)]
    phase: str = ""
    version: str = ""
    """If a mission's page set it, a fingerprint of what that page said."""


class Party(Value, frozen=True):
    """Those who are somewhere other than the main scene."""

    ref: Ref
    members: tuple[Ref, ...]
    scene: Scene


class Round(Value, frozen=True):
    ref: Ref
    timer: Timer | None
    """None once it has closed and waits for the GM to publish."""
    sealed: Mapping[Ref, "AnyKindOf[Sealed]"] = {}
    ready: tuple[Ref, ...] = ()
    awaited: tuple[Ref, ...] = ()


class OpenQuestion(Value, frozen=True):
    """A player's act that waits for the GM to say who was meant. Its card holds the rest."""

    who: Who
    scene: Count
    round: str | None = None
    """Empty outside a round, and None for an act that rounds make no difference to."""
    missions_closed: Count = 0


class Play(Value, frozen=True):
    """Everything that `/undo` restores."""

    settings: GameSettings
    characters: Mapping[Ref, "AnyKindOf[Character]"] = {}
    scene: Scene | None = None
    open: Mapping[Ref, "AnyKindOf[OpenItem]"] = {}
    round: Round | None = None
    campaign: Campaign = Campaign()
    apart: tuple[Party, ...] = ()
    vacant: tuple[Scene, ...] = ()
    """Places that everyone has left during this scene, kept for their Tension."""
    questions: Mapping[Ref, OpenQuestion] = {}
    unplaced: tuple[Ref, ...] = ()
    """Those whose place the table has not been told."""

    @property
    def scene_number(self) -> int:
        return self.scene.number if self.scene else 0

    @property
    def timers(self) -> dict[str, Timer]:
        """Every running deadline, by the reference of what it belongs to."""
        timers = {ref: item.timer for ref, item in self.open.items() if item.timer}
        if self.round and self.round.timer:
            timers[self.round.ref] = self.round.timer
        return timers

    @property
    def pieces(self) -> list[Character | OpenItem | Sealed]:
        """Everything whose type belongs to a system."""
        sealed = self.round.sealed.values() if self.round else ()
        return [*self.characters.values(), *self.open.values(), *sealed]


class Deed(Value, frozen=True):
    """Something that can be undone. `detail` is for the GM even when the deed was public."""

    what: str
    who: Who | None = None
    detail: str = ""
    public: bool = False
    known_to: tuple[str, ...] = ()
    """If it was not public, the seats that know of it."""


class UndoStep(Value, frozen=True):
    id: Ref
    since: Count
    deeds: tuple[Deed, ...]
    timers: tuple[Ref, ...] = ()
    told: tuple[str, ...] = ()
    kept: tuple[str, ...] = ()
    """The audiences of the GM's posts and mail since it began, which an undo leaves."""
    arrived: Mapping[Ref, "AnyKindOf[Character]"] = {}
    """Those who have joined or come back since it began, as they first arrived."""
    outdated: tuple[str, ...] = ()
    """The seats that it mailed something, such as a sheet, that its undo would leave untrue."""


class Game(Value, frozen=True):
    id: Ref
    system: str
    gm: Ref
    seats: Mapping[Ref, Seat]
    play: Play
    guild: int
    channel: int
    title: str
    pack: str = ""
    """The digest of its content pack; empty for the built-in one."""
    entries: Count = 0
    """The length of the journal. It counts secrets too, so it is never shown."""
    history: tuple[UndoStep, ...] = ()
    mission: Ref | None = None
    debriefed: Count = 0
    """How many entries the journal had at the last declassification."""
    notes_closed_until: Moment = 0
    handover: Ref | None = None
    paused_at: Moment | None = None
    paused_for: Moment = 0
    reminded_until: Moment = 0
    ended_at: Moment | None = None
    note_reminder_at: Moment | None = None
    """When the oldest note that the GM has not been reminded of will have waited a day."""
    handover_until: Moment = 0
    threads: Mapping[Ref, int] = {}
    """Where each party's cards go. It is not in `Play`, as no undo brings a lost thread back."""
    clocks: tuple[Clock, ...] = ()

    def seat_of(self, user: int) -> Seat | None:
        for seat in self.seats.values():
            if seat.user == user:
                return seat
        return None

    @property
    def mission_start(self) -> int:
        """Where in the journal the present mission begins."""
        return max(self.debriefed, self.play.campaign.closed_at)

    @property
    def next_deadline(self) -> int | None:
        """When the clock must next wake this game, in wall time."""
        if self.paused_at is not None or self.ended_at is not None:
            return None
        moments = [
            self.paused_for
            + (timer.remind if timer.remind and timer.remind > self.reminded_until else timer.due)
            for timer in self.play.timers.values()
        ]
        moments += [
            self.paused_for + c.due for c in self.clocks if c.seconds and c.state == "running"
        ]
        offer_ends = self.handover_until if self.handover else None
        return min(filter(None, [*moments, self.note_reminder_at, offer_ends]), default=None)


def anyone_changed(before: Game, after: Game, aspect: Callable[[Character], object]) -> bool:
    """Whether a character has come or gone, or now differs in this aspect."""
    old, new = before.play.characters, after.play.characters
    return old.keys() != new.keys() or any(
        aspect(now) != aspect(old[key]) for key, now in new.items() if now is not old[key]
    )
