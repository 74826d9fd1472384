"""Report treason, the only way that chat enters a game. Its author's deletion blanks the text."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.base import limits
from rules.base.action import PlayerAction
from rules.base.replies import Form, PickField, Receipt, Refusal, Reply
from rules.base.values import Words
from rules.kernel import cast
from rules.kernel.character import Character
from rules.kernel.events import Mark
from rules.kernel.game import Quotation
from rules.kernel.queries import Marks
from rules.kernel.turn import Turn
from rules.kernel.walking import words_in
from rules.reading.names import clean_text
from rules.scenes import rounds
from rules.scenes.conflict import Accuse

_LONGEST_MESSAGE = 8000
"""Twice Discord's limit, as a mention is longer once it is a name."""
_IN_A_CHARGE = 250
_MARKS_SEARCHED = 50


def _speaker(turn: Turn, author: int) -> Character:
    channels = turn.caller.channels if turn.caller else None
    if channels is not None and turn.game.channel not in channels:
        raise Refusal("Only what is said in the game's channel or its threads can be reported.")
    seat = turn.game.seat_of(author)
    for character in cast.team(turn, Character):
        if seat and character.seat == seat.id:
            return character
    raise Refusal("Only a message from a player in this game can be reported.")


def _start_of(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most]}…"


class ReportTreason(PlayerAction, frozen=True):
    author: int
    text: str

    def apply(self, turn: Turn) -> Reply:
        speaker = _speaker(turn, self.author)
        text = clean_text(self.text, _LONGEST_MESSAGE, "A reported message")
        if not text:
            raise Refusal("That message has no text to quote. Describe the crime with /accuse.")
        return _file(turn, speaker, text) if turn.is_gm else _accusation(turn, speaker, text)


def _file(turn: Turn, speaker: Character, text: str) -> Receipt:
    most = limits.NOTE - 1
    words = Words(_start_of(text, most), speaker.seat or "", from_chat=True)
    filed = (entry.event for entry in turn.recall(Marks(_MARKS_SEARCHED, speaker.id)))
    if any(isinstance(mark, Mark) and mark.words == words for mark in filed):
        raise Refusal(f"Those words are in the dossier of {speaker} already.")
    turn.file(Mark("overheard", speaker.who, words=words))
    turn.did("the filing of words by", speaker.who)
    cut = f" It is long, so only its first {most:,} characters are." if len(text) > most else ""
    return Receipt(f"The message is in the dossier of {speaker}.{cut}")


def _accusation(turn: Turn, speaker: Character, text: str) -> Form:
    """The system's own form, with the message in place of the accuser's words."""
    assert turn.seat
    rounds.declaring(turn, "")
    accuser = cast.acting(turn, "", Character)
    cast.target(turn, speaker.id, accuser, Character)
    said = f"{speaker.name} said: {_start_of(text, _IN_A_CHARGE)}"
    held = Quotation(turn.new_ref(), Words(said, speaker.seat or "", from_chat=True))
    # A form's id cannot hold the text, and the bot cannot fetch the message again.
    turn.put_seat(replace(turn.seat, reporting=held))
    submit = Accuse(round=rounds.open_ref(turn), quote=held.ref)
    is_cut = len(text) > _IN_A_CHARGE
    hint = f"The charge quotes its first {_IN_A_CHARGE} characters." if is_cut else f"“{text}”"
    traitor = PickField(
        "target", "The traitor", cast.choices([speaker]), chosen=(speaker.id,), hint=hint
    )
    fields = turn.system.accuse_form(turn, accuser, submit).fields
    others = [field for field in fields if field.name != traitor.name]
    return Form("Report treason", submit, (traitor, *others))


def take_quote(turn: Turn, order: Accuse) -> Words | None:
    """The message that this accusation reports, if it reports one."""
    if not order.quote:
        return None
    seat = turn.seat
    if not (seat and seat.reporting and seat.reporting.ref == order.quote):
        raise Refusal("That report was sent already, or a later one replaced it. Report it again.")
    turn.put_seat(replace(seat, reporting=None))
    turn.typed.append(seat.reporting.words)
    return seat.reporting.words


def quotes_from(seats: Iterable[str], held: object) -> list[str]:
    """Every reported message of these seats that `held` has a copy of."""
    authors = set(seats)
    found = (words.text for words in words_in(held) if words.from_chat and words.by in authors)
    return sorted(set(found))
