"""All dossier entries in order of time, with later corrections applied."""

from collections import Counter
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from rules.base.values import Moment, Value, Who
from rules.kernel.character import Character
from rules.kernel.events import Mark
from rules.kernel.queries import Marks
from rules.kernel.turn import Turn
from rules.notes.secret_orders import RIVAL, SecretOrders, orders_to

MOST_MARKS = 5000
_MOST_ORDERS = 4
_PUNISHMENTS = ("punished", "reprimand", "fined", "demoted")


class Dated(Value, frozen=True):
    at: Moment
    mark: Mark


class Grudge(Value, frozen=True):
    against: Who
    points: int


def mission_start(turn: Turn) -> int:
    """Where in the journal the present mission begins."""
    return turn.game.mission_start


def orders_sent(turn: Turn, character: Character) -> tuple[SecretOrders, ...]:
    """The latest of this mission's, oldest first, whatever kind of mission sent them."""
    assert character.seat
    sent = reversed(orders_to(turn, character.seat, _MOST_ORDERS, mission_start(turn)))
    # Recaps store these, in a field that holds no subclass.
    return tuple(SecretOrders(each.patron, each.text, _rival(turn, each)) for each in sent)


def _rival(turn: Turn, orders: SecretOrders) -> Who | None:
    """As they are called now. Everyone is dealt one, whether or not their orders name one."""
    if orders.rival is None or RIVAL not in orders.text.text:
        return None
    now = turn.play.characters.get(orders.rival.id)
    return replace(orders.rival, name=now.name, sector=now.sector) if now else orders.rival


def timeline(turn: Turn, since: int) -> tuple[list[Dated], bool]:
    """Players' marks and scenes, oldest first and without hidden NPCs, and whether it was cut."""
    entries = turn.recall(Marks(MOST_MARKS, since=since))
    filed = [Dated(e.at, e.event) for e in reversed(entries) if isinstance(e.event, Mark)]
    owners = _owners(turn)
    known = {c.id for c in turn.play.characters.values() if not c.hidden} | owners.keys()
    known |= {key for dated in filed for key in dated.mark.dismissed}
    story = []
    for dated in _corrected(turn, filed):
        mark = dated.mark
        if mark.other and mark.other.id not in known:
            mark = replace(mark, other=None)
        if mark.kind == "scene":
            story.append(dated)
        elif mark.who and mark.who.id in owners:
            who = replace(mark.who, id=owners[mark.who.id])
            story.append(Dated(dated.at, replace(mark, who=who)))
    return story, len(entries) == MOST_MARKS


def _owners(turn: Turn) -> dict[str, str]:
    """Each player's present character id, by its own id and by those of their earlier ones."""
    return {
        key: c.id
        for c in turn.play.characters.values()
        if c.seat
        for key in (c.id, *turn.game.seats[c.seat].aliases)
    }


def _corrected(turn: Turn, filed: list[Dated]) -> list[Dated]:
    """Each scene under its last name and its own number, and no death that the GM overruled."""
    kept: list[Dated] = []
    overruled: set[tuple[str, int]] = set()
    renamed: dict[int, Mark] = {}
    number = turn.play.scene.number if turn.play.scene else 0
    for dated in reversed(filed):
        mark = dated.mark
        clone = (mark.who.id, mark.who.clone) if mark.who else ("", 0)
        if mark.kind == "revived":
            overruled.add(clone)
        elif mark.kind == "death" and clone in overruled:
            overruled.remove(clone)
        elif mark.kind == "renamed":
            renamed.setdefault(mark.scene, mark)
        elif mark.kind == "scene":
            # Games of format 1 filed no number, so there it is counted back from the present.
            number = mark.scene or number
            words = renamed.get(number, mark).words
            kept.append(replace(dated, mark=replace(mark, words=words, scene=number)))
            number = max(0, number - 1)
        else:
            kept.append(dated)
    return kept[::-1]


def marks_of(story: Iterable[Dated], character: Character) -> list[Mark]:
    return [d.mark for d in story if d.mark.who and d.mark.who.id == character.id]


def counts_of(marks: Iterable[Mark]) -> Mapping[str, int]:
    return dict(Counter(mark.kind for mark in marks))


def spent(marks: Iterable[Mark], kind: str) -> tuple[Grudge, ...]:
    """The points of these bids, totalled by whose roll they were on, most first."""
    bids = [(mark.other, mark.points) for mark in marks if mark.kind == kind and mark.other]
    latest = {who.id: who for who, _ in bids}
    totals: Counter[str] = Counter()
    for who, points in bids:
        totals[who.id] += points
    return tuple(Grudge(latest[key], points) for key, points in totals.most_common())


def unpunished(marks: Iterable[Mark]) -> int:
    """How many treasons were witnessed or overheard since this character's last punishment."""
    count = 0
    for mark in marks:
        count = (
            0 if mark.kind in _PUNISHMENTS else count + (mark.kind in ("witnessed", "overheard"))
        )
    return count
