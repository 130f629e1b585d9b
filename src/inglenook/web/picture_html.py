"""How a picture in a note or a post is drawn: linked on a page, or inside a file to take away."""

from base64 import b64encode
from contextlib import suppress
from typing import IO

from inglenook.campaign.chronicle.reading import Chronicle
from inglenook.campaign.story.formats import Picturer
from inglenook.campaign.world.pictures import address_of
from inglenook.core import limits
from inglenook.core.refusal import Refusal
from inglenook.pictures.intake import MEDIA_TYPE, Converter

# Nobody can type this into a page, where quotation marks are escaped.
_AWAITED = ' src="picture:'
_GONE = '<span class="muted">(A picture that is gone)</span>'


def linked_pictures(chronicle: Chronicle, campaign: str) -> Picturer:
    def draw(id: str, words: str) -> str:
        if not chronicle.sees(id):
            return _GONE
        image = f'<img src="{address_of(id, campaign)}" alt="{words}" loading="lazy">'
        return f'<a class="picture" href="/c/{campaign}/chronicle/pictures/{id}">{image}</a>'

    return draw


def embedded_pictures(chronicle: Chronicle) -> Picturer:
    """For a page that `write_with_pictures` finishes."""

    def draw(id: str, words: str) -> str:
        if not chronicle.sees(id):
            return _GONE
        return f'<span class="picture"><img{_AWAITED}{id}" alt="{words}"></span>'

    return draw


def write_with_pictures(
    page: str, chronicle: Chronicle, file: IO[bytes], room: int = limits.PAGE_PICTURE_BYTES
) -> None:
    """Puts each picture in place of its `src="picture:ID"`, scaled to its share of `room` bytes."""
    opening, *parts = page.split(_AWAITED)
    file.write(opening.encode())
    fitted: dict[str, bytes] = {}
    with Converter() as converter:
        for done, part in enumerate(parts):
            id, _, rest = part.partition('"')
            if id not in fitted:
                fitted[id] = b""
                # An import can hold a picture that does not open. Its words then stand for it.
                with suppress(Refusal):
                    share = room // (len(parts) - done)
                    fitted[id] = converter.shrink(chronicle.picture(id), share)
            room -= len(fitted[id])
            file.write(f' src="data:{MEDIA_TYPE};base64,{b64encode(fitted[id]).decode()}"'.encode())
            file.write(rest.encode())
