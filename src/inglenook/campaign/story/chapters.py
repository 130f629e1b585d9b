"""A session as a recap: scenes, and in them passages. Screens, files and the API all get this."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime
from itertools import groupby
from typing import Literal

from inglenook.campaign.story.formats import Format, as_text, excerpt, first_words
from inglenook.core.events import LineKind

Voice = Literal["play", "oracle", "narration"]


@dataclass(frozen=True, slots=True)
class Posted:
    id: str
    """What `edit_post` and `delete_post` call it."""
    author: str
    at: datetime
    mentions: tuple[str, ...]
    edited: bool


@dataclass(frozen=True, slots=True)
class Told:
    id: str
    text: str
    about: tuple[str, ...] = ()
    aside: bool = False
    """Table talk, or the journal's dice and bookkeeping, which a recap leaves out."""
    by: str = ""
    """Who wrote it, for a post."""
    kind: LineKind = "bookkeeping"
    speaker: str = ""
    """The character whose words these are."""
    markdown: bool = False
    place: int = 0
    """Of its entry in the log."""
    part_of: str = ""
    """The id of its conflict or test."""
    lead: str = ""
    """Its opening words, which sentences in a row need say only once."""
    post: Posted | None = None

    @property
    def voice(self) -> str:
        """Who speaks: "Ann", "Moh", or in a post "Moh (Ann)"."""
        return (
            f"{self.speaker} ({self.by})" if self.speaker and self.by else self.speaker or self.by
        )

    @property
    def is_small(self) -> bool:
        return self.kind in ("verdict", "bookkeeping")

    @property
    def plain(self) -> str:
        """Its words without markup."""
        return as_text(self.text) if self.markdown else self.text


@dataclass(frozen=True)
class Passage:
    """A paragraph, one person's words, or a small line of mechanics. Asides may follow it."""

    voice: Voice
    sentences: tuple[Told, ...]

    @property
    def first(self) -> Told:
        return self.sentences[0]

    @property
    def story(self) -> list[Told]:
        return [told for told in self.sentences if not told.aside]

    def written(self, form: Format) -> str:
        """The one place where a passage is set, whatever the format."""
        first = next(iter(self.story), self.first)
        if first.voice:
            return form.said(first.voice, first.text, first.markdown)
        sentences = (text for _, run in groupby(self.story, _opening) for text in _led_once([*run]))
        if first.is_small:
            return form.block("small", form.line(" · ".join(sentences)))
        return form.text(" ".join(sentences))


def _opening(told: Told) -> str:
    openings = (f"{told.lead}: ", f"{told.lead} ") if told.lead else ()
    return next(filter(told.text.startswith, openings), "")


def _led_once(run: list[Told]) -> list[str]:
    """Sentences that open alike: "Enter Moh." and "Enter Ila." are "Enter Moh and Ila."."""
    first, opening = run[0], _opening(run[0])
    *rests, last = (told.text.removeprefix(opening) for told in run)
    if not opening:
        return [*rests, last]
    if not rests or opening == f"{first.lead}: ":
        return [opening + " ".join([*rests, last])]
    rests = [rest.removesuffix(".") for rest in rests]
    if any("," in rest for rest in (*rests, last)):
        return [f"{opening}{'; '.join(rests)}; and {last}"]
    return [f"{opening}{', '.join(rests)}{',' * first.is_small} and {last}"]


@dataclass(frozen=True)
class Scene:
    heading: Told | None
    passages: tuple[Passage, ...]

    @property
    def story(self) -> list[Passage]:
        return [passage for passage in self.passages if passage.story]


@dataclass(frozen=True)
class Chapter:
    """Number 0 is what came before the first session."""

    number: int
    day: date
    """In the reader's time zone."""
    players: tuple[str, ...]
    scenes: tuple[Scene, ...]
    began: datetime
    start: int
    """The place in the log at which it began."""
    end: int | None
    """The place at which it ended. Any scene past that came between sessions."""
    name: str = ""
    """The title that the table gave it."""
    summary: str = ""
    """In Markdown."""

    @property
    def title(self) -> str:
        return f"Session {self.number}" if self.number else "Prologue"

    @property
    def headline(self) -> str:
        return f"{self.title}: {self.name}" if self.name else self.title

    @property
    def afterwards(self) -> "Chapter | None":
        """What came between its end and the next session, if anyone wrote in the story then."""
        if self.end is None:
            return None
        end = self.end
        scenes = tuple(s for s in self.scenes if s.passages and s.passages[0].first.place > end)
        if not any(part.voice == "narration" for scene in scenes for part in scene.passages):
            return None
        return replace(self, players=(), scenes=scenes, summary="")

    @property
    def story(self) -> list[Scene]:
        """The scenes that belong in a recap."""
        return [s for s in self.scenes if s.story or (s.heading and not s.heading.aside)]

    def sentences(self) -> Iterator[Told]:
        for scene in self.scenes:
            if scene.heading and not scene.heading.aside:
                yield scene.heading
            for passage in scene.passages:
                yield from passage.sentences

    @property
    def opening(self) -> str:
        """A line to know it by: its summary, what first sets the scene, or the first thing told."""
        story = [told for told in self.sentences() if not (told.aside or told.is_small)]
        setting = [told for told in story if told.kind == "situation"]
        first = setting or [told for told in story if told.post or told.part_of] or story
        return first_words(self.summary) or (excerpt(first[0].plain) if first else "")

    @property
    def cast(self) -> list[str]:
        """The ids of the characters in its story, as they appear."""
        story = (told for told in self.sentences() if not told.aside)
        return list(dict.fromkeys(id for told in story for id in told.about))
