"""Receipts, refusals, and other replies that are not about play."""

from msgspec.structs import replace

from bot.cards.card import AMBER, IN_PLACE, NEW_MESSAGE, Button, Card, File, card, fullest, render
from bot.cards.text import clip, commas, dotted, plain, small
from bot.errands import ChooseGame, Download, GameList
from rules.dice import DiceRolled, Term
from rules.pack.writer import write_pack
from rules.replies import Receipt
from rules.table.configuring import SettingsPage
from rules.table.lifecycle import UseGame
from rules.table.mail import Inbox
from rules.table.packs import ApplyPack, CurrentPack, PackPreview


def _offers(receipt: Receipt) -> list[Button]:
    return [
        Button(offer.label, offer.action, origin=IN_PLACE if offer.in_place else NEW_MESSAGE)
        for offer in receipt.offers
    ]


@render.register
def _receipt(receipt: Receipt) -> Card:
    return card(plain(receipt.text), _offers(receipt), colour=None)


def refused(receipt: Receipt) -> Card:
    return card(f"⚠️ {plain(receipt.text)}", _offers(receipt), colour=AMBER)


def footer(title: str, channel: int | None, *, can_switch: bool, dms_closed: bool) -> list[Card]:
    """Under a command's reply: which game it went to, when that is not obvious."""
    where = dotted(plain(title), f"<#{channel}>" if channel else "")
    closed = "I cannot DM you, so your private messages wait in /inbox." if dms_closed else ""
    buttons = [Button("Switch game", ChooseGame())] * can_switch + [
        Button("Inbox", Inbox())
    ] * dms_closed
    shown = card(small(f"Game: {where}" if where else ""), small(closed), buttons, colour=None)
    return [shown] if shown.parts else []


@render.register
def _games(games: GameList) -> Card:
    buttons = [
        Button(title, UseGame(), origin=IN_PLACE, game=game) for game, title in games.titles.items()
    ]
    return card("Which game should your commands in DMs go to?", buttons, colour=None)


@render.register
def _download(download: Download) -> Card:
    files = tuple(File(*item) for item in download.files.items())
    return replace(card(plain(download.text)), files=files)


def _term(term: Term) -> str:
    dice = f"{len(term.values)}d{term.sides} ({', '.join(map(str, term.values))})"
    return f"{'-' if term.sign < 0 else '+'} {dice if term.sides else term.values[0]}"


@render.register
def _dice(rolled: DiceRolled) -> Card:
    working = " ".join(map(_term, rolled.terms)).removeprefix("+ ")
    return card(f"🎲 **{rolled.total}** = {working}", colour=None)


@render.register
def _settings(page: SettingsPage) -> Card:
    lines = [
        f"**{line.name}**: {line.value}\n"
        + small(f"{line.meaning}{f' ({commas(line.choices)})' if line.choices else ''}")
        for line in page.lines
    ]
    return card("### Settings", *lines, "Change one with `/game settings name: value:`.")


@render.register
def _current_pack(current: CurrentPack) -> Card:
    text = "This game's content. Edit it in any text editor, then upload it with /game pack."
    return _download(Download(text, {"pack.toml": write_pack(current.pack).encode()}))


@render.register
def _pack_preview(preview: PackPreview) -> Card:
    def version(most: int) -> Card:
        lines = []
        for change in preview.changes:
            kinds = {"Add": change.added, "Change": change.changed, "Remove": change.removed}
            totals = ", ".join(
                f"{kind.lower()} {len(items)}" for kind, items in kinds.items() if items
            )
            lines.append(f"**{plain(change.part)}**: {totals}")
            items = [f"{kind} {plain(clip(item, 120))}" for kind in kinds for item in kinds[kind]]
            lines += map(small, items[:most])
            lines.append(small(f"and {len(items) - most} more" if 0 < most < len(items) else ""))
        apply = Button(
            "Confirm: apply", ApplyPack(preview.digest, preview.base), "primary", IN_PLACE
        )
        return card(
            "### This pack would change", *lines, "Nothing is applied until you confirm.", [apply]
        )

    return fullest(map(version, (12, 4, 1, 0)))
