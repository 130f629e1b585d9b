"""What the server knows of pictures without loading Pillow, which only a child process does."""

from inglenook.core import limits
from inglenook.core.child_process import ChildProcess
from inglenook.core.refusal import Refusal

MEDIA_TYPE = "image/webp"


def is_webp(data: bytes) -> bool:
    """It is a WebP file of the length that it states."""
    stated = int.from_bytes(data[4:8], "little") + 8
    return data.startswith(b"RIFF") and data[8:12] == b"WEBP" and len(data) == stated


class Converter(ChildProcess):
    """Calls the functions of `converting`."""

    def __init__(self) -> None:
        slow = f"Reading that picture took over {limits.PICTURE_SECONDS} seconds. Scale it down."
        crashed = Refusal("damaged_picture", "That picture is damaged. Try its original.")
        super().__init__(limits.PICTURE_SECONDS, Refusal("file_too_slow", slow), crashed)

    def convert(self, upload: bytes, portrait: bool) -> bytes:
        if not upload:
            raise Refusal("not_a_picture", "That file is empty.")
        return self.call(_convert, upload, portrait)

    def shrink(self, picture: bytes, most_bytes: int) -> bytes:
        if len(picture) <= most_bytes:
            return picture
        return self.call(_shrink, picture, most_bytes)


def _convert(upload: bytes, portrait: bool) -> bytes:
    from inglenook.pictures.converting import convert

    return convert(upload, portrait)


def _shrink(picture: bytes, most_bytes: int) -> bytes:
    from inglenook.pictures.converting import shrink

    return shrink(picture, most_bytes)
