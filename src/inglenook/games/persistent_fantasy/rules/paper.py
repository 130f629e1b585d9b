"""Moving over from paper: characters and their list, pasted as people write them down."""

from collections.abc import Iterator
from typing import Annotated, Literal

from inglenook.core.context import Context, Players
from inglenook.core.events import Command, Line
from inglenook.core.fields import Text
from inglenook.core.forms import asks
from inglenook.core.refusal import Refusal
from inglenook.core.words import count_of
from inglenook.games.persistent_fantasy.rules.characters.making import summary
from inglenook.games.persistent_fantasy.rules.paper_reading.characters import read_characters
from inglenook.games.persistent_fantasy.rules.paper_reading.entries import read_list
from inglenook.games.persistent_fantasy.rules.state import Character, Entry, State
from inglenook.games.persistent_fantasy.rules.telling import sentence
from inglenook.games.persistent_fantasy.rules.upgrades import Upgraded


class BroughtFromPaper(Upgraded):
    type: Literal["brought_from_paper"] = "brought_from_paper"
    characters: tuple[Character, ...]
    entries: tuple[Entry, ...] = ()
    headings: tuple[str, ...] = ()

    def evolve(self, state: State) -> State:
        characters = {**state.characters, **{each.id: each for each in self.characters}}
        return state._replace(characters=characters, the_list=state.the_list + self.entries)

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        characters = count_of(len(self.characters), "character")
        entries = count_of(len(self.entries), "entry", "entries")
        yield sentence(f"From paper come {characters} and {entries}.")
        if self.headings:
            yield sentence(f"Passed over as headings: {'; '.join(self.headings)}.")
        for each in self.characters:
            text = f"{each.name} came with {summary(each.traits) or 'no traits'}."
            yield sentence(text, about=(each.id,))


class BringFromPaper(Command[State]):
    """Add the characters and the list of a game played on paper: all of them, or none."""

    type: Literal["bring_from_paper"] = "bring_from_paper"
    characters: Annotated[Text, asks("Characters", kind="paragraph", example="Vey: Sly 2")] = ""
    """One to a line: "Moh: Shaman 3, Demon blade 2 (corruption)". Traits may follow below."""
    the_list: Annotated[Text, asks("The list, from the top", kind="paragraph")] = ""
    """One entry to a line, from the top: "Moh (Ann)". They go below any already listed."""

    def decide(self, state: State, context: Context) -> Iterator[BroughtFromPaper]:
        context.must_run_table()
        found, titles = read_characters(state, context, self.characters)
        with_them = BroughtFromPaper(characters=tuple(found)).evolve(state)
        entries, more = read_list(with_them, context, self.the_list)
        if not found and not entries:
            raise Refusal("bad_field", "Paste some characters, a list, or both.", "characters")
        yield BroughtFromPaper(
            characters=tuple(found), entries=tuple(entries), headings=(*titles, *more)
        )
