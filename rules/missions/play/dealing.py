"""Giving a mission's characters to the players who are seated already."""

from msgspec.structs import replace

from rules.base.action import Action
from rules.base.replies import Refusal, Reply
from rules.base.values import Who
from rules.characters.identities import block_key, name_key
from rules.characters.sheets import introduce
from rules.kernel.dice import deal
from rules.kernel.events import TableEvent
from rules.kernel.turn import Turn
from rules.missions.play import casting
from rules.missions.play.open_mission import opened
from rules.missions.play.page_card import show_page
from rules.seats import pregens


class CharacterDealt(TableEvent, frozen=True):
    was: Who
    who: Who
    facts: tuple[str, ...]


class DealCharacters(Action, frozen=True):
    """Each keeps the id of the character that it replaces, so this can be undone like a reroll."""

    may_repeat = True
    ref: str

    def apply(self, turn: Turn) -> Reply:
        document = opened(turn, self.ref).document
        players = casting.undealt(turn, document)
        unclaimed = {block_key(block) for block in casting.unclaimed(turn, document)}
        namesakes = [c for c in players if name_key(c.name) in unclaimed]
        others, free = [c for c in players if c not in namesakes], pregens.on_offer(turn)
        blocks = {block_key(block): block for block in document.characters}
        hands = [(c, blocks[name_key(c.name)]) for c in namesakes]
        hands += zip(others, deal(turn.dice, free, len(others)), strict=False)
        if not hands:
            raise Refusal("There is nobody to deal to, or no character left to deal.")
        dealt = {block_key(block) for _, block in hands}
        if npc := next((c for c in casting.npcs(turn) if name_key(c.name) in dealt), None):
            raise Refusal(
                f"An NPC is called {npc.name}, as one of these characters is. Rename or remove "
                "that NPC first."
            )
        for old, block in hands:
            assert old.seat
            turn.change(old, name="")  # So that a namesake's own name does not count as taken.
            new = pregens.made(turn, block, old.seat, previous=old)
            new = turn.put(replace(new, id=old.id, away=old.away, may_rename=old.may_rename))
            turn.announce(CharacterDealt(old.who, new.who, turn.system.public_facts(new)))
            introduce(turn, new)
        turn.did("the dealing of characters")
        return show_page(turn)
