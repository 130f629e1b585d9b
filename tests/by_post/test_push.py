"""Web Push, as the stand-in decrypts it with the subscriber's key."""

import pytest

from inglenook.table.outbox import notices
from tests.support.services import Answer
from tests.support.waiting import eventually


@pytest.fixture
def phone(group, outside):
    """Ann's."""
    return outside.subscriber().subscribe(group.ann)


def test_the_awaited_player_is_told_their_move_and_nobody_else_is(group, outside, phone):
    bens = outside.subscriber().subscribe(group.ben)
    group.call_test(about="cross the ice")
    group.settle()
    view = group.ann.view()
    assert view["main_move"]["command"]["type"] == "roll"
    assert phone.notices == [
        {
            "title": "Your move: Cross the ice",
            "body": f"{view['prompt']['text']}\n{view['campaign']['name']}",
            "page": f"/c/{group.campaign}/table",
            "tag": f"{group.campaign} move",
            "silent": False,
        }
    ]
    assert bens.notices == []


def test_a_mention_a_knock_and_a_sessions_start_are_told_to_those_who_ask(group, outside, phone):
    bens = outside.subscriber().subscribe(group.ben, occasions=["move"])
    group.gwen.play("post", text="**Well**, @Ann and @Ben? " + "🎲" * 5000)
    guest = group.server.client().enter(group.gwen.link())
    guest.ok(f"/api/campaigns/{group.campaign}/knocks", seat=group.seats["Ann"])
    group.gwen.play("end_session")
    group.gwen.play("start_session", present=[*group.seats.values()])
    group.settle()
    assert phone.titles == ["Gwen mentioned you", "A knock at the door", "Session 2 has begun"]
    assert phone.notices[0]["body"].startswith("Well, @Ann and @Ben?")
    assert phone.notices[0]["page"].endswith("/story")
    assert bens.notices == []


def test_moves_close_together_make_one_notice_and_one_overtaken_makes_none(group, phone, outside):
    # While the first notice hangs, the rest gather behind it.
    outside.hang()
    group.gwen.play("post", text="@Ann")
    eventually(lambda: outside.requests)
    for _ in range(3):
        group.gwen.play("withdraw_test", test=group.call_test())
    group.call_test()
    group.gwen.play("delete_post", post=group.gwen.play("post", text="Sorry, @Ann"))
    outside.released.set()
    group.settle()
    assert [title[:9] for title in phone.titles] == ["Gwen ment", "Your move"]


def test_a_notice_waits_for_others_to_gather(group, phone, monkeypatch):
    monkeypatch.setitem(notices.GATHER_SECONDS, "move", 600)
    group.call_test()
    outbox = group.server.site.tables.store.outbox
    [queue] = outbox.heads()
    assert outbox.claim(queue) is None


def test_none_is_sent_while_they_are_looking_on_any_device(group, phone):
    table = group.server.site.tables.open(group.campaign)
    laptop = group.server.client().enter(group.link("Ann"))
    with laptop.socket("panels=prompt") as socket:
        socket.send("looking")
        eventually(lambda: group.seats["Ann"] in table.presence)
        test = group.call_test()
        group.settle()
        assert phone.notices == []
        group.gwen.play("withdraw_test", test=test)
        socket.send("?")
        eventually(lambda: group.seats["Ann"] not in table.presence)
        group.call_test()
        group.settle()
    assert len(phone.notices) == 1


def test_an_undo_replaces_the_notice_without_a_sound(group, phone):
    group.call_test()
    group.settle()
    group.gwen.play("undo")
    group.settle()
    called, corrected = phone.notices
    assert (corrected["title"], corrected["silent"]) == ("That was undone", True)
    assert corrected["tag"] == called["tag"]


def test_a_phone_that_was_off_gets_only_the_latest_notice_of_each_kind(group, outside, phone):
    phone.is_off = True
    group.call_test()
    for words in ("@Ann?", "@Ann!"):
        group.gwen.play("post", text=words)
        group.settle()
    assert [title[:9] for title in phone.titles] == ["Your move", "Gwen ment"]
    assert phone.notices[1]["body"].startswith("@Ann!")
    assert len({request.headers["authorization"] for request in outside.requests}) == 1


@pytest.mark.parametrize(
    "origin",
    [
        "http://127.0.0.1:8000",
        "http://localhost",
        "https://10.0.0.7",
        "https://den.local",
        "https://[",
    ],
)
def test_notices_reach_a_browser_that_knows_the_table_by_a_private_address(group, outside, origin):
    laptop = outside.subscriber().subscribe(group.ann, origin=origin)
    group.call_test()
    group.settle()
    assert len(laptop.notices) == 1


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_has_gone_is_dropped(group, outside, phone, status):
    outside.answer_with(Answer(status))
    for _ in range(2):
        group.gwen.play("post", text="@Ann")
        group.settle()
    assert len(outside.requests) == 1
    assert "A mention, to Ann" in group.gwen.screen("by-post").text


def test_a_redirect_is_not_followed(group, outside, phone):
    elsewhere = f"http://127.0.0.1:{outside.port}/elsewhere"
    outside.answer_with(Answer(307, headers={"location": elsewhere}))
    group.call_test()
    group.settle()
    assert len(outside.requests) == 1
    assert "refused it (status 307)" in group.gwen.screen("by-post").text


def test_a_key_that_is_none_drops_its_subscription(group, outside):
    outside.subscriber().subscribe(group.ann, p256dh="B" * 87)
    group.call_test()
    group.settle()
    assert outside.requests == []
    assert "faulty key" in group.gwen.screen("by-post").text


def test_a_device_that_is_signed_out_is_told_nothing_and_none_is_exported(group, outside, phone):
    assert "fcm." not in group.gwen.get(f"/api/campaigns/{group.campaign}/export").text
    group.ann.play("remove_device", device=group.ann.view()["devices"][0]["id"])
    group.call_test()
    group.settle()
    assert outside.requests == []


@pytest.mark.parametrize(
    ("endpoint", "taken"),
    [
        ("https://updates.push.services.mozilla.com/wpush/v2/a", True),
        ("https://web.push.apple.com/a", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=a%2b", True),
        ("https://jmt17.google.com/fcm/send/a", True),
        ("https://jmt17.google.com/video/a", False),
        ("https://script.google.com/fcm/send/a", False),
        ("http://fcm.googleapis.com/a", False),
        ("https://fcm.googleapis.com.example/a", False),
        ("https://fcm.googleapis.com@table.example/a", False),
        ("https://fcm.googleapis.com:8443/a", False),
        ("https://table.example/.push.apple.com/a", False),
        ("https://table.example#.push.apple.com/a", False),
        ("https://127.0.0.1/a", False),
    ],
)
def test_only_the_known_services_are_taken(group, outside, endpoint, taken):
    subscription = outside.subscriber().subscription | {"endpoint": endpoint}
    answer = group.ann.attempt("subscribe", subscription=subscription)
    assert answer.json().get("code") == (None if taken else "unknown_push_service")
    assert outside.requests == []
