"""A recap as text: plain for a chat, or in the Markdown of a file or of Discord."""

from collections.abc import Iterable, Iterator
from typing import ClassVar

from inglenook.campaign.chronicle.pages import Recap
from inglenook.campaign.story.chapters import Chapter, Scene
from inglenook.campaign.story.formats import Format
from inglenook.core.words import day_of, in_a_row


class Chat(Format):
    """Plain text but for italics, without which a trait's name runs into its sentence."""

    marks: ClassVar[dict[str, str]] = {**Format.marks, "em_open": "_", "em_close": "_"}


CHAT = Chat()


def recap_text(campaign: str, recap: Recap, form: Format = CHAT) -> str:
    blocks = []
    for chapter in recap.chapters:
        title = form.block("h2", form.escaped(f"{campaign} · {chapter.headline}"))
        blocks += [f"{title}\n{form.escaped(dateline(chapter))}", form.text(chapter.summary)]
        blocks += ("\n".join(scene_text(scene, form)) for scene in chapter.story)
    if threads := [form.escaped(note.title) for note in recap.open_threads]:
        blocks.append("\n• ".join(["Still open:", *threads]))
    return "\n\n".join(filter(None, blocks))


def dateline(chapter: Chapter) -> str:
    return day_of(chapter.day) + (f", with {in_a_row(chapter.players)}" if chapter.players else "")


def scene_text(scene: Scene, form: Format) -> Iterator[str]:
    if scene.heading:
        yield form.block("title", form.line(scene.heading.text))
    yield from (passage.written(form) for passage in scene.story)


def part_text(chapters: Iterable[Chapter], part_of: str, form: Format) -> str:
    """The story of one conflict or test."""
    texts: list[str] = []
    for scene in (scene for chapter in chapters for scene in chapter.story):
        heading = scene.heading if scene.heading and scene.heading.part_of == part_of else None
        passages = tuple(each for each in scene.story if each.first.part_of == part_of)
        texts += scene_text(Scene(heading, passages), form)
    return "\n".join(texts)
