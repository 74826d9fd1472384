"""What the GM does with a note: answer it, be reminded of it, or file what it alleges."""

from msgspec.structs import asdict, replace

from rules.base import limits
from rules.base.action import Action
from rules.base.replies import Form, PickField, Receipt, Refusal, Reply, TextField, options
from rules.base.values import Who, Words
from rules.kernel import cast, waiting_cards
from rules.kernel.character import Character
from rules.kernel.events import GM, GmEvent, Mark
from rules.kernel.turn import Turn
from rules.notes import posting
from rules.notes.posting import REMIND_AFTER, Answer, NoteCopied, NoteRolled, NoteToGm, Persona

_REPLIES_SHOWN = 3


def gist_of(note: NoteToGm) -> str:
    """What a roll that answers it gives as its intent."""
    return " ".join(note.text.text.split())[: limits.LINE]


def _require_waiting(note: NoteToGm) -> None:
    if not note.waiting:
        raise Refusal(f"You have answered that note already: {note.answer}.")


def _still_here(turn: Turn, who: Who) -> Character:
    character = turn.play.characters.get(who.id)
    if character is None:
        raise Refusal(f"{who} is no longer in the game, so nothing was sent.")
    return character


def _write_back(turn: Turn, note: NoteToGm, words: Words) -> None:
    sender = _still_here(turn, note.sender)
    if note.intercepted and note.to and note.to.who:
        # Like that player's real reply, it has their present name and is seen being passed.
        forged = _still_here(turn, note.to.who).who
        note = replace(note, to=Persona(forged))
        posting.show_passing(turn, forged)
    answer = posting.answer_to(note, words)
    if sender.seat:
        posting.post_from_gm(turn, [sender], answer)


def answer_in_words(turn: Turn, note: NoteToGm, words: Words) -> None:
    """The note's own card shows the answer, so that the conversation can be read."""
    _write_back(turn, note, words)
    if isinstance(note, NoteRolled):
        return  # That version goes if its roll is undone, so a new one would be a step to undo.
    replies = (*note.replies, words)[-_REPLIES_SHOWN:]
    answer = "In words" if note.waiting else note.answer
    turn.report(replace(note, answer=answer, replies=replies), note.ref)


def _pass_on(turn: Turn, note: NoteToGm) -> None:
    """Deliver an intercepted reply to the player, without its quotation of the GM's forgery."""
    if not (note.intercepted and note.to and note.to.who):
        raise Refusal("That note was not meant for a player.")
    reader = cast.find(turn, note.to.who.id, Character)
    posting.deliver(turn, reader, posting.note_from(Persona(note.sender), note.text))


class AnswerNote(Action, frozen=True):
    """A note takes one quick answer, and any number of replies in words."""

    ref: str
    answer: Answer = "In words"
    text: str = ""

    def apply(self, turn: Turn) -> Reply | None:
        note = turn.recall_report(self.ref, NoteToGm)
        if self.answer != "In words":
            self._in_one_tap(turn, note)
            turn.report(replace(note, answer=self.answer), note.ref)
        elif words := turn.words(self.text, limits.NOTE, "An answer", lines=True):
            answer_in_words(turn, note, words)
        else:
            return self._form(turn, note)
        return None

    def _form(self, turn: Turn, note: NoteToGm) -> Form:
        _still_here(turn, note.sender)
        hint = f"“{posting.excerpt(note.text).text}”"
        label = f"As {note.to}" if note.to else "Answer"
        field = TextField("text", label, limits.NOTE, required=True, hint=hint)
        return Form(f"Answer {note.sender}", self, (field,))

    def _in_one_tap(self, turn: Turn, note: NoteToGm) -> None:
        _require_waiting(note)
        if self.answer == note.answer:
            raise Refusal("They already know that you will answer later.")
        if self.answer == "Passed on":
            _pass_on(turn, note)
        elif self.answer != "Read":
            if note.intercepted:
                raise Refusal(
                    "A player never answers in one tap. Use Reply to keep up the forgery."
                )
            if note.sender.id in turn.play.characters:
                _write_back(turn, note, Words(f"{self.answer}."))


class AnswerWithRoll(Action, frozen=True):
    ref: str
    skill: str = ""

    def apply(self, turn: Turn) -> Reply | None:
        note = turn.recall_report(self.ref, NoteToGm)
        _require_waiting(note)
        sender = _still_here(turn, note.sender)
        if sender.left:
            raise Refusal(f"{sender} has left, and cannot roll until they join again.")
        if not self.skill and (skills := turn.system.skill_names(turn, sender)):
            field = PickField("skill", "Roll what?", options(*skills))
            return Form(f"Secret roll for {sender}", self, (field,))
        turn.report(NoteRolled(**asdict(replace(note, answer="With a roll"))), note.ref)
        gist = replace(note.text, text=gist_of(note), from_note=True)
        turn.system.secret_check(turn, sender, self.skill, gist)
        return None


class NotesOverdue(GmEvent, frozen=True):
    lasting = True
    alarming = True

    senders: tuple[Who, ...]
    """One for each note, oldest first."""


def remind(turn: Turn) -> None:
    due = turn.game.note_reminder_at
    if due is None or due > turn.now:
        return
    waiting = [e.event for e in reversed(waiting_cards.waiting(turn, GM)) if e.event.waiting]
    # Any note that was due before this reminder has had its own.
    notes = [n for n in waiting if isinstance(n, NoteToGm) and n.sent_at + REMIND_AFTER >= due]
    overdue = [note.sender for note in notes if note.sent_at + REMIND_AFTER <= turn.now]
    later = [at for note in notes if (at := note.sent_at + REMIND_AFTER) > turn.now]
    if overdue and turn.settings.pace == "slow":
        turn.report(NotesOverdue(tuple(overdue)))
    turn.set_game(note_reminder_at=min(later, default=None))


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
