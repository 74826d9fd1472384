"""A mission's preview, its characters on offer, and what players are given from it."""

from msgspec.structs import replace

from bot.cards.card import (
    AMBER,
    COMPUTER,
    IN_PLACE,
    Button,
    Card,
    Divider,
    File,
    Image,
    card,
    fullest,
    render,
)
from bot.cards.characters.people import facts_line
from bot.cards.notes.notes import reply_button
from bot.cards.text import colour, name, plain, small
from rules.base.text import clip, counted
from rules.kernel.pictures import PicturesDropped
from rules.missions.play.dealing import CharacterDealt
from rules.missions.play.editing import DownloadMission
from rules.missions.play.page_card import Unreadable
from rules.missions.play.showing import PictureForGm, Presented, PresentedPrivately
from rules.missions.play.uploading import LoadMission, MissionPreview
from rules.notes.secret_orders import with_rival


def _confirmations(preview: MissionPreview) -> list[Button]:
    afresh = LoadMission(preview.ref, preview.over)
    if not preview.corrects:
        return [Button("Confirm: load", afresh, "primary", IN_PLACE)]
    correction = LoadMission(preview.ref, preview.over, as_correction=True)
    return [
        Button("Confirm: keep my place", correction, "primary", IN_PLACE),
        Button("Start it afresh", afresh, origin=IN_PLACE),
    ]


@render.register
def _preview(preview: MissionPreview) -> Card:
    notices = [str(notice) for notice in preview.notices]
    kept = "As a correction, it keeps your place, claimed characters and what was sent."

    def version(most: int) -> Card:
        rest = len(notices) - most
        shown = card(
            f"## {plain(clip(preview.title, 100))}",
            plain(preview.counts),
            *(small(plain(clip(line, 400))) for line in preview.names),
            Divider() if notices else None,
            "**Worth a look**" if notices else None,
            *(f"- {plain(clip(notice, 400))}" for notice in notices[:most]),
            small(f"And {rest} more. The file below lists them all." if rest > 0 else ""),
            Divider(),
            plain(preview.consequences),
            kept if preview.corrects else None,
            small("Nothing changes until you confirm."),
            _confirmations(preview),
            colour=COMPUTER,
        )
        listing = (File("notices.txt", "\n".join(notices).encode()),) if rest > 0 else ()
        return replace(shown, files=listing)

    return fullest(map(version, (25, 15, 6, 0)))


@render.register
def _unreadable(mission: Unreadable) -> Card:
    return card(
        f"⚠️ **{plain(mission.title)}** no longer reads with this game's pack.",
        plain(mission.cause),
        small("Mend the file and load it again, or change the pack back."),
        [Button("Download", DownloadMission(mission.ref))],
        colour=AMBER,
    )


@render.register
def _dealt(event: CharacterDealt) -> Card:
    return card(
        f"{name(event.was)} is reassigned, and reports for duty as {name(event.who)}.",
        facts_line(event.facts),
        colour=colour(event.who),
    )


@render.register
def _presented(event: Presented) -> Card:
    if event.picture:
        handout = "🖼️ **Handout**"
        return card(handout, Image(event.picture), colour=COMPUTER, alone=True, push="A handout")
    text = event.reading.text if event.reading else ""
    return card(text or "…", colour=COMPUTER, push="The GM narrates")


@render.register
def _presented_privately(event: PresentedPrivately) -> Card:
    return card(
        "✉️ **From the GM**, in private",
        with_rival(event.reading, event.rival and plain(event.rival)).text
        if event.reading
        else None,
        Image(event.picture) if event.picture else None,
        reply_button(event.key),
        colour=AMBER,
        alone=event.picture is not None,
        push="From the GM, in private",
    )


@render.register
def _picture_for_gm(reply: PictureForGm) -> Card:
    return card(small("🔒 **Only you**"), Image(reply.picture), colour=COMPUTER)


@render.register
def _pictures_dropped(event: PicturesDropped) -> Card:
    return card(
        "This game has as many pictures as it can keep, so I let go of "
        f"{counted(event.count, 'older picture')}, shown earlier or from the replaced mission.",
        small("Messages that were sent keep theirs. This mission's pictures are all kept."),
        notify=False,
    )
