"""Two people's changes to one text, put together so that neither loses a word.

Each sentence or line is merged by itself. The usual three-way merge takes changes to
neighbouring lines for a clash, and one by words can join two rewrites into nonsense.
"""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import product
from typing import NamedTuple

_PIECE = re.compile(
    r"\s*+(?:\[[^\[\]\n]*+\]|[^\S\n]++|\S)+?(?:(?<=[.!?])(?=\s)|(?<=[。！？])|(?![^\S\n]*+\S))"
)
"""A sentence or a line. What is in brackets, such as `[[Dr. Moss]]`, is never split."""
_MOST_PIECES = 1_000
"""Comparing is slow past this many sentences, so such a text counts as one piece."""
_MOST_COMPARED = 400
"""A rewritten passage with more pairs of sentences than this is matched in order."""


class Merged(NamedTuple):
    text: str
    clashed: bool
    """Both changed one passage, so it now stands twice: theirs, then mine."""


class _Edit(NamedTuple):
    """What one person made of the old text's pieces."""

    became: list[str]
    """Each piece as it now reads, or "" if it was cut."""
    added: list[list[str]]
    """The new pieces before each, and at the end."""


def merge(base: str, theirs: str, mine: str) -> Merged:
    if theirs in (base, mine) or mine == base:
        return Merged(theirs if mine == base else mine, False)
    old = _pieces(base)
    their, my = _edit(old, _pieces(theirs)), _edit(old, _pieces(mine))
    parts, clashed = [], False
    for place, was in enumerate(old):
        piece, clash = _merged_piece(was, their.became[place], my.became[place])
        parts += [*_both(their.added[place], my.added[place]), piece]
        clashed |= clash
    parts += _both(their.added[-1], my.added[-1])
    return Merged("".join(parts).strip(), clashed)


def moved(was: str, now: str, elsewhere: str) -> bool:
    """Something was cut from a text, and stands elsewhere: as it was, or in much the same words."""
    kept, there = _words(now), _words(elsewhere)
    for piece in map(str.strip, _pieces(was)):
        cut = _words(piece) - kept
        alike = cut and len(cut & there) * 2 >= len(cut)
        if piece not in now and (alike or (len(piece) > 2 and piece in elsewhere)):
            return True
    return False


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w{3,}", text.casefold())) - {"the", "and"}


def _pieces(text: str) -> list[str]:
    """Sentences and lines, each with the space before it, so that adding one changes no other."""
    pieces = _PIECE.findall(f"\n{text.strip()}") if text.strip() else []
    return pieces if len(pieces) <= _MOST_PIECES else [f"\n{text}"]


def _merged_piece(was: str, theirs: str, mine: str) -> tuple[str, bool]:
    old, their, my = (piece.lstrip() for piece in (was, theirs, mine))
    if their not in (old, my) and my != old:
        return theirs + mine, True
    kept, other = (theirs, mine) if my == old and their != old else (mine, theirs)
    if not kept or not other:
        return "", False
    space = _space(other if _space(kept) == _space(was) else kept)
    return space + kept.lstrip(), False


def _space(piece: str) -> str:
    return piece.removesuffix(piece.lstrip())


def _both(theirs: list[str], mine: list[str]) -> Iterator[str]:
    """What each added at one place. What both added stands once."""
    for change, t, to_t, m, to_m in _changes(theirs, mine):
        yield from theirs[t:to_t] if change == "equal" else theirs[t:to_t] + mine[m:to_m]


def _changes(old: list[str], new: list[str]) -> list[tuple[str, int, int, int, int]]:
    was, now = ([piece.lstrip() for piece in pieces] for pieces in (old, new))
    return list(SequenceMatcher(None, was, now).get_opcodes())


def _edit(old: list[str], new: list[str]) -> _Edit:
    edit, taken = _Edit([""] * len(old), [[] for _ in range(len(old) + 1)]), 0
    for change, o, to_o, n, to_n in _changes(old, new):
        was, now = range(o, to_o), range(n, to_n)
        pairs = zip(was, now, strict=True) if change == "equal" else _rewritten(old, new, was, now)
        for source, result in pairs:
            edit.added[source].extend(new[taken:result])
            edit.became[source], taken = new[result], result + 1
    edit.added[-1].extend(new[taken:])
    return edit


def _rewritten(old: list[str], new: list[str], was: range, now: range) -> list[tuple[int, int]]:
    """Which old piece became which new one: those most alike first, and the rest in order."""

    def likeness(pair: tuple[int, int]) -> float:
        before, after = set(old[pair[0]].split()), set(new[pair[1]].split())
        return len(before & after) / (len(before | after) or 1)

    if not 0 < len(was) * len(now) <= _MOST_COMPARED:
        return list(zip(was, now, strict=False))
    o, n = max(product(was, now), key=likeness)
    earlier = _rewritten(old, new, range(was.start, o), range(now.start, n))
    later = _rewritten(old, new, range(o + 1, was.stop), range(n + 1, now.stop))
    return [*earlier, (o, n), *later]
