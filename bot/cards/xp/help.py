"""What `/help` says in a game of XP."""

from bot.cards.views.help_topics import (
    BY_SYSTEM,
    CHARACTERS,
    GMS_TOOLS,
    PLAYERS_TOOLS,
    REPORTING,
    SystemHelp,
)

BY_SYSTEM["xp"] = SystemHelp(
    how_to_try="`/roll` tries a skill, and `/power` your mutation.\n"
    "- **Help** or **Hinder** anyone's roll: no player learns who did.",
    what_arrives="Dice, witnessed treason and notes reach your DMs, and `/inbox`.",
    playing=f"""\
### Playing Paranoia XP
- `/roll` a skill. A low d20 succeeds, and only the GM sees it.
- While a roll waits, **Help** or **Hinder** it with Perversity points. No player learns who did.
- `/power` uses your mutation. The table sees nothing, but a camera might.
- **Pay**, under **Act**, pays or bribes anyone, openly or in secret.
{PLAYERS_TOOLS}""",
    fighting=f"""\
### Fighting and accusing
- `/attack` uses what you carry. Harm runs Snafued, Wounded, Maimed, Down, Killed, Vaporized, \
and does not add up. A grenade takes several targets, with commas.
- `/accuse` goes to the GM first. Punishment runs Probation, Censure, Medication, Brainscrub, \
Termination, Erasure.
{REPORTING}
- In a round everyone seals an action and all land at once. Seal secret actions and bids first.
- You have six clones, and keep your Perversity through all of them.""",
    gm=f"""\
### Running a scene
- `/scene` sets a place and how closely it is watched. `/award` rewards treachery.
- `/call` asks for checks, and `/witness` checks treason that needs no roll.
- `/round` runs a firefight. **All fire** acts for your NPCs.
{GMS_TOOLS}""",
    characters=f"""\
{CHARACTERS}
- `/attack` with any name as `actor` and a code such as S3K is a hazard.""",
)
