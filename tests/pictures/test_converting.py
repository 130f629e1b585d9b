from io import BytesIO

import pytest
from PIL import ExifTags, Image, ImageCms

from inglenook import Refusal
from inglenook.core import limits
from inglenook.pictures.converting import convert, shrink
from inglenook.pictures.intake import is_webp
from tests.support.pictures import BLUE, RED, flag, saved


def converted(upload, portrait=False):
    data = convert(upload, portrait)
    assert is_webp(data)
    return Image.open(BytesIO(data))


def near(colour):
    return pytest.approx(colour, abs=12)


def taken_sideways():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.Base.Make] = "Telltale"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitude] = (51.0, 30.0, 0.0)
    return exif.tobytes()


@pytest.mark.parametrize("format", ["JPEG", "HEIF", "PNG", "WEBP", "AVIF"])
def test_a_photo_is_turned_upright_once_and_loses_its_metadata(format):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    told = {"exif": taken_sideways(), "xmp": b"<x>Telltale</x>", "icc_profile": profile}
    upload = saved(flag((120, 80)), format, **told)
    assert b"Telltale" in upload
    picture = converted(upload)
    assert picture.size == (80, 120)
    assert (picture.getpixel((40, 20)), picture.getpixel((40, 100))) == (near(RED), near(BLUE))
    assert not picture.info.keys() & told.keys()
    assert b"Telltale" not in convert(upload + b"Telltale" * (format == "JPEG"), portrait=False)


@pytest.mark.parametrize(
    ("upload", "colour"),
    [
        (saved(flag().convert("CMYK")), RED),
        (saved(flag(), progressive=True), RED),
        (saved(flag(), "MPO", save_all=True, append_images=[flag().rotate(180)]), RED),
        (saved(flag(), "GIF", save_all=True, append_images=[flag().rotate(180)]), RED),
        (saved(flag(), "BMP"), RED),
        (saved(Image.new("L", (60, 40), 100)), (100, 100, 100)),
        (saved(Image.new("I;16", (60, 40), 100 * 257), "PNG"), (100, 100, 100)),
        (saved(Image.new("RGBA", (60, 40), (*RED, 128)), "PNG"), (*RED, 128)),
        (saved(flag(), icc_profile=b"not a profile"), RED),
    ],
    ids=range(9),
)
def test_colours_come_through(upload, colour):
    assert converted(upload).getpixel((10, 20)) == near(colour)


@pytest.mark.parametrize(
    ("size", "portrait", "kept"),
    [
        ((2400, 1800), False, (2000, 1500)),
        ((3000, 1200), False, (2500, 1000)),
        ((200, 11_000), False, (200, 11_000)),
        ((20_000, 1), False, (16_383, 1)),
        ((60, 40), False, (60, 40)),
        ((900, 600), True, (400, 400)),
        ((60, 40), True, (40, 40)),
    ],
)
def test_a_picture_is_bounded_and_never_enlarged(size, portrait, kept):
    assert converted(saved(flag(size)), portrait).size == kept


@pytest.mark.parametrize("format", ["JPEG", "HEIF", "PNG", "WEBP", "AVIF", "GIF"])
@pytest.mark.parametrize("share", [0.1, 0.6, 0.9])
def test_a_file_cut_short_is_refused_as_damaged(format, share):
    upload = saved(Image.effect_mandelbrot((200, 200), (-2, -1, 1, 1), 50), format)
    with pytest.raises(Refusal, match="damaged"):
        convert(upload[: int(len(upload) * share)], portrait=False)


@pytest.mark.parametrize("upload", [b"<svg onload='alert(1)'/>", b"%!PS-Adobe-3.0 EPSF-3.0\n"])
def test_another_kind_of_file_is_refused_with_the_kinds_that_are_taken(upload):
    with pytest.raises(Refusal, match="not a JPEG, PNG, HEIC"):
        convert(upload, portrait=False)


def test_a_picture_is_shrunk_to_fit_and_keeps_its_shape():
    large = convert(saved(Image.effect_noise((400, 200), 60)), portrait=False)
    small = shrink(large, len(large) // 10)
    width, height = Image.open(BytesIO(small)).size
    assert len(small) <= len(large) // 10
    assert width > 80
    assert width == pytest.approx(2 * height, abs=2)
    assert shrink(large, 10) == b""


def test_too_many_pixels_are_refused_from_the_header_alone():
    wide = saved(Image.new("1", (limits.PICTURE_PIXELS // 1000 + 1, 1000)), "PNG")
    with pytest.raises(Refusal, match="at most 70 megapixels"):
        convert(wide[:100], portrait=False)
