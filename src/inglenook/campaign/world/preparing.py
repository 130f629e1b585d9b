"""Hidden preparation: a command of the game, written in secret and played when the time comes."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal

from pydantic import ValidationError

from inglenook.campaign.records import Removal
from inglenook.campaign.seats.secrets import Secret, Share, readers, secrets_of
from inglenook.campaign.state import (
    CampaignState,
    Change,
    Revealed,
    SessionEvent,
    SessionState,
    SharedCommand,
)
from inglenook.campaign.world.pictures import (
    Picture,
    as_markdown,
    picture_for,
    pictures_in,
    published_in,
)
from inglenook.campaign.world.showing import PortraitPicture
from inglenook.core import limits
from inglenook.core.context import Context, Players
from inglenook.core.events import Command, Line
from inglenook.core.fields import Id, Text, bad_field
from inglenook.core.refusal import Forbidden, Missing, Refusal


class Preparation(Secret):
    """Revealing leaves it as it is, so that an undo of the reveal finds it still here."""

    type: Literal["preparation"] = "preparation"
    command: dict[str, Any]
    notes: Text = ""
    portrait: Text = ""
    """As Markdown, which is how a secret holds a picture."""

    def picture(self, state: CampaignState) -> str:
        """The id of its portrait, unless that has been deleted."""
        return next(
            (id for id in pictures_in(self.portrait) if id in state.records.of(Picture)), ""
        )


def prepared_command(state: CampaignState, fields: Mapping[str, Any]) -> Command[Any]:
    if state.game.preparable is None:
        raise Refusal("nothing_to_prepare", f"{state.game.name} has nothing to prepare in secret.")
    try:
        return state.game.preparable.model_validate(fields)
    except ValidationError as error:
        refusal = bad_field(error.errors())
        raise Refusal(refusal.code, refusal.message, f"command.{refusal.field}") from None


def in_play(preparation: Preparation, state: CampaignState) -> bool:
    """It has been revealed, and the game has not since forgotten what it made."""
    session_state = state.session_state
    revealed = session_state.revealed.get(preparation.id)
    if revealed is None:
        return False
    if revealed.made:
        return state.game.keeps(state.game_state, revealed.made)
    # The first release did not record what was made. Only the nameless went with their session.
    tonight = session_state.in_session and session_state.session == revealed.session
    return tonight or bool(preparation.command.get("name"))


def _known(id: str, state: CampaignState, context: Context) -> Preparation:
    """Someone else's secret gets the same answer as one that never was."""
    known = secrets_of(context, Preparation, state)
    if id not in known:
        raise Missing("no_such_preparation", "You have no such preparation.", "preparation")
    return known[id]


def _own(id: str, state: CampaignState, context: Context) -> Preparation:
    preparation = _known(id, state, context)
    if preparation.author != context.actor:
        name = context.players[preparation.author].name
        raise Forbidden("not_yours", f"Only {name}, who prepared it, can change it.")
    return preparation


class Prepare(SharedCommand):
    """Prepare an NPC in secret, or rewrite one. The game knows nothing of it until `reveal`."""

    type: Literal["prepare"] = "prepare"
    command: dict[str, Any]
    """The fields of the game's command for a new NPC."""
    notes: Text = ""
    """They stay secret after the reveal."""
    portrait: Id | None = None
    """A picture, which is as secret as they are."""
    shared_with: Share = ()
    preparation: Id | None = None
    """The one to rewrite. While it is in play, its `command` must stay as it is."""

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        mine = [p for p in state.records.of(Preparation).values() if p.author == context.actor]
        old = _own(self.preparation, state, context) if self.preparation else None
        if not old and len(mine) >= limits.PREPARATIONS_PER_SEAT:
            message = f"You can keep {limits.PREPARATIONS_PER_SEAT} preparations. Discard some."
            raise Refusal("too_many_preparations", message)
        command = prepared_command(state, self.command)
        if old and in_play(old, state) and command != prepared_command(state, old.command):
            message = "That is in play, so change it at the table. Only your notes are here."
            raise Refusal("already_revealed", message)
        portrait = self.portrait and picture_for(context, self.portrait, state)
        yield Preparation(
            id=self.preparation or context.new_id(),
            author=context.actor,
            shared_with=readers(self.shared_with, context),
            command=command.model_dump(mode="json"),
            notes=self.notes,
            portrait=as_markdown(portrait.id) if portrait else "",
        )


class PreparationRevealed(SessionEvent):
    type: Literal["preparation_revealed"] = "preparation_revealed"
    preparation: Id
    character: str = ""
    """The id of what it made."""

    def evolve(self, state: SessionState) -> SessionState:
        revealed = Revealed(self.character, state.session)
        return state._replace(revealed={**state.revealed, self.preparation: revealed})

    def tell(self, state: SessionState, players: Players) -> tuple[Line, ...]:
        return ()


class Reveal(SharedCommand):
    """Bring a preparation into play, for all to see. For its author and the GMs who share it."""

    type: Literal["reveal"] = "reveal"
    preparation: Id

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        preparation = _known(self.preparation, state, context)
        if in_play(preparation, state):
            raise Refusal("already_revealed", "That is already in play.")
        command = prepared_command(state, preparation.command)
        events = state.game.decide(state.game_state, command, context)
        yield from events
        made = next((event.made for event in events if event.made), "")
        yield PreparationRevealed(preparation=preparation.id, character=made)
        if made and (picture := preparation.picture(state)):
            yield from published_in(preparation.portrait, state, context)
            yield PortraitPicture(id=made, picture=picture)


class DiscardPreparation(SharedCommand):
    """Throw away one of your preparations. Whatever it brought into play stays."""

    type: Literal["discard_preparation"] = "discard_preparation"
    preparation: Id

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        yield Removal.of(_own(self.preparation, state, context))
