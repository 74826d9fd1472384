"""Looking into a zip that anyone may have made. Nothing in it is ever written to disk."""

import io
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from rules.base.replies import Refusal
from rules.reading.names import quoted

MOST_FILES = 2_000
_MOST_ENTRIES = 30_000
"""With clutter, such as a `.git` folder."""
MOST_UNPACKED = 64 * 2**20
_CLUTTER = re.compile(r"(?i)(^|/)(__MACOSX/|\.(?!\.?/)|thumbs\.db$|desktop\.ini$)")
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_PART = re.compile(r"(?i)part-[0-9]+\.zip$")
_ENTRY = b"PK\x01\x02"


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, OverflowError, ValueError):
        raise Refusal("That zip is damaged or incomplete. Make it again.") from None
    except NotImplementedError:
        raise _unusual() from None


def _unusual() -> Refusal:
    return Refusal("That zip is packed in an unusual way. Make it again with the usual settings.")


def _name_of(entry: zipfile.ZipInfo) -> str:
    name = entry.filename
    # A Mac writes names in UTF-8 without saying so.
    if not entry.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return unicodedata.normalize("NFC", name).replace("\\", "/").removeprefix("./")


def _too_many() -> Refusal:
    return Refusal(f"That zip has more than {MOST_FILES:,} files. Zip only the mission.")


class Zip:
    """Its files by path, without folders or what an operating system or an editor slipped in."""

    def __init__(self, data: bytes) -> None:
        self._entries: dict[str, tuple[zipfile.ZipFile, zipfile.ZipInfo]] = {}
        self._listed = 0
        self._add(data)

    def _add(self, data: bytes) -> None:
        # Listing the files is itself work, so they are counted first.
        self._listed += data.count(_ENTRY)
        if self._listed > _MOST_ENTRIES:
            raise _too_many()
        with _refusing_damage():
            opened = zipfile.ZipFile(io.BytesIO(data))
        for entry in opened.infolist():
            name = _name_of(entry)
            if not name or name[-1] == "/" or _CLUTTER.search(name):
                continue
            if self._entries.setdefault(name, (opened, entry))[1].CRC != entry.CRC:
                raise Refusal(f"That zip has two files called {quoted(name)}. Make it again.")
        self.names = list(self._entries)
        if len(self.names) > MOST_FILES:
            raise _too_many()
        if sum(map(self.size, self.names)) > MOST_UNPACKED:
            raise Refusal(f"That zip unpacks to more than {MOST_UNPACKED >> 20} MiB, the limit.")

    def open_parts(self) -> None:
        """Notion puts its export in further zips. Their files take their place."""
        inner = [name for name in self.names if name.lower().endswith(".zip")]
        for name in inner if inner == self.names else filter(_PART.search, inner):
            data = self.read(name)
            del self._entries[name]
            self._add(data)

    def size(self, name: str) -> int:
        return self._entries[name][1].file_size

    def read(self, name: str) -> bytes:
        opened, entry = self._entries[name]
        if entry.flag_bits & _ENCRYPTED:
            raise Refusal(f"{quoted(name)} in that zip has a password. Zip it again without one.")
        # Only these two unpack no further than they are asked to.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise _unusual()
        with _refusing_damage(), opened.open(entry) as file:
            return file.read(entry.file_size + 1)
