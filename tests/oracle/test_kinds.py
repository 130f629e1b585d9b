"""Keys, dice, layouts and names as GMs write them."""

import icepool
import pytest

from inglenook.oracle.corrections import Corrections
from inglenook.oracle.readers.dice import die_of
from tests.support.oracle import answered, asked, chances, read, rows

d = icepool.d
QUARTERS = dict.fromkeys("abcd", 0.25)


@pytest.mark.parametrize(
    ("formula", "die"),
    [
        ("d%", d(100)),
        ("2D6 + 1", 2 @ d(6) + 1),
        ("1d8+1d12", d(8) + d(12)),
        ("d6-d6", d(6) - d(6)),
        ("3d6-3", 3 @ d(6) - 3),
        ("4dF", 4 @ (d(3) - 2)),
        ("2d20kh1", d(20).highest(2)),
        ("2d20kl", d(20).lowest(2)),
        ("4d6dl1", d(6).highest(4, 3)),
        ("1d6*10+1d6", d(6) * 10 + d(6)),
    ],
)
def test_dice_have_their_true_chances(formula, die):
    ours = die_of(formula)
    assert {n: w for n in range(-20, 120) if (w := ours.ways(n, n))} == dict(die)


@pytest.mark.parametrize(
    "text",
    [
        "1- Rope\n2- Rope\n3- Rope\n4- Oil",
        "1-Rope\n2-Rope\n3-Rope\n4-Oil",
        "[1-3] Rope\n[4] Oil",
        "1,2,3 Rope\n4 Oil",
        "1, 2 or 3: Rope\n4: Oil",
        "d4\n3- Rope\n4 Oil",
        "d8 Loot\n6 or less Rope\n7 or more Oil",
        "|d8|A|\n|-|-|\n|≤6|Rope|\n|>6|Oil|",
        "|d8|A|\n|-|-|\n|1+|Rope|\n|7+|Oil|",
        "|d4|A|\n|-|-|\n|1, 3-4|Rope|\n|2|Oil|",
        "|d2|d2|A|\n|-|-|-|\n|1|1-2|Rope|\n|2|1|Rope|\n||2|Oil|",
        "d6,d6,Result\n1-3,1-6,Rope\n4-6,1-3,Rope\n4-6,4-6,Oil",
        "1,1,Rope\n1,2,Rope\n2,1,Rope\n2,2,Oil",
        "1,3,Rope\n4,4,Oil",
        "1-1 Rope\n1-2 Rope\n2-1 Rope\n2-2 Oil",
        "|d6|1-3|4-6|\n|-|-|-|\n|1-3|Rope|Rope|\n|4-6|Rope|Oil|",
        "|d4|1-3|4|\n|-|-|-|\n|Loot|Rope|Oil|",
        "|1-3|Rope|\n|-|-|\n|4|Oil|",
        "Roll,Result,Weight\n1-3,Rope,\n4,Oil,\nTotal,,",
        "d4,Result\n1-2,Rope\nd4,Result\n3,Rope\n4,Oil",
        "|d4|A|\n|-|-|\n|1-2|Rope|\n\n|d4|A|\n|-|-|\n|3|Rope|\n|4|Oil|",
        '[{"roll": "1-3", "result": "Rope"}, {"roll": 4, "result": "Oil"}]',
        '[{"text": "Rope", "weight": 3}, {"text": "Oil", "weight": 1}]',
        "- Rope^3\n- Oil",
    ],
)
def test_three_rolls_in_four_may_be_written_in_many_ways(text):
    (table,) = read(text).tables
    assert set(table.rows) == {"Rope", "Oil"}
    assert table.chances()[table.rows.index("Oil")] == 0.25


@pytest.mark.parametrize(
    "text",
    [
        "1. a    3. c\n2. b    4. d",
        "1 a\t2 b\n3 c\t4 d",
        "1\ta\t3\tc\n2\tb\t4\td",
        "1,a,2,b\n3,c,4,d",
        "1d4 things\na\nb\nc\nd",
        "My things\n\na\nb\nc\nd",
        "1. a\n2. b\n3. c\n4. d\nPosted by Oda\n2 comments:\nNice one",
        "1 a\n2 b\n3 c\n4 d\n\nI hope that you like these.\n\n12 people do",
        "- a\n- b\n- c\n- d\n\nShare them round.",
        "a\nb\nc\nd\n\nPosted by Oda\nLabels: tables",
        "Common:\n1. a\n2. b\n\n3. c\n4. d",
    ],
)
def test_folds_titles_and_footers_are_not_entries(text):
    assert rows(text) == QUARTERS


@pytest.mark.parametrize(
    "text",
    [
        "Hats:\na\nb\nBoots:\nc\nd",
        "Hats\n- a\n- b\n\nBoots\n- c\n- d",
        "**Hats**\n\n1. a\n2. b\n\n**Boots**\n\n- c\n- d",
        "Hats\n1. a\n2. b\nBoots\n1. c\n2. d",
        "- Hats\n  - a\n  - b\n- Boots\n  - c\n  - d",
        "Hats\n====\na\nb\n\nBoots\n====\nc\nd",
        "d2,Hats,,d2,Boots\n1,a,,1,c\n2,b,,2,d",
        "d2,Hats\n1,a\n2,b\n\nd2,Boots\n1,c\n2,d",
        "Hats,\n1,a\n2,b\n,\nBoots,\n1,c\n2,d",
        "Hats,Boots,Result\n1,-,a\n2,-,b\n-,1,c\n-,2,d",
        "**Hats**\n\n|d2|Result|\n|-|-|\n|1|a|\n|2|b|\n\nSome prose.\n\n## Boots\n- c\n- d",
        '{"Hats": {"1": "a", "2": "b"}, "Boots": {"1": "c", "2": "d"}}',
    ],
)
def test_one_file_may_hold_several_tables(text):
    assert chances(read(text)) == {"Hats": {"a": 0.5, "b": 0.5}, "Boots": {"c": 0.5, "d": 0.5}}


def test_a_fold_may_have_lost_its_spacing():
    assert list(rows("d4 Boots\n1 Muddy 3 Worn\n2 New 4 Odd")) == ["Muddy", "New", "Worn", "Odd"]


def test_an_entry_may_begin_with_a_number_after_a_dash():
    assert list(rows("1 - 2 rats\n2 - 3 coins\n3 - 10 feet of rope")) == [
        "2 rats",
        "3 coins",
        "10 feet of rope",
    ]
    assert rows("1 - 3 Rain\n4 - 8 Fog") == {"Rain": 0.375, "Fog": 0.625}


def test_a_row_that_only_a_modifier_reaches_is_named():
    found = read("|2d6+CHA|Mood|\n|-|-|\n|6-|Cold|\n|7-12|Warm|\n|13+|Smitten|")
    assert found.tables[0].weights == (15, 21)
    assert found.notes == ["Line 3: in 2d6+CHA, “CHA” is counted as 0."]
    assert found.warnings == ["Line 5: 2d6 never rolls this row, so it is left out."]


@pytest.mark.parametrize(
    ("text", "filename", "typed", "name"),
    [
        ("d20\tResult\n1-10\tReeds\n11-20\tEels", "", "Swamp loot", "Swamp loot"),
        ("d20\tResult\n1-10\tReeds\n11-20\tEels", "", "", "Pasted tables"),
        ("d20 Result\n1-10 Reeds\n11-20 Eels", "Bog.txt", "", "Bog"),
        ("# Bog\n- Reeds\n- Eels", "a.md", "Swamp loot", "Swamp loot"),
        ("d2,Who\n1,Oda\n2,Bram", "River folk.csv", "", "River folk"),
        ("d2,Who\n1,Oda\n2,Bram", "", "", "Who"),
        ("Ferrymen\nd2,Who\n1,Oda\n2,Bram", "River folk.csv", "", "Ferrymen"),
    ],
)
def test_a_typed_name_wins_then_a_title_then_the_files_name(text, filename, typed, name):
    assert list(chances(read(text, filename, corrections=Corrections(name=typed)))) == [name]


def test_a_slip_in_one_regions_rolls_is_a_warning():
    found = read("Beast,Marsh,Hills\nHeron,1-3,—\nStoat,3-4,1\nGoat,—,2-4")
    assert chances(found)["Marsh"] == {"Heron": 0.625, "Stoat": 0.375}
    assert found.warnings == ["Line 3: it overlaps another row at 3; they share it."]


def test_prices_with_no_header_are_not_taken_for_chances_unasked():
    text = "| | |\n|-|-|\n|Cart|30|\n|Mule|10|"
    assert "give the chances, or part of the result?" in asked(read(text))[0]
    assert answered(text, "result").tables[0].chances() == [0.5, 0.5]


def test_totals_are_left_out_even_with_a_note_or_a_stale_sum():
    text = "Result,Weight,Notes\nFog,3,\nHail,1,\nSubtotal,4,checked\nTotal,5,"
    assert rows(text) == {"Fog": 0.75, "Hail": 0.25}


def test_a_datasworn_row_may_leave_out_its_highest_roll():
    text = (
        "oracles:\n  sky:\n    rows:\n    - {min: 1, max: 99, text: a}\n    - {min: 100, text: b}"
    )
    assert rows(text) == {"a": 0.99, "b": 0.01}


def test_a_perchance_pages_settings_are_not_tables():
    assert list(chances(read("title = Beasts\noutput\n  heron"))) == ["output"]


def test_yaml_may_have_a_tab_within_a_line():
    assert rows("origin:\t\n- wet\trope\t\n-\toil", "a.yaml") == {"wet rope": 0.5, "oil": 0.5}
