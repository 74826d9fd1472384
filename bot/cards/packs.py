"""A pack to edit, and what an uploaded one would change."""

from bot.cards.card import IN_PLACE, Button, Card, Divider, card, fullest, render
from bot.cards.text import clip, counted, plain, small
from bot.errands import Download
from rules.pack.writer import write_pack
from rules.table.packs import ApplyPack, CurrentPack, PackPreview


@render.register
def _current_pack(current: CurrentPack) -> Card:
    text = "This game's content. Edit it in any text editor, then upload it with /game pack."
    return render(Download(text, {"pack.toml": write_pack(current.pack).encode()}))


@render.register
def _pack_preview(preview: PackPreview) -> Card:
    def version(most: int) -> Card:
        lines = []
        for change in preview.changes:
            kinds = {"Add": change.added, "Change": change.changed, "Remove": change.removed}
            items = [f"{kind} {plain(clip(item, 120))}" for kind in kinds for item in kinds[kind]]
            lines.append(f"**{plain(change.part)}**: {counted(len(items), 'change')}")
            lines += map(small, items[:most])
            lines.append(small(f"and {len(items) - most} more" if 0 < most < len(items) else ""))
        apply = Button(
            "Confirm: apply", ApplyPack(preview.digest, preview.base), "primary", IN_PLACE
        )
        return card(
            "### This pack would change",
            *lines,
            Divider(),
            "Nothing is applied until you confirm.",
            [apply],
        )

    return fullest(map(version, (12, 4, 1, 0)))
