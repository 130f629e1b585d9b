"""The carriers that every server has. Each loads its libraries with its first message."""

from typing import Any

from inglenook.delivery.courier import Carrier, Delivery
from inglenook.store.campaigns import Store


def carriers(store: Store, push_secret: str) -> dict[str, Carrier]:
    def webhook(delivery: Delivery) -> Any:
        from inglenook.delivery.webhook import carry

        return carry(store, delivery)

    def push(delivery: Delivery) -> Any:
        from inglenook.delivery.push import carry
        from inglenook.delivery.push_keys import ServerKey

        return carry(store, ServerKey(push_secret), delivery)

    return {"webhook": webhook, "push": push}
