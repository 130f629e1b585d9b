"""A scenario as a viewer sees it. Of what is to come, players learn only how much there is."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from inglenook.core.words import capitalised
from inglenook.games.endure.present.chances import odds_against, out_of_reach
from inglenook.games.endure.rules.scenario.choices import safe_way
from inglenook.games.endure.rules.scenario.ending import fate_of, last_target, price_of, who_got_out
from inglenook.games.endure.rules.scenario.format import Card
from inglenook.games.endure.rules.scenario.going_on import next_card
from inglenook.games.endure.rules.scenario.night import MOMENTS
from inglenook.games.endure.rules.state import State


@dataclass(frozen=True)
class Ending:
    survivor: str
    name: str
    out: bool
    fate: str
    """What follows their name."""
    price: str
    epilogue: str


@dataclass(frozen=True)
class SeenNight:
    name: str
    turn: int
    places: tuple[str, ...]
    """The stages reached so far."""
    stages: int
    clock: tuple[str, ...]
    """The steps that have come."""
    steps: int
    standing: tuple[str, ...]
    sudden: bool
    """The latest thing to come gave no pause in which to read it."""
    ties: Mapping[str, str] = field(hash=False)
    """By survivor."""
    choice: str
    """The two ways that a survivor is choosing between."""
    last_targets: Mapping[str, int] = field(hash=False)
    """By survivor, while targets are open: their last test's, if nothing more goes wrong."""
    out_of_reach: tuple[str, ...]
    """The survivors who have too little left to pass that."""
    endings: tuple[Ending, ...]
    verdict: str
    """Who got out, once it is over."""


@dataclass(frozen=True)
class Ahead:
    next: Card | None
    stages: tuple[Card, ...]
    steps: tuple[Card, ...]
    drawn: Card | None


def seen_night(state: State) -> SeenNight | None:
    if not (night := state.tonight):
        return None
    places = tuple(stage.name for stage in night.come("stage"))
    clock = tuple(step.text for step in night.come("step"))
    told = night.come("stage", "ordeal", "search", "end", *MOMENTS)
    foreseeing = state.living if state.settings.targets == "open" and not night.is_ending else ()
    targets = {s.id: last_target(night, len(s.wounds), missed=0) for s in foreseeing}
    spent = (
        s.id for s in foreseeing if out_of_reach(s, odds_against(targets[s.id], state.settings))
    )
    endings = (
        Ending(
            survivor=id,
            name=state.survivors[id].name,
            out=out,
            fate=fate_of(night, id),
            price=price_of(state, night, id),
            epilogue=night.epilogues.get(id, ""),
        )
        for id, out in night.out.items()
    )
    return SeenNight(
        name=night.scenario.name,
        turn=len(night.played),
        places=places,
        stages=len(places) + len(night.stages_left),
        clock=clock,
        steps=len(clock) + len(night.steps_left),
        standing=night.standing,
        sudden=any(card.kind in ("trouble", "end") for card in told[-1:]),
        ties=night.ties,
        choice=_choice(state.dilemma.card) if state.dilemma else "",
        last_targets=targets,
        out_of_reach=tuple(spent),
        endings=tuple(endings),
        verdict=who_got_out(state, night) if night.over else "",
    )


def _choice(card: Card) -> str:
    return f"{capitalised(card.deed).rstrip('.')}, or {safe_way(card)}?"


def ahead(state: State) -> Ahead:
    if not (night := state.tonight) or night.over:
        return Ahead(None, (), (), state.drawn)
    coming = next_card(night, len(state.living))
    return Ahead(coming, tuple(night.stages_left), tuple(night.steps_left), state.drawn)
