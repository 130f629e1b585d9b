"""Bringing one entry of a scenario into the story, whoever chose it."""

from collections.abc import Iterator, Sequence
from typing import Literal

from inglenook.core.context import Context, Players
from inglenook.core.events import Event, Line
from inglenook.core.fields import Id
from inglenook.core.refusal import Refusal
from inglenook.core.teller import prose, spoken
from inglenook.games.endure import limits
from inglenook.games.endure.rules.calling import Called
from inglenook.games.endure.rules.obstacles import ObstacleKept
from inglenook.games.endure.rules.pack_format import Obstacle
from inglenook.games.endure.rules.packs import SceneSet, scene_fact, suggestions
from inglenook.games.endure.rules.scenario.format import Card
from inglenook.games.endure.rules.scenario.night import MOMENTS, Night, Played
from inglenook.games.endure.rules.state import State, Survivor, must_have_room
from inglenook.games.endure.rules.temporary_traits import ItemMoved

_DIFFICULTY = {"search": "easy", "stranger": "easy", "ordeal": "difficult"}
"""Any other card's test is medium."""


def running(state: State, context: Context) -> Night:
    context.must_be_in_session()
    if not state.tonight or state.tonight.over:
        raise Refusal("no_scenario", "No scenario is being played.")
    return state.tonight


def party(state: State, context: Context) -> list[Survivor]:
    return state.chosen((), True, context)


def next_up(state: State, context: Context, card: Card) -> Survivor:
    """Whoever holds the goal at stake, or else has had least of the night to themselves."""
    played = state.tonight.played if state.tonight else ()
    turns = [each.survivor for each in played if each.card.kind in (*MOMENTS, "ordeal")]
    return min(party(state, context), key=lambda s: (not s.holding(card.goal), turns.count(s.id)))


class CardPlayed(Event[State]):
    type: Literal["card_played"] = "card_played"
    card: Card
    survivor: Id | None = None
    call: Id | None = None
    id: Id | None = None
    """Of the item or the NPC that it brings."""
    skipped: bool = False

    def evolve(self, state: State) -> State:
        card, night = self.card, state.night
        played = Played(card, self.survivor or "", self.call or "", self.id or "", self.skipped)
        if night:
            if card.kind not in ("step", "person", "find") and not self.skipped:
                asks = card.kind in ("stranger", "choice") and card.deed
                epilogues = {id: each for id, each in night.questions.items() if id in night.out}
                state = state.in_the_night(dilemma=played if asks else None, questions=epilogues)
            state = state.in_the_night(played=(*night.played, played))
        if state.drawn == card:
            state = state._replace(drawn=None)
        if self.skipped:
            return state
        if self.id and card.item:
            gain = ItemMoved(item=self.id, name=card.item, source=None, to=self.survivor)
            state = gain.evolve(state)
            state = state._replace(provisions=state.provisions + (self.id,) * card.rest)
        elif self.id:
            npc = Obstacle(name=card.name, traits=card.traits, npc=True)
            state = ObstacleKept(id=self.id, obstacle=npc).evolve(state)
        speaks = card.kind == "stranger" and card.text
        scene = f"{card.name}: “{card.text}”" if speaks else card.text
        if card.kind == "ordeal" and night and night.here:
            scene = night.here.text
        if card.kind == "step":
            return state._replace(scene=scene)
        return SceneSet.model_construct(text=scene).evolve(state) if scene else state

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        card, about = self.card, (self.survivor,) if self.survivor else ()
        name = state.survivors[self.survivor].name if self.survivor else ""
        if self.skipped:
            return
        if card.kind == "person":
            yield prose(f"{name} has {card.item}.", *about)
        elif card.item:
            yield prose(f"{name} comes by {card.item}.", *about)
        elif card.kind == "stranger" and self.id:
            yield prose(f"{name} comes upon {card.name}.", *about, self.id, kind="situation")
            if card.text:
                yield spoken(card.text, card.name, self.id)
        else:
            if card.kind in ("stage", "end"):
                yield Line(text=card.name or "The end", weight="heading")
            if card.text:
                fact = "" if card.kind == "step" else scene_fact(state.scene_number + 1)
                yield prose(card.text, *about, kind="situation", fact=fact)


def called(
    state: State,
    context: Context,
    survivors: Sequence[Survivor],
    card: Card,
    obstacles: Sequence[str],
    target: int | None = None,
) -> Called:
    """The test of a card, as the table's settings would have it."""
    settings = state.settings
    must_have_room(state.tests, limits.OPEN_TESTS, "open tests", len(survivors))
    target = target or settings.preset_targets[_DIFFICULTY.get(card.kind, "medium")]
    return Called(
        tests={context.new_id(): survivor.id for survivor in survivors},
        about=card.deed,
        target=settings.static_target if settings.targets == "static" else target,
        secret=settings.targets == "secret",
        obstacles=tuple(dict.fromkeys(obstacles))[: limits.OBSTACLES_IN_TEST],
    )


def play(state: State, context: Context, card: Card, survivor: Survivor) -> Iterator[Event[State]]:
    """It falls to this survivor, unless it is everybody's."""
    if card.kind in ("stage", "step"):
        yield CardPlayed(card=card)
    elif card.kind == "choice":
        yield CardPlayed(card=card, survivor=survivor.id)
    elif card.kind == "stranger":
        must_have_room(state.obstacles, limits.CHARACTERS, "kept obstacles")
        yield CardPlayed(card=card, survivor=survivor.id, id=context.new_id())
    elif card.kind == "find":
        must_have_room(survivor.items, limits.SHEET_ROWS, "items on a sheet")
        yield CardPlayed(card=card, survivor=survivor.id, id=context.new_id())
    else:
        standing = state.tonight.standing if state.tonight and card.kind == "ordeal" else ()
        alone = card.kind != "ordeal" or card.one
        who = [survivor] if alone else party(state, context)
        test = called(state, context, who, card, (*card.traits, *standing))
        yield CardPlayed(card=card, survivor=survivor.id if alone else None, call=test.made)
        yield test


def drawn_card(state: State, context: Context, kind: str) -> Card | None:
    """The scenario's own while they last, and then the pack's, which has no hard choices."""
    pack, random = suggestions(state), context.dice.random
    known = {obstacle.name for obstacle in state.obstacles.values()}
    unmet = [obstacle for obstacle in pack.obstacles if obstacle.name not in known]
    cards = (state.tonight.unplayed(kind) if state.tonight else []) or {
        "find": [Card(kind="find", item=item) for item in pack.items],
        "stranger": [
            Card(kind="stranger", name=o.name, traits=tuple(o.traits)) for o in unmet if o.npc
        ],
        "trouble": [
            Card(kind="trouble", name=o.name, deed=o.name, traits=tuple(o.traits))
            for o in unmet
            if not o.npc
        ],
    }.get(kind, [])
    cards = [card for card in cards if card != state.drawn] or cards
    return random.choice(cards) if cards else None
