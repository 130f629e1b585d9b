"""The last test, who gets out, and what it cost them."""

from collections.abc import Iterator
from typing import Literal

from inglenook.core.context import Context, Players
from inglenook.core.events import Event, Line
from inglenook.core.fields import Id
from inglenook.core.words import in_a_row
from inglenook.games.endure import limits
from inglenook.games.endure.rules.hand import RollPlanned, standing_plan
from inglenook.games.endure.rules.scenario.cards import CardPlayed, called, party
from inglenook.games.endure.rules.scenario.format import Card
from inglenook.games.endure.rules.scenario.night import Night
from inglenook.games.endure.rules.stakes import StakesSet, stakes_token
from inglenook.games.endure.rules.state import ENDURANCE, State

LAST_TARGET, PER_WOUND, PER_STEP, PER_STAGE = 9, 3, 2, 3
"""The last test's target, and what each adds to it. A stage counts if it was never reached."""
_PLAIN_END = Card(kind="end", deed="Get out, with all that is left")


def last_card(night: Night) -> Card:
    """The end as written is seen only from the last stage, and only once."""
    written = next(iter(night.scenario.all("end")), _PLAIN_END)
    if night.stages_left or night.come("end"):
        return written.model_copy(update={"text": "", "deed": _PLAIN_END.deed})
    return written


def last_target(night: Night, wounds: int, missed: int) -> int:
    behind = PER_STEP * len(night.come("step")) + PER_STAGE * missed
    return min(LAST_TARGET + behind + PER_WOUND * wounds, limits.TARGET)


def last_test(state: State, context: Context, night: Night) -> Iterator[Event[State]]:
    here = state.present(context) if night.out else party(state, context)
    if not (waiting := [s for s in here if s.id not in night.out]):
        return  # `closing` follows.
    card, missed = last_card(night), len(night.stages_left)
    test = called(state, context, waiting, card, night.standing, last_target(night, 0, missed))
    yield CardPlayed(card=card, call=test.made)
    yield test
    for id, survivor in test.tests.items():
        if (wounds := state.survivors[survivor].wounds) and state.settings.targets != "static":
            target = last_target(night, len(wounds), missed)
            yield StakesSet(test=id, target=target, secret=test.secret, obstacles=test.obstacles)


def all_they_have(who: str | None, state: State, context: Context) -> Iterator[Event[State]]:
    """A last test begins with every point of Endurance in it, and takes in any that come back."""
    for test in state.tests.values():
        survivor = state.survivors[test.survivor]
        plan, points = standing_plan(survivor, test), survivor.endurance.points
        if points and who in (None, survivor.id) and state.is_last(test.call):
            spend = {**plan.spend, ENDURANCE: points}
            plan = plan._replace(spend=spend, stakes=stakes_token(state, test))
            yield RollPlanned(test=test.id, **plan._asdict())


def fate_of(night: Night, id: str) -> str:
    """What follows their name. Those who end alike take the scenario's endings in turn."""
    end, out = night.come("end")[-1], night.out[id]
    fates = (end.won or "gets out" if out else end.lost or "does not get out").split(" / ")
    alike = [each for each in night.out if night.out[each] == out]
    return fates[alike.index(id) % len(fates)].rstrip(".")


def price_of(state: State, night: Night, id: str) -> str:
    scars = (words for key, words in state.survivors[id].scars.items() if key not in night.before)
    price = in_a_row((*night.gone.get(id, ()), *scars))
    return f"The cost: {price}." if price else ""


class Fated(Event[State]):
    type: Literal["fated"] = "fated"
    survivor: Id
    out: bool

    def evolve(self, state: State) -> State:
        night, id, name = state.the_night, self.survivor, state.survivors[self.survivor].name
        question = (
            f"Where is {name}, a year on?" if self.out else f"What remains of {name}’s story?"
        )
        out, questions = {**night.out, id: self.out}, {**night.questions, id: question}
        state = state.in_the_night(out=out, questions=questions)
        return state if self.out else state.losing(id, "lost")

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        night, id = self.evolve(state).the_night, self.survivor
        text = f"{state.survivors[id].name} {fate_of(night, id)}. {price_of(state, night, id)}"
        yield Line(text=text.rstrip(), weight="story", kind="situation", about=(id,))


def who_got_out(state: State, night: Night) -> str:
    names = [state.survivors[id].name for id, out in night.out.items() if out]
    helped = (p for p in night.played if p.card.kind == "stranger" and p.call)
    names += [p.card.name for p in helped if names and p.made in state.obstacles]
    missing = {each.survivor for each in night.played}.difference(night.out)
    absent = in_a_row(survivor.name for survivor in state.living if survivor.id in missing)
    others = absent and f" {absent} never faced the last test."
    return f"{in_a_row(names) or 'Nobody'} got out.{others}"


class NightEnded(Event[State]):
    type: Literal["night_ended"] = "night_ended"

    def evolve(self, state: State) -> State:
        return state.in_the_night(over=True)

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        yield Line(text=who_got_out(state, state.the_night), weight="story")


def closing(state: State, context: Context) -> Iterator[Event[State]]:
    """Once every last test has been rolled."""
    night, here = state.tonight, {survivor.id for survivor in state.present(context)}
    if night and night.out and not night.over and not state.tests and here <= night.out.keys():
        yield NightEnded()
