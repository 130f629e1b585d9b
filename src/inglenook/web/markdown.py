"""Notes and posts as HTML: on a page of the table, or inside a file to take away."""

from collections.abc import Callable
from urllib.parse import urlencode

from markupsafe import Markup

from inglenook.campaign.chronicle.reading import Chronicle
from inglenook.campaign.story.formats import Html
from inglenook.campaign.world.notes import link_key
from inglenook.web.picture_html import embedded_pictures, linked_pictures


def for_pages(chronicle: Chronicle, campaign: str) -> Callable[[str], Markup]:
    book, pictures = f"/c/{campaign}/chronicle", linked_pictures(chronicle, campaign)

    def link(name: str, words: str) -> str:
        if page := chronicle.names.get(link_key(name)):
            within = "#p-" if page.shelf == "prepared" else "/"
            return f'<a href="{book}/{page.shelf}{within}{page.id}">{words}</a>'
        address = f"{book}/new-note?{urlencode({'title': name})}"
        return f'<a class="unwritten" title="Not written yet" href="{address}">{words}</a>'

    return lambda text: Markup(Html(link, pictures).text(text))


def for_a_file(chronicle: Chronicle) -> Callable[[str], Markup]:
    pictures = embedded_pictures(chronicle)
    return lambda text: Markup(Html(picturer=pictures).text(text))
