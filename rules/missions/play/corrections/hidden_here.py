"""Text that the GM hid with Edit stays theirs when a file that lacks the edit is loaded again."""

from rapidfuzz import fuzz, process

from rules.missions.document.model import Document, Paragraph

_MUCH_THE_SAME = 80
_MOST_COMPARED = 50


def _has_a_note(paragraph: Paragraph) -> bool:
    return paragraph.is_marked or bool(paragraph.asides)


def uncovered(old: Document, new: Document) -> list[Paragraph]:
    """The new version's paragraphs for players that were, in whole or part, marked as the GM's."""
    before, after = ([p for page in each.pages for p in page.paragraphs] for each in (old, new))
    was, now = ({paragraph.words for paragraph in each} for each in (before, after))
    gone = [p.words for p in before if _has_a_note(p) and p.words not in now][:_MOST_COMPARED]
    return [
        paragraph
        for paragraph in after
        if paragraph.sent_line and paragraph.words not in was and not _has_a_note(paragraph)
        if process.extractOne(paragraph.words, gone, scorer=fuzz.ratio, score_cutoff=_MUCH_THE_SAME)
    ]
