"""Notes: the table's people, places, factions, threads and house rules. Outside undo."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal
from unicodedata import normalize

from pydantic import Field

from inglenook.campaign.bin import binned
from inglenook.campaign.records import Dealt, Record, Removal
from inglenook.campaign.seats.secrets import Secret, Share, readers
from inglenook.campaign.state import CampaignState, Change, SharedCommand
from inglenook.campaign.world.merging import merge, moved
from inglenook.campaign.world.pictures import published_in
from inglenook.core import limits
from inglenook.core.context import Context
from inglenook.core.fields import Id, Model, Name, Text
from inglenook.core.refusal import Missing, Refusal

NoteKind = Literal["person", "place", "faction", "thread", "house_rule"]


class Revision(Model):
    number: Annotated[int, Field(ge=1)]
    title: Name
    body: Text
    author: Id
    session: Annotated[int, Field(ge=0)]
    clashed: bool = False
    """Two people changed one passage at once, and it holds both versions."""


class Note(Record):
    type: Literal["note"] = "note"
    kind: NoteKind
    revisions: Annotated[tuple[Revision, ...], Field(min_length=1, max_length=limits.REVISIONS)]
    """Oldest first."""
    first_title: Name
    former_titles: tuple[Name, ...] = ()
    withdrawn: Mapping[int, tuple[Id, ...]] = Field(default_factory=dict)
    """The numbers of revisions whose words have been made private, and who may still read each."""
    closed: bool = False
    deleted: bool = False
    """Only its title is left, for those who have private text on it."""
    unpublished: bool = False
    """It began as private text alone, so even its title is as secret as that text."""

    @property
    def is_public(self) -> bool:
        return not (self.deleted or self.unpublished)

    @property
    def now(self) -> Revision:
        return self.revisions[-1]

    @property
    def titles(self) -> set[str]:
        """Links keep working under every title that it has had."""
        return {self.first_title, *self.former_titles, *(old.title for old in self.revisions)}

    def revisions_for(self, seat: str) -> list[Revision]:
        return [old for old in self.revisions if seat in self.withdrawn.get(old.number, (seat,))]

    def revised(self, revision: Revision) -> "Note":
        """The oldest revision makes way, and leaves its title."""
        revisions = (*self.revisions, revision)[-limits.REVISIONS :]
        former = self.titles - {self.first_title, *(kept.title for kept in revisions)}
        changes = {"revisions": revisions, "former_titles": tuple(sorted(former))}
        return self.model_copy(update=changes)

    def withholding(self, private: str, seat: str) -> "Note":
        """Words that a seat has moved to its private text are left to it and to their writer."""
        held = [old for old in self.revisions[:-1] if moved(old.body, self.now.body, private)]
        withdrawn = {old.number: (seat, held[0].author) for old in held} | dict(self.withdrawn)
        kept = {
            old.number: withdrawn[old.number] for old in self.revisions if old.number in withdrawn
        }
        return self.model_copy(update={"withdrawn": kept})


class PrivateText(Secret):
    """Each seat may have one on each note."""

    type: Literal["private_text"] = "private_text"
    note: Id
    text: Text


def link_key(name: str) -> str:
    """Names that differ only in case, spacing or the shape of an apostrophe are the same."""
    return " ".join(normalize("NFKC", name).replace("’", "'").casefold().split())


def standing_notes(state: CampaignState) -> list[Note]:
    return [note for note in state.records.of(Note).values() if note.is_public]


def must_fit_notes(state: CampaignState) -> None:
    notes = state.records.of(Note).values()
    written = sum(len(revision.body) for note in notes for revision in note.revisions)
    written += sum(len(title) for note in notes for title in note.former_titles)
    written += sum(len(private.text) for private in state.records.of(PrivateText).values())
    if len(notes) > limits.NOTES:
        most = f"{limits.NOTES:,} notes"
    elif written > limits.NOTE_CHARACTERS:
        most = f"{limits.NOTE_CHARACTERS:,} characters of notes and their revisions"
    else:
        return
    raise Refusal("too_many_notes", f"A campaign holds at most {most}. Delete some first.")


def _fitting(state: CampaignState, changes: list[Record | Removal]) -> list[Record | Removal]:
    must_fit_notes(state.with_records(changes))
    return changes


def no_such_note() -> Missing:
    return Missing("no_such_note", "There is no such note. It may have been deleted.", "note")


def may_edit(note: Note, context: Context) -> bool:
    own = note.unpublished and note.now.author == context.actor
    return note.is_public or own


def _note(state: CampaignState, id: str, context: Context) -> Note:
    """Someone else's unpublished note gets the same answer as one that never was."""
    note = state.records.of(Note).get(id)
    if note is None or not may_edit(note, context):
        raise no_such_note()
    return note


def must_be_free(title: str, state: CampaignState, context: Context, but: str = "") -> None:
    if any(mark in title for mark in "[]|\n"):
        raise Refusal("bad_title", "A title is one line without [, ] or |, for links.", "title")
    others = (n for n in state.records.of(Note).values() if n.id != but and may_edit(n, context))
    key = link_key(title)
    for note in (note for note in others if key in map(link_key, note.titles)):
        if link_key(note.now.title) == key:
            raise Refusal("title_taken", f"There is already a note called “{title}”.", "title")
        message = f"Links to “{title}” lead to “{note.now.title}”, which once had that title."
        raise Refusal("title_taken", f"{message} Choose another.", "title")


def _published(note: Note, state: CampaignState, context: Context) -> Note:
    """The titles that it had in secret are left behind."""
    must_be_free(note.now.title, state, context, but=note.id)
    first = note.now.model_copy(update={"number": 1, "session": context.session})
    shown = {"unpublished": False, "revisions": (first,), "first_title": first.title}
    return note.model_copy(update=shown | {"former_titles": ()})


def _private_text(note: str, state: CampaignState, context: Context) -> PrivateText | None:
    texts = state.records.of(PrivateText).values()
    return next((p for p in texts if p.note == note and p.author == context.actor), None)


def _within_length(text: str, field: str) -> str:
    if len(text) > limits.TEXT_LENGTH:
        message = (
            f"With the changes made meanwhile it would pass {limits.TEXT_LENGTH:,} characters. "
            "Copy your text, and move some of it to another note."
        )
        raise Refusal("note_too_long", message, field)
    return text


class AddNote(SharedCommand):
    """Write a note, in Markdown. `[[A name]]` links to a note or a character."""

    type: Literal["add_note"] = "add_note"
    kind: NoteKind
    title: Name
    body: Text = ""
    private: Text = ""
    """For your eyes only. With no `body`, so is the whole note, until `publish_note`."""

    def decide(self, state: CampaignState, context: Context) -> list[Record | Removal]:
        must_be_free(self.title, state, context)
        me, title = context.actor, self.title
        first = Revision(number=1, title=title, body=self.body, author=me, session=context.session)
        note = Note(
            id=context.new_id(),
            kind=self.kind,
            revisions=(first,),
            first_title=title,
            unpublished=bool(self.private and not self.body),
        )
        private = PrivateText(id=context.new_id(), author=me, note=note.id, text=self.private)
        shown = published_in(self.body, state, context)
        return _fitting(state, [note, *([private] if self.private else []), *shown])


class EditNote(SharedCommand):
    """Change a note. What others have changed since `base` is kept as well.

    Giving an unpublished note a body publishes it.
    """

    type: Literal["edit_note"] = "edit_note"
    note: Id
    base: Annotated[int, Field(ge=1)]
    """The number of the revision that you began from."""
    title: Name
    body: Text = ""

    def decide(self, state: CampaignState, context: Context) -> list[Record | Removal]:
        note = _note(state, self.note, context)
        now = note.now
        if self.base > now.number:
            raise Refusal("no_such_revision", f"Its newest revision is {now.number}.", "base")
        base = next((r for r in note.revisions if r.number == self.base), None)
        body, clashed = merge(base.body if base else "", now.body, self.body)
        title = now.title if base and self.title == base.title else self.title
        if (title, body) == (now.title, now.body) and not now.clashed:
            return []
        if link_key(title) != link_key(now.title):
            must_be_free(title, state, context, but=note.id)
        own = Revision(
            number=now.number + 1,
            title=self.title,
            body=self.body,
            author=context.actor,
            session=context.session,
        )
        note = note.revised(own)
        if (title, body) != (own.title, own.body):
            merged = {"title": title, "body": _within_length(body, "body")}
            marks = {"number": own.number + 1, "clashed": clashed or base is None}
            note = note.revised(own.model_copy(update=merged | marks))
        if private := _private_text(note.id, state, context):
            note = note.withholding(private.text, context.actor)
        if note.unpublished and body:
            note = _published(note, state, context)
        return _fitting(state, [note, *published_in(self.body, state, context)])


class PublishNote(SharedCommand):
    """Let everyone see the title of your unpublished note. Its private text stays private."""

    type: Literal["publish_note"] = "publish_note"
    note: Id

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        note = _note(state, self.note, context)
        if not note.unpublished:
            raise Refusal("already_published", "Everyone can see that note already.")
        yield _published(note, state, context)


class FileNote(SharedCommand):
    """Change a note's kind, or close or reopen a thread. What is left out stays as it is."""

    type: Literal["file_note"] = "file_note"
    note: Id
    kind: NoteKind | None = None
    closed: bool | None = None

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        note = _note(state, self.note, context)
        kind = self.kind or note.kind
        if self.closed and kind != "thread":
            raise Refusal("not_a_thread", "Only a thread can be closed.", "closed")
        closed = kind == "thread" and (note.closed if self.closed is None else self.closed)
        yield note.model_copy(update={"kind": kind, "closed": closed})


def _is_only_by(seat: str, note: Note) -> bool:
    return note.revisions[0].number == 1 and {old.author for old in note.revisions} == {seat}


def may_delete(note: Note, context: Context) -> bool:
    return _is_only_by(context.actor, note) or context.runs_table


class DeleteNote(SharedCommand):
    """Delete a note: one that only you wrote, for good, or any if you run the table.

    Private text on a published note stays with its authors.
    """

    type: Literal["delete_note"] = "delete_note"
    note: Id

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        note = _note(state, self.note, context)
        if not may_delete(note, context):
            context.must_run_table()
        on_note = [p for p in state.records.of(PrivateText).values() if p.note == note.id]
        if note.unpublished:
            yield from map(Removal.of, (*on_note, note))
            return
        dealt = [each for each in state.records.of(Dealt).values() if each.page == note.id]
        if _is_only_by(context.actor, note):
            yield Removal.of(note)
        else:
            yield from binned("a note", note.now.title, [note, *dealt], context)
        yield from (each.model_copy(update={"title": ""}) for each in dealt)
        if on_note:
            blank = note.now.model_copy(update={"body": "", "clashed": False})
            yield note.model_copy(update={"revisions": (blank,), "deleted": True})


class WritePrivately(SharedCommand):
    """Set your private text on a note. Empty text removes it."""

    type: Literal["write_privately"] = "write_privately"
    note: Id
    text: Text = ""
    base: Text = ""
    """The text that you began from. What you have since written elsewhere is kept as well."""
    shared_with: Share = ()

    def decide(self, state: CampaignState, context: Context) -> list[Record | Removal]:
        on_note = [p for p in state.records.of(PrivateText).values() if p.note == self.note]
        old = _private_text(self.note, state, context)
        note = state.records.of(Note)[self.note] if old else _note(state, self.note, context)
        text = _within_length(merge(self.base, old.text if old else "", self.text).text, "text")
        if not text:
            last = old and not note.is_public and on_note == [old]
            return [Removal.of(gone) for gone in (old, note if last else None) if gone]
        private = PrivateText(
            id=old.id if old else context.new_id(),
            author=context.actor,
            shared_with=readers(self.shared_with, context),
            note=note.id,
            text=text,
        )
        return _fitting(state, [private, note.withholding(text, context.actor)])
