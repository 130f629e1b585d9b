"""Persistent Fantasy in a few lines of plain text, for a chat."""

from collections.abc import Iterable, Iterator

from inglenook.campaign.view.briefing import Briefing, Card, Character, Row
from inglenook.core.words import capitalised, count_of, in_a_row
from inglenook.games.persistent_fantasy.present.conflict import ConflictView
from inglenook.games.persistent_fantasy.present.exchanges import ExchangeView
from inglenook.games.persistent_fantasy.present.fighters import FighterView
from inglenook.games.persistent_fantasy.present.sheets import TraitView
from inglenook.games.persistent_fantasy.present.view import FantasyView

_EXCHANGES_SHOWN = 5
"""Twenty characters read in pairs have a hundred. The rest take their turn."""


class FantasyBriefing(Briefing[FantasyView]):
    overview_title = "The list"

    def overview(self) -> Iterator[Row]:
        view = self.view
        if view.situation:
            yield Row("Tonight", view.situation)
        if view.casting:
            cast = (part for step in view.casting.steps for part in step.cast)
            yield Row("The list casts", in_a_row(self._with(p.name, p.player) for p in cast))
        if playing := [sheet for sheet in view.tonight.values() if sheet.status == "in play"]:
            yield Row("In play", in_a_row(self._with(s.name, s.player) for s in playing))
        yield from (Row("", end.text) for end in view.loose_ends)
        yield Row("The list", "" if view.the_list else "Nobody is on it yet.")
        for place, entry in enumerate(view.the_list, 1):
            yield Row("", f"{place}. {self._with(entry.name, entry.player)}: {_dice(entry.dice)}")

    def steps(self) -> dict[str, tuple[str, ...]]:
        conflict = self.view.conflict
        return {conflict.id: tuple(conflict.fighters)} if conflict else {}

    def step(self, id: str) -> Card:
        assert self.view.conflict
        return Card(capitalised(self.view.conflict.title), tuple(self._rows(self.view.conflict)))

    def characters(self) -> dict[str, Character]:
        sheets = self.view.tonight | self.view.everyone
        return {id: Character(sheet.name, sheet.player or "") for id, sheet in sheets.items()}

    def sheet(self, character: str) -> Card:
        sheet = self.view.everyone[character]
        entries = sheet.entries and f"{count_of(sheet.entries, 'entry', 'entries')} on the list"
        facts = (capitalised(sheet.status), sheet.harm and f"harm {sheet.harm}", entries)
        rows = (
            Row("", sheet.description),
            *map(_trait, sheet.traits),
            Row("", _joined((*facts, sheet.group))),
            Row("", sheet.warning),
        )
        return Card(capitalised(self._with(sheet.name, sheet.player)), rows)

    def odds(self) -> Iterator[Card]:
        # It loads numpy, which no other part needs.
        from inglenook.games.persistent_fantasy.odds.at_table import chances_in_words

        conflict = self.view.conflict
        if conflict and conflict.phase == "pools":
            rows = tuple(Row("", line) for line in chances_in_words(conflict))
            yield Card(capitalised(conflict.title), rows)

    def _with(self, name: str, seat: str | None) -> str:
        return f"{name} ({self.players[seat].name})" if seat else name

    def _rows(self, conflict: ConflictView) -> Iterator[Row]:
        if conflict.stakes:
            yield Row("At stake", conflict.stakes)
        hands = {hand.character: hand for each in conflict.readings for hand in each.hands}
        rolled = conflict.phase != "pools"
        for id, fighter in conflict.fighters.items():
            facts = list(_pool(fighter, conflict)) if conflict.building else []
            if rolled and id in hands:
                faces = " ".join(str(die.face) for die in hands[id].dice)
                facts.append(f"rolled {faces or 'no dice'}")
            yield Row(capitalised(self._with(fighter.name, fighter.player)), _joined(facts))
        if len(conflict.readings) == 1:
            yield Row(f"{capitalised(conflict.readings[0].headline)}.", conflict.readings[0].why)
        unsettled = [exchange for exchange in conflict.exchanges if not exchange.result]
        for exchange in unsettled[:_EXCHANGES_SHOWN]:
            yield from _exchange(exchange, conflict)
        if later := unsettled[_EXCHANGES_SHOWN:]:
            yield Row("", f"Then {count_of(len(later), 'more outcome')} to settle.")


def _dice(number: int) -> str:
    return count_of(number, "die", "dice")


def _joined(facts: Iterable[object]) -> str:
    return " · ".join(map(str, filter(None, facts)))


def _trait(trait: TraitView) -> Row:
    marks = (trait.contagious and "contagious", trait.blocked and "blocked by harm")
    facts = (trait.rank, trait.kind_name, trait.trigger, trait.note, *marks)
    return Row(f"{trait.name} {trait.value}", _joined(facts))


def _pool(fighter: FighterView, conflict: ConflictView) -> Iterator[object]:
    invoked = (trait for trait in fighter.traits if trait.invoked)
    yield _dice(fighter.pool)
    yield ", ".join(f"{'half of ' * (t.invoked == 'half')}{t.name} {t.value}" for t in invoked)
    yield fighter.luck and f"an entry for {fighter.luck}"
    yield fighter.stake and f"a life for {fighter.stake}"
    yield fighter.harm and f"harm {fighter.harm}"
    yield fighter.player not in conflict.not_ready and "ready"


def _exchange(exchange: ExchangeView, conflict: ConflictView) -> Iterator[Row]:
    def named(ids: Iterable[str]) -> str:
        return in_a_row(conflict.fighters[id].name for id in ids)

    if len(conflict.readings) > 1:
        yield Row(capitalised(f"{named(exchange.winners)} beat {named(exchange.losers)}."))
    if offer := exchange.offer:
        terms = _joined((offer.text, offer.grants)) or "As said aloud."
        yield Row(capitalised(f"{named([offer.by])} offered"), terms)
    for asker, wish in exchange.asks.items():
        yield Row(capitalised(f"{named([asker])} asked for something else"), wish)
    yield from (Row("An idea", _joined((idea.text, idea.grants))) for idea in exchange.proposals)
