"""A player's reply to a note."""

from rules.base import limits
from rules.base.action import Action, Role
from rules.base.replies import Form, Receipt, Refusal, Reply, TextField
from rules.base.values import Who, Words
from rules.kernel import cast
from rules.kernel.character import Character
from rules.kernel.events import Entry
from rules.kernel.queries import NoteWithKey
from rules.kernel.turn import Turn
from rules.notes import posting
from rules.notes.posting import Note, NoteAnswered, NoteSent, Persona
from rules.notes.writing import COPY_HINT, passed, require_open_slot


def _letter(turn: Turn, key: str) -> tuple[Entry, Persona, Words]:
    """The note in the caller's inbox that has this key, with its author and its text."""
    assert turn.seat
    entry = turn.recall(NoteWithKey(turn.seat.id, key))
    if entry and isinstance(entry.event, Note):
        return entry, Persona(entry.event.sender, entry.event.signed), entry.event.text
    if entry and isinstance(entry.event, NoteAnswered):
        return entry, Persona(), entry.event.answer
    raise Refusal("That note is not in your inbox. /note writes a new one.")


def _teammate(turn: Turn, who: Who | None) -> Character | None:
    """The player character of that name. None for anyone whom the GM plays."""
    if who is None:
        return None
    found = turn.play.characters.get(who.id)
    if (found and found.left) or any(who.id in s.aliases for s in turn.game.seats.values()):
        raise Refusal(f"{who} has left the game, so nothing was sent.")
    return found if found and found.seat else None


class ReplyToNote(Action, frozen=True):
    """A reply to a note that the GM forged goes to the GM. Its writer cannot tell."""

    role = Role.SEATED
    key: str
    text: str = ""

    def apply(self, turn: Turn) -> Reply:
        entry, author, said = _letter(turn, self.key)
        require_open_slot(turn)
        sender, teammate = cast.playing(turn, "", Character), _teammate(turn, author.who)
        text, quoting = (
            turn.words(self.text, limits.NOTE, "A note", lines=True),
            posting.excerpt(said),
        )
        if text is None:
            hint = COPY_HINT if teammate else f"“{quoting.text}”"
            field = TextField("text", "Note", limits.NOTE, required=True, hint=hint)
            return Form(f"Reply to {teammate or author}", self, (field,))
        posting.show_passing(turn, sender.who)
        if teammate is None:
            to = author if author.who or author.signed else None
            posting.post_to_gm(turn, sender.who, text, to, quoting)
        elif turn.find_report(entry.card, NoteSent):
            to = Persona(teammate.who)
            posting.post_to_gm(turn, sender.who, text, to, quoting, intercepted=True)
        else:
            posting.post_to_players(turn, sender.who, [teammate], text, quoting)
        return Receipt(passed([teammate or author], copied=teammate is not None))
