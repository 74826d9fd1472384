"""Filing what a note alleges. A dossier can be published, so the note's own text stays out."""

from rules.base import limits
from rules.base.action import Action
from rules.base.replies import Form, PickField, Receipt, Reply, TextField
from rules.kernel import cast
from rules.kernel.character import Character
from rules.kernel.events import Mark
from rules.kernel.turn import Turn
from rules.notes.posting import NoteCopied, NoteToGm


class FileTipOff(Action, frozen=True):
    ref: str
    who: str = ""
    text: str = ""

    def apply(self, turn: Turn) -> Reply:
        note = turn.find_report(self.ref, NoteToGm) or turn.recall_report(self.ref, NoteCopied)
        if not self.who:
            suspects = [*cast.require_team(turn, Character), *cast.known(turn, Character)]
            hint = "Blank files the bare fact. Declassify shows this, and never the note."
            fields = (
                PickField(
                    "who", "Against whom?", cast.choices({c.id: c for c in suspects}.values())
                ),
                TextField("text", "In your own words", limits.LINE, hint=hint),
            )
            return Form("File a tip-off", self, fields)
        suspect = cast.find(turn, self.who, Character)
        words = turn.words(self.text, what="A tip-off")
        turn.file(Mark("tipoff", suspect.who, words=words, other=note.sender))
        turn.did("the tip-off against", suspect.who)
        return Receipt(f"The tip-off is in the dossier of {suspect}.")
