"""Report treason, on a chat message."""

import discord
import pytest

from bot.simulated.room import Response
from tests.table import downloads, joined

SAID = "The Computer is a toaster"


async def report(person, message, channel=None):
    person.interactions += 1
    result = await person.member.context_menu(
        channel or person.room.channel, "Report treason", message
    )
    return Response(result, in_dm=False)


async def says(person, text=SAID, channel=None):
    return await person.member.send(channel or person.room.channel, text)


async def data_of(person):
    return b"".join((await downloads(await person.do("mydata export"))).values()).decode()


@pytest.mark.parametrize("system", ["xp", "214"])
async def test_the_gm_files_a_message_in_one_interaction_and_only_once(table, system):
    await table.start(system)
    message, mail = await says(table.bob), joined(table.bob.dms)
    posted = table.channel_text
    assert "in the dossier of Bob" in (await report(table.gm, message)).text
    assert f"Treason, spoken · “{SAID}”" in (await table.gm.do("debrief", who="Bob")).text
    assert (table.channel_text, joined(table.bob.dms)) == (posted, mail)
    await table.refused(report(table.gm, message), "already")
    await table.gm.press("Undo it", await table.gm.do("undo"))
    assert SAID not in (await table.gm.do("debrief", who="Bob")).text


@pytest.mark.parametrize("charge", [{}, {"charge": "Poor hygiene"}])
async def test_a_players_report_is_an_accusation_that_quotes_the_message(quick, charge):
    form = await report(quick.ann, await says(quick.bob))
    await quick.room.restart()
    await quick.ann.fill(form, **charge)
    assert f"“Bob said: {SAID}”" in quick.gm_last
    await quick.gm.press("Allow")
    assert "Ann-R-ZAP-1 accuses Bob-R-ZAP-1" in quick.last
    assert f"“Bob said: {SAID}”" in quick.last


async def test_in_214_it_is_a_challenge_and_in_a_round_it_is_sealed(t214):
    message = await says(t214.bob)
    await t214.gm.do("round")
    assert "Sealed" in (await t214.ann.fill(await report(t214.ann, message))).text
    assert f"Bob said: {SAID}" in await data_of(t214.bob)
    await t214.gm.press("Close now")
    assert f"“Bob said: {SAID}”" in t214.channel_text


async def test_a_form_never_quotes_a_message_that_was_reported_after_it_opened(xp):
    first = await report(xp.ann, await says(xp.bob))
    await report(xp.ann, await says(xp.cy, "I agree"))
    await xp.refused(xp.ann.fill(first), "a later one replaced it")


async def test_what_cannot_be_reported(xp):
    stranger = xp.room.person("Sam")
    await xp.refused(report(xp.ann, await says(stranger)), "from a player in this game")
    await xp.refused(report(xp.ann, await says(xp.gm)), "from a player in this game")
    await xp.refused(report(xp.ann, xp.room.public[0].message), "from a player in this game")
    await xp.refused(report(xp.ann, await says(xp.ann)), "other than yourself")
    await xp.refused(report(stranger, await says(xp.ann)), "not in this game")
    elsewhere = xp.room.guild.create_text_channel("general")
    message = await says(xp.bob, channel=elsewhere)
    assert "no game in this channel" in (await report(xp.ann, message, elsewhere)).text


async def test_a_long_message_is_cut_with_a_word_and_stays_text(xp):
    message = await says(xp.bob, "# @everyone " + "x" * 1900)
    assert "first 1,499 characters" in (await report(xp.gm, message)).text
    assert "first 250 characters" in str((await report(xp.ann, message)).result.modal)
    assert "@everyone" not in (await xp.gm.do("debrief", who="Bob")).shown.markdown


async def test_the_quote_is_its_authors_to_export_and_delete_and_not_the_reporters(xp):
    await report(xp.gm, await says(xp.bob, "filed by the GM"))
    await xp.ann.fill(await report(xp.ann, await says(xp.bob, "in a charge")))
    await report(xp.cy, await says(xp.bob, "never submitted"))
    quotes = ("filed by the GM", "in a charge", "never submitted")
    reported = (await data_of(xp.bob)).partition("reported as treason")[2]
    assert all(quote in reported for quote in quotes)
    assert "Ann" not in reported
    assert "filed by the GM" not in await data_of(xp.cy)
    await xp.ann.press("Confirm", await xp.ann.do("mydata delete"))
    assert "in a charge" in await data_of(xp.bob)
    await xp.bob.press("Confirm", await xp.bob.do("mydata delete"))
    stored = b"".join(path.read_bytes() for path in xp.room.settings.database.parent.iterdir())
    assert not any(quote.encode() in stored for quote in quotes)


async def test_a_message_from_a_private_thread_is_quoted_in_public_only_with_consent(t214):
    channel = t214.room.bot.get_channel(t214.room.channel.id)
    made = await channel.create_thread(name="hideout", type=discord.ChannelType.private_thread)
    for person in (t214.ann, t214.bob):
        await made.add_user(discord.Object(person.member.id))
    thread = next(each for each in t214.room.channel.threads if each.id == made.id)
    form = await report(t214.ann, await says(t214.bob, channel=thread), thread)
    asked = await t214.refused(t214.ann.fill(form), "thread is private")
    await t214.ann.press("Confirm", asked)
    assert SAID in t214.channel_text
