"""What belongs to its author, who may share it with a GM. Being a host opens none of it."""

from collections.abc import Iterable
from typing import Annotated, TypeVar

from pydantic import Field

from inglenook.campaign.records import Record
from inglenook.campaign.state import CampaignState
from inglenook.core.context import Context
from inglenook.core.fields import Id, Several
from inglenook.core.refusal import Refusal

Share = Annotated[Several[Id], Field(description="The seats of the GMs who may read it too.")]


class Secret(Record):
    author: Id
    shared_with: Several[Id] = ()


S = TypeVar("S", bound=Secret)


def secrets_of(viewer: Context, kind: type[S], state: CampaignState) -> dict[str, S]:
    """The only way from a secret to a reader. A share lapses while its reader is no GM."""
    if viewer.public:
        return {}
    return {
        id: secret
        for id, secret in state.records.of(kind).items()
        if secret.author == viewer.actor or (viewer.is_gm and viewer.actor in secret.shared_with)
    }


def has_secrets(seat: str, state: CampaignState) -> bool:
    """A share counts while it has lapsed too, since a host can make its reader a GM again."""
    secrets = (record for record in state.records.all() if isinstance(record, Secret))
    return any(seat == secret.author or seat in secret.shared_with for secret in secrets)


def readers(seats: Iterable[str], context: Context) -> tuple[str, ...]:
    others = [context.player(seat) for seat in dict.fromkeys(seats) if seat != context.actor]
    for player in others:
        if not player.gm:
            message = f"{player.name} is not a GM. A secret can be shared only with a GM."
            raise Refusal("not_a_gm", message, "shared_with")
    return tuple(player.id for player in others)
