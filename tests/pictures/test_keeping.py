"""Pictures through the routes, and into every file that leaves the table."""

import re
import subprocess
import sys
from base64 import b64decode, b64encode
from functools import partial
from io import BytesIO
from zipfile import ZipFile

import pytest
import sqlalchemy as sa
from PIL import Image

from inglenook import Refusal
from inglenook.campaign.bin import Binned
from inglenook.campaign.chronicle.version import version_of
from inglenook.campaign.world.pictures import AddPicture
from inglenook.core import limits
from inglenook.store import schema
from inglenook.store.backups import back_up
from inglenook.store.restoring import restore
from inglenook.table.export_format import export_campaign
from inglenook.table.importing import import_campaign
from inglenook.table.library import contents
from tests.support.chronicle import Book
from tests.support.joining import code
from tests.support.pictures import DEVELOPED, fetch, flag, saved, upload
from tests.support.server import serving


def seated(server, *players, stranger=False):
    book = Book()
    book.start_session()
    table = server.site.tables.create(*contents(book), stranger=stranger)
    links = ("display" if name == "display" else book.seat(name) for name in players)
    return table, *(server.client().enter(server.link(table.id, link)) for link in links)


def added(table, device):
    return table.act(device.view()["me"]["id"], AddPicture(data=DEVELOPED))


def exported(server, table):
    file = BytesIO()
    export_campaign(server.site.tables.store, table.id, file)
    return file.getvalue()


@pytest.mark.sampled
def test_a_picture_outlasts_an_export_and_a_backup_and_goes_when_deleted(location, tmp_path):
    with serving(location) as server:
        store = server.site.tables.store
        table, ann, ben = seated(server, "Ann", "Ben")
        picture = upload(ann, saved(flag((2400, 1800)))).json()["id"]
        ann.play("post", text=f"![The ford](picture:{picture})")
        answer = fetch(ben, picture)
        assert answer.headers["content-type"] == "image/webp"
        assert Image.open(BytesIO(answer.content)).size == (2000, 1500)

        copy = import_campaign(server.site.tables, BytesIO(exported(server, table)))
        assert exported(server, copy) == exported(server, table)
        with store.reading(copy.id) as stored:
            assert stored.picture(picture) == answer.content
        store.delete(copy.id)

        back_up(store.database, tmp_path / "backup.db")
        assert code(ben.attempt("delete_picture", picture=picture)) == (403, "not_yours")
        ann.play("delete_picture", picture=picture)
        assert code(fetch(ben, picture)) == (404, "no_such_picture")
        with store.database.one_statement() as connection:
            assert connection.execute(sa.select(schema.pictures)).all() == []
        restore(store, tmp_path / "backup.db")
        assert fetch(ben, picture).content == answer.content


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda line: b"", "needs one record, and one file"),
        (lambda line: line * 2, "needs one record, and one file"),
        (lambda line: line.replace(b"UklGR", b"PHN2Z"), "damaged, or is not WebP"),
    ],
)
def test_an_export_whose_picture_is_not_whole_is_refused(server, change, cause):
    table, ann = seated(server, "Ann")
    added(table, ann)
    *lines, _ = exported(server, table).splitlines(keepends=True)
    file = b"".join(change(line) if line.startswith(b'{"picture"') else line for line in lines)
    file += b'{"end": %d}' % (file.count(b"\n") - 1)
    with pytest.raises(Refusal, match=cause):
        import_campaign(server.site.tables, BytesIO(file))


def test_an_upload_past_a_limit_is_refused_with_the_cause(server, monkeypatch):
    table, ann = seated(server, "Ann")
    before = table.version
    assert code(upload(ann, b"")) == code(upload(ann, b"Dear Ann")) == (422, "not_a_picture")
    monkeypatch.setattr(limits, "CAMPAIGN_PICTURE_BYTES", 10)
    assert "at most 1e-05 MB of pictures" in upload(ann).json()["message"]
    monkeypatch.setattr(limits, "PICTURES", 0)
    assert "at most 0 pictures" in upload(ann).json()["message"]
    monkeypatch.undo()
    monkeypatch.setattr(limits, "PICTURE_BYTES", 10)
    assert code(upload(ann)) == (413, "too_large")
    assert table.version == before


def test_pictures_count_against_a_strangers_quota(server):
    table, gwen = seated(server, "Gwen", stranger=True)
    with pytest.raises(Refusal, match="visitor's campaign holds at most"):
        table.act(gwen.view()["me"]["id"], AddPicture(data=bytes(limits.STRANGERS_CAMPAIGN_BYTES)))


def test_a_shown_picture_reaches_the_display_until_the_session_ends(server):
    table, gwen, display = seated(server, "Gwen", "display")
    picture = added(table, gwen)
    gwen.play("show_picture", picture=picture)
    address = display.view()["shown_picture"]["address"]
    assert address in display.screen("display").text
    assert display.get(address).content == DEVELOPED
    gwen.play("show_picture")
    assert display.view()["shown_picture"] is None
    gwen.play("show_picture", picture=picture)
    gwen.play("end_session")
    assert display.view()["shown_picture"] is None


def test_a_picture_is_served_until_the_last_thing_that_holds_it_is_gone(server):
    table, ann, ben = seated(server, "Ann", "Ben")
    picture, mara = added(table, ann), ann.play("surprise_me")
    text = f"![](picture:{picture})"
    for make, remove in [
        (partial(ann.play, "post", text=text), lambda id: ann.play("delete_post", post=id)),
        (
            partial(ann.play, "add_note", kind="place", title="Ford", body=text),
            lambda id: ann.play("delete_note", note=id),
        ),
        (
            partial(ann.play, "set_portrait", character=mara, picture=picture),
            lambda _: ann.play("set_portrait", character=mara),
        ),
        (partial(ann.play, "show_picture", picture=picture), lambda _: ann.play("show_picture")),
    ]:
        made = make()
        assert fetch(ben, picture).content == DEVELOPED
        remove(made)
        assert code(fetch(ben, picture)) == (404, "no_such_picture")
        assert ben.screen(f"chronicle/pictures/{picture}").status_code == 404
        assert fetch(ann, picture).is_success


def test_a_deleted_picture_leaves_open_pages_and_caches(server):
    table, ann, ben = seated(server, "Ann", "Ben")
    picture = added(table, ann)
    ann.play("post", text=f"![](picture:{picture})")
    first, version = fetch(ben, picture), version_of(table.live, table.viewer(""))
    again = partial(ben.get, first.url, headers={"if-none-match": first.headers["etag"]})
    assert (first.headers["cache-control"], again().status_code) == ("private, no-cache", 304)
    ann.play("delete_picture", picture=picture)
    assert again().status_code == 404
    assert version_of(table.live, table.viewer("")) != version


def test_a_player_cannot_fill_the_campaign_unseen_and_a_host_frees_what_is_unused(
    server, monkeypatch
):
    monkeypatch.setattr(limits, "UNSEEN_PICTURE_BYTES", 2 * len(DEVELOPED))
    table, hana, ann = seated(server, "Hana", "Ann")
    ann.play("post", text=f"![](picture:{(posted := added(table, ann))})")
    private, unused = added(table, ann), added(table, ann)
    ann.play("add_note", kind="place", title="Ford", private=f"![](picture:{private})")
    with pytest.raises(Refusal, match="that the table has not seen"):
        added(table, ann)

    page, seat = hana.screen("chronicle/pictures").text, ann.view()["me"]["id"]
    assert "Ann has 1 unused" in page
    assert unused not in page
    assert ann.attempt("delete_unused_pictures", seat=seat).status_code == 403
    hana.play("delete_unused_pictures", seat=seat)
    assert [fetch(ann, id).status_code for id in (posted, private, unused)] == [200, 200, 404]
    draft = f"Look: ![](picture:{unused})"
    assert code(ann.attempt("post", text=draft)) == (422, "picture_deleted")
    added(table, ann)
    hana.play("undelete", deleted=next(iter(table.live.state.records.of(Binned))))
    ann.play("post", text=draft)
    assert fetch(hana, unused).content == DEVELOPED


def test_the_obsidian_folder_holds_the_pictures_that_its_pages_show(server):
    table, ann, ben = seated(server, "Ann", "Ben")
    face, ford, private, _unused = (added(table, ann) for _ in range(4))
    mara = ann.play("surprise_me")
    assert code(ben.attempt("set_portrait", character=mara)) == (403, "not_yours")
    ann.play("set_portrait", character=mara, picture=face)
    texts = {"body": f"![](picture:{ford})", "private": f"![](picture:{private})"}
    ann.play("add_note", kind="place", title="Ford", **texts)
    for secrets, pictures in [(False, {face, ford}), (True, {face, ford, private})]:
        address = f"/api/campaigns/{table.id}/chronicle/markdown?secrets={secrets}"
        folder = ZipFile(BytesIO(ann.get(address).content))
        files = {name: folder.read(name) for name in folder.namelist()}
        held = {name: data for name, data in files.items() if not name.endswith(".md")}
        assert held == {f"Salt/Pictures/{id}.webp": DEVELOPED for id in pictures}
        assert all(f"![[{id}.webp]]".encode() in b"".join(files.values()) for id in pictures)


def test_the_page_to_send_round_holds_its_sessions_pictures_and_portraits(server):
    table, ann = seated(server, "Ann")
    face, ford, private = (added(table, ann) for _ in range(3))
    mara = ann.play("surprise_me")
    ann.play("set_portrait", character=mara, picture=face)
    ann.play("post", character=mara, text=f"![](picture:{ford})")
    ann.play("add_note", kind="thread", title="Ford", private=f"![](picture:{private})")
    page = ann.get(f"/api/campaigns/{table.id}/chronicle/handout").text
    embedded = f'src="data:image/webp;base64,{b64encode(DEVELOPED).decode()}"'
    assert page.count("src=") == page.count(embedded) == 2


@pytest.mark.sweep
def test_the_page_to_send_round_stays_under_10_mb(server):
    table, ann = seated(server, "Ann")
    photo = saved(Image.effect_noise((1000, 1000), 60), "WEBP", method=0)
    picture = table.act(ann.view()["me"]["id"], AddPicture(data=photo))
    ann.play("post", text=f'<img src="picture:{picture}">' + f"![](picture:{picture})" * 100)
    page = ann.get(f"/api/campaigns/{table.id}/chronicle/handout").text
    assert len(page) < 10 * limits.MEGABYTE < 100 * len(photo)
    pictures = re.findall('base64,([^"]*)', page)
    assert len(pictures) == 100
    assert Image.open(BytesIO(b64decode(pictures[-1]))).width > 200


@pytest.mark.sweep
def test_a_server_never_loads_pillow():
    program = "import sys, inglenook.web.app; sys.exit('PIL' in sys.modules)"
    subprocess.run([sys.executable, "-c", program], check=True)
