"""`/game check`, as its GM meets it."""

import re

import discord

from bot.cards.admin.check_samples import FORM_TEXT, PUSH_TEXT
from tests import limits
from tests.real_clients import SILENT
from tests.scenes.test_split_party import thread_of

CALLS = [
    "Card", "Edit", "Push text to card", "Picture", "Picture by edit", "File", "Mention",
    "Reaction", "Largest card", "Deleting",
]  # fmt: skip
NOT_TRIED = "⬜"
PASSED = "The test messages got through"


def marks(reply):
    return marks_in(reply.text)


def marks_in(text):
    """The lines that did not pass in both places, as (channel, DM)."""
    rows = re.findall(rf"(?m)^(\S+) (\S+) ({'|'.join(CALLS)}) · .+$", text)
    assert [name for *_, name in rows] == CALLS, text
    return {name: (here, dm) for here, dm, name in rows if (here, dm) != ("✅", "✅")}


def lasting(table, *channels):
    """Every message that others can see, or that stays in a DM."""
    channels = channels or (table.room.channel, table.gm.member.user.dm_channel)
    stored = [m for c in channels for m in table.env.backend.messages.get(c.id, {}).values()]
    return [(m.id, m.content, m.components) for m in stored if not m.is_ephemeral]


async def check(table, channel=None):
    await table.wait(30)
    return await table.gm.do_in(channel or table.room.channel, "game check")


async def copied(person, result):
    (message,) = (await person.press("Copy as text", result)).result.followups
    assert message.ephemeral
    return message.content


async def test_a_check_from_the_start_of_a_game_to_a_bug_report(table):
    gm, dm = table.gm, table.gm.member.user.dm_channel
    started = await gm.do("game start")
    await table.seat("Ann")
    await gm.do("game pause")
    await table.refused(table.ann.do("game check"), "Only this game's GM")
    await table.refused(table.ann.do_in(table.ann.member.user.dm_channel, "game check"), "its GM")
    before, since = (await table.game(), lasting(table)), len(table.env.http_requests)
    assert table.room.bot.delivery.dm_views[dm.id].newest

    result = await gm.press("Check that Discord works", started)
    assert result.shown.message.ephemeral
    assert marks(result) == {}
    assert PASSED in result.text
    assert "Upload asks you for any file" in result.text
    assert (await table.game(), lasting(table)) == before
    assert table.room.bot.delivery.dm_views[dm.id].newest is None
    for place in (table.room.channel, dm):
        sent = [r for r in table.env.http_requests[since:] if f"/channels/{place.id}/" in r.path]
        posts = [r.json for r in sent if r.method == "POST"]
        assert len({post["nonce"] for post in posts if post["flags"] & SILENT}) == len(posts) == 5
        bodies = [r.json for r in sent if r.json]
        pinged = {int(user) for b in bodies for user in b["allowed_mentions"].get("users", ())}
        assert pinged == {gm.member.id}
        cards = [list(limits.walk(body.get("components") or [])) for body in bodies]
        sizes = [(len(parts), sum(len(p.get("content", "")) for p in parts)) for parts in cards]
        assert max(sizes) == (40, 4000)
    await table.refused(gm.press("Check again", result), "Try again in 30 s")

    changed = await gm.fill(await gm.press("Form", result), text="Ann is a mutant")
    assert changed.text.count("the text came back changed") == 1
    assert PASSED in changed.text
    assert "mutant" not in changed.text + await copied(gm, result)
    assert "✅ Form" in (await gm.fill(await gm.press("Form", result), text=FORM_TEXT)).text
    await gm.fill(await gm.press("Upload", result), file=("traitors.png", b"x" * 12_345))
    assert "✅ Upload · 12,345 bytes" in result.text

    await gm.press("Push", result)
    assert "lock your phone now" in result.text
    await table.refused(gm.press("Push", result), "on its way")
    await table.wait(10)
    assert table.notified(gm)
    assert PUSH_TEXT in table.gm_last
    assert "Card" not in (await gm.press("Yes", gm.dms[-1])).text
    assert "✅ Push" in result.text
    assert (await table.game(), lasting(table)) == before

    report = await copied(gm, result)
    assert re.fullmatch(r"```\n[^`]+\n```", report)
    assert f"discord.py {discord.__version__}" in report
    assert "Text channel" in report
    assert report.count("ok") == 2 * len(CALLS) + 3
    assert not re.search(r"\d{6}|Gwen|Ann|Alpha|mission|traitors", report + result.text)

    await table.wait(30)
    assert marks(await gm.do_in(dm, "game check")) == {}


async def test_each_failure_has_its_code_and_one_remedy(table):
    env, gm, channel = table.env, table.gm, table.room.channel
    here, dm = f"/channels/{channel.id}/messages", f"/channels/{gm.member.user.dm_channel.id}"

    env.inject_error("PATCH", f"{here}/*", status=503, times=1)
    env.inject_error("PUT", "/channels/*/reactions/*", status=403, code=50013, times=2)
    result = await check(table)
    assert marks(result) == {"Reaction": ("🔹", "⚠️")}
    assert "gave a warning" in result.text
    assert "only in DMs" in result.text
    assert "A game works anyway" in result.text

    env.inject_error("PATCH", f"{dm}/*", status=400, code=50035, times=3)
    result = await check(table)
    assert marks(result) == {
        "Edit": ("✅", "⚠️"),
        "Push text to card": ("✅", "⚠️"),
        "Picture by edit": ("✅", "⚠️"),
    }
    assert "gave a warning" in result.text
    assert "such a picture arrives as a new message" in result.text
    assert "DM: picture by edit\nHTTP 400, code 50035" in result.text
    assert "(HTTP 400, code 50035)" in await copied(gm, result)
    assert lasting(table) == []

    env.inject_error("PATCH", f"{here}/*", status=404, code=10008, times=3)
    assert "Something deleted my message" in (await check(table)).text

    env.inject_error("POST", here, status=403, code=160005)
    env.inject_error("POST", f"{dm}/messages", status=403, code=50007, times=2)
    result = await check(table)
    assert marks(result) == dict.fromkeys(CALLS, (NOT_TRIED, NOT_TRIED)) | {"Card": ("❌", "⚠️")}
    assert "code 160005\nThe game's thread is locked. Unlock it" in result.text
    assert "code 50007\nI could not DM you" in result.text
    await gm.press("Push", result)
    await table.wait(10)
    assert "⚠️ Push · HTTP 403, code 50007\nI could not DM you" in result.text
    assert result.text.count("⚠️ Push") == 1

    env.inject_error("DELETE", f"{here}/*", status=503, times=2)
    result = await check(table)
    assert marks(result) == {"Deleting": ("❌", "✅")}
    assert "may be left there" in result.text
    assert len(lasting(table)) == 1
    assert "does nothing" in (await table.room.person("Ann").press("Test")).text


async def test_where_there_is_no_game_and_what_outlasts_a_restart(table):
    gm, guild, dm = table.gm, table.room.guild, table.gm.member.user.dm_channel
    ann = table.room.person("Ann")
    assert "in the channel that you will play in" in (await gm.do_in(dm, "game check")).text
    thread = await thread_of(table)
    result = await check(table, thread)
    assert marks(result) == {}
    assert "Left: the thread" in result.text
    assert "just now" in (await ann.do_in(thread, "game check")).text
    assert "just now" in (await gm.do("game check")).text

    private = await thread_of(table, discord.ChannelType.private_thread)
    await table.room.bot.get_channel(private.id).add_user(discord.Object(gm.member.id))
    for place, kind, remedy in [
        (guild.create_voice_channel("Lounge"), "voice chat", "Connect"),
        (private, "private thread", "@mention"),
    ]:
        result = await check(table, place)
        assert marks(result) == {}
        assert f"Left: the {kind}" in result.text
        table.env.inject_error("POST", f"/channels/{place.id}/messages", status=403, code=50001)
        assert remedy in (await check(table, place)).text

    muted = {guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    news = guild.create_text_channel("news", overwrites=muted)
    assert "where you may send" in (await check(table, news)).text

    result = await check(table)
    await gm.press("Push", result)
    await table.wait(10)
    await table.wait(600)
    assert "Push · not answered" in result.text
    table.env.inject_error("PATCH", f"/channels/{dm.id}/*", status=400, code=50035)
    await gm.press("Push", result)
    await table.wait(10)
    assert len(lasting(table, dm)) == 1
    table.env.inject_error("DELETE", f"/channels/{dm.id}/*", status=503, times=2)
    question = gm.dms[-1]
    assert "Do Not Disturb" in (await gm.press("No", question)).text
    replies = len(gm.dms)
    await gm.press("No", question)
    assert len(gm.dms) == replies - 1, "the question goes, and a second tap adds nothing"
    assert result.text.count("⚠️ Push") == 1
    assert lasting(table, dm) == []

    await gm.press("Push", result)
    await table.wait(10)
    table.env.inject_error("DELETE", f"/channels/{dm.id}/*", status=503, times=2)
    await table.room.restart()
    assert "restarted" in (await gm.press("Yes")).text
    assert lasting(table, dm) == []
    for label in ("Form", "Upload", "Push", "Copy"):
        forgotten = await table.refused(gm.press(label, result), "restarted")
    assert marks(await gm.press("Check again", forgotten)) == {}


async def test_from_a_thread_it_checks_where_the_games_cards_go(quick):
    thread = await thread_of(quick)
    here = f"/channels/{quick.room.channel.id}/messages"
    quick.env.inject_error("POST", here, status=403, code=50013)
    result = await check(quick, thread)
    assert marks(result)["Card"] == ("❌", "✅")
    assert "Left: the text channel" in result.text

    await quick.gm.do_in(thread, "scene", location="Sewers", who="Ann")
    quick.env.inject_error("POST", f"/channels/{thread.id}/messages", status=403, code=50013)
    result = await check(quick, thread)
    assert marks(result)["Card"] == ("❌", "✅")
    assert "Left: the thread" in result.text


async def test_the_gm_is_not_told_to_change_the_checks_own_picture(table):
    edits = f"/channels/{table.room.channel.id}/messages/*"
    table.env.inject_error("PATCH", edits, status=400, code=20009, times=3)
    result = await check(table)
    assert "a small, plain test file" in result.text
    assert "use another" not in result.text


async def test_a_push_from_a_later_check_replaces_one_that_waits(table):
    gm, first = table.gm, await check(table)
    await gm.press("Push", first)
    second = await check(table)
    await gm.press("Push", second)
    await table.wait(10)
    await gm.press("Yes", gm.dms[-1])
    assert "Push · not answered" in first.text
    assert "✅ Push" in second.text
    assert lasting(table) == []
