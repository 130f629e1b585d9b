"""The moves of a night's disaster. Only a GM's say anything of what is to come."""

from collections.abc import Iterator
from functools import partial
from typing import get_args

from inglenook.core.context import Context
from inglenook.core.forms import Ask, Choice
from inglenook.core.moves import Move, Wait, draft
from inglenook.core.words import capitalised, for_short
from inglenook.games.endure.present.moves.requests import with_the_gms_word
from inglenook.games.endure.rules.scenario import choices, costs, going_on
from inglenook.games.endure.rules.scenario.cards import next_up
from inglenook.games.endure.rules.scenario.format import Card, shelf
from inglenook.games.endure.rules.scenario.going_on import BeginScenario, RewriteScenario
from inglenook.games.endure.rules.scenario.night import Night, Played
from inglenook.games.endure.rules.state import OpenTest, Outcome, State, Survivor

_KINDS = {
    "trouble": "Trouble",
    "find": "A find",
    "stranger": "A stranger",
    "choice": "A hard choice",
}
_COST_HINTS = {"wound": "a wound", "clock": "moves on"}
_EXAMPLE = """# Salt mine
## Opening
The tour is a mile down when the lift stops.
## The way out
The gallery | The lamps are going out. | Find the old shaft | the dark | the chapel
## Getting worse
Water starts down the walls. | wet salt
The roof comes in."""


def has_nothing_yet(state: State) -> bool:
    return state.settings.disaster and not (state.scene or state.survivors)


def awaited(state: State, context: Context, seat: str) -> Iterator[Move]:
    """A scenario for a table that has nothing yet, a failure's cost, a choice and an answer."""
    survivor, night = state.played_by(seat), state.tonight
    if has_nothing_yet(state) and seat in with_the_gms_word(context):
        yield _choosing(state, Wait("to choose a scenario", anyone=True))
    if (failure := costs.unpaid(state)) and seat in with_the_gms_word(context):
        yield from _costs(state, context, failure)
    if survivor and (asked := state.dilemma) and asked.survivor == survivor.id:
        yield from _ways(survivor, asked, Wait("to choose", who=survivor.name))
    survivor = state.ended(seat) or survivor
    if survivor and night and (question := night.questions.get(survivor.id)):
        last = survivor.id in night.out
        yield Move(
            "Give your epilogue" if last else "Answer the question",
            draft(choices.AnswerQuestion, survivor=survivor.id, text=Ask(label=question)),
            awaited=Wait("to give an epilogue") if last and night.over else None,
            subject=survivor.id,
            group="answer",
            short="" if last else "Answer",
            # A rest's question is the scene.
            hint=question if question == night.ties.get(survivor.id) else "",
            step=question,
        )


def _costs(state: State, context: Context, failure: Outcome) -> Iterator[Move]:
    survivor = state.survivors[failure.survivor]
    wait = Wait(f"to say what it costs {for_short(survivor.name)}", who="the GM")
    wound = capitalised(costs.wound_of(state, failure)) if context.is_gm else "A wound"
    move = partial(Move, awaited=wait, subject=survivor.id, group="cost")
    words = {"wound": wound, "clock": "The clock", "nothing": "Nothing"}
    for cost, item in (*costs.costs(state, context, failure), ("nothing", "")):
        short = words.get(cost) or f"Harm {survivor.items[item]}"
        pay = draft(costs.PayCost, test=failure.test, cost=cost, item=item or None)
        label = f"{survivor.name}’s cost: {short[0].lower()}{short[1:]}"
        yield move(label, pay, short=short, hint=_COST_HINTS.get(cost, ""))


def _ways(survivor: Survivor, asked: Played, wait: Wait | None) -> Iterator[Move]:
    card, held = asked.card, survivor.holding(asked.card.goal)
    move = partial(Move, awaited=wait, subject=survivor.id, group="ways", step=card.deed)
    choose = partial(draft, choices.Choose, survivor=survivor.id)
    gain = f". Fulfils “{card.goal}”" * bool(held or choices.takes_on(survivor, card))
    hard = f"A test{gain}" if card.goal else "A test. Pass, and they share a find"
    yield move(capitalised(card.deed), choose(way="hard"), hint=hard)
    safe = f"Breaks “{card.goal}”, and refills every pool" if held else "No test"
    short = capitalised(choices.safe_way(card))
    label = f"{short}, and break “{card.goal}”" if held else short
    yield move(label, choose(way="safe"), short=short, hint=safe)


def usual(state: State, context: Context, seat: str) -> Iterator[Move]:
    survivor, night = state.played_by(seat), state.tonight
    if not night or night.over:
        return
    move = partial(Move, group="night", step=str(len(night.played)))
    if seat == context.actor and (survivor or state.ended(seat) or not state.settings.solo):
        go_on = draft(going_on.GoOn, after=len(night.played))
        yield Move(_onward(state, context, night), go_on, rank="main", group="onward")
    if survivor:
        yield move("Search here", draft(choices.Scavenge, survivor=survivor.id))
    # A haven serves once, and one tap would waste it on the untired.
    if (haven := night.still_here("haven")) and any(each.restored(1) for each in state.living):
        gain = (survivor or state.living[0]).share(choices.HAVEN_PERCENT)
        yield move(f"Rest +{gain}: {haven.haven}", draft(choices.TakeRest))
    # Until it would do someone its full good, sharing is offered only beside the item.
    gain = survivor.share(choices.FIND_PERCENT) if survivor else 0
    if survivor and any(sum(each.restored(gain).values()) == gain for each in state.living):
        for id in (id for id in survivor.items if id in state.provisions):
            yield move(f"Share +{gain}: {survivor.items[id]}", draft(choices.TakeRest, item=id))


def _onward(state: State, context: Context, night: Night) -> str:
    if context.is_gm:
        return f"Next: {_title(going_on.next_card(night, len(state.living)))}"
    if night.still_here("ordeal"):
        return "What happens next?"
    if night.is_ending or not night.stages_left:
        return "Face the end"
    return "Move on" if night.here else "Begin"


def at_hand(night: Night) -> str:
    """The prompt, while nobody is awaited."""
    if night.is_ending:
        return "The night is over." if night.over else "Time is up."
    if not night.here:
        return "Save some strength for the last test."
    return f"Ahead: {night.here.deed}." if night.still_here("ordeal") else "The way is open."


def _title(card: Card) -> str:
    kind = {"choice": "A hard choice", "end": "The last test"}.get(card.kind)
    return kind or (card.name if card.kind in ("stage", "stranger") else card.item or card.deed)


def rare(state: State, context: Context) -> Iterator[Move]:
    """For whoever runs the table."""
    if not state.settings.disaster:
        return
    yield from (_choosing(state), _pasting(state))
    if (asked := state.dilemma) and state.survivors[asked.survivor].seat not in context.spoken_for:
        survivor = state.survivors[asked.survivor]
        for way in _ways(survivor, asked, None):
            yield Move(f"For {survivor.name}: {way.label}", way.command, group="stand-in")
    yield from _in_hand(state, context)


def _sure(state: State) -> str:
    under_way = state.tonight and state.tonight.here and not state.tonight.over
    return "Leave this scenario unfinished, for another?" if under_way else ""


def _choosing(state: State, wait: Wait | None = None) -> Move:
    shelved = (Choice(id, each.name, each.blurb) for id, each in shelf().items())
    which = Ask(label="Which? With none, any of them", choices=shelved)
    begin = draft(BeginScenario, scenario=which, text=None)
    return Move("Choose a scenario", begin, awaited=wait, group="shelf", confirm=_sure(state))


def _pasting(state: State) -> Move:
    own = draft(BeginScenario, text=Ask(required=True, example=_EXAMPLE))
    return Move("Paste a scenario of your own", own, group="own", confirm=_sure(state))


def _on_the_shelf(state: State, context: Context) -> Iterator[Move]:
    """Each is one tap, and its subject is its genre."""
    move = partial(Move, group="shelved", confirm=_sure(state))
    for id, each in shelf().items():
        begin = draft(BeginScenario, scenario=id, text=None)
        yield move(each.name, begin, subject=each.genre, hint=each.blurb)
    yield move("Any of them", draft(BeginScenario, text=None))
    yield _pasting(state)


def _in_hand(state: State, context: Context) -> Iterator[Move]:
    """A GM's: drawing in private, and changing what is to come."""
    if not context.is_gm:
        return
    for kind, name in _KINDS.items():
        draw = draft(going_on.DrawCard, kind=kind)
        yield Move(f"Draw {name.lower()}, in private", draw, group="draw", short=name)
    if state.drawn:
        yield from _playing(state, context, state.drawn)
    if (night := state.tonight) and not night.over:
        steer = partial(Move, group="steering")
        go_on = partial(draft, going_on.GoOn, after=len(night.played))
        yield Move("Skip what comes next", go_on(skip=True), group="skip", short="Skip it")
        yield steer("Move the clock", draft(going_on.MoveClock), step=str(len(night.steps_left)))
        stages = (Choice(stage.name, stage.name) for stage in night.stages_left)
        yield steer("Go to a stage", go_on(to=Ask(label="Which?", required=True, choices=stages)))
        yield steer("Rewrite it", draft(RewriteScenario, text=Ask(default=night.scenario.text)))


def _playing(state: State, context: Context, card: Card) -> Iterator[Move]:
    present, title = state.present(context), _title(card)
    move = partial(Move, step=title)
    for each in present:
        play, name = draft(going_on.PlayCard, survivor=each.id), for_short(each.name, 12)
        yield move(f"{title}: for {each.name}", play, group="drawn", short=name, hint=card.text)
    for becomes in get_args(going_on.Becomes) if present else ():
        whose, words = next_up(state, context, card), going_on.worded_as(card, becomes)
        play = draft(going_on.PlayCard, becomes=becomes, survivor=whose.id)
        short = f"{whose.name}’s {becomes}" if becomes in ("test", "item", "wound") else becomes
        short = capitalised(short)
        yield move(f"{short}: {words}", play, group="becomes", short=short, hint=words)


def using_up(state: State, test: OpenTest) -> Iterator[Move]:
    at_hand = {**state.survivors[test.survivor].items, **state.stash}
    for id, name in at_hand.items() if state.settings.disaster else ():
        label = f"Use up {name}, to pass with no roll"
        spend = draft(costs.UseUpItem, item=id, test=test.id)
        yield Move(label, spend, group="item", subject=id, short="Use it up, to pass")


def with_an_item(state: State, id: str, name: str) -> Iterator[Move]:
    """Beside handing it over, which the designer's rules have too."""
    if not state.settings.disaster:
        return
    move = partial(Move, group="item", subject=id, step=name)
    if id in state.provisions:
        yield move(f"Share {name}, for a rest", draft(choices.TakeRest, item=id), short="Share")
    yield move(f"Harm {name}", draft(costs.HarmItem, item=id), short="Harm")


PAGES = {"shelf": _on_the_shelf, "ahead": _in_hand}
