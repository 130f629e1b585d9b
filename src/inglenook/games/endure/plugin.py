"""What Endure registers. The web's and the lab's libraries are imported only when needed."""

from pathlib import Path
from typing import Any

from inglenook.games.endure import demo, lesson, limits
from inglenook.games.endure.cli import odds_of_a_test, try_scenarios
from inglenook.games.endure.present.briefing import EndureBriefing
from inglenook.games.endure.rules.game import GAME
from inglenook.plugins import Plugin


def _routes() -> list[Any]:
    from inglenook.games.endure.screens import calculator

    return [calculator.router]


def _lab() -> object:
    from inglenook.games.endure.lab.studies import LAB

    return LAB


PLUGIN = Plugin(
    game=lambda: GAME,
    screens=Path(__file__).parent / "screens",
    limits=limits,
    routes=_routes,
    commands={"odds test": odds_of_a_test, "lab scenario": try_scenarios},
    demo=demo.play,
    lesson=lesson.set_up,
    lab=_lab,
    briefing=lambda: EndureBriefing,
)
