"""How this folder was made. It runs only in a checkout of 1.0.0, with that on PYTHONPATH.

Dates are long past, so that a session counts as overdue whenever the tests run.
"""

import gzip
import json
import shutil
import tempfile
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path
from random import Random

from inglenook.campaign.devices import generation_of
from inglenook.campaign.in_memory import contents
from inglenook.games.catalogue import all_games

from inglenook.campaign.catalogue import RECORDS, events_of
from inglenook.core.dice import Dice
from inglenook.core.ids import id_source
from inglenook.store.backups import back_up
from inglenook.table.table import Chance
from tests.games.persistent_fantasy.test_random_play import PLAYERS, at_random, play_one
from tests.support.every_command import full_table
from tests.support.fantasy import moh_beats_ila, three_heroes
from tests.support.server import serving
from tests.support.tables import demos

FOLDER = Path(__file__).parent
TICKS = count()


def clock():
    return datetime(2026, 3, 6, 9, tzinfo=UTC) + timedelta(seconds=10 * next(TICKS))


def second_thoughts():
    table = three_heroes(seed=2)
    table.note_situation(text="A dragon attacks.")
    moh_beats_ila(table).drop_conflict(restore_list=True)
    table.note_situation(text="A caravan is late.")
    moh_beats_ila(table).offer("Moh", text="She yields the well.")
    table.accept_offer("Ila")
    return table


def hard_knocks():
    table = three_heroes(seed=3)
    table.npc("Yew", gift=(100, "doom"))
    table.npc("wolves", teeth=1)
    table.conflict("Ila", "wolves")
    table.set_harm("wolves", harm=1)
    table.let_go()
    table.mark_out("Tam", for_good=True, how="the fever")
    table.add_entry("Ila", player="Ben")
    table.set_harm("Ila", harm=5)
    table.next_session()
    return table


def random_play(seed, **settings):
    table, order = three_heroes(seed=seed, **settings), at_random(Random(seed))
    for _ in range(110):
        play_one(table, PLAYERS, order)
    while not (table.state.conflict and table.state.conflict.exchanges):
        play_one(table, PLAYERS, order)
    return table


def signed_in(server, table, link):
    generation = generation_of(link, table.moment.state)
    return server.client().enter("#" + server.site.keys.sign(table.id, link, generation=generation))


def furnish(server, table):
    """Every kind of record, secrets, talk and an undo. Returns the devices and the links."""
    host, *others = sorted(table.moment.state.players().values(), key=lambda p: not p.host)
    links = {"host": host.id, "player": others[0].id, "other": others[1].id, "display": "display"}
    devices = {who: signed_in(server, table, to) for who, to in links.items()}
    first, player = devices["host"], devices["player"]
    first.play("replace_link", link="invite")
    invite = first.link()
    guest = server.client().enter(invite)
    guest.ok(f"/api/campaigns/{table.id}/knocks", seat=others[1].id)
    first.play("add_boundary", kind="veil", text="Spiders")
    player.play("add_note", kind="place", title="Søren’s well", body="**Dry**.", private="Poisoned")
    first.play("prepare", command={"name": "The Collector"}, notes="He lies.")
    weather = {"name": "Weather", "rows": ["Hail", "Fog"], "weights": [1, 3]}
    first.play("add_tables", tables=[weather])
    first.play("set_own_share", percent=40)
    player.play("say", text="Listen: The wind drops.", narration=True)
    player.play("say", text="back in five")
    first.play("draw")
    first.play("undo")
    first.play("draw", count=2)
    if table.moment.state.game.id == "endure" and table.moment.state.evening.in_session:
        gm = next(p for p in table.moment.state.players().values() if p.gm)
        devices["gm"] = signed_in(server, table, gm.id)
        if not table.moment.state.play.living:
            player.play("surprise_me")
        living = [survivor.id for survivor in table.moment.state.play.living]
        devices["gm"].play("change_settings", targets="secret")
        devices["gm"].play("call_test", survivors=living, about="the ford", target=7)
    return {"cookies": {who: dict(d.cookies) for who, d in devices.items()}, "invite": invite}


def answers(server, id, cookies):
    client, api = server.client(), f"/api/campaigns/{id}/"
    client.cookies.update(cookies)
    found = {"view": client.get(api + "view").json()}
    contents = client.get(api + "chronicle")
    if contents.is_success:
        index = contents.json()
        pages = ["", "/since", "/prepared"]
        pages += [f"/sessions/{s['number']}{r}" for s in index["sessions"] for r in ("", "/recap")]
        pages += [f"/{part}/{p['id']}" for part in ("characters", "notes") for p in index[part]]
        for page in pages:
            answer = client.get(f"{api}chronicle{page}").raise_for_status()
            found[f"chronicle{page}"] = answer.text if page.endswith("recap") else answer.json()
    return found


def play(server):
    tables = server.site.tables

    def adopt(state, entries):
        return tables.create(state, [entry._replace(at=clock()) for entry in entries])

    server.adopt = lambda campaign: adopt(*contents(campaign)).id
    played = {f"{game}-demo": adopt(*demo) for game, demo in demos().items()}
    for game in all_games().values():
        table, _, every = full_table(server, game)
        for move in every.moves(table):
            table.act(*move)
        played[f"{game.id}-every-command"] = table
    return played | {
        name: adopt(*contents(campaign))
        for name, campaign in {
            "second-thoughts": second_thoughts(),
            "hard-knocks": hard_knocks(),
            "running-offers": random_play(4, negotiation="running_offers", death="must_die"),
            "pairwise": random_play(5, negotiation="brainstorm", pairwise=True, death="may_die"),
        }.items()
    }


def must_hold_everything(store, tables):
    for game in all_games().values():
        own = [table.moment for table in tables if table.moment.state.game is game]
        events = {e.type for moment in own for entry in store.entries(moment) for e in entry.events}
        assert events == set(events_of(game)), set(events_of(game)) - events
        assert {r.type for moment in own for r in moment.state.records.all()} == set(RECORDS)


with tempfile.TemporaryDirectory() as scratch:
    database = Path(scratch, "live.db")
    with serving(database, Chance(Dice(seed=1), id_source(seed=1001), clock)) as server:
        played = play(server)
        campaigns = {name: {"id": t.id, **furnish(server, t)} for name, t in played.items()}
        must_hold_everything(server.site.tables.store, played.values())
    with serving(database) as server:
        for name, campaign in campaigns.items():
            id, cookies = campaign["id"], campaign["cookies"]
            campaign["answers"] = {who: answers(server, id, own) for who, own in cookies.items()}
            host = server.client()
            host.cookies.update(cookies["host"])
            export = host.get(f"/api/campaigns/{id}/export").raise_for_status()
            (FOLDER / f"{name}.jsonl").write_bytes(export.content)
        back_up(server.site.tables.store.database, FOLDER / "backup.db")
    assert not Path(f"{database}-wal").exists()
    shutil.copyfile(database, FOLDER / "live.db")
    (FOLDER / "campaigns.json.gz").write_bytes(gzip.compress(json.dumps(campaigns).encode()))
