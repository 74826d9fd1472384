"""Turning a mission's pages. Nothing happens at the table."""

from rules.base.action import Action
from rules.base.replies import Reply
from rules.kernel.turn import Turn
from rules.missions.play.open_mission import opened
from rules.missions.play.page_card import show_page


class TurnTo(Action, frozen=True):
    ref: str
    page: str

    def apply(self, turn: Turn) -> Reply:
        # A page that has gone since the card was drawn leaves the GM where they are.
        return show_page(turn, self.page if self.page in opened(turn, self.ref).keys else "")
