"""Non-player characters, who stay hidden until the GM reveals them."""

from typing import Literal

from rules import cast, limits
from rules.action import Action
from rules.character import Character
from rules.events import TableEvent
from rules.names import exact, within
from rules.pack.schema import PreparedNpc
from rules.replies import Offer, Receipt, Refusal, Reply
from rules.table import naming
from rules.table.acting import Act
from rules.turn import Turn
from rules.values import Clearance, Who


class NpcRevealed(TableEvent, frozen=True):
    who: Who


def reveal(turn: Turn, character_id: str) -> None:
    character = turn.play.characters.get(character_id)
    if character and character.hidden:
        turn.change(character, hidden=False)
        turn.announce(NpcRevealed(character.who))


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

    def prepared(self, turn: Turn) -> PreparedNpc:
        name = exact(naming.split_full_name(self.name)[0], turn.pack.npcs)
        return turn.pack.npcs[name] if name else PreparedNpc()

    def figure(self, turn: Turn, name: Literal["skills", "power", "access"], usual: int) -> int:
        """The GM's figure, or else that of the prepared NPC of this name, or else the usual."""
        given = (getattr(self, name), getattr(self.prepared(turn), name), usual)
        return within(next(n for n in given if n is not None), 0, limits.RANK, name.title())

    def apply(self, turn: Turn) -> Reply:
        npcs = [c for c in turn.characters(Character) if not c.seat]
        if len(npcs) >= limits.NPCS:
            raise Refusal(f"A game has at most {limits.NPCS} NPCs. /character remove makes room.")
        name, sector = naming.split_full_name(self.name)
        blank = Character(
            id=turn.new_ref(),
            name=naming.checked_name(turn, name),
            sector=sector,
            clearance=naming.clearance_in(self.name) or self.clearance,
            hidden=True,
        )
        npc = turn.put(turn.system.create_npc(turn, blank, self))
        turn.did("the arrival of", npc.who)
        turn.report(turn.system.profile(turn, npc))
        act = Offer("Act", Act(npc.id))
        if self.reveal:
            reveal(turn, npc.id)
            return Receipt(f"{npc} has entered the scene.", (act,))
        return Receipt(f"{npc} is ready, and hidden.", (Offer("Reveal", Reveal(npc.id)), act))


class Reveal(Action, frozen=True):
    who: str

    def apply(self, turn: Turn) -> Reply:
        npc = cast.find(turn, self.who, Character)
        if not npc.hidden:
            raise Refusal(f"The table already knows of {npc}.")
        reveal(turn, npc.id)
        turn.did("the arrival of", npc.who)
        return Receipt(f"{npc} has entered the scene.")
