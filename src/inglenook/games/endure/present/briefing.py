"""Endure in a few lines of plain text, for a chat."""

from collections.abc import Iterable, Iterator

from inglenook.campaign.view.briefing import Briefing, Card, Character, Row
from inglenook.games.endure.present.sheets import Named, SeenGoal, SeenWound
from inglenook.games.endure.present.view import EndureView
from inglenook.games.endure.rules.temporary_traits import STASH


class EndureBriefing(Briefing[EndureView]):
    overview_title = "The party"

    def overview(self) -> Iterator[Row]:
        if night := self.view.night:
            way = f"Place {len(night.places)} of {night.stages}"
            clock = "●" * len(night.clock) + "○" * (night.steps - len(night.clock))
            yield Row(night.name, night.verdict or f"{way} · the clock {clock}")
        if self.view.scene:
            yield Row("The scene", self.view.scene)
        for sheet in self.view.survivors:
            points = f"Endurance {sheet.endurance.points} of {sheet.endurance.maximum}"
            facts = [points, _names(sheet.wounds), *sheet.asks]
            yield Row(f"{sheet.name} ({sheet.player})", " · ".join(filter(None, facts)))
        if self.view.stash:
            yield Row("The stash", _names(self.view.stash))

    def characters(self) -> dict[str, Character]:
        living = {sheet.id: Character(sheet.name, sheet.seat) for sheet in self.view.survivors}
        return living | {sheet.id: Character(sheet.name, "") for sheet in self.view.lost}

    def things(self) -> dict[str, str]:
        tests = {test.id: f"{test.name}’s test" for test in self.view.tests}
        pages = {"party": "The party", STASH: "The stash", "obstacles": "Obstacles"}
        return {**tests, **pages, "shelf": "Scenarios"}

    def sheet(self, character: str) -> Card:
        sheet = next(s for s in (*self.view.survivors, *self.view.lost) if s.id == character)
        rows = [Row("", sheet.sentence)]
        rows += (
            Row(p.name, f"{p.points} of {p.maximum}") for p in (sheet.endurance, *sheet.skills)
        )
        rows += (Row(f"Goal, {goal.status}", _terms(goal)) for goal in sheet.goals)
        lists = {"Carries": _names(sheet.items), "Wounds": _names(sheet.wounds), "Fate": sheet.gone}
        rows += (Row(heading, text) for heading, text in lists.items() if text)
        return Card(f"{sheet.name} ({sheet.player})", tuple(rows))

    def odds(self) -> Iterator[Card]:
        for card in self.view.cards.values():
            odds, balance = card.odds, card.sides.balance
            if odds.targets:
                rows = (Row(f"Spend {n}", odds.in_words(balance, n)) for n in odds.spends)
                yield Card(f"The odds for {card.test.name}", tuple(rows))


def _names(things: Iterable[Named | SeenWound]) -> str:
    return ", ".join(thing.name for thing in things)


def _terms(goal: SeenGoal) -> str:
    terms = {"fulfil": goal.fulfilled_by, "break": goal.broken_by}
    return " · ".join([goal.name, *(f"{deed}: {how}" for deed, how in terms.items() if how)])
