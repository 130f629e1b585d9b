"""People's words as HTML: on a page of the table, or inside a file to take away."""

from urllib.parse import urlencode

from markupsafe import Markup

from inglenook.campaign.chronicle.reading import Chronicle
from inglenook.campaign.story.formats import Html
from inglenook.campaign.world.notes import link_key
from inglenook.web.picture_html import embedded_pictures, linked_pictures


class ForTemplates(Html):
    def __call__(self, typed: str) -> Markup:
        return Markup(self.text(typed))


def for_pages(chronicle: Chronicle, campaign: str) -> ForTemplates:
    book = f"/c/{campaign}/chronicle"

    def link(name: str, words: str) -> str:
        if page := chronicle.names.get(link_key(name)):
            within = "#p-" if page.shelf == "prepared" else "/"
            return f'<a href="{book}/{page.shelf}{within}{page.id}">{words}</a>'
        address = f"{book}/new-note?{urlencode({'title': name})}"
        return f'<a class="unwritten" title="Not written yet" href="{address}">{words}</a>'

    return ForTemplates(link, linked_pictures(chronicle, campaign))


def for_a_file(chronicle: Chronicle) -> ForTemplates:
    return ForTemplates(picturer=embedded_pictures(chronicle))
