"""Who gets which of a mission's orders. It is worked out from the team as it is at that moment."""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Mapping

from rules.base.fingerprints import key_of
from rules.base.values import Count, Value, Who, Words
from rules.characters.identities import block_key, name_key
from rules.kernel import cast
from rules.kernel.character import Character
from rules.kernel.dice import deal
from rules.kernel.mission_text import current_run
from rules.kernel.shelf import Deal
from rules.kernel.turn import Turn
from rules.missions.document.addressees import is_name_of
from rules.missions.document.model import Document, WrittenOrder
from rules.missions.document.props import forms_in
from rules.missions.generator.pairing import dealt, voice_for
from rules.missions.play.casting import characters_in
from rules.missions.play.open_mission import OpenMission, done_among
from rules.reading.names import fold
from rules.reading.pack_file.blanks import filled
from rules.reading.statlines.model import GearLine
from rules.seats import pregens

_OBSERVER = "the observer from Internal Security"
"""The rival of someone who has no teammate."""


class Assignment(Value, frozen=True):
    character: Character
    patron: str
    text: str
    deal: Deal | None = None
    """If it is one side of a quarrel. Its rival is then settled too."""
    rival: Who | None = None
    voice: tuple[str, ...] = ()
    enclosed: tuple[GearLine, ...] = ()
    waits_at: int = 0
    """If it cannot be sent yet, the line that the GM must look at."""
    unsure_of: str = ""
    """An addressee that could be a society or a player."""
    contested: str = ""
    """A name that has changed hands."""

    @property
    def key(self) -> str:
        """Orders whose words or rival have changed are due again."""
        against = [self.rival.id] if self.rival else []
        return key_of("orders", self.character.id, self.text, *against, *_named(self.enclosed))


class WaitingOrder(Value, frozen=True):
    who: Who
    page: Count
    unsure_of: Words | None = None
    contested: Words | None = None


def _named(enclosed: tuple[GearLine, ...]) -> list[str]:
    return [f"{line.count} {line.name}" for line in enclosed]


def fingerprint(document: Document) -> str:
    orders = [
        (order.kind, order.to, order.text, *_named(order.enclosed)) for order in document.orders
    ]
    sides = [(q.first, q.second, *map(_named, q.enclosed.values())) for q in document.quarrels]
    return key_of(orders, sides)


def _addressed_to(
    turn: Turn, document: Document, character: Character, by_name: list[WrittenOrder]
) -> list[WrittenOrder]:
    """Those that name them or, failing that, their society."""
    patron = turn.system.patron(character)
    named = [o for o in by_name if fold(o.to) != fold(patron)]
    societies = {fold(patron), *map(fold, _unplayed_societies(turn, document, character))}
    unsure = [o for o in document.orders if o.written and fold(o.written) == fold(character.name)]
    of_society = [o for o in document.orders if o.kind != "anyone" and fold(o.to) in societies]
    return named or of_society or unsure


def _unplayed_societies(turn: Turn, document: Document, character: Character) -> Iterable[str]:
    block = characters_in(turn, document).get(character.prepared)
    return filter(None, [turn.system.unplayed_society(block)] if block else [])


def quarrellers(turn: Turn, document: Document | None) -> list[str]:
    """The ids of those who are dealt a side, even if their society's order will replace it."""
    named = _orders_by_name(turn, document) if document else {}
    return [c.id for c in cast.team(turn, Character) if c.id not in named]


def deals(turn: Turn, mission: OpenMission) -> dict[str, Deal]:
    run, document = mission.run, mission.document
    shuffle = run.draw.shuffle if run.draw else zlib.crc32(document.title.encode())
    titles = [quarrel.title for quarrel in document.quarrels]
    return dealt(quarrellers(turn, document), titles, run.deals, shuffle)


def without_a_side(turn: Turn, mission: OpenMission) -> list[Who]:
    """Those whom a mission's quarrels did not go round to, and who get no other order."""
    if not mission.document.quarrels:
        return []
    served = {each.character.id for each in assignments(turn, mission)}
    return [c.who for c in cast.team(turn, Character) if c.id not in served]


def _side(turn: Turn, document: Document, character: Character, deal: Deal) -> Assignment | None:
    """None if the GM has kept all of it for themself."""
    quarrel = next(each for each in document.quarrels if each.title == deal.quarrel)
    rival = turn.play.characters[deal.rival].who if deal.rival else None
    task = getattr(quarrel, deal.side)
    if not (task or deal.side in quarrel.waiting):
        return None
    patron = turn.system.patron(character)
    opening, closing = voice_for(turn.pack, deal, patron)
    parts = (opening, task if rival else filled(task, {"rival": _OBSERVER}), closing)
    voice = tuple(filter(None, (opening, closing)))
    text, line = (
        "\n\n".join(filter(None, parts)),
        quarrel.line if deal.side in quarrel.waiting else 0,
    )
    enclosed = quarrel.enclosed.get(deal.side, ())
    return Assignment(character, patron, text, deal, rival, voice, enclosed, waits_at=line)


def _in_one(
    turn: Turn,
    document: Document,
    character: Character,
    orders: list[WrittenOrder],
    contested: set[str],
) -> Assignment:
    shared = [o for o in orders if o.kind == "character" and o.to in contested]
    text = "\n\n".join(o.text for o in orders)
    names = {fold(c.name) for c in cast.team(turn, Character)}
    unsure = [o for o in orders if o.written and fold(o.written) in names]
    enclosed = {*map(fold, forms_in(text))}
    forms = [
        f for f in document.forms if fold(f.title) in enclosed and (f.in_doubt or not f.questions)
    ]
    lines = [
        *(o.line for o in (*shared, *unsure)),
        *(o.line for o in orders if o.waits),
        *(f.line for f in forms),
    ]
    return Assignment(
        character,
        turn.system.patron(character),
        text,
        enclosed=tuple(line for o in orders for line in o.enclosed),
        waits_at=lines[0] if lines else 0,
        unsure_of=unsure[0].written if unsure else "",
        contested=shared[0].to if shared else "",
    )


def assignments(turn: Turn, mission: OpenMission) -> list[Assignment]:
    """Each player's orders, of the first kind that applies: by name, society, quarrel or anyone."""
    document, sides, found = mission.document, deals(turn, mission), []
    for_anyone = [order for order in document.orders if order.kind == "anyone"]
    claimants = _claimants(turn, document)
    by_name, contested = _by_claimant(document, claimants), _contested(turn, claimants)
    for character in cast.team(turn, Character):
        addressed = _addressed_to(turn, document, character, by_name.get(character.id, []))
        deal = None if addressed else sides.get(character.id)
        if deal and (side := _side(turn, document, character, deal)):
            found.append(side)
        elif orders := addressed or for_anyone:
            found.append(_in_one(turn, document, character, orders, contested))
    return found


def due(turn: Turn, mission: OpenMission) -> list[Assignment]:
    everyones = assignments(turn, mission)
    sent = done_among(turn, (each.key for each in everyones))
    return [each for each in everyones if each.key not in sent]


def waiting(mission: OpenMission, unsent: list[Assignment]) -> tuple[WaitingOrder, ...]:
    def page_of(order: Assignment) -> int:
        """That of its first line or, if it runs over several, the first with a doubt."""
        pages = mission.document.pages
        first = mission.document.page_at(order.waits_at)
        rest = range(first, first + pages[first].parts - pages[first].part + 1)
        return next((n for n in rest if pages[n].doubts and not order.unsure_of), first) + 1

    return tuple(
        WaitingOrder(
            o.character.who,
            page_of(o),
            mission.words(o.unsure_of) if o.unsure_of else None,
            mission.words(o.contested) if o.contested else None,
        )
        for o in unsent
        if o.waits_at
    )


def paired_off(turn: Turn) -> dict[str, str]:
    """Each one's rival. Those who have one on the team keep them."""
    team = {c.id for c in cast.team(turn, Character)}
    kept = {one: other for one, other in current_run(turn).rivals.items() if {one, other} <= team}
    drawn = rivals(turn) if team - kept.keys() else {}
    return {one: other.id for one, other in drawn.items()} | kept


def rivals(turn: Turn) -> dict[str, Who]:
    """The team paired off at random, by character id. An odd one out gets the first one dealt."""
    team = cast.team(turn, Character)
    shuffled = deal(turn.dice, team, len(team)) if len(team) > 1 else []
    return {c.id: shuffled[(place ^ 1) % len(team)].who for place, c in enumerate(shuffled)}


def _claimants(turn: Turn, document: Document) -> dict[str, list[Character]]:
    """Whom each name could mean, even if they have left.

    A character of the mission is whoever claimed it. Any other name is first theirs who joined
    under it, so nobody takes a teammate's orders by renaming themself.
    """
    written = characters_in(turn, document)
    parts = {block_key(block): part for part, block in written.items()}
    claimed = {c.prepared for c in turn.play.characters.values() if c.seat}
    team, named = cast.team(turn, Character), current_run(turn).named
    free = pregens.claimable(turn, written)

    def recipients(to: str) -> list[Character]:
        key = name_key(to)
        is_written = key in parts and is_name_of(to, written[parts[key]].name)
        if is_written and parts[key] in claimed:
            return [c for c in team if c.prepared == parts[key]]
        if key in named and (is_written or key not in parts):
            return [c for c in team if c.seat == named[key]]
        if is_written:
            partless = (c for c in team if c.prepared not in written and parts[key] in free)
            # Nobody gets an unclaimed character's orders by renaming themself.
            return [c for c in partless if is_name_of(to, (c.joined_as or c).name)]
        players = (c for c in turn.play.characters.values() if c.seat)
        first = [c for c in players if is_name_of(to, str(c.joined_as or c))]
        return first or [c for c in team if is_name_of(to, str(c))]

    return {to: recipients(to) for to in {o.to for o in document.orders if o.kind == "character"}}


def _contested(turn: Turn, claimants: Mapping[str, list[Character]]) -> set[str]:
    """Names that two could answer to, or that a player has taken by renaming themself."""

    def was_taken(to: str, c: Character) -> bool:
        is_settled = c.prepared or name_key(to) in current_run(turn).named
        return bool(c.joined_as and not (is_settled or is_name_of(to, str(c.joined_as))))

    return {to for to, who in claimants.items() if who[1:] or any(was_taken(to, c) for c in who)}


def _orders_by_name(turn: Turn, document: Document) -> dict[str, list[WrittenOrder]]:
    return _by_claimant(document, _claimants(turn, document))


def _by_claimant(
    document: Document, claimants: Mapping[str, list[Character]]
) -> dict[str, list[WrittenOrder]]:
    """By character id. An order that could be for two is listed for each, and waits."""
    orders = [order for order in document.orders if order.kind == "character"]
    found: defaultdict[str, list[WrittenOrder]] = defaultdict(list)
    for order in orders:
        for character in (c for c in claimants[order.to] if not c.left):
            found[character.id].append(order)
    return dict(found)


def strangers(turn: Turn, document: Document) -> list[str]:
    """Names whose orders would reach nobody, other than those of unclaimed characters."""
    reached = {order.to for orders in _orders_by_name(turn, document).values() for order in orders}
    known = {*reached, *(block.name for block in document.characters)}
    patrons = {fold(turn.system.patron(c)) for c in cast.team(turn, Character)}
    named = dict.fromkeys(order.to for order in document.orders if order.kind == "character")
    return [to for to in named if to not in known and fold(to) not in patrons]


def named_after(turn: Turn, document: Document, sent: Iterable[Character]) -> Mapping[str, str]:
    """So that a newcomer who takes a name that has come free is not sent its orders too."""
    by_name = _orders_by_name(turn, document)
    seats = {name_key(o.to): c.seat for c in sent for o in by_name.get(c.id, ()) if c.seat}
    return {**current_run(turn).named, **seats}
