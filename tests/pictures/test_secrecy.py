"""A secret's picture is as secret as its text."""

import pytest

from inglenook.campaign.world.pictures import AddPicture
from inglenook.table.table import DiceAndClock
from tests.support.chronicle import Book
from tests.support.pictures import DEVELOPED, fetch


class Party:
    def __init__(self, server):
        self.book = Book()
        self.book.start_session()
        self.ford = self.book.note("Ford")
        self.table = server.site.tables.open(server.adopt(self.book))
        self.hana, self.gwen, self.gus, self.ann, self.display = (
            server.client().enter(server.link(self.table.id, link))
            for link in [*map(self.book.seat, ["Hana", "Gwen", "Gus", "Ann"]), "display"]
        )
        self.everyone = ("hana", "gwen", "gus", "ann", "display")

    def gwens_picture(self):
        picture = self.table.act(self.book.seat("Gwen"), AddPicture(data=DEVELOPED))
        return picture, f"![](picture:{picture})"

    def who_sees(self, picture):
        return {who for who in self.everyone if fetch(getattr(self, who), picture).is_success}


@pytest.fixture
def party(server):
    return Party(server)


def test_a_picture_opens_to_those_who_can_read_its_secret(party):
    gus = party.book.seat("Gus")
    (private, text), (prepared, notes) = party.gwens_picture(), party.gwens_picture()
    assert party.who_sees(private) == {"gwen"}
    party.gwen.play("write_privately", note=party.ford, text=text, shared_with=[gus])
    wolf = party.gwen.play("prepare", command={"name": "Wolf"}, notes=notes)
    party.gwen.play("reveal", preparation=wolf)
    assert (party.who_sees(private), party.who_sees(prepared)) == ({"gwen", "gus"}, {"gwen"})
    assert fetch(party.gus, private).headers["cache-control"] == "no-store"
    party.hana.play("set_roles", seat=gus, gm=False)
    assert party.who_sees(private) == {"gwen"}


def test_knowing_a_secret_pictures_id_gains_nothing(party):
    picture, text = party.gwens_picture()
    for device in (party.hana, party.ann):
        device.play("post", text=text)
        device.play("edit_note", note=party.ford, base=1, title="Ford", body=text)
        for command in ("show_picture", "delete_picture"):
            real, unreal = (device.attempt(command, picture=id) for id in (picture, "never"))
            assert (real.status_code, real.text) == (404, unreal.text)
    party.hana.play("write_privately", note=party.ford, text=text)
    assert party.who_sees(picture) == {"gwen"}


def test_each_way_of_putting_a_picture_before_everyone_opens_it(party):
    gwen, post = party.gwen, party.gwen.play("post", text="Look.")
    mara = party.ann.play("surprise_me")
    for publish in (
        lambda id, text: gwen.play("post", text=text),
        lambda id, text: gwen.play("edit_post", post=post, text=text),
        lambda id, text: gwen.play("add_note", kind="place", title="Mill", body=text),
        lambda id, text: gwen.play("edit_note", note=party.ford, base=1, title="Ford", body=text),
        lambda id, text: gwen.play("show_picture", picture=id),
        lambda id, text: gwen.play("set_portrait", character=mara, picture=id),
    ):
        picture, text = party.gwens_picture()
        publish(picture, text)
        assert party.who_sees(picture) == set(party.everyone)


def test_no_byte_that_others_get_depends_on_a_secret_picture(party, monkeypatch):
    shown, text = party.gwens_picture()
    party.gwen.play("post", text=text)
    secret = "soon"
    party.ann.play(
        "edit_note", note=party.ford, base=1, title="Ford", body=f"![](picture:{secret})"
    )
    api, pages = f"/api/campaigns/{party.table.id}", f"/c/{party.table.id}"
    addresses = [f"{api}/{path}" for path in ("view", "chronicle", "chronicle/handout")]
    addresses += [f"{pages}/{path}" for path in ("table", "display", "chronicle/pictures")]
    addresses += [f"{pages}/chronicle/notes/{party.ford}"]
    addresses += [
        f"{at}/pictures/{id}" for at in (api, f"{pages}/chronicle") for id in (shown, secret)
    ]

    def received():
        others = (getattr(party, who) for who in party.everyone if who != "gwen")
        return [device.get(address).content for device in others for address in addresses]

    before = received()
    with monkeypatch.context() as patch:
        patch.setattr(party.table, "_chance", DiceAndClock(new_id=lambda: secret))
        _, text = party.gwens_picture()
    party.gwen.play("write_privately", note=party.ford, text=text)
    party.gwen.play("prepare", command={"name": "Wolf"}, notes=text)
    assert received() == before


def test_a_prepared_characters_portrait_is_as_secret_as_they_are(server):
    book = Book("persistent_fantasy")
    book.start_session()
    table = server.site.tables.open(server.adopt(book))
    gwen, gus, ann = devices = [
        server.client().enter(server.link(table.id, book.seat(name)))
        for name in ("Gwen", "Gus", "Ann")
    ]
    face = table.act(book.seat("Gwen"), AddPicture(data=DEVELOPED))
    prepared = {"command": {"name": "Wolf"}, "portrait": face}
    assert ann.attempt("prepare", **prepared).status_code == 404
    wolf = gwen.play("prepare", **prepared, shared_with=[book.seat("Gus")])
    assert [fetch(each, face).is_success for each in devices] == [True, True, False]
    assert face not in str(ann.view())
    gus.play("reveal", preparation=wolf)
    [character] = ann.view()["tonight"]
    assert face in ann.view()["portraits"][character]
    assert fetch(ann, face).is_success
    gus.play("undo")
    assert face not in str(ann.view())
    assert not fetch(ann, face).is_success
