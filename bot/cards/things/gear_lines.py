"""Things as the GM reads them: with their codes, their truth and who planted them."""

from collections.abc import Iterable

from bot.cards.text import labelled, plain, said, small
from rules.kernel.gear import Item, Planted
from rules.kernel.kit import Pile


def gear_line(item: Item, most: int) -> str:
    codes = ", ".join(str(code) for code in (item.weapon, item.armour) if code)
    truth = f" (truth: {said(item.truth, most)})" if item.truth and most else ""
    label = plain(Pile(item.name, item.count, item.concealed))
    return f"{label}{f' `{codes}`' if codes else ''}{truth}"


def planted_line(planted: Planted, most: int) -> str:
    return f"{gear_line(planted.item, most)}, **planted** by {plain(planted.by)}"


def gear_lines(gear: Iterable[Item], planted: Iterable[Planted], most: int) -> list[str]:
    return [*(gear_line(item, most) for item in gear), *(planted_line(p, most) for p in planted)]


def gear_list(gear: Iterable[Item], most: int, planted: Iterable[Planted] = ()) -> str:
    """One thing to a line, with its truth beneath it, and what was planted first."""
    entries = [
        *((planted_line(lot, 0), lot.item) for lot in planted),
        *((gear_line(item, 0), item) for item in gear),
    ]
    lines = []
    for line, item in entries:
        lines.append(f"• {line}")  # A Markdown list would take in the next line.
        if item.truth and most:
            lines.append(small(f"Truth: {said(item.truth, most)}"))
    return "\n".join(lines)


def truth_line(item: Item | None, most: int = 300) -> str:
    """Under a roll that was made with it."""
    return labelled(f"Truth about {plain(item.name)}", said(item.truth, most)) if item else ""
