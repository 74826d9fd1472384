"""Act and Page under the newest message, routine cards that share one, and fewer sounds."""

import pytest

from tests import lift
from tests.delivery.test_real_clients import sounds
from tests.table import downloads, every_page
from tests.wire import bench_evening

FOOTER = ["Page", "Inbox"]


def dm_of(person):
    return person.member.user.dm_channel


def whole_dm(table):
    return table.room.messages(dm_of(table.gm), table.gm)


def pages(person):
    return [dm for dm in person.dms if "The Quiet Lift" in dm.text]


async def note(person, text, **options):
    await person.fill(await person.do("note", **options), text=text)


async def test_an_evening_keeps_to_its_targets():
    costs = await bench_evening.played()
    assert {name: n for name, n in costs.items() if n > bench_evening.TARGETS[name]} == {}


async def test_act_is_once_under_every_public_message_and_welcomes_an_onlooker(quick):
    await quick.ann.do("roll", skill="Violence")
    await quick.bob.do("dice", expression="d6")
    assert {shown.buttons.count("Act") for shown in quick.room.public} == {1}
    assert "What does Ann" in (await quick.ann.press("Act", quick.room.public[-1])).text
    dee = quick.room.person("Dee")
    welcome = await dee.press("Act", quick.room.public[-1])
    assert welcome.text.startswith("Welcome, citizen")
    await dee.press("Join", welcome)
    assert "Dee" in quick.last
    await dee.do("leave")
    assert "Welcome back" in (await dee.press("Act", quick.room.public[-1])).text
    assert not any("Page" in dm.buttons for dm in quick.ann.dms)
    await quick.gm.press("End the game", await quick.gm.do("game end"))
    assert "Act" not in quick.room.public[-1].buttons


@pytest.mark.logs_errors
async def test_the_page_comes_to_the_bottom_and_leaves_no_copy(quick):
    gm = quick.gm
    assert all(dm.buttons[-2:] == FOOTER for dm in gm.dms)
    nothing = await gm.press("Page", gm.dms[-1])
    assert "No mission is loaded" in nothing.text
    assert {"Screen", "Draw a mission"} <= set(nothing.shown.buttons)
    await lift.load(gm)
    await gm.press("Next", gm.dms[-1])
    await note(quick.ann, "psst")
    before = await quick.game()

    async def fetch(asking):
        await asking
        await quick.wait(15)
        (page,) = (shown for shown in whole_dm(quick) if "· page" in shown.text)
        assert page.message.id == whole_dm(quick)[-1].message.id
        assert not quick.notified(gm)
        return page.message.id

    asked = gm.dms[-1]
    assert await fetch(gm.press("Page", asked)) == await fetch(gm.press("Page", asked))
    await fetch(gm.press("Page", await gm.do_in(dm_of(gm), "screen")))
    await fetch(gm.press("Page", await gm.do_in(dm_of(gm), "award", who="Nobody", points=1)))
    await gm.type("A thought")
    await fetch(gm.do_in(dm_of(gm), "mission"))
    await quick.room.restart()
    (old,) = pages(gm)
    path = f"/channels/{dm_of(gm).id}/messages/{old.message.id}"
    quick.env.inject_error("DELETE", path, status=503, times=1)
    await fetch(gm.press("Page", asked))
    assert (await quick.game()).history == before.history
    for command in ("inbox", "log"):
        assert "".join(await every_page(gm, await gm.do(command))).count("· page") == 1
    assert (await downloads(await gm.do("game export")))["transcript.txt"].count(b" page 2 of") <= 1

    await gm.do("game handover", to=quick.cy.member)
    await quick.cy.press("Accept")
    await quick.cy.press("Page", quick.cy.dms[-1])
    assert (len(pages(gm)), len(pages(quick.cy))) == (1, 1)
    await note(quick.ann, "again")
    quick.close_dms(quick.cy)
    assert "The Quiet Lift" in (await quick.cy.press("Page", quick.cy.dms[-1])).text


@pytest.mark.logs_errors
async def test_routine_cards_join_the_last_message_only_when_that_hides_nothing(quick):
    gm = quick.gm

    async def joins(intent, wait=20, **options):
        await quick.wait(wait)
        before = len(gm.dms)
        await quick.ann.do("roll", skill="Violence", intent=intent, **options)
        assert intent in quick.gm_last
        assert sum(dm.text.count(intent) for dm in gm.dms) == 1
        return len(gm.dms) == before

    assert not await joins("under a sheet")
    assert not await joins("too soon", wait=10)
    assert [await joins(f"roll {n}") for n in range(6)] == [*[True] * 5, False]
    shared = gm.dms[-2]
    assert shared.buttons == ["File as treason"] * 6 + FOOTER
    await gm.press("File as treason", shared)
    assert (shared.text.count("on file"), shared.text.count("rolls Violence")) == (1, 6)
    assert await joins("undone")
    await gm.press("Undo it", await gm.do("undo"))
    assert ("Undone" in quick.gm_last, "roll 5" in quick.gm_last) == (True, True)
    assert not await joins("stale", wait=601)
    await quick.wait(20)
    await quick.gm.do("witness", who="Ann")
    assert "stale" not in quick.gm_last

    await note(quick.bob, "a question")
    assert not await joins("under a decision")
    await gm.do_in(dm_of(gm), "screen")
    assert not await joins("under a private reply")
    await gm.type("A thought")
    assert not await joins("under what was typed")
    await quick.room.restart()
    assert not await joins("after a restart")
    quick.env.backend.delete_message(dm_of(gm).id, gm.dms[-1].message.id)
    assert not await joins("deleted")

    await quick.wait(20)
    quick.env.inject_error("PATCH", f"/channels/{dm_of(gm).id}/messages/*", status=503, times=2)
    await quick.ann.do("roll", skill="Violence", intent="cut short")
    assert "cut short" not in quick.gm_last
    await quick.room.restart()
    assert (quick.gm_last.count("deleted"), quick.gm_last.count("cut short")) == (1, 1)

    await note(quick.cy, "answered")
    await gm.press("Yes")
    assert await joins("under an answer")
    await gm.type("She will pay for this", reply_to=gm.dms[-1])
    assert gm.can_press("Answer Cy", gm.dms[-1])
    assert "pay for this" not in quick.cy.dms[-1].text
    await joins("ours")
    await gm.do_in(quick.room.guild.create_text_channel("other"), "game start")
    assert not await joins("under another game")
    await quick.configure(pace="slow", window=0)
    assert not await joins("by post")


async def test_requisitions_that_the_gm_answers_as_they_come_share_a_message(quick):
    async def order(player):
        await player.fill(await player.press("Requisition", await player.do("gear")), first="Rope")
        return len(quick.gm.dms)

    first = await order(quick.ann)
    await quick.gm.press("Approve")
    assert await order(quick.bob) == first
    assert await order(quick.cy) == first + 1, "no card hides under one that waits"
    await quick.gm.press("Approve", quick.gm.dms[-1])
    await quick.wait(200)
    assert "Bob" in quick.gm.dms[-1].message.content
    await quick.gm.press("Approve", quick.gm.dms[first - 1])
    assert "Rope" in (await quick.bob.do("gear")).text


async def test_a_decision_is_silent_while_the_gm_is_in_the_dm_and_sounds_once_if_left(quick):
    def heard():
        return sounds(quick, dm_of(quick.gm))

    async def answered(text):
        await quick.wait(60)
        await note(quick.ann, text)
        await quick.gm.press("Yes", quick.gm.dms[-1])

    before = len(heard())
    for text in ("one", "two", "three"):
        await answered(text)
    await quick.wait(300)
    assert len(heard()) == before + 1
    await answered("four")
    await quick.wait(60)
    await note(quick.bob, "five")
    await note(quick.cy, "six")
    await quick.wait(50)
    assert len(heard()) == before + 2
    await quick.wait(600)
    assert len(heard()) == before + 3
    reminder = quick.gm.dms[-1]
    assert all(word in reminder.message.content for word in ("Unanswered", "Bob", "Cy"))
    assert "five" in (await quick.gm.press("Inbox", reminder)).text


async def test_healing_several_in_a_row_leaves_no_receipts_under_their_cards(quick):
    gm = quick.gm
    await gm.do("character harm", who="everyone", condition="Down")
    cards, messages = gm.dms[-1], len(whole_dm(quick))
    for _ in range(3):
        await gm.press("Heal", cards)
    assert (cards.text.count("no longer Down"), len(whole_dm(quick))) == (3, messages)
