"""Whom a text names so plainly that the players will take them to be there.

A miss costs the GM one tap, and a wrong match spoils an ambush, so every doubt is a miss.
"""

import re
from collections.abc import Collection

from rules.base.values import CLEARANCES, Who
from rules.reading.full_names import SUFFIX, split_name
from rules.reading.markdown.retyping import retyped
from rules.reading.names import fold

_COMMON = frozenset(
    """
    ace agent alert amber angel april art assassin assistant attendant august baker bar basil bell
    bill bishop blue bob boss bot boy buck bud butler candy captain carol chance charity chase chef
    chief chip citizen clay clerk cliff clone colonel commander commie communist computer control
    cook corporal courier crowd crystal daisy dash dawn deputy director doc doctor dot drew driver
    drone duke earl echo enemy engineer faith flip foreman frank friend gene general ghost girl
    glory grace grant green guard guide gunner guy harmony holly honour hope hunter indigo informant
    infrared inspector ivy jack janitor jet joy judge june killer king lance leader lieutenant lily
    major man manager mark marshal mason master matt max may mechanic medic mercy miles monitor
    monster mutant nick nobody nurse officer operator orange page pat patience patrol pearl penny
    pilot pip police porter prefect prisoner private prudence ray red reed rich rob robot rose rusty
    saboteur sandy scientist scout secretary security sentry sergeant shadow sky sniper soldier
    someone spike spy staff storm stranger sue summer supervisor suspect target technician thief
    thing thug traitor trooper troubleshooter turret ultraviolet usher victim victor violet visitor
    voice wade waiter ward warden will witness woman worker yellow
    """.split()  # noqa: SIM905
)
_GOES_ON = re.compile(r"[\w\u2010\u2011\u2013-]|['\u2019]\w| #?[0-9]")
_NEXT_WORD = re.compile(r" (\w\w)")
_NUMBER = re.compile(r" #?[1-9][0-9]?$")


def named_aloud(markdown: str, everyone: Collection[Who], usage: str = "") -> set[Who]:
    """`usage` is more text by the same author. A word that it has in lower case is no name."""
    text = retyped(markdown).plain
    return {
        who
        for who in everyone
        if who.name in text and _is_named(who, text, [o for o in everyone if o != who], usage)
    }


def _is_named(who: Who, text: str, others: list[Who], usage: str) -> bool:
    stem = fold(_NUMBER.sub("", who.name))
    namesakes = [other for other in others if fold(_NUMBER.sub("", other.name)) == stem]
    if stem != fold(who.name) or any(not (who.sector and o.sector) for o in namesakes):
        return False  # One of a group.
    for other in others:
        if who.name in other.name and other not in namesakes:
            text = text.replace(other.name, "\n")
    for found in re.finditer(rf"(?<![\w\u2010\u2011-]){re.escape(who.name)}", text):
        suffix = SUFFIX.match(text, found.end())
        end = suffix.end() if suffix else found.end()
        if _GOES_ON.match(text, end):
            continue
        if suffix:
            written = text[found.start() : end]
            if _fits(written, who) and not any(_fits(written, other) for other in namesakes):
                return True
        elif not (_is_in_a_title(text, end) or namesakes) and _is_a_name(who, text, usage):
            return True
    return False


def _fits(written: str, who: Who) -> bool:
    """`Vic-B` will do for Vic-B-ZAP-4, but the disguise `Vic-R-ZAP` will not."""
    full = split_name(written)
    is_same = full.sector in ("", who.sector) and full.clone in (None, who.clone)
    return is_same and full.clearance == who.clearance


def _is_in_a_title(text: str, end: int) -> bool:
    """As in `Belle Street`."""
    following = _NEXT_WORD.match(text, end)
    return bool(following and following[1][0].isupper())


def _is_a_name(who: Who, text: str, usage: str) -> bool:
    """Whether the bare name can be nothing else, and is no part of a disguise."""
    colours = re.findall(rf"\b({'|'.join(CLEARANCES)}) {re.escape(who.name)}\b", text)
    in_full = re.finditer(rf"\b{re.escape(who.name)}", text)
    if set(colours) - {who.clearance} or any(SUFFIX.match(text, m.end()) for m in in_full):
        return False
    word = who.name.lower()
    return word not in _COMMON and not re.search(rf"\b{re.escape(word)}\b", f"{text}\n{usage}")
