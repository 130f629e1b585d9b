"""Posts are edited, deleted and counted alike in every store."""

from io import BytesIO

import pytest

from inglenook.campaign.sessions import StartSession
from inglenook.campaign.story.amending import DeletePost, EditPost
from inglenook.campaign.story.bookmarks import MarkRead
from inglenook.campaign.story.posts import Post
from inglenook.campaign.undo import Undo
from inglenook.core.refusal import Refusal
from inglenook.table.export_format import export_campaign
from tests.store.test_contract import another, store, table  # noqa: F401
from tests.support.tables import HOST, new_table, opened, said, say, whole


def test_an_edit_and_a_deletion_reach_a_follower_and_a_fresh_load(store, table):  # noqa: F811
    first, second = (table.act("ben", Post(text=text)) for text in ("Teh door", "Regrets"))
    follower = another(store)
    table.act("ben", EditPost(post=first, text="The door"))
    table.act("ben", DeletePost(post=second))
    follower.refresh()
    assert said(table) == ["The door", "Ben deleted a post."]
    for other in (follower, another(store)):
        assert (whole(other.live), other.live.posts) == (whole(table.live), {1: "ben"})


def test_only_its_author_edits_a_post_and_a_host_may_delete_it(table):  # noqa: F811
    anns, bens = table.act(HOST, Post(text="Mine")), table.act("ben", Post(text="His"))
    table.act(HOST, StartSession(present=[HOST]))
    for seat, command, code in [
        (HOST, EditPost(post=bens, text="Not his"), "not_yours"),
        ("ben", DeletePost(post=anns), "not_yours"),
        (HOST, DeletePost(post=table.live.latest.id), "no_such_post"),
    ]:
        with pytest.raises(Refusal) as refusal:
            table.act(seat, command)
        assert refusal.value.code == code
    table.act(HOST, DeletePost(post=bens))
    with pytest.raises(Refusal, match="may have been deleted"):
        table.act("ben", EditPost(post=bens, text="Back again"))


def test_unread_posts_are_those_of_others_past_the_bookmark(store, table):  # noqa: F811
    posts = [table.act(seat, Post(text="Words")) for seat in (HOST, "ben", HOST, HOST)]
    table.act(HOST, StartSession(present=[HOST]))
    table.act(HOST, Undo())
    assert [table.view(seat).unread for seat in (HOST, "ben", "")] == [1, 3, 0]
    table.act("ben", MarkRead(place=2))
    table.act(HOST, DeletePost(post=posts[-1]))
    assert table.view("ben").unread == another(store).view("ben").unread == 1


def test_a_deleted_or_replaced_wording_is_not_in_the_export(location):
    with opened(location) as tables:
        ours = new_table(tables)
        gone, changed = (ours.act(HOST, Post(text=text)) for text in ("Regret one", "Regret two"))
        say(ours, *["Later"] * 40)
        ours.act(HOST, DeletePost(post=gone))
        ours.act(HOST, EditPost(post=changed, text="Better"))
        export_campaign(tables.store, ours.id, file := BytesIO())
    assert b"Better" in file.getvalue()
    assert b"Regret" not in file.getvalue()
