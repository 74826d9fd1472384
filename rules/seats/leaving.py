"""Leaving a game, or being removed from it."""

from typing import Literal

from msgspec.structs import replace

from rules.base.action import Action, Role
from rules.base.replies import Offer, Receipt, Refusal, Reply
from rules.base.values import Who
from rules.kernel import cast, groups
from rules.kernel.character import Character
from rules.kernel.events import TableEvent
from rules.kernel.turn import Turn
from rules.reading.names import fold, listed
from rules.seats.seats import TeamChanged, discard

ALL_NPCS = "all NPCs"
_ONE_PLAYER = "Removing a player's character cannot be undone, so name just that one."


def _stand_up(turn: Turn, character: Character, how: Literal["left", "removed"]) -> None:
    assert character.seat
    if character.seat != turn.game.gm:
        turn.put_seat(replace(turn.game.seats[character.seat], state="left"))
    turn.note_seating()
    turn.announce(TeamChanged(character.who, how))


class Leave(Action, frozen=True):
    role = Role.SEATED

    def apply(self, turn: Turn) -> Reply:
        character = cast.own(turn, Character)
        if character is None:
            raise Refusal("You have no character here. A GM leaves with /game handover or end.")
        turn.change(character, left=True)
        _stand_up(turn, character, "left")
        return Receipt(f"You have left. /join brings {character} back, unchanged.")


class Remove(Action, frozen=True):
    who: str

    def apply(self, turn: Turn) -> Reply:
        named = self._named(turn)
        if len(named) > 1:
            return _remove_npcs(turn, named)
        character = named[0]
        if character.seat and not _is_spelt_out(self.who, character):
            return Receipt(
                f"Remove {character} from the game? This cannot be undone.",
                (Offer(f"Confirm: remove {character}", Remove(character.id), in_place=True),),
            )
        discard(turn, character)
        if character.seat:
            _stand_up(turn, character, "removed")
        else:
            turn.did("the removal of", character.who)
            turn.announce_about(character, NpcLeft(character.who))
        return Receipt(f"{character} is removed from the game.", fleeting=True)

    def _named(self, turn: Turn) -> list[Character]:
        npcs = [c for c in turn.characters(Character) if not c.seat]
        if npcs and fold(self.who) in (fold(ALL_NPCS), "npcs"):
            return npcs
        if cast.means_team(turn, self.who):
            raise Refusal(f"{_ONE_PLAYER} For every NPC, say {ALL_NPCS}.")
        return cast.find_many(turn, self.who, Character)


def _is_spelt_out(typed: str, character: Character) -> bool:
    """The start of a name may have been meant for someone else."""
    return cast.is_reference(typed) or fold(character.name) in fold(typed)


def _remove_npcs(turn: Turn, npcs: list[Character]) -> Reply:
    if any(c.seat for c in npcs):
        raise Refusal(_ONE_PLAYER)
    for npc in npcs:
        discard(turn, npc)
    known = tuple(npc.who for npc in npcs if not npc.hidden)
    if known:
        turn.announce(NpcsLeft(known) if known[1:] else NpcLeft(known[0]))
    # The table's correction must not show that there was more than the one whom it knew.
    names = listed(groups.titles(npcs))
    if len(known) == 1:
        turn.did("the removal of", known[0], f"in all: {names}")
    else:
        turn.did("the removal of NPCs", detail=names)
    return Receipt(f"Removed from the game: {names}.", fleeting=len(known) == len(npcs))


class NpcLeft(TableEvent, frozen=True):
    who: Who


class NpcsLeft(TableEvent, frozen=True):
    who: tuple[Who, ...]
