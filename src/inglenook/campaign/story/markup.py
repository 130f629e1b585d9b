"""Reading what people write: the little of Markdown that a story needs, and no more.

Lists, code, HTML and reference links are off, so a dash, a number or an indent stays as typed.
`formats.py` writes the result out.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING, Literal, NamedTuple

from inglenook.campaign.world.pictures import PICTURE
from inglenook.core.words import IN_A_WORD

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

LINK = re.compile(r"\[\[ *+([^\[\]|\n]++)(?:\|([^\[\]\n]+))?\]\]")
"""`[[A name]]`, or `[[A name|other words]]`."""

Tag = Literal["p", "h2", "h3", "blockquote", "hr", "title", "small"]
"""The last two are a recap's own: a scene's title, and the small line of mechanics."""
_LINE_OPENINGS: dict[Tag, re.Pattern[str]] = {
    "hr": re.compile(r"(?:[-*_~=] *){3,}$"),
    "h2": re.compile(r"#{1,2} +"),
    "h3": re.compile(r"#{3,6} +"),
    "blockquote": re.compile(r">(?: +|$)"),
    "p": re.compile(""),
}

_ADDRESS = r"(?:https?://|www\.)(?:[!#-'*-;=?-Z\\^-z~]|\(\w*\)|[^\W\u2e80-\uffef])+"
_PIECES = {
    "picture": PICTURE,
    "name": LINK,
    "link": re.compile(rf"\[([^\[\]\n]++)\]\(({_ADDRESS})\)"),
    "address": re.compile(rf"(?<![a-z\d@.]){_ADDRESS}(?<![.,:;!?'*_~])", re.IGNORECASE),
    "escape": re.compile(r"\\([*\[])"),
    "mark": re.compile(r"(?<!\*)\*{1,3}(?!\*)|(?<!_)_{1,3}(?!_)|(?<!~)~~(?!~)"),
    "break": re.compile(r"\n"),
}
_MAY_OPEN_A_PIECE = re.compile(r"[!\[\\*_~\n]|https?://|www\.|$", re.IGNORECASE)


class Block(NamedTuple):
    tag: Tag
    tokens: list["Token"]


def blocks(text: str) -> Iterator[Block]:
    """No block holds another, so no depth of nesting can hide a word."""
    for tag, lines in groupby(map(str.rstrip, text.splitlines()), _tag_of):
        if tag in ("p", "blockquote"):
            words = "\n".join(_words_of(line, tag) for line in lines).strip()
            yield Block(tag, tokens(words)) if words else Block("p", tokens(">"))
        elif tag:
            yield from (Block(tag, tokens(_words_of(line, tag))) for line in lines)


def _tag_of(line: str) -> Tag | None:
    found = (tag for tag, opening in _LINE_OPENINGS.items() if opening.match(line.lstrip()))
    return next(found) if line else None


def _words_of(line: str, tag: Tag) -> str:
    return line if tag == "p" else _LINE_OPENINGS[tag].sub("", line.lstrip(), count=1)


def tokens(words: str) -> list["Token"]:
    """Text, where emphasis opens and closes, and `_PIECES`, each with its match in `meta`."""
    return _markdown().parseInline(words)[0].children or []


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    markdown = MarkdownIt("zero")
    markdown.inline.ruler.at("text", _read_on)
    markdown.inline.ruler2.enable(["emphasis", "strikethrough"])
    return markdown


def _read_on(state: "StateInline", silent: bool) -> bool:
    for kind, pattern in _PIECES.items():
        if found := pattern.match(state.src, state.pos):
            if kind == "mark":
                _add_mark(state, found)
            elif kind == "escape":
                state.pending += found[1]
            else:
                state.push(kind, "", 0).meta["found"] = found
            state.pos = found.end()
            return True
    following = _MAY_OPEN_A_PIECE.search(state.src, state.pos + 1)
    end = following.start() if following else state.posMax
    state.pending += state.src[state.pos : end]
    state.pos = end
    return True


def _add_mark(state: "StateInline", found: re.Match[str]) -> None:
    """Emphasis opens before a word and closes after one: not in `2*3`, `f**k` or `^_^`."""
    from markdown_it.rules_inline.state_inline import Delimiter

    run, start, end = found[0], *found.span()
    before, after = state.src[start - 1 : start] or " ", state.src[end : end + 1] or " "
    in_a_face = run[0] == "_" and before in "^->;=@\\"
    opens = not (after.isspace() or IN_A_WORD.match(before) or in_a_face)
    closes = not (before.isspace() or IN_A_WORD.match(after))
    for mark in [run] if run == "~~" else run:
        state.push("text", "", 0).content = mark
        place = len(state.tokens) - 1
        state.delimiters.append(Delimiter(ord(run[0]), len(run), place, -1, opens, closes))
