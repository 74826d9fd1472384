"""Once, Undo and True cards, for the buttons that are in no game's catalogue."""

import pytest

from bot import errands
from bot.outgoing import delivery
from tests import lift
from tests.secrecy.shell_buttons import (
    UPLOADS_LIMITED,
    failing,
    pictures_in,
    press_as,
    refused_picture,
)

pytestmark = pytest.mark.logs_errors
MAP = lift.png("map")


def calls_to_dms(table, since, person):
    path = f"/channels/{person.member.user.dm_channel.id}/"
    return [r for r in table.env.http_requests[since:] if r.path.startswith(path)]


async def test_each_copy_is_sent_again_once_and_each_notice_names_who_lacks_it(xp):
    gm, ann, bob = xp.gm, xp.ann, xp.bob
    first = await refused_picture(xp, ann, bob)
    assert all(name in first.text for name in ("Ann", "Bob"))
    with failing(xp, [bob], **UPLOADS_LIMITED):
        await gm.press("Send it again", first)
    second = gm.dms[-1]
    assert ("Ann" in second.text, "Bob" in second.text) == (False, True)
    assert ["could not be sent" in each.dms[-1].text for each in (ann, bob)] == [False, True]

    since, messages = len(xp.env.http_requests), len(bob.dms)
    assert "on its way" in (await gm.press("Send it again", first)).text
    for notice in (first, second):
        await xp.refused(gm.press("Send it again", notice), "sent again already")
    assert [await pictures_in(each.dms) for each in xp.players] == [[MAP], [MAP], []]
    assert (calls_to_dms(xp, since, ann), len(bob.dms)) == ([], messages)


async def test_a_check_a_resend_and_an_export_are_no_steps_and_erase_none(xp):
    gm = xp.gm
    await gm.do("award", who="Ann", points=5)
    notice = await refused_picture(xp, xp.bob)
    before, asked = await xp.game(), await gm.do("undo")
    result = await gm.do("game check")
    await gm.fill(await gm.press("Form", result))
    await gm.fill(await gm.press("Upload", result), file=("any.png", MAP))
    await gm.press("Push", result)
    await xp.wait(10)
    await gm.press("Yes", gm.dms[-1])
    await gm.press("Copy as text", result)
    with failing(xp, [xp.bob], **UPLOADS_LIMITED):
        await gm.press("Send it again", notice)
    await gm.press("Send it again", notice)
    for export in (errands.ExportGame(), errands.ExportMyData()):
        assert (await press_as(xp, gm, export)).shown.message.attachments
    after = await xp.game()
    assert (after.history, after.play) == (before.history, before.play)

    assert "Undone" in (await gm.press("Undo it", asked)).text
    assert await xp.perversity(xp.ann) == 27
    assert await pictures_in(xp.bob.dms) == [MAP], "mail stays"


async def test_an_undone_handout_is_not_sent_again(xp, monkeypatch):
    monkeypatch.setattr(delivery, "_BACK_OFF", (6,))
    gm, channel = xp.gm, xp.room.bot.get_channel(xp.room.channel.id)
    for resend in ("not asked for", "still on its way", "done"):
        await channel.set_permissions(channel.guild.me, attach_files=False)
        await gm.do("say", picture=("map.png", lift.png(resend)))
        notice = gm.dms[-1]
        await channel.set_permissions(channel.guild.me, attach_files=True)
        if resend == "still on its way":
            xp.env.inject_error("PATCH", f"/channels/{channel.id}/*", status=503, times=None)
        if resend != "not asked for":
            assert "on its way" in (await gm.press("Send it again", notice)).text
            await xp.refused(gm.press("Send it again", notice), "sent again already")
        assert len(await pictures_in(xp.room.public)) == (resend == "done")

        assert "Undone: an announcement" in (await gm.press("Undo it", await gm.do("undo"))).text
        xp.env.backend.faults.clear()
        since = len(xp.env.http_requests)
        await xp.wait(10)
        for label in ("Send it again", "Show it to me"):
            await xp.refused(gm.press(label, notice), "was undone")
        assert "attachment://" not in str(xp.env.http_requests[since:]), "not even for a moment"
        assert await pictures_in(xp.room.public) == []
