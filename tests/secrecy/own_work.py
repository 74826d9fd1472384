"""Holding `/mydata export` to `/mydata delete`, at the end of a generated game."""

from bot.store.codec import encode
from rules.admin.own_work import OwnWork
from rules.admin.privacy import identities
from rules.base.values import Words
from rules.kernel.queries import Snapshot
from rules.kernel.shelf import StoredShelf
from rules.kernel.walking import blanked, everything_in
from rules.seats.handover import AcceptHandover, Handover
from tests.direct import PEOPLE
from tests.secrecy.markers import MARKER


def work_of(direct, person, journal=None, shelf=None, room=2**30):
    game, shelf = direct.game, shelf or direct.answer(StoredShelf())
    undoable = [direct.answer(Snapshot(step.id)) for step in game.history[-2:]]
    work = OwnWork(game, game.seat_of(person.user), shelf, undoable, room)
    for entry in reversed(direct.journal() if journal is None else journal):
        work.read(entry)
    return work


def hand_over_and_play_on(marked, moves):
    game = marked.direct.game
    heir = next(each for each in PEOPLE if each != marked.gm and game.seat_of(each.user))
    assert marked.act(marked.gm, Handover(heir))
    assert marked.act(heir, AcceptHandover())
    marked.play(moves)


def check_exports(marked):
    """Each has all that deletion takes and that they may know, and no more."""
    direct = marked.direct
    journal = [e for e in direct.journal() if _bears_on_it(encode(e.event).decode())]
    held = everything_in((direct.game, *(entry.event for entry in journal)))
    words = {each for each in held if isinstance(each, Words) and not each.from_chat}
    for person in PEOPLE:
        if not (seat := direct.game.seat_of(person.user)):
            continue
        ids = identities(direct.game, seat)
        taken = _markers(each.text for each in words if blanked(each, ids) != each)
        given = _markers(work_of(direct, person, journal).texts())
        may_know = {*list(marked.kinds)[: marked.known_as_gm.get(person.user, 0)]}
        may_know |= {marker for marker, user in marked.authors.items() if user == person.user}
        assert not [marked.kinds[each] for each in taken & may_know - given], "left out"
        assert not [marked.kinds[each] for each in given - may_know], "given away"
        assert given or person.user not in marked.known_as_gm


def _bears_on_it(stored):
    return MARKER.search(stored) or "HandoverOffered" in stored


def _markers(texts):
    return set(MARKER.findall(" ".join(texts)))
