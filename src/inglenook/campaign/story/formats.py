"""Writing out what people wrote. Every format walks the same tokens, so all say the same."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from typing import TYPE_CHECKING, ClassVar

from inglenook.campaign.story.markup import Tag, blocks, tokens
from inglenook.campaign.world.pictures import PICTURE, without_pictures
from inglenook.core.teller import literal
from inglenook.core.words import shortened

if TYPE_CHECKING:
    from markdown_it.token import Token

_QUOTED = 240

Picturer = Callable[[str, str], str]
"""From a picture's id, and its words as HTML, to the picture's HTML."""


class Format:
    """Plain text. Each other format overrides what it can show."""

    marks: ClassVar[dict[str, str]] = {"s_open": "~", "s_close": "~", "break": "\n"}
    """Struck words keep a mark even here, or they would say the opposite."""
    frames: ClassVar[dict[Tag, str]] = {"blockquote": "> ", "hr": "⁂", "title": "▸ ", "small": "↳ "}
    """What opens each line of a block."""

    def text(self, typed: str) -> str:
        """A post, a note or a summary."""
        written = (self.block(tag, self.joined(inside)) for tag, inside in blocks(typed))
        return "\n\n".join(written)

    def line(self, typed: str) -> str:
        """Words within a line of ours, such as a situation or a trait's description."""
        return self.joined(tokens(" ".join(typed.split())))

    def said(self, voice: str, typed: str, markdown: bool) -> str:
        """Someone's words, after their name."""
        name = f"**{literal(voice)}:**"
        if not markdown:
            return self.block("p", f"{self.line(name)} {self.escaped(' '.join(typed.split()))}")
        runs_on = all(block.tag == "p" for block in blocks(typed.partition("\n")[0]))
        return self.text(name + (" " if runs_on else "\n") + typed)

    def joined(self, inside: list["Token"]) -> str:
        return "".join(map(self._written, inside))

    def _written(self, token: "Token") -> str:
        found = token.meta.get("found", "")
        match token.type:
            case "text":
                return self.words(token.content)
            case "name":
                return self.name(found[1].strip(), (found[2] or found[1]).strip())
            case "picture":
                return self.picture(found)
            case "link":
                return self.link(_whole(found[2]), found[1])
            case "address":
                return self.link(_whole(found[0]), found[0])
        return self.marks.get(token.type, "")

    def escaped(self, text: str) -> str:
        return text

    def words(self, text: str) -> str:
        """A stretch of people's words that is no link yet."""
        return self.escaped(text)

    def name(self, name: str, words: str) -> str:
        return self.escaped(words)

    def picture(self, found: re.Match[str]) -> str:
        return self.escaped(without_pictures(found[0]))

    def link(self, address: str, words: str) -> str:
        return words if is_bare(address, words) else f"{words} ({address})"

    def block(self, tag: Tag, inside: str) -> str:
        return "\n".join(self.frames.get(tag, "") + line for line in inside.split("\n"))


def _whole(address: str) -> str:
    return f"https://{address}" if address.lower().startswith("www.") else address


def is_bare(address: str, words: str) -> bool:
    return address == _whole(words)


@dataclass(frozen=True)
class Html(Format):
    """Without a picturer, a picture is told in words."""

    picturer: Picturer | None = None

    marks: ClassVar[dict[str, str]] = {
        "break": "<br>",
        **{f"{tag}_open": f"<{tag}>" for tag in ("em", "strong", "s")},
        **{f"{tag}_close": f"</{tag}>" for tag in ("em", "strong", "s")},
    }

    def said(self, voice: str, typed: str, markdown: bool) -> str:
        """The name is set apart, so that the words decide which way the line runs."""
        return super().said(voice, typed, markdown).replace("<strong>", '<strong dir="auto">', 1)

    def escaped(self, text: str) -> str:
        return escape(text)

    def picture(self, found: re.Match[str]) -> str:
        words = escape(found[1].strip() or "A picture")
        return self.picturer(found[2], words) if self.picturer else super().picture(found)

    def link(self, address: str, words: str) -> str:
        return f'<a href="{escape(address)}" rel="noreferrer">{escape(words)}</a>'

    def block(self, tag: Tag, inside: str) -> str:
        if tag == "small":
            return f'<p class="mechanics" dir="auto">{inside}</p>'
        return "<hr>" if tag == "hr" else f'<{tag} dir="auto">{inside}</{tag}>'


class Markdown(Format):
    """CommonMark, in which nothing is markup that was not markup here."""

    special: ClassVar[re.Pattern[str]] = re.compile(
        r"[\\`*_\[\]<>#|~=$%^&]|(?<!\S)[-+]|(?<=\d)[.)](?!\S)|!$"
    )
    marks: ClassVar[dict[str, str]] = {
        "break": "  \n",
        **dict.fromkeys(("em_open", "em_close"), "*"),
        **dict.fromkeys(("strong_open", "strong_close"), "**"),
        **dict.fromkeys(("s_open", "s_close"), "~~"),
    }
    frames: ClassVar[dict[Tag, str]] = {
        "blockquote": "> ",
        "h2": "## ",
        "h3": "### ",
        "hr": "***",
        "title": "### ",
    }

    def escaped(self, text: str) -> str:
        return self.special.sub(r"\\\g<0>", text)

    def link(self, address: str, words: str) -> str:
        return f"<{address}>" if address == words else f"[{self.escaped(words)}](<{address}>)"

    def block(self, tag: Tag, inside: str) -> str:
        return (
            f"<sub>{inside}</sub>"
            if tag == "small" and tag not in self.frames
            else super().block(tag, inside)
        )


PLAIN = Format()


def as_text(text: str) -> str:
    """Its words on one line, without the markup."""
    return " ".join(" ".join(PLAIN.joined(inside) for _, inside in blocks(text)).split())


def first_words(text: str) -> str:
    """Its first line of prose, without the markup."""
    lines = (line[: 2 * _QUOTED] for line in text.splitlines() if PICTURE.sub("", line).strip())
    return excerpt(next(filter(None, map(as_text, lines)), ""))


def excerpt(text: str) -> str:
    """Short enough to quote, with any quotation closed that the cut left open."""
    text = shortened(text, _QUOTED)
    unclosed = text.count("“") - text.count("”")
    return "“" * (unclosed < 0) + text + "”" * (unclosed > 0)
