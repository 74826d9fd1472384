"""The pages of `/help` that are for looking things up. Each fits a phone's screen."""

_PLAYERS_TOOLS = """\
- `/gear` uses, gives, hides, plants, steals and requisitions things.
- `/note` writes to the GM, The Computer, your society or anyone else. `/inbox` keeps your mail.
- `/sheet` and each scene's **Act** button do all of this without typing."""
_REPORTING = """\
- **Report treason**, on a message's Apps menu, accuses a teammate with their own words."""
_GMS_TOOLS = """\
- `/say` speaks as The Computer or shows a picture.
- `/note` writes to a player, a society or a service group. `/form` sends paperwork.
- **Report treason**, on a message's Apps menu, files it in its author's dossier.
- `/undo` takes back a mistake, and `/game settings` has the house rules."""
_CHARACTERS = """\
### Characters and gear
- `/character npc` makes a hidden NPC, or with `count` a group. `/character paste` makes one \
from your notes.
- The `actor` option acts as an NPC, a group or an absent player.
- `/character set` changes anything, and `/character harm` hurts or heals.
- `/character give` issues gear, concealed if you like. `/character search` finds it.
- `/scene` with `who` splits the party."""

_BY_SYSTEM = {
    ("playing", "xp"): f"""\
### Playing Paranoia XP
- `/roll` a skill. A low d20 succeeds, and only the GM sees it.
- While a roll waits, **Help** or **Hinder** it with Perversity points. No player learns who did.
- `/power` uses your mutation. The table sees nothing, but a camera might.
{_PLAYERS_TOOLS}""",
    ("playing", "214"): f"""\
### Playing the 214 System
- `/challenge` rolls 2d6, and only a 7 succeeds. Each card that you commit moves it one step, \
then sits out a challenge.
- Short? Teammates may **Help** at 1 Power or 2 Access a step. Then you may **Pay** at 2 Power \
or 1 Access.
- Whoever makes the 7 gets a **Benny** or, as a helper, **Evidence** of a card that you used.
{_PLAYERS_TOOLS}""",
    ("fighting", "xp"): f"""\
### Fighting and accusing
- `/attack` uses what you carry. Harm runs Snafued, Wounded, Maimed, Down, Killed, Vaporized, \
and does not add up. A grenade takes several targets, with commas.
- `/accuse` goes to the GM first. Punishment runs Probation, Censure, Medication, Brainscrub, \
Termination, Erasure.
{_REPORTING}
- In a round everyone seals an action and all land at once. Seal secret actions and bids first.
- You have six clones, and keep your Perversity through all of them.""",
    ("fighting", "214"): f"""\
### Fighting and accusing
- `/attack` and `/accuse` are challenges with a target. On a success the GM picks the cost.
- Evidence that you hold can be presented with `/accuse`.
- A benny that takes someone's last Power may make them fall.
{_REPORTING}
- In a round everyone seals a challenge, rolls together and shares one help stage.""",
    ("gm", "xp"): f"""\
### Running a scene
- `/scene` sets a place and how closely it is watched. `/award` rewards treachery.
- `/call` asks for checks, and `/witness` checks treason that needs no roll.
- `/round` runs a firefight. **All fire** acts for your NPCs.
{_GMS_TOOLS}""",
    ("gm", "214"): f"""\
### Running a scene
- `/scene` sets a place, and `/call` asks for a challenge and names the stakes.
- Each challenge reaches your DMs before the dice: set stakes or veto a card.
- `/round` has everyone seal a challenge. `/award` adds to a pool.
{_GMS_TOOLS}""",
    ("characters", "xp"): f"""\
{_CHARACTERS}
- `/attack` with any name as `actor` and a code such as S3K is a hazard.""",
    ("characters", "214"): _CHARACTERS,
}
_SHARED = {
    "missions": """\
### Missions
- `/mission file:` loads your notes, from a text file. `#` begins a page, and `>` marks text to \
read aloud. The rest is for you alone.
- `/mission name:` loads one of mine. **Download** gives you its file, to copy from.
- `/mission new:True` draws one up, and **Redraw a part** changes what you dislike.
- Load it before the players join, and they choose among its characters.
- `/debrief` gives verdicts and closes the mission, keeping its secrets.""",
    "secrets": """\
### Who sees what
- Replies to your commands are for your eyes alone, except for `/dice`.
- The table sees names, conditions, public results and gear that is not concealed.
- Your sheet and your mail are yours and the GM's. The GM gets a copy of every note.
- On a phone a mistyped command goes out as chat, so put secrets in forms: `/note`, or **Act**.
- Closed DMs lose nothing: read `/inbox`.""",
    "data": """\
### Your data
- `/mydata export` gives you what I hold that you may see.
- `/mydata delete` unlinks you from every game and blanks what you typed.
- I read no chat, except a message that someone reports as treason. That copy is yours too.
- Ended games are deleted after 90 days. Whoever hosts this bot can read its database.""",
}


def topic_text(topic: str, system: str) -> str:
    return _SHARED.get(topic) or _BY_SYSTEM[topic, system]
