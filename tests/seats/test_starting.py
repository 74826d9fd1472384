"""Starting a game, finding it from threads and DMs, and sitting down."""

import discord
import pytest

from tests import lift
from tests.table import joined


async def test_start_tests_the_gms_dms_and_posts_a_join_button(table):
    reply = await table.gm.do("game start")
    assert "A test DM has reached you" in reply.text
    assert "You are the GM of #mission on Alpha Complex" in table.gm_last
    ann = table.room.person("Ann")
    assert "Ann-R-" in (await ann.press("Join")).text
    assert "reports for duty" in table.last


async def test_start_says_how_to_open_closed_dms(table):
    table.close_dms(table.gm)
    reply = await table.gm.do("game start")
    assert "Privacy Settings" in reply.text
    assert "You are the GM" in (await table.gm.do("inbox")).text


async def test_start_names_the_missing_permissions_and_starts_nothing(table):
    guild = table.room.guild
    denied = discord.PermissionOverwrite(send_messages=False, attach_files=False)
    table.room.channel = guild.create_text_channel("quiet", overwrites={guild.default_role: denied})
    assert "Attach Files, Send Messages" in (await table.gm.do("game start")).text
    assert "no game in this channel" in (await table.gm.do("screen")).text


async def test_one_game_in_a_channel(xp):
    await xp.refused(xp.ann.do("game start"), "has a game already")


async def test_the_gm_gets_the_whole_character_and_the_player_only_their_part(table):
    await table.start(names=["Ann"])
    ann = next(iter((await table.game()).play.characters.values()))
    for secret in (f"Power {ann.power}", "Access 1", ann.mutation, ann.society, "Management"):
        assert secret in table.gm_last
        assert secret not in table.channel_text
    hers = joined(table.ann.sees + table.ann.dms)
    assert ann.mutation in hers
    assert "25 Perversity" in hers
    assert f"Power {ann.power}" not in hers
    assert "Access" not in hers


async def test_skills_shown_adds_ranks_but_never_power_or_access(xp):
    assert "Violence 10" not in (await xp.ann.do("sheet")).text
    await xp.configure(skills="shown")
    sheet = (await xp.ann.do("sheet")).text
    assert "Violence 10" in sheet
    assert "Power 10" not in sheet


async def test_each_game_has_its_own_gm(xp):
    other = xp.room.guild.create_text_channel("other")
    await xp.bob.do_in(other, "game start")
    await xp.refused(xp.bob.do("character show", who="Ann"), "Only this game's GM, Gwen")
    assert "Only this game's GM, Bob" in (await xp.gm.do_in(other, "screen")).text


async def thread_of(table):
    made = await table.room.bot.get_channel(table.room.channel.id).create_thread(
        name="aside", type=discord.ChannelType.public_thread
    )
    await table.env.settle()
    return next(thread for thread in table.room.channel.threads if thread.id == made.id)


async def test_a_thread_belongs_to_its_parents_game_unless_it_has_its_own(quick):
    thread = await thread_of(quick)
    reply = await quick.ann.do_in(thread, "roll", skill="Violence")
    assert f"<#{quick.room.channel.id}>" in reply.text
    assert "rolls Violence" in quick.last
    assert quick.room.messages(thread) == []
    await quick.bob.do_in(thread, "game start", system="214")
    assert "plays The 214 System" in (await quick.bob.do_in(thread, "witness", who="x")).text


async def test_a_voice_channels_chat_can_hold_a_game(table):
    table.room.channel = table.room.guild.create_voice_channel("Lounge")
    await table.start(names=["Ann"])
    assert "reports for duty" in table.last


async def test_a_dm_uses_the_last_game_names_it_and_offers_to_switch(quick):
    dm, other = quick.ann.member.user.dm_channel, quick.room.guild.create_text_channel("other")
    await quick.gm.do_in(other, "game start")
    await quick.ann.do_in(other, "join", name="Other")
    reply = await quick.ann.do_in(dm, "sheet")
    assert "Other-R" in reply.text
    assert "#other on Alpha Complex" in reply.text
    await quick.ann.press("#mission", await quick.ann.press("Switch game", reply))
    await quick.ann.do_in(dm, "roll", skill="Violence")
    assert "Ann-R-ZAP-1 rolls Violence" in quick.last


async def test_with_no_game_commands_say_what_to_do(table):
    dm = table.gm.member.user.dm_channel
    assert "/game start" in (await table.gm.do("roll", skill="Violence")).text
    assert "You are in no game" in (await table.gm.do_in(dm, "sheet")).text
    assert "needs a channel in a server" in (await table.gm.do_in(dm, "game start")).text
    assert "/game start begins a game" in (await table.gm.do("help")).text


async def test_help_fits_the_person_and_the_system(t214):
    assert "Running the 214 System" in (await t214.gm.do("help")).text
    assert "/challenge" in (await t214.ann.do("help")).text
    assert "First, /join" in (await t214.room.person("Dee").do("help")).text


async def test_someone_alone_can_try_everything(table):
    gm = table.gm
    await gm.press("Add practice", await gm.do("game start"))
    first, second, _ = (c.name for c in (await table.game()).play.characters.values())
    await gm.do("roll", skill="Violence", actor=first, spend=1)
    await gm.fill(await gm.press("Hinder -3"), actor=second)
    await table.wait(10)
    assert "Perversity -2" in table.last
    assert f"{second} -3" in table.gm_last
    await table.refused(gm.press("Add practice"), "You already play")


async def test_leaving_and_joining_brings_back_the_same_character(xp):
    before = await xp.profile("Ann")
    await xp.ann.do("leave")
    assert "Ann" not in (await xp.bob.do("team")).text
    await xp.refused(xp.ann.do("roll", skill="Violence"), "no longer in this game")
    await xp.ann.do("join", name="Fresh")
    assert await xp.profile("Ann") == before
    await xp.refused(xp.ann.do("join"), "already playing")


async def test_someone_who_waits_is_offered_no_choice_until_joining_is_open(xp):
    await lift.load(xp.gm)
    await xp.configure(joining="approved")
    dee = xp.room.person("Dee")
    await dee.do("join", name="Didi")
    await xp.refused(dee.do("join"), "has your request already")
    await xp.configure(joining="open")
    assert "Ivy" in (await dee.do("join")).text


async def test_approved_joining_waits_for_the_gm(xp):
    await xp.configure(joining="approved")
    dee, eve = xp.room.person("Dee"), xp.room.person("Eve")
    assert "has been asked" in (await dee.do("join", name="Didi")).text
    await xp.refused(dee.do("join"), "has your request already")
    await xp.refused(dee.do("sheet"), "not answered your request")
    await xp.gm.press("Approve")
    assert "Didi-R-" in dee.dms[-1].text
    await eve.do("join")
    await xp.gm.press("Decline")
    assert "declined" in eve.dms[-1].text
    assert "Eve-R" not in xp.channel_text


async def test_reroll_keeps_name_and_perversity_and_remove_frees_the_seat(xp):
    before = await xp.profile("Ann")
    await xp.gm.do("character reroll", who="Ann")
    assert await xp.profile("Ann") != before
    assert await xp.perversity(xp.ann) == 27
    await xp.gm.do("character remove", who="Ann")
    await xp.refused(xp.ann.do("sheet"), "no longer in this game")
    assert "Ann-R-" in (await xp.ann.do("join")).text


async def test_names_are_understood_as_typed(xp):
    await xp.room.person("x").do("join", name="Annä")
    for typed in ("ann", " ANN-R-zap-1", "Ann-O-ZAP-3", xp.ann.member.mention, "@Ann"):
        assert (await xp.profile(typed)).startswith("Ann-R-ZAP-1")
    assert (await xp.profile("anna")).startswith("Annä")
    await xp.refused(xp.gm.do("character show", who="An"), "could be Ann-R-ZAP-1, Annä")
    await xp.refused(xp.gm.do("character show", who="Bobb"), "Did you mean Bob?")


async def test_bad_names_are_refused(xp):
    dee = xp.room.person("Dee")
    await xp.refused(dee.do("join", name="ann"), "already someone called")
    await xp.refused(dee.do("join", name="x" * 21), "at most 20")
    await xp.refused(dee.do("join", name="Everyone"), "means something else")
    await xp.refused(dee.do("join", sector="Z4P"), "three letters")


async def test_hostile_names_ping_nobody_and_break_no_card(quick):
    for name in ("@everyone", "`# x"):
        person = quick.room.person("someone")
        await person.do("join", name=name, sector="ZAP")
        await person.do(
            "roll",
            skill="Violence",
            intent=f"# big\n<@{quick.gm.member.id}> https://example.com [a](b)",
        )
        assert f"{name}-R-ZAP-1 rolls" in quick.last
    markdown = "\n".join(shown.markdown for shown in quick.room.public)
    for live in ("@everyone", " <@", "https://", "[a]", "**`", "> # big"):
        assert live not in markdown
    sent = [r.json for r in quick.env.http_requests if r.path.endswith("/messages")]
    assert all(message["allowed_mentions"] == {"parse": []} for message in sent)


async def test_a_thirteenth_player_is_refused(table):
    await table.start(names=[f"P{letter}" for letter in "abcdefghijkl"])
    await table.refused(table.room.person("Late").do("join"), "at most 12")


async def test_settings_are_listed_and_checked(xp):
    assert "window: 10 s" in (await xp.gm.do("game settings")).text
    assert "Beware" in (await xp.gm.do("game settings", name="dice", value="open")).text
    assert "2 min" in (await xp.gm.do("game settings", name="window", value="2m")).text
    await xp.refused(xp.gm.do("game settings", name="window", value="soon"), "not a length of time")
    await xp.refused(xp.gm.do("game settings", name="results", value="maybe"), "instant, held")
    await xp.refused(xp.gm.do("game settings", name="bag", value="1 Power"), "No setting")


async def test_ending_needs_a_confirmation_and_frees_the_channel(xp):
    asked = await xp.gm.do("game end")
    assert await xp.game()
    await xp.gm.press("End the game", asked)
    assert "has ended" in xp.last
    assert "That game has ended" in (await xp.ann.press("Act")).text
    assert "has started" in (await xp.ann.do("game start")).text


async def test_dice_is_the_one_public_reply(table):
    table.dice.d6(2, 5)
    reply = await table.gm.do("dice", expression="2d6+1")
    assert (reply.text, reply.shown.message.ephemeral) == ("🎲 8 = 2d6 (2, 5) + 1", False)
    assert "🎲" in (await table.gm.do("dice", expression="100d1000")).text
    refusal = await table.gm.do("dice", expression="101d6")
    assert "1 to 100 dice" in refusal.text
    assert refusal.shown.message.ephemeral


@pytest.mark.logs_errors
async def test_a_slow_test_dm_defers_the_reply_in_private(table):
    path = f"/channels/{table.gm.member.user.dm_channel.id}/messages"
    table.env.inject_error("POST", path, status=503, times=2)
    reply = await table.gm.do("game start")
    (callback,) = (r.json for r in table.env.http_requests if r.path.endswith("/callback"))
    assert (callback["type"], reply.shown.message.ephemeral) == (5, True)
    assert "has not arrived yet" in reply.text
    await table.wait(10)
    assert "You are the GM" in table.gm_last


async def test_settings_change_from_their_own_menu(xp):
    page = await xp.gm.do("game settings")
    await xp.gm.fill(await xp.gm.choose("Change a setting", "results", page), value="held")
    await xp.gm.fill(await xp.gm.choose("Change a setting", "window", page), value="2m")
    form = await xp.gm.choose("Change a setting", "ration", page)
    await xp.refused(xp.gm.fill(form, value="lots"), "whole number")
    now = (await xp.gm.do("game settings")).text
    assert "results: held" in now
    assert "window: 2 min" in now


async def test_a_settings_form_sent_back_untouched_changes_nothing(t214):
    page = await t214.gm.do("game settings")
    for name in ("pace", "window", "round", "stage", "clones", "power", "bag"):
        reply = await t214.gm.fill(await t214.gm.choose("Change a setting", name, page))
        assert f"The setting {name} is now" in reply.text
    assert (await t214.gm.do("game settings")).text == page.text


async def test_the_start_of_a_name_removes_no_player_unasked(xp):
    asked = await xp.gm.do("character remove", who="b")
    assert "Bob" in (await xp.ann.do("team")).text
    await xp.gm.press("Confirm: remove Bob-R-ZAP-1", asked)
    assert "Bob" not in (await xp.ann.do("team")).text


@pytest.mark.parametrize(
    ("typed", "unused"),
    [({"name": "Zed"}, True), ({"sector": "ABC"}, True), ({"name": "ann"}, False)],
)
async def test_someone_who_comes_back_is_told_that_a_new_name_was_not_used(xp, typed, unused):
    await xp.ann.do("leave")
    reply = await xp.ann.do("join", **typed)
    assert "Ann-R-ZAP-1" in reply.text
    assert ("was not used" in reply.text) == unused


async def test_in_two_games_a_refusal_in_a_dm_names_the_game_and_offers_the_other(xp):
    dm = xp.ann.member.user.dm_channel
    assert "Game:" not in (await xp.ann.do_in(dm, "challenge", goal="x")).text
    other = xp.room.guild.create_text_channel("other")
    await xp.bob.do_in(other, "game start", system="214")
    await xp.ann.do_in(other, "join")
    refusal = await xp.ann.do_in(dm, "roll", skill="Stealth")
    assert "Game: #other on Alpha Complex, GM Bob" in refusal.text
    await xp.ann.press("#mission", await xp.ann.press("Switch game", refusal))
    assert "the table is bidding" in (await xp.ann.do_in(dm, "roll", skill="Stealth")).text


async def test_the_old_channel_tells_only_the_seated_where_the_game_went(xp):
    await xp.bob.do("leave")
    await xp.gm.do_in(xp.room.guild.create_text_channel("bunker"), "game move")
    assert "Yours is in #bunker" in (await xp.ann.do("sheet")).text
    assert "bunker" not in (await xp.bob.do("sheet")).text
