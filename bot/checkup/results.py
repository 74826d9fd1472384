"""Recent results, for their buttons. They are kept in memory alone."""

from msgspec.structs import replace

from bot.base.recent import Recent
from bot.errands import CheckDiscord
from bot.findings import CheckResult, Finding, Trial
from rules.base.replies import Offer, Refusal


class Results:
    def __init__(self) -> None:
        self._kept: Recent[tuple[int, str], CheckResult] = Recent(256)

    def keep(self, user: int, result: CheckResult) -> CheckResult:
        self._kept.put((user, result.token), result)
        return result

    def find(self, user: int, token: str) -> CheckResult:
        if result := self._kept.get((user, token)):
            return result
        raise Refusal(
            "I no longer have that check: it is old, or I have been restarted.",
            Offer("Check again", CheckDiscord()),
        )

    def note(self, user: int, token: str, trial: Trial, finding: Finding) -> CheckResult:
        result = self.find(user, token)
        return self.keep(user, replace(result, trials={**result.trials, trial: finding}))
