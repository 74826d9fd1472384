"""Cards about a game as a whole."""

from bot.cards.card import AMBER, COMPUTER, IN_PLACE, Button, Card, Menu, card, render
from bot.cards.text import deadline, ids, labelled, names, plain, said, small, when
from bot.errands import AskToDeleteGame, StoredGames
from rules.admin.clock import Reminder
from rules.admin.lifecycle import End, GameEnded, GameOpened, GamePaused
from rules.admin.privacy import MissionDeleted
from rules.admin.settings import SettingForm, SettingsPage
from rules.admin.undo import Correction, PrivateCorrection
from rules.base.text import clip
from rules.seats.joining import Join
from rules.views.help import Help

_OPENINGS = {
    "started": "Troubleshooters are required. Volunteering is mandatory.",
    "moved": "The game has moved here. It has always been here.",
    "imported": "This game was imported, and is paused. Press Join to claim your character.",
}
_AFTER_A_DELETION: dict[bool | None, str] = {
    True: "It was the one in play, so no mission is loaded now. Give `/mission` a file, such as "
    "a copy that you downloaded. With no file, it draws a new mission.",
    False: "It was not in play: it had been put away, and now cannot be brought back.",
}


@render.register
def _opened(event: GameOpened) -> Card:
    return card(
        f"## {plain(event.system)}",
        f"Your GM is **{said(event.gm)}**. {_OPENINGS[event.how]}",
        [Button("Join", Join(), "good"), Button("How to play", Help())],
        push=f"{plain(event.system)}: a game is open here",
        colour=COMPUTER,
    )


@render.register
def _ended(event: GameEnded) -> Card:
    by = f"**{said(event.by_manager)}**, a server manager, ended it." if event.by_manager else ""
    return card("### The game has ended", by, small("You enjoyed it."), colour=COMPUTER)


@render.register
def _paused(_: GamePaused) -> Card:
    return card(
        "⏸️ **The game is paused.** Deadlines wait, and so will The Computer.", colour=COMPUTER
    )


@render.register
def _reminder(event: Reminder) -> Card:
    what = "The round closes" if event.is_round else "The wait for a roll ends"
    return card(
        f"⏰ {deadline(what, event.closes_at)}",
        labelled("Waiting for", names(event.awaited)),
        push=f"Reminder: {what.lower()} soon",
        awaits=ids(event.awaited),
    )


@render.register
def _correction(event: Correction) -> Card:
    deeds = "; ".join(map(plain, event.deeds))
    return card(
        f"↩️ **Correction.** The GM has undone {deeds}.", small("It never happened."), colour=AMBER
    )


@render.register
def _private_correction(_: PrivateCorrection) -> Card:
    return card(
        "↩️ The GM has undone something that concerned you in private. "
        "`/sheet` shows where you stand.",
        colour=AMBER,
    )


@render.register
def _mission_deleted(event: MissionDeleted) -> Card:
    return card(
        "A former GM has deleted their data, and with it a mission that they wrote or edited.",
        _AFTER_A_DELETION.get(event.was_in_play),
        small("Characters stay."),
        colour=AMBER,
    )


@render.register
def _settings(page: SettingsPage) -> Card:
    lines = [f"**{line.name}**: {line.value}\n{small(line.meaning)}" for line in page.lines]
    choices = [Button(f"{line.name}: {line.value}", SettingForm(line.name)) for line in page.lines]
    return card("### Settings", "\n\n".join(lines), Menu("Change a setting…", choices))


@render.register
def _stored_games(stored: StoredGames) -> Card:
    lines, buttons = [], []
    for number, game in enumerate(stored.games, start=1):
        state = f"ended {when(game.ended_at)}" if game.ended_at else "still running"
        lines.append(f"**{number}.** {plain(clip(game.title, 100))}, run by {plain(game.gm)}")
        lines.append(small(f"Up to {game.megabytes:,} MB · {state}"))
        verb, action = ("Delete", AskToDeleteGame()) if game.ended_at else ("End", End())
        buttons.append(Button(f"{verb} {number}", action, origin=IN_PLACE, game=game.game))
    more = "There are more, which appear as these go." if stored.more else ""
    return card(
        "### Delete a game",
        *lines,
        small(f"A game must end first. You are asked to confirm. {more}".strip()),
        buttons,
        colour=None,
    )
