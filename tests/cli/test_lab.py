import csv
import json
import re
import time
from base64 import b64decode
from multiprocessing import active_children

import pytest

from inglenook.lab import planning, running
from tests.support.command_line import inglenook
from tests.support.rules import refused

SMALL = ("--campaigns", 5, "--sessions", 2)


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.sweep
def test_the_number_of_workers_changes_no_byte_of_the_results(tmp_path):
    for name, workers in [("one", 1), ("two", 2)]:
        options = "--workers", workers, "--out", tmp_path / name
        run = inglenook("lab", "run", "ties", "--campaigns", 7, "--sessions", 10, *options)
        assert run.returncode == 0, run.stderr
    one = files(tmp_path / "one")
    assert one.keys() == {"report.html", "results.csv", "results.json"}
    assert one == files(tmp_path / "two")


@pytest.mark.sweep
def test_workers_play_each_campaign_once_between_them():
    setups = planning.distinct_setups(
        [planning.comparison("endure", {"style": ["miser", "steady"]})]
    )
    size, reached = planning.Size(100, 1, 1), []

    def dawdle(campaigns):
        reached.append(campaigns)
        time.sleep(0.2)

    shared, alone = running.play_all(setups, size, 2, dawdle), running.play_all(setups, size, 1)
    assert len(reached) < reached[-1] == 200
    assert [shared[each].sums for each in setups] == [alone[each].sums for each in setups]


@pytest.mark.sweep
def test_ctrl_c_stops_every_worker():
    def interrupt(campaigns):
        raise KeyboardInterrupt

    setups = planning.distinct_setups([planning.comparison("endure", {})])
    before = set(active_children())
    with pytest.raises(KeyboardInterrupt):
        running.play_all(setups, planning.Size(100_000, 20, 1), 2, interrupt)
    assert set(active_children()) <= before


def test_another_seed_plays_other_campaigns():
    [setup] = planning.distinct_setups([planning.comparison("endure", {})])
    first, again, other = (
        running.play_all([setup], planning.Size(5, 1, seed), 1)[setup].sums for seed in (1, 1, 2)
    )
    assert first == again != other


@pytest.mark.sweep
def test_a_comparison_gives_one_page_with_charts_and_the_same_numbers_as_data(tmp_path):
    values = "Equal-Succeeds=false,TRUE", "style=miser"
    run = inglenook("lab", "compare", "endure", *values, *SMALL, "--workers", 1, "--out", tmp_path)
    assert "simulated players" in run.stdout

    [study] = json.loads((tmp_path / "results.json").read_text())["studies"]
    assert [v["equal_succeeds"] for v in study["variants"].values()] == [False, True]
    strict, lenient = (row for row in study["results"] if row["measure"] == "passed")
    assert strict["low"] < strict["mean"] < strict["high"]
    assert strict["mean"] < lenient["mean"]
    rows = list(csv.DictReader((tmp_path / "results.csv").read_text().splitlines()))
    assert [float(row["mean"]) for row in rows] == [row["mean"] for row in study["results"]]

    page = (tmp_path / "report.html").read_text()
    addresses = re.findall(r'(?:src|href)="([^"]*)"', page)
    assert all(address.startswith(("data:", "#")) for address in addresses)
    assert f"{strict['mean']:.1%}" in b64decode(addresses[1].partition(",")[2]).decode()


@pytest.mark.sweep
def test_the_lab_lists_its_studies_and_settings():
    assert "Are skills worth buying?" in inglenook("lab").stdout
    assert "cast_removes_entry=true" in inglenook("lab", "settings", "persistent-fantasy").stdout


@pytest.mark.sweep
def test_a_folder_that_cannot_be_made_is_refused_before_playing(tmp_path):
    (tmp_path / "file").touch()
    run = inglenook("lab", "run", "ties", "--campaigns", 50_000, "--out", tmp_path / "file")
    assert (run.returncode, run.stderr.count("\n")) == (2, 1)
    assert "Cannot write" in run.stderr


@pytest.mark.parametrize(
    ("game", "values", "code", "saying"),
    [
        ("chess", {}, "no_such_game", "persistent_fantasy or endure"),
        ("endure", {"luck": ["1"]}, "no_such_setting", "equal_succeeds, and_but"),
        ("endure", {"targets": ["open", "vague"]}, "bad_setting", "open, secret or static"),
        ("endure", {"skill_use": ["nan"]}, "bad_setting", "0 to 1"),
        ("endure", {"skill": ["41"]}, "bad_setting", "which is 40"),
        ("endure", {"style": ["best"], "rest_every": ["0"]}, "bad_setting", "rest_every"),
        ("endure", {"tests": list("1234"), "skill": list("1234")}, "study_too_large", "16"),
        (
            "endure",
            {"style": ["best"], "starting_endurance": ["1000"], "skill": ["500"]},
            "study_too_large",
            "states",
        ),
        (
            "persistent_fantasy",
            {"pairwise": ["true"], "negotiation": ["running_offers"]},
            "settings_clash",
            "together",
        ),
    ],
)
def test_a_bad_comparison_is_refused_with_the_choices(game, values, code, saying):
    with refused(code, saying):
        planning.check_size([planning.comparison(game, values)], planning.Size(60, 20, 1))


def test_unknown_and_oversized_studies_are_refused():
    with refused("no_such_study", "list, waiting"):
        planning.ready_made(["luck"], {})
    with refused("setting_is_studied", "compare"):
        planning.ready_made(["ties"], {"sides": 8})
    with refused("study_too_large", "fewer campaigns"):
        planning.check_size(planning.ready_made(["all"], {}), planning.Size(100_000, 100, 1))
    with refused("bad_size", "5 to 100,000"):
        planning.check_size([], planning.Size(1, 20, 1))


@pytest.mark.parametrize("study", [s.name for b in planning.labs().values() for s in b.studies])
def test_every_ready_made_study_measures_all_that_it_names(study):
    [experiment] = planning.ready_made([study], {})
    missing = set(experiment.study.measures)
    # Some things, such as a group that has had time to return, do not come up in every campaign.
    for seed in range(1, 6):
        if missing:
            for setup in experiment.setups.values():
                missing -= {name for name, _ in experiment.lab.play(*setup[1:], 7, seed).counts}
    assert not missing
