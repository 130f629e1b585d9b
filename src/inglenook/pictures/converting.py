"""An upload decoded, turned upright, bounded and encoded again as WebP, with no metadata."""

import warnings
from contextlib import suppress
from io import BytesIO

from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError
from pillow_heif import register_heif_opener

from inglenook.core import limits
from inglenook.core.refusal import Refusal
from inglenook.pictures.intake import damaged

_FORMATS = ("JPEG", "PNG", "HEIF", "WEBP", "AVIF", "GIF", "BMP")
_QUALITY = 82
_WHERE_FACES_ARE = (0.5, 0.3)

register_heif_opener(thumbnails=False)


def develop(upload: bytes, portrait: bool) -> bytes:
    """A portrait is cut square. Of an animation, the first frame is kept."""
    side = limits.PORTRAIT_SIDE if portrait else limits.PICTURE_SIDE
    picture = _decoded(upload, side)
    if portrait:
        side = min(side, *picture.size)
        picture = ImageOps.fit(picture, (side, side), centering=_WHERE_FACES_ARE)
    else:
        picture.thumbnail((side, side))
    picture = _in_srgb(picture)
    picture.info.clear()
    developed = BytesIO()
    picture.save(developed, "WEBP", quality=_QUALITY)
    return developed.getvalue()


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
        raise damaged() from None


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
