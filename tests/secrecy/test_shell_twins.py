"""Twin games in which the GM checks Discord, or sends a refused picture again."""

import re

from bot import errands
from bot.cards.admin.check_samples import FORM_TEXT
from tests import lift
from tests.secrecy.shell_buttons import (
    UPLOADS_LIMITED,
    action_on,
    failing,
    pictures_in,
    press_as,
    refused_picture,
)
from tests.secrecy.test_conversation_twins import Viewer, twins
from tests.table import downloads


async def begin(table, second):
    await table.start()
    await table.set("Bob", society="Psion" if second else "PURGE")
    await table.gm.do("scene", location="Corridor", tension=20 if second else 0)


async def ann_looks(table):
    """At her mail, her export and every picture that she has been sent."""
    ann = table.ann
    for command in ("inbox", "log"):
        await ann.do(command)
    for reply in (
        await ann.do("mydata export"),
        await press_as(table, ann, errands.ExportMyData(2)),
    ):
        table.saved += [data.decode("latin-1") for data in (await downloads(reply)).values()]
    table.saved += [data.hex(" ") for data in await pictures_in([*table.room.public, *ann.dms])]


async def test_a_check_is_the_same_for_everyone_whatever_secrets_are_waiting(tmp_path):
    async def script(table, second):
        await begin(table, second)
        gm, ann, env = table.gm, table.ann, table.env
        if second:
            await lift.load(gm)
            await table.bob.fill(await table.bob.do("note"), text="Ann is next")
            await table.cy.do("power", intent="hum")
            await refused_picture(table, table.bob)
            table.close_dms(table.cy)
            await gm.do("say", to="Cy", text="This waits in your inbox")
        since = len(env.http_requests)
        # The largest card then stays for a player to press, and the result has a remedy to give.
        env.inject_error("DELETE", f"/channels/{table.room.channel.id}/*", status=503, times=2)
        result = await gm.do("game check")
        await gm.fill(await gm.press("Form", result), text=FORM_TEXT)
        await gm.fill(await gm.press("Upload", result), file=("any.png", b"x"))
        await gm.press("Push", result)
        await table.wait(10)
        await gm.press("Yes", gm.dms[-1])
        await gm.press("Copy as text", result)
        assert all(f"✅ {trial}" in result.text for trial in ("Form", "Upload", "Push"))
        # Even the GM's part must not differ, as it is made to be pasted into a bug report.
        for line in Viewer(table, gm).transcript(since):
            table.saved.append(re.sub(r"\b\d+ s\b", "a while", line))

        for person in (ann, table.onlooker):
            assert "does nothing" in (await person.press("Test")).text
            assert "does nothing" in (await person.choose("Test", "Test")).text
            await person.do("game check")
            await press_as(table, person, action_on(result.shown, errands.CopyCheck))
        await ann_looks(table)

    await twins(tmp_path, script)


async def test_a_picture_that_is_sent_again_shows_nothing_to_those_it_is_not_for(tmp_path):
    async def script(table, second):
        await begin(table, second)
        gm, ann, bob = table.gm, table.ann, table.bob
        hers = await refused_picture(table, ann, *[bob] * second, name="hers")
        other = await refused_picture(table, table.cy, name=f"his {second}")
        if second:
            await gm.press("Send it again", other)
            assert await pictures_in(table.cy.dms) == [lift.png("his True")]
            assert await pictures_in(ann.dms) == [], "hers is not among them"
            await gm.press("Next", await lift.load(gm))
            await gm.type("This covers the page")
            gms = f"/channels/{gm.member.user.dm_channel.id}/messages/*"
            table.env.inject_error("PATCH", gms, **UPLOADS_LIMITED)
            await gm.press("Page")
            assert "Page tries it again" in table.gm_last
            await gm.press("Page")
            assert lift.png("shaft") in await pictures_in(gm.dms[-1:])

        # One game's picture is still waiting, and the other's has gone.
        for action in (action_on(other, errands.SendFilesAgain), errands.ExportGame()):
            for person in (ann, table.onlooker):
                await press_as(table, person, action)
        await ann_looks(table)
        with failing(table, [bob], **UPLOADS_LIMITED):
            await gm.press("Send it again", hers)
        assert await pictures_in(ann.dms) == [lift.png("hers")]
        if second:
            await gm.press("Send it again", gm.dms[-1])
            assert await pictures_in(bob.dms) == [lift.png("hers")]
        await ann_looks(table)

    await twins(tmp_path, script)
