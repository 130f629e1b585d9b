"""The manual's Markdown pages as HTML, so that they can be read with no internet."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from markupsafe import Markup

from inglenook.core.refusal import Missing

if TYPE_CHECKING:
    from markdown_it.token import Token

_PACKAGE = Path(__file__).parents[1]
# A wheel and a download carry the folder inside the package. A clone has it beside src/.
FOLDER = _PACKAGE / "docs" if (_PACKAGE / "docs").is_dir() else _PACKAGE.parents[1] / "docs"
PICTURES = "/static/docs"

_LINK_IN_MANUAL = re.compile(r"(?P<page>[\w-]+)\.md(?P<anchor>#.*)?")


@dataclass(frozen=True)
class Page:
    name: str
    title: str
    summary: str
    """Its first sentence."""
    sections: dict[str, str]
    """The headings under its title, by their anchors."""
    body: Markup


@cache
def page_names() -> frozenset[str]:
    return frozenset(file.stem for file in FOLDER.glob("*.md"))


def pages_of_game(game: str) -> list[str]:
    """Its worked example, its rules, and any other page whose name begins as theirs do."""
    rules = game.replace("_", "-")
    names = (name for name in page_names() if f"{name}-".startswith(f"{rules}-"))
    return sorted(names, key=lambda name: (name != f"{rules}-first-session", name))


def anchor_of(heading: str) -> str:
    """As GitHub makes it, so that one link works in both places."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


@cache
def read_page(name: str) -> Page:
    from markdown_it import MarkdownIt

    if name not in page_names():
        raise Missing("no_such_page", "The manual has no such page.")
    markdown = MarkdownIt("commonmark", {"typographer": True}).enable(["table", "smartquotes"])
    tokens = markdown.parse((FOLDER / f"{name}.md").read_text(encoding="utf-8"))
    # A heading or a paragraph is three tokens, with its words in the middle one.
    title, rest = _words(tokens[1]), tokens[3:]
    summary = re.split(r"(?<=\.) ", _words(rest[1]))[0]
    sections = {}
    for place, token in enumerate(rest):
        if token.type == "heading_open":
            heading = _words(rest[place + 1])
            token.attrSet("id", anchor_of(heading))
            if token.tag == "h2":
                sections[anchor_of(heading)] = heading
        _relink(token.children or [])
    _label_cells(rest)
    html = markdown.renderer.render(rest, markdown.options, {})
    html = html.replace('<img src="', f'<img loading="lazy" src="{PICTURES}/')
    return Page(name, title, summary, sections, Markup(html))


def _words(inline: "Token") -> str:
    return "".join(child.content for child in inline.children or ())


def _relink(inline: list["Token"]) -> None:
    """A link to a page keeps the reader's frame. One to the source code becomes plain words."""
    to_source = False
    for token in inline:
        if token.type == "link_open":
            target = str(token.attrs["href"])
            to_source = target.startswith("../")
            if found := _LINK_IN_MANUAL.fullmatch(target):
                token.attrSet("href", found.expand(r"?page=\g<page>\g<anchor>"))
        if token.type in ("link_open", "link_close"):
            token.hidden = to_source


def _label_cells(tokens: list["Token"]) -> None:
    """A phone stacks the cells of a row, and shows with each the heading of its column."""
    headings: list[str] = []
    cells = 0
    for place, token in enumerate(tokens):
        if token.type == "table_open":
            headings, cells = [], 0
        elif token.type == "th_open":
            headings.append(_words(tokens[place + 1]))
            # A column's alignment is an inline style, which the security policy forbids.
            token.attrs = {}
        elif token.type == "td_open":
            token.attrs = {"data-column": headings[cells % len(headings)]}
            cells += 1
