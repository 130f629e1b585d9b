"""Drawing from the oracle: the campaign's tables, mixed with its own past, or a yes or no."""

from collections.abc import Iterable, Iterator
from itertools import islice
from random import Random
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from inglenook.campaign.state import (
    CampaignState,
    Change,
    OracleAnswer,
    Result,
    SessionEvent,
    SessionState,
    SharedCommand,
    Suggestion,
)
from inglenook.campaign.world.notes import link_key
from inglenook.campaign.world.oracle_tables import settings_of, switched_on, table_of, tables_of
from inglenook.campaign.world.returning import Past, pages_dealt
from inglenook.core import limits
from inglenook.core.context import Context, Players
from inglenook.core.events import Line
from inglenook.core.fields import Id, Phrase
from inglenook.core.refusal import Refusal
from inglenook.core.words import capitalised
from inglenook.oracle.drawing import Drawn, Oracle
from inglenook.oracle.shipped import NAMES, TRAITS, shipped_tables
from inglenook.oracle.tables import RandomTable

OPENING_DRAW = 4
ORACLE_SAYS = "The oracle says"
_SUGGESTIONS = 6
_TRAITS = 3
_TRIES = 20
_VALUES = ((6, 2, 1), (5, 3, 1), (5, 2, 2), (4, 4, 1), (4, 3, 2), (4, 2, 3), (3, 5, 1), (3, 2, 4))
_TIES = (
    *("Owes {} a favour", "Knows too much about {}", "Underestimated by {}", "Cannot fool {}"),
    *("Needs {} alive", "Watches {} closely", "Has met {} before", "A soft spot for {}"),
    *("Afraid of {}", "Made {} a promise", "Will not be outdone by {}", "Wronged {} once"),
)

Count = Annotated[int, Field(ge=1, le=limits.RESULTS_IN_DRAW)]
Likelihood = Literal["very_unlikely", "unlikely", "even", "likely", "very_likely"]
_YES_IN_TEN: dict[Likelihood, int] = {
    "very_unlikely": 1,
    "unlikely": 3,
    "even": 5,
    "likely": 7,
    "very_likely": 9,
}
_TWISTS = (", but…", ".", ".", ".", ".", ", and what is more…")


class OracleDrawn(SessionEvent):
    rolls: ClassVar[bool] = True

    type: Literal["oracle_drawn"] = "oracle_drawn"
    results: tuple[Result, ...]
    instead_of: Id | None = None

    @property
    def made(self) -> str | None:
        return self.results[0].id if self.results else None

    def evolve(self, state: SessionState) -> SessionState:
        if self.instead_of:
            return state.striking(self.instead_of, *self.results)
        draws = (*state.draws, *self.results)[-limits.RESULTS_KEPT :]
        return state._replace(draws=draws, omens=(*state.omens, *self.results)[-OPENING_DRAW:])

    def tell(self, state: SessionState, players: Players) -> Iterator[Line]:
        for result in self.results:
            yield Line(
                text=f"{ORACLE_SAYS}: {result.text or '(nothing)'}",
                weight="story",
                kind="draw",
                about=result.characters,
                lead=ORACLE_SAYS,
                fact=result.id,
                replaces=(self.instead_of,) if self.instead_of else (),
            )


class Draw(SharedCommand):
    """Draw from the oracle. A plain list repeats no row in a session while a fresh one remains."""

    type: Literal["draw"] = "draw"
    table: Id | None = None
    """By default, the tables that are switched on and the campaign's own past."""
    count: Count | None = None
    """By default four, or one from a named table."""

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        results = self.results(state, context)
        yield OracleDrawn(results=results)
        yield from pages_dealt(results, state)

    def results(
        self, state: CampaignState, context: Context, held: Iterable[Result] = ()
    ) -> tuple[Result, ...]:
        """`held` were drawn in private, and come no more readily than any other that was."""
        context.must_take_part()
        count = self.count or (1 if self.table else OPENING_DRAW)
        draws = (*state.session_state.struck, *state.session_state.draws, *held)
        results = tuple(islice(self._results(state, context, draws), count))
        if not results:
            raise Refusal(
                "no_tables", "No table is switched on. Add one, or switch one on, under Oracle."
            )
        return results

    def _results(
        self, state: CampaignState, context: Context, draws: tuple[Result, ...]
    ) -> Iterator[Result]:
        random = context.dice.random
        taken = {suggestion.name for result in draws for suggestion in result.suggestions}
        taken |= {portrait.name for portrait in state.game.portraits(state.game_state, context)}
        seen = taken | {result.text for result in draws}
        oracle = Oracle(tables_of(state).values(), random, seen)
        tables = [table_of(state, self.table)] if self.table else [*switched_on(state).values()]
        rows = oracle.results(tables)
        names, traits = (_Supply(oracle, table_of(state, id), id) for id in (NAMES, TRAITS))
        percent = settings_of(state).own_percent
        past = Past(state, context, draws) if percent and not self.table else None
        opening = past.opening() if past and not (draws or self.count) else []
        yield from opening
        while tables or past:
            by_chance = past and random.randrange(100) < percent
            if by_chance and opening and tables:
                opening.pop()  # It came early, so the share stays as it was set.
            elif past and (by_chance or not tables):
                yield past.deal()
            else:
                drawn = next(rows)
                yield Result(
                    id=context.new_id(),
                    table=drawn.table.name,
                    text=drawn.text,
                    suggestions=tuple(_suggestions(drawn, names, traits, taken, random)),
                )


class _Supply:
    """Names or traits from the campaign's table, or from the shipped one when that runs short."""

    def __init__(self, oracle: Oracle, table: RandomTable, id: str) -> None:
        self._sources = oracle.results([table]), oracle.results([shipped_tables()[id]])

    def other_than(self, taken: Iterable[str]) -> str:
        """One that a sheet can hold. Only if all are taken does one come again."""
        keys = set(map(link_key, taken))
        tried = (drawn.text for source in self._sources for drawn in islice(source, _TRIES))
        fitting = (text for text in tried if _fits(text) and link_key(text) not in keys)
        return next(fitting, "") or next(self._sources[-1]).text


def _fits(text: str) -> bool:
    return 0 < len(text) <= limits.NAME_LENGTH


def _suggestions(
    drawn: Drawn, names: _Supply, traits: _Supply, taken: set[str], random: Random
) -> Iterator[Suggestion]:
    """Each has the trait that its row gives, its role, and a tie to the next in the row.

    The table of traits makes up any shortfall. Their names join those `taken`.
    """
    cast = []
    for role in [role for role in drawn.roles if _fits(role.name)][:_SUGGESTIONS]:
        cast.append((role, name := names.other_than(taken)))
        taken.add(name)
    for place, tie in enumerate(random.sample(_TIES, len(cast))):
        (role, name), (_, other) = cast[place], cast[(place + 1) % len(cast)]
        fitting = (role.trait, capitalised(role.name), tie.format(other) * (other != name))
        own = list({link_key(each): each for each in fitting if _fits(each)}.values())
        while len(own) < _TRAITS:
            own.append(traits.other_than(own))
        yield Suggestion(
            role=role.name, name=name, traits=tuple(own), values=random.choice(_VALUES)
        )


class OracleAsked(SessionEvent):
    rolls: ClassVar[bool] = True

    type: Literal["oracle_asked"] = "oracle_asked"
    answer: OracleAnswer

    def evolve(self, state: SessionState) -> SessionState:
        return state._replace(answer=self.answer)

    def tell(self, state: SessionState, players: Players) -> Iterator[Line]:
        question, words = self.answer.question, self.answer.words
        # An answer to a question that was only spoken would mean nothing in a recap.
        yield Line(
            text=f"{ORACLE_SAYS}: {f'{question} {words}'.strip()}",
            weight="story" if question else "detail",
            kind="draw",
            lead=ORACLE_SAYS,
        )


class AskOracle(SharedCommand):
    """Ask a question of yes or no. One answer in three has a twist: "but", or "what is more"."""

    type: Literal["ask_oracle"] = "ask_oracle"
    question: Phrase = ""
    likelihood: Likelihood = "even"
    """The chance of a yes: 1, 3, 5, 7 or 9 in ten."""

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        context.must_take_part()
        random, question = context.dice.random, self.question.rstrip("?.! ")
        yes = random.randrange(10) < _YES_IN_TEN[self.likelihood]
        answer = OracleAnswer(
            id=context.new_id(),
            question=question and f"{capitalised(question)}?",
            yes=yes,
            words=("Yes" if yes else "No") + random.choice(_TWISTS),
        )
        yield OracleAsked(answer=answer)
