"""Who has pressed what, and where they sit. A member of Discord is one more device of a seat."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import Any, Literal, NamedTuple

from inglenook.campaign.by_post.channels import BotChannel
from inglenook.campaign.seats.devices import Device
from inglenook.campaign.state import CampaignState
from inglenook.campaign.view.briefing import Briefing
from inglenook.campaign.view.table_view import TableView
from inglenook.core.context import Context
from inglenook.plugins import briefing_of
from inglenook.store.records import campaign_holding
from inglenook.table.outbox.discord_text import digest
from inglenook.table.table import Table
from inglenook.table.tables import Tables

DEVICE_PREFIX = "discord"

Entries = Mapping[str, str | list[str]]
"""What a form holds, by field: the words typed, or the values of the options chosen."""


class BotStatus(NamedTuple):
    state: Literal["missing", "off", "connecting", "online", "unreachable", "refused"]
    name: str = ""
    invitation: str = ""
    """The address at which the bot is added to a Discord server."""
    servers: tuple[str, ...] = ()


@dataclass(frozen=True)
class Services:
    """What the bot has of the server that it runs in."""

    tables: Tables
    opened_by: Callable[[str], tuple[Table, str]]
    """The table and the link that a key opens."""
    count_guess: Callable[[str, str], None]
    """Of a passphrase, by whom and at which seat. It refuses too many."""
    drafts: dict[str, tuple[str, Entries]] = field(default_factory=dict)
    """Each device's unfinished form: its move's id, and what it holds."""
    sent: Counter[str] = field(default_factory=Counter)
    """How many moves each device has made."""
    shut_out: set[str] = field(default_factory=set)
    """The channels in which the bot last lacked a permission."""
    _campaigns: dict[str, str] = field(default_factory=dict)

    @property
    def today(self) -> date:
        return self.tables.chance.now().astimezone().date()

    def table_in(self, channel: str) -> Table | None:
        known = self.tables.held(self._campaigns.get(channel, ""))
        if known and channel in known.live.state.records.of(BotChannel) and not known.deleted:
            return self.tables.open(known.id)
        campaign = campaign_holding(self.tables.store.database, BotChannel(id=channel))
        if campaign is None:
            return None
        self._campaigns[channel] = campaign
        return self.tables.open(campaign)


@dataclass(frozen=True)
class Press:
    """A command, a button, a choice from a menu, or a form."""

    member: int
    handle: str
    """The member's name in all of Discord, which nobody else can have."""
    nickname: str
    channel: str
    address: str
    entries: Entries = field(default_factory=dict)
    by_owner: bool = False
    """The bot is this member's, so the server is too."""
    lacking: tuple[str, ...] = ()
    """The permissions that the bot needs in this channel, and does not have."""

    def typed(self, name: str) -> str:
        return str(self.entries.get(name, "")).strip()


def members_of(state: CampaignState) -> dict[int, Device]:
    """A member's device gets a new id whenever they move, so a knock names just one seat."""
    parts = ((device.id.split("-"), device) for device in state.records.of(Device).values())
    return {int(id[1]): device for id, device in parts if id[0] == DEVICE_PREFIX}


def stamp_of(table: Table) -> str:
    """Tells a second press of one button from the same move made again later."""
    return digest([entry.id for entry in table.live.recent[-1:]])


@dataclass(frozen=True)
class Visit:
    """A press by someone with a seat. All that they are shown comes from its view."""

    services: Services
    press: Press
    table: Table
    device: Device
    public: bool = False
    """It holds none of the seat's secrets."""

    @cached_property
    def view(self) -> TableView:
        if self.public:
            return TableView(self.table.live, self.viewer, self.table.view(""))
        return self.table.view(self.device.seat, self.device.id)

    @cached_property
    def viewer(self) -> Context:
        return self.table.viewer(self.device.seat, self.device.id)._replace(public=self.public)

    @cached_property
    def briefing(self) -> Briefing[Any]:
        state = self.table.live.state
        return briefing_of(state.game.id)(state, self.viewer)
