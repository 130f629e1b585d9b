"""A session's entries, set as a chapter: scenes, and in them paragraphs, draws and narration."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import Literal

from inglenook.campaign.chronicle.standing import standing_lines
from inglenook.campaign.sessions import AttendanceMarked, SessionEnded, SessionStarted
from inglenook.campaign.story.formats import as_text, first_words
from inglenook.campaign.story.journal import TALK, LogEntry, byline, wording
from inglenook.core.context import Context
from inglenook.core.events import LineKind
from inglenook.core.fields import ForScreens

Voice = Literal["play", "oracle", "narration"]
_VOICES: dict[LineKind, Voice] = {"draw": "oracle", "narration": "narration"}
AFTERWARDS = "Between sessions"
_PARAGRAPH_LENGTH = 200


@dataclass(frozen=True, slots=True)
class Told:
    id: str
    text: str
    about: tuple[str, ...] = ()
    aside: bool = False
    """Dice, bookkeeping or chat, which a recap leaves out."""
    by: str = ""
    """Who said it, for chat and narration."""
    kind: LineKind = "bookkeeping"
    lead: ForScreens[str] = ""
    """The words before its colon, which sentences in a row need say only once."""
    speaker: str = ""
    """The character who speaks in a post."""
    markdown: bool = False

    @property
    def voice(self) -> str:
        """Who speaks in a post: "Ann", or "Moh (Ann)"."""
        return f"{self.speaker} ({self.by})" if self.speaker else self.by

    @property
    def plain(self) -> str:
        """Its words without markup."""
        return as_text(self.text) if self.markdown else self.text

    def without_lead(self) -> "Told":
        return replace(self, text=self.text.removeprefix(f"{self.lead}: "), lead="")


@dataclass(frozen=True)
class Passage:
    voice: Voice
    sentences: tuple[Told, ...]

    @property
    def story(self) -> list[Told]:
        return [told for told in self.prose if not told.aside]

    @property
    def prose(self) -> list[Told]:
        """Its sentences, with a lead such as "Cross the ice:" said only once in a row."""
        if self.voice != "play":
            return list(self.sentences)
        prose, said = [], ""
        for told in self.sentences:
            repeats = told.lead and told.lead == said and not told.aside
            prose.append(told.without_lead() if repeats else told)
            said = said if told.aside else told.lead
        return prose


@dataclass(frozen=True)
class Scene:
    heading: Told | None
    passages: tuple[Passage, ...]

    @property
    def story(self) -> list[Passage]:
        return [passage for passage in self.passages if passage.story]

    @property
    def tells(self) -> bool:
        """It belongs in a recap."""
        return bool(self.story or (self.heading and not self.heading.aside))


@dataclass(frozen=True)
class Chapter:
    """Number 0 is what came before the first session."""

    number: int
    day: date
    """In the reader's time zone."""
    players: tuple[str, ...]
    scenes: tuple[Scene, ...]
    began: datetime
    scenes_played: ForScreens[int]
    """How many of its scenes came before the session's end."""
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
        scenes = self.scenes[self.scenes_played :]
        if not any(part.voice == "narration" for scene in scenes for part in scene.passages):
            return None
        return replace(self, players=(), scenes=scenes, scenes_played=0, summary="")

    @property
    def story(self) -> list[Scene]:
        return [scene for scene in self.scenes if scene.tells]

    def sentences(self) -> Iterator[Told]:
        for scene in self.scenes:
            if scene.heading and not scene.heading.aside:
                yield scene.heading
            for passage in scene.passages:
                yield from passage.sentences

    @property
    def opening(self) -> str:
        """A line to know it by: its summary, what first sets the scene, or the first thing told."""
        if self.summary:
            return first_words(self.summary)
        for scene in self.story:
            if scene.heading and not scene.heading.aside:
                return scene.heading.text
            for passage in scene.story:
                if passage.story[0].kind == "situation":
                    return passage.story[0].text
        return next((told.plain for told in self.sentences() if not told.aside), "")

    @property
    def cast(self) -> list[str]:
        """The ids of the characters in its story, as they appear."""
        story = (told for told in self.sentences() if not told.aside)
        return list(dict.fromkeys(id for told in story for id in told.about))


_Draft = tuple[Told | None, list[tuple[Voice, list[Told]]]]
"""A scene while its passages still grow."""


def chapter_of(number: int, entries: Sequence[LogEntry], viewer: Context) -> Chapter | None:
    standing = [entry for entry in entries if entry.is_told]
    if not standing:
        return None
    scenes: list[_Draft] = [(None, [])]
    for voice, told in _read(standing, viewer):
        passages = scenes[-1][1]
        if voice == "heading":
            scenes.append((told, []))
        elif passages and _belongs(voice, told, *passages[-1]):
            passages[-1][1].append(told)
        else:
            passages.append((voice, [told]))
    start = next((entry for entry in standing if entry.holds(SessionStarted)), standing[0])
    ended = (at for at, (heading, _) in enumerate(scenes) if heading and heading.aside)
    end = next(ended, len(scenes)) if number else 0
    played, afterwards = _set(scenes[:end]), _set(scenes[end:])
    players = tuple(viewer.players[seat].name for seat in _company(standing))
    day = start.at.astimezone().date()
    return Chapter(number, day, players, played + afterwards, start.at, len(played))


def _set(scenes: list[_Draft]) -> tuple[Scene, ...]:
    return tuple(
        Scene(heading, tuple(Passage(voice, tuple(told)) for voice, told in passages))
        for heading, passages in scenes
        if passages or (heading and not heading.aside)
    )


def _company(entries: list[LogEntry]) -> list[str]:
    """Whoever was present while anything was done, which a seat ticked by mistake was not."""
    present: dict[str, None] = {}
    company: dict[str, None] = {}
    for entry in entries:
        match entry.events[:1]:
            case [SessionStarted() as started]:
                present = dict.fromkeys(started.present)
            case [AttendanceMarked(present=True) as marked]:
                present[marked.seat] = None
            case [AttendanceMarked() as marked]:
                present.pop(marked.seat, None)
            case _:
                company |= present
    return list(company | present)


def _read(
    entries: list[LogEntry], viewer: Context
) -> Iterator[tuple[Voice | Literal["heading"], Told]]:
    for entry, lines in standing_lines(entries):
        for id, line in lines:
            aside = line.weight == "detail" or line.kind == "bookkeeping"
            by = byline(entry, viewer.players) if line.kind in TALK else ""
            labels = line.kind, line.lead, line.speaker, line.markdown
            told = Told(id, wording(line, viewer), line.about, aside, by, *labels)
            if line.weight == "heading":
                yield "heading", told
            else:
                voice = _VOICES.get(line.kind, "play")
                yield voice, told.without_lead() if voice == "oracle" else told
        if entry.holds(SessionEnded):
            yield "heading", Told(f"{entry.id}-after", AFTERWARDS, aside=True)


def _belongs(voice: Voice, told: Told, voice_so_far: Voice, so_far: list[Told]) -> bool:
    """A paragraph runs on until it is long, or until it turns to other people.

    What is about nobody, such as the situation, stands alone.
    """
    if voice != voice_so_far or voice == "narration":
        return False
    if voice == "oracle" or told.aside:
        return True
    story = [earlier for earlier in so_far if not earlier.aside]
    if story and told.lead and told.lead == story[-1].lead:
        return True
    if story and not (told.about and story[-1].about):
        return False
    length = sum(len(earlier.text) for earlier in story)
    turns = not any(set(earlier.about) & set(told.about) for earlier in story)
    return length < (_PARAGRAPH_LENGTH // 3 if turns else _PARAGRAPH_LENGTH)
