"""The database, the backup and the exports of every released version open whole. See freeze.py."""

import json
import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from inglenook.campaign.undo import Undo
from inglenook.store import snapshots
from inglenook.store.restoring import restore
from inglenook.table.importing import import_campaign
from inglenook.table.table import DiceAndClock
from tests.frozen.freeze import account_of, freeze, stored_in, unexported_in
from tests.support.tables import host_of, opened

HERE = Path(__file__).parent
RELEASED = sorted(file.parent.name for file in HERE.glob("*/inglenook.db"))
A_YEAR_ON = DiceAndClock(now=lambda: datetime.now(UTC) + timedelta(days=365))


def assert_holds(now, then, path=""):
    """A later version may add fields, but lose or change nothing."""
    if isinstance(then, dict):
        for key in then:
            assert_holds(now[key], then[key], f"{path}/{key}")
    elif isinstance(then, list):
        assert len(now) == len(then), path
        for place, pair in enumerate(zip(now, then, strict=True)):
            assert_holds(*pair, f"{path}/{place}")
    elif then != "…":  # Older accounts leave wording out.
        assert now == then, path


def account_in(file):
    frozen = json.loads(file.read_text())
    frozen["holds"]["view"] = stored_in(frozen["holds"]["view"])
    for record in frozen.get("unexported", {}).values():
        # A device that was unconfirmed has to knock.
        if not record.pop("confirmed", True):
            record["admitted"] = False
    return frozen


@pytest.mark.sampled
@pytest.mark.parametrize("version", [*RELEASED, "today"])
def test_its_database_and_its_exports_open_whole_and_play_on(version, tmp_path, monkeypatch):
    folder = tmp_path / "frozen"
    if version == "today":
        freeze(folder, every_command=False)
    else:
        shutil.copytree(HERE / version, folder)
    monkeypatch.setattr(snapshots, "_stamp", lambda: "a later version")
    with opened(folder / "inglenook.db", A_YEAR_ON) as tables:
        exports = sorted(folder.glob("*.jsonl"))
        assert len(exports) == len(tables.store.listings()) >= 2
        for export in exports:
            frozen = account_in(export.with_suffix(".json"))
            assert_holds(unexported_in(tables.open(frozen["id"])), frozen.get("unexported", {}))
            with export.open("rb") as file:
                imported = import_campaign(tables, file)
            for table in (tables.open(frozen["id"]), imported):
                assert_holds(account_of(tables, table), frozen["holds"], export.stem)
                table.act(host_of(table.live.state), Undo())


@pytest.mark.parametrize("version", [v for v in RELEASED if (HERE / v / "backup.db").exists()])
def test_its_backup_is_restored_whole(version, location, tmp_path):
    with opened(location) as tables:
        restore(tables.store, Path(shutil.copy(HERE / version / "backup.db", tmp_path)))
        accounts = [file.with_suffix(".json") for file in (HERE / version).glob("*.jsonl")]
        assert len(accounts) == len(tables.store.listings()) >= 2
        for frozen in map(account_in, accounts):
            table = tables.open(frozen["id"])
            assert_holds(account_of(tables, table), frozen["holds"])
            assert_holds(unexported_in(table), frozen["unexported"])
