"""A document's words, written so that the reader of missions takes none of them for syntax."""

import re

_SYNTAX = re.compile(
    r"[\\*_~`|\[\]<]|&(?=#?\w+;)|(?<=%)%|(?<=\{)[{%:.#]|(?<=\})\}|(?<= )\^|(?<= )#(?=#*\s*$)"
)
_START = re.compile(r"^\s*(?:([#>+=:-])|([0-9]{1,9})(?=[.)](?:\s|$))|(\\\[))")
_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u202a-\u202e\u2060\u2066-\u2069\u2e04\u2e05"
    r"\ud800-\udfff\ufeff]"
)


def visible(text: str) -> str:
    """The reader skips what cannot be seen, and would find a `>` behind it."""
    return _INVISIBLE.sub("", text).replace("\u2011", "-")


def escaped(line: str) -> str:
    """One whole line. Marks that are words, such as `GM:`, keep their meaning."""
    return escaped_start(escaped_words(" ".join(visible(line).split())))


def escaped_words(words: str) -> str:
    """Part of a line. Once the parts are joined, `escaped_start` finishes the job."""
    # With dashes, a comment stays on the page, and is in doubt in text for players.
    words = visible(words).replace("<!--", "<!\u2013").replace("-->", "\u2013>")
    return _SYNTAX.sub(r"\\\g<0>", words)


def escaped_start(line: str) -> str:
    def defused(start: re.Match[str]) -> str:
        # Even after a backslash, a forum's `[quote]` would open a box to read aloud.
        return "&#91;" if start[3] else f"{start[2] or ''}\\{start[1] or ''}"

    return _START.sub(defused, line)


def words_in(markdown: str) -> str:
    """Roughly: enough to tell a label, or that there are none."""
    return re.sub(r"(?<!\\)<[^<>]*>|[*~\x04]", "", markdown).strip("- \n")
