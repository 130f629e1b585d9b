"""How a device comes into a seat, and who vouches for it. The journal tells of each admission."""

from collections.abc import Iterator
from typing import ClassVar, Literal

from inglenook.campaign.records import Removal, Seat
from inglenook.campaign.seats.devices import Device, known_device, must_vouch_for, vouches_for
from inglenook.campaign.seats.roles import new_seat
from inglenook.campaign.sessions import AttendanceMarked
from inglenook.campaign.state import CampaignState, Change, SharedCommand
from inglenook.core import limits
from inglenook.core.context import Context
from inglenook.core.events import Line
from inglenook.core.fields import Id, Name
from inglenook.core.refusal import Forbidden, Refusal

Way = Literal["link", "passphrase", "owner", "import"]
"""What a device has shown that opens a seat with nobody's say."""

_WAYS: dict[Way, str] = {
    "link": "by their personal link",
    "passphrase": "by their passphrase",
    "owner": "by the owner link",
    "import": "by importing the campaign",
}
_CODE_LENGTH = 4


def _alike(device: Device, state: CampaignState, but: str = "") -> list[Device]:
    standing = (device.seat, device.admitted, device.confirmed)
    others = (d for d in state.records.of(Device).values() if d.id not in (device.id, but))
    return [d for d in others if (d.seat, d.admitted, d.confirmed) == standing]


def _room_for(device: Device, state: CampaignState, but: str = "") -> Iterator[Change]:
    """Cookies are lost as addresses change, so a seat's oldest devices make way for new ones.

    An unconfirmed device never pushes out a confirmed one.
    """
    alike = _alike(device, state, but)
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
    leaves: str = ""
    """The record that this device had until now."""

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        device = self.device
        if self.leaves != device.id and self.leaves in state.records.of(Device):
            yield Removal("device", self.leaves)
        if self.new_name:
            yield Line(text=f"{self.new_name} takes a new seat.")
            yield from new_seat(Seat(id=device.seat, name=self.new_name), context)
        elif device.seat:
            player = context.seated(device.seat)
            if self.way:
                yield Line(text=f"{player.name} comes in {_WAYS[self.way]} ({device.label}).")
            if self.way == "import" and not player.host:
                yield state.records.of(Seat)[player.id].model_copy(update={"host": True})
        if device.is_knocking:
            yield self._knock(state, context)
        else:
            yield from _room_for(device, state, self.leaves)

    def _knock(self, state: CampaignState, context: Context) -> Device:
        """No knock makes way for another, and no two show one code."""
        device = self.device.model_copy(update={"confirmed": False})
        if len(_alike(device, state, self.leaves)) >= limits.KNOCKS_PER_SEAT:
            message = f"{limits.KNOCKS_PER_SEAT} devices are knocking for that seat already."
            raise Refusal("too_many_knocks", f"{message} Ask the table to answer them first.")
        taken = {other.code for other in state.records.of(Device).values()}
        codes = (id[-_CODE_LENGTH:].upper() for id in iter(context.new_id, None))
        return device.model_copy(update={"code": next(c for c in codes if c not in taken)})


def may_admit(seat: str, context: Context) -> bool:
    """Anyone seated can let a player in. A host's or a GM's seat takes someone who can vouch."""
    player = context.player(seat)
    if context.actor not in context.players:
        return False
    return vouches_for(seat, context) or not (player.host or player.gm)


class AnswerKnock(SharedCommand):
    """Let a returning player in, or turn the device away.

    It is confirmed too if you are a host, or on a confirmed device of that seat.
    """

    type: Literal["answer_knock"] = "answer_knock"
    device: Id
    admit: bool = True

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        device = state.records.of(Device).get(self.device)
        if device is None or not device.is_knocking:
            raise Refusal("nobody_knocking", "Nobody is waiting at the door any more.")
        player = context.seated(device.seat)
        if not may_admit(player.id, context):
            raise Forbidden("not_host", "Only a host can let someone into a host's or GM's seat.")
        if not self.admit:
            yield Removal.of(device)
            return
        confirmed = vouches_for(player.id, context)
        standing = {"admitted": True, "confirmed": confirmed}
        yield from _room_for(device.model_copy(update=standing), state)
        how = "" if confirmed else ", which is not confirmed yet"
        yield Line(text=f"{player.name} is let in on a new device ({device.label}){how}.")
        if context.in_session and not player.present:
            yield AttendanceMarked(seat=player.id, present=True)


class ConfirmDevice(SharedCommand):
    """Open a seat's secrets to a device. For hosts, and for that seat's confirmed devices."""

    type: Literal["confirm_device"] = "confirm_device"
    device: Id

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        device = known_device(self.device, state)
        must_vouch_for(device.seat, context)
        if device.confirmed or not device.admitted:
            raise Refusal("nothing_to_confirm", "That device is not waiting to be confirmed.")
        yield from _room_for(device.model_copy(update={"confirmed": True}), state)
        yield Line(
            text=f"{context.player(device.seat).name}’s device ({device.label}) is confirmed."
        )
