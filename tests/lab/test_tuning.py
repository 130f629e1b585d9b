from collections import Counter
from contextlib import closing

import pytest
from typer.testing import CliRunner

from inglenook import Campaign, MarkAway, tune
from inglenook.cli.main import app
from inglenook.games import endure
from inglenook.lab.planning import lab_named
from inglenook.lab.tuning import measure, what_ifs
from inglenook.store.campaigns import Store
from inglenook.table.export_format import export_campaign
from tests.support import endure as survivors
from tests.support.bots import played_by_bots
from tests.support.rules import refused

KNOWN = {
    "persistent_fantasy": {
        "attendance": 55,
        "conflicts": 6,
        "trait_total": 12,
        "relevance": 0.35,
        "opposition": 8,
        "villains": 0.5,
        "crowded": 0.6,
        "spending": 0.3,
        "vetoes": 0.6,
        "loyalty": 0.4,
        "respites": 0.3,
    },
    "endure": {
        "attendance": 70,
        "tests": 5,
        "spending": 0.4,
        "difficulty": 0.7,
        "relevance": 0.6,
        "obstacles": 1.1,
        "rest_every": 7,
        "rest_percent": 40,
        "meals": 0.1,
        "goals": 0.05,
        "wounds": 0.6,
    },
}


@pytest.fixture
def stored(tmp_path, monkeypatch):
    """Keeps a campaign of bots in bots.db, and exports it as bots.jsonl."""
    monkeypatch.chdir(tmp_path)

    def keep(game, sessions, **changes):
        with closing(Store("bots.db")) as store, (tmp_path / "bots.jsonl").open("wb") as file:
            store.create("kept", *played_by_bots(game, sessions, **changes))
            export_campaign(store, "kept", file)

    return keep


def misses(game, tuning):
    """How far each known assumption is from its estimate, where 1 is its interval's edge."""
    habits = lab_named(game).tuner.habits
    found = {}
    for name, known in KNOWN[game].items():
        mean, low, high, *_ = tuning.measured[name]
        if low is not None:
            found[name] = abs(known / habits[name].scale - mean) / max(
                high - mean, mean - low, 1e-9
            )
    return found


@pytest.mark.parametrize("game", KNOWN)
def test_known_assumptions_are_recovered_from_an_export(stored, game):
    """One 95% interval in twenty misses, so one here may, narrowly."""
    stored(game, 16, **KNOWN[game])
    tuning, lab = tune("bots.jsonl"), lab_named(game)
    assert tuning.assumptions.keys() - {"players"} == KNOWN[game].keys()
    *_, second_worst, worst = sorted(misses(game, tuning).values())
    assert second_worst <= 1
    assert worst <= 1.5
    for name in KNOWN[game]:
        measured = lab.tuner.habits[name].scale * tuning.measured[name].mean
        assert tuning.assumptions[name] in (round(measured), round(measured, 2)), name


@pytest.mark.sweep
@pytest.mark.parametrize("game", KNOWN)
def test_the_stated_intervals_hold_the_known_assumptions_as_often_as_they_say(game):
    stated, held = Counter(), Counter()
    for seed in range(20):
        state, log = played_by_bots(game, 10, seed, **KNOWN[game])
        tuning = measure(state, (entry.events for entry in log))
        found = misses(game, tuning)
        stated.update(found.keys())
        held.update(name for name in found if found[name] <= 1)
    assert stated.keys() == KNOWN[game].keys()
    assert held.total() >= 0.9 * stated.total()
    assert all(held[name] >= 0.75 * stated[name] for name in stated)


def test_an_export_and_a_stored_campaign_measure_the_same(stored):
    stored("persistent_fantasy", 5, players=2, attendance=100, conflicts=2, together=True)
    tuning = tune("clockwork", database="bots.db")
    assert tuning == tune("bots.jsonl")
    assert (tuning.settings, tuning.assumptions["players"]) == ({"together": True}, 2)
    assert tuning.measured["conflicts"].mean == 2


@pytest.mark.parametrize(
    ("game", "small"),
    [("persistent_fantasy", {"players": 0, "conflicts": 1}), ("endure", {"tests": 1})],
)
def test_a_solo_campaign_is_played_solo(stored, game, small):
    stored(game, 5, solo=True, **small)
    tuning = tune("bots.jsonl")
    assert tuning.assumptions.get("players", 0) == 0
    assert tuning.forecast(campaigns=5, sessions=1)["spent"].campaigns == 5


def test_a_forecast_plays_by_the_tables_habits(stored):
    stored("endure", 5, style="miser", tests=2)
    tuning, small = tune("bots.jsonl"), {"campaigns": 5, "sessions": 1}
    assert tuning.forecast(**small)["spent"].mean == 0
    assert tuning.forecast(**small, spending=1)["passed"].mean == 1


def test_too_little_play_is_said_and_nothing_is_assumed(stored):
    stored("endure", 4, tests=1)
    tuning = tune("bots.jsonl")
    assert (tuning.assumptions, tuning.measured["tests"].low) == ({}, None)
    with refused("too_little_play", "takes 5 finished sessions, and this campaign has 4"):
        tuning.forecast()
    run = CliRunner().invoke(app, ["lab", "tune", "Clockwork", "--database=bots.db"])
    assert run.exit_code == 0
    assert "too little play" in run.output


def test_undone_unfinished_and_empty_sessions_and_those_away_do_not_count():
    campaign = Campaign(endure.GAME, ["Gwen", "Ann", "Ben", "Cy"], gms=["Gwen"], seed=1)
    traits = {"background": "a cook", "traits": ("calm", "tall"), "fault": "vain"}
    campaign.start_session()
    mara = campaign.play("Ann", endure.MakeSurvivor(name="Mara", **traits))
    campaign.end_session()
    campaign.play("Cy", MarkAway())
    for asks in (False, True):
        campaign.start_session(["Gwen", "Ann"])
        if asks:
            campaign.play("Ann", endure.AskForRest(survivor=mara, kind="Water"))
            campaign.play("Gwen", endure.Rest(survivors=(mara,), kind="A night’s sleep"))
            campaign.undo()
        campaign.end_session()
    campaign.start_session()
    tuning = tune(campaign)
    assert tuning.measured["present"].mean == (3 + 1) / 2
    assert tuning.measured["attendance"].mean == 1 / 2
    assert "rest_percent" not in tuning.measured


def test_a_secret_target_changes_nothing_that_is_measured():
    def measured(target, secret):
        table = survivors.Table()
        mara = table.survivor("Ann", "Mara")
        table.roll(table.call(mara, target=target, secret=secret), spend={"Endurance": 9})
        table.end_session()
        return tune(table)

    assert measured(4, secret=True) == measured(8, secret=True)
    assert measured(4, secret=False) != measured(8, secret=False)


@pytest.mark.sweep
def test_the_command_compares_settings_at_the_measured_table(stored, tmp_path, monkeypatch):
    monkeypatch.setattr("inglenook.lab.report.chart", lambda figure: "<svg/>")
    stored("endure", 5, style="miser", tests=2)
    small = "--campaigns=5", "--sessions=1", "--workers=1"
    run = CliRunner().invoke(app, ["lab", "tune", "bots.jsonl", "and_but=false,true", *small])
    assert "tests=2" in run.output
    assert (tmp_path / "lab-report" / "results.json").read_text().count('"spending": 0.0') == 2


def test_what_cannot_be_read_is_refused(stored, tmp_path):
    with refused("bad_file", "missing.jsonl"):
        tune("missing.jsonl")
    with refused("bad_database", "no database"):
        tune("Clockwork", database="missing.db")
    (tmp_path / "notes.txt").write_text("Session one\n")
    with refused("bad_export", "not a campaign"):
        tune("notes.txt")


def test_only_changes_that_the_table_could_make_are_tried(stored):
    stored("persistent_fantasy", 5, conflicts=1, pairwise=True, veto_harm="half")
    labels = what_ifs(tune("bots.jsonl")).setups
    assert "A veto costs in full" in labels
    assert "A veto costs half" not in labels
