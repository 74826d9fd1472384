"""Putting a page's words together as lines, and as the rows of tables."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from itertools import pairwise
from statistics import median

from bot.files.converting.pdf.model import Box, Line, Word, text_of

BULLET = re.compile(r"[•·‣⁃∙■-◿☀-➿→»*\u2013\u2014\ue000-\uf8ff\x80-\x9f-]")  # noqa: RUF001
NUMBER = re.compile(r"[0-9]{1,2}[.)]")
_LEADER = re.compile(r"(?: ?[.·…]){5,}")
_RULE = re.compile(r"([\W_])(?: ?\1){2,}")
_INITIAL = re.compile(r"\W?[^\W\d]")
_GAP = 0.8
"""In ems. It is less than any gutter, and more than most spaces."""


def lines_of(words: list[Word]) -> list[Line]:
    """In the order in which they are drawn, unless that runs across the columns."""
    pieces = [_closed_up(piece) for piece in _pieces(_without_shadows(words))]
    pieces = _with_initials([piece for piece in map(_without_leaders, pieces) if piece])
    gutters = _gutters(pieces)
    rows: list[list[list[Word]]] = []
    for piece in pieces:
        if rows and _is_beside(rows[-1][-1], piece) and not _parted(rows[-1][-1], piece, gutters):
            rows[-1].append(piece)
        else:
            rows.append([piece])
    lines = _mended([Line(_joined(row)) for row in rows])
    lines = [line for line in lines if not _RULE.fullmatch(line.text)]
    for one, other in (*pairwise(lines), *pairwise(reversed(lines))):
        _copy_cells(one, other)
    for above, line, below in zip([None, *lines], lines, [*lines[1:], None], strict=False):
        _close_stray_cells(above, line, below)
    return sorted(lines, key=lambda line: bisect_right(gutters, line.box.left + 2))


def _without_shadows(words: list[Word]) -> list[Word]:
    """Shadows, outlines and some bold type are the same words drawn again."""
    seen: defaultdict[str, list[Word]] = defaultdict(list)
    kept = []
    for word in words:
        near = min(word.style.size / 5, (word.right - word.left) / 2)
        if not any(
            abs(word.left - each.left) < near and abs(word.baseline - each.baseline) < near
            for each in seen[word.text][-200:]
        ):
            seen[word.text].append(word)
            kept.append(word)
    return kept


def _gap(before: list[Word], after: list[Word]) -> float:
    return (after[0].left - before[-1].right) / min(before[-1].style.size, after[0].style.size)


def _is_beside(before: list[Word], after: list[Word]) -> bool:
    size = max(before[-1].style.size, after[0].style.size)
    is_level = abs(before[-1].baseline - after[0].baseline) < size / 2
    return is_level and after[0].left >= before[-1].left and _gap(before, after) > -1


def _pieces(words: list[Word]) -> list[list[Word]]:
    pieces: list[list[Word]] = []
    for word in words:
        last = pieces[-1] if pieces else None
        if last and _is_beside(last, [word]) and _gap(last, [word]) < _GAP:
            word.spaced |= _gap(last, [word]) > 0.2
            if word.style.size > last[-1].style.size / 2 or len(last) > 1:
                last.append(word)
                continue
        pieces.append([word])
    return pieces


def _closed_up(piece: list[Word]) -> list[Word]:
    """Of `L E T T E R S  S P A C E D  O U T`."""
    letters = sum(len(word.text) == 1 and word.text.isalpha() and word.spaced for word in piece)
    if letters < max(2, 0.6 * len(piece)):
        return piece
    usual = median(after.left - before.right for before, after in pairwise(piece))
    if letters >= 4 or usual < piece[0].style.size / 5:
        for before, after in pairwise(piece):
            after.spaced = after.left - before.right > usual + after.style.size / 7
    return piece


def _without_leaders(piece: list[Word]) -> list[Word]:
    if not _LEADER.search(text_of(piece)):
        return piece
    for word in piece:
        word.text = _LEADER.sub(" ", word.text).strip()
    return [word for word in piece if word.text.strip(".·…")]


def _with_initials(pieces: list[list[Word]]) -> list[list[Word]]:
    """A drop cap joins its word, and the lines beside it are not indented."""
    starts = sorted((piece[0] for piece in pieces), key=lambda word: word.baseline)
    words = Counter(word.text.lower() for piece in pieces for word in piece)
    kept = []
    for piece in pieces:
        cap = piece[0]
        is_letter = len(piece) == 1 and cap.text.isupper() and _INITIAL.fullmatch(cap.text)
        beside = [word for word in starts if _is_under_cap(word, cap)] if is_letter else []
        if not beside:
            kept.append(piece)
            continue
        rest = beside[0].text
        stands_alone = (
            cap.text in "AI" and words[rest.lower()] > 1 + words[(cap.text + rest).lower()]
        )
        beside[0].text = cap.text + " " * stands_alone + rest
        for word in beside:
            word.left = cap.left
    return kept


def _is_under_cap(word: Word, cap: Word) -> bool:
    small, large = word.style.size, cap.style.size
    is_level = -0.8 * large < word.baseline - cap.baseline < small / 2
    return large > 1.7 * small and is_level and -large / 3 < word.left - cap.right < 1.5 * small


def _is_prose(piece: list[Word]) -> bool:
    return len(piece) >= 4 and piece[-1].right - piece[0].left > 10 * piece[0].style.size


def _gutters(pieces: list[list[Word]]) -> list[int]:
    """Where columns begin, on a page that is drawn right across, one line after another."""
    starts = Counter(
        round(after[0].left)
        for before, after in pairwise(pieces)
        if _is_prose(before) and _is_prose(after) and _is_beside(before, after)
    )
    return sorted(start for start, count in starts.items() if count >= 3)


def _parted(before: list[Word], after: list[Word], gutters: list[int]) -> bool:
    # One frame may end at the height where the next to be drawn begins.
    gap, prose = _gap(before, after), (_is_prose(before), _is_prose(after))
    is_unlike = not 0.8 < before[-1].style.size / after[0].style.size < 1.25
    if (gap > 1.5 and (all(prose) or (any(prose) and is_unlike))) or (gap > 10 and prose[1]):
        return True
    return bisect_left(gutters, before[-1].right) < bisect_right(gutters, after[0].left + 2)


def _joined(row: list[list[Word]]) -> list[Word]:
    gaps = [_gap(before, after) for before, after in pairwise(row)]
    if gaps and text_of(row[0]) == "o":  # Word's second bullet.
        row[0][0].text = "•"
    # Justifying a narrow column stretches all of a line's spaces alike.
    is_stretched = all(len(piece) < 3 for piece in row) and max(gaps, default=0) < 4
    is_stretched &= max(gaps, default=0) - min(gaps, default=0) < 0.15 and len(row) > 2
    is_stretched &= any(piece[0].text.islower() for piece in row)
    for gap, (before, after) in zip(gaps, pairwise(row), strict=True):
        is_item = before is row[0] and _is_marker(before)
        after[0].spaced, after[0].begins_cell = True, gap > 1.2 and not (is_stretched or is_item)
    return [word for piece in row for word in piece]


def _copy_cells(row: Line, line: Line) -> None:
    """A full cell leaves hardly a gap, but the next one is still in line with its column."""
    if row.is_row and abs(row.baseline - line.baseline) < 2.5 * line.size:
        starts = [word.left for word in row.words if word.begins_cell]
        for before, word in pairwise(line.words):
            if _gap([before], [word]) > 0.45 and not _is_marker([before]):
                word.begins_cell |= any(abs(word.left - start) < 0.5 for start in starts)


def _close_stray_cells(above: Line | None, line: Line, below: Line | None) -> None:
    """One wide space in some prose, for an icon or after a full stop, does not make a table."""
    if not line.is_row or any(each and each.is_row for each in (above, below)):
        return
    is_justified = any(each and abs(each.box.right - line.box.right) < 1 for each in (above, below))
    for before, word in pairwise(line.words):
        hangs = below is not None and abs(below.box.left - word.left) < 1
        word.begins_cell &= hangs or (_gap([before], [word]) > 3 and not is_justified)


def mark_bullets(lines: list[Line], dots: list[Box]) -> None:
    """Browsers draw theirs as shapes."""
    for line in lines:
        first = line.words[0]
        for dot in dots:
            is_level = line.box.top < dot.top and dot.bottom < line.box.bottom
            if is_level and 0 < first.left - dot.right < 1.5 * line.size:
                first.spaced = True
                line.words.insert(0, Word("•", first.style, dot.left, dot.right, first.baseline))
                line.text = text_of(line.words)
                break


def _is_marker(words: list[Word]) -> bool:
    return bool(BULLET.fullmatch(text := text_of(words)) or NUMBER.fullmatch(text))


def _mended(lines: list[Line]) -> list[Line]:
    """A bullet, a link or some words in another font may be drawn long after their line."""
    last_at: dict[int, int] = {}
    mended: dict[int, Line] = {}
    for place, line in sorted(enumerate(lines), key=lambda each: each[1].box.left):
        level = round(line.baseline / 3)
        near = (last_at.get(level + step, -1) for step in (0, -1, 1))
        found = next((n for n in near if n in mended and _belong(mended[n], line)), None)
        if found is not None:
            other = mended.pop(found)
            place = found if len(other.text) > len(line.text) else place
            line = Line(_interleaved(other, line))
        mended[place], last_at[level] = line, place
    return [mended[place] for place in sorted(mended)]


def _belong(first: Line, second: Line) -> bool:
    if not 0.6 < first.size / second.size < 1.6:
        return False
    reach = 2.5 if _is_marker(first.words) else 0.6
    is_clear = not any(
        min(word.right, second.box.right) - max(word.left, second.box.left) > word.style.size / 2
        for word in first.words
    )
    return second.box.left - first.box.right < reach * second.size and is_clear


def _interleaved(first: Line, second: Line) -> list[Word]:
    words = sorted(first.words + second.words, key=lambda word: word.left)
    for before, after in pairwise(words):
        gap = _gap([before], [after])
        after.begins_cell &= gap > 1.2
        if after is second.words[0]:
            after.spaced = gap > 0.12
    return words
