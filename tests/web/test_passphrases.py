import hashlib

import pytest

from inglenook.campaign.seats.passphrases import Passphrase
from inglenook.core import limits
from tests.support.joining import code, seat_of, told

WORDS = "café by the ford"


@pytest.fixture
def table(server):
    ann = server.host()
    ben = server.join(ann, "Ben")
    ben.ok(f"/api/campaigns/{ben.campaign}/passphrase", passphrase=WORDS)
    return ann, ben


def show(device, seat, words, **options):
    body = {"seat": seat, "passphrase": words}
    return device.post(f"/api/campaigns/{device.campaign}/returns", json=body, **options)


def test_the_invite_and_the_passphrase_open_the_seat(server, table):
    ann, ben = table
    phone, seat = server.client(), seat_of(ben)
    phone.campaign = ann.campaign
    assert code(show(phone, seat, WORDS)) == (403, "stranger")
    phone.enter(ann.link())
    assert code(show(phone, seat, "café by the mill")) == (403, "wrong_passphrase")
    assert code(show(phone, seat_of(ann), WORDS)) == (422, "no_passphrase")
    show(phone, seat, "cafe\u0301 by the ford ").raise_for_status()
    assert phone.view()["me"] == ben.view()["me"]
    assert told(ann)[0] == "Ben comes in by their passphrase (Unknown device)."


def test_a_short_one_is_refused(table):
    _, ben = table
    short = ben.post(f"/api/campaigns/{ben.campaign}/passphrase", json={"passphrase": "short   "})
    assert code(short) == (422, "short_passphrase")


def test_only_its_scrypt_digest_is_kept_and_that_never_leaves(server, table, tmp_path):
    ann, _ = table
    [kept] = server.site.tables.open(ann.campaign).live.state.records.of(Passphrase).values()
    digest = hashlib.scrypt(WORDS.encode(), salt=kept.salt.encode(), n=16384, r=8, p=5)
    assert kept.digest == digest.hex()
    assert not any(b"by the ford" in file.read_bytes() for file in tmp_path.glob("inglenook.db*"))
    for part in ("export", "view"):
        sent = ann.get(f"/api/campaigns/{ann.campaign}/{part}").raise_for_status().text
        assert kept.digest not in sent
        assert kept.salt not in sent


def test_a_host_clears_it_and_another_player_cannot(server, table):
    ann, ben = table
    cho, seat = server.join(ann, "Cho"), seat_of(ben)
    assert code(cho.attempt("clear_passphrase", seat=seat)) == (403, "not_host")
    ann.play("clear_passphrase", seat=seat)
    assert code(show(server.client().enter(ann.link()), seat, WORDS)) == (422, "no_passphrase")


@pytest.mark.sweep
def test_guesses_are_limited_by_address_and_by_seat(server, table):
    ann, ben = table
    guest = server.client().enter(ann.link())

    def guess(seat, address):
        return code(show(guest, seat, "a guess", headers={"x-forwarded-for": address}))[1]

    # Ann has no passphrase, so these are counted without waiting for scrypt.
    seat, most = seat_of(ann), limits.GUESSES_PER_ADDRESS_PER_HOUR
    assert {guess(seat, "192.0.2.1") for _ in range(most)} == {"no_passphrase"}
    assert guess(seat_of(ben), "192.0.2.1") == "too_often"
    for other in range(limits.GUESSES_PER_SEAT_PER_HOUR - most):
        assert guess(seat, f"192.0.2.{10 + other}") == "no_passphrase"
    assert guess(seat, "192.0.2.200") == "too_often"
    assert guess(seat_of(ben), "192.0.2.200") == "wrong_passphrase"
