"""The parts of the check, put together."""

import asyncio
from functools import partial

import discord

from bot import errands
from bot.checkup import trials
from bot.checkup.checking import Checks
from bot.checkup.pushes import TestPushes
from bot.checkup.results import Results
from bot.incoming.desk import Work
from bot.outgoing.dm_views import DmViews
from rules.base.action import Action


class Checkup:
    def __init__(self, client: discord.Client, views: DmViews) -> None:
        results = Results()
        self._checks = Checks(client, views, results)
        self._pushes = TestPushes(client, views, results)
        self.errands: dict[type[Action], Work] = {
            errands.CheckDiscord: self._checks.run,
            errands.CopyCheck: partial(trials.copy, results),
            errands.PressSample: trials.press_sample,
            errands.TryForm: partial(trials.open_form, results),
            errands.TryUpload: partial(trials.open_form, results),
            errands.SubmitTestForm: partial(trials.take_text, results),
            errands.SubmitTestUpload: partial(trials.take_upload, results),
            errands.TryPush: self._pushes.begin,
            errands.AnswerTestPush: self._pushes.answer,
        }

    async def close(self, patience: float) -> None:
        """Remove what is still posted, while the bot can."""
        await asyncio.gather(self._checks.close(patience), self._pushes.close(patience))
