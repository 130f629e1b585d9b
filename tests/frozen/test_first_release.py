"""What 1.0.0 itself stored, with every event and record type, opens whole.

1.0.0-whole/ holds a live database, its backup, each campaign's export, and each device's cookies
with all that the device was sent. See its made_by.py.
"""

import gzip
import json
import shutil
import time
from pathlib import Path

import pytest

from inglenook.campaign.seats.devices import Device
from inglenook.campaign.state import SharedCommand
from inglenook.store.restoring import restore
from inglenook.table.importing import import_campaign
from inglenook.table.table import DiceAndClock
from tests.frozen.freeze import stored_in
from tests.support.server import serving
from tests.support.tables import host_of

FOLDER = Path(__file__).with_name("1.0.0-whole")
CAMPAIGNS = json.loads(gzip.decompress((FOLDER / "campaigns.json.gz").read_bytes()))

# A recap tells what finally stood, which in these campaigns is less than 1.0.0 told.
NO_LONGER_TOLD = {
    # A rewritten situation, then the verdict and the listing of a conflict that was dropped.
    "second-thoughts": {"013b7c8fcb41b6-0", "517202af333b17-2", "517202af333b17-3"},
    # The verdict of a conflict that was dropped.
    "persistent_fantasy-every-command": {"a092ce91594f5c-3"},
}


def differences(now, then, path):
    """A later version may add fields, but lose or change nothing."""
    if path == "view":
        then = stored_in(then)
    if isinstance(then, dict) and isinstance(now, dict):
        for key in then:
            yield from differences(now.get(key, ...), then[key], f"{path}/{key}")
    elif isinstance(then, list) and isinstance(now, list) and len(now) == len(then):
        for pair in zip(now, then, strict=True):
            yield from differences(*pair, path)
    elif now != then:
        yield f"{path}: {then!r:.200} became {now!r:.200}"


def sentences(page):
    scenes = [scene for chapter in page["chapters"] for scene in chapter["scenes"]]
    told = [told for scene in scenes for part in scene["passages"] for told in part["sentences"]]
    return {each["id"]: each for each in told + [s["heading"] for s in scenes if s["heading"]]}


def _without(fields, name):
    return {key: value for key, value in fields.items() if key != name}


def compared(client, id, page, then, withdrawn):
    answer = client.get(f"/api/campaigns/{id}/{page}").raise_for_status()
    now = answer.text if isinstance(then, str) else answer.json()
    if withdrawn and "chapters" in then and not isinstance(then, str):
        # Paragraphs close up, so their sentences are compared one by one.
        stood = {id: told for id, told in sentences(then).items() if id not in withdrawn}
        yield from differences(sorted(sentences(now)), sorted(stood), f"{page}/sentences")
        now, then = {**now, "chapters": sentences(now)}, {**then, "chapters": stood}
    elif withdrawn and isinstance(then, str):
        session = client.get(f"/api/campaigns/{id}/{page.removesuffix('/recap')}").json()
        told = [each["text"] for each in sentences(session).values() if not each["aside"]]
        yield from (f"{page} lacks {text!r}" for text in told if text not in now)
        assert "A dragon attacks." not in now
        return
    elif withdrawn and page == "chronicle":
        # A session is known by its situation, which may have been rewritten.
        then = {**then, "sessions": [_without(card, "opening") for card in then["sessions"]]}
    yield from differences(now, then, page)


def found_by_devices(server, name, id):
    campaign = CAMPAIGNS[name]
    for who, cookies in campaign["cookies"].items():
        with server.client() as client:
            client.cookies.update({n.replace(campaign["id"], id): v for n, v in cookies.items()})
            for page, then in campaign["answers"][who].items():
                if who == "host" or not page.startswith("chronicle/characters"):
                    yield from compared(client, id, page, then, NO_LONGER_TOLD.get(name))


class BringDevices(SharedCommand):
    """An export holds no devices, so its campaign is lent those of the database."""

    type: str = "bring_devices"
    devices: tuple[Device, ...]

    def decide(self, state, context):
        return self.devices


@pytest.fixture(autouse=True)
def in_utc(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "UTC")
        time.tzset()
        yield
    time.tzset()


@pytest.mark.sampled
@pytest.mark.parametrize("source", ["database", "backup", "exports"])
def test_its_sheets_journals_and_chronicles_are_the_same(source, tmp_path):
    if source != "backup":
        shutil.copyfile(FOLDER / "live.db", tmp_path / "club.db")
    with serving(tmp_path / "club.db", chance=DiceAndClock()) as server:
        tables, found = server.site.tables, set()
        if source == "backup":
            restore(tables.store, Path(shutil.copy(FOLDER / "backup.db", tmp_path)))
        for name, campaign in CAMPAIGNS.items():
            table = tables.open(campaign["id"])
            if source == "exports":
                devices = tuple(table.live.state.records.of(Device).values())
                with (FOLDER / f"{name}.jsonl").open("rb") as file:
                    table = import_campaign(tables, file)
                table.act(host_of(table.live.state), BringDevices(devices=devices))
            changed = set(found_by_devices(server, name, table.id))
            if source != "exports":
                assert server.client().enter(campaign["invite"]).campaign == table.id
            found |= {f"{name} {change}" for change in changed}
    assert not found, "\n".join(sorted(found))
