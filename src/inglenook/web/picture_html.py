"""How a picture in a note or a post is drawn: linked on a page, or inside a file to take away."""

from base64 import b64encode
from collections.abc import Iterable

from inglenook.campaign.chronicle.note_text import Picturer
from inglenook.campaign.chronicle.reading import Chronicle
from inglenook.campaign.world.pictures import address_of
from inglenook.core.game import Portrait
from inglenook.pictures.intake import MEDIA_TYPE

_GONE = '<span class="muted">(A picture that is gone)</span>'


def linked_pictures(chronicle: Chronicle, campaign: str) -> Picturer:
    def draw(id: str, words: str) -> str:
        if not chronicle.sees(id):
            return _GONE
        image = f'<img src="{address_of(id, campaign)}" alt="{words}" loading="lazy">'
        return f'<a class="picture" href="/c/{campaign}/chronicle/pictures/{id}">{image}</a>'

    return draw


def embedded_pictures(chronicle: Chronicle) -> Picturer:
    def draw(id: str, words: str) -> str:
        data = chronicle.picture(id)
        if not data:
            return _GONE
        return f'<span class="picture"><img src="{_as_data_url(data)}" alt="{words}"></span>'

    return draw


def embedded_portraits(chronicle: Chronicle, cast: Iterable[Portrait]) -> list[tuple[str, str]]:
    """The name and the picture of each who has one."""
    found = ((one, chronicle.picture(chronicle.portrait_pictures.get(one.id, ""))) for one in cast)
    return [(one.name, _as_data_url(data)) for one, data in found if data]


def _as_data_url(picture: bytes) -> str:
    return f"data:{MEDIA_TYPE};base64,{b64encode(picture).decode()}"
