"""The story so far: what the table was told and still stands, oldest first, a page at a time."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from rules.base import limits
from rules.base.action import Action, Lookup, Role
from rules.base.replies import Form, Receipt, Reply, TextField
from rules.base.values import Count, Who, Words
from rules.kernel.beats import Beat
from rules.kernel.events import PlayerEvent, TableEvent
from rules.kernel.queries import BeatsAround
from rules.kernel.turn import Turn
from rules.kernel.walking import words_in

_BEATS_ON_A_PAGE = 20
_PAGE_CHARACTERS = 2400
_LABEL_CHARACTERS = 30
"""About what a card adds for each beat, and for each name in it."""


class StorySoFar(PlayerEvent, frozen=True):
    topic = "the story so far"
    lasting = True
    beats: tuple[Beat, ...]
    earlier: Count = 0
    """If the story begins before this page, the number of the page's first beat."""
    later: Count = 0
    """If it goes on, the number of the next."""
    asked_for: bool = False
    for_gm: bool = False


def _fitting(beats: Iterable[tuple[int, Beat]]) -> dict[int, Beat]:
    """The first of them, however long, and as many more as a page holds."""
    page: dict[int, Beat] = {}
    room = _PAGE_CHARACTERS
    for number, beat in beats:
        room -= sum(len(words.text) for words in words_in(beat))
        room -= _LABEL_CHARACTERS * (1 + len(beat.who))
        if page and (room < 0 or len(page) == _BEATS_ON_A_PAGE):
            break
        page[number] = beat
    return page


def _standing(turn: Turn, page: Mapping[int, Beat]) -> tuple[Beat, ...]:
    """Without those whose death the GM has overruled in front of the table."""

    def lives(who: Who) -> bool:
        c = turn.play.characters.get(who.id)
        return bool(c and c.clone == who.clone and not (c.dead or c.hidden))

    beats = (page[number] for number in sorted(page))
    beats = (
        replace(b, who=tuple(who for who in b.who if not lives(who))) if b.kind == "death" else b
        for b in beats
    )
    return tuple(beat for beat in beats if beat.who or beat.kind != "death")


def so_far(turn: Turn, at: int = 0, *, back: bool = False) -> StorySoFar:
    """From that beat, or else from the start of this mission. With `back`, up to it or the end."""
    since = turn.game.entries if back else turn.game.mission_start
    before, after = turn.recall(BeatsAround(at, since, _BEATS_ON_A_PAGE + 1))
    page = _fitting((before if back or not after else after).items())
    if not page:
        page = _fitting(after.items())
    if not page:
        return StorySoFar(())
    first, last, known = min(page), max(page), [*before, *after]
    return StorySoFar(
        _standing(turn, page),
        earlier=first if min(known) < first else 0,
        later=min((number for number in known if number > last), default=0),
    )


class ShowStory(Lookup, frozen=True):
    role = Role.ANYONE
    at: Count = 0
    back: bool = False

    def apply(self, turn: Turn) -> Reply:
        return replace(so_far(turn, self.at, back=self.back), asked_for=True, for_gm=turn.is_gm)


class StoryLine(TableEvent, frozen=True):
    text: Words

    @property
    def beat(self) -> Beat:
        return Beat("line", text=self.text)


class AddToStory(Action, frozen=True):
    text: str = ""

    def apply(self, turn: Turn) -> Reply:
        text = turn.words(self.text, limits.NOTE, "A line of the story", lines=True)
        if text is None:
            hint = "Everyone reads this, now and when they catch up."
            field = TextField("text", "What happened", limits.NOTE, required=True, hint=hint)
            return Form("Add to the story", AddToStory(), (field,))
        turn.announce(StoryLine(text))
        turn.did("a line of the story")
        return Receipt("Added to the story, and posted in the channel.", fleeting=True)
