"""The pages of `/help` that are for looking things up. Each fits a phone's screen."""

from collections import defaultdict
from typing import NamedTuple

WRITING = """\
- Type in our DM to tell the GM a secret, or reply to a message there. `/note` writes to anyone."""
PLAYERS_TOOLS = f"""\
- `/gear` uses, gives, hides, plants and steals things.
{WRITING}
- **Act**, under each of my cards, does all of this without commands."""
REPORTING = """\
- **Report treason**, on a message's Apps menu, accuses a teammate with their own words."""
GMS_TOOLS = """\
- `/say` speaks as anyone or shows a picture, with `to` in private. `/form` sends paperwork.
- `/screen` has **Jot** for your own notes, and clocks.
- **Report treason**, on a message's Apps menu, files it in its author's dossier.
- `/undo` takes back a mistake, `/game settings` has the house rules, and `/game check` tests \
Discord."""
CHARACTERS = """\
### Characters and gear
- `/character npc` makes a hidden NPC, or with `count` a group. `/character paste` makes one \
from your notes.
- The `actor` option acts as an NPC, a group or an absent player.
- `/character set` changes anything, and `/character harm` hurts or heals.
- `/character give` issues gear, concealed if you like. `/character search` finds it.
- `/scene` with `who` splits the party."""

_SHARED = {
    "missions": """\
### Missions
- `/mission file:` loads your notes as they are: Word, PDF, a web page or text. Only you see them.
- **Use a paragraph** reads out or whispers any of them, or makes orders, gear or an NPC of it.
- `/mission name:` loads one of mine. **Download** gives you its file, to copy from.
- `/mission new:True` draws one up, and **Redraw a part** changes what you dislike.
- Load it before the players join, and they choose among its characters.
- `/debrief` gives verdicts and closes the mission, keeping its secrets.""",
    "secrets": """\
### Who sees what
- Replies to your commands are for your eyes alone, except for `/dice`.
- The table sees names, conditions, public results and gear that is not concealed.
- Your sheet and your mail are yours and the GM's. The GM gets a copy of every note.
- On a phone a mistyped command goes out as chat, so type secrets in our DM, or after **Act**.
- Closed DMs lose nothing: read `/inbox`.""",
    "data": """\
### Your data
- `/mydata export` gives you what I hold that you may see.
- `/mydata delete` unlinks you from every game and blanks what you typed.
- I read what you type in our DM. I read no server chat, except a message that someone reports as \
treason. That copy is yours too.
- Ended games are deleted after 90 days. Whoever hosts this bot can read its database.""",
}


class SystemHelp(NamedTuple):
    """Two lines of the next step, and the topics that differ from system to system."""

    how_to_try: str = "Tell the GM what you try."
    what_arrives: str = "Secrets and notes reach your DMs, and `/inbox`."
    playing: str = f"### Playing\n{PLAYERS_TOOLS}"
    fighting: str = "### Fighting and accusing\nTell the GM what you do."
    gm: str = f"### Running a scene\n{GMS_TOOLS}"
    characters: str = CHARACTERS


BY_SYSTEM: defaultdict[str, SystemHelp] = defaultdict(SystemHelp)
"""Each system's cards add their own."""


def topic_text(topic: str, system: str) -> str:
    return _SHARED.get(topic) or BY_SYSTEM[system]._asdict()[topic]
