"""A message typed in a DM: where it might go, and sending it there."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from rules.base import limits
from rules.base.action import Action, Role
from rules.base.fingerprints import key_of
from rules.base.replies import Option, Receipt, Refusal, Suggestions
from rules.base.text import clip
from rules.base.values import Who, Words
from rules.kernel import cast, waiting_cards
from rules.kernel.character import Character
from rules.kernel.events import GM, Entry, PlayerEvent
from rules.kernel.queries import Cards, CurrentCard
from rules.kernel.turn import Turn
from rules.kernel.typed_answers import typed_answer
from rules.notes import posting, replying
from rules.notes.answers import NotesOverdue
from rules.notes.posting import Letter, NoteCopied, NoteToGm
from rules.notes.writing import PassNote, passed, require_open_slot
from rules.pencil.jotting import Jot

Shown = tuple[tuple[str, str], ...]
"""The cards in the message that is replied to, each as its audience and its reference."""

_HOW_TO_ANSWER = "To answer a card, use Discord's Reply on it, or its buttons."
_TAKES_NO_WORDS = "That card takes no typed answer now. Use its buttons, if it has any."
_QUOTED, _MOST_OFFERED = 20, 4


class _Way(NamedTuple):
    key: str
    """For a button, so it follows only from what the writer can see."""
    label: str
    send: Callable[[Words], Receipt]
    quote: str = ""
    """Shown only if another way has the same label, as a phone cuts a long one short."""


def _ways(turn: Turn, cards: Shown, *, or_alone: bool) -> list[_Way]:
    assert turn.seat
    own = (turn.seat.id, GM) if turn.is_gm else (turn.seat.id,)
    found = (turn.recall(CurrentCard(*card)) for card in cards if card[0] in own)
    entries = [entry for entry in found if entry]
    if cards and not entries:
        raise Refusal("That card is no longer yours to answer.")
    # The reminder of a live table is no card.
    if (or_alone and not entries) or any(isinstance(e.event, NotesOverdue) for e in entries):
        ways = [way for entry in _unanswered(turn)[:_MOST_OFFERED] for way in _answers(turn, entry)]
    else:
        ways = [way for entry in entries for way in _answers(turn, entry)]
    # A copy is other people's conversation, so a reply may be a remark on it.
    others = [e for e in entries if isinstance(e.event, NoteCopied) or not _answers(turn, e)]
    asked_at = {e.at for e in entries if typed_answer(e.event, "")}
    others = [e for e in others if e.at not in asked_at or not ways]  # A bribe's witness check.
    if or_alone or not ways or (others and _would_reach_a_player(turn, entries)):
        ways += _on_its_own(turn, others)
    return list({way.key: way for way in ways}.values())


def _would_reach_a_player(turn: Turn, entries: Sequence[Entry]) -> bool:
    """Whether an answer to one of these would, as far as its writer can tell."""
    authors = [e.event.author.who for e in entries if isinstance(e.event, Letter)]
    team = {c.id for c in cast.team(turn, Character)}
    return turn.is_gm or any(who and who.id in team for who in authors)


def _answers(turn: Turn, entry: Entry) -> list[_Way]:
    event = entry.event
    if isinstance(event, NoteCopied):
        return [
            _Way(key_of(who.id), f"Write to {who}", partial(_write_to, turn, who))
            for who in (event.sender, *event.to)
        ]
    if not entry.struck and (offer := typed_answer(event, "")):
        return [_Way(key_of(offer.action), offer.label, partial(_decide, turn, entry))]
    if not replying.takes_an_answer(turn, entry):
        return []
    if isinstance(event, NoteToGm):
        key, said = event.ref, event.text
        to = f"{event.sender.name} as {event.to}" if event.to else event.sender.name
    else:
        assert isinstance(event, Letter)
        # Never the card's reference, which differs between a real note and a forgery.
        to, said = str(event.author), event.said
        key = key_of(getattr(event, "key", ""), to, said.text)
    quote = clip(posting.excerpt(said).text, _QUOTED)
    return [_Way(key, f"Answer {to}", partial(_answer, turn, entry), quote)]


def _on_its_own(turn: Turn, about: Sequence[Entry]) -> list[_Way]:
    """`about` is the cards that it replies to, and that take no answer."""
    note, gm = partial(_note, turn, about), turn.game.seats[turn.game.gm]
    if not turn.is_gm:
        # After a handover, a button that names the old GM must not send to the new one.
        return [_Way(key_of(gm.id), f"Note to GM {gm.name}", note)]
    ways = [_Way("jot", "Jot it down", partial(_jot, turn, about))]
    if (own := cast.own(turn, Character)) and all(entry.audience != GM for entry in about):
        ways.append(_Way("note", f"Note to the GM from {own}", note))
    return ways


def _answer(turn: Turn, entry: Entry, words: Words) -> Receipt:
    return replace(replying.answer(turn, entry, words), fleeting=True)


def _decide(turn: Turn, entry: Entry, words: Words) -> Receipt:
    offer = typed_answer(entry.event, words.text)
    assert offer
    reply = offer.action.apply(turn)
    return reply if isinstance(reply, Receipt) else Receipt("They have your answer.", fleeting=True)


def _write_to(turn: Turn, who: Who, words: Words) -> Receipt:
    receipt = PassNote(who.id, text=words.text).apply(turn)
    assert isinstance(receipt, Receipt)
    return receipt


def _note(turn: Turn, about: Sequence[Entry], words: Words) -> Receipt:
    require_open_slot(turn)
    sender = cast.playing(turn, "", Character)
    assert sender.seat
    asks = any(_may_be_meant(turn, entry) for entry in turn.recall(Cards((sender.seat,), 1)))
    posting.show_passing(turn, sender.who)
    # Never a card's own words, which may be another's, and which a deletion would not find here.
    topics = dict.fromkeys(e.event.topic for e in about if isinstance(e.event, PlayerEvent))
    quoting = Words(f"[{', '.join(topics)}]") if topics else None
    posting.post_to_gm(turn, sender.who, words, quoting=quoting)
    seen = " The table saw a note pass." if turn.settings.notes == "seen" else ""
    return _where_it_went(turn, "note", f"{passed((), copied=False)}{seen}", about, asks=asks)


def _may_be_meant(turn: Turn, newest: Entry) -> bool:
    """Whether what a player types under this card may be for its sender rather than the GM."""
    assert turn.seat
    if not isinstance(letter := newest.event, Letter):
        return letter.waiting
    is_fresh = newest.at > (turn.seat.acted_at or 0)
    return bool(letter.author.who or (letter.author.signed and is_fresh))


def _jot(turn: Turn, about: Sequence[Entry], words: Words) -> Receipt:
    asks = bool(_unanswered(turn))
    Jot(words.text).apply(turn)
    return _where_it_went(turn, "jot", "Jotted for you, and sent to nobody.", about, asks=asks)


def _where_it_went(
    turn: Turn, way: str, text: str, about: Sequence[Entry], *, asks: bool
) -> Receipt:
    """Said the first time, and whenever it may have been meant as an answer."""
    is_news = _is_first(turn, way) or asks or bool(about)
    return Receipt(f"{text} {_TAKES_NO_WORDS if about else _HOW_TO_ANSWER}", fleeting=not is_news)


def _unanswered(turn: Turn) -> list[Entry]:
    return waiting_cards.unanswered(turn, GM) if turn.is_gm else []


def _is_first(turn: Turn, way: str) -> bool:
    seat = turn.seat
    assert seat
    turn.put_seat(replace(seat, typed=way))
    return seat.typed != way


class ListWays(Action, frozen=True):
    """Where a typed message might go in this game. There is always at least one way."""

    role = Role.SEATED
    cards: Shown = ()
    or_alone: bool = False
    """Whether it may have nothing to do with those cards."""

    def apply(self, turn: Turn) -> Suggestions:
        ways = _ways(turn, self.cards, or_alone=self.or_alone)
        alike = Counter(way.label for way in ways)
        labels = (f"{w.label}: “{w.quote}”" if alike[w.label] > 1 else w.label for w in ways)
        return Suggestions(tuple(map(Option, labels, (way.key for way in ways))))


class SendTyped(Action, frozen=True):
    """Its receipt is `fleeting` if a ✅ says enough."""

    role = Role.SEATED
    way: str
    text: str
    cards: Shown = ()
    or_alone: bool = False

    def apply(self, turn: Turn) -> Receipt:
        words = turn.words(self.text, limits.NOTE, "A message", lines=True)
        if words is None:
            raise Refusal("That message is blank.")
        for way in _ways(turn, self.cards, or_alone=self.or_alone):
            if way.key == self.way:
                return way.send(words)
        raise Refusal("That message can no longer go there. Type it again.")
