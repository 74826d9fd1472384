"""Text that the GM hid with Edit stays theirs when a file that lacks the edit is loaded again."""

from rapidfuzz import fuzz, process

from rules.missions.document.model import Document, Paragraph

_MUCH_THE_SAME = 80
_MOST_COMPARED = 200


def _is_sent_whole(paragraph: Paragraph) -> bool:
    return bool(paragraph.sent_line) and not (paragraph.is_marked or paragraph.asides)


def newly_sent(old: Document, new: Document) -> tuple[list[Paragraph], list[Paragraph]]:
    """The new version's paragraphs for players: those that were held back, and other new ones."""
    before, after = ([p for page in each.pages for p in page.paragraphs] for each in (old, new))
    sent = {paragraph.words for paragraph in before if _is_sent_whole(paragraph)}
    kept = {paragraph.words for paragraph in after if not _is_sent_whole(paragraph)}
    held = [p.words for p in before if not _is_sent_whole(p) and p.words not in kept]
    fresh = [p for p in after if _is_sent_whole(p) and p.words not in sent]
    uncovered = [
        paragraph
        for paragraph in fresh
        if process.extractOne(
            paragraph.words, held[:_MOST_COMPARED], scorer=fuzz.ratio, score_cutoff=_MUCH_THE_SAME
        )
    ]
    return uncovered, [paragraph for paragraph in fresh if paragraph not in uncovered]
