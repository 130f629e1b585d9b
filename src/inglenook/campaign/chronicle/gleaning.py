"""What a session leaves behind: the last that was told of each page, and names that have none."""

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import groupby

from inglenook.campaign.chronicle.appearances import pages_in, scenes_played, told_in
from inglenook.campaign.chronicle.names import WORD, Names, opens_a_sentence
from inglenook.campaign.chronicle.pages import Unkept
from inglenook.campaign.story.chapters import Chapter, Scene, Told
from inglenook.campaign.story.formats import excerpt
from inglenook.campaign.story.markup import LINK
from inglenook.campaign.world.notes import link_key
from inglenook.core.words import whole_words

_BETWEEN_SENTENCES = re.compile(r"(?<=[.!?…؟।])\s+|(?<=[.!?…][”’\"')])\s+|(?<=[。！？])(?=[\w「])")
_A_TRAIT = re.compile(r"\*[^*]+\*")
_OFFERED = 5


def last_told(chapter: Chapter, page: str, names: Names) -> str:
    """What became of it, if it was in this session: an outcome, or else words that name it."""
    for scene in reversed(scenes_played(chapter)):
        told = told_in(scene)
        theirs = [each for each in told if each.kind != "draw" and page in pages_in(each, names)]
        if not theirs:
            continue
        last = ([each for each in theirs if _is_a_deed(each, page, names)] or theirs)[-1]
        own = scene.heading if scene.heading and page in scene.heading.about else None
        if own and own.part_of and own.part_of == last.part_of:
            return gist(scene)
        sentences = _BETWEEN_SENTENCES.split(last.plain)
        naming = [at for at, each in enumerate(sentences) if page in names.named_in(each)]
        words = " ".join(sentences[naming[-1] :][:2] if naming else sentences[-2:])
        return excerpt(f"{last.speaker}: {words}" if last.speaker else words)
    return ""


def _is_a_deed(told: Told, page: str, names: Names) -> bool:
    """Not a description, mechanics, or a thing that the whole company did, such as resting."""
    if told.post:
        return page in names.named_in(told.text)
    return not (told.speaker or told.is_small) and (bool(told.part_of) or len(told.about) < 2)


def first_told(chapters: Iterable[Chapter], title: str) -> str:
    """The sentence that a page was kept from. It is never copied, so it goes when its post does."""
    told = (each for chapter in chapters for each in chapter.sentences() if title in each.text)
    played = (each for each in told if each.kind == "draw" or not (each.aside or each.is_small))
    texts = (each.plain.removeprefix(f"{each.lead}: ") for each in played)
    sentences = (each for text in texts for each in _BETWEEN_SENTENCES.split(text))
    return excerpt(next(filter(whole_words(re.escape(title)).search, sentences), ""))


def gist(scene: Scene) -> str:
    """Its heading, and how it came out: in people's words, or else by the dice."""
    own = scene.heading.part_of if scene.heading else ""
    told = [each for passage in scene.story for each in passage.story if each.part_of == own]
    outcomes = [each.plain for each in told if own and each.kind == "outcome"][-2:]
    verdicts = [f"{each.plain}." for each in told if each.kind == "verdict"][:2]
    heading = scene.heading.plain if scene.heading else ""
    return excerpt(" ".join([heading + "." * heading[-1:].isalnum(), *(outcomes or verdicts)]))


def unkept_in(
    chapter: Chapter, names: Names, fresh: Collection[str], players: Collection[str]
) -> list[Unkept]:
    """The most used. One that has just been given a `fresh` page keeps its place, as kept."""
    found: dict[str, list[Unkept]] = {}
    nicknames = {link_key(word) for player in players for word in player.split()}
    named = {page.id for page in names.people.pages.values()}
    told = (each for scene in scenes_played(chapter) for each in told_in(scene))
    for each in (each for each in told if not each.is_small and each.kind != "draw"):
        # A line-up gives the nameless a capital too.
        has_labels = each.kind == "situation" and each.part_of and not named >= {*each.about}
        for title, sentence in _candidates(each, names, fresh):
            page = names.page(title) or next((m.page for m in names.find(title)), None)
            is_known = link_key(title) in nicknames or (page and page.id not in fresh)
            if not is_known and not (has_labels and title.isalpha()):
                found.setdefault(link_key(title), []).append(Unkept(title, excerpt(sentence), page))
    return [uses[0] for uses in sorted(found.values(), key=len, reverse=True)[:_OFFERED]]


def _candidates(told: Told, names: Names, fresh: Collection[str]) -> Iterator[tuple[str, str]]:
    typed = told.text if told.post else _A_TRAIT.sub("", told.text)
    linked = [link[1].strip() for link in LINK.finditer(typed)]
    for sentence in _BETWEEN_SENTENCES.split(told.plain):
        known = [range(m.start, m.end) for m in names.find(sentence) if m.page.id not in fresh]
        titles = dict.fromkeys([*linked, *_capitalised(sentence, known)])
        yield from ((t, sentence) for t in titles if t in sentence and t in typed and t[:200] == t)


def _capitalised(sentence: str, known: list[range]) -> Iterator[str]:
    """Runs of words that have a capital for no other reason, such as "Street of Dyers"."""
    words = list(WORD.finditer(sentence))

    def is_name(at: int) -> bool:
        word = words[at]
        if word[0] == "of":
            return 0 < at < len(words) - 1 and all(
                words[beside][0] != "of" and is_name(beside) for beside in (at - 1, at + 1)
            )
        is_free = not any(word.start() in span for span in known)
        is_capital = word[0][0].isupper() and not word[0].isupper()
        return is_capital and is_free and not opens_a_sentence(words, at)

    for named, run in groupby(range(len(words)), is_name):
        if named:
            places = list(run)
            yield sentence[words[places[0]].start() : words[places[-1]].end()]
