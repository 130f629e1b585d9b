"""What a session leaves behind: the last that was told of each page, and names that have none."""

import re
from collections.abc import Collection, Iterator
from itertools import groupby
from textwrap import shorten

from inglenook.campaign.chronicle.appearances import pages_in, scenes_played, told_in
from inglenook.campaign.chronicle.names import WORD, Names, opens_a_sentence
from inglenook.campaign.chronicle.pages import Unkept
from inglenook.campaign.story.chapters import Chapter, Scene, Told
from inglenook.campaign.story.markup import LINK
from inglenook.campaign.world.keeping import title_for
from inglenook.campaign.world.notes import link_key

_BETWEEN_SENTENCES = re.compile(r"(?<=[.!?…])\s+|(?<=[.!?…][”’\"')])\s+")
_A_TRAIT = re.compile(r"\*[^*]+\*")
_LONGEST = 240
_OFFERED = 6


def last_told(chapter: Chapter, page: str, names: Names) -> str:
    """What became of it, if it was in this session: an outcome, or else words that name it."""
    for scene in reversed(scenes_played(chapter)):
        told = told_in(scene)
        theirs = [each for each in told if each.kind != "draw" and page in pages_in(each, names)]
        if not theirs:
            continue
        last = ([each for each in theirs if _is_a_deed(each, page, names)] or theirs)[-1]
        if scene.heading and last.part_of and last.part_of == scene.heading.part_of:
            return gist(scene)
        sentences = _BETWEEN_SENTENCES.split(last.plain)
        naming = [at for at, each in enumerate(sentences) if page in names.named_in(each)]
        words = " ".join(sentences[naming[-1] :][:2] if naming else sentences[-2:])
        return _short(f"{last.speaker}: {words}" if last.speaker else words)
    return ""


def _is_a_deed(told: Told, page: str, names: Names) -> bool:
    """Not speech, mechanics, or a thing that the whole company did, such as resting."""
    if told.speaker or told.is_small:
        return False
    if told.post:
        return page in names.named_in(told.text)
    return bool(told.part_of) or len(told.about) < 2


def gist(scene: Scene) -> str:
    """Its heading, and how it came out: in people's words, or else by the dice."""
    own = scene.heading.part_of if scene.heading else ""
    told = [each for passage in scene.story for each in passage.story if each.part_of == own]
    outcomes = [each.plain for each in told if own and each.kind == "outcome"][-2:]
    verdicts = [f"{each.plain}." for each in told if each.kind == "verdict"][:2]
    heading = scene.heading.plain if scene.heading else ""
    return _short(" ".join([heading + "." * heading[-1:].isalnum(), *(outcomes or verdicts)]))


def _short(text: str) -> str:
    """With any quotation closed that the cut left open."""
    text = shorten(text, _LONGEST, placeholder="…", break_on_hyphens=False)
    unclosed = text.count("“") - text.count("”")
    return "“" * (unclosed < 0) + text + "”" * (unclosed > 0)


def unkept_in(
    chapter: Chapter, names: Names, fresh: Collection[str], players: Collection[str]
) -> list[Unkept]:
    """The most used. One that has just been given a `fresh` page keeps its place, as kept."""
    found: dict[str, list[Unkept]] = {}
    nicknames = {link_key(word) for player in players for word in player.split()}
    for told in (each for scene in scenes_played(chapter) for each in told_in(scene)):
        if not told.is_small:
            for title, sentence in _candidates(told, names, fresh):
                page = names.page(title) or next((m.page for m in names.find(title)), None)
                if link_key(title) not in nicknames and (not page or page.id in fresh):
                    one = Unkept(title, _short(sentence), page)
                    found.setdefault(link_key(title), []).append(one)
    return [uses[0] for uses in sorted(found.values(), key=len, reverse=True)[:_OFFERED]]


def _candidates(told: Told, names: Names, fresh: Collection[str]) -> Iterator[tuple[str, str]]:
    if told.kind == "draw":
        drawn = told.plain.removeprefix(f"{told.lead}: ")
        yield from [(title_for(drawn), drawn)] * bool(told.markdown and not told.about)
        return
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
