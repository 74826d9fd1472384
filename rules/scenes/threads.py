"""Which of the table's cards go to a party's thread, and giving up a thread that has failed."""

from rules.base.action import Action, Role
from rules.base.values import Who
from rules.kernel.events import TABLE, DeliveryFault, GmEvent
from rules.kernel.game import Game
from rules.kernel.turn import Turn
from rules.kernel.walking import everything_in
from rules.scenes import parties
from rules.scenes.parties import CutTo, Whereabouts


def routes(before: Game, turn: Turn) -> dict[str, int]:
    """The thread for each card that is about one party alone. A round is the whole table's."""
    if not (turn.play.apart and turn.game.threads):
        return {}
    in_round = before.play.round or turn.play.round
    here = parties.callers_party(turn)
    thread = turn.game.threads[here.ref] if here else None
    found: dict[str, int] = {}
    for entry in turn.entries:
        if entry.audience != TABLE or entry.event.lasting:
            continue
        if not in_round or isinstance(entry.event, CutTo):
            # A card about nobody in particular goes where the one before it went.
            places = _threads_of(turn, entry.event) or {thread}
            thread = places.pop() if len(places) == 1 else None
            found |= {entry.card: thread} if thread else {}
    return found


def _threads_of(turn: Turn, event: object) -> set[int | None]:
    """Those of the players whom it names or, failing that, of NPCs who are in a party."""
    characters = turn.play.characters
    ids = {who.id for who in everything_in(event) if isinstance(who, Who)}
    players = [key for key in ids if key in characters and characters[key].seat]
    unplaced = turn.play.unplaced
    found = [None if key in unplaced else parties.party_of(turn, key) for key in players or ids]
    return {turn.game.threads.get(p.ref) if p else None for p in found if p or players}


class ThreadLost(GmEvent, frozen=True):
    lasting = True
    cause: DeliveryFault
    parties: tuple[Whereabouts, ...]


class LeaveThread(Action, frozen=True):
    """Discord has refused a card there, which now goes to the game's channel."""

    role = Role.BOT
    thread: int
    cause: DeliveryFault

    def apply(self, turn: Turn) -> None:
        theirs = [
            w
            for w in parties.whereabouts_for_gm(turn, with_threads=True)
            if w.thread == self.thread
        ]
        if theirs:
            turn.report(
                ThreadLost(self.cause, tuple(Whereabouts(w.who, w.location) for w in theirs))
            )
        turn.set_game(threads={r: t for r, t in turn.game.threads.items() if t != self.thread})
