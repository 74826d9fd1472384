"""Writes docs/commands.md from the bot's own command tree."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.simulated.room import open_room
from rules.table.configuring import SETTINGS
from tests.secrecy.commands import commands_of

PAGE = Path(__file__).parents[2] / "docs/commands.md"
_INTRODUCTION = """\
# Commands

`make commands` writes this page from the bot's command tree. `[x]` is optional.

Names of characters, skills, weapons and places autocomplete. Typed out, they may be in any letter
case, without accents or the `-R-ZAP-1`, a unique prefix, or an @mention.
"""


def _section(command):
    usage = "".join(f" {o.name}" if o.required else f" [{o.name}]" for o in command.parameters)
    lines = [f"### `/{command.qualified_name}{usage}`", "", command.description, ""]
    for option in command.parameters:
        choices = f" ({', '.join(str(c.value) for c in option.choices)})" if option.choices else ""
        lines.append(f"- `{option.name}`: {option.description}{choices}")
    return "\n".join(lines).rstrip() + "\n"


def reference(bot):
    commands = sorted(commands_of(bot), key=lambda command: command.qualified_name)
    parts = [_INTRODUCTION]
    for title, for_gm in (("For anyone", False), ("For the GM", True)):
        parts.append(f"## {title}\n")
        parts += [_section(c) for c in commands if c.description.startswith("GM: ") == for_gm]
    rows = [
        f"| `{name}` | {s.meaning} | {', '.join(s.choices) or s.takes} |"
        for name, s in SETTINGS.items()
    ]
    heading = "## Settings\n\nWhere there is a list, its first value is the default.\n"
    return "\n".join([*parts, heading, "| Name | Meaning | Values |", "|---|---|---|", *rows, ""])


async def main():
    with TemporaryDirectory() as folder:
        async with open_room(Path(folder, "games.sqlite3")) as room:
            return reference(room.bot)


if __name__ == "__main__":
    PAGE.write_text(asyncio.run(main()), encoding="utf-8")
