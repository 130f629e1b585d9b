"""Seats and their roles. Outside undo, so that an undo never hands anyone a GM's secrets."""

import re
from collections.abc import Iterable, Iterator
from itertools import count
from typing import Literal
from unicodedata import category

from inglenook.campaign.records import Removal, Seat
from inglenook.campaign.seats.devices import DISPLAY, Device, replaced
from inglenook.campaign.sessions import AttendanceMarked
from inglenook.campaign.state import CampaignState, Change, SharedCommand
from inglenook.campaign.world.notes import link_key
from inglenook.core import limits
from inglenook.core.context import Context, Player
from inglenook.core.events import Line
from inglenook.core.fields import Id, Name, Several
from inglenook.core.refusal import Refusal

# What shows as nothing, besides control and format characters: fillers and variation selectors.
_UNSEEN = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0100-\U000e01ef]"
)
_DEEDS = {
    "host": ("names {} a host", "ends {}’s time as a host"),
    "gm": ("names {} a GM", "ends {}’s time as a GM"),
    "retired": ("removes {} from the table", "gives {} their seat back"),
}


def _as_read(name: str) -> str:
    shown = (c for c in _UNSEEN.sub("", name) if c.isspace() or category(c) not in ("Cc", "Cf"))
    return link_key("".join(shown))


def standing_players(state: CampaignState) -> list[Player]:
    return [player for player in state.players().values() if not player.retired]


def maker_of(state: CampaignState) -> str:
    """The seat of whoever made the campaign, or imported it."""
    return state.info.maker or next(iter(state.records.of(Seat)))


def namesakes(name: str, players: Iterable[Player]) -> list[Player]:
    """Those whose name reads the same, whatever its case, Unicode form or invisible characters."""
    return [player for player in players if _as_read(player.name) == _as_read(name)]


def _must_be_free(name: str, players: Iterable[Player]) -> None:
    for other in namesakes(name, players):
        seat = "a seat, though removed" if other.retired else "a seat"
        message = f"{other.name} already has {seat}. Choose a name that tells the two apart."
        raise Refusal("name_taken", message, "name")


def new_seat(id: str, name: str, unless_taken: bool, context: Context) -> Iterator[Change]:
    """A name that is taken is refused, or else numbered.

    During a session the seat's player has come to play. The journal then says only that,
    since it is all that an undo takes back.
    """
    players = context.players.values()
    if len(players) >= limits.SEATS:
        raise Refusal("too_many_seats", f"A campaign has at most {limits.SEATS} seats.")
    if unless_taken:
        _must_be_free(name, players)
    elif namesakes(name, players):
        taken = {_as_read(player.name) for player in players}
        numbered = (f"{name[: limits.NAME_LENGTH - 4]} {number}" for number in count(2))
        name = next(each for each in numbered if _as_read(each) not in taken)
    yield Seat(id=id, name=name)
    if context.in_session:
        yield AttendanceMarked(seat=id, present=True)
    elif id == context.actor:
        yield Line(text=f"{name} takes a new seat.")


class AddSeat(SharedCommand):
    """Add a seat for someone without a device."""

    type: Literal["add_seat"] = "add_seat"
    name: Name
    unless_taken: bool = False
    """Be refused if a seat has that name. By default the new one is numbered: "Ann 2"."""

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        context.must_run_table()
        yield from new_seat(context.new_id(), self.name, self.unless_taken, context)


class RenameSeat(SharedCommand):
    """Change your name, or as a host anyone's, to one that no other seat has."""

    type: Literal["rename_seat"] = "rename_seat"
    seat: Id
    name: Name

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        if self.seat != context.actor:
            context.must_host()
        seat = state.records.of(Seat)[context.player(self.seat).id]
        _must_be_free(self.name, (p for p in context.players.values() if p.id != seat.id))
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
        roles = self.model_dump(include=set(_DEEDS), exclude_none=True)
        seat = seats[context.player(self.seat).id].model_copy(update=roles)
        if not any(s.host and not s.retired for s in {**seats, seat.id: seat}.values()):
            raise Refusal("last_host", "A campaign needs a host. Name another host first.")
        if seat.retired and context.present == [context.player(seat.id)]:
            raise Refusal("last_present", "Nobody would be left. End the session first.")
        yield seat
        for role, (given, taken) in _DEEDS.items():
            if len(seats) > 1 and getattr(seat, role) != getattr(seats[seat.id], role):
                deed = (given if getattr(seat, role) else taken).format(seat.name)
                yield Line(text=f"{seats[context.actor].name} {deed}.")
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
        yield state.info.model_copy(update={"name": self.name, "unnamed": False})
