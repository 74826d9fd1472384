"""Matching the pictures that a mission names with the files of a zip, and the other way."""

import hashlib
import posixpath
import re
from collections import Counter

from bot.files.zips import Zip
from rules.kernel.shelf import Picture
from rules.missions.document import pictures, reader
from rules.missions.document.model import Bundle
from rules.missions.document.pictures import KINDS, refuse_oversize_picture
from rules.reading.names import fold, listed, quoted
from rules.reading.statlines.model import Notice

_SAFE_NAME = re.compile(
    r"(?!__MACOSX)(?:\w[\w .()&',-]*(?<![ .])/)*\w[\w .()&',-]*\.(?i:png|jpe?g|gif|webp)"
)


def take_pictures(
    zipped: Zip, paths: list[str], source: str, folder: str, found: dict[str, Picture]
) -> list[Notice]:
    """Add those that the source names to `found`, and say what is left over."""
    finder, notices, used = _Finder(paths), [], set()
    for handout in reader.handouts_named(source):
        path = None if handout.name in found else finder.find(handout.name, folder, handout.on_web)
        if isinstance(path, list):
            cause = f"could be {listed(path)}. Write its folder too."
            notices.append(Notice(handout.line, f"{quoted(handout.name)} {cause}"))
        elif path:
            refuse_oversize_picture(zipped.size(path), quoted(path))
            if taken := finder.read(zipped, path):
                found[handout.name] = taken
                pictures.refuse_too_many(found)
            elif path not in used:
                notices.append(Notice(handout.line, f"{quoted(path)} is not a {KINDS}."))
            used.add(path)
    if unused := [posixpath.basename(path)[:60] for path in paths if path not in used]:
        has_picture = any(map(_SAFE_NAME.search, unused))
        how = " To use a picture, name it on a page: ![Map](map.png)" * has_picture
        notices.append(Notice(0, f"Left out, as no page uses them: {listed(unused)}.{how}"))
    return notices


class _Finder:
    def __init__(self, paths: list[str]) -> None:
        self._paths = set(paths)
        self._by_name: dict[str, list[str]] = {}
        self._by_stem = {posixpath.basename(path).partition(".")[0]: path for path in paths}
        self._read: dict[str, Picture | None] = {}
        for path in paths:
            self._by_name.setdefault(fold(posixpath.basename(path)), []).append(path)

    def find(self, name: str, folder: str, on_web: bool) -> str | list[str] | None:
        """Where it says or else, as in Obsidian, by its name alone. A list if several have it."""
        if stand_in := self._by_stem.get(_stand_in(name)):
            return stand_in
        if on_web:
            return None
        for path in (posixpath.normpath(posixpath.join(folder, name)), name):
            if path in self._paths:
                return path
        alike = self._by_name.get(fold(posixpath.basename(name)), [])
        return alike[0] if len(alike) == 1 else alike or None

    def read(self, zipped: Zip, path: str) -> Picture | None:
        if path not in self._read:
            self._read[path] = pictures.picture_of(zipped.read(path))
        return self._read[path]


def _stand_in(name: str) -> str:
    """For a picture whose name no file could have, such as a web address."""
    return hashlib.sha256(name.encode(errors="replace")).hexdigest()[:16]


def paths_for(bundle: Bundle) -> dict[str, str]:
    """Where each picture goes in a zip: under its own name, unless it could be mistaken."""
    named = {handout.name for handout in reader.handouts_named(bundle.source)}
    alike = Counter(fold(posixpath.basename(name)) for name in named)
    return {
        name: name
        if _SAFE_NAME.fullmatch(name) and alike[fold(posixpath.basename(name))] <= 1
        else f"pictures/{_stand_in(name)}.{picture.type}"
        for name, picture in bundle.pictures.items()
    }
