"""A split party: who is where, and how closely each place is watched."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.base import limits
from rules.base.replies import Refusal
from rules.base.values import Value, Who, Words
from rules.kernel import cast
from rules.kernel.character import Character
from rules.kernel.events import TableEvent
from rules.kernel.game import Party, Scene
from rules.kernel.turn import Turn
from rules.reading.names import fold


class CutTo(TableEvent, frozen=True):
    who: tuple[Who, ...]
    location: Words
    phase: str = ""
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


def party_of(turn: Turn, character_id: str) -> Party | None:
    """None for those in the main scene."""
    return next((party for party in turn.play.apart if character_id in party.members), None)


def scene_of(turn: Turn, character_id: str) -> Scene | None:
    party = party_of(turn, character_id)
    return party.scene if party else turn.play.scene


def tension_for(turn: Turn, character_id: str) -> int | None:
    scene = scene_of(turn, character_id)
    return scene.tension if scene else None


def _in(turn: Turn, party: Party | None) -> list[Character]:
    return [c for c in cast.everyone(turn) if party_of(turn, c.id) == party]


def whereabouts(turn: Turn) -> tuple[Whereabouts, ...]:
    """In the roster's order, as the order of the parties may follow from moves of hidden NPCs."""
    seen = [c for c in cast.everyone(turn) if not c.hidden]
    found = dict.fromkeys(filter(None, (party_of(turn, c.id) for c in seen)))
    return tuple(
        Whereabouts(tuple(c.who for c in seen if c.id in party.members), party.scene.location)
        for party in found
    )


def whereabouts_for_gm(turn: Turn, *, with_threads: bool = False) -> tuple[GmWhereabouts, ...]:
    """A thread's id is for a reply. It stays out of the journal, which is exported."""
    return tuple(
        GmWhereabouts(
            tuple(c.who for c in members),
            party.scene.location,
            party.scene.tension if turn.system.HAS_TENSION else None,
            turn.game.threads.get(party.ref) if with_threads else None,
        )
        for party in turn.play.apart
        if (members := _in(turn, party))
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
    return any(c.seat for c in _in(turn, party))


def place_newcomer(turn: Turn, npc: Character) -> None:
    """In the party whose thread the GM is in or, if nobody is in the main scene, the latest."""
    party = callers_party(turn)
    if party is None and not _has_players(turn, None):
        party = next((p for p in reversed(turn.play.apart) if _has_players(turn, p)), None)
    if party:
        joined = replace(party, members=(*party.members, npc.id))
        turn.set_play(apart=tuple(joined if p == party else p for p in turn.play.apart))


def _takes_everyone(turn: Turn, party: Party | None, named: Sequence[Character]) -> bool:
    return {c.id for c in _in(turn, party) if c.seat} <= {c.id for c in named}


def _already_there(
    turn: Turn, named: Sequence[Character], location: Words, tension: int | None
) -> tuple[Party | None, Scene] | None:
    """The party (None for the main one) already there, unless `tension` keeps the named apart."""
    places = [(p, p.scene) for p in reversed(turn.play.apart)] + [(None, turn.play.scene)]
    for party, scene in places:
        if scene is None or fold(scene.location.text) != fold(location.text):
            continue
        if party and not _has_players(turn, party) and any(c.seat for c in named):
            continue
        if tension is None or (any(c.seat for c in named) and _takes_everyone(turn, party, named)):
            return party, scene
    return None


def cut_to(turn: Turn, named: Sequence[Character], wanted: Scene, tension: int | None) -> Scene:
    """Put these in a place. Unless the GM gives a `tension`, a place in play keeps its own."""
    there = _already_there(turn, named, wanted.location, tension)
    party, scene = there or (None, wanted)
    scene = replace(
        scene,
        tension=scene.tension if tension is None else tension,
        phase=wanted.phase or scene.phase,
    )
    ids, thread = [c.id for c in named], _thread_for(turn, party, named)
    is_the_rest = _has_players(turn, None) and _takes_everyone(turn, None, named)
    apart = [
        replace(p, members=kept)
        for p in turn.play.apart
        if p != party and (kept := tuple(c.id for c in _in(turn, p) if c.id not in ids))
    ]
    if party is None and thread is None and (there or is_the_rest):
        turn.set_play(scene=scene, apart=tuple(apart))
        return scene
    if len(apart) >= limits.PARTIES:
        raise Refusal(f"At most {limits.PARTIES} parties can be apart. Bring some together first.")
    members = tuple(dict.fromkeys([*(c.id for c in _in(turn, party) if party), *ids]))
    # A new reference each time, so that an undo brings back the old thread with the old party.
    new = Party(turn.new_ref("party"), members, scene)
    turn.set_play(apart=(*apart, new))
    if thread:
        _remember_thread(turn, new, thread)
    return scene


def _thread_for(turn: Turn, party: Party | None, named: Sequence[Character]) -> int | None:
    """A party leaves its thread only when all of it is set from the game's channel."""
    channels = turn.caller.channels if turn.caller else None
    in_channel = channels is None or channels[:1] == (turn.game.channel,)
    stays = party and not (in_channel and _takes_everyone(turn, party, named))
    return callers_thread(turn) or (turn.game.threads.get(party.ref) if party and stays else None)


def _remember_thread(turn: Turn, party: Party, thread: int) -> None:
    threads, standing = turn.game.threads, {p.ref for p in turn.play.apart}
    undoable = [ref for ref in threads if ref not in standing][-limits.UNDO_STEPS :]
    kept = {ref: each for ref, each in threads.items() if ref in standing or ref in undoable}
    turn.set_game(threads={**kept, party.ref: thread})
