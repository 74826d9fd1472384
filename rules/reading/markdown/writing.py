"""Lines written out in Discord's Markdown."""

import re
from collections.abc import Sequence

from rules.reading.markdown.inline import defused, escaped, markdown_of
from rules.reading.markdown.lines import LABEL, Line

WRAPPED_AT = range(55, 121)
_TASKS = {"\\[ \\] ": "☐ ", "\\[x\\] ": "☑ "}


def markdown_of_line(line: Line) -> str:
    if line.written is None:
        line.written = _written(line)
    return line.written


def _written(line: Line) -> str:
    if line.kind == "code":
        code = defused("".join(run.text for run in line.runs).rstrip())
        return re.sub("`(?=`)|`$", "`\u200b", code) or " "
    if line.heading:
        return f"**{escaped(line.text)}**" if line.block and line.text else ""
    markdown = markdown_of(line.runs)
    if line.bullet and markdown[:6] in _TASKS:
        return _TASKS[markdown[:6]] + markdown[6:]
    return markdown


def prefix_of(line: Line) -> str:
    indent = "  " * min(4, line.depth - bool(line.bullet))
    return indent + line.bullet if line.kind != "code" else ""


def markdown_of_lines(lines: Sequence[Line]) -> str:
    parts: list[str] = []
    before: Line | None = None
    wrapped = False
    for line in lines:
        fenced, markdown = before is not None and before.kind == "code", markdown_of_line(line)
        wrapped = not line.opens and (wrapped or line.glue is not None)
        if fenced != (line.kind == "code"):
            gap = "\n```\n" if before else "```\n"
        elif before is None:
            gap = ""
        elif not fenced and (line.glue is not None or (wrapped and _flows(before, line))):
            parts += [" " if line.glue is None else line.glue, markdown]
            before = line
            continue
        else:
            listed = line.bullet and (before.depth or before.kind == "header")
            gap = "\n\n" if (line.opens and not listed) or before.depth > line.depth == 0 else "\n"
        parts += [gap, prefix_of(line) if before else prefix_of(line).lstrip(), markdown]
        before = line
    text = defused("".join(parts))
    return f"{text}\n```" if before and before.kind == "code" else text


def _flows(before: Line, line: Line) -> bool:
    """Whether this line break looks like an editor's wrapping, and so is to be removed."""
    return len(before.text) in WRAPPED_AT and line.kind == "text" and not LABEL.match(line.text)
