"""A Discord channel by webhook, as its readers and its host see it."""

import logging
import time
from random import Random

import pytest

from inglenook.campaign.by_post.channels import ConnectWebhook
from inglenook.table.outbox.discord_text import escaped
from tests.support.services import TOKEN, WEBHOOK, Answer
from tests.support.tables import demos, host_of, random_move
from tests.support.waiting import eventually


@pytest.fixture
def channel(group, outside):
    """Gives its messages after the greeting, once all have arrived."""
    group.gwen.play("connect_webhook", address=WEBHOOK)
    group.settle()

    def messages():
        group.settle()
        return outside.texts[1:]

    return messages


def test_it_gets_the_story_each_roll_whose_move_it_is_and_the_recap(group, channel):
    group.gwen.play("set_scene", text="A frozen lake")
    group.ann.play("post", text="I *test* the ice.", character=group.mara)
    group.ben.play("post", text="Back in five", aside=True)
    group.call_test(about="cross")
    scene, post, test, move = channel()
    assert scene == "### A frozen lake"
    assert post == "**Mara** (Ann)\n> I *test* the ice."
    assert "Target 6" in test
    assert move.startswith("⏳ **Your move, Ann.** Waiting for")

    group.server.dice.script(5)
    group.roll().raise_for_status()
    roll = channel()[3]
    assert "rolls 5" in roll
    assert "🎲 **Cross: Mara succeeds.**" in roll
    assert move not in channel()

    group.gwen.play("end_session")
    assert channel()[-1].startswith("### Recap")
    assert "Mara succeeds" in channel()[-1]
    group.ben.play("summarise", session=1, title="Thin ice")
    assert "Thin ice" in channel()[-1]
    group.gwen.play("undo")
    assert not any("Recap" in text for text in channel())


def test_a_later_session_opens_on_previously(group, channel):
    group.gwen.play("end_session", summary="They *crossed* the [[lake]].")
    group.gwen.play("start_session", present=[*group.seats.values()])
    assert channel()[-1].startswith("### Previously\nThey *crossed* the lake.")


def test_an_undo_strikes_what_was_said_and_says_so(group, channel):
    group.gwen.play("set_scene", text="A lake")
    channel()
    group.gwen.play("undo")
    assert channel() == ["### ~~A lake~~", "↩️ Undone:\n### ~~A lake~~"]


def test_a_post_is_edited_and_deleted_where_it_stands(group, channel):
    post = group.ann.play("post", text="word " * 500)
    group.ben.play("post", text="Then")
    assert len(channel()) > 2
    group.ann.play("edit_post", post=post, text="Shorter")
    assert channel() == ["**Ann**\n> Shorter", "**Ben**\n> Then"]
    group.ann.play("delete_post", post=post)
    assert channel() == ["**Ben**\n> Then"]


@pytest.mark.parametrize("change", [{}, {"text": "Mara sleeps."}])
def test_no_recap_or_previously_keeps_the_words_of_a_changed_post(group, channel, change):
    post = group.ann.play("post", text="Mara drowns my sister.", character=group.mara)
    for _ in range(2):
        group.gwen.play("end_session")
        group.gwen.play("start_session", present=[*group.seats.values()])
    assert sum("sister" in text for text in channel()) == 4
    group.ann.play("edit_post" if change else "delete_post", post=post, **change)
    assert not any("sister" in text for text in channel())


def test_previously_follows_a_summary_that_comes_late(group, channel):
    group.ann.play("post", text="We set out.")
    group.gwen.play("end_session")
    group.gwen.play("start_session", present=[*group.seats.values()])
    channel()
    group.ben.play("wrap_up", session=1, summary="They crossed.")
    assert channel()[-1].startswith("### Previously\nThey crossed.")


def test_a_deleted_thread_leaves_its_draw_the_recap_and_previously(group, channel):
    note = group.ann.play("add_note", kind="thread", title="Who drowned my sister?")
    group.gwen.play("end_session")
    group.gwen.play("start_session", present=[*group.seats.values()])
    group.gwen.play("draw")
    assert sum("sister" in text for text in channel()) == 3
    group.ann.play("delete_note", note=note)
    assert "sister" not in str(channel())
    assert channel()[-1].count("The oracle says") == 3


def test_a_post_deleted_on_its_way_or_before_does_not_stay(group, channel, outside):
    outside.hang()
    posts = [group.ann.play("post", text=text) for text in ("On its way", "Never sent")]
    eventually(lambda: len(outside.requests) == 2)
    for post in posts:
        group.ann.play("delete_post", post=post)
    outside.released.set()
    assert channel() == []
    assert not any(b"Never sent" in request.body for request in outside.requests)


def test_a_message_that_a_moderator_deleted_stays_deleted(group, channel, outside):
    post = group.ann.play("post", text="Rude")
    channel()
    outside.channel.popitem()
    group.ann.play("edit_post", post=post, text="Ruder")
    assert channel() == []
    assert "Not delivered" not in group.gwen.screen("by-post").text


def test_a_long_recap_is_split_and_a_429_halfway_repeats_none_of_it(group, channel, outside):
    words = [f"w{number}" for number in range(1500)]
    group.ann.play("post", text=" ".join(words))
    before = len(channel())
    limited = Answer(429, {"retry_after": 0.3, "global": False}, {"retry-after": "0.3"})
    outside.answer_with(None, None, limited)
    began = time.monotonic()
    group.gwen.play("end_session")
    recap = channel()[before:]
    assert time.monotonic() - began > 0.3
    assert len(recap) > 3
    assert [word for word in " ".join(recap).split() if word in words] == words


@pytest.mark.parametrize(("status", "code"), [(404, 10015), (401, 50027)])
def test_a_webhook_that_has_gone_is_dropped_and_hosts_see_why(
    group, channel, outside, status, code
):
    outside.answer_with(Answer(status, {"message": "Unknown", "code": code}))
    for text in "ab":
        group.ann.play("post", text=text)
    assert channel() == []
    page = group.gwen.screen("by-post").text
    assert "Discord no longer knows that webhook" in page
    assert "Copy Webhook URL" in page
    assert "no longer knows" not in group.ann.screen("by-post").text
    group.gwen.ok(f"/api/campaigns/{group.campaign}/outbox/retries")
    assert "Not delivered" not in group.gwen.screen("by-post").text


def test_a_refused_message_does_not_hold_up_the_next(group, channel, outside):
    outside.answer_with(Answer(400, {"message": "Blocked by AutoMod", "code": 200000}))
    for text in "ab":
        group.ann.play("post", text=text)
    assert channel() == ["**Ann**\n> b"]
    assert "Discord refused it: Blocked by AutoMod." in group.gwen.screen("by-post").text


def test_disconnecting_drops_what_has_not_gone(group, channel, outside):
    outside.fault = lambda request, serve: Answer(500)
    group.ann.play("post", text="a")
    eventually(lambda: "keeps trying" in group.gwen.screen("by-post").text)
    group.gwen.play("disconnect_webhook")
    assert channel() == []
    assert "Not delivered" not in group.gwen.screen("by-post").text


@pytest.mark.parametrize(
    "address",
    [
        "",
        "https://discord.com/channels/1/2",
        "http://discord.com/api/webhooks/1/token",
        "https://discord.com.example/api/webhooks/1/token",
        "https://discord.com@table.example/api/webhooks/1/token",
        "https://table.example/https://discord.com/api/webhooks/1/token",
        "https://discord.com:8443/api/webhooks/1/token",
        "https://discord.com/api/webhooks/1/../../users",
    ],
)
def test_only_discords_own_addresses_are_taken(group, outside, address):
    assert group.gwen.attempt("connect_webhook", address=address).json()["code"] == "not_a_webhook"
    assert outside.requests == []


def test_any_form_of_the_address_leads_to_discord_itself_and_to_its_thread(group, outside):
    pasted = f"  https://ptb.discordapp.com/api/v9/webhooks/12/{TOKEN}/?thread_id=34\n"
    group.gwen.play("connect_webhook", address=pasted)
    group.settle()
    [request] = outside.requests
    assert request.headers["host"] == "discord.com"
    assert request.path == f"/api/v10/webhooks/12/{TOKEN}?wait=true&thread_id=34"


def test_an_edit_reaches_an_archived_thread(group, outside, channel):
    post = group.ann.play("post", text="Dawn")
    channel()
    outside.is_archived = True
    group.ann.play("edit_post", post=post, text="Dusk")
    assert channel() == ["**Ann**\n> Dusk"]


def test_the_address_is_in_no_page_view_export_or_log(group, outside, caplog):
    caplog.set_level(logging.DEBUG)
    outside.answer_with(Answer(500), Answer(400, {"message": "No"}))
    group.gwen.play("connect_webhook", address=WEBHOOK)
    group.settle()
    export = group.gwen.get(f"/api/campaigns/{group.campaign}/export").text
    assert "Discord channel" in export
    for text in (export, str(group.gwen.view()), group.gwen.screen("by-post").text, caplog.text):
        assert TOKEN not in text


@pytest.mark.sweep
@pytest.mark.parametrize("game", demos())
def test_in_random_play_the_channel_always_shows_whom_the_table_awaits(server, outside, game):
    tables, random, calls = server.site.tables, Random(1), 0
    table = tables.create(*demos()[game])
    table.act(host_of(table.live.state), ConnectWebhook(address=WEBHOOK))
    for _ in range(15):
        table.act(*random_move(table.live.state, random))
        eventually(lambda: not tables.store.outbox.waiting(table.id))
        prompt = table.view("").part("prompt")
        shown = [text.partition(".** ")[2] for text in outside.texts if text.startswith("⏳")]
        assert shown == ([escaped(prompt.text)] if prompt.waiting_for else [])
        calls += len(shown)
    assert calls
    assert tables.store.outbox.failures(table.id) == []
