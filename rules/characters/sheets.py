"""Looking at characters: one's own sheet, the public roster, and the GM's full view."""

from collections.abc import Iterable

from rules.base import limits
from rules.base.action import Lookup, Role
from rules.base.replies import Offer, Receipt, Reply
from rules.base.values import Value, Who
from rules.kernel import cast, groups, jottings, kit
from rules.kernel.character import Character
from rules.kernel.events import GmEvent, PlayerEvent
from rules.kernel.jottings import Pad
from rules.kernel.turn import Turn
from rules.scenes import parties

_ROSTER_PAGE = 12


class RosterLine(Value, frozen=True):
    who: Who
    facts: tuple[str, ...]
    gear: tuple[str, ...] = ()
    npc: bool = False


class Roster(Reply, frozen=True):
    lines: tuple[RosterLine, ...]
    page: int
    pages: int
    apart: tuple[parties.Whereabouts, ...] = ()


def roster(turn: Turn, characters: Iterable[Character]) -> tuple[RosterLine, ...]:
    return tuple(
        RosterLine(
            c.who,
            (*turn.system.public_facts(c), *(["Away"] if c.away else [])),
            kit.labels(kit.seen_by_others(c.gear)),
            npc=c.seat is None,
        )
        for c in characters
    )


class ShowTeam(Lookup, frozen=True):
    role = Role.ANYONE
    page: int = 0

    def apply(self, turn: Turn) -> Reply:
        shown = [c for c in cast.known(turn, Character) if not c.hidden]
        pages = max(1, -(-len(shown) // _ROSTER_PAGE))
        page = self.page % pages
        lines = roster(turn, shown[page * _ROSTER_PAGE :][:_ROSTER_PAGE])
        apart = parties.whereabouts(turn, cast.own(turn, Character), with_main=True)
        return Roster(lines, page, pages, apart)


class ShowSheet(Lookup, frozen=True):
    def apply(self, turn: Turn) -> Reply:
        if turn.is_gm and not cast.own(turn, Character):
            return Receipt("You are the GM, and have no sheet. Try /screen or /character show.")
        return turn.system.sheet(turn, cast.playing(turn, "", Character))


class JottedProfile(Reply, frozen=True):
    who: str
    profile: GmEvent
    jottings: Pad


class ShowCharacter(Lookup, frozen=True):
    role = Role.GM
    who: str

    def apply(self, turn: Turn) -> Reply:
        character = cast.find(turn, self.who, Character)
        profile = turn.system.profile(turn, character)
        return JottedProfile(character.id, profile, jottings.latest(turn, character.id))


class ListNpcs(Lookup, frozen=True):
    """For a menu that has no room for them all. Each button shows a profile."""

    role = Role.GM

    def apply(self, turn: Turn) -> Reply:
        bands = groups.gathered(c for c in cast.known(turn, Character) if not c.seat)
        offers = [Offer(groups.title(band), ShowCharacter(band[0].id)) for band in bands]
        rest = " /character show has the others." if offers[limits.OFFERS :] else ""
        text = f"Whose stats?{rest}" if offers else "There are no NPCs now."
        return Receipt(text, tuple(offers[: limits.OFFERS]))


def sheet_offer(character: Character) -> Offer:
    return Offer("Sheet", ShowCharacter(character.id))


def introduce(turn: Turn, character: Character) -> PlayerEvent:
    """Send the GM all of a character, and its player their part."""
    turn.report(turn.system.profile(turn, character))
    sheet = turn.system.sheet(turn, character)
    turn.whisper(character.seat, sheet)
    return sheet
