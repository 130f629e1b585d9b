"""An upload decoded, turned upright, bounded and encoded again as WebP, with no metadata."""

import warnings
from contextlib import suppress
from io import BytesIO

from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError
from pillow_heif import register_heif_opener

from inglenook.core import limits
from inglenook.core.refusal import Refusal

_FORMATS = ("JPEG", "PNG", "HEIF", "WEBP", "AVIF", "GIF", "BMP")
_QUALITY = 82
_LONGEST_WEBP = 16_383
_WHERE_FACES_ARE = (0.5, 0.3)

register_heif_opener(thumbnails=False)


def convert(upload: bytes, portrait: bool) -> bytes:
    """A portrait is cut square. Of an animation, the first frame is kept."""
    side = limits.PORTRAIT_SIDE if portrait else limits.PICTURE_SIDE
    picture = _decoded(upload, side)
    if portrait:
        side = min(side, *picture.size)
        picture = ImageOps.fit(picture, (side, side), centering=_WHERE_FACES_ARE)
    else:
        # A long map keeps enough of its shorter side to be read.
        legible = limits.PICTURE_SHORT_SIDE * max(picture.size) // min(picture.size)
        side = min(max(side, legible), _LONGEST_WEBP)
        picture.thumbnail((side, side))
    picture = _in_srgb(picture)
    picture.info.clear()
    return _as_webp(picture, quality=_QUALITY)


def shrink(webp: bytes, most_bytes: int) -> bytes:
    """A kept picture, scaled down until it fits. Empty if it never does."""
    picture = _decoded(webp, limits.PICTURE_SIDE)
    while len(webp) > most_bytes:
        side = int(max(picture.size) * 0.9 * (most_bytes / len(webp)) ** 0.5)
        if side < 1:
            return b""
        picture.thumbnail((side, side))
        webp = _as_webp(picture, quality=70, method=2)
    return webp


def _as_webp(picture: Image.Image, **options: int) -> bytes:
    picture.save(file := BytesIO(), "WEBP", **options)
    return file.getvalue()


def _decoded(upload: bytes, side: int) -> Image.Image:
    try:
        # Pillow warns of faults in metadata, which is dropped, and of sizes that are refused below.
        with warnings.catch_warnings(action="ignore"):
            picture: Image.Image = Image.open(BytesIO(upload), formats=_FORMATS)
            if picture.width * picture.height > limits.PICTURE_PIXELS:
                raise Image.DecompressionBombError
            picture.draft(None, (side, side))
            ImageOps.exif_transpose(picture, in_place=True)
            return _with_plain_channels(picture)
    except UnidentifiedImageError:
        kinds = "a JPEG, PNG, HEIC, WebP, AVIF, GIF or BMP"
        raise Refusal("not_a_picture", f"That file is not {kinds}, or is damaged.") from None
    except Image.DecompressionBombError:
        most = f"{limits.PICTURE_PIXELS / 1e6:g} megapixels"
        raise Refusal("too_many_pixels", f"A picture has at most {most}. Scale it down.") from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        cause = "That picture is damaged or cut short. Try its original."
        raise Refusal("damaged_picture", cause) from None


def _with_plain_channels(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):
        # Converting would clip sixteen bits of grey to white.
        picture = picture.point(lambda grey: grey / 257)
    if picture.mode == "CMYK":
        return picture
    return picture.convert("RGBA" if picture.has_transparency_data else "RGB")


def _in_srgb(picture: Image.Image) -> Image.Image:
    """Phones use wider colours, which would fade once their profile is dropped."""
    mode = "RGBA" if picture.mode == "RGBA" else "RGB"
    if profile := picture.info.get("icc_profile"):
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            converted = ImageCms.profileToProfile(picture, BytesIO(profile), srgb, outputMode=mode)
            return converted or picture
    return picture.convert(mode)
