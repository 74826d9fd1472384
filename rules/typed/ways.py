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
from rules.kernel import cast
from rules.kernel.character import Character
from rules.kernel.events import GM, Entry, PlayerEvent
from rules.kernel.queries import Cards, CurrentCard
from rules.kernel.turn import Turn
from rules.notes import posting, replying
from rules.notes.posting import Letter, NoteCopied, NoteToGm
from rules.notes.writing import PassNote, passed, require_open_slot
from rules.pencil.jotting import Jot

Shown = tuple[tuple[str, str], ...]
"""The cards in the message that is replied to, each as its audience and its reference."""

_HOW_TO_ANSWER = "To answer a note, use Discord's Reply on it."
_QUOTED = 20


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
    ways = [way for entry in entries for way in _answers(turn, entry)]
    # A copy is among these: it is other people's conversation, so a reply may be a remark on it.
    others = [entry for entry in entries if not replying.takes_an_answer(turn, entry)]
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


def _write_to(turn: Turn, who: Who, words: Words) -> Receipt:
    receipt = PassNote(who.id, text=words.text).apply(turn)
    assert isinstance(receipt, Receipt)
    return receipt


def _note(turn: Turn, about: Sequence[Entry], words: Words) -> Receipt:
    require_open_slot(turn)
    sender = cast.playing(turn, "", Character)
    assert sender.seat
    newest = _newest(turn, sender.seat)
    meant_for_another = bool(about or (isinstance(newest, Letter) and newest.author.who))
    posting.show_passing(turn, sender.who)
    # Never a card's own words, which may be another's, and which a deletion would not find here.
    topics = dict.fromkeys(e.event.topic for e in about if isinstance(e.event, PlayerEvent))
    quoting = Words(f"[{', '.join(topics)}]") if topics else None
    posting.post_to_gm(turn, sender.who, words, quoting=quoting)
    is_news = _is_first(turn, "note") or meant_for_another
    seen = " The table saw a note pass." if turn.settings.notes == "seen" else ""
    return Receipt(f"{passed((), copied=False)}{seen} {_HOW_TO_ANSWER}", fleeting=not is_news)


def _jot(turn: Turn, about: Sequence[Entry], words: Words) -> Receipt:
    newest = _newest(turn, GM)
    meant_for_another = bool(about) or (isinstance(newest, NoteToGm) and newest.waiting)
    Jot(words.text).apply(turn)
    is_news = _is_first(turn, "jot") or meant_for_another
    return Receipt(f"Jotted for you, and sent to nobody. {_HOW_TO_ANSWER}", fleeting=not is_news)


def _newest(turn: Turn, audience: str) -> object:
    return next((entry.event for entry in turn.recall(Cards((audience,), 1))), None)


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
