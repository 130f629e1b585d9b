"""A session of Endure as a story: who tried what, with what, and how it went."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from inglenook.core.events import Event, Line
from inglenook.core.teller import Teller, is_respelt, italic, prose, restating, retracting, small
from inglenook.core.words import in_a_row
from inglenook.games.endure.rules.calling import Asked, Called
from inglenook.games.endure.rules.goals import GoalAdded, GoalMarked, GoalPaid
from inglenook.games.endure.rules.obstacles import ObstacleKept
from inglenook.games.endure.rules.rests import Rested
from inglenook.games.endure.rules.rolling import Rolled, Skipped, lead_of, verdict
from inglenook.games.endure.rules.rulings import SheetEdited, SurvivorSeated
from inglenook.games.endure.rules.skills import SkillBought
from inglenook.games.endure.rules.stakes import open_and_recent
from inglenook.games.endure.rules.state import FATES, State
from inglenook.games.endure.rules.survivors import SurvivorLost, SurvivorMade


def part_of(state: State, events: Sequence[Any]) -> str:
    """Which test an action belongs to. Tests that were called together count as one."""
    for event in events:
        if isinstance(event, Asked | Called):
            return event.made
        if id := getattr(event, "test", None):
            return open_and_recent(state)[id].call
    return ""


class EndureTeller(Teller[State]):
    def tell(self, event: Event[State], state: State) -> Iterable[Line]:
        # Everyone goes by the name that they ended the session with.
        last = self.last.survivors
        named = {id: s._replace(name=last.get(id, s).name) for id, s in state.survivors.items()}
        state = state._replace(survivors=named)
        match event:
            case Rolled():
                return self._roll(event, state)
            case Skipped():
                return (
                    line.having(weight="story", kind="outcome")
                    for line in super().tell(event, state)
                    if line.kind == "verdict"
                )
            case Rested():
                names = in_a_row(named[id].name for id in event.gains)
                verb = "rest" if len(event.gains) > 1 else "rests"
                return [prose(f"{names} {verb}: {italic(event.kind)}", *event.gains)]
            case ObstacleKept() if event.id not in self.first.obstacles:
                return [_entrance(event)]
        return self._on_a_sheet(event, state)

    def _on_a_sheet(self, event: Event[State], state: State) -> Iterable[Line]:
        named, last, usual = state.survivors, self.last.survivors, super().tell(event, state)
        match event:
            case SurvivorMade():
                made, player = last[event.id], self.players[event.seat].name
                return [prose(f"Enter {made.name} ({player}): “{made.sentence}”", made.id)]
            case SheetEdited() if old := self.first.survivors.get(event.survivor):
                text = f"{old.name} takes the name {last[old.id].name}"
                line = prose(text, old.id, **restating(f"name {old.id}"))
                return () if is_respelt(old.name, last[old.id].name) else [line]
            case GoalPaid():
                name, goal = named[event.survivor].name, named[event.survivor].goals[event.goal]
                deed = "breaks “{}” for good" if event.broken else "fulfils “{}”"
                return [prose(f"{name} {deed.format(goal.name)}", event.survivor)]
            case GoalMarked(mark="removed"):
                return [retracting(f"goal {event.goal}")]
            case GoalAdded() if state.tonight and state.tonight.is_testing(event.name):
                return ()  # It is fulfilled in the same breath.
            case GoalAdded() | GoalMarked():
                return (line.having(fact=f"goal {event.goal}") for line in usual)
            case SkillBought():
                text = f"{named[event.survivor].name} learns {italic(event.name)}"
                return [small(text, event.survivor)]
            case SurvivorLost():
                return (line.having(fact=f"gone {event.survivor}") for line in usual)
            case SurvivorSeated():
                was, now = self.first.survivors.get(event.survivor), named[event.survivor]
                returns = now.fate == "lost" or (was and was.fate and now.fate)
                back = prose(f"{now.name} is back", now.id)
                return [back if returns else retracting(f"gone {now.id}")]
        return usual

    def _roll(self, event: Rolled, state: State) -> Iterator[Line]:
        """Where nobody typed, what helped and hindered tells it."""
        test = state.tests[event.test]
        name, lead = state.survivors[test.survivor].name, lead_of(test.about)
        outcome = event.evolve(state).outcomes[0]
        shared = self._against_all(test.call) if lead else []
        lead += f" (against {in_a_row(map(italic, shared))})" * bool(shared)
        own = (each for each in event.hindering if each not in shared)
        helping, hindering = (in_a_row(map(italic, s)) for s in (event.helping, own))
        clause = ", ".join(filter(None, (helping, hindering and f"against {hindering}")))
        text = f"{name}{f', {clause},' if clause else ''} {verdict(outcome)}"
        card = state.behind(test.call)
        if card and (card.kind == "choice" or test.call in (o.call for o in state.outcomes[:1])):
            lead = ""  # It has just been said.
        if not state.is_last(test.call):  # Their fate tells how that went.
            yield prose(f"{lead}: {text}" if lead else text, test.survivor, lead=lead)
        if not test.secret:
            total = f"{name} made {outcome.kept + outcome.spent}, against {test.target}"
            yield small(total, test.survivor, kind="verdict")

    def _against_all(self, call: str) -> list[str]:
        """What hindered all of several who rolled for one call is said once, before them."""
        rolls = ((e, s) for e, s in self.steps if isinstance(e, Rolled))
        first, *others = (e.hindering for e, s in rolls if s.tests[e.test].call == call)
        return [each for each in first if others and all(each in other for other in others)]

    def standing(self, state: State) -> Iterator[str]:
        if state.night and state.night.over:
            return  # Its ending has said it all.
        for id, survivor in state.survivors.items():
            was, endurance = self.first.survivors.get(id), survivor.endurance
            if not survivor.fate:
                wounds = in_a_row(italic(wound.name) for wound in survivor.wounds.values())
                left = f"{endurance.points} of {endurance.maximum} {endurance.name}"
                yield f"{survivor.name} has {left}" + f" ({wounds})" * bool(wounds)
            elif not (was and was.fate):
                yield f"{survivor.name} {FATES[survivor.fate]}"


def _entrance(event: ObstacleKept) -> Line:
    name, traits = event.obstacle.name, in_a_row(map(italic, event.obstacle.traits))
    lead = "Enter" if event.obstacle.npc else "In the way:"
    text = f"{lead} {name}" + f" ({traits})" * bool(traits)
    return prose(text, event.id, lead=lead, **restating(f"entrance {event.id}"))
