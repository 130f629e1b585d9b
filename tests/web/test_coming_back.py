"""What a host and their friends are told about getting in, and back in."""

from tests.support.joining import knock, seat_of


def set_passphrase(player):
    player.ok(f"/api/campaigns/{player.campaign}/passphrase", passphrase="eels in the ford")


def test_the_invite_screen_says_who_has_a_seat(server):
    host = server.host()
    assert "Nobody else has a seat yet." in host.screen("invite").text
    server.join(host, "Ben"), server.join(host, "Cho")
    assert "Seated so far: Ben and Cho." in host.screen("invite").text


def test_a_passphrase_is_suggested_after_the_first_session_until_one_is_set(server):
    host = server.host()
    ben = server.join(host, "Ben")
    assert "Set a passphrase" not in ben.screen("table").text
    host.play("start_session", present=[seat_of(host), seat_of(ben)])
    host.play("end_session")
    assert "Set a passphrase" in ben.screen("table").text
    set_passphrase(ben)
    assert "Set a passphrase" not in ben.screen("table").text


def test_one_players_passphrase_is_not_in_the_way_of_the_others(server):
    host = server.host()
    ben, cho = server.join(host, "Ben"), server.join(host, "Cho")
    set_passphrase(ben)
    page = server.client().enter(host.link()).screen("invitation").text
    assert page.index("Played before?") < page.index("Have a passphrase?")
    chos, bens = (
        knock(server, host, seat_of(each)).screen("invitation").text for each in (cho, ben)
    )
    assert "Have a passphrase?" not in chos
    assert "set a passphrase" in chos
    assert bens.index("Have a passphrase?") < bens.index("Played before?")
