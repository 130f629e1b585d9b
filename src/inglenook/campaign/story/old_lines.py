"""Version 1.0 stored lines without kinds, so a post is known by its entry having no events."""

from collections.abc import Iterable, Iterator

from inglenook.campaign.story.journal import LogEntry


def with_lines_upgraded(entries: Iterable[LogEntry]) -> Iterator[LogEntry]:
    for entry in entries:
        old = entry.lines and "kind" not in entry.lines[0].model_fields_set
        if old and not (entry.events or entry.retracts):
            kinds = ("chat" if line.weight == "detail" else "narration" for line in entry.lines)
            lines = (line.having(kind=kind) for line, kind in zip(entry.lines, kinds, strict=True))
            yield entry._replace(lines=tuple(lines))
        else:
            yield entry
