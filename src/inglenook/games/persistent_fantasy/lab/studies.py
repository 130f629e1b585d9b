"""What the lab measures in Persistent Fantasy, and the questions that come ready-made."""

from inglenook.games.persistent_fantasy.lab import bots
from inglenook.games.persistent_fantasy.lab.assumptions import STYLES, Assumptions
from inglenook.games.persistent_fantasy.lab.bots import STAGES
from inglenook.games.persistent_fantasy.lab.company import SOON
from inglenook.games.persistent_fantasy.lab.habits import TUNER
from inglenook.games.persistent_fantasy.rules.conflict.negotiations import NEGOTIATIONS
from inglenook.games.persistent_fantasy.rules.game import GAME
from inglenook.lab.game_lab import GameLab, Measure, Study

MEANINGS = {
    "written_descriptions": "Changes nothing here, since bots always write.",
    "doom_needs_appearance": "Changes nothing here, since bots have only plain traits.",
    "running_offerer": "Who makes the one offer that bots put while the dice are running.",
    "solo": "Changes nothing here. For bots, players=0 is solo play.",
    "hide_odds": "Changes nothing here, since bots only count dice.",
}

_BACK_SOON = f"Listed characters back within {SOON} sessions"

MEASURES = {
    "list_length": Measure("Entries on the list", axis="Session"),
    "list_growth": Measure("The list's growth in a session"),
    "listed": Measure("Entries gained in a conflict"),
    "spent": Measure("Entries spent in a session"),
    "back_soon": Measure(_BACK_SOON, share=True),
    "back_by_attendance": Measure(_BACK_SOON, share=True, axis="Their player's attendance, %"),
    "back_by_session": Measure(_BACK_SOON, share=True, axis="The session that they left in"),
    "back_within": Measure(
        "Listed in a campaign's first half, and back", share=True, axis="Sessions waited"
    ),
    "wait": Measure("Sessions waited, by those who do return"),
    "cast_again": Measure("Cast characters also cast the session before", share=True),
    "ever_cast": Measure("Characters that a campaign ever casts"),
    "tied": Measure("Conflicts whose first roll ties", share=True),
    "tied_by_pool": Measure("Ties between two equal pools", share=True, axis="Dice in each pool"),
    "harm": Measure("Harm dealt in a conflict"),
    "out": Measure("Main characters put out in a session"),
    "stakes": Measure("Lives staked in a session"),
    "stakes_won": Measure("Staked conflicts won", share=True),
    "deaths": Measure("Deaths in a session"),
    "listed_in_crowds": Measure("Entries gained in a many-sided conflict"),
    "listed_unbeaten": Measure("Many-sided listings that no opponent beat", share=True),
    "unresolved": Measure("Conflicts left unresolved", share=True),
    "steps": Measure("Offers, ideas, answers and passes in a conflict"),
    "respites": Measure("Respites in a session"),
    "grouped_back_soon": Measure(f"A group's members back within {SOON} sessions", share=True),
    "ally_worth": Measure("An ally's die, as a share of one's own"),
    "allies_win": Measure("Conflicts that the allies win", share=True),
    "ally_listed": Measure("Wins that list a winner's ally", share=True),
    "veto_cost": Measure("Harm in a veto"),
    "veto_puts_out": Measure("Vetoes that put a fresh character out", share=True),
}

_READINGS = {"core": {}, "pairwise": {"pairwise": True}, "together": {"together": True}}
_MESSY = {
    f"{stage.replace('_', ' ')}, {reading}": {"staged": stage, **switch}
    for stage in STAGES
    for reading, switch in _READINGS.items()
}
_RECOMMENDED = {"together": True, "veto_harm": "half"}

STUDIES = (
    Study(
        "messy",
        "Under which reading does helping a friend pay?",
        _MESSY,
        ("ally_worth", "allies_win", "ally_listed"),
    ),
    Study(
        "harm",
        "What does a veto cost in a messy conflict?",
        {
            f"{label}, {harm}": {**changes, "veto_harm": harm}
            for label, changes in _MESSY.items()
            for harm in ("full", "half")
        },
        ("veto_puts_out", "veto_cost"),
    ),
    Study(
        "list",
        "How does the list grow?",
        {style: {"style": style} for style in STYLES}
        | {"steady, 3 conflicts": {"conflicts": 3}, "steady, loyal": {"loyalty": 1}}
        | {"steady, half loyal": {"loyalty": 0.5}},
        ("list_length", "list_growth", "listed", "spent"),
    ),
    Study(
        "waiting",
        "How long does a character wait to return, by its player's attendance?",
        {
            "8 conflicts a session": {},
            "3 conflicts a session": {"conflicts": 3},
            "8 conflicts, loyal": {"loyalty": 1},
        },
        ("back_by_attendance", "back_by_session", "back_within", "wait"),
        given={"mixed_attendance": True},
    ),
    Study(
        "casting",
        "What if casting does not remove the entry?",
        {
            f"{style}, entry {fate}": {"style": style, "cast_removes_entry": fate == "removed"}
            for style in ("steady", "saver")
            for fate in ("removed", "kept")
        },
        ("ever_cast", "cast_again", "list_length"),
    ),
    Study(
        "ties",
        "How often do conflicts tie?",
        {f"d{sides}": {"sides": sides} for sides in (4, 6, 10)},
        ("tied", "tied_by_pool"),
    ),
    Study(
        "death",
        "What do the death variants do?",
        {
            f"{style}, {death.replace('_', ' ')}": {"style": style, "death": death}
            for style in ("steady", "saver")
            for death in ("off", "may_die", "must_die")
        },
        ("deaths", "stakes", "stakes_won", "list_growth"),
    ),
    Study(
        "reading",
        "What does each reading change over a campaign?",
        {
            "core": {"pairwise": False},
            "pairwise": {"pairwise": True},
            "together": {"together": True},
            "together, half harm": _RECOMMENDED,
        },
        ("listed_unbeaten", "listed_in_crowds", "harm", "list_growth", "unresolved"),
    ),
    Study(
        "negotiation",
        "What does each way of negotiating change?",
        {way.replace("_", " "): {"negotiation": way} for way in NEGOTIATIONS},
        ("out", "unresolved", "harm", "steps", "list_growth"),
    ),
    Study(
        "company",
        "What do groups and respites do to the list?",
        {
            "neither": {},
            "groups": {"groups": 0.5},
            "respites": {"respites": 0.5},
        },
        ("back_soon", "grouped_back_soon", "list_growth", "respites"),
    ),
    Study(
        "one_night",
        "Do entries and stakes come into a one-shot?",
        {death.replace("_", " "): {"death": death} for death in ("off", "may_die", "must_die")},
        ("stakes", "spent", "deaths"),
        given={"one_shot": True},
    ),
    Study(
        "solo",
        "Does the list bring back a solo player's characters?",
        {f"quota {quota}": {"casting_quota": quota} for quota in ("half", "half_up")},
        ("back_soon", "list_growth"),
        given={"players": 0, "conflicts": 4},
    ),
)

LAB = GameLab(
    GAME,
    MEANINGS,
    Assumptions,
    {name: style.habit for name, style in STYLES.items()},
    bots.play_campaign,
    bots.weigh,
    MEASURES,
    STUDIES,
    TUNER,
)
