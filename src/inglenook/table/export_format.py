"""A whole campaign as JSON Lines: a header, records, pictures, the log, and a closing count."""

from datetime import UTC, datetime
from typing import IO, Annotated, Any, Literal

from pydantic import AwareDatetime, ConfigDict, Field

from inglenook.campaign.records import Record, record_data
from inglenook.campaign.world.pictures import Picture
from inglenook.core.events import Line
from inglenook.core.fields import Id, Model
from inglenook.store.campaigns import Store

VERSION = 1
_EARLIEST, _LATEST = (datetime(year, 1, 1, tzinfo=UTC) for year in (1970, 9000))


class Header(Model):
    format: Literal["inglenook-campaign"]
    version: Annotated[int, Field(ge=1)]
    game: Id


class EntryData(Model):
    id: Id
    at: Annotated[AwareDatetime, Field(ge=_EARLIEST, le=_LATEST)]
    actor: Id
    session: int
    lines: tuple[Line, ...] = ()
    events: tuple[dict[str, Any], ...] = ()
    retracts: Id | None = None
    undone: bool = False


class PictureData(Model):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    id: Id
    data: bytes


class ExportLine(Model):
    """Any line after the header. It holds exactly one of these."""

    record: dict[str, Any] | None = None
    picture: PictureData | None = None
    entry: EntryData | None = None
    end: int | None = None
    """How many lines came after the header, so that a file cut short is noticed."""


def export_campaign(store: Store, campaign: str, file: IO[bytes]) -> None:
    """It holds every secret, but no device or key. No rule runs, so a broken game can be saved."""

    def write(line: Model) -> None:
        # What an older version did not store stays out, so that an import can tell, and upgrade.
        file.write(line.model_dump_json(exclude_defaults=True, exclude_unset=True).encode() + b"\n")

    with store.reading(campaign) as stored:
        write(Header(format="inglenook-campaign", version=VERSION, game=stored.game_id))
        records = (record for record in stored.records(since=0) if isinstance(record, Record))
        kept = sorted((record for record in records if record.exported), key=lambda r: r.type)
        for record in kept:
            write(ExportLine(record=record_data(record)))
        pictures = [record.id for record in kept if isinstance(record, Picture)]
        for id in pictures:
            write(ExportLine(picture=PictureData(id=id, data=stored.picture(id))))
        count = len(kept) + len(pictures)
        for entry in stored.log_as_stored():
            write(ExportLine(entry=EntryData.model_validate(entry)))
            count += 1
        write(ExportLine(end=count))
