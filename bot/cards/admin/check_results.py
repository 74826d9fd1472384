"""The result of `/game check`: a line for each call, and each remedy once."""

from collections import defaultdict
from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple, cast

from bot.cards.admin.undelivered import DMS_CLOSED, remedy_for
from bot.cards.card import AMBER, COLOURS, IN_PLACE, Button, Card, Divider, card, render
from bot.cards.text import dotted, plain, small
from bot.errands import CheckDiscord, CopyCheck, TryForm, TryPush, TryUpload
from bot.findings import Call, Cause, CheckResult, Finding, Trial
from rules.base.text import clip
from rules.kernel.events import DeliveryFault

_CHANNEL, _DM = "Channel", "DM"
_LONGEST_PLAIN = 1990

_USES = {
    Call.CARD: "text and buttons",
    Call.EDIT: "updating a card",
    Call.PUSH_TO_CARD: "alerts",
    Call.PICTURE: "in a new message",
    Call.PICTURE_BY_EDIT: "handouts",
    Call.FILE: "reports and exports",
    Call.MENTION: "calling someone",
    Call.REACTION: "ticks in DMs",
    Call.LARGEST: "long pages",
    Call.DELETE: "tidying up",
}
_INVITATIONS = {
    Trial.FORM: "opens a text to submit",
    Trial.UPLOAD: "asks you for any file",
    Trial.PUSH: "DMs you in 10 s. Lock your phone and see whether it shows",
}
_SAMPLE_REFUSED = "Discord refused a small, plain test file. Please show this to the bot's host."
_REMEDIES: dict[Cause, str] = {
    "closed": DMS_CLOSED,
    "unanswered": "Discord did not answer, or has trouble of its own. Look at the host's "
    "connection, then check again. In a game, messages wait and are sent later.",
    "altered": "It did not come back as it was sent. Please show this to the bot's host.",
    "explicit": _SAMPLE_REFUSED,
    "size": _SAMPLE_REFUSED,
    "vanished": "Something deleted my message at once. If that was a moderation bot, have it "
    "leave mine alone.",
    "retyped": "That is fine if you changed it. If not, please show this to the bot's host.",
    "not fetched": "I could not download it. Try again, and if that fails, ask the bot's host "
    "whether a firewall blocks Discord's files.",
    "unseen": "Discord sends no push while you are active on a computer. Leave it idle, turn off "
    "Do Not Disturb, let the phone show previews, and try again. Your DM still gets everything.",
}
_FALLBACKS = {
    Call.EDIT: "A game works anyway: a card that changes arrives as a new message.",
    Call.PUSH_TO_CARD: "A game works anyway: I delete the push text and post the card afresh.",
    Call.PICTURE: "A game works anyway: a picture is added to its card by an edit.",
    Call.PICTURE_BY_EDIT: "A game works anyway: such a picture arrives as a new message.",
    Call.REACTION: "A game works anyway: a short line says that what you typed has arrived.",
}
_NEEDS = {Call.PICTURE: Call.PICTURE_BY_EDIT, Call.PICTURE_BY_EDIT: Call.PICTURE}
"""The call that a fallback makes, if that is not a card."""
_ONLY_FILES = ("attaching", "uploads", "explicit", "size")
_WITHOUT_FILES = "Meanwhile, text goes on without pictures and files."
_NOT_NEEDED = "Nothing to mend: I need reactions only in DMs."
_LEFT_BEHIND = "Test messages may be left there. They are harmless."


class _Mark(Enum):
    """On the card, and in a bug report. The worst is first."""

    BROKEN = "❌", "FAIL"
    DETOUR = "⚠️", "warn"
    NOT_NEEDED = "🔹", "n/a"
    UNCLEAR = "❔", "?"
    NOT_TRIED = "⬜", "-"
    WAITING = "⏳", "wait"
    WORKS = "✅", "ok"

    def __init__(self, emoji: str, word: str) -> None:
        self.emoji, self.word = emoji, word


_MILDER: dict[Cause | None, _Mark] = {
    "closed": _Mark.DETOUR,
    "unseen": _Mark.DETOUR,
    "retyped": _Mark.UNCLEAR,  # Only the GM knows who changed it.
}


class _Line(NamedTuple):
    """One call in one place, or one trial."""

    place: str
    name: str
    mark: _Mark
    detail: str = ""
    advice: str = ""

    @property
    def failed(self) -> bool:
        return bool(self.advice)


def _remedy(finding: Finding) -> str:
    assert finding.cause
    return advice_for(finding.cause)


def _line(result: CheckResult, place: str, call: Call) -> _Line:
    findings = result.dm if place == _DM else result.channel
    if (found := findings.get(call)) is None:
        return _Line(place, call.value, _Mark.NOT_TRIED)
    if found.state == "works":
        return _Line(place, call.value, _Mark.WORKS)
    needed = findings.get(_NEEDS.get(call, Call.CARD))
    if call is Call.REACTION and place == _CHANNEL:
        mark, advice = _Mark.NOT_NEEDED, _NOT_NEEDED
    elif call is Call.DELETE:
        mark, advice = _Mark.BROKEN, f"{_LEFT_BEHIND} {_remedy(found)}"
    elif call in _FALLBACKS and found.cause == "blocked" and needed and needed.state == "works":
        mark, advice = _Mark.DETOUR, _FALLBACKS[call]
    elif found.cause in _ONLY_FILES:
        # No game can start without Attach Files.
        mark = _Mark.BROKEN if found.cause == "attaching" else _Mark.DETOUR
        advice = f"{_remedy(found)} {_WITHOUT_FILES}"
    else:
        mark, advice = _MILDER.get(found.cause, _Mark.BROKEN), _remedy(found)
    return _Line(place, call.value, mark, found.detail, advice)


def _rows(result: CheckResult) -> list[tuple[_Line, _Line]]:
    return [(_line(result, _CHANNEL, call), _line(result, _DM, call)) for call in Call]


def _trials(result: CheckResult) -> Iterator[_Line]:
    for trial in Trial:
        if (found := result.trials.get(trial)) is None:
            continue
        if found.state == "failed":
            mark = _MILDER.get(found.cause, _Mark.BROKEN)
            yield _Line("", trial.value, mark, found.detail, _remedy(found))
        else:
            mark = _Mark.WORKS if found.state == "works" else _Mark.WAITING
            yield _Line("", trial.value, mark, found.detail)


def _trial_texts(tried: list[_Line]) -> Iterator[str]:
    """What each button will do, until there is what it did."""
    by_name = {line.name: line for line in tried}
    for trial, invitation in _INVITATIONS.items():
        if line := by_name.get(trial.value):
            yield f"{line.mark.emoji} {dotted(line.name, plain(line.detail))}"
            yield small(line.advice)
        else:
            yield f"**{trial.value}** {invitation}."


def advice_for(cause: Cause) -> str:
    return _REMEDIES.get(cause) or remedy_for(cast("DeliveryFault", cause))


def _what_failed(lines: list[_Line]) -> Iterator[tuple[str, str]]:
    """The calls that share a place and an answer, named together, and that answer."""
    names: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for line in lines:
        names[line.place, line.detail].append(line.name)
    for (place, detail), calls in names.items():
        yield f"{place}: {', '.join(calls).lower()}", detail


def _remedies(lines: list[_Line]) -> Iterator[str]:
    """What must be mended comes first."""
    alike: defaultdict[tuple[_Mark, str], list[_Line]] = defaultdict(list)
    for line in sorted(lines, key=lambda line: list(_Mark).index(line.mark)):
        if line.failed:
            alike[line.mark, line.advice].append(line)
    for (mark, advice), group in alike.items():
        heads = (
            f"{mark.emoji} **{what}**\n{small(plain(detail))}"
            for what, detail in _what_failed(group)
        )
        yield "\n".join([*heads, advice])


def _verdict(lines: list[_Line]) -> tuple[str, int]:
    """It claims only what was tried. This very reply may yet be refused, and come as plain text."""
    marks = {line.mark for line in lines}
    if _Mark.BROKEN in marks:
        return "Something needs mending", COLOURS["Red"]
    if _Mark.DETOUR in marks:
        return "Some tests gave a warning", AMBER
    if _Mark.NOT_TRIED in marks:
        return "The check was cut short", AMBER
    return "The test messages got through", COLOURS["Green"]


@render.register
def _result(result: CheckResult) -> Card:
    rows, trials, token = _rows(result), list(_trials(result)), result.token
    lines = [*(here for here, _ in rows), *(in_dm for _, in_dm in rows)]
    verdict, colour = _verdict([*lines, *trials])
    skipped = any(line.mark is _Mark.NOT_TRIED for line in lines)
    legend = f"{_Mark.NOT_TRIED.emoji} not tried" if skipped else ""
    remedies = "\n\n".join(_remedies(lines))
    return card(
        f"### {verdict}",
        small(dotted(f"Left: the {result.channel_kind}", "Right: your DM")),
        *(
            f"{here.mark.emoji} {in_dm.mark.emoji} {dotted(call.value, _USES[call])}"
            for call, (here, in_dm) in zip(Call, rows, strict=True)
        ),
        small(legend),
        Divider() if remedies else None,
        remedies,
        Divider(),
        "**Optional, best on a phone**",
        *_trial_texts(trials),
        [
            Button("Form", TryForm(token), origin=IN_PLACE),
            Button("Upload", TryUpload(token), origin=IN_PLACE),
            Button("Push", TryPush(token), origin=IN_PLACE),
        ],
        Divider(),
        small(dotted(*result.versions, f"{result.seconds} s")),
        [Button("Copy as text", CopyCheck(token)), Button("Check again", CheckDiscord())],
        colour=colour,
    )


def bug_report(result: CheckResult) -> str:
    """For a plain message, since a phone cannot copy from a card."""
    rows, trials = _rows(result), list(_trials(result))
    failed = [line for place in zip(*rows, strict=True) for line in place if line.failed]
    lines = [
        *result.versions,
        f"{result.channel_kind.capitalize()}, {result.seconds} s",
        f"Chan {_DM}",
        *(f"{here.mark.word:5}{in_dm.mark.word:5}{here.name}" for here, in_dm in rows),
        *(f"{line.name}: {line.mark.word} ({line.detail})" for line in trials),
        *(f"{what} ({detail})" for what, detail in _what_failed(failed)),
    ]
    text = clip("\n".join(lines), _LONGEST_PLAIN)
    return f"```\n{text}\n```"
