"""HTML, whether a saved page or a table within a note, as the lines that Markdown would have."""

import re
from html import escape
from html.parser import HTMLParser

from inglenook.oracle.readers.findings import check_width
from inglenook.oracle.readers.lines import Line, lines_of

_PAGE = re.compile(r"\s*+<(?:!doctype html|!--|\?xml|html|head|body|div|table|[ou]l|h[1-6])", re.I)
_TABLE = re.compile(r"^([ \t]*+<table\b.*?(?:</table>|\Z))", re.I | re.MULTILINE | re.DOTALL)
_UNSEEN = ("title", "script", "style", "nav", "footer")
_BREAKS = re.compile(r"p|div|br|hr|h[1-6]|li|[ou]l|dt|dd|caption|section|blockquote|table|t[rdh]")


def is_page(text: str) -> bool:
    return bool(_PAGE.match(text)) and text.rstrip().endswith(">") and "\n# " not in text


def lines_in(text: str) -> list[Line]:
    """Each keeps the number of the line where it begins."""
    lines, before = list[Line](), 0
    for n, part in enumerate(["", text] if is_page(text) else _TABLE.split(text)):
        found = _Page().lines_in(part) if n % 2 else lines_of(part)
        lines += [line._replace(number=line.number + before) for line in found] if n else found
        before += part.count("\n")
    return lines


class _Page(HTMLParser):
    def lines_in(self, html: str) -> list[Line]:
        self.lines, self.words, self.mark, self.unseen = list[Line](), list[str](), "", list[str]()
        self.counts: list[int | None] = []  # Each open list's items so far, or None for bullets.
        self.cells: list[list[str]] = []
        self.spanning: dict[int, list[list[str]]] = {}  # By column, the cells of the rows to come.
        self.is_top = False
        self.feed(html.replace("<![", "<!") + "</table>")  # The parser gives up at a stray `<![`.
        return self.lines

    def handle_data(self, data: str) -> None:
        if not self.unseen:
            self.words.append(escape(data, quote=False).replace("¶", ""))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._break(tag)
        if self.unseen or tag in _UNSEEN or ("role", "navigation") in attrs:
            self.unseen += [tag] if self.unseen[:1] in ([], [tag]) else []
        elif tag == "table":
            self.is_top = True
        elif tag in ("td", "th"):
            self._open_cell({key: int(n) for key, n in attrs if n and re.fullmatch(r"\d\d?", n)})
        elif tag in ("ol", "ul"):
            self.counts.append(0 if tag == "ol" else None)
        elif tag == "li" and self.counts and (count := self.counts[-1]) is not None:
            self.counts[-1], self.mark = count + 1, f"{count + 1}. "
        elif tag == "li":
            self.mark = "- "
        elif re.fullmatch("h[1-6]|caption", tag):
            self.mark = "#" * int(tag[1].replace("a", "6")) + " "

    def handle_endtag(self, tag: str) -> None:
        self._break(tag)
        self.unseen = self.unseen[:-1] if tag in self.unseen else self.unseen
        self.counts = self.counts[:-1] if tag in ("ol", "ul") else self.counts

    def _open_cell(self, spans: dict[str, int]) -> None:
        while self.spanning.get(len(self.cells)):
            self.cells.append(self.spanning[len(self.cells)].pop())
        self.words = []
        self.spanning[len(self.cells)] = [self.words] * (spans.get("rowspan", 1) - 1)
        self.cells += [self.words, *[list[str]()] * (spans.get("colspan", 1) - 1)]
        check_width(self.getpos()[0], len(self.cells))

    def _break(self, tag: str) -> None:
        if self.cells and tag in ("tr", "table"):
            texts = (" ".join("".join(cell).split()).replace("|", "\\|") for cell in self.cells)
            self.lines.append(Line(self.getpos()[0], f"|{'|'.join(texts)}|", 0, self.is_top))
            self.lines += [Line(self.getpos()[0], "|-|")] * self.is_top
            self.cells, self.words, self.mark, self.is_top = [], [], "", False
        elif not _BREAKS.fullmatch(tag):
            return
        elif self.cells or (self.counts and tag not in ("li", "ol", "ul")):
            self.words.append(" ")
        elif text := " ".join("".join(self.words).split()):
            indent, gap = 4 * max(len(self.counts) - 1, 0), not self.counts and tag != "br"
            self.lines.append(Line(self.getpos()[0], self.mark + text, indent, gap))
            self.words, self.mark = [], ""
