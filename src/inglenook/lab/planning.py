"""From what was asked to what will be played. Everything is checked before anything runs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import product
from math import prod
from typing import Any, NamedTuple

from inglenook.core import limits
from inglenook.core.refusal import Refusal
from inglenook.core.words import in_a_row
from inglenook.lab.game_lab import Changes, GameLab, Study
from inglenook.plugins import all_games, all_plugins, reporting


@cache
def labs() -> dict[str, GameLab[Any, Any]]:
    """Of the games that bring bots, by id."""
    found = {}
    for id in all_games():
        if lab := all_plugins()[id].lab:
            with reporting(id, "lab"):
                found[id] = lab()
    return found


class Setup(NamedTuple):
    """One variant, ready to play. Equal setups are played once."""

    game: str
    settings: Any
    assumptions: Any

    def value(self, name: str) -> object:
        return getattr(self.settings if hasattr(self.settings, name) else self.assumptions, name)


class Size(NamedTuple):
    campaigns: int
    sessions: int
    seed: int


@dataclass(frozen=True)
class Experiment:
    lab: GameLab[Any, Any]
    study: Study
    setups: Mapping[str, Setup]


def lab_named(game: str) -> GameLab[Any, Any]:
    if (name := game.lower().replace("-", "_")) not in labs():
        choices = in_a_row(labs(), "or")
        raise Refusal("no_such_game", f"There is no game {game!r} in the lab. Choose {choices}.")
    return labs()[name]


def ready_made(names: Sequence[str], changes: Changes) -> list[Experiment]:
    """Studies by name; a game's name or "all" stands for many. A change goes where it applies."""
    studies = {study.name: (lab, study) for lab in labs().values() for study in lab.studies}
    groups = {"all": list(studies)} | {name: [name] for name in studies}
    for game, lab in labs().items():
        groups[game] = groups[game.replace("_", "-")] = [study.name for study in lab.studies]
    chosen: dict[str, tuple[GameLab[Any, Any], Study]] = {}
    for name in names:
        if name.lower() not in groups:
            choices = in_a_row([*studies, *labs(), "all"], "or")
            raise Refusal("no_such_study", f"There is no study {name!r}. Choose {choices}.")
        chosen |= {study: studies[study] for study in groups[name.lower()]}

    known = {name for lab, _ in chosen.values() for name in lab.variables}
    experiments = []
    for lab, study in chosen.values():
        elsewhere = known - lab.variables.keys()
        own = {name: value for name, value in changes.items() if name not in elsewhere}
        for name in own.keys() & {name for variant in study.variants.values() for name in variant}:
            raise Refusal(
                "setting_is_studied",
                f"The study {study.name} varies {name} itself. Use `lab compare` to choose values.",
            )
        experiments.append(experiment_for(lab, replace(study, given={**study.given, **own})))
    return experiments


def comparison(game: str, values: Mapping[str, Sequence[str]]) -> Experiment:
    return experiment_for(lab_named(game), comparing(game, values))


def comparing(game: str, values: Mapping[str, Sequence[str]]) -> Study:
    """Every combination of these values, side by side, on every measure."""
    lab = lab_named(game)
    varied = {name: choices for name, choices in values.items() if len(choices) > 1}
    if (count := prod(map(len, varied.values()))) > limits.LAB_VARIANTS:
        raise Refusal(
            "study_too_large",
            f"That makes {count:,} variants, and a study can have {limits.LAB_VARIANTS}.",
        )
    variants = {
        ", ".join(f"{name} {value}" for name, value in zip(varied, mix, strict=True))
        or "as given": dict(zip(varied, mix, strict=True))
        for mix in product(*varied.values())
    }
    question = (
        f"What difference does {' or '.join(varied)} make?" if varied else "How does it play?"
    )
    given = {name: choices[0] for name, choices in values.items() if name not in varied}
    return Study("comparison", question, variants, tuple(lab.measures), given)


def distinct_setups(experiments: Sequence[Experiment]) -> list[Setup]:
    return list(dict.fromkeys(s for experiment in experiments for s in experiment.setups.values()))


def check_size(experiments: Sequence[Experiment], size: Size) -> None:
    for name, value, least, most in (
        ("campaigns", size.campaigns, limits.LAB_FEWEST_CAMPAIGNS, limits.LAB_CAMPAIGNS),
        ("sessions", size.sessions, 1, limits.LAB_SESSIONS),
    ):
        if not least <= value <= most:
            raise Refusal("bad_size", f"Choose {least} to {most:,} {name}, not {value:,}.")
    rolls = size.campaigns * sum(
        labs()[game].weigh(settings, assumptions, size.sessions)
        for game, settings, assumptions in distinct_setups(experiments)
    )
    if rolls > limits.LAB_ROLLS:
        raise Refusal(
            "study_too_large",
            f"That is about {rolls:,} rolls, and the lab makes up to {limits.LAB_ROLLS:,} at once. "
            "Ask for fewer campaigns, sessions or variants.",
        )


def experiment_for(lab: GameLab[Any, Any], study: Study) -> Experiment:
    setups = {
        label: Setup(lab.game.id, *lab.set_up({**study.given, **changes}))
        for label, changes in study.variants.items()
    }
    return Experiment(lab, study, setups)
