"""Clearing and revealing NPCs in any scene, whether or not a mission's page has set it."""

from collections.abc import Iterable

from rules.base import limits
from rules.base.action import Action, Lookup, Role
from rules.base.fingerprints import key_of
from rules.base.replies import Offer, Receipt, Refusal, Reply
from rules.base.text import counted
from rules.base.values import Who
from rules.characters.npcs import Reveal
from rules.kernel import groups
from rules.kernel.character import Character
from rules.kernel.game import Game
from rules.kernel.turn import Turn
from rules.reading.names import listed
from rules.seats.leaving import NpcsLeft
from rules.seats.seats import discard


def npcs_key(npcs: Iterable[Who]) -> str:
    return key_of([npc.id for npc in npcs])


def is_for_later(npc: Character) -> bool:
    """Hidden, and made by hand before the first scene."""
    return npc.hidden and not (npc.prepared or npc.scene)


def leftovers(turn: Turn) -> list[Character]:
    """The dead, and those who came on in an earlier scene."""
    npcs = (c for c in turn.characters(Character) if not (c.seat or is_for_later(c)))
    return [npc for npc in npcs if npc.dead or npc.scene != turn.play.scene_number]


def hidden(turn: Turn) -> list[Character]:
    return [c for c in turn.characters(Character) if c.hidden and not c.dead]


def overview(turn: Turn) -> Receipt:
    """It names all whom Clear would take."""
    earlier, unseen = leftovers(turn), hidden(turn)
    lists = {
        "Still here from before": [npc for npc in earlier if not npc.dead],
        "Dead": [npc for npc in earlier if npc.dead],
        "Hidden": unseen,
    }
    text = " ".join(f"{how}: {listed(groups.titles(them))}." for how, them in lists.items() if them)
    clear = ClearStage(npcs_key(npc.who for npc in earlier))
    offers = [
        *[Offer(f"Clear {counted(len(earlier), 'NPC')}", clear, in_place=True)] * bool(earlier),
        *(
            Offer(f"Reveal {groups.title(band)}", Reveal(groups.reference(band)))
            for band in groups.gathered(unseen)
        ),
    ]
    return Receipt(text, tuple(offers[: limits.OFFERS]))


def with_leftovers(before: Game, turn: Turn, reply: Reply | None) -> Reply | None:
    """The receipt of an improvised scene offers what the page of a written one does."""
    is_new_scene = turn.play.scene_number > before.play.scene_number and turn.strike_from is None
    if not (is_new_scene and turn.is_gm and isinstance(reply, Receipt) and leftovers(turn)):
        return reply
    npcs = overview(turn)
    return Receipt(f"{reply.text} {npcs.text}", (*reply.offers, *npcs.offers)[: limits.OFFERS])


def send_off(turn: Turn, npcs: list[Character]) -> None:
    for npc in npcs:
        discard(turn, npc)
    if known := tuple(npc.who for npc in npcs if not npc.hidden):
        turn.announce(NpcsLeft(known))


class ShowStage(Lookup, frozen=True):
    role = Role.GM

    def apply(self, turn: Turn) -> Reply:
        npcs = overview(turn)
        return npcs if npcs.offers else Receipt("No NPC is hidden, dead or left from before.")


LOOK = Offer("Clear or reveal", ShowStage())


class ClearStage(Action, frozen=True):
    seen: str

    def apply(self, turn: Turn) -> Reply:
        npcs = leftovers(turn)
        if not npcs:
            raise Refusal("Those NPCs have been cleared already.")
        if npcs_key(npc.who for npc in npcs) != self.seen:
            raise Refusal("NPCs have come or gone since that card.", LOOK)
        send_off(turn, npcs)
        turn.did("the clearing of NPCs")
        rest = overview(turn)
        return Receipt(f"Cleared: {listed(groups.titles(npcs))}. {rest.text}".strip(), rest.offers)
