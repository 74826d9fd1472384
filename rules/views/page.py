"""Fetching the mission's page to the bottom of the GM's DM."""

from msgspec.structs import replace

from rules.base.action import Action
from rules.base.fingerprints import key_of
from rules.base.replies import Offer, Receipt, Reply
from rules.kernel.mission_text import current_run
from rules.kernel.turn import Turn
from rules.missions.legacy.drafts import Mission
from rules.missions.play.generating import DraftMission
from rules.missions.play.loading import LoadShipped, shipped
from rules.missions.play.page_card import PageCard
from rules.views.screen import ShowScreen


class FetchPage(Action, frozen=True):
    """The Page button and, with `or_draw`, `/mission` in the DM."""

    may_repeat = True
    or_draw: bool = False

    def apply(self, turn: Turn) -> Reply:
        if not (turn.shelf.current or turn.game.mission or self.or_draw):
            return _no_mission()
        page = DraftMission().apply(turn)
        if isinstance(page, Mission):
            turn.fetch(page.ref)
        elif isinstance(page, PageCard):
            card = current_run(turn).card
            shown = turn.find_report(card, PageCard)
            # The same card moves, and the journal grows only if the page has changed.
            if shown is None or replace(shown, news=()) != page:
                turn.report(page, card)
            turn.fetch(card)
        return page


def _no_mission() -> Receipt:
    ready = (Offer(title, LoadShipped(key_of(title)), in_place=True) for title in shipped())
    return Receipt(
        "No mission is loaded, so there is no page. The screen has the secrets. You can also draw "
        "a mission, load one of these, or give /mission a file of your own.",
        (
            Offer("Screen", ShowScreen(), in_place=True),
            Offer("Draw a mission", DraftMission(), in_place=True),
            *ready,
        ),
    )
