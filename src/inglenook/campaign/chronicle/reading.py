"""One viewer's chronicle. Every page, search and file is made from this, and so from no secret."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import tzinfo
from functools import cached_property

from inglenook.campaign.chronicle.appearances import Appearances, scenes_played
from inglenook.campaign.chronicle.gleaning import first_told, gist, last_told, unkept_in
from inglenook.campaign.chronicle.names import Names, names_of
from inglenook.campaign.chronicle.pages import (
    KINDS,
    CharacterPage,
    Contents,
    NoteCard,
    NotePage,
    Prepared,
    Previously,
    PrivateField,
    Recap,
    Reference,
    SessionCard,
    Tie,
    Unkept,
)
from inglenook.campaign.chronicle.preparations import prepared_for
from inglenook.campaign.chronicle.ties import Map, Ties, map_of, strongest, ties_among
from inglenook.campaign.seats.secrets import secrets_of
from inglenook.campaign.sessions import Summary
from inglenook.campaign.state import CampaignState
from inglenook.campaign.story.bookmarks import StoryPage, places_on
from inglenook.campaign.story.chapters import Chapter
from inglenook.campaign.story.formats import excerpt, first_words
from inglenook.campaign.story.journal import read_entry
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
from inglenook.campaign.world.showing import portraits_of
from inglenook.core.context import Context
from inglenook.core.game import Portrait
from inglenook.core.refusal import Missing
from inglenook.core.teller import literal

Chapters = Callable[[range], list[Chapter]]
_NO_SUMMARY = Summary(id="none")
SESSIONS_REMEMBERED = 20
"""How many sessions back the last word of a page is looked for."""
_SCENES_RECALLED = 3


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
    ) -> None:
        self.name = state.info.name
        self.viewer = viewer
        self.missed = state.session_state.missed_by(viewer.actor)
        self.portrait_pictures = portraits_of(state)
        self.zone = zone
        self._state = state
        self._read = chapters
        self._version = version
        self._entries = entries or (lambda places: ((), viewer))
        self._pictures = pictures
        # One more, since a post outlasts the undone start of its session.
        self._sessions = range(viewer.session + 2)
        self._each: dict[int, list[Chapter]] = {}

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
        return self._chapters(self._sessions)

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
        return Appearances(self.chapters, self.names)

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
        return prepared_for(self.viewer, self._state)

    @cached_property
    def names(self) -> Names:
        secrets = [Reference("prepared", each.id, each.name) for each in self.prepared]
        hidden = (self.notes[id] for id in self.private if self.notes[id].unpublished)
        secrets += (Reference("notes", note.id, note.now.title) for note in hidden)
        return names_of(self._state, tuple(secrets))

    @cached_property
    def _ties(self) -> Ties:
        portraits, notes = self.portraits.values(), self.notes.values()
        return ties_among(portraits, notes, self.chapters, names_of(self._state))

    def ties(self, page: str) -> tuple[Tie, ...]:
        return tuple(strongest(self._ties, page))

    def map(self, around: str = "") -> Map:
        """Around one page, or of the whole world."""
        return map_of(self._ties, self.notes, around)

    def last_heard(self, page: str, before: int | None = None) -> tuple[int, str]:
        """The latest of the recent sessions that told of it, and what it told."""
        sessions = range(self.viewer.session + 1 if before is None else before)
        chapters = (c for n in sessions[::-1][:SESSIONS_REMEMBERED] for c in self.chapters_of(n))
        heard = ((each.number, last_told(each, page, self.names)) for each in chapters)
        return next((each for each in heard if each[1]), (0, ""))

    def previously(self, session: int) -> Previously:
        last = self.chapter(session - 1)
        present = {player.id for player in self.viewer.present}
        cast: dict[str, tuple[Portrait, ...]] = {}
        for one in self.portraits.values():
            if one.seat in present and one.at_hand and one.in_the_cast:
                words = self.last_heard(one.id, before=session)[1]
                cast[words] = (*cast.get(words, ()), one)
        # Of two tries at one question, the later stands.
        ends = {scene.heading.text: gist(scene) for scene in scenes_played(last) if scene.heading}
        narrated = [t for t in last.sentences() if t.post and not (t.aside or t.speaker)][-1:]
        gists = [*ends.values()][-_SCENES_RECALLED:] or [excerpt(t.plain) for t in narrated]
        if not any(each.startswith(last.opening) for each in gists):
            gists.insert(0, last.opening)
        scenes = () if last.summary else tuple(each for each in gists if each and each not in cast)
        told = tuple((who, words) for words, who in cast.items() if words)
        return Previously(last, scenes, told, self.open_threads())

    def unkept(self, session: int) -> list[Unkept]:
        """What came up in a session and had no page."""
        fresh = {id for id, note in self.notes.items() if note.revisions[0].session == session}
        players = [player.name for player in self.viewer.players.values()]
        return unkept_in(self.chapter(session), self.names, fresh, players)

    @cached_property
    def borne(self) -> dict[str, str]:
        """By note, the character whose name it bears, and on whose page it stands."""
        pages = ((id, self.names.page(note.now.title)) for id, note in self.notes.items())
        return {id: page.id for id, page in pages if page and page.id in self.portraits}

    def note_on(self, character: str) -> NoteCard | None:
        """The note that bears their name, or else a name that they had."""
        theirs = (self._card(self.notes[id]) for id, one in self.borne.items() if one == character)
        name = link_key(self.portraits[character].name)
        return min(
            theirs,
            key=lambda c: (c.deleted or c.unpublished, link_key(c.title) != name),
            default=None,
        )

    def contents(self) -> Contents:
        return Contents(self.sessions(), tuple(self.portraits.values()), self.cards())

    def sessions(self) -> tuple[SessionCard, ...]:
        def card(c: Chapter) -> SessionCard:
            cast = tuple(portrait.name for portrait in self.cast([c]))
            return SessionCard(c.number, c.title, c.day, c.opening, cast, c.name)

        return tuple(map(card, self.chapters))

    def cards(self, wanted: Callable[[Note], bool] = lambda _: True) -> tuple[NoteCard, ...]:
        return tuple(self._card(note) for note in self.notes.values() if wanted(note))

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
        if session not in self._each and session in self._sessions:
            self._each[session] = self._chapters(range(session, session + 1))
        return self._each.get(session, [])

    def for_chat(self, session: int) -> str:
        return recap_text(self.name, self.session(session))

    def chapter(self, number: int) -> Chapter:
        if not self.chapters_of(number):
            raise Missing("no_such_session", "That session has not been played.")
        return self.chapters_of(number)[0]

    def session(self, number: int) -> Recap:
        self.chapter(number)
        return self.recap(range(number, number + 1))

    def portrait(self, id: str) -> Portrait:
        if id not in self.portraits:
            raise Missing("no_such_character", "The chronicle has no such character.")
        return self.portraits[id]

    def character(self, id: str) -> CharacterPage:
        portrait, chapters = self.portrait(id), tuple(self.appearances.of(id))
        return CharacterPage(
            portrait, chapters, self.note_on(id), self.backlinks(id), self.ties(id)
        )

    def note(self, id: str) -> NotePage:
        if id not in self.notes:
            raise no_such_note()
        note = self.notes[id]
        character = self.portraits.get(self.borne.get(id, ""))
        return NotePage(
            self._card(note),
            tuple(reversed(note.revisions_for(self.viewer.actor))),
            tuple(self.private.get(id, ())),
            character,
            self.backlinks(character.id if character else id),
            may_delete(note, self.viewer) and may_edit(note, self.viewer),
        )

    def note_in_the_story(self, id: str) -> NotePage:
        page = self.note(id)
        id = page.character.id if page.character else id
        return replace(page, chapters=tuple(self.appearances.of(id)), ties=self.ties(id))

    def backlinks(self, page: str) -> tuple[NoteCard, ...]:
        """The other notes that name it."""

        def names_it(note: Note) -> bool:
            texts = (note.now.body, *(field.text for field in self.private.get(note.id, ())))
            is_another = self.borne.get(note.id, note.id) != page
            return is_another and any(page in self.names.named_in(text) for text in texts)

        return self.cards(names_it)

    def known_of(self, note: Note) -> str:
        """Its text, or else the sentence that it was kept from."""
        if note.now.body or not note.is_public:
            return note.now.body
        kept = note.revisions[0].session
        chapters = (each for number in (kept, kept - 1) for each in self.chapters_of(number))
        return literal(first_told(chapters, note.first_title))

    def _card(self, note: Note) -> NoteCard:
        state = note.closed, note.deleted, note.unpublished
        words = first_words(self.known_of(note))
        return NoteCard(note.id, note.kind, note.now.title, words, *state)
