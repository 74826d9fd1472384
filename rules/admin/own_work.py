"""What deleting a person's data would take from a game, less what is a later GM's secret.

Their seat's words are theirs wherever they lie. A mission's words may be any of its GMs', so they
count only up to the moment at which this person last held the GM's seat and could read them all.
Chat that was reported has a list of its own: `rules/scenes/reported_chat.py`.
"""

from collections.abc import Iterable
from typing import NamedTuple

from rules.admin.lifecycle import GameOpened
from rules.admin.privacy import identities
from rules.base import limits
from rules.base.fingerprints import key_of
from rules.base.values import Who, Words
from rules.kernel.character import Character
from rules.kernel.events import TABLE, Entry
from rules.kernel.game import Game, Play, Seat
from rules.kernel.shelf import MissionRun, MissionVersion, Shelf, StoredPicture
from rules.kernel.walking import everything_in
from rules.seats.handover import HandoverOffered
from rules.seats.joining import JoinRequest


class OwnFiles(NamedTuple):
    missions: tuple[MissionVersion, ...] = ()
    pictures: tuple[StoredPicture, ...] = ()
    """Those that were shown, and are in none of these missions."""
    withheld: int = 0
    """Missions of theirs in which what they wrote cannot be told from what came later."""


class OwnWork:
    """Give it the journal, newest entry first, and then ask."""

    def __init__(
        self, game: Game, seat: Seat, shelf: Shelf, undoable: Iterable[Play], room: int
    ) -> None:
        self._game, self._seat, self._shelf, self._room = game, seat, shelf, room
        self._ids = identities(game, seat)
        self._known = {key for each in self._ids for key in shelf.known_to.get(each, ())}
        self._seats = {seat.id}
        """And, as the journal is read, each seat from which it was claimed after an import."""
        self._texts: dict[str, str] = {}
        self._pictures: set[StoredPicture] = set()
        self._before_an_import = self._gm_before_an_import = False
        self._earliest = game.entries
        self.has_been_gm = game.gm == seat.id
        """As far back as the journal has been read. Nothing from before then is kept from them."""
        self.is_whole = True
        for held in (game, *undoable):
            self._take(held, is_public=False)

    @property
    def clues(self) -> list[str]:
        """A stored event with none of these in it need not be read, unless it is the oldest."""
        return [f'"{each}"' for each in (*self._ids, GameOpened.__name__)]

    def read(self, entry: Entry) -> None:
        self._earliest = entry.seq
        match entry.event:
            case GameOpened(how="imported"):
                self._before_an_import = True
            case HandoverOffered(accepted=True, old=old) if old.by in self._ids:
                self._gm_before_an_import |= self._before_an_import
                self.has_been_gm |= not self._before_an_import
            case JoinRequest(person=person) if person.by in self._ids:
                self._seats.add(person.by)
        self._take(entry.event, is_public=entry.audience == TABLE)

    def _take(self, held: object, *, is_public: bool) -> None:
        for part in everything_in(held):
            if isinstance(part, Words) and self._is_theirs(part):
                self._keep(part.text)
            elif isinstance(part, Character | Who) and part.id in self._ids:
                if is_public or isinstance(part, Character):
                    self._keep(part.name)
            elif isinstance(part, StoredPicture) and self.has_been_gm:
                self._pictures.add(part)

    def _is_theirs(self, words: Words) -> bool:
        if words.by not in self._ids or words.from_chat:
            return False
        return words.by in self._seats or self.has_been_gm or key_of(words.text) in self._known

    def _keep(self, text: str) -> None:
        line = _one_line(text)
        if line in self._texts:
            self._texts[line] = min(text, self._texts[line])  # A line break sorts before a space.
        elif len(text) <= self._room:
            self._texts[line], self._room = text, self._room - len(text)
        else:
            self.is_whole = False

    @property
    def is_in_doubt(self) -> bool:
        """After an import anyone may claim a seat, and so a former GM's without being that GM."""
        may_have_been_gm = self._gm_before_an_import or self._earliest > 0
        return len(self._seats) > 1 and may_have_been_gm and not self.has_been_gm

    def texts(self) -> list[str]:
        """Sorted, and without excerpts: an order or a copy would show what others did with one."""
        lines = [] if self.is_in_doubt else sorted(self._texts, key=_uncut)
        return [
            self._texts[line]
            for line, following in zip(lines, [*lines[1:], ""], strict=False)
            if line not in ("", self._seat.name) and not _is_excerpt(self._texts[line], following)
        ]

    def files(self) -> OwnFiles:
        shelf = self._shelf
        if not self.has_been_gm:
            return OwnFiles()
        found = [self._versions(run) for run in shelf.runs if run.ref in self._ids]
        missions = [version for versions in found for version in versions]
        if shelf.unconfirmed and shelf.unconfirmed.by in self._ids:
            missions.append(shelf.unconfirmed.run.version)
        missions = [each for at, each in enumerate(missions) if each not in missions[:at]]
        # The shelf's order would show which is in play.
        missions.sort(key=lambda each: (each.title, key_of(each)))
        in_missions = {picture for each in missions for picture in each.pictures.values()}
        pictures = (
            each.picture
            for each in shelf.shown
            if each.by in self._seats or (each.by in self._ids and each.picture in self._pictures)
        )
        loose = tuple(picture for picture in pictures if picture not in in_missions)
        return OwnFiles(tuple(missions), loose, found.count(()))

    def _versions(self, run: MissionRun) -> tuple[MissionVersion, ...]:
        if self._game.gm == self._seat.id:
            return (run.version,)
        if left := [kept for seat, kept in run.as_left_by.items() if seat in self._ids]:
            return tuple(version for kept in left for version in kept)
        # It was handed over before such copies were kept. A redraw leaves no author's name.
        authors = [seat for seat in self._game.seats.values() if run.ref in seat.aliases]
        return (run.version,) if len(authors) == 1 and run.draw is None else ()


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _uncut(line: str) -> tuple[str, bool]:
    return line.removesuffix("…"), not line.endswith("…")


def _is_excerpt(text: str, following: str) -> bool:
    is_cut = len(text) >= (limits.EXCERPT if text.endswith("…") else limits.LINE - 1)
    return is_cut and following.startswith(_one_line(text).removesuffix("…"))
