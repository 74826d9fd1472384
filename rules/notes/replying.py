"""Answering a private word, whatever its kind, by its Reply button or by typing."""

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
from rules.notes.answers import answer_in_words
from rules.notes.posting import Letter, NoteSent, NoteToGm, Persona
from rules.notes.writing import COPY_HINT, passed, require_open_slot


def takes_an_answer(turn: Turn, entry: Entry) -> bool:
    """Whether it is a private word to the caller, and has not been undone."""
    if entry.struck:
        return False
    if isinstance(entry.event, NoteToGm):
        return turn.is_gm
    return isinstance(entry.event, Letter) and bool(turn.seat and turn.seat.id == entry.audience)


def answer(turn: Turn, entry: Entry, words: Words) -> Receipt:
    """Answer one of the caller's cards: a player's letter, or a note to the GM."""
    if not takes_an_answer(turn, entry):
        raise Refusal("That takes no answer, so nothing was sent. /note writes a new note.")
    if isinstance(letter := entry.event, NoteToGm):
        answer_in_words(turn, turn.recall_report(letter.ref, NoteToGm), words)
        return Receipt(passed([letter.sender], copied=False))
    assert isinstance(letter, Letter)
    sender, teammate = _writer_and_reader(turn, letter)
    author, quoting = letter.author, posting.excerpt(letter.said)
    posting.show_passing(turn, sender.who)
    if teammate is None:
        posting.post_to_gm(
            turn, sender.who, words, author if author != Persona() else None, quoting
        )
    elif turn.find_report(entry.card, NoteSent):
        # The GM forged it. The writer cannot tell.
        to = Persona(teammate.who)
        posting.post_to_gm(turn, sender.who, words, to, quoting, intercepted=True)
    else:
        posting.post_to_players(turn, sender.who, [teammate], words, quoting)
    return Receipt(passed([teammate or author], copied=teammate is not None))


def _writer_and_reader(turn: Turn, letter: Letter) -> tuple[Character, Character | None]:
    if turn.is_gm and cast.own(turn, Character) is None:
        raise Refusal("Only a character can reply to that, and you have none. Nothing was sent.")
    require_open_slot(turn)
    return cast.playing(turn, "", Character), _teammate(turn, letter.author.who)


def _teammate(turn: Turn, who: Who | None) -> Character | None:
    """The player character of that name. None for anyone whom the GM plays."""
    if who is None:
        return None
    found = turn.play.characters.get(who.id)
    if (found and found.left) or any(who.id in s.aliases for s in turn.game.seats.values()):
        raise Refusal(f"{who} has left the game, so nothing was sent.")
    return found if found and found.seat else None


class ReplyToNote(Action, frozen=True):
    role = Role.SEATED
    key: str
    text: str = ""

    def apply(self, turn: Turn) -> Reply:
        assert turn.seat
        entry = turn.recall(NoteWithKey(turn.seat.id, self.key))
        if not (entry and isinstance(letter := entry.event, Letter)):
            raise Refusal("That note is not in your inbox. /note writes a new one.")
        if words := turn.words(self.text, limits.NOTE, "A note", lines=True):
            return answer(turn, entry, words)
        _, teammate = _writer_and_reader(turn, letter)
        hint = COPY_HINT if teammate else f"“{posting.excerpt(letter.said).text}”"
        field = TextField("text", "Note", limits.NOTE, required=True, hint=hint)
        return Form(f"Reply to {teammate or letter.author}", self, (field,))
