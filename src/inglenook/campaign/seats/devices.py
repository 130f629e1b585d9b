"""Which devices sit in which seats, and which generation of each link still opens."""

from collections.abc import Iterator
from datetime import date, datetime, timedelta
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from inglenook.campaign.bin import emptied
from inglenook.campaign.records import Record, Removal, Seat
from inglenook.campaign.state import CampaignState, Change, SharedCommand
from inglenook.core import limits
from inglenook.core.context import Context
from inglenook.core.fields import Id, Model, Several
from inglenook.core.refusal import Refusal

INVITE = "invite"
DISPLAY = "display"

Occasion = Literal["move", "mention", "knock", "session"]


class Subscription(Model):
    """What a browser's `PushManager` gives, and what its player wants to hear of."""

    endpoint: Annotated[str, Field(pattern=r"^[!-~]+$", max_length=2_000, repr=False)]
    p256dh: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{87}=?$")]
    auth: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{22}(==)?$", repr=False)]
    origin: Annotated[str, Field(pattern=r"^https?://[!-~]+$", max_length=300)]
    """The table's own address, which a push service is given as the sender's."""
    occasions: Several[Occasion] = ("move", "mention", "knock", "session")


def _unconfirmed_must_knock(data: dict[str, Any], version: int) -> dict[str, Any]:
    """Version 1 let any player admit a device, which then stood unconfirmed."""
    return data if data.pop("confirmed", True) else {**data, "admitted": False, "push": None}


class Device(Record):
    """A browser's id is the hash of its cookie. Its seat never changes: a move makes another."""

    exported: ClassVar[bool] = False
    version = 2
    upgrade = _unconfirmed_must_knock

    type: Literal["device"] = "device"
    seat: str
    """Empty for a display, and for an importer who has yet to choose."""
    label: str
    admitted: bool = True
    knocked: datetime | None = None
    code: str = ""
    """What tells its knock from another's. It stands on its own screen too."""
    first_used: date | None = None
    last_used: date | None = None
    push: Subscription | None = None
    owner: str = ""
    """The hash of its owner's cookie, if it has opened the owner link."""

    @property
    def is_display(self) -> bool:
        return self.admitted and not self.seat

    @property
    def is_knocking(self) -> bool:
        return not self.admitted and bool(self.seat)

    @property
    def is_choosing(self) -> bool:
        return not self.admitted and not self.seat


class FormerOwner(Record):
    """Its id is a signed-out device's `owner`, which the store then revokes for every campaign."""

    exported: ClassVar[bool] = False

    type: Literal["former_owner"] = "former_owner"


class Link(Record):
    """Its id is `INVITE`, `DISPLAY` or a seat's. A link never replaced has no record."""

    exported: ClassVar[bool] = False

    type: Literal["link"] = "link"
    generation: int


def generation_of(link: str, state: CampaignState) -> int:
    record = state.records.of(Link).get(link)
    return record.generation if record else 0


def is_let_in(device: Device, state: CampaignState) -> bool:
    """As a display, or into a seat that has not been retired."""
    seats = state.records.of(Seat)
    return device.is_display or (device.admitted and not seats[device.seat].retired)


def waiting_knocks(state: CampaignState, now: datetime) -> dict[str, Device]:
    """Those that can still be answered."""
    seats, longest = state.records.of(Seat), timedelta(hours=limits.KNOCK_HOURS)
    return {
        id: device
        for id, device in state.records.of(Device).items()
        if device.is_knocking
        and not seats[device.seat].retired
        and now - (device.knocked or now) < longest
    }


def without_old_knocks(state: CampaignState, now: datetime) -> Iterator[Change]:
    """One that an upgrade made has no time, so its wait begins here."""
    waiting = waiting_knocks(state, now)
    for device in state.records.of(Device).values():
        if device.is_knocking and device.id not in waiting:
            yield Removal.of(device)
        elif device.is_knocking and not device.knocked:
            yield device.model_copy(update={"knocked": now})


def vouches_for(seat: str, context: Context) -> bool:
    """A host answers for any seat's devices and keys, and a player for their own."""
    return context.is_host or (bool(seat) and seat == context.actor)


def must_vouch_for(seat: str, context: Context) -> None:
    if not vouches_for(seat, context):
        context.must_host()


def known_device(id: str, state: CampaignState) -> Device:
    if id not in state.records.of(Device):
        raise Refusal("no_such_device", "That device is already gone.")
    return state.records.of(Device)[id]


def replaced(link: str, state: CampaignState, context: Context) -> Iterator[Change]:
    """Whoever is knocking came by the old invite, and goes with it."""
    must_vouch_for(link, context)
    if link not in (INVITE, DISPLAY):
        context.player(link)
    yield Link(id=link, generation=generation_of(link, state) + 1)
    if link == INVITE:
        yield from (Removal.of(d) for d in state.records.of(Device).values() if d.is_knocking)


class NoteUse(SharedCommand):
    """Given by the server for a device's first request of a day. Never taken from a client."""

    needs_seat: ClassVar[bool] = False

    type: str = "note_use"
    device: Id
    day: date
    owner: str = ""

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        device = known_device(self.device, state)
        yield device.model_copy(update={"last_used": self.day, "owner": self.owner or device.owner})
        yield from without_old_knocks(state, context.now)
        yield from emptied(state, context.now)


class RemoveDevice(SharedCommand):
    """Sign out a device of your own, or as a host any. It stops owning the server too."""

    type: Literal["remove_device"] = "remove_device"
    device: Id
    replace_links: Several[Id] = ()
    """The links that would let it back in, as for `replace_link`."""

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        if self.device != context.device:
            device = state.records.of(Device).get(self.device)
            must_vouch_for(device.seat if device else "", context)
        yield Removal.of(gone := known_device(self.device, state))
        if gone.owner:
            yield FormerOwner(id=gone.owner)
        for link in dict.fromkeys(self.replace_links):
            yield from replaced(link, state, context)


class ReplaceLink(SharedCommand):
    """Stop a link from working and make another. Devices already in stay in.

    For hosts, and for a player's own personal link.
    """

    type: Literal["replace_link"] = "replace_link"
    link: Id
    """`invite`, `display` or a seat's id."""

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        yield from replaced(self.link, state, context)
