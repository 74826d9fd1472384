"""A mission's gear, with the truth about it, and its forms, which an order may enclose."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace

from rules.base import limits
from rules.base.replies import Refusal
from rules.missions.document.model import Questionnaire, WrittenOrder
from rules.missions.document.outline import OutlinePart
from rules.missions.document.scenes import IN_BRACKETS
from rules.reading.audiences.audiences import Prose
from rules.reading.audiences.flat_text import span_of, tail_of
from rules.reading.audiences.model import UNTITLED, ForPlayers, found_in, without
from rules.reading.markdown.inline import words_of
from rules.reading.markdown.lines import Line, sentences
from rules.reading.names import exact, fold, only, quoted
from rules.reading.pack.schema import Pack
from rules.reading.statlines import labels
from rules.reading.statlines.findings import Findings, wrong
from rules.reading.statlines.gear import checked_truth, read_item
from rules.reading.statlines.model import GearLine

MOST_GEAR = 300
_TRUTH = re.compile(r"(?i)\btruth:\s*")
_DESCRIPTION = re.compile(r"(?<=[\w)]{3})\. (?![^()]{0,300}\))| · ")
_FORM = re.compile(r"(?i)^.*?form ?[:\u2013\u2014-] ?|[: ]+$")
_CODES = re.compile(r"(?i)(?:weapon|armou?r|code):\s*")
_ENCLOSED = re.compile(r" ?\{ ?form ?:([^{}]{1,200})\}", re.IGNORECASE)


@dataclass
class _Written:
    text: ForPlayers
    line: Line
    truths: list[str] = field(default_factory=list)
    codes: str = ""


def read_gear(parts: list[OutlinePart], findings: Findings) -> tuple[GearLine, ...]:
    written = [
        each for part in parts if part.section == "gear" for each in _written(part, findings)
    ]
    items = [item for each in written[:MOST_GEAR] if (item := _item(each, findings))]
    if written[MOST_GEAR:]:
        cause = f"A mission has at most {MOST_GEAR} items, so the rest are kept as notes."
        findings.tell(written[MOST_GEAR].line.number, cause)
    return tuple(items)


def _written(part: OutlinePart, findings: Findings) -> list[_Written]:
    assert part.heading
    audiences = findings.survey_if_new([part.heading, *part.lines])
    lines = [line for line in sentences(part.lines) if line.kind != "header" and not line.quote]
    listed = part.begins_section or sum(bool(_TRUTH.search(line.text)) for line in lines) > 1
    found = [] if listed else [_named(audiences.unmarked(part.heading), findings)]
    for whole, following in zip(lines, [*lines[1:], None], strict=False):
        line = audiences.unmarked(whole)
        text, *truths = _split(labels.unbulleted(line.text))
        aside = words_of(line.aside)
        if _TRUTH.match(aside) or (aside and text.endswith((" -", "\u2013", "\u2014"))):
            truths.append(aside.partition(":")[2].strip())
        nested = found and line.depth > found[-1].line.depth
        explained = truths or (following and _TRUTH.match(following.text))
        if found and (code := _CODES.match(text)):
            found[-1].codes += f" ({text[code.end() :].rstrip('.')})"
        elif listed and text and not nested and (line.bullet or line.bold or explained):
            found.append(_named(line, findings))
        if truths and found:
            found[-1].truths += truths
        elif truths:
            findings.tell(line.number, "This truth has no item above it, and is kept as a note.")
    return found


def _named(line: Line, findings: Findings) -> _Written:
    """What follows its first sentence describes it, and stays on the page."""
    text = _DESCRIPTION.split(_split(labels.unbulleted(line.text))[0], maxsplit=1)[0]
    start = line.text.index(text)
    span = span_of(line, start, start + len(text.rstrip(": -\u2013\u2014").removesuffix(".")))
    return _Written(findings.cleared_list(span, "the name of a thing").text, line)


def _split(text: str) -> list[str]:
    """The item, and its truth if that follows outside any brackets."""
    found = _TRUTH.search(text)
    if not found or text.count("(", 0, found.start()) > text.count(")", 0, found.start()):
        return [text]
    return [text[: found.start()].rstrip(" .,:;·\u2013\u2014-"), text[found.end() :]]


def _item(written: _Written, findings: Findings) -> GearLine | None:
    number = written.line.number
    text = written.text + written.codes
    if not findings.truths.split_off(written.text)[0].strip():
        return None  # All of its name is in doubt, or the GM's.
    try:
        item = read_item(text, number, findings)
        if item:
            truth = " ".join(filter(None, [item.truth, *written.truths]))
            return replace(item, truth=checked_truth(truth))
    except Refusal as refusal:
        if written.truths or re.search(r"\([A-Z][0-9]+[A-Z]\b", text):
            findings.refuse_or_tell(number, str(refusal))
            return None
    cause = f"{quoted(text)} is no item with a name of up to {limits.TITLE} characters"
    if written.truths and findings.strict:
        raise wrong(number, f"{cause}.")
    findings.tell(number, f"{cause}, and is kept as a note.")
    return None


def read_forms(
    parts: list[OutlinePart], findings: Findings, enclosed: Collection[ForPlayers] = ()
) -> tuple[Questionnaire, ...]:
    """A title loses its asides and remarks, unless an order has `enclosed` it by the whole."""
    forms = []
    for part in parts:
        if part.section != "form" or not part.begins_section:
            continue
        assert part.heading
        audiences = findings.survey_if_new([part.heading, *part.lines])
        written, number = fold(_FORM.sub("", part.title)), part.heading.number
        title = without(without(audiences.title(part.heading), _FORM), IN_BRACKETS) or UNTITLED
        title = (
            title
            if fold(title) == written
            else next((t for t in enclosed if fold(t) == written), title)
        )
        asked = [
            question.cleared(audiences, "the form", asks=True)
            for question in _questions(sentences(part.lines), findings)
        ]
        questions = tuple(each.text for each in asked if each.text)
        if asked and not any(each.text or each.held for each in asked):
            findings.tell(number, "All of this form's questions are marked as your own notes.")
        if cause := _unusable(title, questions) if questions or not asked else "":
            findings.tell(number, f"{cause} This one is kept as a note.")
            audiences.forget([span_of(line) for line in part.lines])
        else:
            forms.append(Questionnaire(title, questions, number, any(a.held for a in asked)))
    return tuple(forms)


def _questions(lines: list[Line], findings: Findings) -> Iterator[Prose]:
    """A list within the list, or a second one, may hold the answers."""

    def is_listed(line: Line) -> bool:
        return bool(line.bullet) or labels.unbulleted(line.text) != line.text

    has_list = any(is_listed(line) and findings.audiences.unmarked(line).text for line in lines)
    first, interrupted = None, False
    for line in lines:
        text = findings.audiences.unmarked(line).text
        if not (is_listed(line) if has_list else (text or line.text).endswith("?")):
            interrupted |= bool(has_list and first and text and not line.depth)
            continue
        first = first or line
        other_list = interrupted and not re.match("[2-9]", line.bullet)
        is_unsure, question = other_list or line.depth > first.depth, Prose()
        question.add(
            line, tail_of(line, labels.unbulleted(line.text)), "more" if is_unsure else None
        )
        yield question


def _unusable(title: str, questions: tuple[str, ...]) -> str:
    if not 1 <= len(questions) <= limits.QUESTIONS:
        return f"A form has a list of 1 to {limits.QUESTIONS} questions."
    if len(title) > limits.LABEL:
        return f"A form's title has up to {limits.LABEL} characters."
    if max(map(len, questions)) > limits.LINE:
        return f"A form's question has up to {limits.LINE} characters."
    return ""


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
