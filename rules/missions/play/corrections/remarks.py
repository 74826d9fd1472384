"""Telling the GM what a correction has renamed, and what it has lost."""

from collections.abc import Iterator

from rules.base.text import clip
from rules.characters.identities import block_key, name_key
from rules.kernel.turn import Turn
from rules.missions.document.model import Document
from rules.missions.document.rosters import given_name
from rules.missions.play.corrections.carrying import Changes, Fate
from rules.reading.markdown.retyping import retyped
from rules.reading.names import fold, listed, quoted


def remarks(turn: Turn, changes: Changes, new: Document, *, is_kept: bool = False) -> list[str]:
    """The gravest first. Those that are kept with a card name no player, who may later leave."""
    gone = [text for text in changes.lost_texts if not text.has_new_picture]
    secret = [_beginning(text.words) for text in gone if text.is_private]
    posted = [_beginning(text.words) for text in gone if not text.is_private]
    redrawn = listed(
        dict.fromkeys(_beginning(t.words) for t in changes.lost_texts if t.has_new_picture)
    )
    lost = [
        (secret, "sent in private", "If you reworded it, the blue button may now post it."),
        (map(quoted, changes.lost_quarrels), "a quarrel", "Its players get other orders."),
        (map(quoted, changes.lost_scenes), "a scene", "No page is ticked as begun for it."),
        (posted, "which the table has had", "Nothing is ticked in its place."),
        (map(quoted, changes.lost_forms), "a form", "No form is ticked as sent for it."),
        (map(quoted, changes.lost_pads), "a page", "Its jottings are on /screen, under Jottings."),
    ]
    held = [(fate, _holder(turn, fate, is_kept=is_kept)) for fate in changes.people]
    return [
        *(
            _lost_person(fate, holder, changes, new)
            for fate, holder in held
            if holder and not fate.now
        ),
        *(
            f"I cannot find {shown} ({what}). {then}"
            for names, what, then in lost
            if (shown := listed(names))
        ),
        *([f"The picture has changed for {redrawn}. Players have the old one."] if redrawn else []),
        *(line for fate, holder in held for line in _renaming(fate, holder, new)),
        *(
            f"{quoted(was)} is now {quoted(now)}, and is not enclosed again for those who had it."
            for was, now in changes.renamed_enclosures.items()
        ),
    ]


def _beginning(markdown: str) -> str:
    return quoted(" ".join(retyped(clip(markdown, 200)).plain.split()))


def _holder(turn: Turn, fate: Fate, *, is_kept: bool) -> str:
    """What to call whoever has that part in play. Empty if nobody has."""
    found = [c for c in turn.play.characters.values() if fate.is_of(c)]
    if not found:
        return ""
    if (seat := found[0].seat) and not is_kept:
        return turn.game.seats[seat].name
    return "their player" if seat else "whoever is in play"


def _lost_person(fate: Fate, holder: str, changes: Changes, new: Document) -> str:
    name = given_name(fate.was.name)
    if fate.among == "npcs":
        return f"I cannot find the NPC {name}, who stays in play but is in no cast now."
    known = [each.now for each in changes.people if each.among == "characters"]
    fresh = listed(given_name(block.name) for block in new.characters if block not in known)
    free = f" Until that sheet leaves play, nobody can claim {fresh}." if fresh else ""
    return f"I cannot find {name}, so {holder} keeps the sheet but not the part.{free}"


def _renaming(fate: Fate, holder: str, new: Document) -> Iterator[str]:
    if fate.now is None or block_key(fate.was) == block_key(fate.now):
        return
    was, now = given_name(fate.was.name), given_name(fate.now.name)
    if holder and fate.among == "characters":
        yield f"{was} is now {now}; {holder} keeps them. /character set changes the name in play."
    elif holder:
        yield f"The NPC {was} is now {now}, and is still the one in play."
    is_reused = any(fold(given_name(block.name)) == fold(was) for block in new.characters)
    is_addressed = any(name_key(order.to) == block_key(fate.was) for order in new.orders)
    if fate.among == "characters" and is_addressed and not is_reused:
        yield f"An order is still addressed to {was}, who is now {now}."
