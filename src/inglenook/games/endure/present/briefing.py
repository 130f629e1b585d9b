"""Endure in a few lines of plain text, for a chat."""

from collections.abc import Iterable, Iterator

from inglenook.campaign.view.briefing import Briefing, Card, Character, Row
from inglenook.core.words import capitalised, in_a_row, percent
from inglenook.games.endure.present.sheets import Named, SeenGoal, SeenPool, SeenWound
from inglenook.games.endure.present.stakes import Hand, SeenTest
from inglenook.games.endure.present.view import EndureView

_SPENDS_SHOWN = 8


class EndureBriefing(Briefing[EndureView]):
    overview_title = "The party"

    def overview(self) -> Iterator[Row]:
        if self.view.scene:
            yield Row("The scene", self.view.scene)
        for sheet in self.view.survivors:
            facts = (_points(sheet.endurance), _names(sheet.wounds))
            yield Row(f"{sheet.name} ({sheet.player})", " · ".join(filter(None, facts)))
        if self.view.stash:
            yield Row("The stash", _names(self.view.stash))
        for ask in self.view.requests:
            asked = "asks for a rest" if ask.kind == "rest" else f"has {ask.kind} a goal"
            yield Row(f"{ask.name} {asked}", f"{capitalised(ask.what)}. {ask.detail}")

    def steps(self) -> dict[str, tuple[str, ...]]:
        calls: dict[str, tuple[str, ...]] = {}
        for test in self.view.tests:
            calls[test.call] = (*calls.get(test.call, ()), test.survivor)
        return calls

    def step(self, id: str) -> Card:
        tests = [test for test in self.view.tests if test.call == id]
        rolled = (outcome for outcome in reversed(self.view.outcomes) if outcome.call == id)
        rows = (*(Row(each.name, each.verdict) for each in rolled), *map(_stakes, tests))
        return Card(f"A test: {tests[0].about}" if tests[0].about else "A test", rows)

    def characters(self) -> dict[str, Character]:
        living = {sheet.id: Character(sheet.name, sheet.seat) for sheet in self.view.survivors}
        return living | {sheet.id: Character(sheet.name, "") for sheet in self.view.lost}

    def sheet(self, character: str) -> Card:
        sheet = next(s for s in (*self.view.survivors, *self.view.lost) if s.id == character)
        rows = [Row("", sheet.sentence)]
        rows += (
            Row(p.name, f"{p.points} of {p.maximum}") for p in (sheet.endurance, *sheet.skills)
        )
        rows += (Row(f"Goal, {goal.status}", _terms(goal)) for goal in sheet.goals)
        lists = {"Carries": _names(sheet.items), "Wounds": _names(sheet.wounds), "Fate": sheet.fate}
        rows += (Row(heading, text) for heading, text in lists.items() if text)
        return Card(f"{sheet.name} ({sheet.player})", tuple(rows))

    def odds(self) -> Iterator[Card]:
        for test in self.view.tests:
            if test.hand and test.hand.odds:
                yield Card(f"The odds for {test.name}", tuple(_chances(test, test.hand)))


def _names(things: Iterable[Named | SeenWound]) -> str:
    return ", ".join(thing.name for thing in things)


def _terms(goal: SeenGoal) -> str:
    terms = {"fulfil": goal.fulfilled_by, "break": goal.broken_by}
    return " · ".join([goal.name, *(f"{deed}: {how}" for deed, how in terms.items() if how)])


def _points(pool: SeenPool) -> str:
    return f"{pool.name} {pool.points} of {pool.maximum}"


def _stakes(test: SeenTest) -> Row:
    if not test.ready:
        return Row(test.name, "asks for it.")
    facts = ["a secret target" if test.target is None else f"target {test.target}"]
    if test.plan.helping:
        facts.append(f"helped by {in_a_row(test.plan.helping)}")
    if test.plan.hindering:
        facts.append(f"against {in_a_row(test.plan.hindering)}")
    return Row(test.name, " · ".join(facts))


def _chances(test: SeenTest, hand: Hand) -> Iterator[Row]:
    """With the dice as they stand, and with one and two more that help."""
    yield Row("", "The chance of success, by the points spent.")
    for odds in hand.odds:
        yield Row(
            f"If it is {odds.label} ({odds.target})" if odds.label else f"Target {odds.target}"
        )
        spends = [spend for spend in hand.spends if spend <= odds.target][:_SPENDS_SHOWN]
        for more, label in enumerate(("As it stands", "One die more", "Two more")):
            if (balance := test.plan.balance + more) in odds.chances:
                chances = (f"{spend}→{percent(odds.chance(balance, spend), 0)}" for spend in spends)
                yield Row(label, " · ".join(chances))
