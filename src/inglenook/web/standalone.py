"""Pages that open with no server: a session to send round, and the whole campaign as a book."""

from base64 import b64encode
from functools import partial
from html import escape

from fastapi import Response

from inglenook.campaign.chronicle.pages import Reference
from inglenook.campaign.chronicle.reading import Chronicle
from inglenook.campaign.view.table_view import TableView
from inglenook.web.downloads import download
from inglenook.web.markdown import ForPages, ForTemplates
from inglenook.web.picture_html import embedded_pictures, write_with_pictures
from inglenook.web.rendering import render_file
from inglenook.web.templating import WEB, cover_file


class _ForTheBook(ForPages):
    """A name leads to its entry in the same file."""

    def name(self, name: str, words: str) -> str:
        return super().name(name, words) if self.names.page(name) else escape(words)

    def _to(self, page: Reference, words: str) -> str:
        return f'<a class="name" href="#{page.shelf}-{page.id}">{words}</a>'


def session_page(view: TableView, chronicle: Chronicle, number: int) -> Response:
    recap = chronicle.session(number)
    page = render_file(
        view,
        "story/handout.html",
        style=_style("outline"),
        markdown=ForTemplates(picturer=embedded_pictures(chronicle)),
        recap=recap,
        pictures=chronicle.portrait_pictures,
    )
    return _saved(f"{recap.chapters[0].title} of {chronicle.name}", page, chronicle)


def whole_book(view: TableView, chronicle: Chronicle) -> Response:
    pictures, cover = embedded_pictures(chronicle), cover_file(view.campaign.game).read_bytes()
    page = render_file(
        view,
        "story/book.html",
        style=_style("map", "book"),
        markdown=_ForTheBook(picturer=pictures, names=chronicle.names, campaign=""),
        chronicle=chronicle,
        cover=f"data:image/svg+xml;base64,{b64encode(cover).decode()}",
    )
    return _saved(f"The book of {chronicle.name}", page, chronicle)


def _style(*own: str) -> str:
    sheets = ("theme", "story", "pictures", "handout", *own)
    return "".join((WEB / "static" / f"{sheet}.css").read_text("utf-8") for sheet in sheets)


def _saved(name: str, page: str, chronicle: Chronicle) -> Response:
    return download(name, "html", "text/html", partial(write_with_pictures, page, chronicle))
