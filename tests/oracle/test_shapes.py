"""Grids that hold several lists, or no random table at all."""

import pytest

from inglenook.oracle.files import read_tables
from tests.support.oracle import answered, asked, chances, read, rows

LOOT = {"Rope": 0.75, "Oil": 0.25}


def piped(sheet):
    header, *body = (f"|{line.replace(',', '|')}|" for line in sheet.split("\n"))
    return "\n".join([header, "|-|-|", *body])


in_both_formats = pytest.mark.parametrize(
    "written", [lambda sheet: read(sheet, "a.csv"), lambda sheet: read(piped(sheet), "a.md")]
)


def entries(found):
    return [" ".join(table.rows) for table in found.tables]


@in_both_formats
@pytest.mark.parametrize(
    ("sheet", "lists"),
    [
        ("d2,Male,Female\n1,a,c\n2,b,d", ["a b", "c d"]),
        ("d2,Forest,Hills\n1,a,c\n2,b,d", ["a b", "c d"]),
        ("d2,Level 1,Level 2\n1,a,c\n2,b,d", ["a b", "c d"]),
        ("Hats (d2),Boots (d2)\na,c\nb,d", ["a b", "c d"]),
        ("Hats,Boots\na,c\nb,d\n,e", ["a b", "c d e"]),
        ("Name,Description,Job\na,e,g\nb,f,h\nc,,i\nd,,", ["a b c d", "e f", "g h i"]),
    ],
)
def test_independent_columns_are_each_a_table(written, sheet, lists):
    assert entries(written(sheet)) == lists


@in_both_formats
@pytest.mark.parametrize(
    "sheet",
    [
        "Name,Name\na,c\nb,d",
        "Item,Weight,Item,Weight\na,1,c,1\nb,1,d,1",
    ],
)
def test_a_list_may_be_folded_with_no_column_of_rolls(written, sheet):
    assert entries(written(sheet)) == ["a b c d"]


@in_both_formats
@pytest.mark.parametrize(
    ("sheet", "results"),
    [
        ("d3,Foe,Tactics\n1,a,bites\n2,b,hides\n3,c,", "a — bites b — hides c"),
        ("d2,Foe,Tactics\n1,a,bites\n2,b,—", "a — bites b"),
        ("Item,Cost\na,5\nb,6", "a — Cost: 5 b — Cost: 6"),
        ("Item,Slot\na,hand\nb,hand", "a — hand b — hand"),
        ("d3,Item\n1,a\n2,〃\n3,b", "a a b"),
    ],
)
def test_details_stay_with_their_row(written, sheet, results):
    assert entries(written(sheet)) == [results]


@in_both_formats
@pytest.mark.parametrize(
    "sheet",
    [
        "Level,XP,Title\n1,0,Squire\n2,2000,Knight",
        "Spell level,Slots\n1st,4\n2nd,2",
        "Score,Modifier\n3-8,-1\n9-12,0",
        "Property,Value\nWidth,Large\nPace,30 ft",
        "Name,Oda\nClass,Thief\nHP,7\nAC,12",
    ],
)
def test_a_chart_is_never_taken_for_a_random_table_unasked(written, sheet):
    assert asked(written(sheet))


@in_both_formats
def test_each_level_may_have_its_own_rolls(written):
    found = written("Level,d4,Foe\n1,1-3,Rope\n1,4,Oil\n2,1-2,a\n2,3-4,b")
    assert chances(found) == {"Level: 1": LOOT, "Level: 2": {"a": 0.5, "b": 0.5}}


@in_both_formats
def test_each_region_may_have_its_own_percentages(written):
    found = written("Find,Marsh,Hills\nRope,75%,—\nOil,25%,100%")
    assert chances(found) == {"Marsh": LOOT, "Hills": {"Oil": 1}}


def test_regions_need_no_header():
    found = read("Rope,1-3,—\nOil,4,1-2\nChalk,—,3-4", "a.csv")
    assert list(chances(found).values()) == [LOOT, {"Oil": 0.5, "Chalk": 0.5}]


@in_both_formats
@pytest.mark.parametrize(
    "sheet",
    [
        "d8,,,Item\n1,-,6,Rope\n7,-,8,Oil",
        "Loot,\nd4,Item\n1-3,Rope\n4,Oil",
        "Item,Weight,Chance\nRope,1,3\nOil,2,1",
        "Size,Item,d%\n2,Rope,01-75\n1,Oil,76-00",
    ],
)
def test_the_chances_are_found_among_other_columns(written, sheet):
    assert written(sheet).tables[0].chances() == [0.75, 0.25]


def test_tables_side_by_side_keep_their_own_titles():
    sheet = "Hats,,,,\nd2,Result,,Boots,\n1,a,,d2,Result\n2,b,,1,c\n,,,2,d"
    assert chances(read(sheet, "a.csv")) == {
        "Hats": {"a": 0.5, "b": 0.5},
        "Boots": {"c": 0.5, "d": 0.5},
    }
    assert len(rows("Loot,,,,\nd4,Item,,d4,Item\n1,a,,3,c\n2,b,,4,d", "a.csv")) == 4


def test_an_empty_row_among_lists_may_start_new_ones():
    found = answered("Hats,Boots\na,c\nb,d\n\nTown,Inn\ne,g\nf,h", "new", "a.csv")
    assert entries(found) == ["a b", "c d", "e f", "g h"]


def test_a_folded_table_with_a_total_may_come_from_a_german_excel():
    sheet = "W6;Fund;W6;Fund\r\n1–3;Käse;5;Öl\r\n4;Maß;6;Tür\r\nTotal;;;\r\n"
    (table,) = read_tables(sheet.encode("cp1252"), "a.csv").tables
    assert (table.rows, table.weights) == (("Käse", "Maß", "Öl", "Tür"), (3, 1, 1, 1))
