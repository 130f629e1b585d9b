"""Search over one viewer's chronicle. Every word must be there, in any case and with any accent."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple
from unicodedata import combining, name, normalize

from inglenook.campaign.chronicle.pages import Reference
from inglenook.campaign.chronicle.reading import Chronicle
from inglenook.campaign.story.chapters import Told
from inglenook.campaign.story.formats import as_text
from inglenook.core import limits

_BEFORE, _AFTER = 60, 180
_LETTERS = re.compile(r"\w+")


@dataclass(frozen=True)
class Hit:
    page: Reference
    sentence: str
    """In a session, the id of the sentence."""
    excerpt: tuple[str, ...]
    """Stretches of text, of which the second, the fourth and so on are what was asked for."""
    place: int = 0
    """In a session, where in the log it stands."""
    bookkeeping: bool = False
    """It is in the journal, and not in the recap."""


@dataclass(frozen=True)
class Found:
    total: int
    hits: tuple[Hit, ...]
    """The first of them: names, then notes, then the sessions from the newest back."""


class _Place(NamedTuple):
    page: Reference
    text: str
    markdown: str = ""
    sentence: str = ""
    place: int = 0
    bookkeeping: bool = False

    def as_read(self) -> str:
        return " · ".join(filter(None, (self.text, self.markdown and as_text(self.markdown))))


class _PlainLetters(dict[int, str]):
    """Each letter as it is typed on a keyboard that lacks it: "e" for "É", "o" for "ø"."""

    def __missing__(self, code: int) -> str:
        parts = (part for part in normalize("NFKD", chr(code).casefold()) if not combining(part))
        return self.setdefault(code, "".join(_SPELT.get(part) or _bare(part) for part in parts))


def _bare(letter: str) -> str:
    """A stroke or a hook is no accent to Unicode, but the letter's name gives it away."""
    found = re.match(r"LATIN SMALL LETTER (?:DOTLESS )?(\w)\b", name(letter, ""))
    return found[1].lower() if found else letter


_SPELT = {"æ": "ae", "œ": "oe", "þ": "th", "ð": "d", "’": "'", "‘": "'", "“": '"', "”": '"'}
_PLAIN = _PlainLetters()


def _plain(text: str) -> str:
    return text.lower() if text.isascii() else text.translate(_PLAIN)


def search(chronicle: Chronicle, query: str) -> Found:
    words = set(_plain(query).replace('"', " ").split())
    if not words:
        return Found(0, ())

    pieces = {piece for word in words for piece in _LETTERS.findall(word)}

    def holds(text: str, wanted: set[str] = words) -> bool:
        plain = _plain(text)
        return all(word in plain for word in wanted)

    def matches(place: _Place) -> bool:
        """Parsing is slow, so it only settles words that markup may split, as in `[[Moh]]'s`."""
        typed = f"{place.page.title} {place.text} {place.markdown}"
        return holds(typed) or (holds(typed, pieces) and holds(f"{typed} {place.as_read()}"))

    found = sorted(filter(matches, _pages(chronicle)), key=lambda hit: not holds(hit.page.title))
    for chapter in reversed(chronicle.chapters):
        page = Reference("sessions", str(chapter.number), chapter.title)
        if holds(f"{chapter.name} {chapter.summary}"):
            found.append(_Place(page, chapter.name, chapter.summary, place=chapter.start))
        hits = [_sentence(page, told) for told in chapter.sentences() if holds(told.text)]
        in_the_recap = {hit.place for hit in hits if not hit.bookkeeping}
        found += [hit for hit in hits if not (hit.bookkeeping and hit.place in in_the_recap)]
    shown = (
        Hit(at.page, at.sentence, _excerpt(at.as_read(), words), at.place, at.bookkeeping)
        for at in found[: limits.SEARCH_HITS]
    )
    return Found(len(found), tuple(shown))


def _sentence(page: Reference, told: Told) -> _Place:
    text, markdown = ("", told.text) if told.markdown else (told.text, "")
    return _Place(page, text, markdown, told.id, told.place, told.aside and not told.post)


def _pages(chronicle: Chronicle) -> Iterator[_Place]:
    for id, portrait in chronicle.portraits.items():
        text = " · ".join((portrait.summary, *portrait.facts))
        yield _Place(Reference("characters", id, portrait.name), text)
    for id, note in chronicle.notes.items():
        private = (f"Private:\n\n{field.text}" for field in chronicle.private.get(id, ()))
        markdown = "\n\n".join((note.now.body, *private))
        yield _Place(Reference("notes", id, note.now.title), "", markdown)
    for prepared in chronicle.prepared:
        page = Reference("prepared", prepared.id, prepared.name)
        yield _Place(page, " · ".join(prepared.words), prepared.notes)


def _excerpt(text: str, words: set[str]) -> tuple[str, ...]:
    pattern = re.compile("|".join(map(re.escape, sorted(words, key=len, reverse=True))))
    places = (_plain(text).find(word) for word in sorted(words, key=lambda w: (-len(w), w)))
    place = _sources(text)[next((place for place in places if place >= 0), 0)]
    start, stop = max(0, place - _BEFORE), place + _AFTER
    text = "…" * (start > 0) + text[start:stop] + "…" * (stop < len(text))
    sources = _sources(text)
    cuts = [sources[cut] for found in pattern.finditer(_plain(text)) for cut in found.span()]
    return tuple(text[a:b] for a, b in pairwise([0, *cuts, len(text)]))


def _sources(text: str) -> Sequence[int]:
    """For each place in its plain form, the place in `text`."""
    if text.isascii():
        return range(len(text) + 1)
    return [*(at for at, letter in enumerate(text) for _ in _PLAIN[ord(letter)]), len(text)]
