"""Where each character appears in the story: what is about them, and narration that names them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from inglenook.campaign.story.chapters import Chapter, Passage, Scene, Told
from inglenook.core.game import Portrait

_WORD = re.compile(r"\w+")
_HEADING = -1


class _Place(NamedTuple):
    """Where a sentence stands. `passage` is `_HEADING` for a scene's heading."""

    chapter: int
    scene: int
    passage: int
    sentence: int


class Appearances:
    """An index, so that the pages of all characters together read the story once."""

    def __init__(self, chapters: Sequence[Chapter]) -> None:
        self._chapters = chapters
        self._about: defaultdict[str, list[_Place]] = defaultdict(list)
        self._narration: dict[_Place, str] = {}
        self._narrated_words: defaultdict[str, list[_Place]] = defaultdict(list)
        for place, told, narrated in _sentences(chapters):
            for character in told.about:
                self._about[character].append(place)
            if narrated:
                self._narration[place] = told.text
                for word in set(_WORD.findall(told.text)):
                    self._narrated_words[word].append(place)

    def of(self, portrait: Portrait) -> Iterator[Chapter]:
        """Their part of each session that they were in."""
        named = map(self._naming, (portrait.name, *portrait.former_names))
        places = sorted(set(self._about[portrait.id]).union(*named))
        for number, in_chapter in groupby(places, lambda place: place.chapter):
            chapter = self._chapters[number]
            by_scene = groupby(in_chapter, lambda place: place.scene)
            scenes = (_part(chapter.scenes[scene], [*theirs]) for scene, theirs in by_scene)
            yield replace(chapter, scenes=tuple(scenes))

    def _naming(self, name: str) -> list[_Place]:
        by_word = [self._narrated_words[word] for word in _WORD.findall(name)]
        likely = min(by_word or [list(self._narration)], key=len)
        whole = rf"(?<!\w){re.escape(name)}(?!\w)"
        return [place for place in likely if re.search(whole, self._narration[place])]


def _sentences(chapters: Sequence[Chapter]) -> Iterator[tuple[_Place, Told, bool]]:
    """Each with its place, and whether it is narration."""
    for c, chapter in enumerate(chapters):
        for s, scene in enumerate(chapter.scenes):
            if scene.heading:
                yield _Place(c, s, _HEADING, 0), scene.heading, False
            for p, passage in enumerate(scene.passages):
                for t, told in enumerate(passage.sentences):
                    yield _Place(c, s, p, t), told, passage.voice == "narration"


def _part(scene: Scene, places: list[_Place]) -> Scene:
    passages = []
    for number, theirs in groupby(places, lambda place: place.passage):
        if number != _HEADING:
            whole = scene.passages[number]
            passages.append(
                Passage(whole.voice, tuple(whole.sentences[at.sentence] for at in theirs))
            )
    heading = scene.heading
    if heading and places[0].passage != _HEADING and not any(part.story for part in passages):
        heading = replace(heading, aside=True)
    return Scene(heading, tuple(passages))
