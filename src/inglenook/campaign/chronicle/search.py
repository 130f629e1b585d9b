"""Search over one viewer's chronicle. Every word must be there, in any case and with any accent."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from unicodedata import normalize

from inglenook.campaign.chronicle.pages import Reference
from inglenook.campaign.chronicle.reading import Chronicle
from inglenook.core import limits

_BEFORE, _AFTER = 60, 180
_MARKUP = re.compile(r"\[\[|\]\]|[*`]|^(#+|[->]) ", re.MULTILINE)


@dataclass(frozen=True)
class Hit:
    page: Reference
    sentence: str
    """In a session, the id of the sentence."""
    excerpt: tuple[str, ...]
    """Stretches of text, of which the second, the fourth and so on are what was asked for."""


@dataclass(frozen=True)
class Found:
    total: int
    hits: tuple[Hit, ...]
    """The first of them: names, then notes, then the sessions from the newest back."""


class _PlainLetters(dict[int, str]):
    """One letter for one, so that a place in the plain text is the same place in the real one."""

    def __missing__(self, code: int) -> str:
        return self.setdefault(code, normalize("NFD", chr(code).casefold())[0])


_PLAIN = _PlainLetters({ord("’"): "'", ord("‘"): "'", ord("“"): '"', ord("”"): '"'})


def _plain(text: str) -> str:
    return text.lower() if text.isascii() else text.translate(_PLAIN)


def search(chronicle: Chronicle, query: str) -> Found:
    words = set(_plain(normalize("NFC", query)).replace('"', " ").split())
    if not words:
        return Found(0, ())

    def holds(text: str) -> bool:
        plain = _plain(text)
        return all(word in plain for word in words)

    found = [(page, "", text) for page, text in _pages(chronicle) if holds(f"{page.title} {text}")]
    found.sort(key=lambda hit: not holds(hit[0].title))
    for chapter in reversed(chronicle.chapters):
        page = Reference("sessions", str(chapter.number), chapter.title)
        found += [(page, told.id, told.text) for told in chapter.sentences() if holds(told.text)]
    shown = found[: limits.SEARCH_HITS]
    return Found(len(found), tuple(Hit(p, id, _excerpt(text, words)) for p, id, text in shown))


def _pages(chronicle: Chronicle) -> Iterator[tuple[Reference, str]]:
    for id, portrait in chronicle.portraits.items():
        text = " · ".join((portrait.summary, *portrait.facts))
        yield Reference("characters", id, portrait.name), text
    for id, note in chronicle.notes.items():
        private = (f"Private: {field.text}" for field in chronicle.private.get(id, ()))
        text = _MARKUP.sub("", " ".join((note.now.body, *private)))
        yield Reference("notes", id, note.now.title), text
    for prepared in chronicle.prepared:
        text = " · ".join(filter(None, (*prepared.words, _MARKUP.sub("", prepared.notes))))
        yield Reference("prepared", prepared.id, prepared.name), text


def _excerpt(text: str, words: set[str]) -> tuple[str, ...]:
    pattern = re.compile("|".join(map(re.escape, sorted(words, key=len, reverse=True))))
    places = (_plain(text).find(word) for word in sorted(words, key=lambda w: (-len(w), w)))
    place = next((place for place in places if place >= 0), 0)
    start, stop = max(0, place - _BEFORE), place + _AFTER
    text = "…" * (start > 0) + text[start:stop] + "…" * (stop < len(text))
    cuts = [cut for found in pattern.finditer(_plain(text)) for cut in found.span()]
    return tuple(text[a:b] for a, b in pairwise([0, *cuts, len(text)]))
