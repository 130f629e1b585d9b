"""Where each page appears in the story: what is about it, and whatever names it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from inglenook.campaign.chronicle.names import Names
from inglenook.campaign.story.chapters import Chapter, Passage, Scene, Told


class Appearances:
    """An index, so that all pages together read the story once."""

    def __init__(self, chapters: Sequence[Chapter], names: Names) -> None:
        self._chapters, self._names = chapters, names
        # By page, chapter and scene, the ids of its sentences.
        self._found: defaultdict[str, dict[int, dict[int, set[str]]]] = defaultdict(dict)
        for number, chapter in enumerate(chapters):
            for page in names.named_in(chapter.summary):
                self._found[page][number] = {}
            for at, scene in enumerate(chapter.scenes):
                for told in _sentences(scene):
                    for page in pages_in(told, names):
                        self._found[page].setdefault(number, {}).setdefault(at, set()).add(told.id)

    def of(self, page: str) -> Iterator[Chapter]:
        """Its part of each session that it was in. The summary stays if it names the page."""
        for number, found in self._found[page].items():
            chapter = self._chapters[number]
            scenes = tuple(_part(chapter.scenes[at], ids) for at, ids in found.items())
            summary = chapter.summary * (page in self._names.named_in(chapter.summary))
            yield replace(chapter, scenes=scenes, summary=summary)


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


def _sentences(scene: Scene) -> Iterator[Told]:
    if scene.heading:
        yield scene.heading
    for passage in scene.passages:
        yield from (told for told in passage.sentences if told.about or not _only_sums_up(scene))


def _part(scene: Scene, ids: set[str]) -> Scene:
    parts = (Passage(p.voice, tuple(t for t in p.sentences if t.id in ids)) for p in scene.passages)
    part = Scene(None, tuple(passage for passage in parts if passage.sentences))
    is_theirs = scene.heading and (scene.heading.id in ids or told_in(part))
    return replace(part, heading=scene.heading) if is_theirs else part
