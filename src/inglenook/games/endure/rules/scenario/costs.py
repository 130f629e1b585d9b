"""What a failure costs, and equipment that is sound, failing or gone."""

from collections.abc import Iterator
from typing import Literal

from inglenook.core.context import Context, Players
from inglenook.core.events import Command, Event, Line
from inglenook.core.fields import Id
from inglenook.core.refusal import Refusal
from inglenook.core.words import capitalised, for_short
from inglenook.games.endure import limits
from inglenook.games.endure.rules.packs import suggestions
from inglenook.games.endure.rules.rolling import SetbackDrawn, Skipped
from inglenook.games.endure.rules.scenario.cards import CardPlayed
from inglenook.games.endure.rules.state import (
    Outcome,
    State,
    must_have_rules_on,
    must_speak_for_gm,
    without,
)
from inglenook.games.endure.rules.temporary_traits import (
    STASH,
    Wounded,
    giving_up,
    items_of,
    with_items,
)

Cost = Literal["wound", "harm", "clock", "nothing"]


def _held(state: State, item: str) -> tuple[str, str]:
    """Who holds it, and its name when it was sound."""
    holder = next((s.id for s in state.living if item in s.items), STASH)
    return holder, state.failing.get(item, items_of(state, holder)[item])


def parting_with(state: State, context: Context, item: str) -> str:
    return state.failing.get(item, giving_up(state, item, context)[1])


class ItemWorn(Event[State]):
    type: Literal["item_worn"] = "item_worn"
    item: Id
    how: Literal["failing", "broken", "spent", "shared"]
    """It is spent on a test, and shared for a rest."""

    def evolve(self, state: State) -> State:
        holder, name = _held(state, self.item)
        items, night = items_of(state, holder), state.night
        if self.how == "failing":
            # In its name, its state shows wherever it does.
            worn = f"{for_short(name, 180)} (failing)"
            state = with_items(state, holder, {**items, self.item: worn})
            return state._replace(failing={**state.failing, self.item: name})
        if night and self.how != "shared":
            night = night._replace(gone={**night.gone, holder: (*night.gone.get(holder, ()), name)})
        state = state._replace(night=night, failing=without(state.failing, self.item))
        return with_items(state, holder, without(items, self.item))

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        holder, name = _held(state, self.item)
        who, about = (
            ("The group", ()) if holder == STASH else (state.survivors[holder].name, (holder,))
        )
        verb = {"failing": "damages", "broken": "loses"}.get(self.how, "uses up")
        told = self.how in ("failing", "broken")
        yield Line(text=f"{who} {verb} {name}.", weight="story" if told else "detail", about=about)


def harmed(state: State, item: str) -> ItemWorn:
    return ItemWorn(item=item, how="broken" if item in state.failing else "failing")


class HarmItem(Command[State]):
    """A sound item begins to fail, and still gives its die. A failing one is gone."""

    type: Literal["harm_item"] = "harm_item"
    item: Id

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        must_have_rules_on(state, context)
        giving_up(state, self.item, context)
        yield harmed(state, self.item)


class UseUpItem(Command[State]):
    """Give up an item to pass a test with no roll, if the GM agrees. No last test is passed so."""

    type: Literal["use_up_item"] = "use_up_item"
    item: Id
    test: Id

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        must_have_rules_on(state, context)
        if not state.settings.solo:
            must_speak_for_gm(state, context)
        test, name = state.test(self.test), parting_with(state, context, self.item)
        if state.is_last(test.call):
            raise Refusal("the_end", "The last test must be rolled.")
        yield Skipped(test=test.id, item=name)
        yield ItemWorn(item=self.item, how="spent")


def unpaid(state: State) -> Outcome | None:
    """The scene's oldest failure that has had no cost yet."""
    fresh = reversed(state.fresh) if state.settings.disaster else ()
    failed = (each for each in fresh if not each.success and not each.setback)
    owing = (each for each in failed if not state.survivors[each.survivor].fate)
    return next((each for each in owing if not state.is_last(each.call)), None)


def wound_of(state: State, outcome: Outcome) -> str:
    """The trouble's own, or else the scenario's or the pack's rarest that is new to them."""
    night, pack = state.tonight, suggestions(state)
    wounds = (night and night.scenario.wounds) or (*pack.wounds, *pack.emotional_wounds)
    borne = [wound.name for each in state.survivors.values() for wound in each.wounds.values()]
    turn = sum(outcome.faces) % len(wounds)
    card = state.behind(outcome.call)
    names = [card.wound if card else "", *sorted((*wounds[turn:], *wounds), key=borne.count)]
    had = {"", *(wound.name for wound in state.survivors[outcome.survivor].wounds.values())}
    return next((name for name in names if name not in had), "something worse")


def costs(state: State, context: Context, outcome: Outcome) -> dict[tuple[Cost, str], Event[State]]:
    """Those that can be paid, by kind and item. Tests called together move the clock only once."""
    survivor, night = state.survivors[outcome.survivor], state.tonight
    open_to: dict[tuple[Cost, str], Event[State]] = {}
    if len(survivor.wounds) < limits.SHEET_ROWS:
        name = wound_of(state, outcome)
        emotional = name in suggestions(state).emotional_wounds
        open_to["wound", ""] = Wounded(
            survivor=survivor.id, wound=context.new_id(), name=name, emotional=emotional
        )
    for id, name in survivor.items.items():
        if name in (*outcome.helping, *outcome.hindering) and state.settings.disaster:
            open_to["harm", id] = harmed(state, id)
    moved = night and any((p.card.kind, p.call) == ("step", outcome.call) for p in night.played)
    if night and not night.is_ending and not moved:
        open_to["clock", ""] = CardPlayed(card=night.steps_left[0], call=outcome.call)
    return open_to


def paying(
    state: State, context: Context, test: str, cost: Event[State] | None
) -> Iterator[Event[State]]:
    """The cost, and a word of it on the test's result."""
    text = "It costs nothing more."
    if cost:
        yield cost
        told = " ".join(line.text for line in cost.tell(state, context.players))
        text = "Things get worse." if isinstance(cost, CardPlayed) and cost.card.text else told
    yield SetbackDrawn(test=test, text=capitalised(text), applied=True)


class PayCost(Command[State]):
    """Say what a failure costs: a wound, harm to equipment that was used, or the clock."""

    type: Literal["pay_cost"] = "pay_cost"
    test: Id
    cost: Cost
    item: Id | None = None
    """The one to harm."""

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        context.must_run_table()
        if not (outcome := unpaid(state)) or outcome.test != self.test:
            raise Refusal("nothing_owed", "That failure is not waiting for its cost.")
        cost = costs(state, context, outcome).get((self.cost, self.item or ""))
        if not cost and self.cost != "nothing":
            raise Refusal("no_such_cost", "That failure cannot cost that.", "cost")
        yield from paying(state, context, self.test, cost)
