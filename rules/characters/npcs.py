"""Non-player characters, who stay hidden until the GM reveals them."""

import re
from collections.abc import Iterator, Sequence
from itertools import count, islice
from typing import Literal

from msgspec.structs import replace

from rules.base import limits
from rules.base.action import Action
from rules.base.replies import Offer, Receipt, Refusal, Reply
from rules.base.values import Clearance, Who
from rules.characters import group_notices, naming, templates
from rules.characters.sheets import sheet_offer
from rules.characters.stat_blocks import blank_for
from rules.kernel import cast, groups
from rules.kernel.character import Character
from rules.kernel.events import TableEvent
from rules.kernel.turn import Turn
from rules.reading.full_names import split_name
from rules.reading.names import listed, look_alike, quoted, within
from rules.reading.pack.schema import PreparedNpc
from rules.reading.spelling import NameIndex
from rules.reading.statlines.model import StatBlock
from rules.scenes import parties
from rules.scenes.acting import Act

Figure = Literal["skills", "power", "access"]
_COUNTED = re.compile(r"(.+?) ?\xd7 ?([0-9]{1,9})")
_NUMBERED_FROM_TO = re.compile(r"(.+?) ([0-9]{1,2}) ?\u2013 ?([0-9]{1,2})")
"""Only with the dash that the bot prints. With a hyphen it may be one bot's name."""


class NpcRevealed(TableEvent, frozen=True):
    who: Who
    others: tuple[Who, ...] = ()


def reveal(turn: Turn, character_id: str) -> None:
    character = turn.play.characters.get(character_id)
    if character and character.hidden:
        seen = turn.change(character, hidden=False, scene=turn.play.scene_number)
        group_notices.announce(turn, seen, NpcRevealed(character.who))


class CreateNpc(Action, frozen=True):
    name: str
    skills: int | None = None
    power: int | None = None
    access: int | None = None
    ranks: str = ""
    weapon: str = ""
    armour: str = ""
    clearance: Clearance = "Red"
    reveal: bool = False
    count: int = 1

    def _prepared_name(self, turn: Turn) -> str:
        """`Vic` and `Vic-B-ZAP-2` are both the pack's `Vic-B-ZAP`, and `Guard 2` is its `Guard`."""
        names = NameIndex()
        for name in turn.pack.npcs:
            names.add(name, split_name(name).name)
        given = split_name(self.name).name
        tries = (self.name, given, re.sub(r" #?[0-9]{1,3}$", "", given))
        return next(filter(None, map(names.find, tries)), "")

    def prepared(self, turn: Turn) -> PreparedNpc:
        return turn.pack.npcs.get(self._prepared_name(turn), PreparedNpc())

    def given(self, name: Figure, prepared: PreparedNpc) -> int | None:
        """The GM's figure, or else the prepared NPC's."""
        figure: int | None = getattr(self if getattr(self, name) is not None else prepared, name)
        return None if figure is None else within(figure, 0, limits.RANK, name.title())

    def figure(self, turn: Turn, name: Figure, usual: int) -> int:
        given = self.given(name, self.prepared(turn))
        return usual if given is None else given

    def blank(self, turn: Turn, called: str = "") -> Character:
        """The mission's NPC of this name, or else one with only a name."""
        if templated := templates.npc_named(turn, self.name, self.clearance, called):
            return templated
        in_pack = self._prepared_name(turn)
        in_full = split_name(in_pack).clearance and not split_name(self.name).clearance
        written = in_pack if in_full else self.name
        clearance = split_name(written).clearance or self.clearance
        block = StatBlock(written, clearance=clearance)
        return blank_for(turn, block, name=called or split_name(self.name).name)

    def _is_a_copy(self, turn: Turn, name: str) -> bool:
        """Whether a name that is taken asks for one more of the kind, and is not a slip."""
        if self.count > 1:
            return True
        if groups.split(name)[1]:
            return False
        numbered = any(c.name != name for c in groups.members(name, turn.characters(Character)))
        return numbered or bool(self._prepared_name(turn)) or templates.has_npc(turn, self.name)

    def _counted(self) -> "CreateNpc":
        """With a count in the name, as a page card prints a cast, moved to `count`."""
        typed = self.name.strip()
        if (run := _NUMBERED_FROM_TO.fullmatch(typed)) and int(run[2]) < int(run[3]):
            raise Refusal(
                f"{quoted(typed)} is several NPCs, and I do the numbering. Give the name "
                f"{quoted(run[1])} and a count of {int(run[3]) - int(run[2]) + 1}."
            )
        if not (found := _COUNTED.fullmatch(typed)):
            return self
        if self.count not in (1, int(found[2])):
            raise Refusal("The count is given twice. Write it in name, or in its own option.")
        return replace(self, name=found[1], count=int(found[2]))

    def apply(self, turn: Turn) -> Reply:
        is_prepared = self._prepared_name(turn) or templates.has_npc(turn, self.name)
        return (self if is_prepared and "\xd7" not in self.name else self._counted())._create(turn)

    def _create(self, turn: Turn) -> Reply:
        within(self.count, 1, limits.COPIES, "The count")
        if not (self._prepared_name(turn) or templates.has_npc(turn, self.name)):
            naming.refuse_mistyped_sector(self.name)
        stem = split_name(self.name).name
        before = turn.play.characters
        if self._is_a_copy(turn, stem):
            made = make_copies(turn, self, seen=self.reveal)
        else:
            naming.require_own_number(turn, stem)
            made = [make_npc(turn, self)]
            introduce_npcs(turn, made, seen=self.reveal)
        moved = [c for key, c in turn.play.characters.items() if c.name != before.get(key, c).name]
        renumbered = (
            f" So that no gap shows, the hidden ones are now {groups.title(moved)}."
            if moved
            else ""
        )
        note_arrival(turn, made)
        several, title = len(made) > 1, groups.title(made)
        act, sheet = Offer("Act", Act(groups.reference(made))), sheet_offer(made[0])
        if self.reveal:
            has = "have" if several else "has"
            return Receipt(f"{title} {has} entered the scene.{renumbered}", (act, sheet))
        offers = _reveal_offers(made)
        return Receipt(
            f"{title} {'are' if several else 'is'} ready, and hidden.", (*offers, act, sheet)
        )


def introduce_npcs(turn: Turn, npcs: list[Character], *, seen: bool) -> None:
    for npc in npcs if seen else ():
        reveal(turn, npc.id)


def note_arrival(turn: Turn, npcs: list[Character]) -> None:
    if len(npcs) == 1:
        turn.did("the arrival of", npcs[0].who)
    else:
        turn.did("the arrival of NPCs", detail=listed(groups.titles(npcs)))


def _reveal_offers(hidden: list[Character]) -> list[Offer]:
    """One at a time goes by number, so that the table sees no gap."""
    everyone = Offer("Reveal", Reveal(groups.reference(hidden)))
    return [everyone, *([Offer("Reveal one", Reveal(hidden[0].id))] if hidden[1:] else [])]


def require_room_for_an_npc(turn: Turn) -> None:
    if sum(not c.seat for c in turn.characters(Character)) >= limits.NPCS:
        raise Refusal(f"A game has at most {limits.NPCS} NPCs. /character remove makes room.")


def make_npc(turn: Turn, order: CreateNpc, called: str = "") -> Character:
    """`called` replaces the name that it was ordered by."""
    return _admit(turn, turn.system.create_npc(turn, order.blank(turn, called), order))


def npc_from_block(
    turn: Turn, block: StatBlock, *, of_mission: bool = False, by: str = ""
) -> Character:
    """If another of its group has its number, it takes the next."""
    name = split_name(block.name).name
    if naming.same_number(turn, name):
        (name,) = next_names(turn, groups.split(name)[0], 1)
    blank = blank_for(turn, block, name=name)
    if of_mission:
        return _admit(turn, templates.made(turn, block, blank, by=by))
    return _admit(turn, turn.system.from_block(turn, blank, block))


def _admit(turn: Turn, npc: Character) -> Character:
    require_room_for_an_npc(turn)
    npc = turn.put(replace(npc, scene=turn.play.scene_number))
    parties.place_newcomer(turn, npc)
    return npc


def make_copies(turn: Turn, order: CreateNpc, *, seen: bool = False) -> list[Character]:
    """The next `order.count` of that name."""
    stem = naming.checked_form(split_name(order.name).name, limits.NPC_NAME)
    stem = templates.spelling(turn, stem)
    names = next_names(turn, stem, order.count, seen=seen)
    made = [make_npc(turn, order, name) for name in names]
    introduce_npcs(turn, made, seen=seen)
    return made


class Reveal(Action, frozen=True):
    who: str

    def apply(self, turn: Turn) -> Reply:
        named = cast.find_many(turn, self.who, Character)
        hidden = [npc for npc in named if npc.hidden]
        if not hidden:
            raise Refusal(f"The table already knows of {listed(groups.titles(named))}.")
        for npc in hidden:
            reveal(turn, npc.id)
        note_arrival(turn, hidden)
        group = groups.members(groups.split(hidden[0].name)[0], turn.characters(Character))
        rest = [npc for npc in group if npc.hidden]
        return Receipt(
            f"{listed(groups.titles(hidden))} {'have' if hidden[1:] else 'has'} entered the scene."
            + (f" Still hidden: {groups.title(rest)}." if rest else ""),
            tuple(_reveal_offers(rest)) if rest else (),
        )


def _free_numbers(stem: str, others: Sequence[Character]) -> Iterator[int]:
    taken = {groups.number_of(member) for member in groups.members(stem, others)}
    for number in count(1):
        name = groups.numbered(stem, number)
        if number not in taken and not any(look_alike(name, other.name) for other in others):
            yield number


def next_names(turn: Turn, stem: str, how_many: int, *, seen: bool = False) -> list[str]:
    """One that is the first of its kind keeps the bare name.

    Those who are `seen` at once follow on from those whom the table knows, as a gap in the numbers
    would give the hidden ones away. Hidden ones who had those numbers get new ones.
    """
    everyone = list(turn.play.characters.values())
    counted = [c for c in everyone if not (seen and c.hidden)]
    numbers = list(islice(_free_numbers(stem, counted), how_many))
    for member in groups.members(stem, everyone):
        if member.hidden and groups.number_of(member) in numbers:
            free = _free_numbers(stem, list(turn.play.characters.values()))
            turn.change(
                member, name=groups.numbered(stem, next(n for n in free if n not in numbers))
            )
    is_first = not groups.members(stem, counted)
    if how_many == 1 and is_first and not any(look_alike(stem, c.name) for c in counted):
        return [stem]
    return [groups.numbered(stem, number) for number in numbers]
