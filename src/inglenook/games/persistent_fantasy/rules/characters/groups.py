"""Groups: characters who enter play together or not at all."""

from collections.abc import Iterator
from typing import Annotated, Literal

from inglenook.core.context import Context, Players
from inglenook.core.events import Command, Event, Line
from inglenook.core.fields import Id, Model, Name, Phrase, Several
from inglenook.core.forms import asks
from inglenook.core.limits import NAME_LENGTH
from inglenook.core.refusal import Refusal
from inglenook.core.words import in_a_row, possessive
from inglenook.games.persistent_fantasy import limits
from inglenook.games.persistent_fantasy.rules.characters.links import fault, group_of, links_among
from inglenook.games.persistent_fantasy.rules.characters.roles import must_have_permission
from inglenook.games.persistent_fantasy.rules.finding import find_living, player_of
from inglenook.games.persistent_fantasy.rules.state import Group, Member, State
from inglenook.games.persistent_fantasy.rules.telling import sentence
from inglenook.games.persistent_fantasy.rules.the_list.entries import owners
from inglenook.games.persistent_fantasy.rules.upgrades import Upgraded


def find_group(state: State, wanted: str) -> Group:
    if wanted in state.groups:
        return state.groups[wanted]
    found = [each for each in state.groups.values() if each.name.casefold() == wanted.casefold()]
    if len(found) > 1:
        raise Refusal("ambiguous_name", f"Several groups are called {wanted}. Give an id.")
    if not found:
        raise Refusal("no_such_group", f"There is no group {wanted!r}.", "group")
    return found[0]


class GroupDeclared(Upgraded):
    type: Literal["group_declared"] = "group_declared"
    group: Group

    @property
    def made(self) -> str:
        return self.group.id

    def evolve(self, state: State) -> State:
        return state._replace(groups={**state.groups, self.group.id: self.group})

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        members = in_a_row(f"{state.label(c)} ({players[p].name})" for c, p in self.group.members)
        text = f"{members} stood together as {self.group.name}."
        yield sentence(text, weight="story", about=tuple(self.group.characters))


class GroupDissolved(Event[State]):
    type: Literal["group_dissolved"] = "group_dissolved"
    group: Id

    def evolve(self, state: State) -> State:
        return state._replace(groups={id: g for id, g in state.groups.items() if id != self.group})

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        group = state.groups[self.group]
        text = f"The group {group.name} was dissolved."
        yield sentence(text, weight="story", about=tuple(group.characters))


class NewMember(Model):
    character: Name
    player: Id | None = None
    """By default, whoever plays it now, or else its first owner."""


class DeclareGroup(Command[State]):
    """Declare a group, or mend one. Traits that name other members must link them all."""

    type: Literal["declare_group"] = "declare_group"
    members: Several[NewMember] = ()
    name: Annotated[Phrase, asks("The group’s name, if you like")] = ""
    replaces: Name | None = None
    """The group to mend."""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        old = find_group(state, self.replaces) if self.replaces else None
        if not 2 <= len(self.members) <= limits.CHARACTERS_IN_GROUP:
            most = limits.CHARACTERS_IN_GROUP
            raise Refusal("group_size", f"A group has 2 to {most} members.", "members")
        members = tuple(_member(state, context, wanted, old) for wanted in self.members)
        characters = [member.character for member in members]
        if len(set(characters)) < len(characters):
            raise Refusal("group_size", "Name each member once.", "members")
        if len({character in state.tonight.resting for character in characters}) > 1:
            raise Refusal(
                "character_resting", "A group rests together. Wait until the session ends."
            )
        name = self.name or (
            old.name if old else f"{possessive(state.label(characters[0]))} company"
        )
        if len(name) > NAME_LENGTH:
            raise Refusal("needs_name", "Give the group a name.", "name")
        links = tuple(links_among(state, characters))
        group = Group(old.id if old else context.new_id(), name, members, links)
        if why := fault(state, group):
            raise Refusal("group_not_linked", f"They are no group yet: {why}.", "members")
        yield GroupDeclared(group=group)


def _member(state: State, context: Context, wanted: NewMember, mended: Group | None) -> Member:
    character = find_living(state, wanted.character)
    if not character.name:
        raise Refusal("needs_name", f"Name {character.label} first: a group's members have names.")
    group = group_of(state, character.id)
    if group and group != mended:
        raise Refusal(
            "already_grouped", f"The group {group.name} has {character.name}. Dissolve it first."
        )
    player = wanted.player or player_of(state, character.id)
    player = player or next(iter(owners(state, character.id)), None)
    if player is None:
        raise Refusal("needs_player", f"Say who plays {character.name} in the group.", "members")
    must_have_permission(state, context, character.id, context.seated(player).id)
    return Member(character.id, player)


class DissolveGroup(Command[State]):
    """Dissolve a group. Its members keep their traits and entries."""

    type: Literal["dissolve_group"] = "dissolve_group"
    group: Name

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        yield GroupDissolved(group=find_group(state, self.group).id)
