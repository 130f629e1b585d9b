"""The names that have a page, and where a text uses them. The work grows with the text alone."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from inglenook.campaign.chronicle.pages import Reference
from inglenook.campaign.state import CampaignState
from inglenook.campaign.story.markup import LINK
from inglenook.campaign.world.notes import Note, link_key
from inglenook.core.game import Named
from inglenook.core.words import IN_A_WORD

WORD = re.compile(rf"{IN_A_WORD.pattern}+(?:-{IN_A_WORD.pattern}+)*|\S")
_STOPS = frozenset(".!?…:“‘«\"'([*_>—–-\n")


class Mention(NamedTuple):
    start: int
    end: int
    page: Reference


class _Entry(NamedTuple):
    page: Reference
    whole: bool
    """It is no short form, as Senn and Margrave are of Margrave Senn."""
    any_case: bool = False
    may_open: bool = True


def _key(word: str) -> str:
    return word.lower() if word.isascii() else link_key(word)


def opens_a_sentence(words: Sequence[re.Match[str]], at: int) -> bool:
    if at == 0:
        return True
    before, word = words[at - 1], words[at]
    return before[0] in _STOPS or "\n" in word.string[before.end() : word.start()]


def _short_forms(page: Reference) -> Iterator[tuple[str, _Entry]]:
    first, *rest = page.title.split() or [""]
    is_person = page.shelf == "characters"
    if rest and is_person and first.istitle():
        yield first, _Entry(page, whole=False, may_open=False)
    if rest and (is_person or rest[1:]) and all(word[0].isupper() for word in rest):
        yield " ".join(rest), _Entry(page, whole=False)


class Index:
    """Names as a tree of their words. Of two that are alike, the later wins."""

    def __init__(self, names: Iterable[tuple[str, Reference]]) -> None:
        self.pages: dict[str, Reference] = {}
        self.tree: dict[str, Any] = {}
        self.memos: Callable[[object], dict[str, tuple[str, ...]]] = lru_cache(4)(lambda _: {})
        names = list(names)
        short = [form for page in dict.fromkeys(p for _, p in names) for form in _short_forms(page)]
        bearers = Counter(name for name, _ in short)
        for name, entry in short:
            if bearers[name] == 1:
                self._add(name, entry)
        for name, page in names:
            self.pages[link_key(name)] = page
            # "hope" and "the well" are ordinary words, unless the page is called "The well".
            rest = name.split()[1:]
            self._add(name, _Entry(page, True, len(rest) > 1 or "".join(rest).islower()))

    def _add(self, name: str, entry: _Entry) -> None:
        if len(name) > 1 and any(map(str.isalpha, name)):
            node = self.tree
            for word in WORD.findall(name):
                node = node.setdefault(_key(word), {})
            node[""] = entry


@dataclass(frozen=True)
class Names:
    """What is the viewer's secret comes last, so that a link leads everyone to the same page."""

    people: Index
    notes: Index
    secrets: Index | None = None

    @cached_property
    def _indexes(self) -> tuple[Index, ...]:
        return tuple(filter(None, (self.people, self.notes, self.secrets)))

    def page(self, name: str) -> Reference | None:
        """Where `[[name]]` leads."""
        key = link_key(name)
        return next((index.pages[key] for index in self._indexes if key in index.pages), None)

    def find(self, text: str) -> Iterator[Mention]:
        """Whole words, the longest name first."""
        words = list(WORD.finditer(text))
        keys, end = [_key(word[0]) for word in words], 0
        for at, key in enumerate(keys):
            starts = [index.tree[key] for index in self._indexes if key in index.tree]
            if starts and at >= end:
                found = [each for node in starts for each in _ends(node, keys, at)]
                fitting = [(stop, entry) for stop, entry in found if _fits(entry, words, at, stop)]
                if fitting:
                    end, entry = max(fitting, key=lambda each: (each[0], each[1].whole))
                    yield Mention(words[at].start(), words[end - 1].end(), entry.page)

    def linked(
        self, text: str, escape: Callable[[str], str], link: Callable[[Reference, str], str]
    ) -> str:
        written, at = "", 0
        for start, end, page in self.find(text):
            written += escape(text[at:start]) + link(page, text[start:end])
            at = end
        return written + escape(text[at:])

    def named_in(self, text: str) -> tuple[str, ...]:
        """The ids of the pages that it names or links to. A whole story asks, so it is kept."""
        if text not in self._memo:
            pages = [self.page(link[1]) for link in LINK.finditer(text)]
            pages += (mention.page for mention in self.find(LINK.sub("…", text)))
            self._memo[text] = tuple(dict.fromkeys(page.id for page in pages if page))
        return self._memo[text]

    @cached_property
    def _memo(self) -> dict[str, tuple[str, ...]]:
        return self.notes.memos((self.people, self.secrets))


def _ends(node: Any, keys: list[str], at: int) -> Iterator[tuple[int, _Entry]]:
    while node:
        at += 1
        if "" in node:
            yield at, node[""]
        node = at < len(keys) and node.get(keys[at])


def _fits(entry: _Entry, words: list[re.Match[str]], at: int, stop: int) -> bool:
    if not entry.any_case and "".join(word[0] for word in words[at:stop]).islower():
        return False
    if entry.whole:
        return True
    # Beside another capital, a short form is part of some other name.
    if stop < len(words) and words[stop][0].istitle():
        return False
    if opens_a_sentence(words, at):
        return entry.may_open
    return not words[at - 1][0].istitle() or opens_a_sentence(words, at - 1)


@lru_cache(maxsize=256)
def _people(named: tuple[Named, ...]) -> Index:
    pages = [(Reference("characters", id, name), former) for id, name, former in named]
    old = [(name, page) for page, former in pages for name in former]
    return Index([*old, *((page.title, page) for page, _ in pages)])


def _notes(notes: Mapping[str, Note]) -> Index:
    pages = [(Reference("notes", id, n.now.title), n) for id, n in notes.items() if n.is_public]
    old = [(title, page) for page, note in pages for title in note.titles - {page.title}]
    return Index([*old, *((page.title, page) for page, _ in pages)])


@lru_cache(maxsize=64)
def _secrets(pages: tuple[Reference, ...]) -> Index:
    return Index((page.title, page) for page in pages)


def everyone(state: CampaignState) -> Iterable[Named]:
    if state.game.names:
        return state.game.names(state.game_state)
    portraits = state.game.portraits(state.game_state, state.context(""))
    return ((each.id, each.name, each.former_names) for each in portraits)


def names_of(state: CampaignState, secrets: tuple[Reference, ...] = ()) -> Names:
    """Nothing is indexed again until a note or a character's name changes."""
    people, notes = _people(tuple(everyone(state))), state.records.derived(Note, _notes)
    return Names(people, notes, _secrets(secrets) if secrets else None)
