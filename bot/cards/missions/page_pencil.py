"""The page card's jottings and clocks."""

from bot.cards.card import IN_PLACE, Button, Buttons, Menu
from bot.cards.pencil.clocks import clock_choices, clock_lines, length_of, short, step_buttons
from bot.cards.pencil.jottings import jot_button, jotting_lines, list_button
from bot.cards.text import plain
from rules.base import limits
from rules.missions.play.page_card import PageCard, PageClock
from rules.pencil.clocks import StartPageClock
from rules.pencil.surfaces import page_at


def lines(page: PageCard, most: int) -> list[str]:
    """`most` is how much of a jotting there is room for."""
    changes = ", ".join(_with_length(each) for each in page.changed_clocks)
    return [
        *jotting_lines(page.jottings, most),
        *clock_lines(page.clocks, 40 if most else 12),
        f"❗ The page says {plain(changes)}." if changes and most else "",
    ]


def _with_length(clock: PageClock) -> str:
    return f"{short(clock.name.text)}: {length_of(clock.steps, clock.seconds)}"


def jot_buttons(page: PageCard) -> list[Button]:
    jot = jot_button("page", page_at(page.ref, page.here.key))
    return [jot, *filter(None, [list_button(page.jottings, page.pad)])]


def _buttons(page: PageCard) -> list[Button]:
    starts = [
        Button(
            f"{'Start and show' if each.shown else 'Start'} {_with_length(each)}",
            StartPageClock(page.ref, page.here.key, each.key),
            origin=IN_PLACE,
        )
        for each in page.unstarted
    ]
    changes = [
        Button(
            f"Make it {_with_length(each)}",
            StartPageClock(page.ref, page.here.key, each.key, resize=True),
            origin=IN_PLACE,
        )
        for each in page.changed_clocks
    ]
    steps = step_buttons(page.clocks, "page", page_at(page.ref, page.here.key))
    return [*steps, *changes, *starts]


def _choices(page: PageCard) -> list[Button]:
    return [*clock_choices(page.clocks, "page", page_at(page.ref, page.here.key))]


def controls(page: PageCard) -> list[Buttons | Menu]:
    return [_buttons(page), Menu("Clocks…", _choices(page))]


def in_one_menu(page: PageCard, tools: list[Button]) -> Menu:
    """For the fullest of pages. It takes the room of the two tools, and the screen has the rest."""
    choices = [*jot_buttons(page), *tools, *_buttons(page), *_choices(page)]
    return Menu("Jot, clocks, Edit, Download…", choices[: limits.OPTIONS])
