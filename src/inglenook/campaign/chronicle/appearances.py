"""Where each page appears in the story: what is about it, and whatever names it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from inglenook.campaign.chronicle.names import Names
from inglenook.campaign.story.chapters import Chapter, Passage, Scene, Told

_HEADING = -1


class _Place(NamedTuple):
    """Where a sentence stands. `passage` is `_HEADING` for a scene's heading."""

    scene: int
    passage: int
    sentence: int


class Appearances:
    """An index, so that all pages together read the story once."""

    def __init__(self, chapters: Sequence[Chapter], names: Names) -> None:
        self._chapters, self._names = chapters, names
        self._places: defaultdict[str, defaultdict[int, list[_Place]]]
        self._places = defaultdict(lambda: defaultdict(list))
        for number, chapter in enumerate(chapters):
            for page in names.named_in(chapter.summary):
                self._places[page][number] = []
            for place, told in _sentences(chapter):
                for page in pages_in(told, names):
                    self._places[page][number].append(place)

    def of(self, page: str) -> Iterator[Chapter]:
        """Its part of each session that it was in. The summary stays if it names the page."""
        for number, places in self._places[page].items():
            chapter = self._chapters[number]
            by_scene = groupby(places, lambda place: place.scene)
            scenes = (_part(chapter.scenes[scene], [*theirs]) for scene, theirs in by_scene)
            summary = chapter.summary * (page in self._names.named_in(chapter.summary))
            yield replace(chapter, scenes=tuple(scenes), summary=summary)


def pages_in(told: Told, names: Names) -> tuple[str, ...]:
    named = () if told.aside else names.named_in(told.text)
    return tuple(dict.fromkeys((*told.about, *named))) if named else told.about


def scenes_played(chapter: Chapter) -> list[Scene]:
    return [scene for scene in chapter.story if not _only_sums_up(scene)]


def told_in(scene: Scene) -> list[Told]:
    """Its heading and its story, less the upkeep of sheets, which only happens to fall there."""
    told = (each for passage in scene.story for each in passage.story)
    played = [each for each in told if each.part_of or not each.is_small]
    return [scene.heading, *played] if scene.heading and not scene.heading.aside else played


def _only_sums_up(scene: Scene) -> bool:
    return bool(scene.heading and scene.heading.is_small and not scene.heading.aside)


def _sentences(chapter: Chapter) -> Iterator[tuple[_Place, Told]]:
    for s, scene in enumerate(chapter.scenes):
        if scene.heading:
            yield _Place(s, _HEADING, 0), scene.heading
        for p, passage in enumerate(scene.passages):
            for t, told in enumerate(passage.sentences):
                if told.about or not _only_sums_up(scene):
                    yield _Place(s, p, t), told


def _part(scene: Scene, places: list[_Place]) -> Scene:
    passages = []
    for number, theirs in groupby(places, lambda place: place.passage):
        if number != _HEADING:
            whole = scene.passages[number]
            passages.append(
                Passage(whole.voice, tuple(whole.sentences[at.sentence] for at in theirs))
            )
    part = Scene(None, tuple(passages))
    is_theirs = places[0].passage == _HEADING or told_in(part)
    return replace(part, heading=scene.heading) if is_theirs else part
