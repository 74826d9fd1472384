"""A page's people and paragraphs, as choices in a menu."""

from bot.cards.card import COMPUTER, IN_PLACE, Button, Card, Menu, card, render
from bot.cards.text import said, small
from rules.base import limits
from rules.missions.play.guests import BringOn
from rules.missions.play.page_card import PageCard, TurnTo
from rules.missions.play.paragraphs import AllPickings, ListPickings, UseParagraph
from rules.missions.play.pickings import Picking

_SIGNS = {"paragraph": "¶", "read": "¶ ✓", "sent": "¶ 🤫", "marked": "¶ 🔒"}


def _choice(ref: str, page: str, picking: Picking) -> Button:
    words = picking.beginning.text
    if picking.kind == "person":
        return Button(f"Bring on {words}…", BringOn(ref, page, picking.key), origin=IN_PLACE)
    action = UseParagraph(ref, page, picking.key)
    return Button(f"{_SIGNS[picking.kind]} {words}", action, origin=IN_PLACE)


def choices(page: PageCard, room: int) -> list[Button]:
    """If there is not `room` for all of them, the last leads to the rest."""
    found = [_choice(page.ref, page.here.key, each) for each in page.pickings]
    if len(found) <= room:
        return found
    rest = Button("All paragraphs…", ListPickings(page.ref, page.here.key), origin=IN_PLACE)
    return [*found[: max(0, room - 1)], rest]


@render.register
def _all_pickings(listing: AllPickings) -> Card:
    found = [_choice(listing.ref, listing.page, each) for each in listing.pickings]
    runs = [found[at : at + limits.OPTIONS] for at in range(0, len(found), limits.OPTIONS)]
    return card(
        small("🔒 **Only you**"),
        f"**Use a paragraph** of {said(listing.title)}",
        *(Menu(f"Part {number}: {run[0].label}", run) for number, run in enumerate(runs, 1)),
        [Button("Back", TurnTo(listing.ref, listing.page), origin=IN_PLACE)],
        colour=COMPUTER,
    )
