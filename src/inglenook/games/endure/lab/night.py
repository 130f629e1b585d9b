"""Bots in a night's disaster with no GM: who gets out, and with what."""

from collections.abc import Iterator

from inglenook.games.endure import limits
from inglenook.games.endure.odds import chance_of_success
from inglenook.games.endure.rules.game import GAME
from inglenook.games.endure.rules.hand import drawn, sides_of, sources
from inglenook.games.endure.rules.rolling import Roll
from inglenook.games.endure.rules.scenario.choices import FIND_PERCENT, Choose, Scavenge, TakeRest
from inglenook.games.endure.rules.scenario.costs import UseUpItem
from inglenook.games.endure.rules.scenario.going_on import BeginScenario, GoOn
from inglenook.games.endure.rules.scenario.night import Night
from inglenook.games.endure.rules.stakes import stakes_token
from inglenook.games.endure.rules.state import ENDURANCE, OpenTest, Plan, State
from inglenook.games.endure.rules.survivors import SurpriseMe
from inglenook.lab.bot_table import GM, BotTable
from inglenook.lab.game_lab import Measure
from inglenook.lab.tally import Tally, Totals

_MISTAKES = ("never rests", "never scavenges", "spends it all", "never spends")
_TABLES = (*((size, "sensible") for size in (1, 3, 5)), *((3, style) for style in _MISTAKES))
MEASURES = {
    "out": Measure("Get out", share=True),
    "drained": Measure("…with under ¼", share=True),
    "rolls": Measure("Tests"),
    "timed_out": Measure("Clock runs out", share=True),
}
_APPLIES = {"trait": 1 / 3, "item": 1 / 3, "fault": 1 / 6, "wound": 1 / 3, "obstacle": 0}
_SKILL_APPLIES, _ITEM_SUFFICES, _DARES = 1 / 4, 1 / 6, 1 / 2


def figures(text: str, nights: int, seed: int) -> Iterator[tuple[str, ...]]:
    """A heading, and a row for each size of table and way of playing."""
    yield "Survivors", *(measure.title for measure in MEASURES.values())
    for survivors, style in _TABLES:
        totals = Totals()
        for night in range(nights):
            totals.add(play_night(text, survivors, style, seed * nights + night))
        sums = ((measure, totals.sums[name, None]) for name, measure in MEASURES.items())
        yield f"{survivors}, {style}", *(m.number(s.x / s.n) if s.n else "" for m, s in sums)


def play_night(text: str, survivors: int, style: str, seed: int) -> Tally:
    table, tally = BotTable(GAME, survivors, seed), Tally()
    table.change_settings({"starting_endurance": 20, "solo": True})
    table.start_session(table.players)
    table.play(GM, BeginScenario(text=text))
    for seat in table.players:
        table.play(seat, SurpriseMe())
    while (night := table.state.night) and not night.over:
        state = table.state
        if test := next(iter(state.tests.values()), None):
            _face(table, test, style)
            tally.add("rolls", 1, per=0)
        elif asked := state.dilemma:
            # People choose by the story, and not by their points.
            dares = table.story.random() < _DARES
            table.play(GM, Choose(survivor=asked.survivor, way="hard" if dares else "safe"))
        else:
            table.play(GM, _at_ease(state, night, style))
    assert night
    tally.add("rolls", 0)
    tally.add("timed_out", not night.steps_left)
    for id, out in night.out.items():
        tally.add("out", out)
        _, points, maximum = table.state.survivors[id].endurance
        tally.add("drained", out and 4 * points < maximum, per=out)
    return tally


def _at_ease(state: State, night: Night, style: str) -> Scavenge | TakeRest | GoOn:
    """Search on arriving, share a find once it would not be wasted, and rest before leaving."""
    if style != "never scavenges" and night.still_here("search"):
        return Scavenge(survivor=max(state.living, key=lambda each: each.endurance.points).id)
    if style != "never rests" and not night.is_ending:
        if night.still_here("haven") and not night.still_here("ordeal"):
            return TakeRest()
        missing = sum(s.endurance.maximum - s.endurance.points for s in state.living)
        food = [id for s in state.living for id in s.items if id in state.provisions]
        if food and missing >= len(state.living) * state.settings.share(FIND_PERCENT):
            return TakeRest(item=food[0])
    return GoOn()


def _face(table: BotTable[State], test: OpenTest, style: str) -> None:
    """Buy two chances in three, and in the last test certainty."""
    state, luck = table.state, table.story.random
    survivor, last = state.survivors[test.survivor], state.is_last(test.call)
    tools = [id for id in survivor.items if id not in state.provisions and luck() < _ITEM_SUFFICES]
    if tools and not last:
        table.play(GM, UseUpItem(item=tools[0], test=test.id))
        return
    using = tuple(id for id, die in sources(survivor, test).items() if luck() < _APPLIES[die.kind])
    target, dice = test.must_have_target(), sides_of(survivor, test, Plan(using)).balance
    wanted = 1 if last else 0 if style == "never spends" else 2 / 3
    points = next(
        n for n in range(target + 1) if chance_of_success(target, dice, n) >= wanted - 1e-9
    )
    if style == "spends it all":
        points = limits.POOL_POINTS
    skills = [id for id in survivor.pools if id != ENDURANCE and luck() < _SKILL_APPLIES]
    spend = drawn(survivor.pools, skills, points)
    table.play(GM, Roll(test=test.id, stakes=stakes_token(state, test), using=using, spend=spend))
