"""What 1.0.0 itself stored, with every event and record type, opens whole.

1.0.0-whole/ holds a live database, its backup, each campaign's export, and each device's cookies
with all that the device was sent. See its made_by.py.
"""

import gzip
import json
import re
import shutil
import time
from pathlib import Path

import pytest

from inglenook.campaign.seats.devices import Device
from inglenook.campaign.state import SharedCommand
from inglenook.store.restoring import restore
from inglenook.table.chronicles import chronicle_of
from inglenook.table.importing import import_campaign
from inglenook.table.table import DiceAndClock
from tests.frozen.freeze import stored_in
from tests.support.server import serving
from tests.support.tables import host_of

FOLDER = Path(__file__).with_name("1.0.0-whole")
CAMPAIGNS = json.loads(gzip.decompress((FOLDER / "campaigns.json.gz").read_bytes()))

BEGINS = re.compile(r"Session \d+ begins")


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
    return {t["id"]: t for scene in scenes for part in scene["passages"] for t in part["sentences"]}


def _without(fields, *names):
    return {key: value for key, value in fields.items() if key not in names}


def compared(client, id, page, then):
    """Recaps are worded afresh. What people posted, and the dice, must be there as they were."""
    answer = client.get(f"/api/campaigns/{id}/{page}").raise_for_status()
    if isinstance(then, str):
        yield from differences(answer.text.splitlines()[:2], then.splitlines()[:2], page)
        return
    now = answer.json()
    if "chapters" in then:
        told = (each for each in sentences(then).values() if not BEGINS.match(each["text"]))
        kept = {each["id"]: each for each in told if each["aside"] or each["by"]}
        now = {**now, "chapters": sentences(now)}
        then = {**_without(then, "cast"), "chapters": kept}
    elif page == "chronicle":
        then = {
            **then,
            "sessions": [_without(card, "opening", "cast") for card in then["sessions"]],
        }
    yield from differences(now, then, page)


def found_by_devices(server, name, id):
    campaign = CAMPAIGNS[name]
    for who, cookies in campaign["cookies"].items():
        with server.client() as client:
            client.cookies.update({n.replace(campaign["id"], id): v for n, v in cookies.items()})
            for page, then in campaign["answers"][who].items():
                if who == "host" or not page.startswith("chronicle/characters"):
                    yield from compared(client, id, page, then)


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


def test_its_recaps_tell_what_finally_stood_in_todays_words(tmp_path):
    shutil.copyfile(FOLDER / "live.db", tmp_path / "club.db")
    with serving(tmp_path / "club.db") as server:
        tables = server.site.tables
        recaps = {}
        for name, campaign in CAMPAIGNS.items():
            chronicle = chronicle_of(tables.store, tables.open(campaign["id"]), "")
            recaps[name] = "\n".join(chronicle.for_chat(c.number) for c in chronicle.chapters)
    assert not any("entered the story" in recap for recap in recaps.values())
    assert "A dragon attacks." not in recaps["second-thoughts"]
    assert re.search(r"\n↳ .* won, by \d", recaps["persistent_fantasy-demo"])
