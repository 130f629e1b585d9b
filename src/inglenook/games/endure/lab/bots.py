"""Three simulated survivors and their GM: what each spends on a test, and how they recover."""

from collections.abc import Sequence
from itertools import accumulate
from math import prod

from inglenook.core.refusal import Refusal
from inglenook.games.endure import limits
from inglenook.games.endure.lab.assumptions import (
    MEAL_PERCENT,
    SURVIVORS,
    Assumptions,
    Situation,
    situations,
)
from inglenook.games.endure.lab.yardstick import table_shape, yardstick
from inglenook.games.endure.rules.calling import CallTest
from inglenook.games.endure.rules.game import GAME
from inglenook.games.endure.rules.goals import AddGoal, BreakGoal, FulfilGoal, RemoveGoal
from inglenook.games.endure.rules.house_rules import Settings
from inglenook.games.endure.rules.pack_format import GoalIdea
from inglenook.games.endure.rules.rests import Rest
from inglenook.games.endure.rules.rolling import Roll
from inglenook.games.endure.rules.stakes import stakes_token
from inglenook.games.endure.rules.state import ENDURANCE, Outcome, Pool, State, Survivor
from inglenook.games.endure.rules.survivors import MakeSurvivor, SkillTrade
from inglenook.games.endure.rules.temporary_traits import GiveWound, HealWound
from inglenook.lab.bot_table import GM, BotTable
from inglenook.lab.game_lab import campaigns_in
from inglenook.lab.tally import Tally

_TRAITS = ("background", "trait-1", "trait-2")
_OBSTACLES = ("dark", "cold", "steep", "loud")
_GOALS = tuple(
    GoalIdea(name=name, fulfilled_by="keep to it", broken_by="give it up")
    for name in ("Protector", "Homesick")
)
_TWIST_DICE = {"and": 1, "but": -1, None: 0}
_NO_SKILL = Pool("", 0, 0)


def by_habit(style: str, chances: Sequence[float], points: int, fullness: float) -> int:
    """What a bot spends with so many points to hand, and this share of its Endurance left."""
    spends = range(min(len(chances), points + 1))
    if style == "thrifty":
        return max(spends, key=lambda spend: chances[spend] - spend * (0.2 - 0.1 * fullness))
    if style == "steady":
        return next((spend for spend in spends if chances[spend] > 2 / 3 - 1e-9), 0)
    return spends[-1] if style == "bold" else 0


class Bot:
    def __init__(
        self, table: BotTable[State], seat: str, assumed: Assumptions, sessions: int, tally: Tally
    ) -> None:
        self.table, self.seat, self.assumed, self.tally = table, seat, assumed, tally
        settings = table.state.settings
        survivor = MakeSurvivor(
            name=seat,
            background="a bot",
            traits=("tireless", "exact"),
            fault="literal",
            skills=(SkillTrade(name="a knack", endurance=assumed.skill),),
            goals=_GOALS,
        )
        self.id = table.play(seat, survivor)
        self.skill = list(self.sheet.pools)[-1] if assumed.skill else ""
        self.sleep = Rest(survivors=(self.id,), points=settings.share(assumed.rest_percent))
        self.meal = Rest(survivors=(self.id,), kind="A meal", points=settings.share(MEAL_PERCENT))
        self.plan = yardstick(settings, assumed, sessions) if assumed.style == "best" else None
        self.tests = self.nights = self.twist_dice = 0

    @property
    def sheet(self) -> Survivor:
        return self.table.state.survivors[self.id]

    def face(self, situation: Situation) -> None:
        self._prepare(situation)
        table = self.table
        call = CallTest(
            survivors=(self.id,),
            target=situation.target,
            obstacles=_OBSTACLES[: situation.obstacles],
        )
        test = table.play(GM, call)
        endurance, skill = self._pools()
        points = self._spend(situation, endurance, skill)
        part = min(points, skill.points * situation.skilled)
        roll = Roll(
            test=test,
            stakes=stakes_token(table.state, table.state.tests[test]),
            using=(*_TRAITS[: situation.traits], *["fault"] * situation.fault, *self.sheet.wounds),
            help=max(0, self.twist_dice),
            hindrance=max(0, -self.twist_dice),
            spend={ENDURANCE: points - part} | ({self.skill: part} if part else {}),
        )
        table.play(self.seat, roll)
        self.tests += 1
        outcome = table.state.outcomes[0]
        self._count(outcome, endurance, skill)
        self._recover(outcome)

    def _prepare(self, situation: Situation) -> None:
        while not self.assumed.rest_every and self._short(situation):
            if not self.nights:
                self.tally.add("lasts_from_full", self.tests)
            self._sleep()
        if self.assumed.broken_goals != "never" and self._short(situation):
            self._break_a_goal()

    def _recover(self, outcome: Outcome) -> None:
        table, assumed = self.table, self.assumed
        self.twist_dice = _TWIST_DICE[outcome.twist] * assumed.twists_carry
        # Both are always drawn, so that variants go on sharing their luck.
        misfortune, fulfilment = table.story.random(), table.story.random()
        if not outcome.success and not self.sheet.wounds and misfortune < assumed.wounds:
            table.play(GM, GiveWound(survivor=self.id, name="a gash"))
        held = self._held_goals()
        if fulfilment < assumed.goals * len(held) / len(_GOALS):
            table.play(GM, FulfilGoal(survivor=self.id, goal=held[0]))
        for _ in range(assumed.meals_after(self.tests)):
            self._rest(self.meal)
        if assumed.rests_after(self.tests):
            self._sleep()

    def _count(self, outcome: Outcome, endurance: Pool, skill: Pool) -> None:
        tally = self.tally
        tally.add("passed", outcome.success)
        tally.add("spent", outcome.spent)
        tally.add("empty", not endurance.points)
        tally.add("wounded", bool(self.sheet.wounds))
        tally.add("goals_broken", 0, per=self.tests % self.assumed.tests == 0)
        tally.add("passed_by_target", outcome.success, at=outcome.target)
        tally.add("points", endurance.points + skill.points, at=self.table.context(GM).session)
        if self.table.state.settings.and_but:
            tally.add("complicated", outcome.twist == "but")
            tally.add("mixed", outcome.twist == ("but" if outcome.success else "and"))
        if self.nights:
            tally.add("lasts_per_rest", 1, per=0)

    def _pools(self) -> tuple[Pool, Pool]:
        pools = self.sheet.pools
        return pools[ENDURANCE], pools.get(self.skill, _NO_SKILL)

    def _spend(self, situation: Situation, endurance: Pool, skill: Pool) -> int:
        wounds = len(self.sheet.wounds)
        if self.plan:
            return self.plan.spend(self.tests, situation, wounds, endurance.points, skill.points)
        chances = situation.chances[self.twist_dice - wounds]
        points = endurance.points + skill.points * situation.skilled
        if (share := self.assumed.spending) is not None:
            return min(points, int(share * (len(chances) - 1) + self.table.story.random()))
        fullness = endurance.points / max(1, endurance.maximum)
        return by_habit(self.assumed.style, chances, points, fullness)

    def _short(self, situation: Situation) -> bool:
        """The bot would spend more than it has, and a rest would help."""
        endurance, skill = self._pools()
        if endurance.points + skill.points == endurance.maximum + skill.maximum:
            return False
        plenty = skill._replace(points=limits.POOL_POINTS)
        wanted = self._spend(situation._replace(skilled=True), endurance, plenty)
        return wanted > endurance.points + skill.points * situation.skilled

    def _held_goals(self) -> list[str]:
        return [id for id, goal in self.sheet.goals.items() if goal.status == "held"]

    def _break_a_goal(self) -> None:
        for id in self._held_goals()[:1]:
            name, fulfilled_by, broken_by, *_ = self.sheet.goals[id]
            self.table.play(self.seat, BreakGoal(survivor=self.id, goal=id))
            self.tally.add("goals_broken", 1, per=0)
            if self.assumed.broken_goals == "replaced":
                self.table.play(GM, RemoveGoal(survivor=self.id, goal=id))
                new = AddGoal(
                    survivor=self.id, name=name, fulfilled_by=fulfilled_by, broken_by=broken_by
                )
                self.table.play(GM, new)

    def _sleep(self) -> None:
        self._rest(self.sleep)
        for wound in self.sheet.wounds:
            self.table.play(GM, HealWound(survivor=self.id, wound=wound))
        self.nights += 1
        self.tally.add("lasts_per_rest", 0)

    def _rest(self, rest: Rest) -> None:
        before = sum(pool.points for pool in self._pools())
        self.table.play(GM, rest)
        gained = sum(pool.points for pool in self._pools()) - before
        offered = rest.points or 0
        self.tally.add("rest_wasted", offered - gained, per=offered)


STYLES = {
    "miser": "Never spends.",
    "thrifty": "Buys points only while they add 10% each to the chance, and demands up to 20% as "
    "Endurance runs out.",
    "steady": "Spends the least that gives two chances in three, or nothing if that is too dear.",
    "bold": "Buys certainty, or spends everything trying.",
    "best": "The yardstick: passes the most tests possible, by dynamic programming. It knows when "
    "rests come and when the campaign ends.",
}

_UNPLANNED = ("spending", "attendance", "broken_goals", "twists_carry")


def weigh(settings: Settings, assumed: Assumptions, sessions: int) -> int:
    if assumed.skill > settings.starting_endurance:
        most = settings.starting_endurance
        raise Refusal("bad_setting", f"skill can be 0 to starting_endurance, which is {most}.")
    if assumed.style == "best":
        if not assumed.rest_every:
            raise Refusal("bad_setting", "The best style plans for rests: set rest_every above 0.")
        for name in _UNPLANNED:
            if getattr(assumed, name) != getattr(Assumptions(), name):
                raise Refusal("bad_setting", f"The best style cannot plan for {name}. Leave it.")
        planned = 1 if assumed.one_shot else sessions
        if (states := prod(table_shape(settings, assumed, planned))) > limits.YARDSTICK_STATES:
            raise Refusal(
                "study_too_large",
                f"The best style would plan for {states:,} states, and the most is "
                f"{limits.YARDSTICK_STATES:,}. Ask for fewer sessions, tests or points.",
            )
    return SURVIVORS * assumed.tests * sessions


def play_campaign(settings: Settings, assumed: Assumptions, sessions: int, seed: int) -> Tally:
    tally = Tally()
    for length, own_seed in campaigns_in(sessions, seed, assumed.one_shot):
        table = BotTable(GAME, SURVIVORS, own_seed)
        table.change_settings(dict(settings))
        play_at(table, assumed, length, tally)
    return tally


def play_at(table: BotTable[State], assumed: Assumptions, sessions: int, tally: Tally) -> None:
    bots = [Bot(table, seat, assumed, sessions, tally) for seat in table.players]
    kinds, weights = situations(table.state.settings, assumed)
    running = list(accumulate(weights))
    for _ in range(sessions):
        present: list[Bot] = []
        while not present:
            present = [bot for bot in bots if 100 * table.calendar.random() < assumed.attendance]
        table.start_session([bot.seat for bot in present])
        for bot in present:
            for situation in table.story.choices(kinds, cum_weights=running, k=assumed.tests):
                bot.face(situation)
        table.end_session()
