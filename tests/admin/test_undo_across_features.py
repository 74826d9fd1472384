"""Undo where it meets seats, missions, mail and secrets."""

import pytest

from tests import lift
from tests.scenes.test_split_party import thread_of
from tests.table import joined
from tests.things.test_gear import steals

MISSION = """\
# Lift
## Briefing
> Go up.
## Orders
Ann: Cut the cable. Enclosed: shears (concealed)
## Roof
> Wind.
"""


@pytest.fixture(params=["xp", "214"])
async def game(request, table):
    await table.start(request.param)
    await table.gm.do("scene", location="Lobby")
    return table


async def undo(table):
    return await table.gm.press("Undo it", await table.gm.do("undo"))


async def kill(table, who):
    system = (await table.game()).system
    await table.gm.do("character harm", who=who, condition="Killed" if system == "xp" else "Fallen")


async def close_mission(table):
    listed = await table.gm.press("Close mission", await table.gm.do("debrief"))
    return await table.gm.press("Close mission", listed)


async def test_a_death_is_undone_past_a_join_and_the_newcomer_stays(game):
    await kill(game, "Bob")
    await game.seat("Di")
    sheet = (await game.di.do("sheet")).text
    await game.room.restart()
    assert "a ruling on Bob-R-ZAP-1" in (await undo(game)).text
    assert "dead" not in await game.profile("Bob")
    assert "spotless" in (await game.gm.do("debrief", who="Bob")).text
    assert "Undone: a scene" in (await undo(game)).text.replace("new ", "")
    assert (await game.di.do("sheet")).text == sheet
    assert not game.di.dms[-1].text.startswith("↩️")


async def test_whoever_has_left_stays_gone_and_comes_back_to_the_undone_sheet(game):
    await game.gm.do("character give", who="Bob", item="Spoon")
    await game.bob.do("leave")
    await undo(game)
    assert "Bob" not in (await game.ann.do("team")).text
    assert "Spoon" not in (await game.bob.do("join")).text


async def test_a_return_outlasts_the_undo_of_what_came_before_it(game):
    await game.bob.do("leave")
    await game.gm.do("character give", who="Ann", item="Spoon")
    await game.bob.do("join")
    await undo(game)
    assert "Bob" in (await game.ann.do("team")).text


async def test_the_gm_is_told_that_a_removed_player_is_not_brought_back(game):
    await kill(game, "Bob")
    await game.gm.do("character remove", who="Bob")
    asked = await game.gm.do("undo")
    assert "It does not bring back Bob-R-ZAP-1" in asked.text
    await game.gm.press("Undo it", asked)
    assert "Bob" not in (await game.ann.do("team")).text


async def test_a_name_that_a_newcomer_has_taken_is_not_given_back(game):
    await game.set("Bob", name="Rob")
    await game.room.person("Robin").do("join", name="Bob")
    assert "Rob keeps that name, as a newcomer has Bob." in (await undo(game)).text


async def test_a_newcomers_bid_goes_back_with_the_roll_that_they_walked_in_on(xp):
    await xp.ann.do("roll", skill="Violence")
    card = xp.room.public[-1]
    await xp.seat("Di")
    await xp.di.press("Hinder -3", card)
    await xp.wait(30)
    assert await xp.perversity(xp.di) == 22
    assert "the roll by Ann" in (await undo(xp)).text
    assert await xp.perversity(xp.di) == 25


async def test_a_round_that_closes_as_its_last_player_leaves_is_undone_whole(xp):
    await xp.gm.do("round")
    for player in (xp.ann, xp.bob):
        await player.do("attack", target="Cy")
    await xp.cy.do("leave")
    assert "This will undo a round" in (await xp.gm.do("undo")).text
    await undo(xp)
    assert (await xp.game()).play.round is None


async def test_a_newcomer_joins_the_team_where_it_is(game):
    thread = await thread_of(game)
    for who in ("Ann, Bob", "Cy"):
        await game.gm.do_in(thread, "scene", location="Sewers", who=who)
    await game.seat("Di")
    (party,) = (await game.game()).play.apart
    assert len(party.members) == 4


async def test_only_the_thief_hears_that_a_theft_was_undone(game):
    await game.gm.do("character give", who="Bob", item="Spoon")
    await steals(game.ann, "Bob", "Spoon")
    await game.gm.press("It works")
    await game.gm.fill(await game.gm.do("note", to="Bob"), text="Nice day")
    seen = game.channel_text, joined(game.bob.dms)
    await undo(game)
    assert (game.channel_text, joined(game.bob.dms)) == seen
    assert "undone something" in game.ann.dms[-1].text
    assert "Spoon" in (await game.bob.do("sheet")).text


async def test_undoing_a_closing_brings_back_the_page_and_the_open_forms(game):
    await game.gm.press("Next", await lift.load(game.gm))
    page, card = (await game.gm.do("mission")).text, game.gm.dms[-1]
    buttons = card.buttons
    await game.gm.do("form", name="Damage report")
    copy = game.ann.dms[-1].text
    await close_mission(game)
    assert game.ann.dms[-1].text != copy
    await undo(game)
    assert card.buttons == buttons
    assert (await game.gm.do("mission")).text == page
    assert copy in joined(game.ann.dms)


async def test_a_drawn_mission_is_reopened_though_the_gms_own_is_the_one_kept(xp):
    await lift.load(xp.gm)
    await xp.gm.press("Confirm", await xp.gm.do("mission", new=True))
    page = (await xp.gm.do("mission")).text
    await close_mission(xp)
    await xp.room.restart()
    await undo(xp)
    assert (await xp.gm.do("mission")).text == page


async def test_the_next_mission_is_put_away_when_the_closing_of_the_last_is_undone(xp):
    await lift.load(xp.gm)
    await xp.gm.press("Next mission", await close_mission(xp))
    assert "is put away. The page card's menu can bring it back." in (await undo(xp)).text
    assert "The Quiet Lift" in (await xp.gm.do("mission")).text


async def test_paperwork_and_private_searches_are_no_steps(game):
    await game.gm.do("form", name="Damage report")
    await game.gm.press("Remind")
    await game.gm.do("award", who="Bob", points=1)
    await game.ann.fill(await game.ann.press("Fill in"), answer1="The lift")
    await game.gm.do("character search", who="everyone")
    assert "Undone: an award" in (await undo(game)).text
    assert "Undone" not in joined(game.ann.dms)
    assert not game.ann.can_press("Fill in")
    assert "Undone: a scene" in (await undo(game)).text.replace("new ", "")


async def test_undone_orders_can_be_sent_again_with_what_they_enclose(game):
    await lift.load(game.gm, lift.file(MISSION))
    card, posted = game.gm.dms[-1], game.channel_text
    await game.gm.press("Send all orders", card)
    assert "the sending of orders" in (await undo(game)).text
    assert "hears" not in (await game.ann.do("sheet")).text
    assert "Cut the cable" not in (await game.gm.do("debrief", who="Ann")).text
    assert "orders" not in game.channel_text.removeprefix(posted)
    assert "Undone by the GM" in next(dm.text for dm in game.ann.dms if "cable" in dm.text)
    await game.gm.press("Send all orders", card)
    assert "hears" in (await game.ann.do("sheet")).text
    assert joined(game.ann.dms).count("Cut the cable") == 2


async def test_undo_names_everything_in_a_crowded_step(xp):
    await xp.ann.do("roll", skill="Violence")
    for _ in range(14):
        await xp.gm.do("award", who="Bob", points=1)
    await kill(xp, "Cy")
    await xp.wait(10)
    asked = (await xp.gm.do("undo")).text
    assert "the roll by Ann-R-ZAP-1, an award (14 times), a ruling on Cy-R-ZAP-1." in asked


@pytest.mark.parametrize("meanwhile", ["a pause", "a join"])
async def test_a_secret_undo_does_not_touch_a_card_that_has_changed_since(game, meanwhile):
    await game.gm.do("round")
    await game.gm.do("character npc", name="Lurker")
    await (game.gm.do("game pause") if meanwhile == "a pause" else game.seat("Di"))
    log, calls = (await game.bob.do("log")).text, len(game.env.http_requests)
    await undo(game)
    paths = [request.path for request in game.env.http_requests[calls:]]
    assert not [path for path in paths if str(game.room.channel.id) in path]
    assert (await game.bob.do("log")).text == log
    assert "A liar" not in await game.profile("Ann")


async def test_what_lapsed_as_someone_left_is_not_told_again_by_an_undo(xp):
    await xp.cy.do("accuse", target="Bob", charge="Poor hygiene")
    await xp.gm.do("award", who="Ann", points=1)
    await xp.cy.do("leave")
    heard = joined(xp.cy.dms)
    await undo(xp)
    assert joined(xp.cy.dms) == heard
    assert not xp.gm.can_press("Allow")


async def test_a_death_waits_for_no_clone_once_its_player_has_left(game):
    await kill(game, "Bob")
    decision = game.gm.dms[-1]
    await game.bob.do("leave")
    assert "Its player has left" in decision.text
    assert not any(label.startswith("Next clone") for label in decision.buttons)


async def test_an_undone_reroll_sends_the_sheet_that_holds_again(game):
    sheet = (await game.bob.do("sheet")).text
    await game.gm.do("character reroll", who="Bob")
    asked, seen = await game.gm.do("undo"), len(game.bob.dms)
    assert "skips" not in asked.text
    await game.gm.press("Undo it", asked)
    assert sheet in joined(game.bob.dms[seen:])


async def test_the_gm_alone_is_told_of_each_npc_whom_an_undo_brings_back(game):
    await game.gm.do("character npc", name="Guard", reveal=True)
    await game.gm.do("character npc", name="Spy")
    await game.gm.do("character remove", who="all NPCs")
    assert "Guard, Spy" in (await undo(game)).text
    assert "Spy" not in game.channel_text


async def test_a_correction_that_was_previewed_before_a_closing_is_refused(xp):
    await lift.load(xp.gm, lift.file(MISSION))
    preview = await xp.gm.do("mission", file=lift.file(MISSION + "More wind."))
    await close_mission(xp)
    await xp.refused(xp.gm.press(preview.shown.buttons[0], preview), "out of date")
