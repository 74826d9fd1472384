"""Who is pinged, and what a phone shows."""

import re

import pytest

from tests.real_clients import SILENT
from tests.table import joined

HOUR = 3600


def calls(table, method, since=0):
    path = f"/channels/{table.room.channel.id}/messages"
    sent = table.env.http_requests[since:]
    return [r.json for r in sent if r.method == method and r.path.startswith(path)]


def pinged(body):
    allowed = {int(user) for user in body["allowed_mentions"].get("users", ())}
    assert body["allowed_mentions"]["parse"] == []
    return allowed


def mentioned(text):
    return {int(user) for user in re.findall(r"<@([0-9]+)>", text)}


def ids(*people):
    return {person.member.id for person in people}


async def test_someone_who_is_away_is_not_reminded_of_a_call(table):
    await table.start(pace="slow")
    await table.gm.do("call", skill="Violence")
    await table.gm.do("character away", who="Bob")
    since = len(table.env.http_requests)
    await table.wait(3.2 * HOUR)
    assert [pinged(push) for push in calls(table, "POST", since)] == [ids(table.ann, table.cy)]
    assert "Bob" not in table.last


async def test_by_post_the_awaited_are_pinged_once_and_again_at_the_reminder(table):
    await table.start(pace="slow")
    await table.gm.do("round")
    push, everyone = calls(table, "POST")[-1], ids(*table.players)
    assert pinged(push) == mentioned(push["content"]) == everyone
    assert pinged(calls(table, "PATCH")[-1]) == everyone, "the highlight would go"
    assert mentioned(table.room.public[-1].markdown) == everyone
    assert not table.room.public[-1].message.content

    since = len(table.env.http_requests)
    await table.ann.press("Do nothing")
    assert calls(table, "POST", since) == []
    assert [pinged(edit) for edit in calls(table, "PATCH", since)] == [set()]
    assert mentioned(table.room.public[-1].markdown) == ids(table.bob, table.cy)

    await table.wait(19 * HOUR)
    (reminder,) = calls(table, "POST", since)
    assert pinged(reminder) == mentioned(reminder["content"]) == ids(table.bob, table.cy)


async def test_a_deleted_card_comes_back_without_a_second_ping(table):
    await table.start(pace="slow")
    await table.gm.do("round")
    table.env.backend.delete_message(table.room.channel.id, table.room.public[-1].message.id)
    since = len(table.env.http_requests)
    await table.ann.do("roll", skill="Violence")
    (again,) = calls(table, "POST", since)
    assert again["flags"] & SILENT
    assert pinged(again) == set()
    assert "Declare your actions" in table.last


async def test_a_live_table_is_never_mentioned(xp):
    await xp.gm.do("round")
    sent = calls(xp, "POST") + calls(xp, "PATCH")
    assert "Declare your actions" in xp.last
    assert not any(pinged(body) or mentioned(str(body)) for body in sent if body)


async def test_a_file_arrives_with_the_card_that_replaces_its_push_text(table):
    await table.start(pace="slow")
    asked = await table.gm.press("Declassify", await table.gm.do("debrief"))
    await table.gm.press("Confirm", asked)
    report = next(shown.message for shown in table.room.public if shown.message.attachments)
    assert not report.content
    assert report.components
    assert any(
        r.method == "PATCH" and r.path.endswith(f"/{report.id}") for r in table.env.http_requests
    )


@pytest.mark.logs_errors
async def test_a_handover_after_the_push_text_gives_the_card_to_the_new_gm_alone(xp):
    path = f"/channels/{xp.gm.member.user.dm_channel.id}/messages/*"
    xp.env.inject_error("PATCH", path, status=503, times=2)
    await xp.ann.do("power", intent="delayed secret")
    assert xp.gm.dms[-1].message.content
    await xp.gm.do("game handover", to=xp.cy.member)
    await xp.cy.press("Accept")
    await xp.wait(60)
    assert "delayed secret" in joined(xp.cy.dms)
    assert "delayed secret" not in joined(xp.gm.dms)
    assert not any(shown.message.content for shown in xp.gm.dms)


async def test_a_calls_card_awaits_only_those_who_have_not_answered(table):
    await table.start("214", pace="slow")
    await table.gm.do("call", who="Ann, Bob", skill="Jump")
    card = table.room.public[-1]
    await table.ann.do("challenge", goal="jump", cards="none")
    assert "Waiting for: Bob-R-ZAP-1" in card.text
    assert mentioned(card.markdown) == ids(table.bob)
    await table.bob.do("challenge", goal="jump", cards="none")
    assert "Waiting" not in card.text
    assert mentioned(card.markdown) == set()


async def test_by_post_a_results_notification_is_not_that_of_the_opening(table):
    await table.start(pace="slow")
    await table.ann.do("roll", skill="Stealth")
    await table.wait(4 * HOUR + 1)
    opening, reminder, result = (body["content"] for body in calls(table, "POST")[-3:])
    assert opening == "Ann-R-ZAP-1 rolls Stealth"
    assert reminder == "Reminder: the wait for a roll ends soon"
    assert result == "Result: Ann-R-ZAP-1 rolls Stealth"
