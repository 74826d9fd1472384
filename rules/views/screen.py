"""The GM's screen: every secret, and what is waiting on whom."""

from collections.abc import Mapping

from msgspec.structs import replace

from rules.base.action import Lookup, Role
from rules.base.replies import Offer, Reply
from rules.base.values import Value, Who, Words
from rules.debriefing import history
from rules.kernel import cast, clocks, jottings, waiting_cards
from rules.kernel.character import Character
from rules.kernel.clocks import GmClock
from rules.kernel.events import GM, Entry, GmEvent
from rules.kernel.game import Scene
from rules.kernel.jottings import Pad
from rules.kernel.queries import MarkCounts
from rules.kernel.turn import Turn
from rules.notes.secret_orders import SecretOrders
from rules.reading.names import listed
from rules.scenes import parties, rounds
from rules.seats import handover, stage

_PLAYERS_ON_A_PAGE = 6
_NPCS_ON_A_PAGE = 8
_MARKS_COUNTED = 150
"""So that the screen costs no more in a long campaign."""
_TREASON = ("witnessed", "unseen", "unchecked", "overheard", "tipoff", "exposed")


class ScreenRow(Value, frozen=True):
    id: str
    name: str
    profile: GmEvent
    player: str = ""
    acted_at: int | None = None
    note: Words | None = None
    orders: tuple[SecretOrders, ...] = ()
    """This mission's, until they have had a verdict."""
    treason: Mapping[str, int] = {}
    more_on_file: bool = False
    npc: Who | None = None
    jottings: Pad = Pad()


class Screen(Reply, frozen=True):
    scene: Scene | None
    has_tension: bool
    paused: bool
    notes_closed: bool
    waiting: tuple[str, ...]
    decisions: tuple[Entry, ...]
    rows: tuple[ScreenRow, ...]
    page: int
    pages: int
    offers: tuple[Offer, ...] = ()
    apart: tuple[parties.GmWhereabouts, ...] = ()
    details: bool = False
    jottings: Pad = Pad()
    clocks: tuple[GmClock, ...] = ()
    all_clocks: tuple[GmClock, ...] = ()
    """With those that ended in earlier scenes, for the menu."""
    can_clear_or_reveal: bool = False


class ShowScreen(Lookup, frozen=True):
    role = Role.GM
    page: int = 0
    details: bool = False

    def apply(self, turn: Turn) -> Reply:
        everyone = cast.known(turn, Character)
        pages = [
            *_chunks([c for c in everyone if c.seat], _PLAYERS_ON_A_PAGE),
            *_chunks([c for c in everyone if not c.seat], _NPCS_ON_A_PAGE),
        ] or [[]]
        page = self.page % len(pages)
        waiting = turn.system.waiting_on(turn)
        if (round_ := turn.play.round) and round_.timer:
            waiting.insert(0, f"The round: {listed(rounds.who_are(turn, round_.awaited)) or 'you'}")
        if heir := handover.open_offer(turn):
            waiting.insert(0, f"The GM's seat is on offer to {heir.name}")
        rows, jotted = [_row(turn, character) for character in pages[page]], jottings.latest(turn)
        if jotted.count:
            rows = [replace(row, jottings=jottings.latest(turn, row.id)) for row in rows]
        return Screen(
            turn.play.scene,
            turn.system.HAS_TENSION,
            paused=turn.game.paused_at is not None,
            notes_closed=turn.now < turn.game.notes_closed_until,
            waiting=tuple(waiting),
            decisions=tuple(
                e
                for e in waiting_cards.waiting(turn, GM)
                if e.event.waiting and not (e.struck or e.event.has_deadline)
            ),
            rows=tuple(rows),
            page=page,
            pages=len(pages),
            details=self.details,
            offers=tuple(turn.system.screen_offers(turn)),
            apart=parties.whereabouts_for_gm(turn, with_threads=True),
            jottings=jotted,
            clocks=clocks.in_view(turn),
            all_clocks=clocks.in_view(turn, whole_mission=True),
            can_clear_or_reveal=bool(stage.leftovers(turn) or stage.hidden(turn)),
        )


def _chunks(characters: list[Character], size: int) -> list[list[Character]]:
    return [characters[start : start + size] for start in range(0, len(characters), size)]


def _row(turn: Turn, character: Character) -> ScreenRow:
    row = ScreenRow(
        character.id, str(character), turn.system.profile(turn, character), note=character.notes
    )
    if character.seat is None:
        return replace(row, npc=character.who)
    seat, judged = turn.game.seats[character.seat], character.id in turn.play.campaign.verdicts
    filed = turn.recall(MarkCounts(character.id, _MARKS_COUNTED))
    return replace(
        row,
        player=seat.name if seat.user else "",
        acted_at=seat.acted_at if seat.user else None,
        orders=() if judged else history.orders_sent(turn, character),
        treason={kind: count for kind, count in filed.items() if kind in _TREASON},
        more_on_file=sum(filed.values()) == _MARKS_COUNTED,
    )
