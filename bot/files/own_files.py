"""The missions, pictures and packs in a person's export, as zips that Discord will carry."""

import io
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from bot.files.mission_files import stem_of
from bot.files.zipped_pictures import paths_for
from rules.kernel.shelf import MissionVersion, Picture, StoredPicture
from rules.missions.document.model import Bundle

_ZIP_BYTES = 9 * 2**20
"""More than any picture, and less than the 10 MiB that Discord allows everyone."""
_AROUND_A_FILE = 200


class OwnFile(NamedTuple):
    path: str
    game: str
    content: bytes | StoredPicture
    """A picture is fetched only for the zip that is being sent."""

    @property
    def size(self) -> int:
        size = len(self.content) if isinstance(self.content, bytes) else self.content.size
        return size + 2 * len(self.path.encode()) + _AROUND_A_FILE


def of_mission(folder: str, game: str, mission: MissionVersion, source: bytes) -> Iterator[OwnFile]:
    """A folder that `/mission` takes back, once it is zipped."""
    yield OwnFile(f"{folder}/{stem_of(mission.title)}.md", game, source)
    kinds = {name: Picture(b"", picture.type) for name, picture in mission.pictures.items()}
    for name, path in paths_for(Bundle(source.decode(), kinds)).items():
        yield OwnFile(f"{folder}/{path}", game, mission.pictures[name])


def in_parts(files: Iterable[OwnFile]) -> list[list[OwnFile]]:
    parts: list[list[OwnFile]] = []
    room = 0
    for file in files:
        if file.size > room:
            parts.append([])
            room = _ZIP_BYTES
        parts[-1].append(file)
        room -= file.size
    return parts


def zipped(contents: Mapping[str, bytes]) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for path, content in contents.items():
            archive.writestr(zipfile.ZipInfo(path), content)
    return file.getvalue()
