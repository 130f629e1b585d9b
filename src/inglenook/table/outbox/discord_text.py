"""The table's words in Discord's Markdown. Players' text stays text, and nothing is cut."""

import re
from collections.abc import Iterator
from hashlib import blake2b
from typing import ClassVar

from inglenook.campaign.story.formats import Markdown, is_bare
from inglenook.campaign.story.journal import LogEntry, byline, wording
from inglenook.campaign.story.markup import LINK, Tag
from inglenook.core.context import Context
from inglenook.core.events import Line

MESSAGE_LENGTH = 2000
_PREFIXES = ("> ", "-# ", "### ", "")
_LONGEST_IN_BOLD = 300


class Discord(Markdown):
    """Nothing typed becomes a mention, a preview, or a link that hides where it leads."""

    special = re.compile(r"[\\*_~`|<>#\[\]]|(?<!\S)[-+](?!\w)|:(?=//)|&(?=#?\w+;)|(?<=\d)\.(?=\s)")
    frames: ClassVar[dict[Tag, str]] = {
        "blockquote": r"\> ",
        "hr": "⁂",
        "title": "### ",
        "small": "-# ",
    }

    def escaped(self, text: str) -> str:
        return super().escaped(text).replace("@", "@\N{ZERO WIDTH SPACE}")

    def link(self, address: str, words: str) -> str:
        return f"<{address}>" if is_bare(address, words) else f"{self.escaped(words)} (<{address}>)"


DISCORD = Discord()


def escaped(text: str) -> str:
    """On one line, with nothing that Discord would read as formatting, a link or a mention."""
    return DISCORD.escaped(unlinked(" ".join(text.split())))


def unlinked(text: str) -> str:
    """Only a page can follow a `[[link]]`."""
    return LINK.sub(lambda found: (found[2] or found[1]).strip(), text)


def quoted(text: str, markdown: bool = False) -> str:
    """A player's own words, quoted so that they cannot pass for the table's. Emphasis stays."""
    lines = DISCORD.text(text).splitlines() if markdown else map(escaped, text.splitlines())
    return "\n".join(f"> {line.strip()}" for line in lines)


def told(entry: LogEntry, viewer: Context) -> str:
    """An entry's story and dice as this viewer may read them. Asides and bookkeeping give ""."""
    rolled = any(event.rolls for event in entry.events)
    return "\n".join(
        _line(line, entry, viewer)
        for line in entry.lines
        if rolled or line.weight != "detail" or line.kind == "situation"
    )


def _line(line: Line, entry: LogEntry, viewer: Context) -> str:
    text = wording(line, viewer)
    if line.kind == "narration":
        by = escaped(byline(entry, viewer.players))
        voice = f"**{escaped(line.speaker) or by}**" + f" ({by})" * bool(
            line.speaker and entry.is_post
        )
        return f"{voice}\n{quoted(text, line.markdown)}"
    words = escaped(text)
    if len(words) > _LONGEST_IN_BOLD:
        return words
    if line.weight == "heading":
        return f"### {words}"
    if line.kind == "verdict":
        return f"🎲 **{words}**"
    return f"-# {words}" if line.weight == "detail" and line.kind != "situation" else words


def struck(text: str) -> str:
    lines = _wrapped(text, MESSAGE_LENGTH - len("~~~~"))
    return "\n".join(f"{prefix}~~{words}~~" if words else prefix for prefix, words in lines)


def split(text: str, most: int = MESSAGE_LENGTH) -> list[str]:
    """As few messages as hold it all, broken between lines, or else between words."""
    parts: list[str] = []
    for line in map("".join, _wrapped(text, most)):
        if parts and _length(parts[-1]) + 1 + _length(line) <= most:
            parts[-1] += f"\n{line}"
        elif line.strip("> "):
            parts.append(line)
    return parts


def digest(*parts: object) -> str:
    return blake2b(repr(parts).encode(), digest_size=6).hexdigest()


def _length(text: str) -> int:
    """In UTF-16, the stricter way to count."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _wrapped(text: str, most: int) -> Iterator[tuple[str, str]]:
    """Each line's prefix and words. What runs over goes on under the same prefix."""
    for line in text.splitlines():
        prefix = next(filter(line.startswith, _PREFIXES))
        rest, room = line.removeprefix(prefix), most - len(prefix)
        while _length(rest) > room:
            end = room
            while (excess := _length(rest[:end]) - room) > 0:
                end -= (excess + 1) // 2
            if (space := rest.rfind(" ", 0, end + 1)) > 0:
                end = space
            # An odd backslash belongs with the character after it.
            end -= (end - len(rest[:end].rstrip("\\"))) % 2
            yield prefix, rest[:end]
            rest = rest[end:].lstrip()
        yield prefix, rest
