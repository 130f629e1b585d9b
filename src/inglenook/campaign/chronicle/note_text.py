"""A note's Markdown: `[[links]]` and the campaign's pictures on, raw HTML and other images off."""

import re
from collections.abc import Callable
from functools import cache
from html import escape
from typing import TYPE_CHECKING

from inglenook.campaign.world.notes import link_key
from inglenook.campaign.world.pictures import PICTURE, without_pictures

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

LINK = re.compile(r"\[\[ *+([^\[\]|\n]++)(?:\|([^\[\]\n]+))?\]\]")
"""`[[A name]]`, or `[[A name|other words]]`."""

_MAY_HIDE_A_LINK = re.compile(r"[`\\\t]|~~~|    ")

Linker = Callable[[str, str], str]
"""From the name that a link asks for, and its words as HTML, to the link's HTML."""
Picturer = Callable[[str, str], str]
"""From a picture's id, and its words as HTML, to the picture's HTML."""


def _link(state: "StateInline", silent: bool) -> bool:
    found = LINK.match(state.src, state.pos, state.posMax)
    if found is None:
        return False
    if not silent:
        token = state.push("name", "", 0)
        token.info, token.content = found[1].strip(), (found[2] or found[1]).strip()
    state.pos = found.end()
    return True


def _picture(state: "StateInline", silent: bool) -> bool:
    found = PICTURE.match(state.src, state.pos, state.posMax)
    if found is None:
        return False
    if not silent:
        token = state.push("picture", "", 0)
        token.info, token.meta["words"] = found[2], found[1].strip() or "A picture"
        token.content = without_pictures(found[0])
    state.pos = found.end()
    return True


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    markdown = MarkdownIt("commonmark", {"html": False, "breaks": True})
    markdown.enable("strikethrough").disable("image").inline.ruler.before("link", "name", _link)
    markdown.inline.ruler.before("link", "picture", _picture)
    return markdown


def _inline(tokens: list["Token"]) -> list["Token"]:
    return [child for token in tokens for child in token.children or ()]


def as_html(text: str, linker: Linker, picturer: Picturer | None = None) -> str:
    """Without a picturer, a picture is told in words."""
    tokens = _markdown().parse(text)
    for token in tokens:
        if token.type.startswith("heading_"):
            token.tag = "h2" if token.tag in ("h1", "h2") else "h3"
    for token in _inline(tokens):
        if token.type == "name":
            token.type, token.content = "html_inline", linker(token.info, escape(token.content))
        elif token.type == "picture" and picturer:
            token.type = "html_inline"
            token.content = picturer(token.info, escape(token.meta["words"]))
        elif token.type == "picture":
            token.type = "text"
    return str(_markdown().renderer.render(tokens, _markdown().options, {}))


def as_text(text: str) -> str:
    """Its words on one line, without the markup."""
    blocks = ("".join(map(words_of, paragraph)) for paragraph in paragraphs(text))
    return " ".join(" ".join(blocks).split())


def paragraphs(text: str) -> list[list["Token"]]:
    """The tokens of each block that has words: text, line breaks, and where emphasis changes."""
    return [block.children or [block] for block in _markdown().parse(text) if block.content]


def words_of(token: "Token") -> str:
    return "\n" if token.type.endswith("break") else token.content


def first_words(text: str) -> str:
    """Its first line of prose, without the markup."""
    line = next((line for line in text.splitlines() if PICTURE.sub("", line).strip()), "")
    return "".join(token.content for token in _inline(_markdown().parse(line[:400])))


def links_to(text: str, keys: set[str]) -> bool:
    """Parsing is slow, so it only confirms that what looks like a link is not in code."""
    if not any(link_key(name) in keys for name in {found[1] for found in LINK.finditer(text)}):
        return False
    if not _MAY_HIDE_A_LINK.search(text):
        return True
    tokens = _inline(_markdown().parse(text))
    return any(token.type == "name" and link_key(token.info) in keys for token in tokens)
