"""The text that people type a pack or a scenario in: a name, headings, and one entry to a line."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from itertools import zip_longest
from typing import Any, NamedTuple
from unicodedata import normalize

from pydantic import TypeAdapter, ValidationError

from inglenook.core.fields import Name, bad_field
from inglenook.core.refusal import Refusal
from inglenook.core.words import in_a_row, label_of
from inglenook.games.endure import limits
from inglenook.games.endure.rules.house_rules import Scene

_BULLET = re.compile(r"^(?:[-*+•–]|\d{1,3}[.)])(?:\s+|$)")
_MARKED_HEADING = re.compile(r"#(?!\d).*|\[.*\]|\*\*.*\*\*:?|[^:]*:")
_CONTROL = re.compile(r"[\x00-\x1f\x7f\ud800-\udfff\ufffd]")
_DASH_FOR_AN_ENTRY = "If it is an entry, put a dash and a space before it."
_RULE = re.compile(r"[-=_*#|:\s]*")
_adapter = cache(TypeAdapter[Any])

Sections = dict[str, dict[Any, int]]
"""By heading: each entry, and the number of its line."""


class HeadedText(NamedTuple):
    """One kind of file."""

    what: str
    readers: Mapping[str, Callable[[str], object]]
    """By heading. Each reads one entry, or raises a `ValueError` that gives the cause."""
    also_called: Mapping[str, str]
    in_order: tuple[str, ...] = ()
    """The headings whose entries are counted, so that a repeated one cannot just be dropped."""
    labelled: tuple[str, ...] = ()
    """Those that may have an entry on their own line, after a colon."""

    def read(self, text: str) -> tuple[dict[str, str], Sections]:
        """The name and blurb, and the entries. A `Refusal` names the line and the cause."""
        what = self.what
        if len(text) > limits.PACK_CHARACTERS:
            raise self.malformed(
                f"A {what} may have at most {limits.PACK_CHARACTERS:,} characters."
            )
        preamble: list[str] = []
        sections: Sections = {}
        section = None
        typed = normalize("NFC", text).removeprefix("\ufeff").splitlines()
        lines = [_tidied(line, below) for line, below in zip_longest(typed, typed[1:])]
        like_headings = self._entries_like_headings(lines)
        for number, line in enumerate(lines, 1):
            if _RULE.fullmatch(line):
                continue
            try:
                if _CONTROL.search(line):
                    raise ValueError(f"this is not readable. Save the {what} as plain text.")
                is_entry, first = section and number in like_headings, not preamble and not sections
                label, _, entry = (part.strip("* ") for part in line.partition(":"))
                if entry and not first and self._word(label) in self.labelled:
                    section = self._word(label)
                    self._add(sections.setdefault(section, {}), section, entry, number)
                elif not is_entry and (heading := self._heading(line, first)):
                    is_bare = not _MARKED_HEADING.fullmatch(line) and lines[number - 2]
                    if heading in sections and is_bare:
                        raise ValueError(f"“{line}” repeats a heading. {_DASH_FOR_AN_ENTRY}")
                    section = heading
                    sections.setdefault(section, {})
                elif section is None:
                    preamble.append(checked(Scene if preamble else Name, line.strip("#[]*: ")))
                else:
                    self._add(sections[section], section, line, number)
            except ValueError as error:
                raise self.malformed(f"Line {number}: {error}") from None
        if not any(sections.values()):
            cause = f"The {what} has no entries. Put each under a heading: {self._headings()}."
            raise self.malformed(cause)
        if not preamble:
            cause = f"The {what} has no name. Put one on the first line, above the headings."
            raise self.malformed(cause)
        return {"name": preamble[0], "blurb": " ".join(preamble[1:])}, sections

    def whole(self, kind: Any, fields: Mapping[str, object]) -> Any:
        """What the file as a whole comes to."""
        try:
            return kind.model_validate(fields)
        except ValidationError as error:
            raise self.malformed(bad_field(error.errors()).message) from None

    def malformed(self, cause: str) -> Refusal:
        return Refusal(f"malformed_{self.what}", cause, "text")

    def _add(self, entries: dict[Any, int], section: str, line: str, number: int) -> None:
        earlier = entries.setdefault(self.readers[section](_BULLET.sub("", line)), number)
        if earlier != number and section in self.in_order:
            raise ValueError(f"this repeats line {earlier}.")
        if len(entries) > limits.PACK_ROWS:
            raise ValueError(f"a heading may have at most {limits.PACK_ROWS} entries.")

    def _word(self, line: str) -> str:
        word = line.strip("#[]*: ").casefold().replace(" ", "_")
        return self.also_called.get(word, word)

    def _entries_like_headings(self, lines: list[str]) -> set[int]:
        """The lines, by number, that say a heading's word but are not set off as headings are."""
        words = {n: self._word(line) for n, line in enumerate(lines, 1) if not _BULLET.match(line)}
        words = {n: word for n, word in words.items() if word in self.readers}
        marked = {word for n, word in words.items() if _MARKED_HEADING.fullmatch(lines[n - 1])}
        bare = {n for n in words if not _MARKED_HEADING.fullmatch(lines[n - 1])}
        after_a_gap = {n for n in bare if n > 1 and _RULE.fullmatch(lines[n - 2])}
        if marked:
            unmarked = {n for n in after_a_gap if words[n] not in marked and any(lines[n : n + 1])}
            return bare - unmarked
        # The first heading may stand right under the name, or be the only one with a gap above it.
        later = set(sorted(bare)[1:])
        spaced = len(after_a_gap) > 1 and len(later & after_a_gap) * 2 >= len(later)
        if spaced:
            return later - after_a_gap
        # With no gaps to go by, an entry is in lower case where the first heading is not.
        capitals = bool(bare) and not lines[min(bare) - 1].islower()
        return {n for n in later - after_a_gap if capitals and lines[n - 1].islower()}

    def _heading(self, line: str, first: bool) -> str | None:
        if _BULLET.match(line):
            return None
        word, marked = self._word(line), _MARKED_HEADING.fullmatch(line)
        if word in self.readers:
            return word
        if marked and f"{word}s" in self.readers:
            return f"{word}s"
        if marked and not first:
            cause = f"“{line[:60]}” is not a heading that {self.what}s have."
            raise ValueError(f"{cause} Use {self._headings()}. {_DASH_FOR_AN_ENTRY}")
        return None

    def _headings(self) -> str:
        return in_a_row(map(label_of, self.readers), "or")


def _tidied(line: str, below: str | None) -> str:
    """A row of a table, from Markdown or a spreadsheet, becomes its cells with bars between."""
    if below and "|" in line and "|" in below and "--" in below and _RULE.fullmatch(below):
        return ""  # The columns' titles.
    bullet = _BULLET.match(line := line.strip())
    start = bullet.end() if bullet else 0
    cells = line[start:] if "|" in line else line[start:].replace("\t", " | ")
    return " ".join((line[:start] + cells).split())


def checked(kind: Any, value: object) -> Any:
    try:
        return _adapter(kind).validate_python(value)
    except ValidationError as error:
        raise ValueError(bad_field(error.errors()).message.lower()) from None


def listed(words: str) -> list[str]:
    """What stands between commas or semicolons."""
    return [word for word in re.split("[,;]", words) if word.strip()]
