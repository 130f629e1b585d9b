"""Pictures, and who may see each. A text holds one as Markdown: `![words](picture:ID)`.

A picture is its author's secret until it first stands in something that everyone can read.
Others are served it only while it still does, or while they can read a secret that holds it.
Only the store holds its bytes.
"""

import re
from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from inglenook.campaign.bin import Binned, binned
from inglenook.campaign.records import PictureFile, Record, Removal
from inglenook.campaign.seats.secrets import Secret, secrets_of
from inglenook.campaign.state import CampaignState, Change, SharedCommand
from inglenook.core import limits
from inglenook.core.context import Context
from inglenook.core.fields import Id
from inglenook.core.refusal import Forbidden, Missing, Refusal

PICTURE = re.compile(r"!\[([^\[\]\n]*+)\]\(picture:([A-Za-z0-9_-]{1,64})\)")
"""Its words, and its id."""


class Picture(Record):
    type: Literal["picture"] = "picture"
    author: Id
    size: Annotated[int, Field(ge=0)]
    """In bytes."""
    public: bool = False

    @staticmethod
    def is_removed_by(change: Record | Removal) -> bool:
        return isinstance(change, Removal) and change.type == "picture" and not change.keeps_file


def pictures_in(text: str) -> list[str]:
    return [found[2] for found in PICTURE.finditer(text)]


def as_markdown(picture: str) -> str:
    return f"![](picture:{picture})"


def address_of(picture: str, campaign: str) -> str:
    return f"/api/campaigns/{campaign}/pictures/{picture}"


def without_pictures(text: str) -> str:
    """For where only words can go."""
    return PICTURE.sub(lambda it: f"(Picture: {it[1]})" if it[1] else "(A picture)", text)


def may_see(picture: Picture, viewer: Context, state: CampaignState) -> bool:
    is_open = picture.public or picture.author == viewer.actor
    return is_open or is_in_a_secret(picture, viewer, state)


def is_in_a_secret(picture: Picture, viewer: Context, state: CampaignState) -> bool:
    """A secret opens only its own author's pictures, so naming another's id gains nothing."""
    return any(
        secret.author == picture.author and picture.id in pictures_in(secret.model_dump_json())
        for kind in Secret.__subclasses__()
        for secret in secrets_of(viewer, kind, state).values()
    )


def unused_pictures(state: CampaignState) -> dict[str, list[Picture]]:
    """By author, those that were never posted and are in no secret of theirs."""
    secrets = (record for record in state.records.all() if isinstance(record, Secret))
    used = {(each.author, id) for each in secrets for id in pictures_in(each.model_dump_json())}
    unused: dict[str, list[Picture]] = {}
    for picture in state.records.of(Picture).values():
        if not picture.public and (picture.author, picture.id) not in used:
            unused.setdefault(picture.author, []).append(picture)
    return unused


def no_such_picture() -> Missing:
    return Missing("no_such_picture", "There is no such picture. It may have been deleted.")


def picture_for(viewer: Context, id: str, state: CampaignState) -> Picture:
    """Someone else's secret gets the same answer as one that never was."""
    picture = state.records.of(Picture).get(id)
    if picture is None or not may_see(picture, viewer, state):
        raise no_such_picture()
    return picture


def published_in(text: str, state: CampaignState, actor: Context) -> list[Picture]:
    """What a command also saves when it puts this Markdown before everyone."""
    if not (ids := dict.fromkeys(pictures_in(text))):
        return []
    for gone in (record for each in state.records.of(Binned).values() for record in each.records):
        if gone["id"] in ids and gone.get("author") == actor.actor and not gone.get("public"):
            message = "A host deleted a picture in this as unused. Remove it, and add it again."
            raise Refusal("picture_deleted", message)
    named = map(state.records.of(Picture).get, ids)
    return [
        picture.model_copy(update={"public": True})
        for picture in named
        if picture and not picture.public and may_see(picture, actor, state)
    ]


def must_fit_pictures(state: CampaignState, *more: int) -> None:
    """With more pictures of these sizes."""
    sizes = [*(picture.size for picture in state.records.of(Picture).values()), *more]
    if len(sizes) > limits.PICTURES:
        most = f"{limits.PICTURES:,} pictures"
    elif sum(sizes) > limits.CAMPAIGN_PICTURE_BYTES:
        most = f"{limits.CAMPAIGN_PICTURE_BYTES / limits.MEGABYTE:g} MB of pictures"
    else:
        return
    advice = "Delete some first, under Pictures in World."
    raise Refusal("too_many_pictures", f"A campaign holds at most {most}. {advice}")


def _must_leave_room(state: CampaignState, context: Context, more: int) -> None:
    """So that no player fills the campaign with what nobody else can see."""
    pictures = state.records.of(Picture).values()
    sizes = [more, *(p.size for p in pictures if p.author == context.actor and not p.public)]
    if len(sizes) > limits.UNSEEN_PICTURES or sum(sizes) > limits.UNSEEN_PICTURE_BYTES:
        most = f"{limits.UNSEEN_PICTURES} pictures or {limits.UNSEEN_PICTURE_BYTES / 1e6:g} MB"
        advice = "Post or delete some first, under Pictures in World."
        message = f"A player keeps at most {most} that the table has not seen. {advice}"
        raise Refusal("too_many_pictures", message)


class AddPicture(SharedCommand):
    """Keep a converted picture. Only the server sends this."""

    needs_seat: ClassVar[bool] = False

    type: Literal["add_picture"] = "add_picture"
    data: bytes

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        author, id = context.must_have_seat().id, context.new_id()
        must_fit_pictures(state, len(self.data))
        if not (context.is_host or context.is_gm):
            _must_leave_room(state, context, len(self.data))
        yield Picture(id=id, author=author, size=len(self.data))
        yield PictureFile(id, self.data)


class DeleteUnusedPictures(SharedCommand):
    """Delete the pictures that a player added and never used. Hosts only."""

    type: Literal["delete_unused_pictures"] = "delete_unused_pictures"
    seat: Id

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        context.must_host()
        if unused := unused_pictures(state).get(self.seat):
            what = f"{context.players[self.seat].name}’s unused pictures"
            yield from binned(what, f"{len(unused)} of them", unused, context)


def may_delete(picture: Picture, context: Context) -> bool:
    return picture.author == context.actor or (picture.public and context.runs_table)


class DeletePicture(SharedCommand):
    """Delete a picture: your own for good, or any public one if you run the table."""

    type: Literal["delete_picture"] = "delete_picture"
    picture: Id

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        picture = picture_for(context, self.picture, state)
        if not may_delete(picture, context):
            name = context.players[picture.author].name
            raise Forbidden("not_yours", f"That picture is for {name} to delete.")
        if picture.author == context.actor:
            yield Removal.of(picture)
        else:
            author = context.players[picture.author].name
            yield from binned("a picture", f"{author}’s picture", [picture], context)
