"""A push on a locked phone: a wait, push text, a card that asks about it, and its removal."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

import discord

from bot import components
from bot.base import faults
from bot.cards.admin import check_samples as samples
from bot.cards.admin.check_results import advice_for
from bot.cards.card import render
from bot.checkup.place import Place
from bot.checkup.results import Results
from bot.errands import AnswerTestPush, TryPush
from bot.findings import Finding, Trial
from bot.incoming.visit import Visit
from bot.outgoing.calls import with_retries
from bot.outgoing.dm_views import DmViews
from rules.base.replies import Receipt, Refusal, Reply

_TIME_TO_LOCK = 10
_TIME_TO_ANSWER = 600
"""Within the 15 minutes for which the result can still be edited."""
_COMING = Finding("waiting", f"lock your phone now. It comes in {_TIME_TO_LOCK} s")
_ASKED = Finding("waiting", "sent. Answer it in our DM")
_UNANSWERED = Finding("waiting", "not answered")
_SEEN = Finding("works", "the phone showed the words")
_UNSEEN = Finding("failed", "the phone did not show the words", "unseen")


@dataclass
class _Push:
    token: str
    place: Place
    asked_by: discord.Interaction
    """The press on the result, through which that is redrawn."""
    timer: asyncio.TimerHandle | None = None
    is_over: bool = False
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Removing waits for sending, or it would miss the message."""


class TestPushes:
    """One at a time for each person."""

    def __init__(self, client: discord.Client, views: DmViews, results: Results) -> None:
        self._client = client
        self._views = views
        self._results = results
        self._pending: dict[int, _Push] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    async def begin(self, visit: Visit) -> Reply:
        press, user = visit.action, visit.interaction.user.id
        assert isinstance(press, TryPush)
        earlier = self._pending.get(user)
        if earlier and earlier.token == press.token:
            raise Refusal("A test push is on its way, or waits for your answer in our DM.")
        result = self._results.note(user, press.token, Trial.PUSH, _COMING)
        if earlier:  # Its answer would go to a result that this one has replaced.
            self._spawn(partial(self._end, earlier, _UNANSWERED))
        place = Place(self._client, self._views, user)
        push = self._pending[user] = _Push(press.token, place, visit.interaction)
        self._later(push, _TIME_TO_LOCK, partial(self._send, push))
        return result

    async def answer(self, visit: Visit) -> Reply | None:
        """The card goes, and the result is redrawn, after the reply, which Discord ties to it."""
        press, user = visit.action, visit.interaction.user.id
        assert isinstance(press, AnswerTestPush)
        finding, push = _SEEN if press.seen else _UNSEEN, self._pending.get(user)
        if push and push.token == press.token:
            visit.afterwards = partial(self._end, push, finding)
        elif visit.in_dm and (card := visit.interaction.message):  # It has outlived a crash.
            visit.afterwards = partial(_delete, card)
        noted = self._results.find(user, press.token).trials.get(Trial.PUSH)
        if noted and noted.state == finding.state:
            return None  # A double tap.
        self._results.note(user, press.token, Trial.PUSH, finding)
        if press.seen:
            return Receipt("Good: pushes reach your phone.", fleeting=True)
        return Receipt(advice_for("unseen"))

    async def close(self, patience: float) -> None:
        for push in list(self._pending.values()):
            self._spawn(partial(self._withdraw, push))
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=patience)

    async def _send(self, push: _Push) -> None:
        async with push.turn:
            failure = None if push.is_over else await _ask(push.place, push.token)
        if failure:
            await self._end(push, failure)
        elif not push.is_over:
            self._later(push, _TIME_TO_ANSWER, partial(self._end, push, _UNANSWERED))
            await self._show(push, _ASKED)

    async def _withdraw(self, push: _Push) -> Finding:
        push.is_over = True
        if self._pending.get(push.place.user) is push:
            del self._pending[push.place.user]
        if push.timer:
            push.timer.cancel()
        async with push.turn:
            return await push.place.clear()

    async def _end(self, push: _Push, finding: Finding) -> None:
        cleared = await self._withdraw(push)
        if cleared.state == "failed":
            detail = f"{finding.detail}. Its message could not be removed ({cleared.detail})"
            finding = Finding(finding.state, detail, finding.cause)
        await self._show(push, finding)

    async def _show(self, push: _Push, finding: Finding) -> None:
        """On the result whose button was pressed, unless that has been dismissed or forgotten."""
        with suppress(Refusal):
            result = self._results.note(push.place.user, push.token, Trial.PUSH, finding)
            await with_retries(
                partial(
                    push.asked_by.edit_original_response,
                    view=components.Layout([render(result)], ""),
                    allowed_mentions=components.NO_PINGS,
                )
            )

    def _later(self, push: _Push, seconds: float, work: Callable[[], Awaitable[object]]) -> None:
        push.timer = asyncio.get_running_loop().call_later(seconds, self._spawn, work)

    def _spawn(self, work: Callable[[], Awaitable[object]]) -> None:
        task = asyncio.create_task(_logging_faults(work))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)


async def _logging_faults(work: Callable[[], Awaitable[object]]) -> None:
    try:
        await work()
    except Exception as error:
        faults.report("testing a push", error)


async def _ask(place: Place, token: str) -> Finding | None:
    """Gives the failure, if the question could not be put."""
    pushed = await place.post_text(samples.PUSH_TEXT, silent=False)
    if isinstance(pushed, Finding):
        return pushed
    question = samples.push_question(token)
    if not isinstance(await place.edit(pushed.id, question), Finding):
        return None
    await place.clear()  # As in a game, the card is then posted afresh.
    posted = await place.post_card(question)
    return posted if isinstance(posted, Finding) else None


async def _delete(card: discord.Message) -> None:
    await with_retries(card.delete)
