"""The GM's screen, and the dossier's totals."""

import pytest


@pytest.mark.parametrize("system", ["xp", "214"])
async def test_what_waits_comes_first_and_then_two_lines_a_character(table, system):
    await table.start(system)
    gm, note = table.gm, "Owes Bob a favour. " + "And so on. " * 20 + "The end."
    await table.set("Ann", notes=note)
    await gm.press("Send all orders", await gm.do("mission"))
    await table.bob.fill(await table.bob.do("note"), text="Ann is a mutant")
    await gm.fill(await gm.press("File against"), who="Ann")
    screen = await gm.do("screen")
    assert screen.text.startswith("⏳ You: notes from Bob (1)\n")
    rows = screen.text.partition("No scene yet\n")[2].split("\n\n")
    assert [len(row.split("\n")) for row in rows] == [2, 2, 2]
    for fact in ("🕵️ orders against ", "⚖️ 1 tip-off", "📝 Owes Bob a favour."):
        assert fact in rows[0]
    assert len(screen.shown.buttons) == 12
    details = (await gm.press("Details", screen)).text
    assert note in details
    assert details.count("Orders from") == 3
    assert "last acted" in details


async def test_no_truth_is_dropped_however_many_there_are(table):
    await table.start(names=("Ann", "Bob", "Cy", "Dee", "Eve", "Fay"))
    truths = [f"{number} {'x' * 298}" for number in range(4)]
    for number, truth in enumerate(truths):
        await table.gm.do(
            "character give", who="everyone", item=f"Gadget {'ABCD'[number]}", truth=truth
        )
    details = await table.gm.press("Details", await table.gm.do("screen"))
    assert [details.text.count(truth) for truth in truths] == [6] * 4
    assert "…" not in details.text


async def test_a_dossier_totals_the_bids(xp):
    for roller, bid in ((xp.ann, "Hinder -3"), (xp.ann, "Hinder -1"), (xp.cy, "Help +1")):
        await roller.do("roll", skill="Stealth")
        await xp.bob.press(bid)
        await xp.wait(10)
    dossier = (await xp.gm.do("debrief", who="Bob")).text
    assert "Spent against others: 4 (Ann 4)\nSpent for others: 1 (Cy 1)" in dossier
    assert "\n- " not in dossier
