"""Persistent Fantasy in a few lines of plain text, for a chat."""

from collections.abc import Iterable, Iterator

from inglenook.campaign.view.briefing import Briefing, Card, Character, Row
from inglenook.core.words import capitalised, count_of, in_a_row
from inglenook.games.persistent_fantasy.odds.at_table import chances_in_words, pools_being_built
from inglenook.games.persistent_fantasy.present.sheets import TraitView
from inglenook.games.persistent_fantasy.present.view import FantasyView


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
        yield Row("The list", "" if view.the_list else "Nobody is on it yet.")
        for place, entry in enumerate(view.the_list, 1):
            yield Row("", f"{place}. {self._with(entry.name, entry.player)}: {_dice(entry.dice)}")

    def steps(self) -> dict[str, tuple[str, ...]]:
        conflict = self.view.conflict
        return {conflict.id: tuple(conflict.fighters)} if conflict else {}

    def step(self, id: str) -> Card:
        [board] = self.view.build_boards()
        rows = [
            Row(
                self._with(row.name, None),
                _joined(
                    (
                        row.player,
                        _dice(row.pool)
                        if not row.dice
                        else "rolled " + " ".join(str(die.face) for die in row.dice),
                        *(s.text for s in row.statuses),
                    )
                ),
            )
            for row in board.rows
        ]
        rows += [Row(each.name, _joined((each.text, each.source))) for each in board.words]
        return Card(board.title, (*rows, Row(board.verdict), *(Row(*fact) for fact in board.facts)))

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
        if pools := pools_being_built(self._state.game_state, self.players):
            rows = tuple(Row("", line) for line in chances_in_words(pools))
            yield Card(self.view.build_boards()[0].title, rows)

    def _with(self, name: str, seat: str | None) -> str:
        return f"{name} ({self.players[seat].name})" if seat else name


def _dice(number: int) -> str:
    return count_of(number, "die", "dice")


def _joined(facts: Iterable[object]) -> str:
    return " · ".join(map(str, filter(None, facts)))


def _trait(trait: TraitView) -> Row:
    marks = (trait.contagious and "contagious", trait.blocked and "blocked by harm")
    facts = (trait.rank, trait.kind_name, trait.trigger, trait.note, *marks)
    return Row(f"{trait.name} {trait.value}", _joined(facts))
