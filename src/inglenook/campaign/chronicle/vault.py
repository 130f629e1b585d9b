"""The chronicle as a folder of Markdown that opens in Obsidian."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from inglenook.campaign.chronicle.pages import KINDS
from inglenook.campaign.chronicle.reading import Chronicle
from inglenook.campaign.story.chapters import Chapter
from inglenook.campaign.story.formats import Markdown
from inglenook.campaign.story.recap_text import dateline, scene_text
from inglenook.campaign.world.notes import Note, link_key
from inglenook.core.files import file_name
from inglenook.core.words import in_a_row


def write_vault(chronicle: Chronicle, file: IO[bytes]) -> None:
    vault, folder = _Vault(chronicle), file_name(chronicle.name)
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for path, blocks in vault.files():
            text = "\n\n".join(filter(None, blocks)) + "\n"
            archive.writestr(f"{folder}/{path}.md", text)
        for id in sorted(vault.pictures):
            archive.writestr(f"{folder}/Pictures/{id}.webp", chronicle.picture(id), ZIP_STORED)


def _plain(text: str) -> str:
    """One line in which nothing is markup."""
    return Markdown().escaped(" ".join(text.split()))


def _listed(heading: str, items: Iterable[str]) -> str:
    rows = "\n".join(f"- {item}" for item in items)
    return rows and f"{heading}\n\n{rows}".strip()


class _Vault(Markdown):
    def __init__(self, chronicle: Chronicle) -> None:
        self._chronicle = chronicle
        self.pictures: set[str] = set()
        """Those that the files so far have shown."""
        self._taken = {"chronicle", "prepared"}
        self._numbers: defaultdict[str, Iterator[int]] = defaultdict(lambda: count(1))
        # Obsidian finds a file by its name alone, so names are unique across the folders.
        self._files: dict[tuple[str, str], str] = {}
        for chapter in chronicle.chapters:
            self._name("sessions", str(chapter.number), chapter.title)
        for id, note in chronicle.notes.items():
            self._name("notes", id, note.now.title)
        for id, portrait in chronicle.portraits.items():
            self._name("characters", id, portrait.name)
        self._files |= {("prepared", prepared.id): "Prepared" for prepared in chronicle.prepared}

    def _name(self, shelf: str, id: str, title: str) -> None:
        wanted = file_name(title)
        numbers = self._numbers[link_key(wanted.upper())]
        names = (wanted if number == 1 else f"{wanted} ({number})" for number in numbers)
        name = next(name for name in names if link_key(name.upper()) not in self._taken)
        self._taken.add(link_key(name.upper()))
        self._files[shelf, id] = name

    def _link(self, shelf: str, id: object, words: str) -> str:
        name = self._files[shelf, str(id)]
        words = " ".join(re.sub(r"[\[\]|<>\\]", " ", words).split())
        return f"[[{name}]]" if words in (name, "") else f"[[{name}|{words}]]"

    def _picture(self, id: str) -> str:
        if not self._chronicle.sees(id):
            return ""
        self.pictures.add(id)
        return f"![[{id}.webp]]"

    def files(self) -> Iterator[tuple[str, Iterable[str]]]:
        chronicle = self._chronicle
        yield "Chronicle", self._contents()
        for chapter in chronicle.chapters:
            yield f"Sessions/{self._files['sessions', str(chapter.number)]}", self._session(chapter)
        for id in chronicle.portraits:
            yield f"Characters/{self._files['characters', id]}", self._character(id)
        for id, note in chronicle.notes.items():
            yield f"{KINDS[note.kind][1]}/{self._files['notes', id]}", self._note(note)
        if chronicle.prepared:
            yield "Prepared", self._prepared()

    def _contents(self) -> Iterator[str]:
        chronicle, link = self._chronicle, self._link
        yield f"# {_plain(chronicle.name)}"
        sessions = chronicle.chapters
        rows = (f"{link('sessions', c.number, c.headline)} {_plain(c.opening)}" for c in sessions)
        yield _listed("## Sessions", rows)
        portraits = chronicle.portraits.values()
        yield _listed("## Characters", (link("characters", p.id, p.name) for p in portraits))
        for kind, (_, many) in KINDS.items():
            notes = (note for note in chronicle.notes.values() if note.kind == kind)
            rows = (link("notes", n.id, n.now.title) + " (closed)" * n.closed for n in notes)
            yield _listed(f"## {many}", rows)

    def _session(self, chapter: Chapter) -> Iterator[str]:
        yield f"---\ndate: {chapter.day}\n---"
        yield chapter.name and f"# {_plain(chapter.name)}"
        yield _plain(dateline(chapter))
        yield self.text(chapter.summary)
        cast = [self._link("characters", p.id, p.name) for p in self._chronicle.cast([chapter])]
        yield f"Cast: {in_a_row(cast)}." if cast else ""
        yield from self._scenes(chapter)

    def _character(self, id: str) -> Iterator[str]:
        portrait = self._chronicle.portraits[id]
        yield self._picture(self._chronicle.portrait_pictures.get(id, ""))
        yield _plain(portrait.summary)
        yield _listed("", map(_plain, portrait.facts))
        if note := self._chronicle.note_on(id):
            yield f"See also {self._link('notes', note.id, note.title)}."
        for chapter in self._chronicle.appearances.of(id):
            yield f"## {self._link('sessions', chapter.number, chapter.title)}"
            yield from self._scenes(chapter)

    def _note(self, note: Note) -> Iterator[str]:
        status = f"status: {'closed' if note.closed else 'open'}\n" * (note.kind == "thread")
        yield f"---\nkind: {KINDS[note.kind][0].lower()}\n{status}---"
        yield self.text(self._chronicle.known_of(note))
        for field in self._chronicle.private.get(note.id, ()):
            author = self._chronicle.viewer.players[field.author].name
            yield f"## Private, by {_plain(author)}\n\n{self.text(field.text)}"

    def _prepared(self) -> Iterator[str]:
        for prepared in self._chronicle.prepared:
            yield f"## {_plain(prepared.name)}" + " (revealed)" * prepared.revealed
            yield _listed("", map(_plain, prepared.words))
            yield self.text(prepared.notes)

    def words(self, text: str) -> str:
        names = self._chronicle.names
        return names.linked(text, self.escaped, lambda to, name: self._link(to.shelf, to.id, name))

    def name(self, name: str, words: str) -> str:
        page = self._chronicle.names.page(name)
        return self._link(page.shelf, page.id, words) if page else self.escaped(words)

    def picture(self, found: re.Match[str]) -> str:
        return " ".join(filter(None, (self._picture(found[2]), self.escaped(found[1]))))

    def _scenes(self, chapter: Chapter) -> Iterator[str]:
        for scene in chapter.scenes:
            talk = [each for each in scene.passages if each.first.post and each.first.aside]
            if scene.story or talk or (scene.heading and not scene.heading.aside):
                yield from scene_text(scene, self)
            if talk:
                rows = "\n\n".join(each.written(self) for each in talk).splitlines()
                yield "\n".join(f"> {row}" for row in ["[!info]- Table talk", *rows])
