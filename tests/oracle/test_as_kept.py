"""Tables amid the other things that GMs keep in their files."""

import json

import pytest

from inglenook.oracle.files import read_tables
from tests.support.oracle import answered, asked, chances, draws, read, rows
from tests.support.rules import refused
from tests.support.workbooks import xlsx

SKY = "## Sky\n|d2|Result|\n|-|-|\n|1|Fog|\n|2|Hail|\n\n"


@pytest.mark.parametrize("header", ["", "#", "No."])
def test_row_numbers_before_the_rolls_are_not_rolls(header):
    assert rows(f"{header},d4,Loot\n0,1-3,Rope\n1,4,Oil") == {"Rope": 0.75, "Oil": 0.25}


@pytest.mark.parametrize("body", ["1-3,\n4,Oil", "1-2,\n3,\n4,Oil"])
def test_rolls_that_are_meant_to_give_nothing_keep_their_chance(body):
    assert rows(f"Roll,Loot\n{body}")["Oil"] == 0.25


def test_the_unfinished_rows_of_a_table_are_left_out_and_that_is_said():
    found = read("Roll,Loot\n1,Rope\n2,Oil\n3,\n4,")
    assert found.tables[0].rows == ("Rope", "Oil")
    assert asked(found) == [
        "The row for “3” has no result. Does nothing happen, or is it unfinished?"
    ]


def test_a_bare_amount_keeps_its_columns_header():
    text = "Roll,Find,Copper,Gold\n1,Purse,3d6x10,\n2,Chest,,25"
    assert list(rows(text)) == ["Purse — Copper: 3d6x10", "Chest — Gold: 25"]


def test_a_chart_that_is_no_random_table_does_not_refuse_the_tables_beside_it():
    chart = "## Damage\n|Blow|Axe|\n|-|-|\n|1-6|slight|\n|Blow|Bow|\n|7-12|grave|\n|13-20|dire|"
    found = read(SKY + chart)
    assert list(chances(found)) == ["Sky"]
    assert asked(found)[0].startswith("Line 11: “Blow” is not a roll")
    assert len(answered(SKY + chart, "table").tables[1].rows) == 4
    with refused("unreadable_tables", "“Blow” is not a roll"):
        read(chart)


def test_lists_with_no_dice_are_asked_about_beside_tables_that_have_them():
    gear = "## Gear\n- Rope\n- Oil\n"
    text = f"{SKY}{gear}## Beasts (d2)\n- heron\n- stoat"
    assert asked(read(text)) == ["There are no dice for “Gear”. Notes, or tables to draw from?"]
    assert list(chances(answered(text, "notes"))) == ["Sky", "Beasts (d2)"]
    assert asked(read(gear + gear.replace("Gear", "Loot"))) == []


def test_obsidians_comments_and_rollers_are_not_tables():
    text = (
        "Hit: `dice: 1d6`\nHarm: `dice: 1d4`\nLuck: `dice: 1d8`\n\n"
        "%%\n|Hidden|\n|-|\n|a|\n%%\n\n"
        "## Sky\n|dice: 1d2|`dice: [[Sky#^sky]]`|\n|-|-|\n|1|Fog|\n|2|`VIEW[{wind}]`|\n^sky\n\n"
        "|d2|Sea|\n|-|-|\n|1|Calm|\n|2|Calm|"
    )
    found = read(text)
    assert {table.name: set(table.rows) for table in found.tables} == {
        "Sky": {"Fog"},
        "Sea": {"Calm"},
    }
    assert "“VIEW[{wind}]” is code" in found.warnings[0]


def test_front_matter_may_give_the_title():
    assert list(chances(read('---\nname: "Omens"\n---\n- Fog\n- Hail', "a.md"))) == ["Omens"]


def test_a_line_unlike_those_below_it_is_their_title():
    found = read("Beasts\nheron\nstoat\n\nWeather\nfog\nhail")
    assert {table.name: table.rows for table in found.tables} == {
        "Beasts": ("heron", "stoat"),
        "Weather": ("fog", "hail"),
    }
    assert len(rows("Oda\nBram\nHob\n\nIla\nMoh\nTam")) == 6


def test_a_workbooks_notes_are_asked_about_and_unfilled_sheets_are_not_tables():
    sheets = {
        "Read me": [["By Oda"], ["For the marsh"]],
        "Notes": [["1", "Meet me"], ["2", "Flee"]],
        "Later": [["Roll", "Potion"]],
    }
    found = read_tables(xlsx(sheets), "a.xlsx")
    assert list(chances(found)) == ["Read me", "Notes"]
    assert asked(found)[-1].startswith("There are no dice for “Read me”.")


def test_a_foundry_link_with_a_stale_id_finds_its_table_by_name():
    link = {"type": 2, "text": "Gems", "collection": "my.pack", "resultId": "old", "range": [1, 1]}
    hoard = {"name": "Hoard", "results": [link]}
    gems = {"_id": "new", "name": "Gems", "results": [{"text": "Jet", "range": [1, 1]}]}
    assert set(draws(json.dumps([hoard, gems]), 4)) == {"Jet"}


def test_a_json_lists_name_and_description_are_not_tables():
    text = '{"name": "Goods", "description": "For sale", "results": ["Rope", "Oil"]}'
    assert chances(read(text)) == {"Goods": {"Rope": 0.5, "Oil": 0.5}}


def test_a_perchance_pages_particulars_are_never_drawn():
    text = "$meta\n  header\n    mode = plain\ntitle\n  Beasts\nbeast\n  heron"
    assert set(draws(text, 6)) == {"heron"}


def test_accents_are_the_same_however_they_were_saved():
    assert rows("Cafe\u0301") == {"Caf\u00e9": 1}


@pytest.mark.parametrize(
    ("text", "filename"),
    [
        ("---\nlayout: page\n---\n" + SKY + SKY.replace("Sky", "Sea"), "a.md"),
        ("1,Fog\n2,Hail\n1,Sleet\n3,Sun", "a.csv"),
    ],
)
def test_an_empty_line_after_every_line_changes_nothing(text, filename):
    assert chances(read(text.replace("\n", "\n\n"), filename)) == chances(read(text, filename))


def test_a_gap_between_a_decks_suits_does_not_start_another_table():
    assert len(rows("card,suit,text\n2,hearts,a\n3,hearts,b\n\n2,clubs,c\n3,clubs,d")) == 4


def test_a_title_may_stand_above_a_described_list():
    assert rows("My tables\nd4 Sky\n### What is above\n1-3 Fog\n4 Hail")["Hail"] == 0.25
