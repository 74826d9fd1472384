"""Notes, their answers, and the GM's speeches."""

from bot.cards.card import COMPUTER, GREY, Button, Buttons, Card, Image, card, fullest, render
from bot.cards.text import (
    colour,
    deadline,
    dotted,
    labelled,
    long_quote,
    name,
    names,
    plain,
    quote,
    said,
    small,
    unmentioning,
    when,
)
from rules.base import limits
from rules.base.text import counted
from rules.base.values import Words
from rules.notes.answers import AnswerNote, AnswerWithRoll, FileTipOff, NotesOverdue
from rules.notes.posting import Note, NoteAnswered, NoteCopied, NotePassed, NoteSent, NoteToGm
from rules.notes.replying import ReplyToNote
from rules.notes.speech import THE_COMPUTER, PrivateSpeech, Speech
from rules.notes.writing import NoteForm, NoteSlot
from rules.views.mail import Inbox

_FAILURES = {"inbox": "DMs closed; it waits in their inbox", "unplayed": "nobody plays them"}


def _in_reply_to(quoting: Words | None) -> str:
    return small(f"In reply to {quote(quoting)}" if quoting else "")


def _quick_answers(note: NoteToGm) -> Buttons:
    ref = note.ref
    if note.intercepted:
        return [Button("Pass it on", AnswerNote(ref, "Passed on"))]
    return [
        Button("Yes", AnswerNote(ref, "Yes"), "good"),
        Button("No", AnswerNote(ref, "No"), "bad"),
        Button("Later", AnswerNote(ref, "Later")) if note.answer != "Later" else None,
        Button("Secret roll…", AnswerWithRoll(ref)),
    ]


@render.register
def _note_to_gm(note: NoteToGm) -> Card:
    return fullest(_with_answers(note, most) for most in (limits.NOTE, 300, 40))


def _with_answers(note: NoteToGm, most: int) -> Card:
    ref, to = note.ref, f" to **{plain(note.to)}**" if note.to else ""
    answer = f"answered: {note.answer.lower()}" if note.answer else ""
    if note.answer in ("Read", "Passed on"):
        answer = note.answer.lower()
    forged = "You signed as that player, who has seen none of this. Reply keeps up the forgery."
    return card(
        dotted(f"✉️ Note from {name(note.sender)}{to}", when(note.sent_at), answer),
        _in_reply_to(note.quoting),
        small(forged if note.intercepted and note.waiting else ""),
        long_quote(note.text),
        *(
            labelled(f"You, as {plain(note.to)}" if note.to else "You", said(words, most))
            for words in note.replies
        ),
        _quick_answers(note) if note.waiting and not note.sender_gone else None,
        [
            None if note.sender_gone else Button("Reply…", AnswerNote(ref)),
            Button("File against…", FileTipOff(ref)),
            Button("Done", AnswerNote(ref, "Read")) if note.waiting else None,
        ],
        colour=colour(note.sender),
        push=f"✉️ Note from {name(note.sender)}",
    )


@render.register
def _overdue(event: NotesOverdue) -> Card:
    return card(
        f"⏰ {counted(len(event.senders), 'note')} unanswered for a day",
        f"From {names(dict.fromkeys(event.senders))}.",
        [Button("Inbox", Inbox(), "primary")],
    )


@render.register
def _note_copied(note: NoteCopied) -> Card:
    return card(
        f"✉️ Copy: {name(note.sender)} to {names(note.to)}",
        _in_reply_to(note.quoting),
        long_quote(note.text),
        [Button("File against…", FileTipOff(note.ref)) if note.ref else None],
        colour=colour(note.sender),
    )


def reply_button(key: str, to: str = "") -> Buttons:
    """A letter that an older release stored may have no key, so its Reply opens a new note."""
    return [Button("Reply", ReplyToNote(key) if key else NoteForm(to))]


@render.register
def _note(note: Note) -> Card:
    sender = name(note.sender) if note.sender else f"**{said(note.signed) or 'the GM'}**"
    return card(
        f"✉️ Note from {sender}",
        _in_reply_to(note.quoting),
        long_quote(note.text),
        reply_button(note.key, note.sender.id if note.sender else ""),
        colour=colour(note.sender) if note.sender else GREY,
        push=f"✉️ Note from {sender}" if note.sender else "✉️ A note for you",
    )


@render.register
def _note_answered(event: NoteAnswered) -> Card:
    return card(
        f"✉️ **The GM answers** “{said(event.note, 120)}”",
        long_quote(event.answer),
        reply_button(event.key),
        push="The GM answers your note",
    )


@render.register
def _note_sent(sent: NoteSent) -> Card:
    groups = {
        words: ", ".join(plain(a.who.name) for a in sent.to if a.state == state)
        for state, words in _FAILURES.items()
    }
    to = ", ".join(plain(a.who.name) for a in sent.to)
    signed = f", signed {said(sent.signed)}" if sent.signed else ""
    return card(
        f"📤 **{'Your note' if sent.text else 'Secret orders'}** to {to}{signed}",
        *(f"⚠️ {people}: {words}" for words, people in groups.items() if people),
        _in_reply_to(sent.quoting),
        long_quote(sent.text) if sent.text else None,
        notify=False,
    )


@render.register
def _note_passed(event: NotePassed) -> Card:
    return card(f"✉️ {name(event.sender) if event.sender else 'The GM'} passes a note.", colour=None)


@render.register
def _note_slot(event: NoteSlot) -> Card:
    if event.closed_until is None:
        return card("✉️ The GM is taking notes again.")
    return card(f"✉️ The GM's note slot is closed. {deadline('It opens', event.closed_until)}")


@render.register
def _speech(event: Speech | PrivateSpeech) -> Card:
    if event.speaker:
        speaker, tint = name(event.speaker), colour(event.speaker)
    elif event.voice:
        speaker, tint = f"**{said(event.voice)}**", GREY
    else:
        speaker, tint = f"👁️ **{THE_COMPUTER}**", COMPUTER
    private = isinstance(event, PrivateSpeech)
    return card(
        dotted(speaker, "in private" if private else ""),
        f">>> {unmentioning(event.text.text)}" if event.text.text else None,
        Image(event.picture) if event.picture else None,
        reply_button(event.key) if isinstance(event, PrivateSpeech) else None,
        colour=tint,
        alone=event.picture is not None,
        push="From the GM, in private" if private else f"{speaker} speaks",
    )
