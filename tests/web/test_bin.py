"""What someone deletes of another's work is in the journal, and a host can bring it back."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from inglenook.campaign.world.pictures import AddPicture
from inglenook.core import limits
from inglenook.core.refusal import Missing
from inglenook.table.table import DiceAndClock
from tests.support.joining import code, seat_of, told
from tests.support.pictures import DEVELOPED
from tests.support.server import serving


def read(device, part):
    return device.get(f"/api/campaigns/{device.campaign}/{part}")


def shown_picture(server, device):
    table = server.site.tables.open(device.campaign)
    picture = table.act(seat_of(device), AddPicture(data=DEVELOPED))
    device.play("post", text=f"![](picture:{picture})")
    return picture


def bring_back_all(host):
    for each in host.view()["deleted"]:
        host.play("undelete", deleted=each["id"])


def test_what_a_stand_in_deletes_leaves_a_trace_and_comes_back(server):
    ann = server.host()
    ben, picture = server.join(ann, "Ben"), shown_picture(server, ann)
    note = ann.play("add_note", kind="place", title="Ford", body="Deep.", private="A toll.")
    line = ann.play("add_boundary", kind="line", text="Spiders")
    table = ann.play("write_table", name="Omens", text="A crow\nA comet")

    def work():
        view = ann.view()
        parts = (read(ann, part) for part in (f"chronicle/notes/{note}", f"pictures/{picture}"))
        return [view["boundaries"], view["oracle"], *(part.content for part in parts)]

    before = work()
    ben.play("start_session", present=[seat_of(ben)])
    ben.play("delete_note", note=note)
    ben.play("delete_picture", picture=picture)
    ben.play("remove_boundary", boundary=line)
    ben.play("remove_tables", tables=[table])
    ben.play("undo")
    assert all(now != then for now, then in zip(work(), before, strict=True))
    assert told(ann)[:4] == [f"Ben deleted a {it}." for it in ("table", "line", "picture", "note")]
    assert "Recently deleted" in ann.screen("more").text
    assert ben.view()["deleted"] == []
    assert "Ford" not in ben.screen("deleted").text + read(ben, "view").text
    latest = ann.view()["deleted"][0]["id"]
    assert code(ben.attempt("undelete", deleted=latest)) == (403, "not_host")

    bring_back_all(ann)
    assert work() == before
    assert told(ann)[0] == "Ann brought back a note."
    assert code(ann.attempt("undelete", deleted=latest)) == (404, "not_deleted")


def test_a_post_comes_back_in_its_place_unless_its_author_deleted_it(server):
    ann = server.host()
    ben = server.join(ann, "Ben")
    first, second, _ = (ben.play("post", text=text) for text in ("First", "Second", "Third"))
    ann.play("delete_post", post=first)
    ben.play("delete_post", post=second)
    assert "First" not in ben.screen("story").text
    bring_back_all(ann)
    assert told(ben)[:4] == ["Ann brought back a post.", "Third", "Ben deleted a post.", "First"]
    assert "First" in ben.screen("story").text


def test_rows_that_an_edit_loses_come_back_and_the_edit_is_not_lost_either(server):
    ann = server.host()
    table = ann.play("write_table", name="Omens", text="A crow")
    ann.play("write_table", table=table, name="Omens", text="A crow\nA comet")
    assert ann.view()["deleted"] == []
    server.join(ann, "Ben").play("write_table", table=table, name="Omens", text="Nothing")
    for row in ("A comet", "Nothing"):
        bring_back_all(ann)
        assert row in read(ann, "export").text


def test_a_note_does_not_come_back_over_another_of_its_title(server):
    ann = server.host()
    ben = server.join(ann, "Ben")
    deleted = ann.play("delete_note", note=ben.play("add_note", kind="place", title="Ford"))
    ben.play("add_note", kind="person", title="Ford")
    assert code(ann.attempt("undelete", deleted=deleted)) == (422, "title_taken")


def test_in_the_end_it_goes_for_good_with_its_bytes(tmp_path):
    now = [datetime(2026, 3, 1, 12, tzinfo=UTC)]
    with serving(tmp_path / "db", replace(DiceAndClock(), now=lambda: now[0])) as server:
        ann = server.host()
        picture = shown_picture(server, server.join(ann, "Ben"))
        deleted = ann.play("delete_picture", picture=picture)
        owner = server.client().enter(server.owner_link)
        assert owner.post("/api/imports", content=read(ann, "export").content).is_success
        now[0] += timedelta(days=limits.BIN_DAYS)
        assert code(ann.attempt("undelete", deleted=deleted)) == (404, "not_deleted")
        with server.site.tables.store.reading(ann.campaign) as stored, pytest.raises(Missing):
            stored.picture(picture)


@pytest.mark.parametrize("then", ["nothing", "strike_result", "draw_again", "undo"])
@pytest.mark.parametrize("by_its_author", [True, False])
def test_a_deleted_pages_title_leaves_the_draws_that_dealt_it(server, by_its_author, then):
    ann = server.host()
    ben = server.join(ann, "Ben")
    note = ben.play("add_note", kind="thread", title="Zoe’s divorce")
    ann.play("start_session", present=list(ann.view()["seats"]))
    dealt = ann.play("draw")
    if then != "nothing":
        ann.play(then, **{} if then == "undo" else {"result": dealt})

    def journal():
        return ben.screen("story?bookkeeping=on&latest=true").text

    def chapter():
        recap = ben.get(f"/api/campaigns/{ann.campaign}/chronicle/sessions/1").json()
        return str(recap["chapters"])

    assert "The oracle says: Zoe’s divorce" in told(ben)
    assert "divorce" in journal()
    assert ("divorce" in chapter()) == (then in ("nothing", "strike_result"))
    (ben if by_its_author else ann).play("delete_note", note=note)
    export = ann.get(f"/api/campaigns/{ann.campaign}/export").text
    assert "divorce" not in journal() + chapter() + str(ben.view()) + export
    assert "The oracle says: (a deleted page)" in told(ben)
    if not by_its_author:
        ann.play("undelete", deleted=ann.view()["deleted"][0]["id"])
        assert "The oracle says: Zoe’s divorce" in told(ben)
        assert "deleted page" not in journal() + chapter()
