"""`{form: Title}` in an order sends that form along with it."""

import re
from collections.abc import Iterable

from rules.base.replies import Refusal
from rules.missions.document.model import Questionnaire, WrittenOrder
from rules.reading.audiences.model import ForPlayers, found_in
from rules.reading.names import exact, only
from rules.reading.pack.schema import Pack
from rules.reading.statlines.findings import wrong

_ENCLOSED = re.compile(r" ?\{ ?form ?:([^{}]{1,200})\}", re.IGNORECASE)


def forms_in(order: str) -> list[str]:
    return [title.strip() for title in _ENCLOSED.findall(order)]


def titles_in(orders: Iterable[WrittenOrder]) -> list[ForPlayers]:
    return [title for order in orders for title in found_in(order.text, _ENCLOSED)]


def without_forms(order: str) -> str:
    return _ENCLOSED.sub("", order).strip() or "Complete the enclosed form."


def refuse_unknown(
    orders: Iterable[WrittenOrder], forms: Iterable[Questionnaire], pack: Pack
) -> None:
    titles = [*(form.title for form in forms), *pack.forms]
    lines = {title: order.line for order in orders for title in forms_in(order.text)}
    for title, line in lines.items():
        try:
            exact(title, titles) or only(title, [], titles, "form")
        except Refusal as refusal:
            raise wrong(line, str(refusal)) from None
