"""Random knocks, admissions, links, roles, sign-outs and restores, against a model.

The model knows only what each device's user asked for and who let it in.
"""

from dataclasses import dataclass
from random import Random

import pytest

from inglenook.campaign.seats.devices import generation_of
from inglenook.store.backups import back_up
from inglenook.store.restoring import restore
from inglenook.web.cookies import hashed
from tests.support.joining import book_of_secrets

pytestmark = pytest.mark.sweep

DEVICES = 6
STEPS = 100


@dataclass(frozen=True)
class Standing:
    seat: str
    admitted: bool = True


class Model:
    def __init__(self, server, folder, seed):
        book, self.note = book_of_secrets()
        self.server, self.folder, self.random = server, folder, Random(seed)
        self.id = server.adopt(book)
        self.api = f"/api/campaigns/{self.id}"
        self.names = {book.seat(name): name for name in ("Hana", "Gwen", "Ann", "Ben")}
        self.hosts, self.backups, self.seen = {book.seat("Hana")}, [], set()
        self.standing = {}
        self.devices = [server.client() for _ in range(DEVICES)]
        self.owner = self.devices[0].enter(server.owner_link)
        for device in self.devices:
            device.campaign = self.id
        for device, seat in zip(self.devices, self.names, strict=False):
            self.open_link(device, seat)

    def cookie(self, device):
        return device.cookies.get(f"inglenook_device_{self.id}")

    def of(self, device):
        return self.standing.get(self.cookie(device))

    def show(self, device, link, **options):
        generation = generation_of(link, self.server.site.tables.open(self.id).live.state)
        key = self.server.site.keys.sign(self.id, link, generation=generation)
        return device.post("/api/keys", json={"key": key, **options})

    def asks(self, device, request, standing):
        before = self.cookie(device)
        if request().is_success:
            self.standing.pop(before, None)
            self.standing[self.cookie(device)] = standing

    def any_seat(self):
        return self.random.choice(list(self.names))

    def open_link(self, device, seat):
        self.asks(device, lambda: self.show(device, seat), Standing(seat))

    def agree_to_a_link(self, device):
        self.open_link(device, self.any_seat())

    def stumble_on_a_link(self, device):
        seat, was = self.any_seat(), self.of(device)
        moves = was and was.admitted and was.seat != seat
        self.asks(
            device,
            lambda: self.show(device, seat, keep_seat=True),
            was if moves else Standing(seat),
        )
        if self.of(device).admitted:
            self.show(device, self.random.choice(["display", "invite"]))

    def choose_as_owner(self, device):
        seat = self.any_seat()
        self.asks(
            device, lambda: device.post(f"{self.api}/seat", json={"seat": seat}), Standing(seat)
        )
        assert device is self.owner or device.get(f"/c/{self.id}/seat").status_code == 403

    def knock(self, device):
        seat = self.random.choice(
            [self.any_seat(), *(s for s in self.names if s not in self.hosts)]
        )
        self.show(device, "invite")
        waiting = Standing(seat, admitted=False)
        self.asks(device, lambda: device.post(f"{self.api}/knocks", json={"seat": seat}), waiting)
        if self.random.random() < 0.8:
            self.answer(device)

    def vouches(self, device, seat):
        me = self.of(device)
        return bool(me and me.admitted and (me.seat == seat or me.seat in self.hosts))

    def first_who_may(self, type, other, **fields):
        """Devices try it in a random order, until the table lets one."""
        id = hashed(self.cookie(other) or "none")
        order = self.random.sample(self.devices, DEVICES)
        for device in order:
            if device.attempt(type, device=id, **fields).is_success:
                self.seen.add(type)
                return device
        return None

    def answer(self, other):
        admit = self.random.random() < 0.85
        if device := self.first_who_may("answer_knock", other, admit=admit):
            seat = self.standing.pop(self.cookie(other)).seat
            assert self.vouches(device, seat)
            if admit:
                # Every seat here holds secrets.
                assert self.of(device).seat == seat or self.names[self.of(device).seat] == "Hana"
                self.standing[self.cookie(other)] = Standing(seat)

    def sign_out(self, other):
        if device := self.first_who_may("remove_device", other):
            assert other is device or self.vouches(device, self.of(other).seat)
            del self.standing[self.cookie(other)]

    def change_roles(self, other):
        seat = self.of(other).seat if self.of(other) else self.any_seat()
        host, gm = self.random.random() < 0.2, self.random.random() < 0.2
        if not any(self.vouches(device, None) for device in self.devices):
            self.open_link(self.owner, min(self.hosts))
        for device in self.devices:
            if device.attempt("set_roles", seat=seat, host=host, gm=gm).is_success:
                assert self.vouches(device, None)
                self.hosts = self.hosts | {seat} if host else self.hosts - {seat}
                self.seen.add("set_roles")
                return

    def replace_invite(self, device):
        if device.attempt("replace_link", link="invite").is_success:
            self.standing = {key: s for key, s in self.standing.items() if s.admitted}

    def back_up_or_restore(self, _):
        tables = self.server.site.tables
        if not self.backups or self.random.random() < 0.4:
            back_up(tables.store.database, file := self.folder / f"{len(self.backups)}.db")
            self.backups.append(file)
        else:
            # It leaves every device and role as it is.
            restore(tables.store, self.random.choice(self.backups))
            self.seen.add("restore")

    def step(self):
        steps = [self.agree_to_a_link, self.stumble_on_a_link, self.choose_as_owner, self.answer]
        steps += [self.sign_out, self.replace_invite, self.back_up_or_restore]
        steps += [self.change_roles] + [self.knock] * 3
        self.random.choice(steps)(self.random.choice(self.devices))

    def check(self, device):
        standing, view = self.of(device), device.get(f"{self.api}/view")
        seat = view.json()["me"]["id"] if view.is_success else None
        assert seat == (standing.seat if standing and standing.admitted else None)
        if seat:
            assert (
                f"SECRET of {self.names[seat]}"
                in device.get(f"{self.api}/chronicle/notes/{self.note}").text
            )


def test_no_device_changes_seat_unasked(server, tmp_path):
    model = Model(server, tmp_path, seed=1)
    for _ in range(STEPS):
        model.step()
        for device in model.devices:
            model.check(device)
    played = {"answer_knock", "remove_device", "set_roles", "restore"}
    assert model.seen >= played
