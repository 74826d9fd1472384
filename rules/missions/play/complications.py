"""An interruption by The Computer, offered to the GM in the middle of a scene."""

from rules.base.action import Action, Lookup, Role
from rules.base.fingerprints import key_of
from rules.base.replies import Receipt, Refusal, Reply
from rules.base.values import Words
from rules.kernel.mission_text import current_run
from rules.kernel.shelf import MissionRun
from rules.kernel.turn import Turn
from rules.missions.generator.pools import named
from rules.missions.generator.script import names_in
from rules.missions.play.generating import deck_of, put_back
from rules.missions.play.open_mission import done_among, mark_done
from rules.notes.speech import Speech
from rules.reading.pack.table_schema import Interruption
from rules.reading.pack_file.blanks import blanks_in, filled

_TABLE = "interruptions"


class Complication(Reply, frozen=True):
    ref: str
    offer: str
    says: str
    then: str
    repeat: bool = False

    @property
    def key(self) -> str:
        return key_of(self.says)


def _usable(turn: Turn, run: MissionRun) -> dict[str, Interruption]:
    """Filled in. Those with blanks need a drawn mission to fill them."""
    names = names_in(run.draw) if run.draw else {}
    return {
        name: Interruption(filled(entry.says, names), filled(entry.then, names))
        for name, entry in named(turn.pack, _TABLE).entries.items()
        if blanks_in(entry.says + entry.then) <= set(names)
    }


class OfferComplication(Action, frozen=True):
    may_repeat = True
    ref: str
    instead_of: str = ""

    def apply(self, turn: Turn) -> Reply:
        usable, pool = _usable(turn, current_run(turn, self.ref)), named(turn.pack, _TABLE)
        wanted = {name for name, each in usable.items() if key_of(each.says) != self.instead_of}
        if not wanted:
            raise Refusal("No other interruption fits this mission. /game pack can add some.")
        deck = deck_of(turn)
        drawn = deck.draw(pool, without=set(pool.entries) - wanted)
        # It counts as played only once it is posted.
        deck.turn_down(_TABLE, drawn)
        put_back(turn, deck)
        entry = usable[drawn.name]
        return Complication(self.ref, turn.new_ref("offer"), entry.says, entry.then, drawn.repeat)


class PostComplication(Action, frozen=True):
    ref: str
    offer: str
    key: str

    def apply(self, turn: Turn) -> Reply:
        usable = _usable(turn, current_run(turn, self.ref))
        name = next((name for name, each in usable.items() if key_of(each.says) == self.key), None)
        if name is None:
            raise Refusal("The mission or the pack has changed since. Press Complication again.")
        if done_among(turn, [self.offer]):
            raise Refusal("That has been posted already.")
        turn.announce(Speech(Words(usable[name].says)))
        mark_done(turn, self.offer)
        turn.did("a complication")
        deck = deck_of(turn)
        deck.take_up(_TABLE, name)
        put_back(turn, deck)
        return Receipt(f"Posted. {usable[name].then}".strip())


class DiscardComplication(Lookup, frozen=True):
    role = Role.GM

    def apply(self, turn: Turn) -> Reply:
        return Receipt("Discarded. The table saw nothing.")
