"""Someone who arrives after the orders went out gets theirs in one press of the GM's."""

import pytest

from rules.characters.editing import SetAway
from rules.missions.play.generating import DraftMission
from rules.missions.play.latecomers import OrdersMissing, SendLateOrders
from rules.missions.play.sending import SendAllOrders
from rules.seats.joining import Join
from rules.seats.leaving import Leave
from tests import lift
from tests.direct import CY, DEE, GWEN, Direct
from tests.secrecy.plots import button
from tests.table import joined

WRITTEN = """# Tea
Notes.
## Orders
Ann: Spill it.
Dee: Steal the pot.
Eve: ~~Kill Bob.~~ Protect Bob.
"""


async def test_written_held_and_unwritten_orders(table):
    await table.start(names=("Ann",))
    gm = table.gm
    page = await lift.load(gm, ("m.md", WRITTEN.encode()))
    await table.seat("Bob")
    assert "has no orders" not in joined(gm.dms)
    await gm.press("Send all orders", page)
    mail = len(gm.dms)
    dee = await table.seat("Dee")
    (card,) = gm.dms[mail:]
    assert "Power" in card.text
    assert "Dee-R-ZAP-1 has no orders" in card.text
    await table.room.restart()
    old, presses = table.stale(card), gm.interactions
    await gm.press("Send their orders", card)
    assert "Steal the pot." in dee.dms[-1].text
    assert gm.interactions - presses == 1
    assert not gm.can_press("Send their orders")
    await table.refused(old.press(gm, "Send their orders"), "no unsent orders for Dee")
    await gm.press("Undo it", await gm.do("undo"))
    assert gm.can_press("Send their orders")
    await gm.press("Send all orders", await gm.do("mission"))
    assert not gm.can_press("Send their orders")

    eve = await table.seat("Eve")
    assert "wait for you to settle a doubt" in table.gm_last
    await gm.press("For the players", await gm.press("See why"))
    await gm.press("Send their orders")
    assert "Protect Bob." in eve.dms[-1].text

    fay = await table.seat("Fay")
    assert "The mission has none for them" in table.gm_last
    await gm.fill(await gm.press("Write orders", gm.dms[-1]), text="Hide the spoons.")
    assert "Hide the spoons." in fay.dms[-1].text
    assert "Fay-R-ZAP-1 has been sent orders" in joined(gm.dms)
    assert "spoons" not in table.channel_text + joined(dee.dms)


def reminders(outcome):
    return [e.event.state for e in outcome.entries if isinstance(e.event, OrdersMissing)]


@pytest.mark.parametrize("system", ["xp", "214"])
def test_drawn_orders_and_those_who_come_back(system):
    game = Direct(system)
    game.act(CY, Leave())
    game.act(GWEN, button(SendAllOrders)(game.act(GWEN, DraftMission())))
    for person in (CY, DEE):
        arrival = game.act(person, Join())
        assert reminders(arrival) == ["ready"]
        sent = game.act(GWEN, button(SendLateOrders)(arrival))
        assert reminders(sent) == ["sent"]
        players = {e.audience for e in sent.entries} - {"gm", "table"}
        assert players == {game.character(person.name).seat}
    game.act(CY, Leave())
    assert not reminders(game.act(CY, Join()))
    game.act(GWEN, SetAway("Bob"))
    assert not reminders(game.act(GWEN, SetAway("Bob")))


def test_the_reminder_lapses_with_the_player_or_the_mission():
    game = Direct()
    game.act(GWEN, button(SendAllOrders)(game.act(GWEN, DraftMission())))
    game.act(DEE, Join())
    assert reminders(game.act(DEE, Leave())) == ["over"]
    assert reminders(game.act(DEE, Join())) == ["ready"]
    assert reminders(game.act(GWEN, DraftMission(new=True))) == ["over"]
