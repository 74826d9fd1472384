"""Updating the page card in the GM's DMs after an action that was not one of its buttons."""

from msgspec.structs import replace

from rules.kernel.character import Character
from rules.kernel.game import Game, anyone_changed
from rules.kernel.jottings import Jotting, JottingsStruck
from rules.kernel.shelf import StoredShelf
from rules.kernel.turn import Turn
from rules.kernel.walking import blanked
from rules.missions.legacy.drafts import Mission
from rules.missions.play import backgrounds
from rules.missions.play.page_card import PageCard, look_at_page


def follow(before: Game, turn: Turn) -> None:
    if before.mission and before.mission != turn.game.mission:
        _close(turn, before.mission, Mission)
    if turn.new_shelf and (earlier := turn.recall(StoredShelf()).current):
        current = turn.new_shelf.current
        if current is None or current.card != earlier.card:
            _close(turn, earlier.card, PageCard)
    if turn.strike_from is not None:
        backgrounds.keep_through_undo(before, turn)
    if turn.strike_from is not None or _has_moved_on(before, turn) or _is_pencilled(before, turn):
        _redraw(turn)


def close_with_game(turn: Turn) -> None:
    if turn.game.mission:
        _close(turn, turn.game.mission, Mission)
    if run := turn.shelf.current:
        _close(turn, run.card, PageCard)


def _close(turn: Turn, card: str, kind: type[PageCard | Mission]) -> None:
    if shown := turn.find_report(card, kind):
        turn.report(blanked(replace(shown, over=True), turn.forgotten), card)


def _has_moved_on(before: Game, turn: Turn) -> bool:
    """Whether anything that the card's buttons depend on has changed. A roll changes none."""

    def shown(c: Character) -> object:
        state = turn.system.patron(c) if c.seat else (c.who, c.dead, c.hidden, c.away)
        return c.name, c.left, c.prepared, state

    was, now = ((play.scene, play.apart) for play in (before.play, turn.play))
    return was != now or anyone_changed(before, turn.game, shown)


def _is_pencilled(before: Game, turn: Turn) -> bool:
    was, now = ((g.clocks, g.clocks and g.paused_at) for g in (before, turn.game))
    return was != now or any(isinstance(e.event, Jotting | JottingsStruck) for e in turn.entries)


def _redraw(turn: Turn) -> None:
    if run := turn.shelf.current:
        page, shown = look_at_page(turn), turn.find_report(run.card, PageCard)
        if shown and turn.strike_from is None:
            shown = replace(shown, news=())  # It stays while it is the last thing done.
        if isinstance(page, PageCard) and page != shown:
            turn.report(page, run.card)
