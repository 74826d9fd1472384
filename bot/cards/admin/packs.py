"""A pack to edit, and what an uploaded one would change."""

from itertools import starmap

from msgspec.structs import replace

from bot.cards.card import IN_PLACE, Button, Card, Divider, File, card, fullest, render
from bot.cards.text import plain, small
from bot.errands import Download
from rules.admin.packs import ApplyPack, CurrentPack, PackPreview
from rules.base.text import clip
from rules.reading.pack_file.writer import PartChange, write_pack


@render.register
def _current_pack(current: CurrentPack) -> Card:
    text = "This game's content. Edit it in any text editor, then upload it with /game pack."
    return render(Download(text, {"pack.toml": write_pack(current.pack).encode()}))


def _lines(change: PartChange) -> list[str]:
    kinds = {"Add": change.added, "Change": change.changed, "Remove": change.removed}
    return [f"{kind} {item}" for kind in kinds for item in kinds[kind]]


def _summary(change: PartChange) -> str:
    counts = {"added": change.added, "changed": change.changed, "removed": change.removed}
    return ", ".join(f"{len(items):,} {kind}" for kind, items in counts.items() if items)


@render.register
def _pack_preview(preview: PackPreview) -> Card:
    parts = [(change, _lines(change)) for change in preview.changes]
    whole = "".join(f"[{change.part}]\n" + "\n".join(items) + "\n" for change, items in parts)

    def version(most: int, longest: int) -> Card:
        lines = []
        for change, items in parts:
            lines.append(f"**{plain(change.part)}**: {_summary(change)}")
            lines += (small(plain(clip(item, longest))) for item in items[:most])
            lines.append(small(f"and {len(items) - most} more" if 0 < most < len(items) else ""))
        cut = any(len(items) > most or max(map(len, items)) > longest for _, items in parts)
        apply = Button(
            "Confirm: apply", ApplyPack(preview.digest, preview.base), "primary", IN_PLACE
        )
        shown = card(
            "### This pack would change",
            *lines,
            Divider(),
            "The file lists every change in full." if cut else "",
            "Nothing is applied until you confirm.",
            [apply],
        )
        return replace(shown, files=(File("changes.txt", whole.encode()),)) if cut else shown

    return fullest(starmap(version, ((20, 400), (12, 120), (4, 120), (1, 120), (0, 0))))
