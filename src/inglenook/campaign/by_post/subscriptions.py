"""Which devices want a notice by Web Push, and of what."""

import re
from collections.abc import Iterator
from typing import ClassVar, Literal

from inglenook.campaign.records import Seat
from inglenook.campaign.seats.devices import Device, Subscription
from inglenook.campaign.state import CampaignState, Change, SharedCommand
from inglenook.core.context import Context
from inglenook.core.refusal import Refusal

# A subscription names where the server is to post, so any other host would make it a proxy.
_KNOWN_SERVICE = re.compile(
    r"https://("
    r"(fcm|android)\.googleapis\.com"
    r"|jmt17\.google\.com(?=/fcm/send/)"
    r"|updates\.push\.services\.mozilla\.com"
    r"|([a-z0-9-]+\.)+push\.apple\.com"
    r"|([a-z0-9-]+\.)+notify\.windows\.com"
    r")/[!-~]+"
)


def subscribers(state: CampaignState) -> list[Device]:
    seats = state.records.of(Seat)
    devices = state.records.of(Device).values()
    return [device for device in devices if device.push and not seats[device.seat].retired]


class Subscribe(SharedCommand):
    """Have notices sent to this device by Web Push, or stop them."""

    type: Literal["subscribe"] = "subscribe"
    subscription: Subscription | None = None
    """Leave it out to stop them."""

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        device = state.records.of(Device).get(context.device)
        if self.subscription and device is None:
            raise Refusal("no_such_device", "Notices go to a device, and this is none.")
        if self.subscription and not _KNOWN_SERVICE.fullmatch(self.subscription.endpoint):
            message = "Notices go only by the push services of Chrome, Edge, Firefox and Safari."
            raise Refusal("unknown_push_service", message, "subscription.endpoint")
        if device:
            yield device.model_copy(update={"push": self.subscription})


class DropSubscription(SharedCommand):
    """Given by the server for one that its service says has gone. Never taken from a client."""

    needs_seat: ClassVar[bool] = False

    type: str = "drop_subscription"
    endpoint: str

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        for device in state.records.of(Device).values():
            if device.push and device.push.endpoint == self.endpoint:
                yield device.model_copy(update={"push": None})
