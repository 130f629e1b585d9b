import json
from datetime import UTC, datetime, timedelta

import pytest

from inglenook.campaign.seats.devices import RemoveDevice
from inglenook.table.table import DiceAndClock
from tests.support.server import serving
from tests.support.tables import opened


def said(client):
    return [line["text"] for entry in client.view()["journal"] for line in entry["sentences"]]


def test_a_command_sent_twice_is_carried_out_once(server):
    ann = server.host()
    assert ann.play("add_seat", id="once", name="Dev") == ann.play(
        "add_seat", id="once", name="Dev"
    )
    assert len(ann.view()["seats"]) == 2


def test_a_command_that_was_undone_is_not_carried_out_again(server):
    ann = server.host()
    start = {"id": "start", "present": [ann.view()["me"]["id"]]}
    ann.play("start_session", **start)
    ann.play("undo")
    ann.play("start_session", **start)
    assert not ann.view()["session"]["running"]
    assert ann.view()["journal"][0]["undone"]


def test_an_undo_meant_for_an_earlier_action_is_refused(server):
    ann = server.host()
    ann.play("start_session", id="start", present=[ann.view()["me"]["id"]])
    server.join(ann, "Ben")
    assert ann.attempt("undo", action="start").json()["code"] == "undo_changed"


@pytest.mark.parametrize(
    ("command", "field", "saying"),
    [
        ({"type": "dance"}, "type", "Persistent Fantasy"),
        ({"type": "arrival"}, "type", "Persistent Fantasy"),
        ({"type": "add_seat"}, "name", "Name: this is needed."),
        ({"type": "add_seat", "name": "x" * 201}, "name", "at most 200 characters"),
        ({"type": "add_seat", "name": "Dev", "host": True}, "host", "no such field"),
        ({"type": "start_session", "present": ["?"]}, "present.0", "Present 1"),
    ],
)
def test_a_malformed_command_names_the_field_and_changes_nothing(server, command, field, saying):
    ann = server.host()
    before = ann.view()
    response = ann.attempt(**command)
    assert (response.status_code, response.json()["field"]) == (422, field)
    assert saying in response.json()["message"]
    assert ann.view() == before


def test_the_socket_sends_the_view_only_when_it_changes(server):
    ann = server.host()
    ben = server.join(ann, "Ben")
    with ben.socket() as socket:
        assert json.loads(socket.recv(10)) == ben.view()
        ann.play("replace_link", link="invite")
        ann.play("say", text="Hello")
        assert json.loads(socket.recv(10))["journal"][0]["sentences"][0]["text"] == "Hello"


def test_a_page_is_sent_only_the_panels_that_changed(server):
    ann = server.host()
    with ann.socket("panels=journal,masthead") as socket:
        assert json.loads(socket.recv(10)).keys() == {"journal", "masthead"}
        ann.play("say", text="Hello")
        assert json.loads(socket.recv(10)).keys() == {"journal"}


def test_after_twelve_idle_hours_anyone_seated_may_end_the_session(tmp_path):
    clock = [datetime(2030, 1, 1, tzinfo=UTC)]
    with serving(tmp_path / "idle.db", DiceAndClock(now=lambda: clock[0])) as server:
        ann = server.host()
        ben = server.join(ann, "Ben")
        ann.play("start_session", present=list(ann.view()["seats"]))
        clock[0] += timedelta(hours=11)
        assert ben.attempt("end_session").status_code == 403
        clock[0] += timedelta(hours=1)
        assert ben.view()["session"] == {"number": 1, "running": True, "overdue": True}
        ben.play("end_session")
        assert said(ben)[0] == "Session 1 ends."


def test_an_absent_player_can_join_a_quiet_session_that_cannot_end(tmp_path):
    clock = [datetime(2030, 1, 1, tzinfo=UTC)]
    with serving(tmp_path / "idle.db", DiceAndClock(now=lambda: clock[0])) as server:
        ann = server.host()
        ben = server.join(ann, "Ben")
        ann.play("start_session", present=[ann.view()["me"]["id"]])
        ann.play("create_npc", name="Moh", traits=[{"name": "Shaman", "value": 3}])
        ann.play("open_conflict", sides=["Moh"], opponent={"value": 3})
        clock[0] += timedelta(hours=12)
        assert ben.view()["main_move"]["command"] == {"type": "mark_present"}


def test_a_device_removed_through_another_process_cannot_act(server, tmp_path):
    ann = server.host()
    ben = server.join(ann, "Ben")
    view = ann.view()
    with opened(tmp_path / "inglenook.db") as elsewhere:
        removal = RemoveDevice(device=view["devices"][-1]["id"])
        elsewhere.open(ann.campaign).act(view["me"]["id"], removal)
    assert ben.attempt("say", text="Still here").json()["code"] == "stranger"
    assert said(ann) == ["Ben takes a new seat."]
