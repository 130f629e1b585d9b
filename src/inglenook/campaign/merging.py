"""Two people's changes to one text, put together so that neither loses a word."""

import re
from difflib import SequenceMatcher
from typing import NamedTuple

_PIECE_ENDS = re.compile(r"(?<=[.!?])(?=\s)|(?=\n)")
_MOST_PIECES = 1_000
"""Comparing is slow past this many sentences, so such a text counts as one piece."""


class Merged(NamedTuple):
    text: str
    clashed: bool
    """Both changed one passage, so it now stands twice: theirs, then mine."""


def merge(base: str, theirs: str, mine: str) -> Merged:
    if theirs in (base, mine) or mine == base:
        return Merged(theirs if mine == base else mine, False)
    old, their, my = map(_pieces, (base, theirs, mine))
    in_theirs, in_mine = _places(old, their), _places(old, my)
    anchors = [(o, in_theirs[o], in_mine[o]) for o in sorted(in_theirs.keys() & in_mine.keys())]
    parts, clashed, (o, t, m) = [], False, (0, 0, 0)
    for to_o, to_t, to_m in [*anchors, (len(old), len(their), len(my))]:
        was, other, own = "".join(old[o:to_o]), "".join(their[t:to_t]), "".join(my[m:to_m])
        if other in (was, own) or own == was:
            parts.append(other if own == was else own)
        else:
            parts.append(other + own)
            clashed |= bool(was)
        if to_o < len(old):
            parts.append(their[to_t] if my[to_m] == old[to_o] else my[to_m])
        o, t, m = to_o + 1, to_t + 1, to_m + 1
    return Merged("".join(parts).strip(), clashed)


def _pieces(text: str) -> list[str]:
    """Sentences and lines, each with the space before it, so that adding one changes no other."""
    pieces = [piece for piece in _PIECE_ENDS.split(f"\n{text}") if piece]
    return pieces if len(pieces) <= _MOST_PIECES else [f"\n{text}"]


def _places(old: list[str], new: list[str]) -> dict[int, int]:
    """Where each piece that survives now stands, whatever space is before it."""
    was, now = ([piece.lstrip() for piece in pieces] for pieces in (old, new))
    blocks = SequenceMatcher(None, was, now).get_matching_blocks()
    return {block.a + step: block.b + step for block in blocks for step in range(block.size)}
