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
MOST_UNPACKED = 64 * 2**20
_CLUTTER = re.compile(r"(?i)(^|/)(__MACOSX/|\.(?!\.?/)|thumbs\.db$|desktop\.ini$)")
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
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


class Zip:
    """Its files by path, without folders or what an operating system or an editor slipped in."""

    def __init__(self, data: bytes) -> None:
        # Listing the files is itself work, so they are counted first.
        if data.count(_ENTRY) > MOST_FILES:
            raise Refusal(f"That zip has more than {MOST_FILES:,} files. Zip only the mission.")
        with _refusing_damage():
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        named = [(_name_of(entry), entry) for entry in self._zip.infolist()]
        kept = [(n, e) for n, e in named if n and n[-1] != "/" and not _CLUTTER.search(n)]
        self._entries = dict(kept)
        self.names = list(self._entries)
        if len(kept) > len(self.names):
            raise Refusal("That zip has two files of the same name. Make it again.")
        if sum(entry.file_size for _, entry in kept) > MOST_UNPACKED:
            raise Refusal(f"That zip unpacks to more than {MOST_UNPACKED >> 20} MiB, the limit.")

    def size(self, name: str) -> int:
        return self._entries[name].file_size

    def read(self, name: str) -> bytes:
        entry = self._entries[name]
        if entry.flag_bits & _ENCRYPTED:
            raise Refusal(f"{quoted(name)} in that zip has a password. Zip it again without one.")
        # Only these two unpack no further than they are asked to.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise _unusual()
        with _refusing_damage(), self._zip.open(entry) as file:
            return file.read(entry.file_size + 1)
