"""Lists: an entry on each line, bare, bulleted, or led by its roll."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from inglenook.oracle.questions import quoted
from inglenook.oracle.readers.columns import use_named
from inglenook.oracle.readers.dice import formula_in, formula_under
from inglenook.oracle.readers.findings import Draft, Entry, Findings
from inglenook.oracle.readers.keys import Key, is_run
from inglenook.oracle.readers.lines import Line, keys_of, unfolded
from inglenook.oracle.readers.markup import DICE_TITLE, name_in, with_details, without_markdown

BULLET = re.compile(r"(?:[-*+–—]\s+(?:\[[ x]\] )?|(?:[•◦▪‣·●・]|\[\*\])\s*)(.*)")
_CAPTION = re.compile(r"\*\*[^*]{1,80}\*\*:?|[^:]{1,80}:|[dD]\d+ .{1,80}")
_TITLE_WORDS = re.compile(r"(?i)\b(?:tables?|lists?|names|random|roll|\d*d\d+)\b")
_SHORT = 60
_MOST_PROSE = 7


class _Item(NamedTuple):
    line: Line
    key: Key | None
    text: str
    under: list[Line]
    """The lines that follow it with no roll or bullet of their own."""


def read(
    lines: Sequence[Line], headings: Sequence[str], findings: Findings, amid_prose: bool = False
) -> None:
    """`amid_prose` says that the file has tables or marked lists, so bare lines may be prose."""
    above, entries = _entries(list(unfolded(lines)))
    if not entries and not amid_prose:
        return _read_bare(above, headings, findings)
    for one in _lists(entries):
        title = _take_title(above, named=any(headings) and one[0] is entries[0])
        rolled = [line.text for line in above[-1:] if "roll" in line.text.lower()]
        formula = formula_under([*rolled, *headings, *title])
        _set_aside(above, headings, findings)
        above = _take_what_follows(one, is_last=one[-1] is entries[-1])
        _add_marked([*headings, *title], formula, one, findings)
    return _set_aside(above, headings, findings)


def _entries(lines: Sequence[Line]) -> tuple[list[Line], list[_Item]]:
    keys, above, entries = keys_of(lines), list[Line](), list[_Item]()
    rolled = -1
    for line in lines:
        led, bullet = keys.get(line), BULLET.fullmatch(line.text)
        if led:
            if rolled >= 0 and is_run([entries[rolled].key or led.key, led.key]):
                inner = entries[rolled + 1 :]  # Bullets between two rolls belong to the first.
                entries[rolled].under.extend(x for each in inner for x in (each.line, *each.under))
                del entries[rolled + 1 :]
            rolled = len(entries)
            entries.append(_Item(line, led.key, led.text, []))
        elif bullet and (not entries or line.indent < entries[-1].line.indent + 2):
            entries.append(_Item(line, None, bullet[1], []))
        else:
            (entries[-1].under if entries else above).append(line)
    return above, entries


def _goes_on(entry: _Item, line: Line) -> bool:
    """Whether the line plainly continues the entry."""
    wraps = line.text[0].islower() and not line.gap
    return wraps or line.indent > entry.line.indent or (not entry.text and line is entry.under[0])


def _lists(entries: list[_Item]) -> Iterator[list[_Item]]:
    """A list ends where the rolls start again, or where other text parts the bullets."""
    start = 0
    for n, (before, entry) in enumerate(pairwise(entries), 1):
        parted = any(not _goes_on(before, line) for line in before.under[-1:])
        if entry.key and before.key and (opening := entries[start].key):
            low = (parted or entry.line.gap) and entry.key.first <= max(opening.first, 3)
            falls = entry.key.first < before.key.first + parted
            parted = falls and (entry.key == opening or low)
        if parted or bool(entry.key) != bool(before.key):
            yield entries[start:n]
            start = n
    yield from [entries[start:]] if entries else []


def _take_title(above: list[Line], named: bool) -> list[str]:
    """Takes off the line that names a list, and one like `d20 Result` that heads it."""
    header = []
    if above and all(map(use_named, above[-1].text.replace(":", " ").split())):
        header = [formula_in(above.pop().text)]
    short = [line for line in above[-4:] if len(line.text) < 100]
    captions = [line for line in short if DICE_TITLE.fullmatch(line.text)] or [
        line for line in short if _CAPTION.fullmatch(line.text) and line.text.count(" ") < 6
    ]
    plain = [] if named else [line for line in short if line.text[-1] not in ".:"]
    titles = captions[-1:] or plain[-1:]
    if titles and titles == plain[-1:] and DICE_TITLE.fullmatch(titles[0].text):
        # `d20 Encounter` may head each of several named lists.
        titles[:0] = [line for line in plain[-2:-1] if line.gap or line is above[0]]
    above[:] = [line for line in above if line not in titles]
    return [*(line.text for line in titles), *header]


def _take_what_follows(entries: list[_Item], is_last: bool) -> list[Line]:
    """The lines under the last entry belong to it only as far as the other entries go on."""
    last = entries[-1]
    paragraphs = any(line.gap for entry in entries[:-1] for line in entry.under)
    for n, line in enumerate(last.under):
        is_title = not is_last and line is last.under[-1]
        if not _goes_on(last, line) and (is_title or (line.gap and not paragraphs)):
            after, last.under[n:] = last.under[n:], []
            return after
    return []


def _set_aside(lines: Sequence[Line], headings: Sequence[str], findings: Findings) -> None:
    """Text around the tables is prose, unless it is long or laid out like a list."""
    is_long = len(lines) > _MOST_PROSE
    for group in _groups(lines, [n for n, line in enumerate(lines) if line.gap and not is_long]):
        texts = [line.text for line in group]
        is_short = all(len(text) < _SHORT for text in texts)
        is_list = is_long or (texts[2:] and (is_short or not any(t[0].islower() for t in texts)))
        listing = is_list or texts[-1].count(",") * 3 > texts[-1].count(" ") + 6
        likely = not is_list or (is_short and ": " not in texts[0])
        if listing and findings.ask.whether("aside", texts, likely=likely):
            _read_bare(group, headings, findings)
            continue
        findings.note(group[0].number, f"{quoted(texts[0])} is outside the tables, and left out.")


def _groups(lines: Sequence[Line], starts: list[int]) -> list[Sequence[Line]]:
    return [lines[start:end] for start, end in pairwise(sorted({0, *starts, len(lines)}))]


def _add_marked(titles: list[str], formula: str, entries: list[_Item], findings: Findings) -> None:
    nests = [e for e in entries if not e.key and e.under[1:] and BULLET.match(e.under[0].text)]
    inner = [line.text for entry in nests[:1] for line in entry.under]
    if nests and findings.ask.whether("title", nests[0].text, inner, likely=nests == entries):
        for entry in nests:
            read(entry.under, [*titles, entry.text], findings)
        entries = [entry for entry in entries if entry not in nests]
    loose = [(line.text, e.text) for e in entries for line in e.under if not _goes_on(e, line)]
    likely = loose and (loose[0][1] is entries[-1].text or _CAPTION.fullmatch(loose[0][0]))
    # Text under most of the entries can only describe them.
    is_usual = len({text for _, text in loose}) * 2 > len(entries) > 3
    is_note = loose and not is_usual and findings.ask.whether("loose", *loose[0], likely=likely)
    # Markdown lets every item of a numbered list say `1.`
    counts, rows = len({entry.key for entry in entries}) > 1, []
    for entry in entries:
        more = [line.text for line in entry.under if not is_note or _goes_on(entry, line)]
        text = _words(" ".join([entry.text, *more]))
        rows.append(Entry(text, entry.key if counts else None, place=entry.line.number))
    if rows:
        dice = formula or ("" if counts else formula_in(findings.pack))
        findings.add(Draft([*map(name_in, titles)], rows, dice))


def _words(text: str) -> str:
    return with_details(without_markdown(text))


def _read_bare(lines: Sequence[Line], headings: Sequence[str], findings: Findings) -> None:
    """A gap may start a new list, and its first line may be a title. `Beasts:` surely is."""
    steps = [below.number - above.number for above, below in pairwise(lines)]
    least = min(steps, default=0)
    gaps = [n for n, step in enumerate(steps, 1) if step > least and lines[n].gap]
    groups = [[line.text for line in group] for group in _groups(lines, gaps)]
    if len(groups) > 1 and len(groups[0]) == 1 < len(groups[1]):
        groups[:2] = [groups[0] + groups[1]]
    first, *rest = groups[0]
    named = first.casefold() == findings.pack.casefold() or _TITLE_WORDS.search(first)
    is_odd = (named and len(first) < _SHORT) or use_named(first) or _stands_out(first, rest)
    sure = all(g[1:] and _CAPTION.fullmatch(g[0]) and not _CAPTION.fullmatch(g[1]) for g in groups)
    dice = DICE_TITLE.fullmatch(first) and not any(text[0].isdigit() for text in rest)
    likely = gaps[:1] == [1] or (is_odd and gaps) or dice or use_named(first)
    is_open = rest and (gaps or is_odd)
    # One odd line may be chance. The same oddity at the head of every group is not.
    oddities = {_form(g[0]) if g[3:] and _stands_out(g[0], g[1:]) else None for g in groups}
    sure = sure or (len(groups) > len(oddities) == 1 and None not in oddities)
    if sure or (is_open and findings.ask.whether("title", first, rest, likely=likely)):
        lists = [([*headings, first], rest or [first]) for first, *rest in groups]
    else:
        lists = [([*headings], [line.text for line in lines])]
    for titles, texts in lists:
        entries = [Entry(_words(text)) for text in texts]
        findings.add(
            Draft([*map(name_in, titles)], entries, formula_under([findings.pack, *titles]))
        )


def _form(text: str) -> tuple[bool, ...]:
    return text[0].isupper(), text.isupper(), text[-1] in '.!?"”', len(text) > _SHORT


def _stands_out(first: str, rest: Sequence[str]) -> bool:
    return len(rest) > 1 and _form(first) not in map(_form, rest)
