"""The practice table's tour: who presses what, and how to tell that they have."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from bot.simulated.room import Person, Shown

Seats = Mapping[str, Person]
Check = Callable[[Seats], bool]


class Step(NamedTuple):
    seat: str
    text: str
    done: Check
    page: str = ""
    """The page of the mission to put before the GM first."""


def _any_says(messages: list[Shown], *words: str) -> bool:
    return any(each in shown.text for shown in messages for each in words)


def _posted(*words: str) -> Check:
    return lambda seats: _any_says(seats["GM"].room.public, *words)


def _told(seat: str, *words: str) -> Check:
    return lambda seats: _any_says([*seats[seat].sees, *seats[seat].dms], *words)


def _gm_is_offered(button: str) -> Check:
    return lambda seats: any(button in dm.buttons for dm in seats["GM"].dms)


def _on_the_table(button: str) -> Check:
    return lambda seats: any(button in shown.buttons for shown in seats["GM"].room.public)


def _no_longer(check: Check) -> Check:
    return lambda seats: not check(seats)


_OPENING = (
    Step(
        "GM",
        "You hold all four seats, and nothing here will hurry you. Above is the first page of a "
        "mission, which only the GM sees. Press **Send all orders** on it.",
        _told("Lea", "Secret orders"),
    ),
    Step(
        "GM",
        "Each player now has a secret goal. Scroll up to the top of the first scene, and press "
        "the blue **Begin scene** to set the place and post its opening.",
        _posted("Briefing Room 2"),
        page="Scene 1",
    ),
    Step(
        "Lea",
        "Lea sees the scene, her own orders above it, and none of the GM's notes. Press **Note**, "
        "and ask the GM whether she can pocket the broken pencil.",
        _gm_is_offered("Yes"),
    ),
    Step(
        "GM",
        "The note came by DM. On this page DMs appear in the channel, marked 📬. "
        "Answer it with **Yes** or **No**.",
        _no_longer(_gm_is_offered("Yes")),
    ),
    Step(
        "GM",
        "We skip ahead to the box itself. Scroll up, and press **Begin scene**.",
        _posted("ASK Sector cafeteria\nScene"),
        page="Scene 3",
    ),
)
_XP = (
    Step(
        "Lea",
        "Lea tries to unbolt the box. Press **Act**, then **Roll**, and pick Hardware.",
        _posted(" rolls "),
    ),
    Step(
        "Moe",
        "Moe would like her to fail. Press **Hinder -3**: nobody but the GM will know who paid.",
        lambda seats: (
            _told("Moe", "Hindering", "Helping")(seats) or not _on_the_table("Hinder -3")(seats)
        ),
    ),
    Step(
        "Moe",
        "At a real table the die falls after ten seconds. Here, press **Skip the wait**.",
        _no_longer(_on_the_table("Hinder -3")),
    ),
    Step(
        "Moe",
        "The table learns the result, and not why. Now for treason: press **Act**, then "
        "**Mutation**, and charm the old man off his stool.",
        _gm_is_offered("It works"),
    ),
    Step(
        "GM",
        "Two DMs: Lea's die with Moe's bid, and Moe's mutation with whether a camera saw it. "
        "The table saw nothing. Press **It works** or **It fails**.",
        _no_longer(_gm_is_offered("It works")),
    ),
)
_214 = (
    Step(
        "Lea",
        "Lea tries to unbolt the box. Press **Act**, then **Challenge**. Say what she attempts, "
        "and commit one card.",
        _posted("takes a challenge"),
    ),
    Step(
        "GM",
        "Only the GM's DM names the card, and it can be vetoed there. Press **Roll now**. "
        "Two dice must make exactly 7.",
        _no_longer(_on_the_table("Roll now (GM)")),
    ),
    Step(
        "Moe",
        "The dice fell short. Press **Help: Power** on the challenge. Whoever makes the 7 wins "
        "a benny, or evidence against the friend they helped.",
        lambda seats: (
            any(reply.message.ephemeral and "⚠️" in reply.text for reply in seats["Moe"].sees)
            or not _on_the_table("Help: Power")(seats)
        ),
    ),
    Step(
        "Moe",
        "The gap is too wide for Moe alone. Let Lea fail: press **Skip the wait** until the "
        "challenge is over.",
        lambda seats: not any(_on_the_table(way)(seats) for way in ("Help: Power", "Pay: Power")),
    ),
    Step(
        "Moe",
        "That settles the challenge. Now for the blame: press **Act**, then **Accuse**, and "
        "charge Lea with something.",
        _posted(" accuses "),
    ),
)
STEPS: dict[str, tuple[Step, ...]] = {"xp": _OPENING + _XP, "214": _OPENING + _214}
