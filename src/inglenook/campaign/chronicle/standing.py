"""What finally stood: a session's lines, less those that later ones replaced."""

from collections.abc import Iterable

from inglenook.campaign.story.journal import LogEntry
from inglenook.core.events import Line

Lines = list[tuple[str, Line]]
"""Each with an id that is unique in the campaign."""


def standing_lines(entries: Iterable[LogEntry]) -> list[tuple[LogEntry, Lines]]:
    """Each of one session's entries, which are not undone, with its lines that still stand.

    A line that restates a fact, such as a rewritten situation, is told where the first one was.
    """
    told: list[tuple[LogEntry, Lines]] = []
    stated: dict[str, list[Lines]] = {}
    for entry in entries:
        own: Lines = []
        told.append((entry, own))
        for place, line in enumerate(entry.lines):
            home = own
            for fact in line.replaces:
                for earlier in stated.pop(fact, ()):
                    earlier[:] = [(id, old) for id, old in earlier if old.fact != fact]
                    home = earlier if fact == line.fact else home
            home.append((f"{entry.id}-{place}", line))
            if line.fact:
                stated.setdefault(line.fact, []).append(home)
    return told
