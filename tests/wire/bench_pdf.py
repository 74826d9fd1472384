"""What converting a PDF costs, and what it costs another table."""

import asyncio
from contextlib import suppress

import psutil

from tests.missions.documents.pdf_files import BOTTOM, Book, Sheet, pdf, plan, prose
from tests.wire.bench_neighbours import Neighbours
from tests.wire.driving import running

LIGHT = 330
"""The foot of the text on pages of which 128 still fit in a mission."""


def book(pages, bottom, every):
    """Two justified columns on a background, with paintings. Every eighth is a page, at 300 dpi."""
    made, background = (
        Book(indents=True, justified=True, size=10.5, bottom=bottom),
        plan(0, (1275, 1650)),
    )
    for number in range(pages * 20):
        if len(made.sheets) > pages:
            break
        if number % 10 == 0:
            made.heading(f"Corridor {number // 10}")
        made.paragraph(prose(number))
    for number, sheet in enumerate(made.sheets[:pages], 1):
        sheet.picture(0, 0, 612, 792, background).marks.insert(0, sheet.marks.pop())
        if number % (8 * every) == 0:
            made.sheets[number - 1] = Sheet().picture(0, 0, 612, 792, plan(number, (2550, 3300)))
        elif number % every == 0:
            sheet.picture(54, 600, 200, 150, plan(number, (2000, 1500)))
    return pdf(*made.sheets[:pages])


async def _watch(bot, most):
    while True:
        with suppress(psutil.Error):
            for child in bot.children():
                size = child.memory_info().rss
                most["cpu"] = sum(child.cpu_times()[:2])
                most["child"] = max(most["child"], size)
                most["both"] = max(most["both"], size + bot.memory_info().rss)
        await asyncio.sleep(0.01)


async def pdfs():
    cases = [(64, "full", BOTTOM - 140, 2), *((n, "light", LIGHT, 5) for n in (16, 32, 64, 128))]
    for pages, kind, bottom, every in cases:
        data = await asyncio.to_thread(book, pages, bottom, every)
        async with running(games=2) as started:
            both, most = Neighbours(*started), dict.fromkeys(("cpu", "child", "both"), 0)
            watch = asyncio.create_task(_watch(psutil.Process(both.bot.process.pid), most))
            work = both.gm("mission", "handouts", file=("book.pdf", data))
            await both.measure(
                f"Preview a PDF of {pages} {kind} pages, {len(data) / 1e6:.0f} MB", work
            )
            watch.cancel()
        print(
            f"    converting: {most['cpu']:.1f} s of CPU, {most['child'] / 1e6:.0f} MB, "
            f"{most['both'] / 1e6:.0f} MB with the bot"
        )
