"""Seats and their roles. Outside undo, so that an undo never hands anyone a GM's secrets."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal
from unicodedata import category

from inglenook.campaign.records import Removal, Seat
from inglenook.campaign.seats.devices import DISPLAY, Device, replaced
from inglenook.campaign.sessions import AttendanceMarked
from inglenook.campaign.state import CampaignState, Change, SharedCommand
from inglenook.campaign.world.notes import link_key
from inglenook.core import limits
from inglenook.core.context import Context, Player
from inglenook.core.fields import Id, Name, Several
from inglenook.core.refusal import Refusal

# What shows as nothing, besides control and format characters: fillers and variation selectors.
_UNSEEN = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0100-\U000e01ef]"
)


def _as_read(name: str) -> str:
    shown = (c for c in _UNSEEN.sub("", name) if c.isspace() or category(c) not in ("Cc", "Cf"))
    return link_key("".join(shown))


def standing_players(state: CampaignState) -> list[Player]:
    return [player for player in state.players().values() if not player.retired]


def namesakes(name: str, players: Iterable[Player]) -> list[Player]:
    """Those whose name reads the same, whatever its case, Unicode form or invisible characters."""
    return [player for player in players if _as_read(player.name) == _as_read(name)]


def new_seat(seat: Seat, context: Context) -> Iterator[Change]:
    """A seat made during a session belongs to someone who has come to play."""
    if len(context.players) >= limits.SEATS:
        raise Refusal("too_many_seats", f"A campaign has at most {limits.SEATS} seats.")
    yield seat
    if context.in_session:
        yield AttendanceMarked(seat=seat.id, present=True)


class AddSeat(SharedCommand):
    """Add a seat for someone without a device."""

    type: Literal["add_seat"] = "add_seat"
    name: Name

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        context.must_run_table()
        yield from new_seat(Seat(id=context.new_id(), name=self.name), context)


class RenameSeat(SharedCommand):
    """Change your name, or as a host anyone's."""

    type: Literal["rename_seat"] = "rename_seat"
    seat: Id
    name: Name

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        if self.seat != context.actor:
            context.must_host()
        seat = state.records.of(Seat)[context.player(self.seat).id]
        yield seat.model_copy(update={"name": self.name})


class SetRoles(SharedCommand):
    """Make a seat a host or a GM, or retire it. What is left out stays as it is. Hosts only."""

    type: Literal["set_roles"] = "set_roles"
    seat: Id
    host: bool | None = None
    gm: bool | None = None
    retired: bool | None = None
    replace_links: Several[Id] = ()
    """The links that a retired player could still use. `display` signs the displays out too."""

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        context.must_host()
        seats = state.records.of(Seat)
        roles = self.model_dump(include={"host", "gm", "retired"}, exclude_none=True)
        seat = seats[context.player(self.seat).id].model_copy(update=roles)
        if not any(s.host and not s.retired for s in {**seats, seat.id: seat}.values()):
            raise Refusal("last_host", "A campaign needs a host. Name another host first.")
        if seat.retired and context.player(seat.id).present:
            raise Refusal("seat_present", f"{seat.name} is present. Mark them absent first.")
        yield seat
        for link in dict.fromkeys(self.replace_links):
            yield from replaced(link, state, context)
        for device in state.records.of(Device).values():
            knocks_in_vain = seat.retired and device.is_knocking and device.seat == seat.id
            if knocks_in_vain or (device.is_display and DISPLAY in self.replace_links):
                yield Removal.of(device)


class RenameCampaign(SharedCommand):
    """Change the campaign's name. Hosts only."""

    type: Literal["rename_campaign"] = "rename_campaign"
    name: Name

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        context.must_host()
        yield state.info.model_copy(update={"name": self.name})
