"""The GM says who reads a passage. The choice is written into the mission's Markdown."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from rules.base import limits
from rules.base.action import Action
from rules.base.fingerprints import key_of
from rules.base.replies import Form, Offer, Option, PickField, Receipt, Refusal, Reply
from rules.base.text import clip
from rules.kernel.mission_text import read
from rules.kernel.turn import Turn
from rules.missions.document.model import Document
from rules.missions.play import backgrounds, loading
from rules.missions.play.doubts import alike
from rules.missions.play.open_mission import CHANGED, OpenMission, opened
from rules.missions.play.page_card import PageNews, TurnTo, show_page
from rules.missions.play.uploading import with_other_stats
from rules.reading.audiences.choices import with_choice
from rules.reading.audiences.model import THE_LOCATION, Choice, Passage

_SIGNS = {"players": "📣", "one player": "🤫", "only me": "🔒", "own order": "✉️", "in doubt": "❓"}
_CHOICES = (
    Option("For the players", "players"),
    Option("For one player", "one player"),
    Option("Only me", "only me"),
)
_LISTS = ("texts", "more_texts", "further_texts", "last_texts")


class Settle(Action, frozen=True):
    ref: str
    page: str
    key: str
    choice: Choice
    count: int = 0
    """To settle all of its kind: how many the card said there were."""
    seen: str = ""
    """The mission in which the GM has read the list of them."""

    def apply(self, turn: Turn) -> Reply:
        mission = opened(turn, self.ref, self.page)
        doubts = [doubt for doubt in mission.page.doubts if doubt.key == self.key]
        if not doubts:
            raise Refusal(
                "That text is settled already, or has changed. /mission shows its page, and "
                "Change who reads what is in its last menu."
            )
        chosen = alike(mission.document, doubts[0], self.choice) if self.count else doubts
        if self.count not in (0, len(chosen)):
            raise Refusal(CHANGED)
        seen, is_one_sort = key_of(mission.run.source), len({*map(_sort_of, chosen)}) == 1
        if self.choice != "only me" and not is_one_sort and self.seen != seen:
            return self._ask(chosen, seen)
        return _choose(turn, mission, chosen, self.choice, doubts[0].line)

    def _ask(self, chosen: list[Passage], seen: str) -> Reply:
        sorts = {_sort_of(each): each for each in chosen}.values()
        lines = [f"• {_beginning(each)}{each.place and f' (in {each.place})'}" for each in sorts]
        return Receipt(
            "\n".join(["They do not all begin alike. Are all of these for the players?", *lines]),
            (
                Offer(f"Confirm: all {self.count}", replace(self, seen=seen), in_place=True),
                Offer("Back", TurnTo(self.ref, self.page), in_place=True),
            ),
        )


def _sort_of(doubt: Passage) -> tuple[str, str]:
    """`Guard:` and `Spielleiter:` have one shape, and only the GM knows that one is an aside."""
    is_labelled = doubt.shapes[0] in ("label", "lead-in", "bracket", "heading", "mention")
    return re.split("[:\n]", doubt.beginning)[0] if is_labelled else "", doubt.place


def _beginning(passage: Passage) -> str:
    return clip(" ".join(passage.beginning.split()), 80)


class ChooseReaders(Action, frozen=True):
    ref: str
    page: str
    seen: str = ""
    choice: Choice = "only me"
    texts: str = ""
    more_texts: str = ""
    further_texts: str = ""
    last_texts: str = ""

    def apply(self, turn: Turn) -> Reply:
        mission = opened(turn, self.ref, self.page)
        passages = dict(enumerate(mission.page.passages, 1))
        seen = key_of(mission.document.source_of(mission.page))
        if not passages or self.seen not in ("", seen):
            raise Refusal(CHANGED)
        if not self.seen:
            return _form(ChooseReaders(self.ref, self.page, seen), passages)
        ticked = ",".join(getattr(self, name) for name in _LISTS).split(",")
        chosen = [passage for number, passage in passages.items() if str(number) in ticked]
        if not chosen:
            raise Refusal("Choose at least one text. Nothing was changed.")
        if self.choice == "one player" and any(each.place or each.in_line for each in chosen):
            raise Refusal(
                "For one player takes whole lines of a quote or of your notes, and no part of an "
                "order, a sheet or a form. Nothing was changed."
            )
        return _choose(turn, mission, chosen, self.choice, chosen[0].line)


def _form(submit: ChooseReaders, passages: dict[int, Passage]) -> Form:
    def option(number: int, passage: Passage) -> Option:
        is_letter = passage.place not in ("", THE_LOCATION) and passage.audience == "players"
        sign = "✉️" if is_letter else _SIGNS[passage.audience]
        return Option(f"{sign} {_beginning(passage)}", str(number))

    offered = [option(*each) for each in passages.items()]
    runs = [offered[at : at + limits.OPTIONS] for at in range(0, len(offered), limits.OPTIONS)]
    hint = "Edit reaches those that are not listed." if runs[len(_LISTS) :] else ""
    lists = [
        PickField(name, "More" if n else "Which texts", tuple(run), len(runs) == 1, True, hint=hint)  # noqa: FBT003
        for n, (name, run) in enumerate(zip(_LISTS, runs, strict=False))
    ]
    readers = PickField("choice", "Who reads them", _CHOICES, hint="This sends nothing yet.")
    return Form("Who reads what", submit, (*lists, readers))


def _choose(
    turn: Turn, mission: OpenMission, passages: Sequence[Passage], choice: Choice, line: int
) -> Reply:
    old = mission.document
    source = with_choice(old.source, passages, choice)
    new = read(turn, source)
    if _as_shown(new) == _as_shown(old):
        raise Refusal(
            "That would change nothing. Either it is so already, or that text is in no quote, "
            "order, background or question: Edit can move it into one."
        )
    by_hand = backgrounds.bring_up_to_date(turn, mission, new)
    changes = loading.rewrite(turn, source, by_hand=True, line=line)
    in_play = with_other_stats(turn, changes, but=("tic", "background", "notes"))
    unreached = tuple(dict.fromkeys([*by_hand, *(c.who for c in in_play)]))
    text = "That does not reach {who}, already in play. /character changes a sheet."
    news = PageNews(mission.words(text), unreached, is_warning=True)
    return show_page(turn, news=[news] if unreached else ())


def _as_shown(document: Document) -> object:
    return [page.blocks for page in document.pages], document.orders
