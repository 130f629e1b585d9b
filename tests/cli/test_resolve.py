import json
import subprocess
import sys

import pytest

from tests.support.command_line import inglenook


def test_a_duel_as_json():
    assert json.loads(inglenook("resolve", "A=6,5,5,2", "B=6,4,2,1", "--json").stdout) == {
        "tie": False,
        "winners": {"A": 2},
        "remaining": {"A": [5, 5], "B": [4, 1]},
    }


def test_pairs_as_json():
    run = inglenook(
        "resolve", "A=8", "B=3", "C=3", "--sides=8", "--allies=A,C", "--pairwise", "--json"
    )
    assert json.loads(run.stdout)["pairs"] == [
        {"between": ["A", "B"], "winner": "A", "successes": 1},
        {"between": ["B", "C"], "winner": None, "successes": 0},
    ]


def test_people_are_told_why():
    assert inglenook("resolve", "Moh=6,5", "Ila=6").stdout.splitlines() == [
        "6s match between Moh and Ila: Moh drops 1 and Ila drops 1.",
        "Moh keeps 5.",
        "Ila keeps nothing.",
        "Moh wins with 1 success.",
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("A=7 B=1", "shows 1 to 6"),
        ("A=1 A=2", "two hands"),
        ("A B=2", "NAME=6,5,2"),
        ("A= B=2", "no dice"),
        ("A=1 B=2 --sides 1", "2 to 100 sides"),
    ],
)
def test_bad_hands_get_one_clear_message(arguments, cause):
    run = inglenook("resolve", *arguments.split())
    assert (run.returncode, run.stdout, len(run.stderr.splitlines())) == (2, "", 1)
    assert cause in run.stderr


def test_resolving_loads_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "inglenook", "resolve", "A=2", "B=1"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "conflict.reading" in imports
    assert not [name for name in ("fastapi", "numpy", "sqlalchemy") if name in imports]


def test_together_allies_win_as_one_even_without_dice():
    hands = ["A=6,2", "B=6,3", "C=", "D=6,5", "--allies=A,B,C", "--together"]
    assert json.loads(inglenook("resolve", *hands, "--json").stdout) == {
        "tie": False,
        "winners": {"A": 1, "B": 1, "C": 1},
        "remaining": {"A": [6, 2], "B": [3], "C": [], "D": [5]},
    }
    assert inglenook("resolve", *hands).stdout.splitlines() == [
        "A, B and C pool their dice: 6 6 3 2.",
        "6s match between A's side and D: A's side drops 1 and D drops 1.",
        "A's side keeps 6 3 2.",
        "D keeps 5.",
        "A's side wins with 1 success.",
    ]


@pytest.mark.parametrize(
    ("option", "cause"),
    [("--allies=B,C", "B would be allied with both A and C"), ("--pairwise", "can't both be on")],
)
def test_together_says_what_it_cannot_read(option, cause):
    run = inglenook("resolve", "A=1", "B=2", "C=3", "D=4", "--allies=A,B", "--together", option)
    assert run.returncode
    assert cause in run.stderr
