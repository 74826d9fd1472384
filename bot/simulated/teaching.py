"""The teaching mission, loaded and cast: where the demo and the practice table both begin."""

from bot.simulated.room import Person, Response

MISSION = "The Suggestion Box"
PLAYERS = ("Lea", "Moe", "Kay")
"""Each is named for the character of the mission that they claim."""


async def start_mission(gm: Person, players: list[Person], system: str) -> None:
    await gm.do("game start", system=system)
    await gm.do("mission", name=MISSION)
    for player in players:
        await player.do("join", name=player.name)


async def turn_to(gm: Person, heading: str) -> Response:
    """Fetch the page card, and pick from its contents the page whose heading begins so."""
    page = await gm.do("mission")
    labels = (option["label"] for part in page.shown.parts for option in part.get("options", ()))
    # At the practice table, another mission may have been loaded meanwhile.
    if found := next((label for label in labels if f". {heading}" in label), None):
        await gm.choose("Contents", found, page)
    return page
