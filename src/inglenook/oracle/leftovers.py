"""After any reading, looks for what a result would not hold. Each find is a question."""

import re
from collections.abc import Iterator
from itertools import pairwise

from inglenook.oracle.as_text import weighted
from inglenook.oracle.questions import quoted
from inglenook.oracle.readers.columns import keys_in, weight_in
from inglenook.oracle.readers.findings import Draft, Entry, Findings
from inglenook.oracle.readers.keys import KEY, is_run, span_text, steps_in
from inglenook.oracle.readers.markup import with_details
from inglenook.oracle.shipped import NAMES, THEMES, TRAITS
from inglenook.oracle.tables import with_cast_mark, without_roles

_SAMPLE = 200
_NOTE = re.compile(
    r"(?i)//|/\*|[#;%!]|\.\. |\W+$|[\w.-]+ ?=|https?://|©|copyright\b|(?:posted|written) by\b"
    r"|(?:title|name|author|source|credits?|labels|tags|version|licen[cs]e|dice|notes?): "
)
_TITLE = re.compile(r".{1,80}:$|\[[^\[\]]+\]$|[-=*~]{2,}.*[-=*~]$|[A-Z][A-Z ]{4,}$|[dD]\d+\b")
_NUMBER = rf"(?P<number>\d*[.,]\d+|\d+ [^\W\d]{{1,5}} \d+|{KEY}) ?(?P<percent>%?)"
_LEADING = re.compile(
    rf"[(\[]?{_NUMBER}(?P<mark>[x×]? ?[-–—.,:;)\]|\t=]+ ?|x? )(?P<text>[^\d\s].*|\d+\D.*)"
)
_TRAILING = re.compile(
    rf"(?!.* — )(?P<text>.{{1,999}}?)(?P<mark> ?[,:;|\t=*] ?| [-–—] | ?[(\[]| [x×]?){_NUMBER}[)\]]?"
)
_SET_OFF = re.compile(r"[;|\t*]|^(?:[,:]| [x×])$")
_MARKS = {
    # What looks like markup, and whether that is the likelier reading.
    r"</[^<>]*>|<\w[^<>=]*=[^<>]*>|<\w+>(?=[^<]*</)": True,
    r"\[/?(?:[biu]|t[rdh]|table|list|url|color)(?:=[^\[\]]*)?\]": True,
    r" ?\^[\w.-]+$|(?<!\S)//.*|^[a-zA-Z]\) ": True,
    r"^(?>.*?(\{\{|\$\{))[^{}]*\}.*": True,
    r"""^["'](?=.*["'],$)|["'],$""": True,
    r"\{[^{}]*\}+|#\w+#|%\w+%|(?<!\w)[$@][a-zA-Z_]\w+|\\[nt]": False,
    # People write these in plain prose too, so they count only when many rows have them.
    r"\[[^\[\]]*(?<!\.)\]+|^[A-D]\. |<[^<>]+>|^\|| (?:-+>|=>|::=) ": None,
}
_STRING = re.compile(r""""((?:[^"\\\n]|\\.)*+)"|'((?:[^'\\\n]|\\.)*+)'""")
_ARRAY = re.compile(
    r"""(?<!\w)(\w++)["']? *+[=:]\s*+(?:new Array)?[\[({]"""
    rf"((?:\s*+(?:{_STRING.pattern})\s*+,?){{2,}}+)"
)
_ITEMS = re.compile(r"[,;] ?")
_COLUMNS = re.compile(r" ?[\t|]+ ?|;(?=\S)| {3,}")


def in_source(text: str, findings: Findings) -> bool:
    """Whether the text is a program with lists like `heads = ["Ash", "Mill"]`. Nothing is run."""
    lists = [
        (name, [re.sub(r"\\(.)", r"\1", a or b) for a, b in _STRING.findall(items)])
        for name, items, *_ in _ARRAY.findall(text)
    ]
    rest = _ARRAY.sub("", text)  # Little but `var` and `];` proves it.
    is_all = len(rest) < max(15 * len(lists), min(len(text) // 10, 100))
    if not lists or not (is_all or findings.ask.whether("program", *lists[0])):
        return False
    findings.format = "source"
    for name, rows in lists:
        findings.add(Draft([name], [*map(Entry, rows)]))
    return True


def settle(findings: Findings) -> None:
    """Changes the drafts as the answers say, or else to the likelier reading."""
    if not findings.is_known:
        _rejoin(findings)
        for check in (_odd_lines, _weights, _numbers, _separators, _empty_rows):
            drafts, findings.drafts = findings.drafts, []
            for draft in drafts:
                for checked in check(draft, findings) if draft.entries else [draft]:
                    findings.add(checked)
        _lone_rows(findings)
        _unrolled(findings)
    _marks(findings)


def _rejoin(findings: Findings) -> None:
    """A long table may be folded, or cut into several whose rolls carry on from each other."""
    tables = [[draft] for draft in findings.drafts[:1]]
    for above, draft in pairwise(findings.drafts):
        if _carries_on(tables[-1][0]._replace(entries=above.entries), draft, findings):
            tables[-1].append(draft)
        else:
            tables.append([draft])
    findings.drafts = [
        parts[0]._replace(
            entries=[e for p in parts for e in p.entries], ids=parts[-1].ids or parts[0].ids
        )
        for parts in tables
    ]


def _carries_on(above: Draft, draft: Draft, findings: Findings) -> bool:
    is_beside = {*draft.titles} <= {*above.titles, ""}
    is_alike = is_beside and draft.label == above.label
    if not (before := sorted(above.keys)) or not (keys := sorted(draft.keys)):
        return is_alike and bool(draft.label or draft.has_chances) and not before + draft.keys
    if draft.dice not in ("", above.dice) or keys[0].first <= before[0].first:
        return False
    if (steps := steps_in(sorted(before + keys))) * 2 < len(before + keys) - 1:
        return False
    joints = steps - steps_in(before) - steps_in(keys)
    if is_beside or joints < 1:  # A d66 table has no joint between 36 and 41.
        return joints > 0 or (is_alike and keys[0].first >= before[-1].last)
    return not findings.ask.whether("break", draft.titles[::-1], likely=False, like="rolls")


def _odd_lines(draft: Draft, findings: Findings) -> Iterator[Draft]:
    """A comment, a setting or a title among rows that have no rolls to vouch for them."""
    if draft.has_chances:
        yield draft
        return
    notes = [row for row in draft.rows if _NOTE.match(row)]
    if 0 < len(notes) < len(draft.entries) and findings.ask.whether("note", notes):
        draft = draft._replace(entries=[e for e in draft.entries if not _NOTE.match(e.text)])
    rows = draft.rows
    starts = [n for n, row in enumerate(rows[:-1]) if _TITLE.match(row)]
    sure = all(rows[n].endswith(":") for n in starts)
    if not 0 < len(starts) * 2 < len(rows) or not (
        sure
        or findings.ask.whether(
            "title", rows[starts[0]], rows[starts[0] + 1 :], likely=not starts[0]
        )
    ):
        starts = []
    for start, end in pairwise(sorted({0, *starts, len(rows)})):
        title = [rows[start].strip("[]-=*~: ")] if start or starts[:1] == [0] else []
        entries = draft.entries[start + len(title) : end]
        yield draft._replace(titles=[*draft.titles, *title], entries=entries)


def _weights(draft: Draft, _: Findings) -> Iterator[Draft]:
    """Our own `Fog ^3` counts wherever the file has no chances of its own."""
    if not draft.has_chances and any("^" in row for row in draft.rows):
        draft = draft._replace(
            entries=[Entry(row, None, n) for row, n in map(weighted, draft.rows)]
        )
    yield draft


def _numbers(draft: Draft, findings: Findings) -> Iterator[Draft]:
    """A number at the start or the end of most rows."""
    for pattern in (_LEADING, _TRAILING):
        sample = draft.rows[:_SAMPLE]
        found = [match for row in sample if (match := pattern.fullmatch(row))]
        keys = keys_in([match["number"] for match in found])
        set_off = any(_SET_OFF.search(match["mark"]) for match in found)
        whole = len(found) == len(sample) and is_run(keys)
        rolls = whole and (keys[0].first == 1 or any(key.first != key.last for key in keys))
        if not found or (len(found) * 2 <= len(sample) and (draft.has_chances or not set_off)):
            continue
        if draft.has_chances and not rolls and (pattern is _TRAILING or steps_in(keys) < 3):
            continue
        if whole and pattern is _TRAILING and found[0]["mark"] == " ":  # Room 1, Room 2
            continue
        total = sum(weight_in(match["number"]) or 0 for match in found if match["percent"])
        likely = not draft.has_chances and (rolls or set_off or 98 <= total <= 102)
        proven = likely and whole and keys[0].first == 1 and pattern is _LEADING
        facts = found[0]["number"], found[0][0], found[0]["text"]
        like = found[0]["mark"], bool(likely)
        if proven or findings.ask.whether("number", *facts, likely=likely, like=like):
            draft = _with_chances(draft, pattern)
    yield draft


def _with_chances(draft: Draft, pattern: re.Pattern[str]) -> Draft:
    found = [pattern.fullmatch(row) or {"text": row, "number": "1"} for row in draft.rows]
    keys, weights = keys_in([x["number"] for x in found]), [weight_in(x["number"]) for x in found]
    rolled = len(keys) == len(found) and (None in weights or (is_run(keys) and pattern is _LEADING))
    entries = [
        Entry(x["text"], keys[n], place=quoted(x["text"]))
        if rolled
        else Entry(x["text"], None, weights[n])
        for n, x in enumerate(found)
    ]
    return draft._replace(entries=entries, is_sure=True)


def _separators(draft: Draft, findings: Findings) -> Iterator[Draft]:
    """Rows that are whole lists, or that hold columns."""
    sample = [without_roles(with_cast_mark(row)) for row in draft.rows[:_SAMPLE]]
    lists = [row for row in sample if row.count(" ") < 3 * (len(_ITEMS.findall(row)) - 2)]
    lists = lists or [row for row in sample if not sample[1:] and _ITEMS.search(row)]
    cut = [row for row in sample if _COLUMNS.search(re.sub(r"\{.*\}", "", row[:999]))]
    if len(lists) * 2 > len(sample) and not draft.has_chances:
        items = _ITEMS.split(lists[0].rpartition(": ")[2])
        likely = items[2:] and (not sample[1:] or all(": " in row for row in sample))
        if findings.ask.whether("commas", lists[0], items, likely=likely):
            for label, _, listed in (row.rpartition(": ") for row in draft.rows):
                entries = [Entry(item) for item in _ITEMS.split(listed.rstrip(".")) if item]
                yield draft._replace(titles=[*draft.titles, label], entries=entries)
            return
    if len(cut) * 2 > len(sample):
        cells, parts = [_COLUMNS.split(row) for row in draft.rows], _COLUMNS.split(cut[0])
        facts = parts, with_details(*parts), [row[0] for row in cells]
        if findings.ask.whether("columns", *facts, likely=False, like=len(parts)):
            for n in range(max(map(len, cells))):
                rows = ("".join(row[n : n + 1]) for row in cells)
                yield draft.saying(rows)._replace(label=f"Column {n + 1}")
            return
        draft = draft.saying(with_details(*row) for row in cells)
    yield draft


def _empty_rows(draft: Draft, findings: Findings) -> Iterator[Draft]:
    """A roll or a weight with no result. One that stays empty is weighed, and then left out."""
    taken = {entry.key for entry in draft.entries if entry.text and entry.key}  # A page's number.
    draft = draft._replace(entries=[e for e in draft.entries if e.text or e.key not in taken])
    empty = [e for e in draft.entries if not e.text and (e.key or e.weight)]
    chances = [span_text(*e.key[:2]) if e.key else f"{e.weight:g}" for e in empty]
    ranged = any(e.key and e.key.first != e.key.last for e in empty)
    if empty and findings.ask.whether("empty", chances[0], likely=ranged, like=ranged):
        draft = draft.saying(row or "Nothing" for row in draft.rows)
    yield draft


def _is_lone(draft: Draft) -> bool:
    return len(draft.entries) == 1 and bool(draft.titles) and draft.is_doubtful


def _lone_rows(findings: Findings) -> None:
    """Headings with one paragraph each are seldom tables."""
    lone = [*filter(_is_lone, findings.drafts)]
    rows = [with_details(draft.titles[-1], draft.rows[0]) for draft in lone]
    if lone and findings.drafts[1:] and findings.format not in ("perchance", "data"):
        rest = [d for d in findings.drafts if not _is_lone(d)]
        likelier = "note" if rest else "result"
        answer = findings.ask.which("lone", lone[0].rows, rows, likelier=likelier)
        joined = [Draft(lone[0].titles[:-1], [*map(Entry, rows)])] if answer == "result" else []
        findings.drafts = findings.drafts if answer == "table" else rest + joined


def _unrolled(findings: Findings) -> None:
    """Lists and charts with no dice: among rolled tables or much prose, or a few long lines."""
    doubtful = [draft for draft in findings.drafts if draft.is_doubtful]
    rest = [draft for draft in findings.drafts if not draft.is_doubtful]
    rows = [row for draft in doubtful for row in draft.rows[:_SAMPLE]]
    prose = findings.notes[0 if findings.format == "html" else 3 :]
    are_few = all(len(d.entries) < 6 and (any(d.titles) or findings.notes) for d in doubtful)
    is_a_note = are_few and sum(map(len, rows)) > 40 * len(rows)
    if not doubtful or findings.format == "perchance" or not (rest or prose or is_a_note):
        return
    names = [next(filter(None, (*d.titles[::-1], d.label, *d.rows)), "") for d in doubtful]
    wordy = sum(len(row) > 40 or row.endswith(".") for row in rows) * 2 > len(rows)
    is_less = len(rows) < 2 * sum(len(draft.rows) for draft in rest)
    if findings.ask.whether("unrolled", names, rows, likely=wordy and is_less):
        findings.drafts = rest


def _marks(findings: Findings) -> None:
    """Tags, ids, comments, and the quotes and brackets of code. Each kind is asked about once."""
    names = {name.casefold() for d in findings.drafts for name in (*d.titles, d.label)}
    names |= {NAMES, TRAITS, *THEMES}
    coded = findings.is_known or findings.format == "perchance"

    def bare(mark: re.Match[str]) -> str:
        calls = mark[0].strip("[]#").partition(",")[0].casefold() in names
        return mark[0] if calls or "\0" in mark.string else ""

    for written, is_likely in list(_MARKS.items())[: 1 if coded else None]:
        pattern, marks = re.compile(written), list[re.Match[str]]()
        for draft in findings.drafts:
            found = [mark for row in draft.rows for mark in pattern.finditer(row) if not bare(mark)]
            marks += found if is_likely is not None or len(found) * 4 > len(draft.entries) else []
        if not marks:
            continue
        mark = marks[0]
        facts = mark[mark.lastindex or 0].strip(), mark.string, pattern.sub(bare, mark.string)
        if findings.ask.whether("markup", *facts, likely=is_likely):
            drafts = findings.drafts
            findings.drafts = [d.saying(pattern.sub(bare, row) for row in d.rows) for d in drafts]
