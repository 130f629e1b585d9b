"""The chronicle for programs, and the files made from it. None of it is in the live view."""

from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Response
from fastapi.responses import PlainTextResponse

from inglenook.campaign.chronicle.pages import CharacterPage, Contents, NotePage, Prepared, Recap
from inglenook.campaign.chronicle.reading import Chronicle
from inglenook.campaign.chronicle.search import Found, search
from inglenook.campaign.chronicle.vault import write_vault
from inglenook.core import limits
from inglenook.core.fields import Id
from inglenook.web.downloads import download
from inglenook.web.identity import Member
from inglenook.web.standalone import session_page, whole_book

router = APIRouter(prefix="/api/campaigns/{campaign}/chronicle")


def _own(visit: Member) -> Chronicle:
    return visit.chronicle()


Own = Annotated[Chronicle, Depends(_own)]


def _public(_: Own, visit: Member) -> Chronicle:
    return visit.chronicle(public=True)


Public = Annotated[Chronicle, Depends(_public)]
"""For what leaves the table: it holds no secret, whoever asks."""
Words = Annotated[str, Query(max_length=limits.NAME_LENGTH)]


def _file(media_type: str) -> dict[str, Any]:
    return {"response_class": Response, "responses": {200: {"content": {media_type: {}}}}}


@router.get("")
def contents(chronicle: Own) -> Contents:
    """The sessions, the named characters and the notes."""
    return chronicle.contents()


@router.get("/sessions/{number}")
def session(number: int, chronicle: Own) -> Recap:
    """One session's story."""
    return chronicle.session(number)


@router.get("/since")
def since(chronicle: Own) -> Recap:
    """The sessions that have ended since this seat last played, and the posts between."""
    return chronicle.since()


@router.get("/characters/{character}")
def character(character: Id, chronicle: Own) -> CharacterPage:
    """A named character, and their part in each session."""
    return chronicle.character(character)


@router.get("/notes/{note}")
def note(note: Id, chronicle: Own) -> NotePage:
    """A note, its revisions, what names it, and the private text that this seat may read."""
    return chronicle.note_in_the_story(note)


@router.get("/prepared")
def prepared(chronicle: Own) -> list[Prepared]:
    """This seat's hidden preparations, and those shared with it."""
    return chronicle.prepared


@router.get("/search")
def search_chronicle(chronicle: Own, q: Words = "") -> Found:
    """Whatever this seat may read that holds every word of `q`."""
    return search(chronicle, q)


@router.get("/sessions/{number}/recap", response_class=PlainTextResponse)
def recap(number: int, chronicle: Public) -> str:
    """A session as text to paste into a chat. It holds no secret."""
    return chronicle.for_chat(number)


@router.get("/handout", **_file("text/html"))
def handout(visit: Member, chronicle: Public, session: int | None = None) -> Response:
    """One self-contained page: a session, or the latest with how things stand. No secrets."""
    number = chronicle.viewer.session if session is None else session
    return session_page(visit.table.view(""), chronicle, number)


@router.get("/book", **_file("text/html"))
def book(visit: Member, chronicle: Public) -> Response:
    """The whole campaign as one self-contained page, with its world and its map. No secrets."""
    return whole_book(visit.table.view(""), chronicle)


@router.get("/markdown", **_file("application/zip"))
def markdown(own: Own, public: Public, secrets: bool = False) -> Response:
    """A zip of Markdown files for Obsidian. With `secrets`, those that this seat may read too."""
    name = f"{'Private chronicle' if secrets else 'Chronicle'} of {own.name}"
    write = partial(write_vault, own if secrets else public)
    return download(name, "zip", "application/zip", write)
