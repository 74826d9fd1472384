"""SimCord's page, steered so that it loses no action. Every private use of the page is here.

The page refuses an action that overlaps a move of the clock, and one made on a view that has since
been redrawn. So nothing happens by itself: the clock stands still, and all that the practice table
adds is done inside the browser's own action, before its one redraw.
"""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from simcord.components import walk_components
from simcord.preview import Preview
from simcord.preview._server import PreviewServer

from bot.simulated.room import Person, Room

_REDRAWN_ONCE = {"click", "select", "modal_submit", "run_command", "send_message", "viewer"}
_IDS_IN_A_MESSAGE = 1000
_PATIENCE = 12
"""Seconds for the bot to finish an action. SimCord sits through any timer shorter than this."""


@dataclass
class Move:
    """One action in the browser."""

    seat: Person
    """Whose view the page shows. Change it to change seats."""
    message: int | None = None
    """The message whose button or menu was used."""
    button: int | None = None
    """That button's number within its message."""
    chat: str = ""
    replying_to: int | None = None


class Host(Protocol):
    def intercept(self, move: Move) -> Callable[[], Awaitable[None]] | None:
        """What to do in its place, if this move is not for the bot."""

    async def follow(self, move: Move) -> dict[Person, int]:
        """Called after every move. Gives the message to scroll to, for each seat that has one."""


class _Server(PreviewServer):
    async def _static(self, request: Any) -> Any:
        """Opening a menu reloads every picture. If they shrink meanwhile, the menu shuts again."""
        response = await super()._static(request)
        if request.path == "/preview.css":
            response.text += ".gallery-image { height: 360px; object-fit: contain; }"
        return response


class BrowserPage(Preview):
    def __init__(self, room: Room, people: Sequence[Person], host: Host) -> None:
        """It opens as the first of `people`."""
        super().__init__(
            room.env,
            room.channel,
            tuple(person.member for person in people),
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-US",
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=0,
        )
        self._server = _Server(self)
        self._people = {person.member.id: person for person in people}
        self._host = host
        self._one_at_a_time = asyncio.Lock()
        self._moving = False
        self._menu_uses: Counter[int] = Counter()
        self._stop_the_clock()
        room.env.settle_timeout = _PATIENCE

    def _stop_the_clock(self) -> None:
        """SimCord also fires the bot's timers in real time, and holds up a click to await one."""
        for timer in self.env._work.callbacks:
            if timer.real_handle:
                timer.real_handle.cancel()

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with self._one_at_a_time:  # A second tab would be told that the first is busy.
            receipt = await super()._action(context_id, body)
            # After an action that ran out of time, SimCord refuses all others until a redraw.
            if any(page.status == "stale" for page in self._pages.values()):
                self._publish_message_pages()
            return receipt

    def _publish(self, page: Any, **why: Any) -> None:
        if not (self._moving and page.snapshot):
            super()._publish(page, **why)

    def _open_page(self, viewer_id: Any = None, target_id: Any = None) -> Any:
        """A reloaded page opens on the newest message, and not where the first one did."""
        newest = self._initial_target(self.viewers[0], self.channel.id)
        return super()._open_page(viewer_id, target_id or newest)

    def _prepare_action(self, page: Any, kind: str, body: Mapping[str, Any]) -> Any:
        simcords_plan = super()._prepare_action(page, kind, body)
        if kind not in _REDRAWN_ONCE:
            return simcords_plan
        move = Move(self._people[int(body.get("viewer_id", page.viewer.id))])
        move.chat = body.get("content", "")
        move.replying_to = int(body.get("reply_to_id") or 0) or None
        if kind in ("click", "select"):
            move.message = int(body["target_id"])
            move.button = int(body["control_key"].rpartition(":")[2])

        async def plan(action: Any, cursor: int) -> dict[str, Any]:
            self._moving = True
            if kind == "select" and move.message:
                self._menu_uses[move.message] += 1
            try:
                if instead := self._host.intercept(move):
                    await instead()
                    receipt = self._finish_action(page, action, "settled", cursor)
                else:
                    receipt = await simcords_plan(action, cursor)
                self._stop_the_clock()
                self._change_seats(page, move.seat)
                self._scroll(await self._host.follow(move))
            finally:
                self._moving = False
                self._stop_the_clock()
                self._renew_menus()
                self._advance_presentation_time()
                self._publish_message_pages()
            return receipt

        return plan

    def _renew_menus(self) -> None:
        """The page remembers a menu's choice by its id, and will not send that choice again."""
        stored = self.env.backend.messages[self.channel.id]
        for message, uses in self._menu_uses.items():
            for part in walk_components(stored[message].components if message in stored else []):
                if "options" in part:
                    part["id"] = part["id"] % _IDS_IN_A_MESSAGE + uses * _IDS_IN_A_MESSAGE

    def _change_seats(self, page: Any, seat: Person) -> None:
        if page.viewer is not seat.member:
            self._clear_page_assets(page)
            page.viewer, page.modal, page.modal_handle = seat.member, None, None
            page.generation += 1

    def _scroll(self, newest: Mapping[Person, int]) -> None:
        for page in self._pages.values():
            if target := newest.get(self._people[page.viewer.id]):
                page.target_id, page.window_end_id = target, None

    def _publish_message_pages(self, *, reason: str = "action") -> None:
        """SimCord also keeps a page for screenshots, which would double the time of a redraw."""
        for page in tuple(self._pages.values()):
            if page is not self._python:
                self._publish(page, reason=reason)
