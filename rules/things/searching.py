"""The GM's search of everything that someone carries."""

from msgspec.structs import replace

from rules.base.action import Action
from rules.base.fingerprints import key_of
from rules.base.replies import Offer, Receipt, Refusal, Reply
from rules.base.values import Who
from rules.characters import group_notices
from rules.characters.npcs import reveal
from rules.kernel import cast, groups, kit
from rules.kernel.character import Character
from rules.kernel.events import GmEvent, Mark, TableEvent
from rules.kernel.kit import Item, Pile, Planted
from rules.kernel.turn import Turn
from rules.reading.names import fold, listed


class SearchReport(GmEvent, frozen=True):
    who: Who
    gear: tuple[Item, ...]
    planted: tuple[Planted, ...]
    announced: bool = False
    others: tuple[Who, ...] = ()
    """NPCs who carry just the same."""
    in_reply: bool = False
    """Whether the GM has read it already, as the reply to their command."""

    @property
    def only_filed(self) -> bool:
        return self.in_reply


class PrivateSearch(SearchReport, frozen=True):
    """Looking changes nothing, so there is nothing to undo."""

    lasting = True


class Searched(TableEvent, frozen=True):
    """What was concealed and what was planted are one list, so nobody can tell them apart."""

    who: Who
    carried: tuple[Pile, ...]
    found: tuple[Pile, ...]
    others: tuple[Who, ...] = ()


class Search(Action, frozen=True):
    who: str
    announce: bool = False
    seen: str = ""
    """Under a report: the `fingerprint` of what it showed."""

    def apply(self, turn: Turn) -> Reply:
        suspects = cast.find_many(turn, self.who, Character, in_sight=self.announce)
        if self.seen and self.seen != fingerprint(suspects[0].gear, suspects[0].planted):
            raise Refusal(
                f"That search was announced already, or what {suspects[0]} carries has changed.",
                Offer("Search again", Search(self.who)),
            )
        names = listed(groups.titles(suspects))
        if self.announce:
            reports = _announced_reports(suspects)
            for suspect in suspects:
                _turn_out(turn, suspect)
            turn.did("a search", detail=names)
        else:
            reports = [PrivateSearch(c.who, c.gear, c.planted) for c in suspects]
        for report in reports if self.announce or suspects[1:] else ():
            turn.report(replace(report, in_reply=len(suspects) == 1))
        if len(suspects) == 1:
            return reports[0]
        return Receipt(f"Searched: {names}. The details are in your DMs and /inbox.")


def fingerprint(gear: tuple[Item, ...], planted: tuple[Planted, ...]) -> str:
    return key_of(kit.piles(gear), kit.piles([each.item for each in planted]))


def _announced_reports(suspects: list[Character]) -> list[SearchReport]:
    """One for all the members of a group who carry the same."""
    reports: list[SearchReport] = []
    for group in groups.gathered(suspects):
        while group:
            first = group[0]
            alike = [c for c in group if (c.gear, c.planted) == (first.gear, first.planted)]
            others = tuple(c.who for c in alike[1:])
            reports.append(
                SearchReport(first.who, first.gear, first.planted, announced=True, others=others)
            )
            group = [c for c in group if c not in alike]
    return reports


def _turn_out(turn: Turn, suspect: Character) -> None:
    """Make everything open, and file what had been hidden."""
    shown = tuple(lot for lot in suspect.gear if not lot.concealed)
    hidden = [*(lot for lot in suspect.gear if lot.concealed), *(p.item for p in suspect.planted)]
    in_order = sorted(hidden, key=lambda lot: fold(lot.name))
    contraband = kit.added((), kit.turned(in_order, concealed=False))
    gear = kit.added(shown, contraband)
    if len(kit.piles(gear)) > kit.MOST_PILES:
        raise Refusal(f"{suspect} has over {kit.MOST_PILES} things in all. Take some away first.")
    reveal(turn, suspect.id)
    searched = turn.change(suspect, gear=gear, planted=())
    found = tuple(kit.piles(contraband))
    group_notices.announce(turn, searched, Searched(suspect.who, tuple(kit.piles(shown)), found))
    if found:
        turn.file(Mark("witnessed", suspect.who, f"Contraband: {listed(found)}"))
