"""The working copy of a game during one action. If the action is refused, it is thrown away."""

import dataclasses
import hashlib
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar, cast

from msgspec.structs import replace

from rules.base import limits
from rules.base.replies import Refusal
from rules.base.values import HOUR, SECOND, T, Timer, Value, Who, Words
from rules.kernel.character import C, Character
from rules.kernel.dice import Dice
from rules.kernel.events import (
    GM,
    REPEAT,
    TABLE,
    Entry,
    Event,
    GmEvent,
    Mark,
    PlayerEvent,
    TableEvent,
)
from rules.kernel.game import Deed, Game, OpenItem, Play, Seat
from rules.kernel.queries import Answer, CurrentCard, NeedsRecords, Query, RestoredCards
from rules.kernel.remarks import Remarked, with_remark
from rules.kernel.settings import GameSettings
from rules.kernel.shelf import Shelf, StoredShelf
from rules.reading.names import clean_text
from rules.reading.pack.schema import Pack

if TYPE_CHECKING:
    from rules.system import System

E = TypeVar("E", bound=Event)


class Caller(Value, frozen=True):
    user: int
    name: str
    manages_server: bool = False
    account: str = ""
    """Their Discord username. Unlike `name`, nobody else can have it."""
    channels: tuple[int, ...] | None = None
    """Where they are: a channel and, for a thread, its parent. None stands for the game's own."""
    in_private_thread: bool = False
    answering_form: bool = False
    in_public_thread: bool = False
    press: str = ""
    """The same for each tap on one button of one message. Empty for a command."""


@dataclass(frozen=True)
class Context:
    """Everything that the rules take from the world."""

    caller: Caller | None
    """None when the bot itself acts."""
    dice: Dice
    now: int
    token: str
    """Seeds this action's references. Counted ones would show how many secret ones were made."""
    pack: Pack
    records: Mapping[Query[Any], Any] = field(default_factory=dict)


class Turn:
    def __init__(self, game: Game, context: Context, system: "System") -> None:
        self.game = game
        self.system = system
        self.caller = context.caller
        self.dice = context.dice
        self.now = context.now
        self.pack = context.pack
        self.entries: list[Entry] = []
        self.deeds: list[Deed] = []
        self.typed: list[Words] = []
        self.undoable = True
        self.is_seating = False
        self.arrived: dict[str, Character] = {}
        self.strike_from: int | None = None
        self.strike_among: tuple[str, ...] = ()
        self.forgotten: frozenset[str] = frozenset()
        self.new_shelf: Shelf | None = None
        self.files: dict[str, bytes] = {}
        self.fetched = ""
        self._context = context
        self._refs: Counter[str] = Counter()

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """If this part is refused, the turn is as it was before it, and may go on."""
        before = {
            name: copy(v) if isinstance(v, list | dict) else v for name, v in vars(self).items()
        }
        try:
            yield
        except Refusal:
            vars(self).update(before)
            raise

    def imagined(self, dice: Dice) -> "Turn":
        """Another turn on the game as it now is, to be thrown away."""
        return Turn(self.game, dataclasses.replace(self._context, dice=dice), self.system)

    # Who is acting

    @property
    def seat(self) -> Seat | None:
        return self.game.seat_of(self.caller.user) if self.caller else None

    @property
    def is_gm(self) -> bool:
        return self.caller is not None and self.game.seats[self.game.gm].user == self.caller.user

    def words(
        self, text: str, limit: int = limits.LINE, what: str = "That text", *, lines: bool = False
    ) -> Words | None:
        """What the caller typed, or None if it is blank."""
        cleaned = clean_text(text, limit, what, lines=lines)
        if not cleaned:
            return None
        self.typed.append(Words(cleaned, self.seat.id if self.seat else ""))
        return self.typed[-1]

    # The state

    @property
    def play(self) -> Play:
        return self.game.play

    @property
    def settings(self) -> GameSettings:
        return self.game.play.settings

    def set_game(self, **changes: object) -> None:
        self.game = replace(self.game, **changes)

    def set_play(self, **changes: object) -> None:
        self.set_game(play=replace(self.play, **changes))

    def put_seat(self, seat: Seat) -> None:
        self.set_game(seats={**self.game.seats, seat.id: seat})

    def put(self, character: C) -> C:
        self.set_play(characters={**self.play.characters, character.id: character})
        return character

    def change(self, character: C, **changes: object) -> C:
        """Change the character as it now is, even if `character` is an older copy."""
        return self.put(cast("C", replace(self.play.characters[character.id], **changes)))

    def characters(self, kind: type[C]) -> list[C]:
        """Everyone who has not left, hidden NPCs included."""
        return [c for c in self.play.characters.values() if isinstance(c, kind) and not c.left]

    def same_clone(self, who: Who, kind: type[C]) -> C | None:
        """That very clone, if it is still alive and in the game."""
        found = self.play.characters.get(who.id)
        if isinstance(found, kind) and found.clone == who.clone and not (found.dead or found.left):
            return found
        return None

    def open_items(self, kind: type[T]) -> dict[str, T]:
        return {ref: item for ref, item in self.play.open.items() if isinstance(item, kind)}

    def open_item(self, ref: str, kind: type[T], stale: str) -> T:
        item = self.play.open.get(ref)
        if not isinstance(item, kind):
            raise Refusal(stale)
        return item

    def hold_open(self, ref: str, item: OpenItem) -> None:
        self.set_play(open={**self.play.open, ref: item})

    def close(self, ref: str) -> None:
        self.set_play(open={key: item for key, item in self.play.open.items() if key != ref})

    def new_ref(self, series: str = "") -> str:
        """A new id. A secret act uses its own `series`, so that it changes no public id."""
        self._refs[series] += 1
        seed = f"{self._context.token}/{self._refs[series]}{series and '/' + series}".encode()
        return hashlib.blake2s(seed, digest_size=5).hexdigest()

    # Missions and pictures, which are stored apart from the game

    @property
    def shelf(self) -> Shelf:
        return self.new_shelf or self.recall(StoredShelf())

    def put_shelf(self, shelf: Shelf) -> None:
        if shelf != self.shelf:
            self.new_shelf = shelf

    def keep_file(self, digest: str, content: bytes) -> None:
        """Offer a file to the store, which keeps it only if the shelf names it at the end."""
        self.files[digest] = content

    def add_author(self, mission: str) -> None:
        """Make the caller an author of this mission, so that deleting their data takes it too."""
        if (seat := self.seat) and mission not in seat.aliases:
            self.put_seat(replace(seat, aliases=(*seat.aliases, mission)))

    # Time

    @property
    def clock(self) -> int:
        """The game's own time, which leaves out its pauses."""
        paused_at = self.game.paused_at
        return (self.now if paused_at is None else paused_at) - self.game.paused_for

    def timer(self, seconds: int) -> Timer:
        """A deadline. One of an hour or more gets a reminder when a quarter is left."""
        span = seconds * SECOND
        due = self.clock + span
        return Timer(due, due - span // 4 if span >= HOUR else None, seconds)

    def wall_time(self, timer: Timer) -> int | None:
        return None if self.game.paused_at is not None else timer.due + self.game.paused_for

    # Telling people. Each method reaches one audience. Naming the `card` of an earlier event
    # replaces that message. An action's own reply is private, and goes through none of these.

    def announce(self, event: TableEvent, card: str = "") -> None:
        """To the table: everyone who can read the game's channel."""
        if isinstance(event, Remarked):
            event = with_remark(event, self.pack, self.settings)
        self._record(TABLE, event, card)

    def announce_outcome(self, event: TableEvent, card: str) -> None:
        """To the table, as a card's last version. In play by post it is also posted afresh."""
        buried = self.find_buried(card, type(event))
        self.announce(event, card)
        if buried:
            self.announce(event, card + REPEAT)

    def announce_about(self, character: Character, event: TableEvent) -> None:
        """To the table or, if the character is a hidden NPC, to nobody."""
        if not character.hidden:
            self.announce(event)

    def report(self, event: GmEvent, card: str = "") -> None:
        """To the GM alone: whoever holds that seat when it is sent or read."""
        self._record(GM, event, card)

    def fetch(self, card: str) -> None:
        """Have one of the GM's cards, which has a message to itself, at the bottom of their DM."""
        self.fetched = card

    def whisper(self, seat: str | None, event: PlayerEvent, card: str = "") -> None:
        """To that seat's player alone, with no copy to the GM. For an NPC's None, to nobody."""
        if seat:
            self._record(seat, event, card)

    def prompt(self, character: Character | None, event: PlayerEvent, card: str = "") -> None:
        """To this character's player alone or, if it has none or is None, to the GM alone."""
        seat = self.game.seats[character.seat] if character and character.seat else None
        self._record(seat.id if seat and seat.user else GM, event, card)

    def file(self, mark: Mark) -> None:
        """To nobody now. The GM can read it in the dossier, and the table once it is declassified.

        So a note's text is taken out of it.
        """
        self._record(
            GM, replace(mark, words=None) if mark.words and mark.words.from_note else mark, ""
        )

    def _record(self, audience: str, event: Event, card: str) -> None:
        if self.strike_from is not None and audience not in self.strike_among:
            return  # Even an edit that changes nothing would show that something was undone.
        seq = self.game.entries + len(self.entries)
        self.entries.append(Entry(seq, self.now, audience, card or f"#{seq}", event))

    # The journal

    def recall(self, query: Query[Answer]) -> Answer:
        """If the answer has not been fetched, the shell fetches it and runs the action again."""
        if query not in self._context.records:
            raise NeedsRecords(query)
        return cast("Answer", self._context.records[query])

    def find_report(self, card: str, kind: type[E]) -> E | None:
        """The current version of one of the GM's cards."""
        return self._find(GM, card, kind)

    def find_announced(self, card: str, kind: type[E]) -> E | None:
        """The current version of one of the table's cards."""
        return self._find(TABLE, card, kind)

    def find_buried(self, card: str, kind: type[E]) -> E | None:
        """The table's card in play by post, where nobody would notice an edit. Otherwise None."""
        return self._find(TABLE, card, kind) if self.settings.pace == "slow" else None

    def _find(self, audience: str, card: str, kind: type[E]) -> E | None:
        """A card as it now stands, unless it was undone."""
        for fresh in reversed(self.entries):
            if (fresh.audience, fresh.card) == (audience, card) and isinstance(fresh.event, kind):
                return fresh.event
        restored, key = self.restored_cards, (audience, card)
        entry = restored[key] if key in restored else self.recall(CurrentCard(audience, card))
        if entry and not entry.struck and isinstance(entry.event, kind):
            return entry.event
        return None

    def recall_report(self, card: str, kind: type[E]) -> E:
        report = self.find_report(card, kind)
        if report is None:
            raise Refusal("That was undone, so this button no longer applies.")
        return report

    # Undo

    def did(
        self, what: str, who: Who | None = None, detail: str = "", *, public: bool = True
    ) -> None:
        """Name this action for `/undo`. The table hears the name if it saw the action, unless
        `public` is false.
        """
        self.deeds.append(Deed(what, who, detail, public))

    def note_seating(self, arriving: Character | None = None) -> None:
        """Someone has come or gone. That is no step, and an undo leaves it as it is."""
        self.is_seating = True
        if arriving:
            self.arrived[arriving.id] = arriving

    @property
    def restored_cards(self) -> Mapping[tuple[str, str], Entry | None]:
        """During an undo, the cards that it is about to put back."""
        if self.strike_from is None:
            return {}
        return self.recall(RestoredCards(self.strike_from, self.strike_among))

    def seal_history(self) -> None:
        """Nothing up to and including this action can be undone."""
        self.undoable = False
        self.set_game(history=())
