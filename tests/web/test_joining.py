import re

from tests.support.joining import code, knock, seat_of


def is_in(device):
    return device.get(f"/api/campaigns/{device.campaign}/view").is_success


def test_an_invite_and_a_name_give_a_seat(server):
    ann = server.host()
    ben = server.join(ann, "Ben")
    assert ben.view()["me"]["name"] == "Ben"
    assert [seat["name"] for seat in ann.view()["seats"].values()] == ["Ann", "Ben"]


def test_an_invite_alone_shows_the_invitation_and_not_the_table(server):
    ann = server.host()
    ann.play("add_boundary", kind="line", text="Harm to animals")
    guest = server.client().enter(ann.link())
    assert "Harm to animals" in guest.screen("invitation").text
    assert not is_in(guest)


def test_someone_who_joins_during_a_session_is_present(server):
    ann = server.host()
    ann.play("start_session", present=[ann.view()["me"]["id"]])
    assert server.join(ann, "Ben").view()["me"]["present"]


def test_only_a_host_or_the_seat_itself_answers_a_knock(server):
    ann = server.host()
    ben, cho = server.join(ann, "Ben"), server.join(ann, "Cho")
    cho.play("start_session", present=[seat_of(cho)])
    for answerer in (ann, ben):
        new_phone = knock(server, ann, seat_of(ben))
        [waiting] = answerer.view()["knocks"]
        assert cho.view()["knocks"] == []
        for admit in (True, False):
            answer = cho.attempt("answer_knock", device=waiting["id"], admit=admit)
            assert code(answer) == (403, "not_host")
        assert not is_in(new_phone)
        answerer.play("answer_knock", device=waiting["id"])
        assert new_phone.view()["me"] == ben.view()["me"]


def test_a_knock_turned_away_gets_nothing(server):
    ann = server.host()
    stranger = knock(server, ann, ann.view()["me"]["id"])
    ann.play("answer_knock", device=ann.view()["knocks"][0]["id"], admit=False)
    assert not is_in(stranger)
    assert ann.view()["knocks"] == []


def test_a_personal_link_opens_its_seat(server):
    ann = server.host()
    ann.play("add_seat", name="Dev")
    assert server.client().enter(ann.link("Dev")).view()["me"]["name"] == "Dev"


def test_a_replaced_link_stops_working_and_seated_devices_stay(server):
    ann = server.host()
    ben, old = server.join(ann, "Ben"), ann.link()
    guest = server.client().enter(old)
    ann.play("replace_link", link="invite")
    shown = server.client().post("/api/keys", json={"key": old.partition("#")[2]})
    assert code(shown) == (403, "bad_key")
    late = guest.post(f"/api/campaigns/{ann.campaign}/seats", json={"name": "Eve"})
    assert code(late) == (403, "stranger")
    assert is_in(ben)
    assert is_in(server.join(ann, "Cho"))


def test_a_removed_device_and_a_retired_seat_are_shut_out(server):
    ann = server.host()
    ben, cho = server.join(ann, "Ben"), server.join(ann, "Cho")
    devices = {device["seat"]: device["id"] for device in ann.view()["devices"]}
    ann.play("remove_device", device=devices[ben.view()["me"]["id"]])
    ann.play("set_roles", seat=cho.view()["me"]["id"], retired=True)
    assert not is_in(ben)
    assert not is_in(cho)


def test_a_display_looks_and_cannot_act(server):
    ann = server.host()
    display = server.client().enter(ann.link("Display link"))
    assert display.view()["campaign"]["name"] == "The Salt Road"
    assert code(display.attempt("pause")) == (403, "no_seat")


def test_a_host_who_opens_the_display_link_keeps_their_seat(server):
    ann = server.host()
    assert ann.enter(ann.link("Display link")).view()["me"]["host"]


def test_the_owner_hosts_every_campaign_from_a_new_browser(server):
    campaign = server.host().campaign
    owner = server.client().enter(server.owner_link)
    owner.campaign = campaign
    assert owner.view()["me"]["host"]


def test_a_device_lists_only_its_own_campaigns(server):
    ben = server.join(server.host(campaign="Ours"), "Ben")
    server.host(campaign="Theirs")
    assert [listing["name"] for listing in ben.get("/api/campaigns").json()] == ["Ours"]


def test_no_qr_code_is_shown_while_only_this_machine_could_open_it(server):
    page = server.host().screen("invite").text
    assert "QR code</title>" not in page
    assert "only this computer can reach" in page


def test_deleting_a_campaign_takes_its_name(server):
    ann = server.host()
    address = f"/api/campaigns/{ann.campaign}"
    assert code(ann.delete(address, params={"name": "The Salt"})) == (422, "wrong_name")
    assert is_in(ann)
    ann.delete(address, params={"name": "The Salt Road"}).raise_for_status()
    assert not is_in(ann)


def test_only_the_owner_and_the_maker_can_export(server):
    ann = server.host()
    ben, address = server.join(ann, "Ben"), f"/api/campaigns/{ann.campaign}/export"
    ann.play("add_note", kind="place", title="Ford", private="I took the toll.")
    ann.play("set_roles", seat=seat_of(ben), host=True)
    assert code(ben.get(address)) == (403, "not_owner")
    assert address not in ben.screen("campaign").text
    assert address in ann.screen("campaign").text
    for device in (ann, server.client().enter(server.owner_link)):
        assert "I took the toll." in device.get(address).text
    assert "can export everything" in ben.screen("chronicle/new-note").text


def test_a_line_that_is_sent_again_stands_once(server):
    ann = server.host()
    for kind, text in (("line", "Spiders"), ("line", "Spiders"), ("veil", "Spiders")):
        ann.play("add_boundary", kind=kind, text=text)
    assert [each["kind"] for each in ann.view()["boundaries"]] == ["line", "veil"]


def test_a_personal_link_leads_a_new_device_past_the_lines_and_veils(server):
    ann = server.host()
    ann.play("add_seat", name="Dev")
    ann.play("add_boundary", kind="veil", text="Spiders")
    dev, key = server.client(), ann.link("Dev").partition("#")[2]
    page = dev.get(dev.ok("/api/keys", key=key)["page"]).text
    assert "Spiders" in page
    assert "Go to the table" in page
    assert dev.ok("/api/keys", key=key)["page"].endswith("/table")


def test_a_links_preview_has_a_title_and_a_picture_that_anyone_can_fetch(server):
    chat_app = server.client()
    preview = dict(re.findall(r'property="og:(\w+)" content="(.+)"', chat_app.get("/join").text))
    assert "seat for you" in preview["title"]
    assert preview["image"].startswith(server.url)
    assert chat_app.get(preview["image"]).headers["content-type"] == "image/png"
