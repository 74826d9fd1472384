"""A mission's file, as editors and operating systems make it."""

import base64
import struct
import zipfile

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.cli import main
from bot.files.mission_files import unpack
from rules.base.replies import Refusal
from rules.kernel.shelf import Picture
from rules.missions.document.model import Bundle
from tests.missions.samples import JPEG, PNG, SAMPLE, SAMPLE_PATH, read, zipped

CURLY = SAMPLE.replace("lift's", "lift’s")


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("ending", ["", "\x1a", "\0" * 40])
def test_however_it_was_saved(encoding, ending):
    data = (CURLY.replace("\n", "\r\n") + ending).encode(encoding)
    assert unpack("notes.txt", data) == Bundle(CURLY)


def test_a_zip_made_on_a_mac():
    data = zipped(
        {
            "Lift/": "",
            "Lift/.DS_Store": b"\0",
            "Lift/lift.md": SAMPLE.replace("shaft.png", "Café.png"),
            "Lift/CafeXX.png": JPEG,
            "__MACOSX/Lift/._lift.md": b"\0\5\26\7",
        }
    ).replace(b"CafeXX", "Cafe\u0301".encode())
    bundle = unpack("Lift.zip", data)
    assert (bundle.pictures, bundle.notices) == ({"Café.png": Picture(JPEG, "jpeg")}, ())


def test_an_obsidian_vault():
    files = {
        "Vault/.obsidian/app.json": "{}",
        "Vault/Act 10.md": "Tension: 9\n![[map.png|300]]",
        "Vault/Act 2.md": "---\ntags: act\n---\nTension: 2\nCast: [[Otis]]",
        "Vault/NPCs/Otis.md": "Violence 9\n## Gear\n- mop",
        "Vault/attachments/map.png": PNG,
        "Vault/attachments/spare.png": PNG,
    }
    bundle = unpack("Vault.zip", zipped(files))
    document = read(bundle.source)
    assert [page.scene.tension for page in document.pages if page.scene] == [2, 9]
    assert [(npc.name, npc.gear[0].name) for npc in document.npcs] == [("Otis", "mop")]
    assert list(bundle.pictures) == ["map.png"]
    said = " ".join(notice.text for notice in bundle.notices)
    assert all(name in said for name in ("Act 2", "Act 10", "Otis", "spare.png"))


def test_a_notion_export():
    page = "Quiet Lift " + "a1" * 16
    link = page.replace(" ", "%20")
    files = {
        f"Export/{page}.md": f"# Quiet Lift\n<aside>\n💡 Go.\n</aside>\n\n![]({link}/image.png)",
        f"Export/{page}/image.png": PNG,
        f"Export/{page}/Roof {'b2' * 16}.md": "# Roof\n\nTension: 3\n\n![](Roof/image.png)",
        f"Export/{page}/Roof/image.png": JPEG,
    }
    bundle = unpack("x.zip", zipped({"Export-Part-1.zip": zipped(files)}))
    document = read(bundle.source)
    assert [page.title for page in document.pages] == ["Quiet Lift", "Roof"]
    assert document.pages[0].blocks[0].markdown == "💡 Go."
    assert [bundle.pictures[h.name].data for h in document.handouts] == [PNG, JPEG]


def test_pictures_inside_a_google_doc_are_not_counted_as_text():
    large = PNG + bytes(400_000)
    uri = f"data:image/png;base64,{base64.b64encode(large).decode()}"
    bundle = unpack("a.md", f"# A\n![][image1]\n![](picture-1.png)\n\n[image1]: <{uri}>".encode())
    assert bundle.pictures == {"picture-2.png": Picture(large, "png")}
    assert [h.name for h in read(bundle.source).handouts] == ["picture-2.png", "picture-1.png"]


@pytest.mark.parametrize(
    ("files", "notice"),
    [
        ({"shaft.png": b"<svg/>"}, "is not a PNG"),
        ({"a/shaft.png": PNG, "b/shaft.png": PNG}, "could be a/shaft.png, b/shaft.png"),
        ({"more.txt": "Text"}, "Left out, as no page uses them: more.txt"),
    ],
)
def test_what_is_not_taken_from_a_zip_is_listed(files, notice):
    bundle = unpack("a.zip", zipped({"a.md": SAMPLE, **files}))
    assert bundle.pictures == {}
    assert notice in bundle.notices[0].text


def with_directory_field(data, offset, form, value):
    at = data.index(b"PK\1\2") + offset
    return data[:at] + struct.pack(form, value) + data[at + struct.calcsize(form) :]


OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500)
WHOLE = zipped({"a.md": SAMPLE})
MANY = {f"{n}.png": PNG for n in range(31)}
REFUSED = {
    "rich text": ("a.txt", lambda: b"{\\rtf1 a}", r"Word file.*\.docx"),
    "old Word": ("a.docx", lambda: OLE + "WordDocument".encode("utf-16-le"), r"old Word.*\.docx"),
    "locked": ("a.docx", lambda: OLE + "EncryptedPackage".encode("utf-16-le"), "has a password"),
    "LibreOffice": (
        "a.docx",
        lambda: zipped({"mimetype": "application/vnd.oasis.opendocument.text"}, zipfile.ZIP_STORED),
        r"LibreOffice.*\.docx",
    ),
    "zipped old Word": ("a.zip", lambda: zipped({"a.doc": OLE}), "“a.doc” is an old Word file"),
    "a web archive": ("a.mht", lambda: b"MIME-Version: 1.0", r"web archive.*\.html"),
    "no PDF": ("a.pdf", lambda: bytes(range(256)), "not really a PDF"),
    "empty": ("a.docx", lambda: b"", "it is empty"),
    "two documents": ("a.zip", lambda: zipped({"a.html": "", "b.pdf": ""}), "“a.html”, “b.pdf”"),
    "a picture": ("a.png", lambda: PNG, "Zip it together"),
    "not text": ("a.md", lambda: bytes(range(256)) * 4, "not a text file"),
    "no text in the zip": ("a.zip", lambda: zipped({"a.png": PNG}), "no .md, .txt, .docx"),
    "cut short": ("a.zip", lambda: WHOLE[:-30], "damaged"),
    "corrupt": ("a.zip", lambda: WHOLE[:60] + bytes(9) + WHOLE[69:], "damaged"),
    "encrypted": ("a.zip", lambda: with_directory_field(WHOLE, 8, "<H", 1), "password"),
    "bzip2": ("a.zip", lambda: zipped({"a.md": "a"}, zipfile.ZIP_BZIP2), "unusual"),
    "a bomb": ("a.zip", lambda: with_directory_field(WHOLE, 24, "<I", 2**31), "unpacks to more"),
    "a bomb that lies": ("a.zip", lambda: with_directory_field(WHOLE, 24, "<I", 9), "damaged"),
    "many files": ("a.zip", lambda: zipped({str(n): "" for n in range(2001)}), "2,000 files"),
    "long": ("a.md", lambda: b"a" * 2**21, "300,000 characters"),
    "a large picture": (
        "a.zip",
        lambda: zipped({"a.md": SAMPLE, "shaft.png": PNG + bytes(2**23)}),
        "shaft.png.* at most 8 MiB",
    ),
    "many pictures": (
        "a.zip",
        lambda: zipped({"a.md": "".join(f"![]({name})\n" for name in MANY), **MANY}),
        "at most 30 pictures",
    ),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_bad_file_is_refused_with_the_cause(case):
    name, content, cause = REFUSED[case]
    with pytest.raises(Refusal, match=cause):
        unpack(name, content())


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.dictionaries(st.integers(0, 219), st.integers(0, 255), min_size=1, max_size=3))
def test_a_damaged_zip_is_refused_or_read_truly(damage):
    data = bytearray(zipped({"a.md": "![](b.png)", "b.png": PNG}))
    for at, byte in damage.items():
        data[at % len(data)] = byte
    try:
        bundle = unpack("a.zip", bytes(data))
    except Refusal:
        return
    assert bundle.source == "![](b.png)"
    assert all(picture.data == PNG for picture in bundle.pictures.values())


def test_check_mission(tmp_path):
    result = CliRunner().invoke(main, ["check-mission", str(SAMPLE_PATH), "--system", "214"])
    assert result.exit_code == 0
    assert "6 pages, 1 scene, 1 character, 2 NPCs, 1 handout, 3 orders" in result.output
    assert "The 214 System ignores skills" in result.output
    assert "Line 40: The picture “shaft.png” is missing" in result.output
    wrong = tmp_path / "wrong.md"
    wrong.write_text(SAMPLE.replace("Tension: 4", "Tension: 40"), encoding="utf-8")
    result = CliRunner().invoke(main, ["check-mission", str(wrong)])
    assert result.exit_code == 1
    assert "Line 31: Tension must be from 0 to 20" in result.output
