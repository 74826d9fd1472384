"""Notes as text, alone or in a zip, with their pictures."""

import posixpath

from bot.files import databases, notebooks
from bot.files.zipped_pictures import take_pictures
from bot.files.zips import Zip
from rules.base.replies import Refusal
from rules.missions.document import reader
from rules.missions.document.model import CHARACTERS, Bundle
from rules.missions.document.pictures import PictureExtractor
from rules.reading.decoding import decode

MOST_TEXT_BYTES = 12 * 2**20
"""Room for the largest picture to be written into the text."""
_MOST_BYTES_A_CHARACTER = 4
_MARKDOWN = (".md", ".markdown", ".mdown", ".mdx")
ENDINGS = (*_MARKDOWN, ".txt")


def from_text(data: bytes) -> Bundle:
    _refuse_long_text(len(data))
    text = _text_of(data)
    lifter = PictureExtractor(text)
    source = lifter.lift(text)
    reader.refuse_oversize(source)
    return Bundle(source, lifter.pictures, tuple(lifter.notices))


def from_zip(zipped: Zip) -> Bundle | None:
    """Nothing, if it holds no notes."""
    paths = _notes_in(zipped)
    tables = databases.tables_in(zipped.names, paths)
    if not (paths := paths + tables):
        return None
    _refuse_long_text(sum(map(zipped.size, paths)))
    texts = {path: _text_of(zipped.read(path)) for path in paths}
    lifter = PictureExtractor(" ".join([*texts.values(), *zipped.names]))
    notes = {path: lifter.lift(text) for path, text in texts.items()}
    texts.clear()
    if sum(map(len, notes.values())) > CHARACTERS:
        raise _too_long()
    notes |= {path: databases.as_markdown(path, notes[path]) for path in tables}
    others = [name for name in zipped.names if name not in notes]
    if paths[1:] or tables:
        (source, notices), folder = notebooks.joined(notes, others), ""
    else:
        source, notices, folder = notes[paths[0]], [], posixpath.dirname(paths[0])
    reader.refuse_oversize(source)
    notices += lifter.notices + databases.left_out(others, paths)
    found = lifter.pictures
    if others := [name for name in others if not databases.is_table(name)]:
        notices += take_pictures(zipped, others, source, folder, found)
    return Bundle(source, found, tuple(notices))


def _notes_in(zipped: Zip) -> list[str]:
    for endings in (_MARKDOWN, (".txt",)):
        if paths := [name for name in zipped.names if name.lower().endswith(endings)]:
            return paths
    return []


def _too_long() -> Refusal:
    return Refusal(f"That mission has more than {CHARACTERS:,} characters, the limit. Split it.")


def _refuse_long_text(size: int) -> None:
    if size > MOST_TEXT_BYTES:
        raise Refusal(
            f"That is too large: a mission has at most {CHARACTERS:,} characters, or "
            f"{MOST_TEXT_BYTES >> 20} MiB with pictures inside its text. Zip them beside it or, "
            "past the 10 MiB that Discord lets most people send, add each on its page."
        )


def _text_of(data: bytes) -> str:
    if len(data) > _MOST_BYTES_A_CHARACTER * (CHARACTERS + 1) and b";base64," not in data:
        raise _too_long()
    return decode(data)
