"""Who is tied to whom and to where, and that laid out as a map. No secret is on it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from math import cos, dist, pi, sin, sqrt
from textwrap import wrap
from typing import NamedTuple

from inglenook.campaign.chronicle.appearances import pages_in, scenes_played, told_in
from inglenook.campaign.chronicle.names import Names
from inglenook.campaign.chronicle.pages import Reference, Tie, TieKind
from inglenook.campaign.story.chapters import Chapter
from inglenook.campaign.world.notes import Note
from inglenook.core.game import Portrait

Point = tuple[float, float]
Ties = Mapping[str, Mapping[str, Tie]]
"""By page, and by the page at the other end."""

AROUND_ONE, IN_THE_WHOLE = 8, 30
_WEIGHTS: dict[TieKind, int] = {"trait": 12, "group": 10, "conflict": 3, "note": 2, "scene": 1}
_IN_A_SCENE = 10
_LINES_EACH = 3


class Spot(NamedTuple):
    page: Reference
    kind: str
    """A note's, or "character"."""
    x: int
    y: int
    label: list[str]
    """In one or two lines."""


class Map(NamedTuple):
    box: tuple[int, int, int, int]
    """As SVG's `viewBox`."""
    spots: list[Spot]
    lines: list[tuple[Spot, Spot, Tie]]
    left_out: int
    """How many pages with a tie found no room."""


def ties_among(
    portraits: Iterable[Portrait], notes: Iterable[Note], chapters: Iterable[Chapter], names: Names
) -> Ties:
    """A pair has one tie: as heavy as all that joins them, and worded for the strongest."""
    pages = {page.id: page for i in (names.notes, names.people) for page in i.pages.values()}
    ties: defaultdict[str, dict[str, Tie]] = defaultdict(dict)
    for pair, kind, why in _reasons(list(portraits), notes, chapters, names):
        if pair[0] != pair[1] and pair[0] in pages and pair[1] in pages:
            for one, other in (pair, pair[::-1]):
                old = ties[one].get(other) or Tie(pages[other], kind, why, 0)
                told = (old.kind, old.why) if _WEIGHTS[old.kind] > _WEIGHTS[kind] else (kind, why)
                ties[one][other] = Tie(old.page, *told, old.weight + _WEIGHTS[kind])
    return dict(ties)


def _reasons(
    portraits: list[Portrait], notes: Iterable[Note], chapters: Iterable[Chapter], names: Names
) -> Iterator[tuple[tuple[str, str], TieKind, str]]:
    groups = defaultdict(list)
    for one in portraits:
        groups[one.group].append(one.id)
        for trait in (one.summary, *one.traits):
            why = f"{one.name}: {trait}"
            yield from (((one.id, other), "trait", why) for other in names.named_in(trait))
    for group, members in groups.items():
        if group:
            yield from ((pair, "group", f"Both of {group}") for pair in combinations(members, 2))
    for note in notes:
        if note.is_public and note.kind != "house_rule" and (page := names.page(note.now.title)):
            why = f"Named on the page of {page.title}"
            yield from (((page.id, other), "note", why) for other in names.named_in(note.now.body))
    for chapter in chapters:
        for scene in scenes_played(chapter):
            present = dict.fromkeys(id for each in told_in(scene) for id in pages_in(each, names))
            fought = scene.heading.about if scene.heading and scene.heading.part_of else ()
            why = f"{chapter.title}: {scene.heading.plain}" if scene.heading else chapter.title
            for pair in combinations(list(present)[:_IN_A_SCENE], 2):
                yield pair, "conflict" if set(pair) <= set(fought) else "scene", why


def strongest(ties: Ties, page: str) -> list[Tie]:
    return sorted(ties.get(page, {}).values(), key=lambda tie: (-tie.weight, tie.page.title))


def map_of(ties: Ties, notes: Mapping[str, Note], around: str = "") -> Map:
    """One page with its closest in a ring, or else the most tied of all on a spiral."""
    pages = {tie.page.id: tie.page for each in ties.values() for tie in each.values()}
    if around:
        ranked = [around, *(tie.page.id for tie in strongest(ties, around))] * (around in ties)
        shown = ranked[: AROUND_ONE + 1]
        turns = [2 * pi * (n + 0.5) / (len(shown) - 1) for n in range(len(shown) - 1)]
        cells = [(0.0, 0.0), *((128 * sin(turn), -140 * cos(turn)) for turn in turns)]
    else:
        ranked = sorted(ties, key=lambda id: -sum(tie.weight for tie in ties[id].values()))
        shown = ranked[:IN_THE_WHOLE]
        spiral = ((sqrt(n + 0.5), n * pi * (3 - sqrt(5))) for n in range(len(shown)))
        cells = [(112 * far * cos(turn), 66 * far * sin(turn)) for far, turn in spiral]
    spots = {}
    for id, (x, y) in _arranged(shown, cells, ties).items():
        label = wrap(pages[id].title, 14, max_lines=2, placeholder="…")
        kind = notes[id].kind if id in notes else "character"
        spots[id] = Spot(pages[id], kind, round(x), round(y), label)
    lines = {}
    for id, spot in spots.items():
        near = (tie for tie in strongest(ties, id) if tie.page.id in spots)
        for rank, tie in enumerate(near):
            if (
                id == around
                or tie.kind in ("trait", "group")
                or (not around and rank < _LINES_EACH)
            ):
                lines[frozenset((id, tie.page.id))] = spot, spots[tie.page.id], tie
    ys = [spot.y for spot in spots.values()] or [0]
    reach = max([180, *(abs(spot.x) + 64 for spot in spots.values())])
    box = -reach, min(ys) - 34, 2 * reach, max(ys) - min(ys) + 96
    return Map(box, list(spots.values()), list(lines.values()), len(ranked) - len(shown))


def _arranged(pages: Sequence[str], cells: Sequence[Point], ties: Ties) -> dict[str, Point]:
    """The first keeps the middle. The rest swap cells while that shortens their ties."""
    at = dict(zip(pages, cells, strict=False))
    pulls = {a: [(b, sqrt(ties[a][b].weight)) for b in at if b in ties[a]] for a in at}

    def strain(*two: str) -> float:
        return sum(pull * dist(at[a], at[b]) for a in two for b, pull in pulls[a])

    for a, b in list(combinations(pages[1:], 2)) * 4:
        before = strain(a, b)
        at[a], at[b] = at[b], at[a]
        if strain(a, b) >= before:
            at[a], at[b] = at[b], at[a]
    return at
