"""A request whose answer was lost is sent again, and makes nothing twice."""

import threading

import pytest

from inglenook.campaign.world.pictures import Picture
from inglenook.store import campaigns
from tests.support.joining import code, own_id, seat_of
from tests.support.pictures import DEVELOPED
from tests.support.server import serving

ONCE = {"idempotency-key": "a-long-and-random-word"}
OTHER = {"idempotency-key": "another-random-word"}
FORM = {"name": "Ours", "game": "endure", "host": "Ann"}


@pytest.fixture
def server(tmp_path):
    with serving(tmp_path / "db", anyone_creates=True) as server:
        yield server


@pytest.fixture
def export(server):
    old = server.host()
    server.join(old, "Ben")
    return old.get(f"/api/campaigns/{old.campaign}/export").content


def stored(server):
    return len(server.site.tables.store.listings())


@pytest.mark.parametrize("path", ["/api/campaigns", "/api/imports", "/api/imports?choose_seat=1"])
def test_a_campaign_is_made_once_and_its_maker_gets_in(server, export, path):
    body = {"json": FORM} if path == "/api/campaigns" else {"content": export}
    unanswered, ann = server.client(), server.client()
    first, again = (each.post(path, headers=ONCE, **body).json() for each in (unanswered, ann))
    assert (first, stored(server)) == (again, 2)
    ann.campaign = again["campaign"]
    if again["page"].endswith("/seat"):
        [host, _] = server.site.tables.open(ann.campaign).live.state.players()
        ann.ok(f"/api/campaigns/{ann.campaign}/seat", seat=host)
    assert ann.view()["me"]["host"]

    ann.play("remove_device", device=own_id(ann))
    ann.post(path, headers=ONCE, **body).raise_for_status()
    assert (seat_of(ann), stored(server)) == (None, 2)
    ann.post(path, headers=OTHER, **body).raise_for_status()
    assert stored(server) == 3


def test_an_import_that_is_still_under_way_is_left_to_finish(server, export, monkeypatch):
    answers = []

    def send():
        answers.append(server.client().post("/api/imports", headers=ONCE, content=export))

    def batches_with_a_second_sending(items):
        monkeypatch.undo()
        (second := threading.Thread(target=send)).start()
        second.join()
        return campaigns._batches(items)

    monkeypatch.setattr(campaigns, "_batches", batches_with_a_second_sending)
    send()
    assert (code(answers[0]), answers[1].status_code) == ((503, "being_made"), 200)
    assert stored(server) == 2


@pytest.mark.parametrize("if_taken", ["ask", "number", "refuse"])
def test_a_newcomer_takes_one_seat_and_need_not_knock_for_it(server, if_taken):
    ann = server.host()
    unanswered, ben = (server.client().enter(ann.link()) for _ in range(2))
    for device in (unanswered, ben):
        form = {"name": "Ben", "if_taken": if_taken}
        answer = device.post(f"/api/campaigns/{ann.campaign}/seats", headers=ONCE, json=form)
        assert answer.json()["page"].endswith("/table")
    assert (ben.view()["me"]["name"], len(ann.view()["seats"])) == ("Ben", 2)


def test_a_picture_is_kept_once(server):
    ann = server.host()
    address = f"/api/campaigns/{ann.campaign}/pictures"
    ids = [ann.post(address, headers=ONCE, content=DEVELOPED).json()["id"] for _ in range(2)]
    kept = server.site.tables.open(ann.campaign).live.state.records.of(Picture)
    assert ids == [*kept, *kept]


def test_a_key_that_could_be_guessed_is_refused(server):
    answer = server.client().post("/api/campaigns", headers={"idempotency-key": "1"}, json=FORM)
    assert (code(answer), stored(server)) == ((422, "bad_field"), 0)
