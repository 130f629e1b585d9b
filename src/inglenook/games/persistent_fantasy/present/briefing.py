"""Persistent Fantasy in a few lines of plain text, for a chat."""

from collections.abc import Iterable, Iterator

from inglenook.campaign.view.briefing import Briefing, Card, Character
from inglenook.core.board import Fact
from inglenook.core.words import capitalised, count_of, in_a_row
from inglenook.games.persistent_fantasy.odds.at_table import chances_in_words, pools_being_built
from inglenook.games.persistent_fantasy.present.sheets import TraitView
from inglenook.games.persistent_fantasy.present.view import FantasyView


class FantasyBriefing(Briefing[FantasyView]):
    overview_title = "The list"

    def overview(self) -> Iterator[Fact]:
        view = self.view
        if view.situation:
            yield Fact("The situation", view.situation)
        for _, name, want in view.wants:
            yield Fact("", f"{name} wants {want}.")
        if view.casting:
            cast = (part for step in view.casting.steps for part in step.cast)
            yield Fact("The list casts", in_a_row(self._with(p.name, p.player) for p in cast))
        if playing := [sheet for sheet in view.tonight.values() if sheet.status == "in play"]:
            yield Fact("In play", in_a_row(self._with(s.name, s.player) for s in playing))
        yield Fact("The list", "" if view.the_list else "Nobody is on it yet.")
        for place, entry in enumerate(view.the_list, 1):
            dice = count_of(entry.dice, "die", "dice")
            yield Fact("", f"{place}. {self._with(entry.name, entry.player)}: {dice}")

    def characters(self) -> dict[str, Character]:
        sheets = self.view.tonight | self.view.everyone
        return {id: Character(sheet.name, sheet.player or "") for id, sheet in sheets.items()}

    def things(self) -> dict[str, str]:
        return {"groups": "Groups", "words": "This session’s descriptions"}

    def sheet(self, character: str) -> Card:
        sheet = self.view.everyone[character]
        entries = sheet.entries and f"{count_of(sheet.entries, 'entry', 'entries')} on the list"
        facts = (capitalised(sheet.status), sheet.harm and f"harm {sheet.harm}", entries)
        rows = (
            Fact("", sheet.description),
            Fact(sheet.want and "Wants", sheet.want),
            *map(_trait, sheet.traits),
            Fact("", _joined((*facts, sheet.group))),
            Fact("", sheet.warning),
        )
        return Card(capitalised(self._with(sheet.name, sheet.player)), rows)

    def odds(self) -> Iterator[Card]:
        if pools := pools_being_built(self._state.game_state, self.players):
            rows = tuple(Fact("", line) for line in chances_in_words(pools))
            yield Card(self.view.build_boards()[0].title, rows)

    def _with(self, name: str, seat: str | None) -> str:
        return f"{name} ({self.players[seat].name})" if seat else name


def _joined(facts: Iterable[object]) -> str:
    return " · ".join(map(str, filter(None, facts)))


def _trait(trait: TraitView) -> Fact:
    marks = (trait.contagious and "contagious", trait.blocked and "blocked by harm")
    facts = (trait.rank, trait.kind_name, trait.trigger, trait.note, *marks)
    return Fact(f"{trait.name} {trait.value}", _joined(facts))
