"""A picture is sent without its metadata, and looks the same."""

from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageCms, ImageOps, ImageSequence
from PIL.PngImagePlugin import PngInfo

from bot.files.picture_metadata import without_metadata
from tests import lift

SECRET = b"The traitor is Otis"
PROFILE = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()


def picture(kind, *, moving=False, **options):
    frames = [Image.linear_gradient("L").resize((48, 32)).rotate(turn) for turn in (0, 70)]
    first, second = (frame.convert("P" if kind == "gif" else "RGB") for frame in frames)
    exif, text, file = Image.Exif(), PngInfo(), BytesIO()
    exif[0x010E], exif[0x0112] = SECRET.decode(), 6
    text.add_text("Title", SECRET.decode())
    text.add_itxt("Comment", SECRET.decode())
    if kind != "gif":
        options |= {"exif": exif, "xmp": SECRET, "icc_profile": PROFILE, "pnginfo": text}
    if moving:
        options |= {"save_all": True, "append_images": [second], "duration": 70, "loop": 3}
    first.save(file, kind, comment=SECRET, **options)
    return file.getvalue() + SECRET


def looks(content):
    opened = Image.open(BytesIO(content))
    shown = [
        (ImageOps.exif_transpose(f).convert("RGBA").tobytes(), f.info.get("duration"))
        for f in ImageSequence.Iterator(opened)
    ]
    return shown, opened.info.get("loop"), opened.info.get("icc_profile")


PICTURES = [
    *((kind, picture(kind)) for kind in ("png", "jpeg", "gif", "webp")),
    *((kind, picture(kind, moving=True)) for kind in ("png", "gif", "webp")),
    ("jpeg", picture("jpeg", progressive=True)),
]


@pytest.mark.parametrize(("kind", "content"), PICTURES, ids=[kind for kind, _ in PICTURES])
def test_every_kind_loses_its_words_and_keeps_its_looks(kind, content):
    cleaned = without_metadata(content, kind)
    assert content.count(SECRET) > 1
    assert SECRET not in cleaned
    assert looks(cleaned) == looks(content)
    assert without_metadata(cleaned, kind) == cleaned


@given(st.sampled_from(PICTURES), st.integers(12, 900), st.binary(max_size=8))
def test_a_damaged_picture_is_no_error_and_does_not_grow(sample, at, noise):
    kind, content = sample
    for damaged in (content[:at] + noise, content[:at] + noise + content[at + len(noise) :]):
        assert len(without_metadata(damaged, kind)) <= len(damaged) + 32


async def test_neither_a_handout_nor_a_picture_with_speech_carries_its_title(xp):
    content = picture("png")
    await xp.gm.press("Show", await lift.load(xp.gm, lift.zipped("# M\n![](map.png)", map=content)))
    await xp.gm.do("say", to="Ann", picture=("map.png", content))
    for shown in (xp.room.public[-1], xp.ann.dms[-1]):
        sent = await lift.picture_on(shown)
        assert SECRET not in sent
        assert looks(sent) == looks(content)
