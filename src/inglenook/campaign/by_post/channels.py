"""A campaign's Discord channels: one that a webhook tells, and one that the bot plays in."""

import re
from collections.abc import Iterator
from typing import ClassVar, Literal

from pydantic import Field

from inglenook.campaign.records import Record, Removal
from inglenook.campaign.state import CampaignState, Change, SharedCommand
from inglenook.core.context import Context
from inglenook.core.events import Line
from inglenook.core.fields import Id, Text
from inglenook.core.refusal import Refusal

_ADDRESS = re.compile(
    r"https://(?:(?:canary|ptb|www)\.)?discord(?:app)?\.com/api(?:/v\d+)?"
    r"/webhooks/(?P<number>\d{1,20})/(?P<token>[\w-]{1,200})/?"
    r"(?:\?(?:wait=\w+&?)?(?:thread_id=(?P<thread>\d{1,20}))?(?:&wait=\w+)?)?",
    re.ASCII | re.IGNORECASE,
)


class Webhook(Record):
    """A secret. Only the parts of its address are kept, so nothing pasted can choose the host."""

    exported: ClassVar[bool] = False

    type: Literal["webhook"] = "webhook"
    number: str
    token: str = Field(repr=False)
    thread: str = ""


def webhook_of(state: CampaignState) -> Webhook | None:
    return next(iter(state.records.of(Webhook).values()), None)


class ConnectWebhook(SharedCommand):
    """Tell the story to a Discord channel, in place of any other. For hosts."""

    type: Literal["connect_webhook"] = "connect_webhook"
    address: Text = Field(repr=False)
    """As Discord's Copy Webhook URL gives it. Add `?thread_id=ID` for a thread."""

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        context.must_host()
        found = _ADDRESS.fullmatch(self.address)
        if found is None:
            message = (
                "That is not a Discord webhook’s address, which starts "
                "https://discord.com/api/webhooks/. In Discord, choose Copy Webhook URL."
            )
            raise Refusal("not_a_webhook", message, "address")
        yield from map(Removal.of, state.records.of(Webhook).values())
        yield Webhook(id=context.new_id(), **found.groupdict(""))
        yield Line(text="From now on the story also goes to a Discord channel.")


class DisconnectWebhook(SharedCommand):
    """Stop telling the story to the Discord channel, and forget its address. For hosts."""

    type: Literal["disconnect_webhook"] = "disconnect_webhook"

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        context.must_host()
        if webhook := webhook_of(state):
            yield Removal.of(webhook)
            yield Line(text="The story no longer goes to a Discord channel.")


class BotChannel(Record):
    """Its id is the channel's, in Discord."""

    exported: ClassVar[bool] = False

    type: Literal["bot_channel"] = "bot_channel"


def bot_channel_of(state: CampaignState) -> BotChannel | None:
    return next(iter(state.records.of(BotChannel).values()), None)


class BindChannel(SharedCommand):
    """Given by the bot, for a host who is in that channel. Never taken from a client."""

    needs_seat: ClassVar[bool] = False

    type: str = "bind_channel"
    channel: Id

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        context.must_host()
        yield from map(Removal.of, state.records.of(BotChannel).values())
        yield BotChannel(id=self.channel)
        yield Line(text="From now on the table can also be played in a Discord channel.")


class ReleaseChannel(SharedCommand):
    """Stop playing in the bot's Discord channel. For hosts."""

    type: Literal["release_channel"] = "release_channel"

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        context.must_host()
        if channel := bot_channel_of(state):
            yield Removal.of(channel)
            yield Line(text="The table is no longer played in a Discord channel.")


class DropChannel(SharedCommand):
    """Given by the server for either kind that Discord says has gone. Never taken from a client."""

    needs_seat: ClassVar[bool] = False

    type: str = "drop_channel"
    channel: Id

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        for channel in (webhook_of(state), bot_channel_of(state)):
            if channel and channel.id == self.channel:
                yield Removal.of(channel)
