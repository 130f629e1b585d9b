"""From named pools to their odds: the checks, the empty-pool rule and the choice of method."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import TYPE_CHECKING, Literal

from inglenook.core.refusal import Refusal
from inglenook.games.persistent_fantasy import limits
from inglenook.games.persistent_fantasy.rules.conflict import reading
from inglenook.games.persistent_fantasy.rules.conflict.readings import (
    READINGS,
    Contest,
    WayOfReading,
)

# These load NumPy, so they wait for the first question.
if TYPE_CHECKING:
    from inglenook.games.persistent_fantasy.odds.question import Question, Solution

_ALWAYS_EXACT_SIDES = 12
_ALWAYS_EXACT_DICE = {2: 60, 3: 10, 4: 10, 5: 6}
"""By the number of characters, the most dice in a pool before any doubling."""
_USUAL_SECONDS = 2.0


@dataclass(frozen=True)
class Odds:
    method: Literal["exact", "sampled"]
    tie: float
    wins: dict[str, float]
    """Allies can win together, so these may add up to more than 1."""
    successes: dict[str, dict[int, float]]
    """The chance of winning with exactly that many. Chances below 1e-13 are left out."""
    side_wins: dict[str, float]
    """The chance that the winners are all this character or its allies."""
    error: float = 0.0
    """A sampled chance is within this of the true one, 19 times in 20."""
    samples: int = 0


def conflict_odds(
    pools: Mapping[str, int],
    allies: Iterable[Collection[str]] = (),
    sides: int = 6,
    *,
    seconds: float | None = None,
    together: bool = False,
) -> Odds:
    """Each character's chance to win, and by how much. A pool of 0 triggers the empty-pool rule.

    Characters are opposed unless one of `allies` names them together. The odds are exact on dice
    of up to 12 sides for two pools of up to 60 dice, four of 10 or five of 6, and for anything
    else that is quick. With `seconds`, whatever is predicted to take longer is sampled.

    With `together`, allies roll as one pool, and each has the odds of the whole side.

    Raises `Refusal` for pools, alliances or dice that the game does not allow.
    """
    way = READINGS["together" if together else "core"]
    [odds] = odds_by_contest(way, pools, allies, sides, seconds).values()
    return odds


def pairwise_odds(
    pools: Mapping[str, int],
    allies: Iterable[Collection[str]] = (),
    sides: int = 6,
    *,
    seconds: float | None = None,
) -> dict[tuple[str, str], Odds]:
    """The odds of each opposed pair under the pairwise reading. `seconds` is for all of them."""
    by_pair = odds_by_contest(READINGS["pairwise"], pools, allies, sides, seconds)
    return {(a, b): odds for (a, b), odds in by_pair.items()}


def odds_by_contest(
    way: WayOfReading,
    pools: Mapping[str, int],
    allies: Iterable[Collection[str]],
    sides: int,
    seconds: float | None = None,
) -> dict[tuple[str, ...], Odds]:
    """The odds under any reading, by who is read together. `seconds` is for all of them."""
    opposed, dice = _checked(pools, allies, sides)
    rolled, contests = way.dice_to_roll(dice, opposed), way.contests(dice, opposed)
    questions = [_question(each.pools(rolled), each.opposed, sides) for each in contests]
    share = (_USUAL_SECONDS if seconds is None else seconds) / len(set(questions))
    answers: dict[Question, tuple[Solution, int]] = {}
    for contest, question in zip(contests, questions, strict=True):
        if question not in answers:
            promised = seconds is None and _is_promised(contest.pools(dice).values(), sides)
            answers[question] = _answer(question, share, promised)
    found = (_named(each, *answers[asked]) for each, asked in zip(contests, questions, strict=True))
    return {tuple(odds.wins): odds for odds in found}


def _checked(
    pools: Mapping[str, int], allies: Iterable[Collection[str]], sides: int
) -> tuple[list[reading.Pair], dict[str, int]]:
    reading.check_sides(sides)
    opposed = reading.opposed_pairs(pools, allies)
    for name, dice in pools.items():
        if not (isinstance(dice, Integral) and 0 <= dice <= limits.POOL_DICE):
            raise Refusal(
                "bad_pool",
                f"A pool is a whole number of dice from 0 to {limits.POOL_DICE}, "
                f"and {name} has {dice!r}.",
                "pools",
            )
    return opposed, {name: int(dice) for name, dice in pools.items()}


def _is_promised(pools: Collection[int], sides: int) -> bool:
    return sides <= _ALWAYS_EXACT_SIDES and max(pools) <= _ALWAYS_EXACT_DICE.get(len(pools), -1)


def _question(pools: Mapping[str, int], opposed: Sequence[reading.Pair], sides: int) -> "Question":
    from inglenook.games.persistent_fantasy.odds.question import Question

    place = {name: number for number, name in enumerate(pools)}
    opponents = (frozenset(map(place.__getitem__, reading.opponents(n, opposed))) for n in pools)
    return Question(tuple(pools.values()), tuple(opponents), sides)


def _answer(question: "Question", seconds: float, promised: bool) -> tuple["Solution", int]:
    """The answer, and how many rolls it was sampled from."""
    from inglenook.games.persistent_fantasy.odds import exact, sampled

    if promised or (
        exact.fits_in_memory(question) and exact.predicted_seconds(question) <= seconds
    ):
        return exact.exact_answer(question), 0
    rolls = sampled.rolls_within(question, seconds)
    return sampled.sampled_answer(question, rolls), rolls


def _named(contest: Contest, answer: "Solution", rolls: int) -> Odds:
    from inglenook.games.persistent_fantasy.odds.sampled import margin

    party = {name: n for n, members in enumerate(contest.parties.values()) for name in members}
    successes = {
        name: {count: p for count, p in enumerate(answer.successes[n].tolist(), 1) if p}
        for name, n in party.items()
    }
    wins = {name: min(1.0, sum(spread.values(), 0.0)) for name, spread in successes.items()}
    sides = {name: min(1.0, answer.side_wins[n]) for name, n in party.items()}
    if rolls:
        return Odds("sampled", answer.tie, wins, successes, sides, margin(rolls), rolls)
    return Odds("exact", answer.tie, wins, successes, sides)
