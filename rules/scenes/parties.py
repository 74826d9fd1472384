"""A split party: who is where, and how closely each place is watched."""

from msgspec.structs import replace

from rules.base.values import Value, Who, Words
from rules.kernel import cast
from rules.kernel.beats import Beat
from rules.kernel.character import Character
from rules.kernel.events import PlayerEvent, TableEvent
from rules.kernel.game import Party, Scene
from rules.kernel.turn import Turn
from rules.reading.names import fold

ELSEWHERE = Words("Somewhere else")
"""All that the table is told of a secret place."""


class CutTo(TableEvent, frozen=True):
    who: tuple[Who, ...]
    location: Words
    phase: str = ""
    text: str = ""

    @property
    def beat(self) -> Beat:
        return Beat("cut", self.who, self.location, Words(self.text) if self.text else None)


class SecretCut(PlayerEvent, frozen=True):
    topic = "their secret place"
    location: Words
    text: str = ""


class Whereabouts(Value, frozen=True):
    """Those who are apart from the rest, as the table knows them."""

    who: tuple[Who, ...]
    location: Words


class GmWhereabouts(Value, frozen=True):
    """Those who are apart from the rest, as the GM knows them."""

    who: tuple[Who, ...]
    location: Words
    tension: int | None
    thread: int | None = None
    secret: bool = False


def party_of(turn: Turn, character_id: str) -> Party | None:
    """None for those in the main scene."""
    return next((party for party in turn.play.apart if character_id in party.members), None)


def scene_of(turn: Turn, character_id: str) -> Scene | None:
    party = party_of(turn, character_id)
    return party.scene if party else turn.play.scene


def place_of(turn: Turn, character_id: str) -> str:
    """Equal for those who are together. Two parties in one place are, whatever their threads."""
    return place_key(scene_of(turn, character_id))


def place_key(scene: Scene | None) -> str:
    return fold(scene.location.text) if scene else ""


def tension_for(turn: Turn, character_id: str) -> int | None:
    scene = scene_of(turn, character_id)
    return scene.tension if scene else None


def members(turn: Turn, party: Party | None) -> list[Character]:
    return [c for c in cast.everyone(turn) if party_of(turn, c.id) == party]


def whereabouts(
    turn: Turn, viewer: Character | None = None, *, with_main: bool = False
) -> tuple[Whereabouts, ...]:
    """In the roster's order, as the order of the parties may follow from moves of hidden NPCs.

    All who went in secret are one group, except those who are with the `viewer`.
    """
    here = place_of(turn, viewer.id) if viewer else None
    seen = [c for c in cast.everyone(turn) if not c.hidden]
    lost = [c for c in seen if c.id in turn.play.unplaced and place_of(turn, c.id) != here]
    found: dict[Party | None, list[Who]] = {None: []}
    for character in (c for c in seen if c not in lost):
        found.setdefault(party_of(turn, character.id), []).append(character.who)
    main = found.pop(None)
    apart = [Whereabouts(tuple(who), party.scene.location) for party, who in found.items() if party]
    apart += [Whereabouts(tuple(c.who for c in lost), ELSEWHERE)] if lost else []
    if with_main and apart and main and turn.play.scene:
        apart.insert(0, Whereabouts(tuple(main), turn.play.scene.location))
    return tuple(apart)


def is_in_view(turn: Turn, character: Character) -> bool:
    """Whether the table knows of them, and where they are."""
    return not character.hidden and character.id not in turn.play.unplaced


def keep_places_secret(turn: Turn) -> None:
    """A hidden NPC in a secret place must not give it away by being revealed."""
    unplaced = list(turn.play.unplaced)
    for party in turn.play.apart if unplaced else ():
        is_secret = not any(is_in_view(turn, c) for c in members(turn, party))
        if is_secret and set(unplaced).intersection(party.members):
            unplaced += party.members
    turn.set_play(unplaced=tuple(dict.fromkeys(unplaced)))


def whereabouts_for_gm(turn: Turn, *, with_threads: bool = False) -> tuple[GmWhereabouts, ...]:
    """A thread's id is for a reply. It stays out of the journal, which is exported."""
    return tuple(
        GmWhereabouts(
            tuple(c.who for c in there),
            party.scene.location,
            party.scene.tension if turn.system.HAS_TENSION else None,
            turn.game.threads.get(party.ref) if with_threads else None,
            not any(is_in_view(turn, c) for c in there) and there[0].id in turn.play.unplaced,
        )
        for party in turn.play.apart
        if (there := members(turn, party))
    )


def callers_thread(turn: Turn) -> int | None:
    """The public thread of the game's channel that the caller is in."""
    caller = turn.caller
    if caller and caller.in_public_thread and caller.channels:
        return caller.channels[0] if caller.channels[1:] == (turn.game.channel,) else None
    return None


def callers_party(turn: Turn) -> Party | None:
    thread = callers_thread(turn)
    theirs = (p for p in reversed(turn.play.apart) if turn.game.threads.get(p.ref) == thread)
    return next(theirs, None) if thread else None


def _has_players(turn: Turn, party: Party | None) -> bool:
    return any(c.seat and is_in_view(turn, c) for c in members(turn, party))


def place_newcomer(turn: Turn, npc: Character) -> None:
    """In the party whose thread the GM is in or, if nobody is in the main scene, the latest."""
    party = callers_party(turn)
    if party is None and not _has_players(turn, None):
        party = next((p for p in reversed(turn.play.apart) if _has_players(turn, p)), None)
    _add_to(turn, party, npc)


def place_with_team(turn: Turn, player: Character) -> None:
    """In the main scene or, if they would be its only player, with the first of the team."""
    others = [c for c in cast.team(turn, Character) if c.id != player.id and is_in_view(turn, c)]
    theirs = [party_of(turn, c.id) for c in others]
    if theirs and all(theirs):
        _add_to(turn, theirs[0], player)


def place_beside(turn: Turn, npc: Character, other_id: str) -> None:
    """For a newcomer, who is never a party's only member. Beside someone in secret, so are they."""
    without = (
        replace(p, members=tuple(m for m in p.members if m != npc.id)) for p in turn.play.apart
    )
    turn.set_play(apart=tuple(without))
    if other_id in turn.play.unplaced:
        turn.set_play(unplaced=(*turn.play.unplaced, npc.id))
    _add_to(turn, party_of(turn, other_id), npc)


def _add_to(turn: Turn, party: Party | None, newcomer: Character) -> None:
    if party:
        joined = replace(party, members=(*party.members, newcomer.id))
        turn.set_play(apart=tuple(joined if p == party else p for p in turn.play.apart))
        keep_places_secret(turn)
