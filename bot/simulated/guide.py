"""The card at the foot of the practice table: the tour's next step, the seats and the clock."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import NamedTuple

import discord

from bot.cards.text import plain
from bot.simulated import asides
from bot.simulated.browser_page import Move
from bot.simulated.room import Person, Room
from bot.simulated.teaching import turn_to
from bot.simulated.tour import Step
from rules.base.text import counted
from rules.base.values import SECOND

_GREEN = 0x2F9E44
_FIRST_BUTTON = 100
"""The component id of the card's first button."""
_SKIP = "Skip the wait"
_THE_BOX = "What you type here goes to your DM with the bot."
_FREE_PLAY = (
    "**The table is yours.** The GM's **Mission page** says what happens next. For a command, "
    "type its name alone, pick it from the list, and send it with the arrow. Try `/screen` as GM, "
    "or `/gear` as a player."
)


class Choice(NamedTuple):
    label: str
    do: Callable[[Move], Awaitable[None]]
    likely: bool = False


class Posted(NamedTuple):
    message: int
    text: str
    choices: list[Choice]


class Guide:
    def __init__(self, room: Room, people: Sequence[Person], steps: Sequence[Step]) -> None:
        self._room = room
        self._seats = {person.name: person for person in people}
        self._gm = self._seats["GM"]
        self._steps = steps
        self._place = 0
        self._dms = asides.DmCopies(people)
        self._posted: dict[Person, Posted] = {}
        self._warnings: dict[Person, str] = {}

    def intercept(self, move: Move) -> Callable[[], Awaitable[None]] | None:
        if move.chat.lstrip().startswith("/"):
            return partial(self._hold_back, move)
        if move.chat:
            return partial(self._type_in_dm, move)
        posted = self._posted[move.seat]
        if move.button and move.message == posted.message:
            return partial(posted.choices[move.button - _FIRST_BUTTON].do, move)
        return None

    async def follow(self, move: Move) -> dict[Person, int]:
        self._dms.catch_up()
        while self._step and self._step.is_over(self._seats):
            await self._next_step(move)
        self._dms.catch_up()
        self._dms.unread[move.seat] = 0
        waiting = await self._seconds_to_wait() is not None
        moved = {}
        for person in self._seats.values():
            text, choices = self._text(person, waiting=waiting), self._choices(person, waiting)
            if not self._can_stay(person, text, choices, move):
                moved[person] = self._post(person, text, choices)
        return moved

    @property
    def _step(self) -> Step | None:
        return self._steps[self._place] if self._place < len(self._steps) else None

    def _text(self, reader: Person, *, waiting: bool) -> str:
        lines, step = [self._warnings.pop(reader, "")], self._step
        if step is None:
            lines.append(_FREE_PLAY)
        else:
            elsewhere = f"Next, press **Sit as {step.seat}**."
            text = step.words(self._seats) if step.seat == reader.name else elsewhere
            lines.append(f"**Step {self._place + 1} of {len(self._steps)}.** {text}")
        clock = f" The clock stands still until you press {_SKIP}." if waiting else ""
        return "\n".join(filter(None, [*lines, f"-# You are {reader.name}. {_THE_BOX}{clock}"]))

    def _choices(self, reader: Person, waiting: bool) -> list[Choice]:
        step = self._step
        seats = [self._seats[step.seat]] if step else self._seats.values()
        choices = [
            Choice(self._seat_label(seat), partial(_sit_as, seat), likely=bool(step))
            for seat in seats
            if seat is not reader
        ]
        if waiting:
            likely = not choices and step is not None and _SKIP in step.text
            choices.append(Choice(_SKIP, self._skip_the_wait, likely))
        if step:
            choices += [Choice("Skip this step", self._next_step), Choice("End tour", self._end)]
        elif reader is self._gm:
            choices.append(Choice("Mission page", self._fetch_page))
        return choices

    def _seat_label(self, seat: Person) -> str:
        unread = self._dms.unread[seat]
        return f"Sit as {seat.name}" + (f" ({counted(unread, 'DM')})" if unread else "")

    def _can_stay(self, reader: Person, text: str, choices: list[Choice], move: Move) -> bool:
        """Only while they work on a card further up, which must not scroll away from them."""
        posted, seen = self._posted.get(reader), [shown.message.id for shown in reader.sees]
        return bool(
            posted
            and move.message in seen[:-2]
            and posted.message == seen[-1]
            and (posted.text, _labels(posted.choices)) == (text, _labels(choices))
        )

    def _post(self, reader: Person, text: str, choices: list[Choice]) -> int:
        if reader in self._posted:
            asides.remove(self._room, self._posted[reader].message)
        buttons: list[discord.ui.Button[discord.ui.LayoutView]] = [
            discord.ui.Button(
                label=choice.label,
                style=discord.ButtonStyle.primary if choice.likely else discord.ButtonStyle.grey,
                id=number,
            )
            for number, choice in enumerate(choices, _FIRST_BUTTON)
        ]
        card: discord.ui.Container[discord.ui.LayoutView] = discord.ui.Container(
            discord.ui.TextDisplay(text), discord.ui.ActionRow(*buttons), accent_colour=_GREEN
        )
        message = asides.show(reader, "🧭 Practice guide", [card.to_component_dict()])
        self._posted[reader] = Posted(message.id, text, choices)
        return message.id

    async def _seconds_to_wait(self) -> float | None:
        games = self._room.bot.games
        game = await games.peek(await games.in_channel(self._room.channel.id) or "")
        if not (game and game.play.timers and game.next_deadline):
            return None
        due = game.paused_for + min(timer.due for timer in game.play.timers.values())
        return max(0, due / SECOND - self._room.env.now().timestamp())

    async def _skip_the_wait(self, _: Move) -> None:
        await self._room.env.advance_time((await self._seconds_to_wait() or 0) + 1)

    async def _next_step(self, _: Move) -> None:
        self._place += 1
        if (step := self._step) and step.page and not step.is_over(self._seats):
            await turn_to(self._gm, step.page)

    async def _end(self, _: Move) -> None:
        self._place = len(self._steps)

    async def _fetch_page(self, _: Move) -> None:
        await self._gm.do("mission")

    async def _type_in_dm(self, move: Move) -> None:
        """With every seat yours there is nobody to chat with, so the box stands for the DM."""
        answered = self._dms.original(move.seat, move.replying_to)
        if move.replying_to and answered is None:
            self._warnings[move.seat] = (
                f"⚠️ Not sent, since only a 📬 DM takes a reply: {plain(move.chat[:300])}"
            )
        else:
            await move.seat.type(move.chat, answered)

    async def _hold_back(self, move: Move) -> None:
        self._warnings[move.seat] = (
            f"⚠️ Not sent, since a channel would show it to everyone: {plain(move.chat[:300])}\n"
            "Type only the command's name, pick it from the list, and then fill in its options."
        )


async def _sit_as(seat: Person, move: Move) -> None:
    move.seat = seat


def _labels(choices: list[Choice]) -> list[str]:
    return [choice.label for choice in choices]
