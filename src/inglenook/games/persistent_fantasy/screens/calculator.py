"""The odds of any conflict, with no campaign: as charts, and as JSON."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from inglenook.core.fields import Model, Name, Several
from inglenook.games.persistent_fantasy import limits
from inglenook.games.persistent_fantasy.odds.asking import Odds, odds_by_contest
from inglenook.games.persistent_fantasy.rules.conflict.reading import opposed_pairs
from inglenook.games.persistent_fantasy.rules.conflict.readings import party_names, switched_on
from inglenook.games.persistent_fantasy.rules.game import GAME
from inglenook.web.odds_queue import OddsQueue
from inglenook.web.rendering import render_game_page

_MOST_COLUMNS = 8
_TOO_RARE_TO_DRAW = 0.0005


def columns_of(spread: Mapping[int, float]) -> list[tuple[str, float]]:
    """Labels and chances. Neighbours share a column if need be, and rare extremes are left off."""
    seen = [count for count, chance in spread.items() if chance >= _TOO_RARE_TO_DRAW]
    if not seen:
        return []
    width = -(-(max(seen) + 1 - min(seen)) // _MOST_COLUMNS)
    return [
        (
            f"{first}–{first + width - 1}" if width > 1 else str(first),
            sum(spread.get(count, 0) for count in range(first, first + width)),
        )
        for first in range(min(seen), max(seen) + 1, width)
    ]


router = APIRouter()
_queue = OddsQueue()


@dataclass(frozen=True)
class PairOdds(Odds):
    between: tuple[str, str] = ("", "")


class OddsByPair(Model):
    pairs: list[PairOdds]


class ConflictQuestion(Model):
    pools: Annotated[
        dict[Name, Annotated[int, Field(ge=0, le=limits.POOL_DICE)]],
        Field(min_length=2, max_length=limits.CHARACTERS_IN_CONFLICT),
    ]
    """Each character's dice. A pool of 0 rolls one die and doubles the others."""
    allies: Several[Several[Name]] = ()
    """Characters are opposed unless one of these names them together."""
    sides: Annotated[int, Field(ge=limits.MIN_SIDES, le=limits.MAX_SIDES)] = 6
    pairwise: bool = False
    together: bool = False
    """Allies roll as one pool, and each has the odds of the whole side."""

    async def answer(self) -> Odds | OddsByPair:
        way = switched_on(vars(self))
        answers = await _queue.work_out(odds_by_contest, way, self.pools, self.allies, self.sides)
        if not way.in_duels:
            return next(iter(answers.values()))
        pairs = [PairOdds(**vars(odds), between=(a, b)) for (a, b), odds in answers.items()]
        return OddsByPair(pairs=pairs)


@router.post("/api/odds/conflict")
async def odds_of_a_conflict(question: ConflictQuestion) -> Odds | OddsByPair:
    """Who wins a Persistent Fantasy conflict, and by how many successes."""
    return await question.answer()


@router.post("/api/odds/conflict/chart", include_in_schema=False)
async def conflict_chart(question: ConflictQuestion) -> Response:
    answer, way = await question.answer(), switched_on(vars(question))
    opposed = opposed_pairs(question.pools, question.allies)
    return await run_in_threadpool(
        render_game_page,
        GAME,
        "odds/conflict.html",
        answers=answer.pairs if isinstance(answer, OddsByPair) else [answer],
        question=question,
        rolled=way.dice_to_roll(question.pools, opposed),
        parties=party_names(way.parties(question.pools, opposed)),
        columns_of=columns_of,
    )
