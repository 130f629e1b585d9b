"""From a file's drafts to its tables: their names, chances and links, and the limits."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from unicodedata import normalize

from inglenook.core import limits
from inglenook.oracle.readers.findings import Draft, Findings, unreadable
from inglenook.oracle.readers.links import LINK, NOT_RUN
from inglenook.oracle.readers.rolls import weigh
from inglenook.oracle.tables import HEAVIEST, RandomTable, with_cast_mark

_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")
_FOR_NAMES = str.maketrans("[]\0\1\2", "()   ")
_TITLES_IN_A_NAME = 6


def finish(findings: Findings, has_name: bool) -> None:
    """`has_name` says that the pack is named after a file, and so can name a lone table."""
    drafts, findings.drafts = findings.drafts, []
    names = list(_unique(_paths(drafts, findings.pack, has_name)))
    by_id = {
        id: name
        for draft, name in zip(reversed(drafts), reversed(names), strict=True)
        for id in draft.ids
        if draft.entries
    }
    missing = set[str]()
    for draft, name in zip(drafts, names, strict=True):
        if _HALF_A_CHARACTER.search(name) or _HALF_A_CHARACTER.search("".join(draft.rows)):
            raise unreadable(f"Table {name[:60]!a}", "it holds a broken \\u escape.")
        rows, weights = [], []
        chances = weigh(draft, findings)
        for number, (row, weight) in enumerate(zip(draft.rows, chances, strict=True), 1):
            place = f"Row {number} of “{name[:60]}”" if "\0" in row else ""
            if place and (code := NOT_RUN.search(row)):
                cause = f"“{code[1][:60]}” is code that is not run here, so the row is left out."
                findings.warn(place, cause)
            elif weight and (row.strip() or findings.is_known):
                row = _linked(row, place, by_id, missing, findings) if place else row
                rows.append(with_cast_mark(_tidy(row)))
                weights.append(weight)
        if rows:
            findings.as_read.append(_table(name, rows, weights, draft, findings))
        else:
            cause = "it has no row that can be drawn, so it is left out."
            findings.warn(f"Table “{name[:60]}”", cause)


def _tidy(text: str) -> str:
    return " ".join(normalize("NFC", text).split())


def _paths(drafts: Sequence[Draft], pack: str, has_name: bool) -> list[tuple[str, ...]]:
    """A title names a table, and then the file does. A header only tells tables apart."""
    sharing = Counter(tuple(draft.titles) for draft in drafts)
    paths = []
    for draft in drafts:
        nameless = not any(draft.titles) and (len(drafts) > 1 or not has_name)
        label = draft.label if nameless or sharing[tuple(draft.titles)] > 1 else ""
        parts = (_tidy(LINK.sub("", part).translate(_FOR_NAMES)) for part in (*draft.titles, label))
        paths.append(tuple(dict.fromkeys(filter(None, parts)))[-_TITLES_IN_A_NAME:] or (pack,))
    return paths


def _unique(paths: Sequence[tuple[str, ...]]) -> Iterator[str]:
    """Each planet has its own "Feature", so a name takes as many outer titles as set it apart."""
    endings = Counter(path[start:] for path in paths for start in range(len(path)))
    taken = set[str]()
    for path in paths:
        start = max(n for n in range(len(path)) if endings[path[n:]] == endings[path])
        name = stem = ": ".join(path[start:])[: limits.NAME_LENGTH - 10].strip()
        copies = 1
        while name in taken:
            copies += 1
            name = f"{stem} ({copies})"
        taken.add(name)
        yield name


def _linked(
    row: str, place: str, by_id: dict[str, str], missing: set[str], findings: Findings
) -> str:
    def settled(link: re.Match[str]) -> str:
        id, otherwise, suffix = link.groups()
        if id in by_id:
            return f"[{by_id[id]}{suffix}]"
        if id not in missing:
            missing.add(id)
            cause = f"it links to a table that is not in this file, so it says “{otherwise[:60]}”."
            findings.warn(place, cause)
        return otherwise

    return re.sub("[\0-\2]", " ", LINK.sub(settled, row))


def _table(
    name: str, rows: list[str], weights: list[float], draft: Draft, findings: Findings
) -> RandomTable:
    place = f"Table “{name[:60]}”"
    if len(rows) > limits.ORACLE_ROWS:
        raise unreadable(place, f"a table may have at most {limits.ORACLE_ROWS:,} rows.")
    if len(longest := max(rows, key=len)) > limits.TEXT_LENGTH:
        cause = f"row {rows.index(longest) + 1} has over {limits.TEXT_LENGTH:,} characters."
        raise unreadable(place, cause)
    if max(weights) > HEAVIEST:
        raise unreadable(place, f"a weight may be at most {HEAVIEST:,.0f}.")
    return RandomTable(
        name=name,
        rows=tuple(rows),
        weights=tuple(weights),
        pack=findings.pack,
        leads=draft.leads,
        references=draft.references,
        rolled=bool(draft.dice or draft.keys or (draft.has_chances and not findings.is_known)),
    )
