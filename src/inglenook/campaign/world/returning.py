"""The oracle deals the world back: each as a hook, with the last that was heard of it.

The log is for good, so a page's title and its hook are records, added as a draw is shown.
"""

from collections.abc import Iterable, Iterator
from typing import Literal

from inglenook.campaign.chronicle.names import names_of
from inglenook.campaign.records import Dealt, Record, titles_of
from inglenook.campaign.state import CampaignState, Result
from inglenook.campaign.story.formats import first_words
from inglenook.campaign.world.keeping import OracleLine
from inglenook.campaign.world.notes import Note, standing_notes
from inglenook.core.context import Context
from inglenook.core.words import possessive

OWN_PAST = "From your story"


class Heard(Record):
    """The story's last words on the page of this id, until a post of their session changes."""

    type: Literal["heard"] = "heard"
    session: int
    text: str


def pages_dealt(results: Iterable[Result], state: CampaignState) -> Iterator[Dealt]:
    """What a command also saves when it draws these."""
    for result in results:
        if note := state.records.of(Note).get(result.source):
            yield Dealt(id=result.id, page=note.id, title=note.now.title)


def with_hooks(results: Iterable[Result], state: CampaignState) -> tuple[Result, ...]:
    return tuple(_with_hook(each, state) if each.source else each for each in results)


def _with_hook(result: Result, state: CampaignState) -> Result:
    heard = state.records.of(Heard).get(result.source)
    note = state.records.of(Note).get(result.source)
    name = state.records.derived(Dealt, titles_of).get(result.id, result.text)
    if heard and heard.text and (result.characters or (note and note.is_public)):
        when = f"session {heard.session}" if heard.session else "the prologue"
        known = f"Last heard of in {when}: {heard.text}"
    elif note and note.is_public:
        known = first_words(note.now.body) or "Nothing is known yet."
    else:
        known = name
    text = known if known.startswith(name) else f"{name}{'.' * name[-1:].isalnum()} {known}"
    return result.model_copy(update={"text": text})


def own_past(state: CampaignState, context: Context) -> Iterator[Result]:
    """Everyone hears a draw, so no secrets. The game alone says which characters can return."""
    for text, characters in state.game.returning(state.game_state, context):
        yield _offer(characters[0] if characters else text, text, characters)
    names, tonight = names_of(state), context.session if context.in_session else None
    for note in standing_notes(state):
        page = names.page(note.now.title)
        is_new = note.revisions[0].session == tonight
        if page and page.id == note.id and not (is_new or note.closed or note.kind == "house_rule"):
            yield _offer(note.id, "(a page)")


def _offer(source: str, text: str, characters: tuple[str, ...] = ()) -> Result:
    return Result(id="undealt", table=OWN_PAST, text=text, characters=characters, source=source)


class Past:
    """What the campaign has yet to deal back in this session, shuffled."""

    def __init__(self, state: CampaignState, context: Context, drawn: Iterable[Result]) -> None:
        self._context, dealt = context, {result.source for result in drawn}
        self._pages = [page for page in own_past(state, context) if page.source not in dealt]
        lines = state.records.of(OracleLine).values()
        self._lines = [it for it in lines if it.id not in dealt and it.session < context.session]
        context.dice.random.shuffle(self._pages)
        context.dice.random.shuffle(self._lines)
        self._lines.sort(key=self._is_fresh)

    def __bool__(self) -> bool:
        return bool(self._pages or self._lines)

    def opening(self) -> list[Result]:
        """A session's first draw brings back a page, and a line while its writer remembers it."""
        page = [self._dealt(self._pages.pop())] if self._pages else []
        return [*page, self._line()] if any(map(self._is_fresh, self._lines)) else page

    def deal(self) -> Result:
        is_line = self._lines and (not self._pages or self._context.dice.random.randrange(3) == 0)
        return self._line() if is_line else self._dealt(self._pages.pop())

    def _is_fresh(self, line: OracleLine) -> bool:
        return line.session == self._context.session - 1

    def _line(self) -> Result:
        line = self._lines.pop()
        whose = possessive(self._context.players[line.author].name)
        return self._dealt(_offer(line.id, f"{line.text} ({whose} line)"))

    def _dealt(self, offer: Result) -> Result:
        return offer.model_copy(update={"id": self._context.new_id()})
