"""One viewer's chronicle. Every page, search and file is made from this, and so from no secret."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import tzinfo
from functools import cached_property
from typing import Any

from inglenook.campaign.chronicle.appearances import Appearances
from inglenook.campaign.chronicle.pages import (
    KINDS,
    CharacterPage,
    Contents,
    NoteCard,
    NotePage,
    Prepared,
    PrivateField,
    Recap,
    Reference,
    SessionCard,
)
from inglenook.campaign.seats.secrets import secrets_of
from inglenook.campaign.sessions import Summary
from inglenook.campaign.state import CampaignState
from inglenook.campaign.story.chapters import Chapter
from inglenook.campaign.story.formats import first_words
from inglenook.campaign.story.journal import read_entry
from inglenook.campaign.story.markup import links_to
from inglenook.campaign.story.pages import StoryPage, places_on
from inglenook.campaign.story.recap_text import recap_text
from inglenook.campaign.story.telling import Placed
from inglenook.campaign.world.notes import (
    Note,
    PrivateText,
    link_key,
    may_delete,
    may_edit,
    no_such_note,
)
from inglenook.campaign.world.pictures import Picture, may_delete as may_delete_picture, may_see
from inglenook.campaign.world.preparing import Preparation, in_play, prepared_command
from inglenook.campaign.world.showing import portraits_of
from inglenook.core.context import Context
from inglenook.core.game import Portrait
from inglenook.core.refusal import Missing

Chapters = Callable[[range], list[Chapter]]
_NO_SUMMARY = Summary(id="none")


class Chronicle:
    """`chapters` reads sessions from the log as this same viewer, and may wait on a database.

    Its days are those of `zone`, or else of the server's.
    """

    kinds = KINDS

    def __init__(
        self,
        state: CampaignState,
        viewer: Context,
        chapters: Chapters,
        pictures: Callable[[str], bytes] = lambda id: b"",
        zone: tzinfo | None = None,
        version: Callable[[], str] = str,
        entries: Callable[[range], tuple[Placed, Context]] | None = None,
        public: Callable[[], "Chronicle"] | None = None,
    ) -> None:
        self.name = state.info.name
        self.viewer = viewer
        self.missed = state.session_state.missed_by(viewer.actor)
        self.portrait_pictures = portraits_of(state)
        self.zone = zone
        self._state = state
        self._read = chapters
        self._version = version
        self._public = public or (lambda: self)
        self._entries = entries or (lambda places: ((), viewer))
        self._pictures = pictures

    def sees(self, picture: str) -> bool:
        found = self._state.records.of(Picture).get(picture)
        return found is not None and may_see(found, self.viewer, self._state)

    def album(self) -> list[Picture]:
        """Those that this viewer may delete, newest first."""
        pictures = [*self._state.records.of(Picture).values()]
        return [each for each in reversed(pictures) if may_delete_picture(each, self.viewer)]

    def picture(self, id: str) -> bytes:
        """Empty if it is gone, or is not this viewer's to see."""
        with suppress(Missing):
            return self._pictures(id) if self.sees(id) else b""
        return b""

    @cached_property
    def version(self) -> str:
        """Two chronicles of one viewer that have the same version read the same."""
        return self._version()

    def _chapters(self, sessions: range) -> list[Chapter]:
        summaries, chapters = self._state.records.of(Summary), []
        for chapter in self._read(sessions):
            day = chapter.began.astimezone(self.zone).date()
            summary = summaries.get(str(chapter.number)) or _NO_SUMMARY
            chapters.append(replace(chapter, day=day, name=summary.title, summary=summary.text))
        return chapters

    @cached_property
    def chapters(self) -> list[Chapter]:
        return self._chapters(range(self.viewer.session + 1))

    def page(self, number: int) -> StoryPage:
        places = places_on(number)
        entries, reader = self._entries(range(places.start, places.stop + 1))
        shown = {at: entry for at, entry in entries if at in places and not entry.retracts}
        sessions = [entry.session for entry in shown.values()]
        chapters = self._chapters(range(min(sessions), max(sessions) + 1)) if sessions else []
        journal = {at: read_entry(entry, reader) for at, entry in shown.items()}
        return StoryPage(places, chapters, journal, len(entries) <= len(places))

    @cached_property
    def appearances(self) -> Appearances:
        return Appearances(self.chapters)

    @cached_property
    def portraits(self) -> dict[str, Portrait]:
        portraits = self._state.game.portraits(self._state.game_state, self.viewer)
        return {p.id: p for p in sorted(portraits, key=lambda p: link_key(p.name))}

    @cached_property
    def private(self) -> dict[str, list[PrivateField]]:
        """By note."""
        fields: dict[str, list[PrivateField]] = {}
        for p in secrets_of(self.viewer, PrivateText, self._state).values():
            fields.setdefault(p.note, []).append(
                PrivateField(p.author, p.text, tuple(p.shared_with))
            )
        return fields

    @cached_property
    def notes(self) -> dict[str, Note]:
        notes = sorted(self._state.records.of(Note).values(), key=lambda n: link_key(n.now.title))
        return {note.id: note for note in notes if note.is_public or note.id in self.private}

    @cached_property
    def prepared(self) -> list[Prepared]:
        found = []
        for id, p in secrets_of(self.viewer, Preparation, self._state).items():
            played = prepared_command(self._state, p.command)
            command = played.model_dump(mode="json")
            typed = played.model_dump(mode="json", exclude_defaults=True, exclude={"name"})
            name, revealed = command.get("name") or "Unnamed", in_play(p, self._state)
            words = tuple(_words_in(typed, command))
            readers, face = tuple(p.shared_with), p.picture(self._state)
            found.append(
                Prepared(id, name, p.author, readers, command, p.notes, revealed, words, face)
            )
        return found

    @cached_property
    def names(self) -> dict[str, Reference]:
        """Where links lead. Notes' titles win over characters' names, and those over old ones.

        What is the viewer's secret comes last, so that a link leads everyone to the same page.
        """
        standing = [note for note in self.notes.values() if note.is_public]
        names = {link_key(p.name): Reference("prepared", p.id, p.name) for p in self.prepared}
        for note in self.notes.values():
            if note.unpublished:
                names[link_key(note.now.title)] = Reference("notes", note.id, note.now.title)
        for portrait in self.portraits.values():
            for name in portrait.former_names:
                names[link_key(name)] = Reference("characters", portrait.id, portrait.name)
        for note in standing:
            for title in note.titles:
                names[link_key(title)] = Reference("notes", note.id, note.now.title)
        for portrait in self.portraits.values():
            names[link_key(portrait.name)] = Reference("characters", portrait.id, portrait.name)
        for note in standing:
            names[link_key(note.now.title)] = Reference("notes", note.id, note.now.title)
        return names

    def contents(self) -> Contents:
        cards = tuple(map(_card, self.notes.values()))
        return Contents(self.sessions(), tuple(self.portraits.values()), cards)

    def sessions(self) -> tuple[SessionCard, ...]:
        def card(c: Chapter) -> SessionCard:
            cast = tuple(portrait.name for portrait in self.cast([c]))
            return SessionCard(c.number, c.title, c.day, c.opening, cast, c.name)

        return tuple(map(card, self.chapters))

    def cards(self, wanted: Callable[[Note], bool] = lambda _: True) -> tuple[NoteCard, ...]:
        return tuple(_card(note) for note in self.notes.values() if wanted(note))

    def open_threads(self) -> tuple[NoteCard, ...]:
        return self.cards(lambda n: n.kind == "thread" and not n.closed and not n.deleted)

    def cast(self, chapters: Iterable[Chapter]) -> tuple[Portrait, ...]:
        ids = dict.fromkeys(id for chapter in chapters for id in chapter.cast)
        return tuple(self.portraits[id] for id in ids if id in self.portraits)

    def since(self) -> Recap:
        """The sessions that the viewer missed, after what was posted once their last had ended."""
        last = self._chapters(range(self.missed.start - 1, self.missed.start))
        return self.recap(self.missed, filter(None, (chapter.afterwards for chapter in last)))

    def recap(self, sessions: range, before: Iterable[Chapter] = ()) -> Recap:
        chapters, threads = [*before, *self._chapters(sessions)], self.open_threads()
        listed = {thread.id for thread in threads}
        written = self.cards(
            lambda note: (
                note.id not in listed and any(r.session in sessions for r in note.revisions)
            )
        )
        return Recap(tuple(chapters), self.cast(chapters), written, threads)

    def chapters_of(self, session: int) -> list[Chapter]:
        """Its one chapter, if it has been played."""
        played = 0 <= session <= self.viewer.session
        return self._chapters(range(session, session + 1)) if played else []

    def for_chat(self, session: int) -> str:
        return recap_text(self.name, self._public().session(session))

    def session(self, number: int) -> Recap:
        if not self.chapters_of(number):
            raise Missing("no_such_session", "That session has not been played.")
        return self.recap(range(number, number + 1))

    def character(self, id: str) -> CharacterPage:
        if id not in self.portraits:
            raise Missing("no_such_character", "The chronicle has no such character.")
        portrait = self.portraits[id]
        named = self.names[link_key(portrait.name)]
        note = _card(self.notes[named.id]) if named.shelf == "notes" else None
        chapters = tuple(self.appearances.of(portrait))
        return CharacterPage(portrait, chapters, note, self._backlinks(named.id))

    def note(self, id: str) -> NotePage:
        if id not in self.notes:
            raise no_such_note()
        note = self.notes[id]
        key = link_key(note.now.title)
        return NotePage(
            _card(note),
            tuple(reversed(note.revisions_for(self.viewer.actor))),
            tuple(self.private.get(id, ())),
            next((p for p in self.portraits.values() if link_key(p.name) == key), None),
            self._backlinks(id),
            may_delete(note, self.viewer) and may_edit(note, self.viewer),
        )

    def _backlinks(self, id: str) -> tuple[NoteCard, ...]:
        keys = {key for key, reference in self.names.items() if reference.id == id}

        def links_here(note: Note) -> bool:
            texts = (note.now.body, *(field.text for field in self.private.get(note.id, ())))
            return note.id != id and any(links_to(text, keys) for text in texts)

        return self.cards(links_here)


def _words_in(typed: Any, whole: Any) -> Iterator[str]:
    """`typed` is `whole` without its defaults. A rated name has its value even so."""
    if isinstance(typed, str):
        yield typed
    elif isinstance(typed, list):
        for each, whole_one in zip(typed, whole, strict=True):
            yield from _words_in(each, whole_one)
    elif isinstance(typed, dict):
        for key, each in typed.items():
            rated = key == "name" and whole.get("value") is not None
            yield from _words_in(f"{each} {whole['value']}" if rated else each, whole[key])


def _card(note: Note) -> NoteCard:
    now = note.now
    return NoteCard(
        note.id,
        note.kind,
        now.title,
        first_words(now.body),
        note.closed,
        note.deleted,
        note.unpublished,
    )
