"""The practice table's page, in a real browser."""

import asyncio
import os
import random
import re
import sys

import pytest
from playwright.async_api import expect

from bot.simulated.practice import open_table
from tests.practice_page import Visitor
from tests.tools.browser import chromium, open_page

LAPTOP = 1280, 720
XP_TOUR = [
    *("Send all orders", "Begin scene", "Sit as Lea", "Type"),
    *("Sit as GM", "Yes", "Begin scene", "Sit as Lea", "Act", "Roll", ("Unbolt it", ["Hardware"])),
    *("Sit as Moe", "Hinder -3", "Skip the wait", "Act", "Mutation", ("Charm him",)),
    *("Sit as GM", "It works"),
]


@pytest.fixture
async def visitor():
    if not chromium():
        assert not os.environ.get("REQUIRE_BROWSER"), "Chromium is required but was not found."
        pytest.skip("There is no Chromium on the PATH, and CHROMIUM does not name one.")
    async with open_page(*LAPTOP) as page:
        yield Visitor(page)


@pytest.fixture
async def address():
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", "practice", "--no-open"), stdout=asyncio.subprocess.PIPE
    )
    try:
        yield re.search(r"http://127\.0\.0\.1:\S+", (await process.stdout.readline()).decode())[0]
    finally:
        process.terminate()
        await process.communicate()


async def test_the_tour_names_each_button_and_has_it_in_view(address, visitor):
    await visitor.open(address)
    for move in XP_TOUR:
        if move == "Type":
            await expect(visitor.guide).to_contain_text("Type in the box")
            await visitor.chat("May I keep it?")
        elif isinstance(move, str):
            await expect(visitor.guide).to_be_in_viewport(ratio=0.95)
            await expect(visitor.guide.get_by_text(move, exact=True).first).to_be_visible()
            if "Scroll up" not in await visitor.guide.inner_text():
                await expect(visitor.button(move)).to_be_in_viewport()
            await visitor.press(move)
        else:
            await visitor.submit(*move)
    assert "The table is yours" in await visitor.guide.inner_text()
    assert re.search(r"DM to GM.*margin [+-]\d+.*Moe -3", await visitor.text(), re.DOTALL)

    await visitor.view_as("Moe")
    assert "It works." in await visitor.text()
    await visitor.chat("/power melt the lock")
    assert "Not sent" in await visitor.guide.inner_text()
    await visitor.press("Sit as Kay")
    seen = await visitor.text()
    assert "Perversity -3" in seen
    assert not any(secret in seen for secret in ("melt", "margin", "Charm", "May I keep"))

    await visitor.page.reload()
    await visitor.open(address)
    await expect(visitor.guide).to_be_in_viewport(ratio=0.95)


async def fill_in_anything(visitor):
    form = visitor.form
    if await form.locator("input[type=file]").count():
        await form.get_by_role("button", name="Cancel").click()
        return
    for box in await form.get_by_role("textbox").all():
        await box.fill(await box.input_value() or "1")
    for menu in await form.get_by_role("combobox").all():
        if "Select" in await menu.inner_text():
            await visitor.pick(menu, "")
    await visitor.submit()


async def do_anything(visitor, chance):
    buttons = await visitor.messages.locator("button.component-button").all()
    menus = await visitor.messages.get_by_role("combobox").all()
    roll = chance.random()
    if await visitor.form.get_by_role("dialog").count():
        await fill_in_anything(visitor)
    elif roll < 0.08:
        seats = await visitor.page.locator("#viewer-picker option:not(:checked)").all_inner_texts()
        await visitor.view_as(chance.choice(seats))
    elif roll < 0.2:
        await visitor.command(chance.choice(["sheet", "inbox", "team", "gear", "screen", "round"]))
    elif roll < 0.25 and menus:
        await visitor.choose(menus[-1], chance.randrange(25))
    else:
        await visitor.click(chance.choice(buttons[-16:]))


async def test_no_action_is_lost_and_what_arrives_is_in_view(room, visitor, soak):
    system = "xp" if soak else "214"
    chance = random.Random(system)
    async with open_table(room, system) as table:
        await visitor.open(table.url)
        for label in ("Send all orders", "Begin scene", "End tour"):
            await visitor.press(label)
        for _ in range(3):  # The page itself would not send the same choice again.
            await visitor.choose(visitor.messages.get_by_role("combobox", name="Contents").last, 5)
        while visitor.actions < (300 if soak else 14):
            before = await visitor.guide.get_attribute("data-message-id")
            await do_anything(visitor, chance)
            assert "Practice guide" in await visitor.guide.inner_text()
            if await visitor.guide.get_attribute("data-message-id") != before:
                await expect(visitor.guide).to_be_in_viewport(ratio=0.95)
            if soak and chance.random() < 0.1:
                # Across the page's polling, and the time after which a receipt removes itself.
                await asyncio.sleep(chance.choice([0.3, 0.5, 2, 2, 2, 12]))
    print(f"{system}: {visitor.actions} actions, each carried out at its first try")
