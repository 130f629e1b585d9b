"""People's words as HTML: on a page of the table, on the stage, or in a file to take away."""

import re
from dataclasses import dataclass
from html import escape
from urllib.parse import urlencode

from markupsafe import Markup

from inglenook.campaign.chronicle.names import Names
from inglenook.campaign.chronicle.pages import Reference
from inglenook.campaign.chronicle.reading import Chronicle
from inglenook.campaign.story.formats import Html
from inglenook.campaign.story.markup import LINK, tokens
from inglenook.campaign.world.keeping import title_for
from inglenook.web.picture_html import linked_pictures

_MAY_BE_MARKUP = re.compile(r"[\[*_~]|://|www\.", re.IGNORECASE)
_OUTSIDE_TEXT = r"<textarea.*?</textarea>|<code.*?</code>|<[^>]*>"
_BRACKETS = re.compile(rf"{_OUTSIDE_TEXT}|{LINK.pattern.replace('|', '<|', 1)}", re.DOTALL)


class ForTemplates(Html):
    def __call__(self, typed: str) -> Markup:
        return Markup(self.text(typed))


@dataclass(frozen=True, kw_only=True)
class ForPages(ForTemplates):
    """Every known name is a link."""

    names: Names
    campaign: str

    def words(self, text: str) -> str:
        return self.names.linked(text, escape, lambda page, words: self._to(page, escape(words)))

    def name(self, name: str, words: str) -> str:
        if page := self.names.page(name):
            return self._to(page, escape(words))
        address = f"/c/{self.campaign}/chronicle/new-note?{urlencode({'title': name})}"
        return f'<a class="unwritten" title="Not written yet" href="{address}">{escape(words)}</a>'

    def _to(self, page: Reference, words: str) -> str:
        return f'<a class="name" href="{address_of(page, self.campaign)}">{words}</a>'


class ForTheStage(ForPages):
    """Words within a line of ours. A link opens a sheet, so nobody leaves the table."""

    def __call__(self, typed: str) -> Markup:
        is_plain = not _MAY_BE_MARKUP.search(typed)
        return Markup(self.words(typed) if is_plain else self.joined(tokens(typed)))

    def has_kept(self, drawn: str) -> bool:
        return self.names.page(title_for(drawn)) is not None

    def _to(self, page: Reference, words: str) -> str:
        return f'<a href="#" data-sheet="peek/{page.id}">{words}</a>'


def address_of(page: Reference, campaign: str) -> str:
    within = "#p-" if page.shelf == "prepared" else "/"
    return f"/c/{campaign}/chronicle/{page.shelf}{within}{page.id}"


def for_pages(chronicle: Chronicle, campaign: str) -> ForPages:
    pictures = linked_pictures(chronicle, campaign)
    return ForPages(picturer=pictures, names=chronicle.names, campaign=campaign)


def unbracketed(html: str) -> str:
    """Where `[[A name]]` can be no link, as on a button, it is its words. A form keeps them."""
    return _BRACKETS.sub(lambda m: m[2] or m[1] or m[0], html) if "[[" in html else html
