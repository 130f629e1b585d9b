"""The moves of a night's disaster. Only a GM's say anything of what is to come."""

from collections.abc import Iterator
from functools import partial
from typing import get_args

from inglenook.core.context import Context
from inglenook.core.forms import Ask, Choice
from inglenook.core.moves import Move, Wait, draft
from inglenook.core.words import capitalised, for_short
from inglenook.games.endure.rules.scenario import going_on
from inglenook.games.endure.rules.scenario.beginning import BeginScenario, RewriteScenario
from inglenook.games.endure.rules.scenario.cards import next_up
from inglenook.games.endure.rules.scenario.choices import (
    AnswerQuestion,
    Choose,
    Scavenge,
    TakeRest,
    safe_way,
)
from inglenook.games.endure.rules.scenario.costs import (
    HarmItem,
    PayCost,
    UseUpItem,
    costs,
    unpaid,
    wound_of,
)
from inglenook.games.endure.rules.scenario.format import Card, shelf
from inglenook.games.endure.rules.scenario.night import Night, Played
from inglenook.games.endure.rules.state import OpenTest, Outcome, State, Survivor

KINDS = {
    "trouble": "Trouble",
    "find": "A find",
    "stranger": "A stranger",
    "choice": "A hard choice",
}

_EXAMPLE = """# Salt mine
## Opening
The tour is a mile down when the lift stops.
## The way out
The gallery | The lamps are going out. | Find the old shaft | the dark | the chapel
## Getting worse
Water starts down the walls. | wet salt
The roof comes in."""


def awaited(state: State, context: Context, seat: str) -> Iterator[Move]:
    """A failure's cost, a choice and an epilogue."""
    survivor, night = state.played_by(seat), state.tonight
    if context.players[seat].gm and (failure := unpaid(state)):
        yield from _costs(state, context, failure)
    if survivor and (asked := state.dilemma) and asked.survivor == survivor.id:
        yield from _ways(survivor, asked, Wait("to choose", who=survivor.name))
    if survivor and night and (question := night.questions.get(survivor.id)):
        last = survivor.id in night.out
        yield Move(
            "Give your epilogue" if last else "Answer the question",
            draft(AnswerQuestion, survivor=survivor.id, text=Ask(label=question)),
            awaited=Wait("to give an epilogue") if last and night.over else None,
            subject=survivor.id,
            group="answer",
            short="" if last else "Answer",
            step=question,
        )


def _costs(state: State, context: Context, failure: Outcome) -> Iterator[Move]:
    survivor = state.survivors[failure.survivor]
    wait = Wait(f"to say what it costs {for_short(survivor.name)}", who="the GM")
    wound = capitalised(wound_of(state, failure)) if context.is_gm else "A wound"
    words = {"wound": wound, "clock": "The clock", "nothing": "Nothing"}
    for cost, item in (*costs(state, context, failure), ("nothing", "")):
        short = words.get(cost) or f"Harm {survivor.items[item]}"
        pay = draft(PayCost, test=failure.test, cost=cost, item=item or None)
        label = f"{survivor.name}’s cost: {short[0].lower()}{short[1:]}"
        yield Move(label, pay, awaited=wait, subject=survivor.id, group="cost", short=short)


def _ways(survivor: Survivor, asked: Played, wait: Wait | None) -> Iterator[Move]:
    card, held = asked.card, survivor.holding(asked.card.goal)
    move = partial(Move, awaited=wait, subject=survivor.id, group="ways", step=card.deed)
    choose = partial(draft, Choose, survivor=survivor.id)
    hard = f"A test, for “{card.goal}”" if card.goal else "A test. Pass it, and they share a find"
    yield move(capitalised(card.deed), choose(way="hard"), hint=hard)
    safe = f"Breaks “{card.goal}”, and refills every pool" if held else "No test"
    yield move(capitalised(safe_way(card)), choose(way="safe"), hint=safe)


def usual(state: State, context: Context, seat: str) -> Iterator[Move]:
    if not state.settings.disaster:
        return
    survivor, night, own = state.played_by(seat), state.tonight, seat == context.actor
    if not night or night.over:
        return
    move = partial(Move, group="night", step=str(len(night.played)))
    if own and (survivor or not state.settings.solo):
        go_on = draft(going_on.GoOn, after=len(night.played))
        yield Move(_onward(state, context, night), go_on, rank="main", group="onward")
    if survivor:
        yield move("Search this place", draft(Scavenge, survivor=survivor.id), short="Search")
        for id, name in survivor.items.items():
            if id in state.provisions:
                yield move(f"Share {name}", draft(TakeRest, item=id), group="provisions")
    if haven := night.still_here("haven"):
        yield move(f"Rest: {haven.haven}", draft(TakeRest))


def _onward(state: State, context: Context, night: Night) -> str:
    if context.is_gm:
        return f"Next: {title_of(going_on.next_card(night, len(state.living)))}"
    if night.still_here("ordeal"):
        return "What happens next?"
    if night.is_ending or not night.stages_left:
        return "Face the end"
    return "Leave this place" if night.here else "Begin"


def title_of(card: Card) -> str:
    kind = {"choice": "A hard choice", "end": "The last test"}.get(card.kind)
    return kind or (card.name if card.kind in ("stage", "stranger") else card.item or card.deed)


def rare(state: State, context: Context, seat: str) -> Iterator[Move]:
    if not state.settings.disaster:
        return
    move = partial(Move, rank="rare", group="scenario")
    if seat != context.actor or not context.runs_table:
        return
    night = state.tonight if state.tonight and not state.tonight.over else None
    sure = "Leave this scenario unfinished, for another?" if night else ""
    shelved = (Choice(id, each.name, each.blurb) for id, each in shelf().items())
    which = Ask(label="Which? With none, any of them", choices=shelved)
    yield move("Begin a scenario", draft(BeginScenario, scenario=which, text=None), confirm=sure)
    own = draft(BeginScenario, text=Ask(required=True, example=_EXAMPLE))
    yield move("Paste a scenario of your own", own, confirm=sure)
    if (asked := state.dilemma) and state.survivors[asked.survivor].seat not in context.spoken_for:
        for way in _ways(state.survivors[asked.survivor], asked, None):
            yield move(
                f"For {state.survivors[asked.survivor].name}: {way.label}",
                way.command,
                group="steering",
            )
    if context.is_gm:
        yield from _in_private(state, context)
    if night and context.is_gm:
        yield move(
            "Rewrite the scenario", draft(RewriteScenario, text=Ask(default=night.scenario.text))
        )
        steer, go_on = (
            partial(move, group="steering"),
            partial(draft, going_on.GoOn, after=len(night.played)),
        )
        yield steer("Skip what comes next", go_on(skip=True), short="Skip it")
        yield steer("Move the clock", draft(going_on.MoveClock), step=str(len(night.steps_left)))
        stages = (Choice(stage.name, stage.name) for stage in night.stages_left)
        yield steer("Go to a stage", go_on(to=Ask(label="Which?", required=True, choices=stages)))


def _in_private(state: State, context: Context) -> Iterator[Move]:
    move = partial(Move, rank="rare")
    for kind, name in KINDS.items():
        draw = draft(going_on.DrawCard, kind=kind)
        yield move(f"Draw {name.lower()}, in private", draw, group="draw", short=name)
    present = [each for each in state.living if context.players[each.seat].present]
    if not (card := state.drawn) or not present:
        return
    move = partial(move, step=title_of(card))
    for each in present:
        play = draft(going_on.PlayCard, survivor=each.id)
        yield move(
            f"{title_of(card)}: for {each.name}",
            play,
            group="drawn",
            short=for_short(each.name, 12),
        )
    whose = next_up(state, context, card)
    for becomes in get_args(going_on.Becomes):
        play = draft(going_on.PlayCard, becomes=becomes, survivor=whose.id)
        label = f"{capitalised(becomes)}: {going_on.worded_as(card, becomes)}"
        yield move(label, play, group="becomes", short=capitalised(becomes), hint=whose.name)


def using_up(state: State, test: OpenTest) -> Iterator[Move]:
    at_hand = {**state.survivors[test.survivor].items, **state.stash}
    for id, name in at_hand.items() if state.settings.disaster else ():
        label, spend = (
            f"Use up {name}, to pass with no roll",
            draft(UseUpItem, item=id, test=test.id),
        )
        yield Move(label, spend, group="item", subject=id, short="Use it up, to pass")


def with_an_item(state: State, id: str, name: str) -> Iterator[Move]:
    """Beside handing it over, which the designer's rules have too."""
    if not state.settings.disaster:
        return
    move = partial(Move, group="item", subject=id, step=name)
    if id in state.provisions:
        yield move(f"Share {name}, for a rest", draft(TakeRest, item=id), short="Share")
    yield move(f"Harm {name}", draft(HarmItem, item=id), short="Harm")
