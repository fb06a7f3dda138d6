import io
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import pytest
from PIL import ExifTags, Image, ImageChops, ImageOps

from config.common.files import limits, photos
from config.common.files.limits import BadFileError
from config.common.files.photos import read_photo
from games.decks.files.picture_files import read_photos
from tests.support.costly import SAMPLES, jpeg_in_passes, picture, png_claiming, zipped

HEIC = (SAMPLES / "sideways.heic").read_bytes()


def shown(content):
    return Image.open(io.BytesIO(read_photo(content).full))


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


@pytest.mark.parametrize("size", [(1, 64_000_000), (64_000_000, 1), (30_001, 1)])
def test_a_thin_picture_is_refused_from_its_header(size):
    with pytest.raises(BadFileError, match="30000 pixels wide or high"):
        read_photo(png_claiming(*size))


@pytest.mark.parametrize(("size", "small"), [((30_000, 1), (1280, 1)), ((1, 30_000), (1, 1280))])
@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF"])
def test_the_longest_side_is_accepted(size, small, kind):
    assert shown(picture(size, kind)).size == small


@pytest.mark.parametrize(
    ("limit", "content"),
    [
        ("PHOTO_PIXELS", picture((64, 64), "JPEG", subsampling=0)),
        ("PHOTO_PIXELS", picture((64, 64), "JPEG", progressive=True)),
        ("PROGRESSIVE_PIXELS", picture((64, 64), "JPEG", progressive=True, subsampling=0)),
        ("PROGRESSIVE_PIXELS", picture((64, 64), "JPEG", "CMYK", progressive=True)),
        ("WEBP_PIXELS", picture((64, 64), "WEBP")),
        ("HEIC_PIXELS", HEIC),
        ("DEEP_HEIC_PIXELS", (SAMPLES / "ten-bits.heic").read_bytes()),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_kind_has_its_own_limit(monkeypatch, limit, content):
    assert shown(content).width == 64
    monkeypatch.setattr(limits, limit, 4000)
    with pytest.raises(BadFileError, match="megapixels"):
        read_photo(content)


def test_a_jpeg_of_endless_passes_is_refused():
    assert shown(jpeg_in_passes((64, 64), 20)).size == (64, 64)
    with pytest.raises(BadFileError, match="not a whole"):
        read_photo(jpeg_in_passes((64, 64), 200))


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_shrinking_in_strips_gives_the_same_upright_picture(kind, orientation):
    exif, image = Image.Exif(), Image.new("RGB", (3999, 201), "black")
    exif[ExifTags.Base.Orientation] = orientation
    image.paste("white", (0, 0, 2000, 100))
    content = saved(image, kind, exif=exif)
    result, whole = shown(content), ImageOps.exif_transpose(Image.open(io.BytesIO(content)))
    assert sorted(result.size) == [pytest.approx(64, abs=1), 1280]
    assert (result.width > result.height) == (whole.width > whole.height)
    difference = ImageChops.difference(result.resize((8, 8)), whole.resize((8, 8)))
    assert max(high for _low, high in difference.getextrema()) < 16


@pytest.mark.parametrize(("mode", "options"), [("RGBA", {}), ("P", {"transparency": 0})])
def test_transparency_survives_shrinking(mode, options):
    result = shown(saved(Image.new(mode, (4000, 100), 0), "PNG", **options))
    assert result.getchannel("A").getextrema() == (0, 0)


def test_a_heic_photo_is_turned_upright_once_and_stripped():
    result = shown(HEIC)
    reds = [result.getpixel(spot)[0] > 200 for spot in ((8, 8), (56, 8), (8, 88), (56, 88))]
    assert (result.size, reds) == ((64, 96), [False, True, False, False])
    assert b"Secret" in HEIC
    assert b"Secret" not in read_photo(HEIC).full


@pytest.mark.parametrize("length", [20, 300, -20])
def test_a_cut_heic_photo_gets_a_sentence(length):
    with pytest.raises(BadFileError, match="GIF or HEIC picture"):
        read_photo(HEIC[:length])


def test_heic_photos_are_read_from_a_zip():
    archive = zipped({"mill.HEIC": HEIC, "pond.heif": HEIC})
    entries = read_photos([("all.zip", archive)], "en")
    assert [(entry.names[0].name, entry.photo) for entry in entries] == [
        (name, read_photo(HEIC)) for name in ("mill", "pond")
    ]


def test_a_huge_photo_in_a_zip_is_not_unpacked():
    archive = zipped({"huge.png": bytes(limits.PHOTO_BYTES + 1)})
    with mock.patch("zipfile.ZipFile.read") as read, pytest.raises(BadFileError, match="30 MB"):
        read_photos([("all.zip", archive)], "en")
    read.assert_not_called()


def test_a_zip_of_countless_parts_is_not_listed():
    archive = zipped(dict.fromkeys(map(str, range(21_000)), b""))
    with mock.patch("zipfile.ZipFile") as listing, pytest.raises(BadFileError, match="many parts"):
        read_photos([("all.zip", archive)], "en")
    listing.assert_not_called()


def test_one_photo_is_decoded_at_a_time(monkeypatch):
    shrunk, busy, counts = photos._shrunk, [], []

    def counted(opened):
        busy.append(opened)
        small = shrunk(opened)
        counts.append(len(busy))
        busy.pop()
        return small

    monkeypatch.setattr(photos, "_shrunk", counted)
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(read_photo, [picture((4000, 500), "PNG")] * 4))
    assert counts == [1, 1, 1, 1]
