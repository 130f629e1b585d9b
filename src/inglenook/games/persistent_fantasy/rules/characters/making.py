"""Making characters, naming them, and saying what they want."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from inglenook.core.context import Context, Players
from inglenook.core.events import Command, Event, Line
from inglenook.core.fields import Id, Name, Phrase, Several
from inglenook.core.forms import asks
from inglenook.core.game import renamed
from inglenook.core.refusal import Refusal
from inglenook.core.words import in_a_row
from inglenook.games.persistent_fantasy.rules.characters.roles import main_character
from inglenook.games.persistent_fantasy.rules.characters.traits import (
    NewTrait,
    must_be_new,
    towering,
)
from inglenook.games.persistent_fantasy.rules.finding import (
    find_character,
    find_living,
    player_of,
    present_player,
)
from inglenook.games.persistent_fantasy.rules.state import Character, Entry, Presence, State, Trait
from inglenook.games.persistent_fantasy.rules.telling import sentence
from inglenook.games.persistent_fantasy.rules.the_list.entries import Listed
from inglenook.games.persistent_fantasy.rules.upgrades import Upgraded

Want = Annotated[Phrase, asks("This time, they want…", example="to be paid, and thanked")]


class Wanted(Event[State]):
    type: Literal["wanted"] = "wanted"
    character: Id
    want: Phrase

    def evolve(self, state: State) -> State:
        wants = {**state.tonight.wants, self.character: self.want}
        return state._replace(tonight=state.tonight._replace(wants=wants))

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        text = f"{state.label(self.character)} wants {self.want or 'nothing in particular'}"
        yield sentence(f"{text.rstrip('.')}.", about=(self.character,))


class SetWant(Command[State]):
    """Say what a character wants of tonight's story, in words that follow "Moh wants"."""

    type: Literal["set_want"] = "set_want"
    character: Name
    want: Want = ""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        character = find_living(state, self.character)
        if character.id not in state.in_play:
            raise Refusal("not_in_play", f"Bring {character.label} into play first.")
        if not character.name:
            raise Refusal("needs_name", f"Name {character.label} first.")
        seat = context.act_for(player_of(state, character.id))
        if self.want == state.tonight.wants.get(character.id, ""):
            raise Refusal("nothing_changed", "Write something new first.", "want")
        yield Wanted(seat=seat, character=character.id, want=self.want)


STARTING_TRAITS = 3
LEGENDARY = 6


def summary(traits: Iterable[Trait]) -> str:
    return in_a_row(f"{trait.name} {trait.value}" for trait in traits)


def new_character(
    state: State, context: Context, name: str, description: str, traits: Iterable[NewTrait]
) -> Character:
    character = Character(context.new_id(), name, description, ())
    for row, wanted in enumerate(traits):
        trait = wanted.made(state, context)
        must_be_new(character, trait, f"traits.{row}.name")
        character = character._replace(traits=(*character.traits, trait))
    return character


class CharacterMade(Upgraded):
    type: Literal["character_made"] = "character_made"
    character: Character
    presence: Presence | None

    @property
    def made(self) -> str:
        return self.character.id

    def evolve(self, state: State) -> State:
        new, presence = self.character, self.presence
        in_play = {**state.in_play, new.id: presence} if presence else state.in_play
        return state._replace(characters={**state.characters, new.id: new}, in_play=in_play)

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        new, about = self.character, (self.character.id,)
        who = f"{new.name}, {new.description}," if new.name and new.description else new.label
        traits = f", with {summary(new.traits)}" if new.traits else ""
        player = self.presence and self.presence.player
        by = f", played by {players[player].name}" if player else ""
        text = f"{who} entered the story{by}{traits}."
        yield sentence(text, weight="story" if new.name else "detail", about=about)
        if trait := towering(state, new.traits):
            text = f"Nothing in {new.label} is as high as {trait.name}: one rise transforms it."
            yield sentence(text, about=about)


class Named(Event[State]):
    type: Literal["named"] = "named"
    character: Id
    name: Name
    description: Phrase

    def evolve(self, state: State) -> State:
        old = state.characters[self.character]
        state = state._replace(
            former_names=renamed(state.former_names, old.id, old.name, self.name)
        )
        return state.with_character(old._replace(name=self.name, description=self.description))

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        old, about = state.characters[self.character], (self.character,)
        if old.name == self.name:
            yield sentence(
                f"A new description for {self.name}. {self.description}".strip(), about=about
            )
        else:
            yield sentence(f"{old.label} took the name {self.name}.", weight="story", about=about)


class CreateCharacter(Command[State]):
    """Make a player character: a name and three traits from 1 to 6, at most one of them a 6."""

    type: Literal["create_character"] = "create_character"
    name: Annotated[Name, asks("Name")]
    traits: Several[NewTrait] = ()
    description: Annotated[Phrase, asks("In a few words")] = ""
    want: Want = ""
    player: Id | None = None
    """By default, you."""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        context.must_be_in_session()
        seat = present_player(context, context.act_for(self.player))
        if current := main_character(state, seat):
            raise Refusal(
                "already_playing",
                f"{context.players[seat].name} already plays {state.label(current)}. "
                "Set them aside first, or make an NPC.",
            )
        values = [trait.value for trait in self.traits]
        if len(values) != STARTING_TRAITS:
            raise Refusal("three_traits", "A new character has exactly three traits.", "traits")
        if max(values) > LEGENDARY:
            raise Refusal("trait_too_high", "A new character's traits run from 1 to 6.", "traits")
        if values.count(LEGENDARY) > 1:
            raise Refusal("one_legendary", "A new character has at most one 6.", "traits")
        character = new_character(state, context, self.name, self.description, self.traits)
        yield CharacterMade(seat=seat, character=character, presence=Presence(seat, main=True))
        if self.want:
            yield Wanted(seat=seat, character=character.id, want=self.want)


class CreateNpc(Command[State]):
    """Make an NPC, a mob or an obstacle, with any traits. An unnamed one lasts the session."""

    type: Literal["create_npc"] = "create_npc"
    name: Annotated[Phrase, asks("Name, if it has one")] = ""
    description: Annotated[Phrase, asks("What is it?", example="a peasant mob")] = ""
    traits: Several[NewTrait] = ()

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        if not self.name:
            if not self.description:
                raise Refusal("needs_name", "Give it a name or a description.", "description")
            context.must_be_in_session()
        character = new_character(state, context, self.name, self.description, self.traits)
        yield CharacterMade(
            character=character, presence=Presence() if context.in_session else None
        )


class NameCharacter(Command[State]):
    """Name or rename a character. A loser named before the conflict closes is listed at once."""

    type: Literal["name_character"] = "name_character"
    character: Name
    name: Annotated[Name, asks("Name")]
    description: Annotated[Phrase | None, asks("In a few words")] = None

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        old = find_character(state, self.character)
        description = old.description if self.description is None else self.description
        if (self.name, description) == (old.name, old.description):
            raise Refusal("nothing_changed", f"The name is {old.name} already.", "name")
        yield Named(character=old.id, name=self.name, description=description)
        if not old.name and state.conflict and old.id in state.conflict.losers:
            player = state.fight.fighters[old.id].player
            yield Listed(entries=(Entry(context.new_id(), old.id, player),))
