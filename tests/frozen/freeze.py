"""Freeze this version's stored formats: `python tests/frozen/freeze.py`, before each release.

It writes a folder named by the version. A released version's folder is never changed again.
"""

import hashlib
import json
import shutil
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2]))

import inglenook
from inglenook.campaign.by_post.channels import BindChannel, ConnectWebhook
from inglenook.campaign.catalogue import RECORDS
from inglenook.campaign.seats.admission import Arrival
from inglenook.campaign.seats.devices import Device, RemoveDevice
from inglenook.campaign.seats.passphrases import SetPassphrase, passphrase_of
from inglenook.campaign.world.pictures import AddPicture, Picture
from inglenook.campaign.world.showing import ShowPicture
from inglenook.games.endure import MoveClock
from inglenook.plugins import all_games
from inglenook.store.backups import back_up
from inglenook.table.export_format import export_campaign
from inglenook.table.library import contents
from inglenook.web.rendering import view_json
from scripts.pins import release_pins
from tests.support.every_command import full_table
from tests.support.night import Night
from tests.support.pictures import DEVELOPED
from tests.support.server import serving
from tests.support.services import WEBHOOK
from tests.support.tables import demos, host_of, logged

# The parts of a view that show what is stored, and their fields. The rest may change freely.
_STORED_PARTS = {
    *("seats", "journal", "draws", "boundaries"),
    *("everyone", "the_list"),
    *("survivors", "lost", "stash", "obstacles"),
}
_STORED_FIELDS = {
    *("id", "name", "host", "gm", "retired", "by", "undone"),
    *("traits", "dice", "harm", "character"),
    *("endurance", "skills", "points", "maximum", "goals", "items", "wounds"),
}


def _fields(data):
    if isinstance(data, list):
        return [_fields(value) for value in data]
    if not isinstance(data, dict):
        return data
    by_id = all(isinstance(row, dict) and row.get("id") == key for key, row in data.items())
    return {key: _fields(value) for key, value in data.items() if by_id or key in _STORED_FIELDS}


def stored_in(view):
    """The names and numbers in a view that a later version must still find."""
    return {part: _fields(view[part]) for part in _STORED_PARTS & view.keys()}


def _records(state, exported):
    return {
        f"{record.type} {record.id}": record.model_dump(mode="json")
        for record in state.records.all()
        if record.exported == exported
    }


def unexported_in(table):
    """What a database and its backups keep, and no export does."""
    return _records(table.live.state, exported=False)


def account_of(tables, table):
    """What a later version must still find in a campaign."""
    state = table.live.state
    view = json.loads(view_json(table.view(host_of(state))))
    with tables.store.reading(table.id) as stored:
        pictures = {id: stored.picture(id) for id in state.records.of(Picture)}
    return {
        "pictures": {id: hashlib.sha256(data).hexdigest() for id, data in pictures.items()},
        "view": stored_in(view),
        "records": _records(state, exported=True),
        "log": [
            [entry.id, entry.undone, len(entry.events), *(line.text for line in entry.lines)]
            for entry in logged(tables.store, table.live)
        ],
    }


def _played_whole(server, game):
    """Every command, and then what only a server or a bot gives, or a later command took away."""
    table, _, play = full_table(server, game)
    for move in play.moves(table):
        table.act(*move)
    host = host_of(table.live.state)
    table.act(host, SetPassphrase(passphrase=passphrase_of(host, "eels in the ford")))
    table.act(host, BindChannel(channel=str(len(game.id))))
    lost = Device(id=f"lost-{game.id}", seat=host, label="Laptop", owner=f"owner-{game.id}")
    table.act("", Arrival(device=lost))
    table.act(host, RemoveDevice(device=lost.id))
    table.act(host, ConnectWebhook(address=WEBHOOK))
    table.act(host, ShowPicture(picture=table.act(host, AddPicture(data=DEVELOPED))))
    return table


def _night_to_its_end():
    night = Night()
    for _ in range(3):
        night.play("Gwen", MoveClock())
    night.go_on()
    night.settle(passing=False)
    return contents(night)


def _keep(tables, played, folder):
    for name, table in played.items():
        with (folder / f"{name}.jsonl").open("wb") as export:
            export_campaign(tables.store, table.id, export)
        account = {"holds": account_of(tables, table), "unexported": unexported_in(table)}
        text = json.dumps({"id": table.id, **account}, sort_keys=True)
        (folder / f"{name}.json").write_text(text + "\n")
    back_up(tables.store.database, folder / "backup.db")


def freeze(folder, every_command=True):
    folder.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        with serving(Path(scratch, "club.db")) as server:
            tables = server.site.tables
            played = {f"{game}-demo": tables.create(*demo) for game, demo in demos().items()}
            if every_command:
                for game in all_games().values():
                    played[f"{game.id}-every-command"] = _played_whole(server, game)
                played["endure-night"] = tables.create(*_night_to_its_end())
                held = {r.type for table in played.values() for r in table.live.state.records.all()}
                assert held == RECORDS.keys(), f"Nothing made {RECORDS.keys() - held}."
            _keep(tables, played, folder)
        shutil.copy(Path(scratch, "club.db"), folder / "inglenook.db")
    release_pins(folder / "pins.json")


if __name__ == "__main__":
    target = Path(__file__).with_name(inglenook.__version__)
    if target.exists() and sys.argv[1:] != ["--unreleased"]:
        sys.exit(f"{target} exists. If that version is not released yet, add --unreleased.")
    shutil.rmtree(target, ignore_errors=True)
    freeze(target)
    print(f"Wrote {target}")
