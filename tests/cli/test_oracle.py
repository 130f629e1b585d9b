import json
import os
import re

import pytest

from tests.support.command_line import inglenook
from tests.support.oracle import SAMPLES


def test_check_prints_rows_and_chances(tmp_path):
    (tmp_path / "loot.txt").write_text("d4 Loot\n1 rope\n2-4 oil\n")
    rows = [{"text": "rope", "chance": 0.25}, {"text": "oil", "chance": 0.75}]
    printed = inglenook("oracle", "check", tmp_path / "loot.txt", "--json").stdout
    assert json.loads(printed) == {"tables": [{"name": "Loot", "rows": rows}], "warnings": []}


def test_check_goes_on_with_the_likelier_reading_and_prints_the_flag_for_the_other(tmp_path):
    (cargo := tmp_path / "a.txt").write_text("Cargo\npeat\neels\n")
    first = json.loads(inglenook("oracle", "check", cargo, "--json").stdout)
    (question,) = first["assumed"]
    assert question.startswith("Is “Cargo” a title or a result?")
    assert len(first["tables"][0]["rows"]) == 3

    flag = re.search(r"--answer \S+=title", question)[0].split()
    second = json.loads(inglenook("oracle", "check", cargo, "--json", *flag).stdout)
    assert (second["tables"][0]["name"], "assumed" in second) == ("Cargo", False)
    wrong = inglenook("oracle", "check", cargo, "--answer", flag[1] + "s")
    assert "is result or title, not 'titles'" in wrong.stderr


def test_a_terminal_without_unicode_still_gets_the_rows():
    ascii_only = {**os.environ, "PYTHONIOENCODING": "ascii"}
    assert "Lantern" in inglenook("oracle", "check", SAMPLES / "loot.csv", env=ascii_only).stdout


def test_a_seed_repeats_the_shipped_draw_of_four():
    first, second = (inglenook("oracle", "draw", "--seed", 7, "--json").stdout for _ in range(2))
    assert first == second
    assert len(set(json.loads(first)["results"])) == 4


def test_one_table_is_drawn_by_name():
    drawn = inglenook("oracle", "draw", SAMPLES / "road.md", "--table", "smells", "--count", 2)
    assert sorted(drawn.stdout.splitlines()) == ["Tar", "Wet dog"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["check", "nowhere.csv"], "Cannot read nowhere.csv"),
        (["draw", "--table", "Hats"], "Choose “People”"),
        (["check", SAMPLES / "loot.csv", "--columns", "roll,hat"], "not 'hat'"),
    ],
)
def test_bad_input_exits_with_one_message(arguments, cause):
    done = inglenook("oracle", *arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr


def test_a_files_rows_cannot_command_the_terminal(tmp_path):
    (file := tmp_path / "loot.json").write_text(json.dumps({"Loot": ["ro\x9bp\u202ee", "lamp"]}))
    assert "  rope\n" in inglenook("oracle", "check", file).stdout
