"""The debriefing as one self-contained web page, with a timeline chart."""

from datetime import UTC, datetime
from functools import cache, lru_cache
from importlib.resources import files
from itertools import accumulate, pairwise

import jinja2
import msgspec

from bot.cards.card import COLOURS
from bot.cards.debriefing import marks
from rules.base.values import MINUTE, SECOND
from rules.debriefing.dossiers import Declassified

SYMBOLS = {
    "witnessed": ("●", "Treason, witnessed"),
    "unseen": ("○", "Treason, unseen"),
    "unchecked": ("◌", "Treason, unchecked"),
    "overheard": ("❝", "Treason, spoken"),
    "verdict": ("§", "Verdict"),
    "accused": ("◆", "Accused"),
    "reprimand": ("◇", "Reprimanded"),
    "attacked": ("▲", "Attacked someone"),
    "hindered": ("▼", "Spent against someone"),
    "helped": ("△", "Spent for someone"),
    "evidence": ("■", "Took evidence"),
    "death": ("✖", "Died"),
}


@cache
def _template() -> jinja2.Template:
    source = files("bot.cards.debriefing").joinpath("report.html.jinja").read_text(encoding="utf-8")
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    return environment.from_string(source)


def _positions(moments: list[int]) -> list[float]:
    """Percentages along the chart. Gaps are bounded, so a break does not squash the evening."""
    gaps = [max(30 * SECOND, min(10 * MINUTE, later - at)) for at, later in pairwise(moments)]
    elapsed = [0, *accumulate(gaps)]
    return [round(3 + 94 * at / (elapsed[-1] or 1), 2) for at in elapsed[: len(moments)]]


def report_file(event: Declassified) -> bytes:
    """Built once, however often the log shows it. A deletion changes the event, and so the key."""
    return _report_of(msgspec.json.encode(event))


@lru_cache(maxsize=8)
def _report_of(event: bytes) -> bytes:
    return html_report(msgspec.json.decode(event, type=Declassified)).encode()


def html_report(event: Declassified) -> str:
    timeline = [
        {
            "x": x,
            "mark": dated.mark,
            "time": datetime.fromtimestamp(dated.at / 1000, UTC).strftime("%d %b %H:%M"),
            "title": marks.TITLES[dated.mark.kind],
            "particulars": marks.particulars(dated.mark),
        }
        for dated, x in zip(event.timeline, _positions([d.at for d in event.timeline]), strict=True)
    ]
    kinds = {dated.mark.kind for dated in event.timeline}
    return _template().render(
        event=event,
        timeline=timeline,
        scenes=[
            item for item, d in zip(timeline, event.timeline, strict=True) if d.mark.kind == "scene"
        ],
        symbols={kind: symbol for kind, symbol in SYMBOLS.items() if kind in kinds},
        colours={clearance: f"#{colour:06x}" for clearance, colour in COLOURS.items()},
        tally=marks.tally,
        count_words=marks.count_words,
    )
