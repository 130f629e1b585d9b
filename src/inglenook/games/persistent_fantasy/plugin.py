"""What Persistent Fantasy registers. The web and the lab are imported only when needed."""

from pathlib import Path
from typing import Any

from inglenook.games.persistent_fantasy import demo, lesson, limits
from inglenook.games.persistent_fantasy.cli import conflict, resolve
from inglenook.games.persistent_fantasy.present.briefing import FantasyBriefing
from inglenook.games.persistent_fantasy.rules.game import GAME
from inglenook.plugins import Plugin


def _routes() -> list[Any]:
    from inglenook.games.persistent_fantasy.screens import calculator, fetched

    return [calculator.router, fetched.router]


def _lab() -> object:
    from inglenook.games.persistent_fantasy.lab.studies import LAB

    return LAB


PLUGIN = Plugin(
    game=lambda: GAME,
    screens=Path(__file__).parent / "screens",
    limits=limits,
    routes=_routes,
    commands={"resolve": resolve, "odds conflict": conflict},
    demo=demo.play,
    lesson=lesson.set_up,
    lab=_lab,
    briefing=lambda: FantasyBriefing,
)
