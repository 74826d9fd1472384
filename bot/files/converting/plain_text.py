"""A document's words, written so that the reader of missions takes none of them for syntax."""

import re

_SYNTAX = re.compile(
    r"[\\*_~`|\[\]<]|&(?=#?\w+;)|(?<=%)%|(?<=\{)[{%:.#]|(?<=\})\}|(?<= )\^|(?<= )#(?=#*\s*$)"
)
_START = re.compile(r"^\s*(?:([#>+=:-])|([0-9]{1,9})(?=[.)](?:\s|$))|(\\\[))")


def escaped(line: str) -> str:
    """One whole line. Marks that are words, such as `GM:`, keep their meaning."""
    return escaped_start(escaped_words(" ".join(line.split())))


def escaped_words(words: str) -> str:
    """Part of a line. Once the parts are joined, `escaped_start` finishes the job."""
    # With dashes, a comment stays on the page, and is in doubt in text for players.
    words = words.replace("<!--", "<!\u2013").replace("-->", "\u2013>")
    return _SYNTAX.sub(r"\\\g<0>", words)


def escaped_start(line: str) -> str:
    def defused(start: re.Match[str]) -> str:
        # Even after a backslash, a forum's `[quote]` would open a box to read aloud.
        return "&#91;" if start[3] else f"{start[2] or ''}\\{start[1] or ''}"

    return _START.sub(defused, line)
