import json
from collections import Counter
from random import Random

import pytest
from hypothesis import given, strategies as st

from inglenook.oracle.as_text import as_text, from_text
from inglenook.oracle.drawing import Oracle
from inglenook.oracle.shipped import MOODS, NAMES, THEMES, TRAITS, shipped_tables
from inglenook.oracle.tables import RandomTable, roles_of, without_roles
from tests.support.oracle import SAMPLES, draws, read
from tests.support.rules import refused


def test_a_plain_list_is_dealt_like_cards():
    assert sorted(draws("Rope\nOil\nSalt\nFlint", 4)) == ["Flint", "Oil", "Rope", "Salt"]


@pytest.mark.parametrize(
    ("table", "chance"),
    [
        ("1-10 Rain\n11-13 Fog\n14-16 Hail\n17-19 Sleet\n20 Frogs", 0.5),
        ("Rain ^4\nFog\nHail\nSleet\nFrogs", 0.5),
        (";main\n1,[sky]\n;sky\n4,Rain\n1,Fog\n1,Hail\n1,Sleet\n1,Frogs", 0.5),
        ("1 Rain\n2 Fog\n3 Hail\n4 Sleet", 0.25),
        ("d4 Sky\nRain\nFog\nHail\nSleet", 0.25),
        ("Roll,Sky\n1,Rain\n2,Fog\n3,Hail\n4,Sleet", 0.25),
    ],
)
def test_a_table_with_rolls_or_weights_keeps_its_chances_whatever_came_before(table, chance):
    tables, random = read(table).tables, Random(1)
    evenings = (Oracle(tables, random, seen=["Rain"]).results(tables[:1]) for _ in range(600))
    counts = Counter(next(results).text for results in evenings)
    assert counts["Rain"] / 600 == pytest.approx(chance, abs=0.06)


def test_tracery_modifiers_speak_english():
    assert set(draws((SAMPLES / "rumours.tracery.json").read_text(), 4)) == {
        f"{beast} ate the {fruit}."
        for beast in ("An owl", "A unicorn")
        for fruit in ("cherries", "peaches")
    }


def test_a_tracery_action_keeps_its_result():
    grammar = {"origin": r"#[hero:#name#]tale# \#1", "tale": "#hero# is #hero#", "name": ["A", "B"]}
    assert read(json.dumps(grammar)).warnings == []
    assert set(draws(json.dumps(grammar), 30)) == {"A is A #1", "B is B #1"}


def test_references_are_followed_and_a_missing_one_stays_as_written():
    assert set(draws((SAMPLES / "inns.abulafia.txt").read_text(), 40)) == {
        "The Drowsy Otter, by the ford",
        "The Otter, by the ford",
        "[Other Page.main]",
    }


def test_recursion_that_can_end_is_drawn():
    results = draws(";main\n1,old\n1,very [main]", 50)
    assert {"old", "very old", "very very old"} <= set(results)


def test_the_way_out_of_a_recursion_may_be_its_last_row():
    assert len(read(";main\n" + "1,very [main]\n" * 20 + "1,old").tables[0].rows) == 21


def test_recursion_that_cannot_end_is_refused_on_reading():
    with refused("runaway_table", "endless recursion"):
        read(";main\n1,[a]\n;a\n1,[b] and [main]\n;b\n1,fine")


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("links", "row", "last", "cause"),
    [
        (60, "#{}#", "x", "50 deep"),
        (40, "#{0}##{0}#", "long" * 9, "20,000 characters"),
        (40, "#{0}##{0}#", "", "20,000 references"),
    ],
)
def test_a_result_past_the_limits_is_refused(links, row, last, cause):
    grammar = {f"r{n}": row.format(f"r{n + 1}") for n in range(links)}
    with refused("runaway_table", cause):
        draws(json.dumps({"origin": "#r0#", **grammar, f"r{links}": last}), 1)


ROWS = st.text("ab ^2.", max_size=6).map(str.strip)


@given(st.lists(st.tuples(ROWS, st.sampled_from([1, 3, 0.5, 1e-9, 1e12])), min_size=1))
def test_a_table_survives_being_edited_as_text(weighted):
    rows, weights = zip(*weighted, strict=True)
    table = RandomTable(name="T", rows=rows, weights=weights, pack="P", references="tracery")
    assert from_text(as_text(table), table, name="T") == table


@pytest.mark.parametrize("mood", MOODS)
def test_each_mood_has_a_row_for_each_playing_card_and_each_suggests_characters(mood):
    tables = shipped_tables(mood)
    entries = [row for theme in THEMES for row in tables[theme].rows]
    assert len({without_roles(row) for row in entries}) == len(entries)
    assert {len(tables[theme].rows) for theme in THEMES} == {52}
    assert MOODS[mood] in map(without_roles, entries)
    for row in entries:
        assert len(roles_of(row)) in (2, 3)
        assert all(role.trait for role in roles_of(row))
    for parts in (tables[NAMES].rows, tables[TRAITS].rows):
        assert len(set(parts)) == len(parts) >= 80
