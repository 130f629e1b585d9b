"""The folder of backups as its owner sees it: what each file holds, and adding one from outside."""

import re
import shutil
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import IO, NamedTuple

from inglenook.campaign.practice import is_practice
from inglenook.core.files import trying_to, whole_file
from inglenook.core.refusal import Missing, Refusal, Unavailable
from inglenook.store.backups import DATED, DELETED, dated_file, discard_twins, rows_in
from inglenook.store.database import Database
from inglenook.store.restoring import check_backup

_NAME = re.compile(r"(\d{4}-\d\d-\d\d-\d{6})-(.+)")
# Every version's tables answer this, so a backup need not be copied and migrated to be listed.
_HELD = """
    SELECT campaign, json_extract(body, '$.name'), (
        SELECT session FROM log WHERE log.campaign = records.campaign ORDER BY sequence DESC LIMIT 1
    ) FROM records WHERE campaign IN (SELECT id FROM campaigns) AND type = 'cover'
"""


class HeldCampaign(NamedTuple):
    id: str
    name: str
    sessions: int


class BackupFile(NamedTuple):
    name: str
    made: datetime
    occasion: str
    """The end of its name, or "" for a file that somebody else named."""
    size: int
    campaigns: tuple[HeldCampaign, ...]
    """Empty if it cannot be read."""


def backup_files(database: Database) -> list[BackupFile]:
    """The latest first."""
    described = map(_described, database.beside("backups").glob("*.db"))
    return sorted(filter(None, described), key=lambda file: (file.made, file.name), reverse=True)


def backup_named(name: str, database: Database) -> Path:
    for file in database.beside("backups").glob("*.db"):
        if file.name == name:
            return file
    raise Missing("no_such_backup", "That backup is no longer there. Reload the page.")


def discard_backup(name: str, database: Database) -> None:
    with trying_to("delete that backup", "backup_failed"):
        backup_named(name, database).unlink(missing_ok=True)


def deleted_campaigns(
    files: list[BackupFile], present: set[str]
) -> list[tuple[HeldCampaign, BackupFile]]:
    """Those that are still gone, each with the backup of its latest deletion."""
    gone: dict[str, tuple[HeldCampaign, BackupFile]] = {}
    for file in files:
        for campaign in file.campaigns if file.occasion.endswith(DELETED) else ():
            if campaign.id not in present:
                gone.setdefault(campaign.id, (campaign, file))
    return list(gone.values())


def keep_upload(database: Database, upload: IO[bytes]) -> Path:
    """Put it among the backups, in place of any upload of the same. No campaign changes."""
    file = dated_file(database, "uploaded")
    try:
        with trying_to(f"write in {file.parent}", "no_room", Unavailable):
            file.parent.mkdir(0o700, parents=True, exist_ok=True)
            with whole_file(file) as draft:
                with draft.open("wb") as copy:
                    shutil.copyfileobj(upload, copy)
                check_backup(draft, database)
            discard_twins(file, "uploaded", database)
    except Unavailable:
        raise
    except Refusal as refusal:
        message = "That file is not a whole backup. An export (.jsonl) goes in on the front page."
        if refusal.code == "newer_version":
            message = "A newer Inglenook made that backup. Upgrade to open it."
        raise Refusal(refusal.code, message, "file") from refusal
    return file


def _described(file: Path) -> BackupFile | None:
    try:
        status = file.stat()
    except OSError:
        return None
    made, occasion = datetime.fromtimestamp(status.st_mtime, UTC), ""
    # A file's own time is lost when the folder is copied.
    if dated := _NAME.fullmatch(file.stem):
        with suppress(ValueError):
            made, occasion = datetime.strptime(dated[1], DATED).replace(tzinfo=UTC), dated[2]
    held = _held_in(file, status.st_mtime_ns)
    return BackupFile(file.name, made, occasion, status.st_size, held)


@lru_cache(maxsize=256)
def _held_in(file: Path, _changed_at: int) -> tuple[HeldCampaign, ...]:
    held = (HeldCampaign(id, name, last or 0) for id, name, last in rows_in(file, _HELD))
    return tuple(sorted((c for c in held if not is_practice(c.id)), key=lambda c: c.name))
