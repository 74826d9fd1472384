"""Asides that begin with a label or a lead-in, and run to the end of the passage.

They are told by their shape. The English words here only ever add a doubt, or show that what looks
like a label is the beginning of a sentence.
"""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from rules.reading.audiences.model import Shape
from rules.reading.names import fold

# English words that set text aside for the GM, as parts of patterns. Shapes do the rest.
GM = r"[gd]m"
GM_ELSEWHERE = r"(?:keeper|referee|warden)"
"""What other games call the GM."""
ROLE = rf"(?:{GM}|{GM_ELSEWHERE}|game ?master|dungeon master|narrator)"
ASIDE = r"(?:notes?|secrets?|truth|tips?|spoilers?)"
WHOSE = r"(?:['\u2019]?s)?"
KIND = r"[ -](?:notes?|only|tips?|eyes only|secrets?|info)"
"""As in `GM only`."""

BOLD, ITALIC = 2, 1

_COLON = re.compile(r"(?<![0-9]):(?!//)|:(?![0-9/])|\uff1a")
_BEFORE_A_LABEL = re.compile(
    r"\A.*(?:\n|[.!?…;|·/)\]][\"\u201d\u2019»]? "
    r"|[\u3002\uff01\uff1f]| [-\u2013] |\u2014|(?=[(\[][^)\]]*$))",
    re.DOTALL,
)
_LOOK_BACK, _LONGEST_SPEECH = 60, 600
_WORDS_IN_A_LABEL, _WORDS_IN_A_LEAD_IN = 5, 8
_CONFIDING = re.compile(rf"(?i)\b({ROLE}|{ASIDE}|players?|ooc)\b")
_INITIALS = re.compile(r"(?<![\w&-])(?!XP)[^\W\d_]{2}(?![\w&])")
_CLEARANCE = re.compile(r"\b(?:IR|UV)\b")
_A_SENTENCE = re.compile(
    r"(?i)(i|you|he|she|it|we|they|there|here|this|that|these|those|a|an|the|my|your|his|her|its"
    r"|our|their|and|but|so|be|some\w+|every\w+|one|each)\b\S* \S"
    r"|(then|now|next|finally|at last)\b|\w+ (this|that)\b"
)
_STILL_A_LABEL = re.compile(
    r"(?i)^(the|your|his|her|their) (real|truth|secret|twist|catch)|^notes? |\b[gd]m\b|eyes only"
)
_IN_SPEECH = re.compile(
    r'(?:[^"]*"[^"]*")*[^"]*"[^"]*|.*[\u201c\u201e\u00ab][^\u201c\u201d\u00bb]*'
)
SPEECH = re.compile(r"\s*[\"'\u201c\u201e\u2018«»\u300c\u300e]")
_MENTION = re.compile(
    rf"(?im)\b{GM}{WHOSE}{KIND}\b|\bnotes? (?:to|for) (?:the )?(?:{ROLE}|self)\b"
    rf"|[(\[][^()\[\]\n]{{0,40}}\b{GM}\b|(?:^|[.!?] )\W{{0,4}}{GM} ?[-\u2013\u2014;,.]"
    rf"|^\W{{0,4}}(?:{ASIDE}|{ROLE}{WHOSE}{KIND})(?:\.|$| [-\u2013\u2014] )"
    r"|\b(?:do not|don['\u2019]t) (?:read (?:this|aloud|out)|tell the players)\b"
    r"|\bfor one player\b|\N{LOCK}|(?-i:\b(?:PCs|NPCs?|PN?Js?|NSCs?)\b)"
)
_BRACKETED_SENTENCE = re.compile(
    r"(?m)(?:^|(?<=[.!?…] )|(?<=[.!?…][\"\u201d»] ))"
    r"[(\[](?=[^\W\d][^()\[\] ]* [^()\[\] ]+ )[^()\[\]]{1,600}[)\]]"
)

IsSpeaker = Callable[[str], object]
_IN_MID_SENTENCE = re.compile(r"(?<=[^\W\dA-Z] )[^\W\d]{3,}\b(?! ?:)")


class Label(NamedTuple):
    start: int
    end: int
    """After its colon."""
    words: str
    is_aside: bool

    @property
    def may_be_a_name(self) -> bool:
        is_name = self.words[:1].isupper() and " " not in self.words
        return self.is_aside and is_name and not is_confiding(self.words)


def has_initials(words: str) -> bool:
    """`SL` and `MJ` are what `GM` is in English."""
    is_shouted = words.isupper() and len(words) > len("GM:")
    return not is_shouted and any(word.isupper() for word in _INITIALS.findall(words))


def is_confiding(words: str) -> bool:
    return bool(_CONFIDING.search(words)) or has_initials(words)


def _is_the_computer(words: str) -> bool:
    return fold(words) in ("computer", "the computer", "friend computer")


def proper_names(text: str) -> set[str]:
    """Words that have a capital in the middle of several sentences."""
    words = Counter(word for word in _IN_MID_SENTENCE.findall(text) if word[0].isupper())
    return {word for word, times in words.items() if times > 1 and not is_confiding(word)}


def bracketed_sentences(text: str) -> Iterator[tuple[int, int]]:
    """Of three words or more, and no part of the sentence before."""
    return (found.span() for found in _BRACKETED_SENTENCE.finditer(text) if ":" not in found[0])


def confidences(text: str) -> Iterator[int]:
    """Where each label such as `Keeper:` or `SL:` begins."""
    labels = labels_in(text, bytes(len(text)))
    for label in (each for each in labels if each.is_aside):
        if is_confiding(_CLEARANCE.sub("", label.words)):
            yield label.start


def labels_in(text: str, emphasis: bytes) -> Iterator[Label]:
    """The words before each colon, from the beginning of their sentence."""
    for colon in _COLON.finditer(text):
        start, is_set_off = _start_of_label(text, emphasis, *colon.span())
        words = re.sub(r"^\W+", "", text[start : colon.start()]).strip()
        if re.search(r"[^\W\d]", words):
            after = text[colon.end() : colon.end() + _LOOK_BACK].strip()
            line = text[max(0, colon.start() - _LONGEST_SPEECH) : colon.start()].rpartition("\n")[2]
            in_a_letter = start and emphasis[start - 1] and re.match(r"[a-z]+\.", after)
            is_quoted = bool(_IN_SPEECH.fullmatch(line) or in_a_letter)
            is_aside = _is_aside(words, after, is_set_off=is_set_off, is_quoted=is_quoted)
            yield Label(start, colon.end(), words, is_aside)


def _start_of_label(text: str, emphasis: bytes, colon: int, end: int) -> tuple[int, bool]:
    """Also whether bold or italic type sets it off from what follows."""
    first = max(0, colon - _LOOK_BACK)
    boundary = _BEFORE_A_LABEL.match(text[first:colon])
    start = first + (boundary.end() if boundary else 0)
    styled = colon - len(emphasis[start:colon].rpartition(b"\0")[2])
    stands_out = styled < colon and emphasis[end + 1 : end + 2] != emphasis[colon - 1 : colon]
    if stands_out and (emphasis[colon] or not re.search(r"\w", text[start:styled])):
        return styled, True
    last = re.search(r"(?<=, )\w+ ?$|(?<= )[A-Z][\w-]* ?$", text[start:colon])
    return start + (last.start() if last and _CONFIDING.search(last[0]) else 0), False


def _is_aside(words: str, after: str, *, is_set_off: bool, is_quoted: bool) -> bool:
    count = len(words.split())
    if not after or count > _WORDS_IN_A_LEAD_IN:
        return False
    if _A_SENTENCE.match(words) and not is_set_off:
        return bool(_STILL_A_LABEL.search(words))
    is_a_sign = re.split("[.!?\n]", after)[0].isupper() and words.isupper()
    is_plain = is_quoted or SPEECH.match(after) or is_a_sign or count > _WORDS_IN_A_LABEL
    return is_confiding(words) or is_set_off or not is_plain


def _lead_in(text: str, emphasis: bytes, start: int, end: int) -> str:
    """The bold or italic words that set this line off, if they are no part of its sentence."""
    first = re.search(r"\w", text[start : min(end, start + 5)])
    at = start + first.start() if first else end
    if at == end or not emphasis[at] or SPEECH.match(text, start):
        return ""
    style, styles = emphasis[at], emphasis[at : min(end, at + 2 * _LOOK_BACK)]
    size = next((n for n, each in enumerate(styles) if each & style != style), len(styles))
    words, rest = text[at : at + size].strip(), text[at + size : end][:_LOOK_BACK].strip()
    if not text[at + size : at + size + _LOOK_BACK].strip():
        return ""
    if len(words.split()) > _WORDS_IN_A_LEAD_IN:
        return ""
    if _CONFIDING.search(words) and (rest or style & BOLD):
        return words
    if words.endswith(("!", "?", "…", "...", ",", '"', "\u201d")):
        return ""
    if not rest:
        return words if style & BOLD or words.endswith(":") else ""
    goes_on = words[-1].isalnum() and (rest[0].islower() or rest[0] in ",'\u2019!?")
    return "" if goes_on else words


def running_signs(
    text: str, emphasis: bytes, is_speaker: IsSpeaker, is_proper_name: IsSpeaker
) -> Iterator[tuple[int, Shape, str]]:
    """Where each begins, and its words. `text` is one passage, with a line for each sentence."""

    def is_known(words: str, start: int) -> bool:
        """Notes that list no people still name them, and put their speech in quotation marks."""
        name = words.rstrip(":.\u2013\u2014- ")
        speech = SPEECH.match(text[start : start + 2 * _LOOK_BACK].partition(f"{name}:")[2])
        return _is_the_computer(name) or bool(is_speaker(name) or (speech and is_proper_name(name)))

    led = set()
    for line in re.finditer(r"\S.*", text) if any(emphasis) else ():
        if (words := _lead_in(text, emphasis, *line.span())) and not is_known(words, line.start()):
            led.add(line.start())
            yield line.start(), "lead-in", words
    for label in labels_in(text, emphasis):
        if label.is_aside and label.start not in led and not is_known(label.words, label.start):
            led.add(label.start)
            yield label.start, "label", label.words
    labelled = sorted(led)
    for mention in _MENTION.finditer(text):
        start = text.rfind("\n", 0, mention.start()) + 1
        if bisect_left(labelled, start) == bisect_right(labelled, mention.end()):
            yield start, "mention", "GM"
            break
