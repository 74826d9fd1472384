"""A whole evening in each system. Dee uses buttons alone, and Eve's DMs are closed."""

from contextlib import contextmanager

from tests.table import joined


@contextmanager
def costing(gm, interactions):
    before = gm.interactions
    yield
    assert gm.interactions - before == interactions


async def tap(person, move, **answers):
    """Act from the scene's card, with no command typed."""
    return await person.fill(await person.press(move, await person.press("Act")), **answers)


async def assemble(table, system):
    await table.start(system)
    dee, eve = table.room.person("Dee"), table.room.person("Eve")
    table.close_dms(eve)
    await dee.press("Join")
    await eve.do("join")
    gm, draft = table.gm, await table.gm.do("mission")
    await gm.press("Read out", await gm.press("Next", draft))
    with costing(gm, 1):
        await gm.press("Send all orders", draft)
    assert all("Secret orders" in person.dms[-1].text for person in (*table.players, dee))
    assert "Secret orders" in (await eve.do("inbox")).text
    with costing(gm, 1):
        await gm.do("scene", location="Briefing room")
    await dee.fill(await dee.press("Note"), text="Is the officer bribable?")
    with costing(gm, 1):
        await gm.press("Yes")
    assert "Yes." in dee.dms[-1].text
    with costing(gm, 1):
        await gm.do("award", who="Dee, Eve", points=2, reason="Bribery")
    return gm, dee, eve


async def wind_up(table, eve):
    gm, before = table.gm, (await table.game()).play
    await gm.do("award", who="everyone", points=50)
    with costing(gm, 2):
        await gm.press("Undo it", await gm.do("undo"))
    assert (await table.game()).play == before
    await gm.press("Confirm", await gm.press("Declassify", await gm.do("debrief")))
    assert all(f"{name}-R-" in table.last for name in ("Ann", "Bob", "Cy", "Dee", "Eve"))
    assert eve.dms == []


async def test_an_evening_of_xp(table):
    gm, dee, eve = await assemble(table, "xp")
    with costing(gm, 0):
        await tap(dee, "Roll", skill="Management", intent="Flatter the officer", spend="2")
        await eve.press("Hinder -1")
        await table.room.restart()
        await table.ann.do("roll", skill="Hacking")
        await dee.press("Help +1")
        await table.wait(10)
    assert joined(gm.dms).count("margin") == 2
    await tap(dee, "Mutation", intent="Read the memo")
    await gm.press("It works")
    await eve.do("power")
    await gm.press("It fails")
    assert "It fails." in (await eve.press("Inbox")).text
    await tap(dee, "Accuse", target="Eve", charge="Poor hygiene")
    await gm.press("Allow")
    await table.wait(10)
    assert "accuses Eve" in table.last
    await table.set("Dee", **{"Energy Weapons": 12})
    with costing(gm, 2):
        await gm.do("round")
        table.dice.d20(20, 20, 20, 1, 20)
        await dee.fill(await dee.press("Attack", await dee.press("Declare")), target="Eve")
        for shooter in (*table.players, eve):
            await shooter.do("attack", target="Dee")
        await gm.press("Publish")
    with costing(gm, 1):
        await gm.press("Next clone")
    assert "-2 has arrived" in table.last
    await wind_up(table, eve)


async def test_an_evening_of_214(table):
    gm, dee, eve = await assemble(table, "214")
    with costing(gm, 0):
        table.dice.d6(4, 5)
        await tap(dee, "Challenge", goal="Flatter the officer")
        await table.wait(10)
        await table.room.restart()
        await eve.press("Help: Power")
    table.dice.chip("3 Power")
    await eve.fill(
        await eve.press("Benny: give", await eve.press("Inbox")), target="Ann", effect="Add"
    )
    assert "Eve-R-" in table.last
    with costing(gm, 1):
        await gm.do("round")
        table.dice.d6(3, 4, 3, 4, 3, 4, 4, 4, 3, 4)
        await dee.fill(await dee.press("Attack", await dee.press("Declare")), target="Bob")
        for player in (*table.players, eve):
            await player.do("challenge", goal="Take cover", cards="none")
        await table.wait(10)
        await table.ann.press("Help: Power")
    assert table.last.count("Success") == 5
    await gm.press("A clone")
    with costing(gm, 1):
        await gm.press("Next clone")
    table.dice.d6(1, 1)
    await tap(dee, "Accuse", target="Cy", charge="Looking smug")
    await table.wait(100)
    assert "Failure" in table.last
    await wind_up(table, eve)
