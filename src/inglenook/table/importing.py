"""An export read back. It is untrusted, so all of it is checked before any of it is stored."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC
from itertools import islice
from typing import IO, Any, TypeVar

from pydantic import ValidationError
from pydantic_core import from_json

from inglenook.campaign import invariants
from inglenook.campaign.catalogue import RECORDS
from inglenook.campaign.invariants import broken
from inglenook.campaign.live import RECENT_ENTRIES, LiveCampaign
from inglenook.campaign.records import PictureFile, Record
from inglenook.campaign.sessions import SessionStarted
from inglenook.campaign.state import CampaignState
from inglenook.campaign.story.journal import LogEntry, with_lines_upgraded
from inglenook.campaign.world.pictures import Picture
from inglenook.core import limits
from inglenook.core.fields import bad_field
from inglenook.core.game import Game
from inglenook.core.refusal import Refusal
from inglenook.pictures.intake import is_webp
from inglenook.plugins import game_named
from inglenook.store.formats import read_event, record_from
from inglenook.table.export_format import VERSION, EntryData, ExportLine, Header
from inglenook.table.table import Table
from inglenook.table.tables import Tables

T = TypeVar("T")

_NOT_AN_EXPORT = "This is not a campaign exported from Inglenook."


def import_campaign(tables: Tables, file: IO[bytes], stranger: bool = False, id: str = "") -> Table:
    """Make a new campaign."""
    state, entries = read_export(file)
    pictures = islice(_read_again(file, PictureFile), len(state.records.of(Picture)))
    return tables.create(state, entries, pictures, stranger=stranger, id=id)


def read_export(file: IO[bytes]) -> tuple[CampaignState, Iterable[LogEntry]]:
    """The file is read in passes, so that it is never held whole."""
    state = _checked(_Reader(file))
    return state, with_lines_upgraded(_read_again(file, LogEntry))


def _read_again(file: IO[bytes], kind: type[T]) -> Iterator[T]:
    file.seek(0)
    yield from (item for item in _Reader(file) if isinstance(item, kind))


@contextmanager
def _blaming(place: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(refusal.code, f"{place}: {refusal.message}") from None
    except ValidationError as error:
        raise Refusal("bad_export", f"{place}: {bad_field(error.errors()).message}") from None
    except Exception as error:
        # Events trust their past, so one that does not fit it fails in whatever way it may.
        message = f"{place}: This does not fit what came before it ({error!r:.100})."
        raise Refusal("bad_export", message) from error


class _Reader:
    """The file's records, pictures and entries, each valid in itself."""

    def __init__(self, file: IO[bytes]) -> None:
        self.number = 0
        self._lines = self._filled(file)
        first = next(self._lines, None)
        if first is None:
            raise Refusal("bad_export", "The file is empty.")
        if first.startswith(b"SQLite format 3"):
            advice = "Upload it under Hosting, or give it to `inglenook restore`."
            raise Refusal("bad_export", f"This is a backup, not an export. {advice}")
        with _blaming(self.place):
            self.game = _game_of(first)

    @property
    def place(self) -> str:
        return f"Line {self.number}"

    def _filled(self, file: IO[bytes]) -> Iterator[bytes]:
        most = limits.IMPORT_LINE_BYTES
        for number, line in enumerate(iter(lambda: file.readline(most + 1), b""), 1):
            self.number = number
            if len(line) > most:
                message = f"It is too long. The limit for a line is {most / limits.MEGABYTE:g} MB."
                raise Refusal("too_large", f"{self.place}: {message}")
            if line := line.removeprefix(b"\xef\xbb\xbf").strip():
                yield line

    def __iter__(self) -> Iterator[Record | PictureFile | LogEntry]:
        count = 0
        for line in self._lines:
            with _blaming(self.place):
                row = _row(line)
                if row.end is not None:
                    break
                item = _item(row, self.game)
            yield item
            count += 1
        else:
            message = f"{self.place}: The file stops here, before its end. It was cut short."
            raise Refusal("cut_short", message)
        if row.end != count:
            message = f"The file should hold {row.end:,} records and entries, and holds {count:,}."
            raise Refusal("bad_export", f"{self.place}: {message}")
        if next(self._lines, None):
            raise Refusal("bad_export", f"{self.place}: There is more after the campaign's end.")


def _game_of(first: bytes) -> Game[Any, Any]:
    try:
        data = from_json(first.decode())
    except UnicodeDecodeError:
        raise Refusal("bad_export", f"{_NOT_AN_EXPORT} An export is UTF-8 text.") from None
    except ValueError:
        data = None
    if not isinstance(data, dict) or data.get("format") != "inglenook-campaign":
        raise Refusal("bad_export", f"{_NOT_AN_EXPORT} Its first line would say so.")
    if isinstance(version := data.get("version"), int) and version > VERSION:
        message = f"The file has format {version}, and this Inglenook reads up to {VERSION}."
        raise Refusal("newer_version", f"{message} Upgrade Inglenook to import it.")
    return game_named(Header.model_validate(data).game)


def _row(line: bytes) -> ExportLine:
    try:
        row = ExportLine.model_validate_json(line)
    except ValidationError as error:
        if error.errors()[0]["msg"].startswith("Invalid JSON: EOF"):
            raise Refusal("cut_short", "The line stops midway. It was cut short.") from None
        raise
    if [row.record, row.picture, row.entry, row.end].count(None) != 3:
        raise Refusal("bad_export", "A line holds one of record, picture, entry and end.")
    return row


def _item(row: ExportLine, game: Game[Any, Any]) -> Record | PictureFile | LogEntry:
    if row.picture:
        if not is_webp(row.picture.data):
            raise Refusal("bad_export", "This picture is damaged, or is not WebP.")
        return PictureFile(row.picture.id, row.picture.data)
    return _entry(row.entry, game) if row.entry else _record(row.record or {})


def _record(data: dict[str, Any]) -> Record:
    if not isinstance(data.get("type"), str):
        raise Refusal("bad_export", "A record needs a type.")
    if data["type"] in RECORDS and not RECORDS[data["type"]].exported:
        raise Refusal("bad_export", "An export holds no devices or links.")
    return record_from(data)


def _entry(data: EntryData, game: Game[Any, Any]) -> LogEntry:
    if not all(isinstance(e.get("type"), str) and isinstance(e.get("v"), int) for e in data.events):
        raise Refusal("bad_export", "An event needs a type and a version, v.")
    events = tuple(read_event(game, event) for event in data.events)
    return LogEntry(**{**vars(data), "at": data.at.astimezone(UTC), "events": events})


def _checked(reader: _Reader) -> CampaignState:
    records: dict[tuple[str, str], tuple[str, Record]] = {}
    sizes: list[tuple[str, int]] = []
    replay = None
    for item in reader:
        if isinstance(item, LogEntry):
            replay = replay or _Replay(reader, [*records.values()])
            with _blaming(reader.place):
                replay.take(item)
        elif isinstance(item, PictureFile):
            sizes.append((item.id, len(item.data)))
        elif replay:
            raise broken(f"{reader.place}: Records come before the log's entries")
        elif (item.type, item.id) in records:
            raise broken(f"{reader.place}: The {item.type} {item.id} is given twice")
        else:
            records[item.type, item.id] = reader.place, item
    listed = [(r.id, r.size) for _, r in records.values() if isinstance(r, Picture)]
    if unmatched := Counter(listed) - Counter(sizes) or Counter(sizes) - Counter(listed):
        raise broken(f"The picture {min(unmatched)[0]} needs one record, and one file of its size")
    replay = replay or _Replay(reader, [*records.values()])
    with _blaming(f"{reader.place}, where the log ends"):
        return replay.finished()


class _Replay:
    def __init__(self, reader: _Reader, records: list[tuple[str, Record]]) -> None:
        self._state = CampaignState.new(reader.game, (record for _, record in records))
        self._recent: deque[LogEntry] = deque(maxlen=RECENT_ENTRIES)
        self._latest: LogEntry | None = None
        self._to_retract: list[LogEntry] = []
        with _blaming(f"{reader.place}, where the records end"):
            invariants.check_records(self._state)
        for place, record in records:
            with _blaming(place):
                invariants.check_record(record, self._state)

    def take(self, entry: LogEntry) -> None:
        waiting = self._to_retract
        session = waiting[-1].session if waiting else self._state.session_state.session
        session += sum(isinstance(event, SessionStarted) for event in entry.events)
        if entry.session != session:
            raise broken(f"The entry says session {entry.session}, but it is session {session}")
        seats = {entry.actor, *(event.seat for event in entry.events if event.seat)}
        if entry.retracts:
            if entry.events or entry.undone or not waiting or waiting.pop().id != entry.retracts:
                raise broken("This undo does not take back the latest action, marked as undone")
        elif entry.undone:
            if not entry.events:
                raise broken("Only an action can be undone")
            waiting.append(entry)
        elif entry.events:
            self._must_have_retracted()
            self._state, self._latest = self._state.evolve(entry.events), entry
            seats |= self._state.session_state.present
        invariants.check_seats(seats, self._state)
        self._recent.append(entry)

    def finished(self) -> CampaignState:
        self._must_have_retracted()
        invariants.check_playable(LiveCampaign("", self._state, tuple(self._recent), self._latest))
        return self._state

    def _must_have_retracted(self) -> None:
        if self._to_retract:
            raise broken(f"The action {self._to_retract[-1].id} is marked undone, but has no undo")
