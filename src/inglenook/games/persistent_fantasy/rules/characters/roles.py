"""Who plays whom tonight: taking a character, handing it over, and owners' permissions."""

from collections.abc import Iterator
from typing import Annotated, Literal

from inglenook.core.context import Context, Players
from inglenook.core.events import Command, Event, Line
from inglenook.core.fields import Id, Name, Phrase
from inglenook.core.forms import asks
from inglenook.core.refusal import Refusal
from inglenook.core.words import in_a_row
from inglenook.games.persistent_fantasy.rules.characters.links import broken_notice, group_of
from inglenook.games.persistent_fantasy.rules.conflict.invocations import with_pool
from inglenook.games.persistent_fantasy.rules.finding import find_living, player_of, present_player
from inglenook.games.persistent_fantasy.rules.state import (
    Character,
    Group,
    Member,
    Presence,
    State,
    Steps,
    happen,
)
from inglenook.games.persistent_fantasy.rules.telling import sentence
from inglenook.games.persistent_fantasy.rules.the_list.entries import owners

Reason = Annotated[Phrase, asks("Reason, if you like")]


def main_character(state: State, seat: str) -> str | None:
    for character, presence in state.in_play.items():
        if presence.main and presence.player == seat and state.is_active(character):
            return character
    return None


def needs_character(state: State, context: Context, seat: str) -> bool:
    return not context.players[seat].gm and main_character(state, seat) is None


def may_play(state: State, character: str, seat: str) -> bool:
    owning = owners(state, character)
    return not owning or seat in owning or (character, seat) in state.tonight.loans


def must_have_permission(state: State, context: Context, character: str, seat: str) -> None:
    if not may_play(state, character, seat):
        names = in_a_row((context.players[o].name for o in owners(state, character)), "or")
        raise Refusal(
            "needs_permission",
            f"The list holds {state.label(character)}. {context.players[seat].name} can play them "
            f"once {names} lends them for the session.",
        )


def must_be_free(state: State, character: Character) -> None:
    if character.id in state.tonight.resting:
        raise Refusal("character_resting", f"{character.label} will rest until the session ends.")
    if character.id in state.in_play and state.in_play[character.id].out:
        raise Refusal("character_out", f"{character.label} went out for the session.")


def must_be_able_to_go(
    state: State, context: Context, character: Character, to: str | None
) -> None:
    """A character goes to someone present or, outside a conflict, to nobody."""
    if to:
        present_player(context, to)
    elif state.is_fighting(character.id):
        raise Refusal(
            "in_conflict", f"{character.label} must have a player until the conflict ends."
        )


def why_group_waits(state: State, context: Context, group: Group) -> str | None:
    if notice := broken_notice(state, group):
        return notice
    players = {member.player: context.players[member.player] for member in group.members}
    if absent := [player.name for player in players.values() if not player.present]:
        return f"The group {group.name} plays only together, and needs {in_a_row(absent)}."
    return None


def bring_group(state: State, context: Context, group: Group) -> Steps:
    """Each member goes to its recorded player, as the main character of one who has none."""
    for character, player in group.members:
        if player_of(state, character) is None:
            main = needs_character(state, context, player)
            state = yield from happen(state, RoleSet(character=character, player=player, main=main))
    return state


class RoleSet(Event[State]):
    """The character is in play under this player. An earlier main character now supports."""

    type: Literal["role_set"] = "role_set"
    character: Id
    player: Id | None
    main: bool = False

    def evolve(self, state: State) -> State:
        in_play = dict(state.in_play)
        if self.main:
            for other, presence in state.in_play.items():
                if presence.main and presence.player == self.player:
                    in_play[other] = presence._replace(main=False)
        presence = in_play.get(self.character, Presence())
        in_play[self.character] = presence._replace(player=self.player, main=self.main)
        if self.player and state.is_fighting(self.character):
            fighter = state.fight.fighters[self.character]
            if fighter.player != self.player:
                state = with_pool(state, self.character, fighter._replace(player=self.player))
        return state._replace(in_play=in_play)

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        name, about = state.label(self.character), (self.character,)
        entering = self.character not in state.in_play
        if self.player is None:
            text = f"{name} entered the story." if entering else f"Nobody plays {name} for now."
        else:
            role = "" if self.main else ", as a supporting character"
            text = f"{players[self.player].name} plays {name}{role}."
        yield sentence(text, weight="story" if entering else "detail", about=about)


class Ruled(Event[State]):
    """The events that follow are the table overruling the game."""

    type: Literal["ruled"] = "ruled"
    reason: Phrase = ""

    def evolve(self, state: State) -> State:
        return state

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        yield sentence(
            f"A table ruling{f': {self.reason}' if self.reason else ''}".rstrip(".") + "."
        )


def as_owner(
    state: State, context: Context, seat: str | None, characters: list[str], reason: str
) -> tuple[str, list[Event[State]]]:
    """The owner who speaks. Speaking for one who is absent is a table ruling."""
    owner = context.act_for(seat)
    player = context.players[owner]
    if not any(owner in owners(state, character) for character in characters):
        names = in_a_row(map(state.label, characters), "or")
        raise Refusal("not_owner", f"{player.name} has no entry for {names}.")
    return owner, [] if player.present or owner == context.actor else [Ruled(reason=reason)]


class Lent(Event[State]):
    type: Literal["lent"] = "lent"
    seat: Id
    character: Id
    to: Id

    def evolve(self, state: State) -> State:
        loans = (*state.tonight.loans, Member(self.character, self.to))
        return state._replace(tonight=state.tonight._replace(loans=loans))

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        owner, borrower = players[self.seat].name, players[self.to].name
        text = f"{owner} lends {state.label(self.character)} to {borrower} for the session."
        yield sentence(text, about=(self.character,))


class TakeCharacter(Command[State]):
    """Play a character that is yours, lent to you, or nobody's. A group comes whole."""

    type: Literal["take_character"] = "take_character"
    character: Annotated[Name, asks("Whom?")]
    player: Id | None = None
    """By default, you."""
    main: bool | None = None
    """By default it is your main character if you need one, and otherwise supports."""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        context.must_be_in_session()
        seat = present_player(context, context.act_for(self.player))
        character = find_living(state, self.character)
        must_be_free(state, character)
        must_have_permission(state, context, character.id, seat)
        group = group_of(state, character.id)
        if group and character.id not in state.in_play:
            if why := why_group_waits(state, context, group):
                raise Refusal("group_waits", why)
            yield from bring_group(state, context, group)
            return

        current = player_of(state, character.id)
        if current and current != seat and context.players[current].present:
            name = context.players[current].name
            raise Refusal("character_taken", f"{name} plays {character.label}, and can hand over.")
        is_main = main_character(state, seat) == character.id
        main = self.main
        if main is None:
            main = is_main or (bool(character.name) and needs_character(state, context, seat))
        if main and not character.name:
            raise Refusal("needs_name", f"Name {character.label} first: a main character has one.")
        if (current, is_main) == (seat, main):
            raise Refusal("nothing_changed", f"That changes nothing for {character.label}.")
        yield RoleSet(seat=seat, character=character.id, player=seat, main=main)


class HandOver(Command[State]):
    """Hand a character that you play to someone else, or set it aside. An owner thereby lends."""

    type: Literal["hand_over"] = "hand_over"
    character: Name
    to: Annotated[Id | None, asks("To")] = None

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        character = find_living(state, self.character)
        current = player_of(state, character.id)
        if current is None or not state.is_active(character.id):
            raise Refusal("not_in_play", f"Nobody is playing {character.label}.")
        seat = context.act_for(current)
        if self.to == current:
            raise Refusal("nothing_changed", f"That changes nothing for {character.label}.")
        must_be_able_to_go(state, context, character, self.to)
        main = False
        if self.to is not None:
            if seat in owners(state, character.id) and not may_play(state, character.id, self.to):
                state = yield from happen(
                    state, Lent(seat=seat, character=character.id, to=self.to)
                )
            must_have_permission(state, context, character.id, self.to)
            main = state.in_play[character.id].main and needs_character(state, context, self.to)
        yield RoleSet(seat=seat, character=character.id, player=self.to, main=main)


class Lend(Command[State]):
    """As an owner, let another player play a listed character for this session."""

    type: Literal["lend"] = "lend"
    character: Name
    to: Annotated[Id, asks("To")]
    owner: Id | None = None
    """By default, you. For an absent owner, this is a table ruling."""
    reason: Reason = ""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        context.must_be_in_session()
        character = find_living(state, self.character)
        owner, ruling = as_owner(state, context, self.owner, [character.id], self.reason)
        if may_play(state, character.id, present_player(context, self.to)):
            name = context.players[self.to].name
            raise Refusal("nothing_changed", f"{name} may already play {character.label}.")
        yield from ruling
        yield Lent(seat=owner, character=character.id, to=self.to)
