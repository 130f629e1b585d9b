"""The outbox itself, on both databases: saved with its action, in order, by one server."""

import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

from inglenook.campaign.by_post.channels import ConnectWebhook
from inglenook.campaign.story.amending import EditPost
from inglenook.campaign.story.posts import Say
from inglenook.core import limits
from inglenook.delivery.carriers import carriers
from inglenook.delivery.courier import Courier
from inglenook.store import campaigns, outbox
from tests.support.services import WEBHOOK, Answer
from tests.support.tables import HOST, new_table, opened, said
from tests.support.waiting import eventually


def connected(tables):
    table = new_table(tables)
    table.act(HOST, ConnectWebhook(address=WEBHOOK))
    return table


def narrate(table, *texts):
    for text in texts:
        table.act(HOST, Say(text=text, narration=True))


def delivering(tables):
    return Courier(tables, carriers(tables.store, "secret")).running()


def narrated(outside):
    return [text.rpartition("> ")[2] for text in outside.texts[1:]]


def drained(tables, table):
    eventually(lambda: not tables.store.outbox.waiting(table.id))


def test_an_action_whose_message_cannot_be_saved_is_not_saved_either(location, monkeypatch):
    with opened(location) as tables:
        table = connected(tables)
        monkeypatch.setattr(campaigns, "save_messages", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            narrate(table, "Lost")
    with opened(location) as tables:
        assert "Lost" not in said(tables.open(table.id))
        assert tables.store.outbox.waiting(table.id) == 1


def test_messages_outlast_a_restart_and_failures_and_keep_their_order(location, outside):
    with opened(location) as tables:
        table = connected(tables)
        narrate(table, *"abcd")
    outside.answer_with(None, Answer(502), Answer(500), None, Answer(503))
    with opened(location) as tables, delivering(tables):
        drained(tables, table)
        assert tables.store.outbox.failures(table.id) == []
    assert narrated(outside) == [*"abcd"]


@pytest.mark.sweep
def test_of_several_servers_one_sends_each_message(location, outside):
    with ExitStack() as stack:
        servers = [stack.enter_context(opened(location)) for _ in range(3)]
        campaign = connected(servers[0]).id
        for tables in servers:
            stack.enter_context(delivering(tables))
        for number in range(30):
            narrate(table := servers[number % 3].open(campaign), str(number))
        drained(servers[0], table)
    assert narrated(outside) == [str(number) for number in range(30)]
    assert len(outside.requests) == 31


def test_what_a_dead_server_had_claimed_is_sent_when_its_lease_ends(location, outside, monkeypatch):
    monkeypatch.setattr(outbox, "LEASE_SECONDS", 0.4)
    with opened(location) as tables:
        table, began = connected(tables), time.time()
        narrate(table, "a")
        [queue] = tables.store.outbox.heads()
        assert tables.store.outbox.claim(queue).subject == "greeting"
        with delivering(tables):
            eventually(lambda: outside.requests)
            assert time.time() - began > 0.4
            drained(tables, table)
    assert narrated(outside) == ["a"]


def test_a_hanging_service_holds_up_no_action_and_no_other_queue(tmp_path, outside):
    def hang_the_first(request, serve):
        return (request is not outside.requests[0] or outside.released.wait()) and serve(request)

    outside.fault = hang_the_first
    with opened(tmp_path / "a.db") as tables, delivering(tables):
        stuck = connected(tables)
        eventually(lambda: outside.requests)
        narrate(stuck, "a")
        drained(tables, connected(tables))
        assert tables.store.outbox.waiting(stuck.id) == 2
        outside.released.set()
        drained(tables, stuck)


def test_a_message_is_given_up_at_last_and_a_host_can_have_it_tried(location, outside, monkeypatch):
    monkeypatch.setattr(limits, "DELIVERY_TRIES", 2)
    outside.answer_with(None, Answer(500), Answer(500))
    with opened(location) as tables, delivering(tables):
        table = connected(tables)
        narrate(table, "a", "b")
        drained(tables, table)
        [failure] = tables.store.outbox.failures(table.id)
        assert (failure.cause, failure.retrying) == ("Discord is in trouble (error 500).", False)
        tables.store.outbox.retry(table.id)
        drained(tables, table)
    assert narrated(outside) == ["b", "a"]


def test_a_deleted_campaign_takes_its_messages_along(location):
    with opened(location) as tables:
        table = connected(tables)
        [queue] = tables.store.outbox.heads()
        tables.delete(table.id)
        assert tables.store.outbox.heads() == {}
        assert tables.store.outbox.claim(queue) is None


UNUSED = """
import asyncio, sys
from inglenook.campaign.story.posts import Post
from inglenook.web.app import create_app
from inglenook.store.keys import Keys
from inglenook.web.site import Site
from tests.support.tables import HOST, new_table, opened

async def serve(tables):
    app = create_app(Site(tables, Keys("s" * 32)))
    async with app.router.lifespan_context(app):
        new_table(tables).act(HOST, Post(text="Hello, @Ann"))

with opened(sys.argv[1]) as tables:
    asyncio.run(serve(tables))
print({"cryptography", "httpx", "discord"} & sys.modules.keys())
"""


@pytest.mark.sweep
def test_a_server_that_sends_nothing_loads_none_of_the_libraries(tmp_path):
    command = [sys.executable, "-c", UNUSED, tmp_path / "a.db"]
    assert subprocess.check_output(command, text=True).strip() == "set()"


def test_a_post_that_is_edited_while_its_first_words_are_rejected_is_still_sent(location):
    with opened(location) as tables:
        table, box = connected(tables), tables.store.outbox
        [queue] = box.heads()
        box.finish(box.claim(queue), None)
        post = table.act(HOST, Say(text="Too long", narration=True))
        first = box.claim(queue)
        table.act(HOST, EditPost(post=post, text="Shorter"))
        box.fail(first, "Rejected.", None)
        again = box.claim(queue)
        assert "Shorter" in str(again.body)
        assert not box.failures(table.id)
        box.fail(again, "Rejected.", None)
        assert box.claim(queue) is None
        assert [failure.cause for failure in box.failures(table.id)] == ["Rejected."]
