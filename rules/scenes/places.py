"""Moving between places. A place keeps its NPCs and its Tension until the next scene."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from rules.base import limits
from rules.base.replies import Refusal
from rules.kernel import cast
from rules.kernel.character import Character
from rules.kernel.game import Party, Scene
from rules.kernel.turn import Turn
from rules.reading.names import fold
from rules.scenes import parties


@dataclass(eq=False)
class _Place:
    """The main scene, a party's or a vacant one, while it is being rearranged."""

    scene: Scene
    members: list[Character]
    ref: str = ""
    """Its party's, for as long as it is to keep its thread."""
    is_main: bool = False
    unplaced: tuple[str, ...] = ()
    """Those of the game who are where they are in secret, and so decide nothing that shows."""

    @property
    def players(self) -> set[str]:
        return {c.id for c in self.members if c.seat and c.id not in self.unplaced}

    @property
    def is_seen(self) -> bool:
        return any(not (c.hidden or c.id in self.unplaced) for c in self.members)

    def is_called(self, name: str) -> bool:
        return parties.place_key(self.scene) == fold(name)


def _places(turn: Turn) -> list[_Place]:
    """The oldest first."""
    play = turn.play
    place = partial(_Place, unplaced=play.unplaced)
    main = [place(play.scene, parties.members(turn, None), is_main=True)] if play.scene else []
    apart = [place(party.scene, parties.members(turn, party), party.ref) for party in play.apart]
    return [*(_Place(scene, []) for scene in play.vacant), *main, *apart]


def _store(turn: Turn, places: Sequence[_Place]) -> None:
    apart = [place for place in places if place.members and not place.is_main]
    if len(apart) > limits.PARTIES:
        raise Refusal(
            f"At most {limits.PARTIES} parties can be apart, counting NPCs who were left behind. "
            "Bring some together first."
        )
    for place in apart:
        place.ref = place.ref or turn.new_ref("party")
    in_use = {parties.place_key(p.scene) for p in places if p.members or p.is_main}
    vacant = {name: p.scene for p in places if (name := parties.place_key(p.scene)) not in in_use}
    turn.set_play(
        scene=next((place.scene for place in places if place.is_main), None),
        apart=tuple(Party(p.ref, tuple(c.id for c in p.members), p.scene) for p in apart),
        vacant=tuple(vacant.values())[-limits.VACANT_PLACES :],
    )


def _best_called(places: Sequence[_Place], name: str) -> _Place | None:
    """Two parties may be in one place. A hidden NPC never decides which of them is meant."""
    found = [place for place in reversed(places) if place.is_called(name)]
    return max(found, key=lambda p: (bool(p.players), p.is_seen, p.is_main), default=None)


def in_play(turn: Turn) -> list[Scene]:
    """The places that someone can go back to, the latest first. None until someone is apart."""
    places = _places(turn) if turn.play.apart or turn.play.vacant else []
    return [p.scene for p in reversed(places) if p is _best_called(places, p.scene.location.text)]


def called(turn: Turn, name: str) -> Scene | None:
    return next((s for s in in_play(turn) if parties.place_key(s) == fold(name)), None)


def amend(turn: Turn, old: Scene, new: Scene) -> None:
    play = turn.play
    turn.set_play(
        scene=new if play.scene is old else play.scene,
        apart=tuple(replace(p, scene=new) if p.scene is old else p for p in play.apart),
        vacant=tuple(new if scene is old else scene for scene in play.vacant),
    )


def _destination(
    places: list[_Place], named: Sequence[Character], wanted: Scene, tension: int | None
) -> _Place:
    """Some of those in a place can have a Tension of their own, as a second party there."""
    name, ids = wanted.location.text, {c.id for c in named}
    open_to_them = [p for p in places if tension is None or p.players <= ids]
    theirs = [p for p in open_to_them if p.players & ids]
    there = _best_called(theirs, name) or _best_called(open_to_them, name)
    if there is None:
        places.append(_Place(wanted, []))
        return places[-1]
    # What was typed for a hidden NPC's place is not for the table.
    known = there.scene if there.is_seen or there.is_main else wanted
    there.scene = replace(known, tension=there.scene.tension, phase=wanted.phase or known.phase)
    if tension is not None:
        for place in places:
            if place is there or (place.is_called(name) and not place.players):
                place.scene = replace(place.scene, tension=tension)
    return there


def _thread_for(turn: Turn, there: _Place, ids: set[str]) -> int | None:
    """A party leaves its thread only when all of it is set from the game's channel."""
    channels = turn.caller.channels if turn.caller else None
    in_channel = channels is None or channels[:1] == (turn.game.channel,)
    stays = not (in_channel and there.players <= ids) and there.is_seen
    return parties.callers_thread(turn) or (turn.game.threads.get(there.ref) if stays else None)


def cut_to(
    turn: Turn,
    named: Sequence[Character],
    wanted: Scene,
    tension: int | None,
    *,
    correcting: bool = False,
    secret: bool = False,
) -> Scene:
    """Put these in a place. Unless the GM gives a `tension`, a place in play keeps its own.

    When `correcting` where all of a place's players are, its NPCs were there too.
    """
    ids, moving = {c.id for c in named}, list(named)
    others = tuple(key for key in turn.play.unplaced if key not in ids)
    turn.set_play(unplaced=others)
    places = _places(turn)
    main_players = {c.id for c in parties.members(turn, None) if c.seat and c.id not in others}
    is_the_rest = bool(main_players) and main_players <= ids and not secret
    there = _destination(places, named, wanted, tension)
    # A public thread is no place for a secret, but those who are there openly keep theirs.
    thread = turn.game.threads.get(there.ref) if secret else _thread_for(turn, there, ids)
    if there.is_main and thread:
        there = _Place(there.scene, [])
        places.append(there)
    for place in [p for p in places if p is not there]:
        is_deserted = bool(place.players) and place.players <= ids
        place.members = [c for c in place.members if c.id not in ids]
        if is_deserted:
            place.ref = ""
        if is_deserted and (correcting or place.is_called(wanted.location.text)):
            moving += place.members
            place.members = []
            if not place.is_main:
                places.remove(place)
    if is_the_rest and thread is None:
        _make_main(places, there, forget_old=correcting)
    there.members = list({c.id: c for c in (*there.members, *moving)}.values())
    # A new reference each time, so that an undo brings back the old thread with the old party.
    there.ref = ""
    _store(turn, [*(p for p in places if p is not there), there])
    if thread:
        _remember_thread(turn, there.ref, thread)
    turn.set_play(unplaced=(*others, *(c.id for c in (moving if correcting else named) if secret)))
    parties.keep_places_secret(turn)
    return there.scene


def _make_main(places: list[_Place], there: _Place, *, forget_old: bool) -> None:
    for old in [p for p in places if p.is_main and p is not there]:
        old.is_main = False
        if forget_old:
            places.remove(old)
    there.is_main = True


def _remember_thread(turn: Turn, party: str, thread: int) -> None:
    threads, standing = turn.game.threads, {p.ref for p in turn.play.apart}
    undoable = [ref for ref in threads if ref not in standing][-limits.UNDO_STEPS :]
    kept = {ref: each for ref, each in threads.items() if ref in standing or ref in undoable}
    turn.set_game(threads={**kept, party: thread})


def forget_the_gone(turn: Turn) -> None:
    """Those who have left or been discarded. Their place is kept, even if it is now empty."""
    here = {c.id for c in cast.everyone(turn)}
    kept = [
        replace(party, members=tuple(key for key in party.members if key in here))
        for party in turn.play.apart
    ]
    vacant = (*turn.play.vacant, *(party.scene for party in kept if not party.members))
    turn.set_play(
        apart=tuple(party for party in kept if party.members),
        vacant=vacant[-limits.VACANT_PLACES :],
        unplaced=tuple(key for key in turn.play.unplaced if key in here),
    )


def reunite(turn: Turn) -> None:
    turn.set_play(apart=(), vacant=(), unplaced=())
