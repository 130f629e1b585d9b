"""A player's own survivor: making one, their goals and rests, and keeping their sheet."""

from collections.abc import Iterator
from functools import partial

from inglenook.core.context import Context
from inglenook.core.forms import Choice, Field, menu
from inglenook.core.moves import Move, Wait, draft
from inglenook.games.endure.rules import equipment, goals, rests, rulings, survivors, wounds
from inglenook.games.endure.rules.packs import suggestions
from inglenook.games.endure.rules.skills import BuySkill
from inglenook.games.endure.rules.state import State, Survivor


def making(state: State, context: Context, seat: str, awaited: bool) -> Iterator[Move]:
    pack, start = suggestions(state), state.settings.starting_endurance
    needed = partial(Field, required=True)
    skill = partial(Field, kind="rated", most=start // 2, rating="endurance")
    fields = (
        needed("name", "Name", example=pack.names[0]),
        needed("background", "I used to be…", example=pack.backgrounds[0]),
        needed("traits.0", "I am…", example=pack.traits[0]),
        needed("traits.1", "and…", example=pack.traits[-1]),
        needed("fault", "but…", example=pack.faults[0]),
        skill("skills.0", "A skill"),
        skill("skills.1", "Another skill"),
        Field("goals", "What do they live for?", "several", choices=_goal_ideas(state)),
        Field("items.0", "What do they carry?", example=pack.items[0]),
    )
    whom = "" if seat == context.actor else f" for {context.players[seat].name}"
    wait = Wait("to make a survivor") if awaited else None
    command = draft(survivors.MakeSurvivor, seat=seat)
    yield Move(f"Make a survivor{whom}", command, fields, wait, rank="main")
    yield Move(f"Surprise me{whom}", draft(survivors.SurpriseMe, seat=seat))


def story(state: State, survivor: Survivor) -> Iterator[Move]:
    id, move = survivor.id, partial(Move, subject=survivor.id)
    solo, enter = state.settings.solo, draft(rests.Rest, survivors=[id])
    if state.advancing and survivor.endurance.points:
        skill = Field("name", "Which?", required=True, example=suggestions(state).skills[0])
        most = survivor.endurance.points
        cost = Field("endurance", "For how much Endurance?", "number", True, 1, least=1, most=most)
        label = f"Trade Endurance for {state.settings.words.skills}"
        yield move(label, draft(BuySkill, survivor=id), (skill, cost))
    if survivor.wants_rest:
        yield move("Take back the request for a rest", draft(rests.DeclineRest, survivor=id))
    elif not solo:
        yield move("Ask for a rest", draft(rests.AskForRest, survivor=id), (rest_kinds(state),))
    label = "Take a rest" if solo else "Enter a rest that the GM gave aloud"
    yield move(label, enter, (rest_kinds(state),), rank="step" if solo else "rare")
    move = partial(move, rank="rare")
    for key, goal in survivor.goals.items():
        which = {"survivor": id, "goal": key}
        if not solo:
            yield move(f"I have met “{goal.name}”", draft(goals.ClaimGoal, **which))
        yield move(f"Take back “{goal.name}”", draft(goals.DeclineGoal, **which), step="own")
        question = f"Every pool refills, and “{goal.name}” never pays again. Break it?"
        yield move(f"Break “{goal.name}”", draft(goals.BreakGoal, **which), confirm=question)
    idea = suggestions(state).goals[len(survivor.goals) % len(suggestions(state).goals)]
    asked = {"name": "The goal", "fulfilled_by": "What fulfils it?", "broken_by": "What breaks it?"}
    new = tuple(Field(n, ask, required=True, example=getattr(idea, n)) for n, ask in asked.items())
    yield move("Take on a goal", draft(goals.AddGoal, survivor=id), new)


def upkeep(state: State, survivor: Survivor) -> Iterator[Move]:
    id, name, pack = survivor.id, survivor.name, suggestions(state)
    move = partial(Move, rank="rare", subject=id)
    wound = Field("name", "The wound", required=True, example=pack.wounds[0])
    yield move(f"{name} is wounded", draft(wounds.GiveWound, survivor=id), (wound,))
    hurts = menu("wound", "Which?", (Choice(key, w.name) for key, w in survivor.wounds.items()))
    yield move(f"{name} heals", draft(wounds.HealWound, survivor=id), (hurts,))
    yield from _equipment(state, survivor)
    later = (Choice([pool], survivor.pools[pool].name) for pool in survivor.rest_order[1:])
    first = menu("first", "Which pool?", later)
    yield move("Choose what a rest fills first", draft(rests.SetRestOrder, survivor=id), (first,))
    another = next((each for each in pack.faults if each != survivor.fault), "weary")
    fault = Field("fault", "but…", required=True, example=another)
    yield move(f"Reword {name}’s fault", draft(rulings.EditSheet, survivor=id), (fault,))
    fates = menu(
        "fate", "What becomes of them?", (Choice("died", "Dies"), Choice("left", "Leaves"))
    )
    gear = Field("equipment", "Their equipment", "one", choices=(Choice("lost", "Goes with them"),))
    yield move(
        f"{name} is lost",
        draft(survivors.LoseSurvivor, survivor=id),
        (fates, Field("how", "How?"), gear),
        confirm=f"Does {name} leave the story?",
    )


def rest_kinds(state: State) -> Field:
    return menu("kind", "Of what kind?", (Choice(r.name, r.name) for r in state.settings.rests))


def _goal_ideas(state: State) -> tuple[Choice, ...]:
    ideas = {goal.name.casefold(): goal for goal in suggestions(state).goals}
    return tuple(Choice(goal.model_dump(), goal.name, goal.fulfilled_by) for goal in ideas.values())


def _equipment(state: State, survivor: Survivor) -> Iterator[Move]:
    id, name = survivor.id, survivor.name
    move = partial(Move, rank="rare", subject=id)
    found = Field("name", "What?", required=True, example=suggestions(state).items[0])
    yield move(f"{name} finds something", draft(equipment.GainItem, to=id), (found,))
    stashed = menu("item", "What?", (Choice(*item) for item in state.stash.items()))
    yield move(f"{name} takes from the stash", draft(equipment.MoveItem, to=id), (stashed,))
    carried = menu("item", "What?", (Choice(*item) for item in survivor.items.items()))
    others = (Choice(other.id, other.name) for other in state.living if other.id != id)
    to = menu("to", "To", (Choice(equipment.STASH, "The stash"), *others))
    yield move(f"{name} hands something over", draft(equipment.MoveItem), (carried, to), step=id)
    yield move(f"{name} loses something", draft(equipment.LoseItem), (carried,), step=id)
