"""Actions that wait for their owner to agree that the table may read them.

A button cannot hold what was typed, and what has not been accepted is not stored. So they wait in
memory, and after a restart the button says to type it again.
"""

from bot.base.recent import Recent
from bot.errands import PostAnyway
from bot.pipeline import fresh_token
from rules.base.action import Action
from rules.base.replies import Offer, Refusal


class AwaitingConsent:
    def __init__(self) -> None:
        self._waiting: Recent[tuple[int, str], Action] = Recent(1024)

    def hold(self, user: int, action: Action) -> Offer:
        token = fresh_token()
        self._waiting.put((user, token), action)
        return Offer("Confirm: post it in the channel", PostAnyway(token), in_place=True)

    def release(self, user: int, token: str) -> Action:
        action = self._waiting.get((user, token))
        if action is None:
            raise Refusal("That was posted already, or has waited too long. Type it again.")
        self._waiting.drop((user, token))
        return action
