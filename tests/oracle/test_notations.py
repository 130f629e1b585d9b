"""Chances, markup and data files in their authors' own notations."""

import pytest

from inglenook.oracle.readers.dice import die_of
from tests.support.oracle import asked, chances, read, rows
from tests.support.rules import refused

LOOT = {"Rope": 0.75, "Oil": 0.25}
TABLE = "<tr><th>d4</th><th>Item</th></tr>\n<tr><td>1&ndash;3<td><b>Rope</b>\n<tr><td>4<td>Oil"


@pytest.mark.parametrize(
    "text",
    [
        "1-3 -> Rope\n4 -> Oil",
        "1-3 => Rope\n4 => Oil",
        "1-3 ..... Rope\n4 ....... Oil",
        "`1-3` Rope\n`4` Oil",
        "Roll 1-3: Rope\nRoll 4: Oil",
        "d4 Loot\n4 Oil\n1-3 Rope",
        "Rope (1-3)\nOil (4)",
        "75% Rope\n25% Oil",
        "- Rope: 75%\n- Oil: 25%",
        "1-3: Rope; 4: Oil",
        "Roll 1d4: (1-3) Rope, (4) Oil",
        "|d4|A|\n|-|-|\n|1, 2 and 3|Rope|\n|4*|Oil|",
        "|d4|A|\n|-|-|\n|1 thru 3|Rope|\n|4|Oil|",
        "|d%|A|\n|-|-|\n|01-75%|Rope|\n|76-100%|Oil|",
        "|d2 (advantage)|A|\n|-|-|\n|2|Rope|\n|1|Oil|",
        "# Loot\n| d4 | Item |\n| 1-3 | Rope |\n| 4 | Oil |",
        "# Loot\n\n```\n1-3 Rope\n4 Oil\n```",
        "|Item|\n|-|\n|Rope ^3|\n|Oil|",
        '{"Rope": 3, "Oil": 1}',
        '[["1-3", "Rope"], ["4", "Oil"]]',
        '["1-3 Rope", "4 Oil"]',
        '[{"item": "Rope", "range": {"min": 1, "max": 3}}, {"item": "Oil", "range": [4, 4]}]',
        '{"dice": "2d2", "results": {"2-3": "Rope", "4": "Oil"}}',
        '{"colLabels": ["d4", "Item"], "rows": [["1-3", "{@item Rope|phb}"], ["4", "Oil"]]}',
        '[{"1-3": "Rope"}, {"4": "Oil"}]',
    ],
)
def test_three_in_four_is_read_from_any_notation(text):
    assert rows(text) == LOOT


@pytest.mark.parametrize(
    "text",
    [
        "On a 10+, yes\nOn a 7-9, maybe\nOn a 6-, no",
        "- **On a 10+**, yes\n- **On a 7–9**, maybe\n- **On a 6-**, no",
        "2d6 Mood\n10+ yes\n7-9 maybe\n6- no",
        "> [!note]- Mood\n> |2W6|A|\n> |-|-|\n> |10+|yes|\n> |7-9|maybe|\n> |6-|no|",
    ],
)
def test_a_moves_outcomes_have_the_chances_of_2d6(text):
    assert read(text).tables[0].weights == (6, 15, 15)


def test_disadvantage_keeps_the_lower_of_two_rolls():
    assert die_of("d20 with disadvantage").ways(1, 1) == 39


def test_a_files_name_may_give_its_dice():
    assert rows("a\nb\nc", "2d2 things.txt") == {"a": 0.25, "b": 0.5, "c": 0.25}


@pytest.mark.parametrize(
    "text",
    [
        "10% luck\n20% skill",
        "Wolves (2)\nBears (3)\nOrcs (4)",
        "On a hill\nRoll 2 more times\nIn a well",
        "Rope, oil, chalk, flint, salt\nBread, cheese, ale, figs, ham",
    ],
)
def test_numbers_and_commas_may_be_only_words(text):
    assert list(rows(text)) == text.split("\n")


def test_an_entry_may_go_on_to_call_for_another_roll():
    assert list(rows("1. a\nOn a 1-3: it breaks\n2. b\n3. c")) == [
        "a On a 1-3: it breaks",
        "b",
        "c",
    ]


@pytest.mark.parametrize(
    "text", ["a, b, c, d, e", "Names: a; b; c; d; e.", '"a",\n"b",\n"c",\n"d",\n"e"']
)
def test_commas_may_part_the_entries(text):
    assert list(rows(text)) == [*"abcde"]


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ("`encounter: 3: Goblin`", "3 Goblin"),
        ("`encounter: 1d4: [[Wolf]], Bear` at dusk", "1d4 Wolf, Bear at dusk"),
        ("[[Places/Inn|The inn]]", "The inn"),
        ("[[Places/Inn#Cellar]]", "Inn: Cellar"),
        ("![[map.png]] ==Fog==[^1] %%a trick%% <!-- or not -->", "Fog"),
    ],
)
def test_obsidians_marks_are_not_drawn(cell, words):
    assert list(rows(f"|d2|A|\n|-|-|\n|1|{cell}|\n|2|b|")) == [words, "b"]


@pytest.mark.parametrize("text", ["- {{name}} waits\n- Fog", '["${name} waits", "Fog"]'])
def test_another_generators_gaps_are_asked_about_and_not_drawn(text):
    found = read(text)
    assert found.tables[0].rows == ("Fog",)
    assert "markup, or part of the result?" in asked(found)[0]


@pytest.mark.parametrize(
    "text",
    [
        f"<table><caption>Loot</caption>{TABLE}</table>",
        f'<table><tr><th colspan="2">Loot</th></tr>{TABLE}</table>',
        f"# Loot\n\nSome prose.\n\n<table>\n{TABLE}\n</table>\n\nMore prose.",
        "<html><head><title>A</title></head><h3>d4 Loot</h3><p>1-3 Rope<br>4 Oil</p></html>",
        "<h2>Loot</h2><ol><li>Rope</li><li>Rope</li><li><p>Rope</p></li><li>Oil</li></ol>",
        "<h2>Loot</h2><table><tr><td>d2<td>d2<td>Item<tr><td rowspan=2>1<td>1<td>Rope"
        "<tr><td>2<td>Rope<tr><td>2<td>1<td>Rope<tr><td>2<td>2<td>Oil</table>",
    ],
)
def test_html_is_read_as_the_page_shows_it(text):
    (table,) = read(text).tables
    assert (table.name, set(table.rows)) == ("Loot", set(LOOT))
    assert table.chances()[-1] == 0.25


@pytest.mark.parametrize(
    "text",
    [
        '{"gear": {"Hats": ["a", "b"], "Boots": ["c", "d"]}}',
        '[{"name": "Hats", "entries": ["a", "b"]}, {"title": "Boots", "rows": ["c", "d"]}]',
    ],
)
def test_json_may_hold_its_tables_at_any_depth(text):
    assert chances(read(text)) == {"Hats": {"a": 0.5, "b": 0.5}, "Boots": {"c": 0.5, "d": 0.5}}


@pytest.mark.parametrize("text", ["{\\rtf1\\ansi\n1. Rope\\par\n}", "%PDF-1.4\n1 0 obj"])
def test_a_word_processors_file_is_not_taken_for_a_list(text):
    with refused("not_utf8", "Save it as text"):
        read(text)
