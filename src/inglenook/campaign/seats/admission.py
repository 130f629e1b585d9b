"""How a device comes into a seat. The journal tells of each admission."""

from collections.abc import Iterator
from typing import ClassVar, Literal

from inglenook.campaign.records import Removal, Seat
from inglenook.campaign.seats.devices import Device, vouches_for, waiting_knocks, without_old_knocks
from inglenook.campaign.seats.roles import maker_of, new_seat
from inglenook.campaign.seats.secrets import has_secrets
from inglenook.campaign.state import CampaignState, Change, SharedCommand
from inglenook.core import limits
from inglenook.core.context import Context
from inglenook.core.events import Line
from inglenook.core.fields import Id, Name
from inglenook.core.refusal import Forbidden, Refusal
from inglenook.core.words import in_a_row

Way = Literal["link", "passphrase", "owner", "import"]
"""What a device has shown that opens a seat with nobody's say."""

_WAYS: dict[Way, str] = {
    "link": "by their personal link",
    "passphrase": "by their passphrase",
    "owner": "by the owner link",
    "import": "by importing the campaign",
}
_CODE_LENGTH = 4


def _room_for(device: Device, state: CampaignState, but: str = "") -> Iterator[Change]:
    """Cookies are lost as addresses change, so a seat's oldest devices make way for new ones."""
    others = (d for d in state.records.of(Device).values() if d.id not in (device.id, but))
    alike = [d for d in others if (d.seat, d.admitted) == (device.seat, device.admitted)]
    yield from map(Removal.of, alike[: max(0, len(alike) + 1 - limits.DEVICES_PER_SEAT)])
    yield device


class Arrival(SharedCommand):
    """Given by the server, as the seat, for a device that has shown a key or is knocking.

    Never taken from a client.
    """

    needs_seat: ClassVar[bool] = False

    type: str = "arrival"
    device: Device
    way: Way | None = None
    """None for a knock, a display, and a seat that is made for this device."""
    new_name: Name | None = None
    unless_taken: bool = True
    leaves: str = ""
    """The record that this device had until now."""

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        device = self.device
        yield from without_old_knocks(state, context.now)
        if self.leaves != device.id and self.leaves in state.records.of(Device):
            yield Removal("device", self.leaves)
        if self.new_name:
            yield from new_seat(device.seat, self.new_name, self.unless_taken, context)
        elif device.seat:
            player = context.seated(device.seat)
            if self.way:
                yield Line(text=f"{player.name} comes in {_WAYS[self.way]} ({device.label}).")
            if self.way == "import" and not player.host:
                yield state.records.of(Seat)[player.id].model_copy(update={"host": True})
            if self.way == "import" and player.id != maker_of(state):
                yield state.info.model_copy(update={"maker": player.id})
        if device.is_knocking:
            yield self._knock(state, context)
        else:
            yield from _room_for(device, state, self.leaves)

    def _knock(self, state: CampaignState, context: Context) -> Device:
        """No knock makes way for another, and no two show one code."""
        waiting = (d for d in waiting_knocks(state, context.now).values() if d.id != self.leaves)
        if sum(other.seat == self.device.seat for other in waiting) >= limits.KNOCKS_PER_SEAT:
            message = f"{limits.KNOCKS_PER_SEAT} devices are knocking for that seat already."
            raise Refusal("too_many_knocks", f"{message} Ask a host to answer them first.")
        taken = {other.code for other in state.records.of(Device).values()}
        codes = (id[-_CODE_LENGTH:].upper() for id in iter(context.new_id, None))
        code = next(code for code in codes if code not in taken)
        return self.device.model_copy(update={"code": code, "knocked": context.now})


def _must_be_trusted_with(seat: str, state: CampaignState, context: Context) -> None:
    """A host could be the one who knocks, so they open only a seat that shows them nothing new."""
    maker, player = context.player(maker_of(state)), context.player(seat)
    opens_secrets = player == maker or player.gm or has_secrets(seat, state)
    if opens_secrets and context.actor not in (seat, maker.id):
        whose = in_a_row(dict.fromkeys((player.name, maker.name)), "or")
        message = f"That seat opens secrets, so only {whose} can let a device into it."
        raise Forbidden("seat_has_secrets", f"{message} The server’s owner can send its link.")


class AnswerKnock(SharedCommand):
    """Let a returning player in, or turn the device away. For hosts, and that seat's devices.

    Of the hosts, only the campaign's maker opens their own seat, a GM's or one with secrets.
    """

    type: Literal["answer_knock"] = "answer_knock"
    device: Id
    admit: bool = True

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        device = waiting_knocks(state, context.now).get(self.device)
        if device is None:
            raise Refusal("nobody_knocking", "That knock has been answered, or has expired.")
        name = context.player(device.seat).name
        if not vouches_for(device.seat, context):
            raise Forbidden("not_host", f"Only a host, or a device of {name}’s, can answer that.")
        if not self.admit:
            yield Removal.of(device)
            return
        _must_be_trusted_with(device.seat, state, context)
        yield from _room_for(device.model_copy(update={"admitted": True}), state)
        yield Line(text=f"{name} is let in on a new device ({device.label}).")
