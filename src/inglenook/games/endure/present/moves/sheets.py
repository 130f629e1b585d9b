"""A survivor's sheet: making one, keeping it, and ruling on it."""

from collections.abc import Iterator
from functools import partial

from inglenook.core.context import Context
from inglenook.core.forms import Ask, Choice, menu
from inglenook.core.moves import Move, Wait, draft
from inglenook.core.words import for_short
from inglenook.games.endure.present.moves import night
from inglenook.games.endure.rules import goals
from inglenook.games.endure.rules.packs import for_a_newcomer, suggestions
from inglenook.games.endure.rules.rests import SetRestOrder
from inglenook.games.endure.rules.rulings import EditSheet, SeatSurvivor, SetPool
from inglenook.games.endure.rules.skills import POINTS_PER_ENDURANCE, BuySkill
from inglenook.games.endure.rules.state import ENDURANCE, State, Survivor
from inglenook.games.endure.rules.survivors import LoseSurvivor, MakeSurvivor, SurpriseMe
from inglenook.games.endure.rules.temporary_traits import (
    STASH,
    GainItem,
    GiveWound,
    HealWound,
    LoseItem,
    MoveItem,
    items_of,
)

_needed = partial(Ask, required=True, hint="")


def making(state: State, context: Context, seat: str, awaited: bool = False) -> Iterator[Move]:
    pack, skill = for_a_newcomer(state), Ask(most=state.settings.starting_endurance // 2)
    ideas = [Choice(dict(goal), goal.name, goal.fulfilled_by) for goal in pack.goals]
    asked = {
        "name": Ask(example=pack.names[0]),
        "background": Ask(example=pack.backgrounds[0]),
        "traits.0": _needed(example=pack.traits[0]),
        "traits.1": _needed(label="and", example=pack.traits[-1]),
        "fault": Ask(example=pack.faults[0]),
        "skills.0": skill,
        "skills.1": Ask(skill, label="Another skill"),
        "goals": Ask(choices=ideas),
        "items.0": Ask(example=pack.items[0]),
    }
    whom = "" if seat == context.actor else f" for {for_short(context.players[seat].name, 20)}"
    move, wait = partial(Move, subject=seat, step=seat), Wait("to make a survivor")
    make = draft(MakeSurvivor, seat=seat, **asked)
    yield move(f"Make a survivor{whom}", make, (), wait if awaited else None, "main", group="make")
    surprise = draft(SurpriseMe, seat=seat)
    yield move(f"Surprise me{whom}", surprise, group="beside", short="Surprise me")


def advancing(state: State, survivor: Survivor) -> Iterator[Move]:
    if state.advancing and (left := survivor.endurance.points):
        name, cost = Ask(example=suggestions(state).skills[0]), Ask(most=left, required=True)
        yield Move(
            f"Trade Endurance for {state.settings.words.skills}",
            draft(BuySkill, survivor=survivor.id, name=name, endurance=cost),
            subject=survivor.id,
            group="skill",
            hint=f"Each point, given up for good, buys {POINTS_PER_ENDURANCE} of a narrower pool.",
        )


def upkeep(state: State, context: Context, survivor: Survivor) -> Iterator[Move]:
    id, name, move = survivor.id, survivor.name, partial(Move, subject=survivor.id)
    yield from _goals(state, context, survivor)
    yield wounding(state, survivor)
    for key, wound in survivor.wounds.items():
        heal = draft(HealWound, survivor=id, wound=key)
        yield move(f"{name} recovers from {wound.name}", heal, group="heal", short="Healed")
    yield from equipment(state, id, name)
    stashed = menu("item", "What?", (Choice(*item) for item in state.stash.items()))
    yield move(f"{name} takes from the stash", draft(MoveItem, to=id), (stashed,))
    first, *later = (Choice([pool], survivor.pools[pool].name) for pool in survivor.rest_order)
    order = draft(SetRestOrder, survivor=id, first=Ask(choices=later, kind="one", hint=""))
    yield move(f"Rests fill {first.label} first", order, group="order")
    words = {key: _needed(default=getattr(survivor, key)) for key in ("name", "background")}
    words["traits.0"] = _needed(default=survivor.traits[0])
    words["traits.1"] = _needed(default=survivor.traits[1], label="and")
    words["fault"] = _needed(default=survivor.fault, example="weary")
    yield move(f"Reword {name}’s sheet", draft(EditSheet, survivor=id, **words), group="ruling")
    yield move(
        f"{name} dies or leaves",
        draft(LoseSurvivor, survivor=id, fate=_needed(), equipment=_needed()),
        group="fate",
        short="Death or departure",
        hint="Running out of Endurance kills nobody. This is the table’s call.",
        tone="bad",
        confirm=f"Is this the end of {name}’s story?",
    )


def wounding(state: State, survivor: Survivor) -> Move:
    wound = draft(GiveWound, survivor=survivor.id, name=Ask(example=suggestions(state).wounds[0]))
    label = f"Wound {for_short(survivor.name, 20)}"
    return Move(label, wound, subject=survivor.id, group="wound", short="Add a wound")


def equipment(state: State, holder: str, name: str) -> Iterator[Move]:
    found = draft(GainItem, to=holder, name=Ask(example=suggestions(state).items[0]))
    yield Move(f"{name} gains an item", found, subject=holder, group="find", short="Add equipment")
    for item, what in items_of(state, holder).items():
        move, hand = partial(Move, subject=item, group="item"), partial(draft, MoveItem, item=item)
        for other in (each for each in state.living if each.id != holder):
            yield move(f"Hand {what} to {other.name}", hand(to=other.id), short=other.name)
        if holder != STASH:
            yield move(f"Stash {what}", hand(to=STASH), short="Stash")
        yield from night.with_an_item(state, item, what)
        yield move(f"Lose or use up {what}", draft(LoseItem, item=item), short="Lose", tone="bad")


def _goals(state: State, context: Context, survivor: Survivor) -> Iterator[Move]:
    move = partial(Move, subject=survivor.id, group="goal")
    for id, goal in survivor.goals.items():
        which, name = {"survivor": survivor.id, "goal": id}, f"“{goal.name}”"
        if not context.runs_table:
            yield move(f"Claim {name}", draft(goals.ClaimGoal, **which), short="I fulfilled it")
        yield move(f"Take back {name}", draft(goals.DeclineGoal, **which), short="Not now")
        sure = f"Break {name}? Every pool refills, and it never pays again."
        broken = draft(goals.BreakGoal, **which)
        yield move(f"Break {name}", broken, short="Break it", tone="bad", confirm=sure)
    ideas = suggestions(state).goals
    asked = {key: _needed(example=each) for key, each in ideas[len(survivor.goals) % len(ideas)]}
    label = "Add a goal" if context.runs_table else "Propose a goal"
    yield move(label, draft(goals.AddGoal, survivor=survivor.id, **asked), group="aim")


def fulfilling(state: State, survivor: Survivor) -> Iterator[Move]:
    short = f"Fulfilled +{survivor.share(state.settings.goal_percent)}"
    for id, goal in survivor.goals.items():
        label = f"{short}: {goal.name}, by {survivor.name}"
        fulfil = draft(goals.FulfilGoal, survivor=survivor.id, goal=id)
        yield Move(label, fulfil, subject=survivor.id, group="goal", short=short)


def rulings(state: State, context: Context, survivor: Survivor) -> Iterator[Move]:
    id, name = survivor.id, survivor.name
    move = partial(Move, subject=id, group="ruling")
    yield from fulfilling(state, survivor)
    for key, goal in survivor.goals.items():
        which, whose = {"survivor": id, "goal": key}, f"{name}’s “{goal.name}”"
        approve = draft(goals.ApproveGoal, **which)
        yield move(f"Approve {whose}", approve, group="goal", short="Approve")
        paid = draft(goals.FulfilGoal, **which, points=_needed(example=1))
        yield move(f"Pay more or less for {whose}", paid)
        yield move(f"Remove {whose}", draft(goals.RemoveGoal, **which), tone="bad")
    yield move(
        f"Give {name} a temporary goal",
        draft(goals.AddGoal, survivor=id, temporary=True, name=Ask(example="Reach the ridge")),
        group="task",
        short="Give a temporary goal",
        hint="A good one grows out of this scene, matters to them, and could be met this session.",
    )
    for key, (scope, now, most) in survivor.pools.items():
        setting = draft(
            SetPool,
            survivor=id,
            pool=key,
            name=None if key == ENDURANCE else _needed(default=scope),
            points=_needed(default=now, example=now // 2 if now else min(most, 1)),
            maximum=_needed(default=most, example=most, hint="0 removes it." * (key != ENDURANCE)),
        )
        yield move(f"Set {name}’s {scope}", setting)
    knack = {"name": _needed(example="a knack"), "maximum": _needed(example=4)}
    yield move(f"Give {name} a new pool", draft(SetPool, survivor=id, points=None, **knack))
    yield seating(state, context, survivor)


def seating(state: State, context: Context, survivor: Survivor) -> Move:
    free = (p for p in context.players.values() if not (p.retired or state.played_by(p.id)))
    name, seats = survivor.name, Ask(choices=[Choice(p.id, p.name) for p in free])
    label = f"Bring {name} back" if survivor.fate else f"Give {name} to another player"
    seat = draft(SeatSurvivor, survivor=survivor.id, seat=seats)
    return Move(label, seat, subject=survivor.id, group="ruling")
