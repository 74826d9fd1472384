"""What `/help` says in a game of the 214 System."""

from bot.cards.views.help_topics import BY_SYSTEM, GMS_TOOLS, PLAYERS_TOOLS, REPORTING, SystemHelp

BY_SYSTEM["214"] = SystemHelp(
    how_to_try="`/challenge` rolls two dice for exactly 7, and your cards move them. If a teammate "
    "falls short, you may **Help**.",
    what_arrives="Challenges, bennies and notes reach your DMs, and `/inbox`.",
    playing=f"""\
### Playing the 214 System
- `/challenge` rolls 2d6, and only a 7 succeeds. Each card that you commit moves it one step, \
then sits out a challenge.
- Short? Teammates may **Help** at 1 Power or 2 Access a step. Then you may **Pay** at 2 Power \
or 1 Access.
- Whoever makes the 7 gets a **Benny** or, as a helper, **Evidence** of a card that you used.
{PLAYERS_TOOLS}""",
    fighting=f"""\
### Fighting and accusing
- `/attack` and `/accuse` are challenges with a target. On a success the GM picks the cost.
- Evidence that you hold can be presented with `/accuse`.
- A benny that takes someone's last Power may make them fall.
{REPORTING}
- In a round everyone seals a challenge, rolls together and shares one help stage.""",
    gm=f"""\
### Running a scene
- `/scene` sets a place, and `/call` asks for a challenge and names the stakes.
- Each challenge reaches your DMs before the dice: set stakes or veto a card.
- `/round` has everyone seal a challenge. **All fire** acts for your NPCs.
- `/award` adds to a pool.
{GMS_TOOLS}""",
)
