"""What the lab measures in Endure, and the questions that come ready-made."""

from inglenook.games.endure.lab import bots
from inglenook.games.endure.lab.assumptions import Assumptions
from inglenook.games.endure.lab.habits import TUNER
from inglenook.games.endure.rules.game import GAME
from inglenook.lab.game_lab import GameLab, Measure, Study

MEANINGS = {
    "solo": "Changes nothing here, since the bots' GM sets every target.",
    "hide_odds": "Changes nothing here, since bots always know their chances.",
}

MEASURES = {
    "passed": Measure("Tests passed", share=True),
    "spent": Measure("Points spent on a test"),
    "empty": Measure("Tests faced with no Endurance", share=True),
    "complicated": Measure("Tests with a complication", share=True),
    "mixed": Measure("Tests that end “yes, but” or “no, and yet”", share=True),
    "wounded": Measure("Tests faced with a wound", share=True),
    "goals_broken": Measure("Goals that a survivor breaks in a session"),
    "rest_wasted": Measure("Rest wasted on full pools", share=True),
    "lasts_per_rest": Measure("Tests for each night’s sleep"),
    "lasts_from_full": Measure("Tests before first running short"),
    "points": Measure("Points in hand before a test", axis="Session"),
    "passed_by_target": Measure("Tests passed, by target", share=True, axis="Target"),
}

_SLEEP_ONLY = {"meals": 0, "goals": 0, "wounds": 0}
_DOUBLED = {"starting_endurance": 20, "rest_percent": 50, "meals": 0.5, "goal_percent": 20}

STUDIES = (
    Study(
        "one_shot",
        "Does the pool run low in a single session?",
        {
            f"{style}, {start}{label}": {"style": style, "starting_endurance": start, **changes}
            for style, label, changes in (
                ("steady", "", {}),
                ("bold", "", {}),
                ("bold", ", sleep only", _SLEEP_ONLY),
            )
            for start in (40, 20)
        },
        ("passed", "empty", "spent"),
        given={"one_shot": True},
    ),
    Study(
        "endurance",
        "Should Endurance start at 20 or 40?",
        {
            f"{style}, {label}": {"style": style, **changes}
            for style in ("steady", "best")
            for label, changes in (
                ("40", {"starting_endurance": 40}),
                ("20", {"starting_endurance": 20}),
                ("20, rests doubled", _DOUBLED),
            )
        },
        ("passed", "points", "spent", "empty"),
    ),
    Study(
        "targets",
        "Should targets be open, secret or static?",
        {
            f"{style}, {targets}": {"style": style, "targets": targets}
            for style in ("steady", "best")
            for targets in ("open", "secret", "static")
        },
        ("passed", "passed_by_target"),
    ),
    Study(
        "skills",
        "Are skills worth buying?",
        {
            "no skill": {"skill": 0},
            **{
                f"{traded} traded, applies {use:.0%}": {"skill": traded, "skill_use": use}
                for use in (0.1, 0.5)
                for traded in (10, 20, 30)
            },
        },
        ("passed", "points"),
        given={"style": "best"},
    ),
    Study(
        "rests",
        "How many tests does a survivor last on one night's sleep?",
        {
            f"{style}, {start}": {"style": style, "starting_endurance": start}
            for style in ("steady", "bold")
            for start in (40, 20)
        },
        ("lasts_per_rest", "lasts_from_full", "passed"),
        given={"rest_every": 0},
    ),
    Study(
        "spending",
        "How near does each way of spending come to the best possible?",
        {style: {"style": style} for style in bots.STYLES},
        ("passed", "spent", "points", "empty"),
    ),
    Study(
        "goals",
        "What do meals, wounds and goals each add?",
        {
            "sleep only": _SLEEP_ONLY,
            "and meals": {"goals": 0, "wounds": 0},
            "and wounds": {"goals": 0},
            "and goals": {},
            "bold": {"style": "bold"},
            "bold, broken and lost": {"style": "bold", "broken_goals": "lost"},
            "bold, broken and replaced": {"style": "bold", "broken_goals": "replaced"},
        },
        ("passed", "goals_broken", "wounded", "points"),
    ),
    Study(
        "and_but",
        "How often does and/but give a mixed result?",
        {
            "steady": {},
            "steady, twists carried": {"twists_carry": True},
            "bold": {"style": "bold"},
        },
        ("mixed", "complicated", "passed"),
        given={"and_but": True},
    ),
)

LAB = GameLab(
    GAME,
    MEANINGS,
    Assumptions,
    bots.STYLES,
    bots.play_campaign,
    bots.weigh,
    MEASURES,
    STUDIES,
    TUNER,
)
