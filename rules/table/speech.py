"""The GM speaking as The Computer or as an NPC."""

from rules import cast, limits
from rules.action import Action
from rules.character import Character
from rules.events import TableEvent
from rules.names import candidates, fold, only
from rules.replies import Form, Receipt, Reply, TextField
from rules.table.npcs import reveal
from rules.turn import Turn
from rules.values import Who, Words

THE_COMPUTER = "The Computer"


class Speech(TableEvent, frozen=True):
    """With neither a speaker nor a voice, it is The Computer."""

    text: Words
    speaker: Who | None = None
    voice: Words | None = None


class Say(Action, frozen=True):
    text: str = ""
    speaker: str = ""

    def apply(self, turn: Turn) -> Reply:
        text = turn.words(self.text, limits.NOTE, "A speech", lines=True)
        voice = turn.words(self.speaker, limits.TITLE, "A speaker's name")
        if text is None:
            fields = (
                TextField("text", "Words", limits.NOTE, required=True),
                TextField(
                    "speaker",
                    "Speaker",
                    limits.TITLE,
                    value=self.speaker,
                    hint="Blank: The Computer",
                ),
            )
            return Form("Say", Say(), fields)
        speech = Speech(text, voice=voice)
        if voice is None or fold(voice.text) in ("the computer", "computer", "friend computer"):
            speech = Speech(text)
        elif npc := _npc_named(turn, voice.text):
            reveal(turn, npc.id)
            speech = Speech(text, npc.who)
        turn.announce(speech)
        turn.did("an announcement")
        return Receipt(
            f"Said as {speech.speaker or (speech.voice and speech.voice.text) or THE_COMPUTER}."
        )


def _npc_named(turn: Turn, typed: str) -> Character | None:
    npcs = [c for c in cast.known(turn, Character) if not c.seat]
    found = candidates(typed, npcs, lambda c: (c.name, str(c)))
    # Speaking reveals an NPC, which a mere prefix must not do.
    found = [c for c in found if not c.hidden or fold(typed) in (fold(c.name), fold(str(c)))]
    return only(typed, found, (), "NPC") if found else None
