"""A recap as plain text, to paste into a chat."""

from collections.abc import Iterator

from inglenook.campaign.chronicle.pages import Recap
from inglenook.campaign.chronicle.story import Chapter, Passage
from inglenook.campaign.story.formats import PLAIN
from inglenook.core.words import day_of, in_a_row


def chat_recap(campaign: str, recap: Recap) -> str:
    blocks = [block for chapter in recap.chapters for block in _blocks(campaign, chapter)]
    if recap.open_threads:
        blocks.append("\n• ".join(["Still open:", *(note.title for note in recap.open_threads)]))
    return "\n\n".join(blocks)


def _blocks(campaign: str, chapter: Chapter) -> Iterator[str]:
    company = f", with {in_a_row(chapter.players)}" if chapter.players else ""
    yield f"{campaign} · {chapter.headline}\n{day_of(chapter.day)}{company}"
    if chapter.summary:
        yield PLAIN.text(chapter.summary)
    for scene in chapter.story:
        heading = [f"▸ {scene.heading.text}"] if scene.heading else []
        yield "\n".join([*heading, *map(_paragraph, scene.story)])


def _paragraph(passage: Passage) -> str:
    texts = [told.plain for told in passage.story]
    if passage.voice == "oracle":
        return "\n• ".join(["The oracle said:", *texts])
    if passage.voice == "narration":
        told = passage.story[0]
        return f"{told.voice}: {PLAIN.text(told.text) if told.markdown else told.text}"
    return " ".join(texts)
