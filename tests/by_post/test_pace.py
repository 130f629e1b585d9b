"""The slow pace."""

import json

import pytest

from tests.support.fantasy import three_heroes
from tests.support.services import WEBHOOK
from tests.support.waiting import eventually


@pytest.fixture
def slow(group):
    group.gwen.play("set_pace", hours=24)
    group.call_test()
    return group


def waits(client):
    return [(w["name"], w["waited"], w["late"]) for w in client.view()["pace"]["waits"]]


def test_a_quiet_session_is_not_offered_up_for_ending(slow, clock):
    clock.skip(days=9)
    assert not slow.ben.view()["session"]["overdue"]
    assert slow.ben.attempt("end_session").status_code == 403
    slow.gwen.play("set_pace", slow=False)
    assert slow.ben.view()["session"]["overdue"]
    assert waits(slow.ben) == []


def test_it_shows_who_is_awaited_and_since_when(slow, clock):
    assert waits(slow.ben) == [("Ann", "under an hour", False)]
    clock.skip(hours=5)
    slow.ben.play("post", text="Snow falls.")
    slow.gwen.play("set_scene", text="Night")
    assert waits(slow.ben) == [("Ann", "5 hours", False)]
    slow.roll().raise_for_status()
    assert "Ann" not in str(waits(slow.ben))


def test_a_nudge_reaches_the_phone_and_the_channel_at_a_limited_rate(slow, clock, outside):
    phone, ann = outside.subscriber().subscribe(slow.ann), slow.seats["Ann"]
    slow.gwen.play("connect_webhook", address=WEBHOOK)
    slow.ben.play("post", text="Snow falls.")
    slow.settle()
    assert "Snow" in outside.texts[-1]
    slow.ben.play("nudge", seat=ann)
    slow.settle()
    assert ["Your move" in text for text in outside.texts] == [False, False, True]
    clock.skip(hours=3)
    assert slow.gwen.attempt("nudge", seat=ann).json()["code"] == "nudged_lately"
    clock.skip(hours=1)
    slow.gwen.play("nudge", seat=ann)
    slow.settle()
    assert [title[:9] for title in phone.titles] == ["Your move"] * 2
    assert slow.ben.attempt("nudge", seat=slow.seats["Gwen"]).json()["code"] == "not_awaited"


def test_after_the_tables_time_others_may_act_for_them(slow, clock):
    clock.skip(hours=23)
    assert slow.roll(slow.ben).status_code == 403
    with slow.ben.socket() as socket:
        socket.recv(15)
        clock.skip(hours=1)
        socket.send("?")
        assert json.loads(socket.recv(15))["main_move"]["seat"] == slow.seats["Ann"]
    slow.roll(slow.ben).raise_for_status()
    assert slow.ben.view()["journal"][0]["by"] == "Ann, by Ben"
    slow.call_test()
    assert slow.roll(slow.ben).status_code == 403


def test_with_no_time_set_nobody_else_ever_may(slow, clock):
    slow.gwen.play("set_pace", hours=0)
    clock.skip(days=90)
    assert waits(slow.ben) == [("Ann", "90 days", False)]
    assert slow.roll(slow.ben).status_code == 403


def test_a_player_by_post_is_told_that_a_later_session_has_started(group, outside):
    table, server = three_heroes(), group.server
    table.listed("Ila/Ben")
    table.end_session()
    id = server.adopt(table)
    ann, ben = (server.client().enter(server.link(id, table.seat(n))) for n in ("Ann", "Ben"))
    ann.play("set_pace")
    phone = outside.subscriber().subscribe(ben)
    ann.play("start_session", present=list(ann.view()["seats"]))
    eventually(lambda: any(title.startswith("Your move") for title in phone.titles))
    assert [wait["deed"] for wait in ben.view()["pace"]["waits"]] == ["to confirm the cast"] * 3
