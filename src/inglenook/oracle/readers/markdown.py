"""Markdown and plain text: pipe tables and lists amid prose, named by their headings."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from inglenook.oracle.readers import lists, pages
from inglenook.oracle.readers.columns import use_named
from inglenook.oracle.readers.dice import formula_under
from inglenook.oracle.readers.findings import BadGrid, Draft, Entry, Findings, check_width
from inglenook.oracle.readers.grid import Grid, unfold
from inglenook.oracle.readers.keys import key_in
from inglenook.oracle.readers.lines import FRONT_MATTER, Line, keys_of
from inglenook.oracle.readers.markup import DICE_TITLE, name_in, with_details, without_markdown
from inglenook.oracle.readers.strips import Row

DIVIDER = re.compile(r"^(?=[^|+\n]*[|+])(?=[^-\n]*-)[-+|:> \t]+$", re.MULTILINE)
_HEADING = re.compile(r"(#{1,6})\s+(.*)")
_CALLOUT = re.compile(r"\[![\w|-]+\][-+]? *(.*)")
_BOLD = re.compile(r"\*\*(?:Table[:-] ?)?([^*]{1,80})\*\*:?")
_UNDERLINE = re.compile(r"={3,}|-{3,}|~{5,}")
_IGNORED = re.compile(
    r"[-=*_+~][-=*_+~ ]{2,}|%%.*%%|<!--.*-->|</?(?:details|summary|div|br)\b[^<>]*>|\{:.*\}"
    r"|[-*] TOC|`dice:[^`]*`|\[/?list.*\]|[-*+ ]*\[[^\[\]]*\]\(#[^()]*\)\**"
)
_BLOCK_ID = re.compile(r"(?<!\S)\^([a-zA-Z][\w-]*|\d[\d-]*[a-zA-Z][\w-]*|\d{6})(?= *\|?$)")
_BORDER = re.compile(r"\+[-=+]+\+")
_PIPE = re.compile(r"(?<!\\)\|")
_ALIAS = re.compile(r"(\[\[[^\[\]|\\]*)\|(?=[^\[\]|]*\]\])")
_PIPE_ROW = re.compile(r"\|.*\|")
_FENCE = re.compile(r"```.*|~~~~?\w*|%%")
_CODE = re.compile(r"%%|[`~]+ ?(?:dataview|button|meta-bind|mermaid|css|js\b|javascript|py|bash).*")
_CALLOUT_DEPTH = 7


@dataclass
class _Block:
    """A pipe table, or the lines between tables and headings."""

    headings: Sequence[str]
    is_table: bool = False
    lines: list[Line] = field(default_factory=list)
    id: str = ""
    caption: str = ""
    """A bold line above a table, which names it where its heading alone would not."""


def read(text: str, findings: Findings) -> None:
    front = FRONT_MATTER.match(text)
    title = front and re.search(r"^(?:title|name): +[\"']?(.*?)[\"']?$", front[0], re.MULTILINE)
    lines = [x for x in _unfenced(pages.lines_in(text), findings) if not _BORDER.fullmatch(x.text)]
    blocks = [block for block in _blocks(lines, title[1] if title else "") if block.lines]
    tables = Counter(tuple(block.headings) for block in blocks if block.is_table)
    marked = bool(tables) or any(
        keys_of(b.lines) or any(lists.BULLET.match(line.text) for line in b.lines) for b in blocks
    )
    for above, block in zip([None, *blocks], blocks, strict=False):
        before = len(findings.drafts)
        if not block.is_table:
            lists.read(block.lines, block.headings, findings, marked and not block.id)
        elif rows := _rows(block):
            beside = above and not above.is_table and above.headings == block.headings
            lead = above.lines[-1].text if above and beside else ""
            alone = tables[tuple(block.headings)] == 1 and any(block.headings)
            _read_table(_grid(block, rows, lead, alone), tables.total() > 1, findings)
        for n, draft in enumerate(findings.drafts[before:] if block.id else (), before):
            ids = [block.id, f"{block.id}|{draft.label}".casefold()]
            findings.drafts[n] = draft._replace(ids=ids)


def _unfenced(lines: Sequence[Line], findings: Findings) -> Iterator[Line]:
    """Fences may hold code, or may only keep a table's columns in line."""
    fences = [n for n, line in enumerate(lines) if _FENCE.fullmatch(line.text)]
    done = 0
    for start, end in zip(fences[::2], fences[1::2], strict=False):
        yield from lines[done:start]
        done = end + 1
        if _CODE.fullmatch(lines[start].text):
            findings.note(lines[start].number, "a block of code or a comment is left out.")
        else:
            yield from lines[start + 1 : end]
    yield from lines[done:]


def _blocks(lines: Sequence[Line], title: str) -> Iterator[_Block]:
    headings = {0: title} if title else {}
    block, caption = _Block([*headings.values()]), ""
    for line, below in zip(lines, [*lines[1:], None], strict=False):
        text = line.text
        if _IGNORED.fullmatch(text):
            continue
        if id := _BLOCK_ID.search(text) if "^" in text else None:
            line = line._replace(text=(text[: id.start()] + text[id.end() :]).rstrip())
        if (bold := _BOLD.fullmatch(text)) and below and below.text.startswith(("|", "`dice:")):
            caption = bold[1]
            continue
        opens_table = "|" in text and below and _opens_table(text, below, block)
        heading = _heading(line, below, block)
        under_title = len(block.lines) == 1 or (len(block.lines) == 2 and not line.gap)
        if heading and under_title and DICE_TITLE.fullmatch(block.lines[-1].text):
            continue  # It describes the title above it.
        if heading:
            headings = {depth: title for depth, title in headings.items() if depth < heading[0]}
            headings[heading[0]] = heading[1]
        ends_table = block.is_table and line.text and ("|" not in text or line.gap)
        if heading or opens_table or (ends_table and not text.startswith("|")):
            yield block
            block, caption = _Block([*headings.values()], bool(opens_table), caption=caption), ""
        if line.text and not heading and not (block.is_table and DIVIDER.fullmatch(text)):
            block.lines.append(line)
        block.id = id[1].casefold() if id else block.id
        if id and not line.text:
            yield block
            headings.pop(_CALLOUT_DEPTH, None)
            block = _Block([*headings.values()])
    yield block


def _opens_table(text: str, below: Line, block: _Block) -> bool:
    if DIVIDER.fullmatch(below.text):
        return not below.gap or text.startswith("|")
    return not block.is_table and all(map(_PIPE_ROW.fullmatch, (text, below.text)))


def _heading(line: Line, below: Line | None, block: _Block) -> tuple[int, str] | None:
    """A heading's depth and words. A callout's title counts."""
    if line.text.startswith("#") and (heading := _HEADING.fullmatch(line.text)):
        return len(heading[1]), without_markdown(heading[2].rstrip("# "))
    if below and not below.gap and _UNDERLINE.fullmatch(below.text):
        if line.gap or not block.lines:
            return (1 if below.text[0] == "=" else 2), without_markdown(line.text)
    elif callout := _CALLOUT.fullmatch(line.text):
        return _CALLOUT_DEPTH, without_markdown(callout[1])
    return None


def _cells(line: Line) -> list[str]:
    cells = _PIPE.split(_ALIAS.sub(r"\1\\|", line.text.removeprefix("|")))
    written = cells if cells[-1] else cells[:-1] or cells
    return [without_markdown(cell.replace("\\|", "|")) for cell in written]


def _rows(block: _Block) -> list[Row]:
    rows = [(line.number, _cells(line)) for line in block.lines]
    width = max(len(cells) for _, cells in rows)
    check_width(rows[0][0], width)
    return [(place, cells + [""] * (width - len(cells))) for place, cells in rows if any(cells)]


def _grid(block: _Block, rows: list[Row], lead: str, alone: bool) -> Grid:
    # Under an empty header, the real one may come first in the body. Some have none at all.
    top = next(line for line in block.lines if line.number == rows[0][0])
    is_bold = top.text.count("**") >= 2 * len(rows[0][1]) > 2
    headed = (top is block.lines[0] or is_bold) and not key_in(rows[0][1][0])
    titles = [*block.headings, "" if alone else block.caption]
    if len(rows) > 2 and not any(rows[0][1][1:]) and use_named(rows[1][1][0]) == "roll":
        titles.append(rows.pop(0)[1][0])  # A title across the top, over the real header.
    rolled = lead if re.search(r"(?i)\broll", lead) else ""
    formula = formula_under([rolled, *titles, block.caption])
    apart = True if re.search(r"(?i)(?:each|every|per) column", rolled) else None
    return Grid(rows, [*map(name_in, titles)], headed or None, formula, apart)


def _read_table(grid: Grid, has_others: bool, findings: Findings) -> None:
    """A chart that makes no sense as rolls does not refuse the tables beside it."""
    try:
        unfold(grid, findings)
    except BadGrid as refusal:
        if not has_others:
            raise
        if findings.ask.whether("chart", refusal.message, likely=False):
            rows = [with_details(*cells) for _, cells in grid.rows[findings.grids[-1].header :]]
            findings.add(Draft(grid.titles, [*map(Entry, rows)], is_sure=True))
