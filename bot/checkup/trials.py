"""The buttons under a result that need no timer: a form, an upload, and a copy to paste."""

from functools import partial
from typing import Any

from bot import components
from bot.base import faults
from bot.cards.admin import check_samples as samples
from bot.cards.admin.check_results import bug_report
from bot.checkup.results import Results
from bot.errands import CopyCheck, SubmitTestForm, SubmitTestUpload, TryForm, TryUpload
from bot.findings import Finding, Trial
from bot.incoming.mission_transfers import file_in_form
from bot.incoming.visit import Visit
from bot.outgoing.calls import attempt, with_retries
from bot.outgoing.outcomes import Failed
from bot.store.outbox import Lane
from rules.base.replies import Receipt, Refusal, Reply
from rules.kernel.events import GM

_LARGEST_UPLOAD = 20 * 2**20
_NOT_SUBMITTED = Finding("waiting", "asked for, and not submitted")


async def open_form(results: Results, visit: Visit) -> Reply:
    press, user = visit.action, visit.interaction.user.id
    assert isinstance(press, TryForm | TryUpload)
    is_upload = isinstance(press, TryUpload)
    trial = Trial.UPLOAD if is_upload else Trial.FORM
    if trial not in results.find(user, press.token).trials:
        results.note(user, press.token, trial, _NOT_SUBMITTED)
    return (samples.upload_form if is_upload else samples.text_form)(press.token)


async def take_text(results: Results, visit: Visit) -> Reply:
    form = visit.action
    assert isinstance(form, SubmitTestForm)
    if form.text.splitlines() == samples.FORM_TEXT.splitlines():
        finding = Finding("works", "your text reached me whole")
    else:
        finding = Finding("failed", "the text came back changed", "retyped")
    return results.note(visit.interaction.user.id, form.token, Trial.FORM, finding)


async def take_upload(results: Results, visit: Visit) -> Reply:
    form, user = visit.action, visit.interaction.user.id
    assert isinstance(form, SubmitTestUpload)
    results.find(user, form.token)
    return results.note(user, form.token, Trial.UPLOAD, await _download(visit))


async def _download(visit: Visit) -> Finding:
    data: Any = visit.interaction.data
    if not (uploaded := components.uploaded(data["components"])):
        return Finding("failed", "the form came back with no file", "altered")
    file = file_in_form(visit, *uploaded.values())
    if file.size > _LARGEST_UPLOAD:
        raise Refusal(f"Choose a file of at most {_LARGEST_UPLOAD >> 20} MiB for this test.")
    async with visit.pipeline.uploading.slot(visit.interaction.user.id):
        content = await attempt(file.read(), Lane("", GM), upload=file.size)
    if isinstance(content, Failed):
        return Finding("failed", content.detail, "not fetched")
    return Finding("works", f"{len(content):,} bytes arrived")


async def copy(results: Results, visit: Visit) -> None:
    """The press is only acknowledged, because every reply of the desk's is a card."""
    press = visit.action
    assert isinstance(press, CopyCheck)
    text = bug_report(results.find(visit.interaction.user.id, press.token))
    visit.afterwards = partial(_send_plain, visit, text)


async def _send_plain(visit: Visit, text: str) -> None:
    follow_up = visit.interaction.followup.send
    send = partial(follow_up, text, ephemeral=True, allowed_mentions=components.NO_PINGS)
    if error := await with_retries(send):
        faults.log.warning("A check's copy was lost: %s", faults.describe(error))


async def press_sample(_: Visit) -> Reply:
    return Receipt("That button is part of a test, and does nothing.", fleeting=True)
