"""A small mission, and ways to read and to zip one."""

import io
import zipfile
from pathlib import Path

from rules.missions.document.model import GmText, ReadAloud
from rules.missions.document.reader import read_mission
from rules.reading.pack_file.reader import default_pack
from rules.reading.statlines.reader import read_block

SAMPLE_PATH = Path(__file__).parents[1] / "fixtures/sample-mission.md"
SAMPLE = SAMPLE_PATH.read_text(encoding="utf-8")
PNG, JPEG = b"\x89PNG\r\n\x1a\nplan", b"\xff\xd8\xff\xe0photo"


def read(source):
    return read_mission(source, default_pack())


def block(text):
    return read_block(text, default_pack())[0]


def notices(text):
    return "\n".join(map(str, read_block(text, default_pack())[1]))


def texts(document, kind):
    return [b.markdown for page in document.pages for b in page.blocks if isinstance(b, kind)]


def aloud(source):
    return texts(read(source), ReadAloud)


def for_gm(source):
    return "\n".join(texts(read(source), GmText))


def zipped(files, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()
