"""The oracle deals the world back: each as a hook, with the last that was heard of it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from inglenook.campaign.chronicle.names import names_of
from inglenook.campaign.state import CampaignState, Result
from inglenook.campaign.story.formats import first_words
from inglenook.campaign.world.keeping import OracleLine
from inglenook.campaign.world.notes import standing_notes
from inglenook.core.context import Context
from inglenook.core.words import possessive

OWN_PAST = "From your story"


class Offer(NamedTuple):
    id: str
    """Of the note, the line, or the first of the characters."""
    text: str
    characters: tuple[str, ...] = ()
    otherwise: str = ""
    """What is known of it, if the story has told nothing lately."""


def own_past(state: CampaignState, context: Context) -> Iterator[Offer]:
    """Everyone hears a draw, so no secrets. The game alone says which characters can return."""
    for text, characters in state.game.returning(state.game_state, context):
        yield Offer(characters[0] if characters else text, text, characters)
    names, tonight = names_of(state), context.session if context.in_session else None
    for note in standing_notes(state):
        page = names.page(note.now.title)
        is_new = note.revisions[0].session == tonight
        if page and page.id == note.id and not (is_new or note.closed or note.kind == "house_rule"):
            yield Offer(note.id, page.title, otherwise=note.now.body or "Nothing is known yet.")


class Past:
    """What the campaign has yet to deal back in this session, shuffled."""

    def __init__(self, state: CampaignState, context: Context, drawn: Iterable[Result]) -> None:
        self._context, dealt = context, {result.source for result in drawn}
        random = context.dice.random
        self._pages = [offer for offer in own_past(state, context) if offer.id not in dealt]
        random.shuffle(self._pages)
        lines = [line for line in state.records.of(OracleLine).values() if line.id not in dealt]
        self._lines = [line for line in lines if line.session < context.session]
        random.shuffle(self._lines)
        # The last session's come first, while their writers remember them.
        self._lines.sort(key=lambda line: line.session == context.session - 1)

    def __bool__(self) -> bool:
        return bool(self._pages or self._lines)

    def opening(self) -> list[Result]:
        """A session's first draw always brings back one page and one line, if there are any."""
        decks = (self._pages, self._page), (self._lines, self._line)
        return [deal() for deck, deal in decks if deck]

    def deal(self) -> Result:
        is_line = self._lines and (not self._pages or self._context.dice.random.randrange(3) == 0)
        return self._line() if is_line else self._page()

    def _line(self) -> Result:
        line = self._lines.pop()
        whose = possessive(self._context.players[line.author].name)
        return self._result(line.id, f"{line.text} ({whose} line)")

    def _page(self) -> Result:
        id, name, characters, otherwise = self._pages.pop()
        heard = self._context.last_heard(id)
        known = f"Last heard of in {heard}" if heard else first_words(otherwise)
        text = f"{name}{'.' * name[-1:].isalnum()} {known}" if known else name
        return self._result(id, known if known.startswith(name) else text, characters)

    def _result(self, source: str, text: str, characters: tuple[str, ...] = ()) -> Result:
        id = self._context.new_id()
        return Result(id=id, table=OWN_PAST, text=text, characters=characters, source=source)
