"""What a character wants of tonight's story."""

from collections.abc import Iterator
from typing import Annotated, Literal

from inglenook.core.context import Context, Players
from inglenook.core.events import Command, Event, Line
from inglenook.core.fields import Id, Name, Phrase
from inglenook.core.forms import asks
from inglenook.core.refusal import Refusal
from inglenook.games.persistent_fantasy.rules.finding import find_living, player_of
from inglenook.games.persistent_fantasy.rules.state import State
from inglenook.games.persistent_fantasy.rules.telling import sentence

Want = Annotated[Phrase, asks("Tonight, they want…", example="to be paid, and thanked")]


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
