import pytest

from tests.support.oracle import asked, chances, read, rows
from tests.support.rules import refused


@pytest.mark.parametrize(
    "text",
    [
        "1-3|Rope\n4|Oil",
        "ROLL;RESULT\n1-3;Rope\n;\n4;Oil",
        "sep=;\nd4;Loot\n1-3;Rope\n4;Oil",
        "My loot,,\n,,\nRoll,Result,\n1-3,Rope,\n4,Oil,",
        "Dice,Words\nRoll,Result\n1-3,Rope\n4,Oil",
        "Result,Roll\nRope,1-3\nOil,4.0",
        '"Min", "Max", "Text"\n1, 3, "Rope"\n4, 4, "Oil"',
        "Item\tWeight\nRope\t0,75\nOil\t0,25",
        "Item,Chance\nRope,75%\nOil,25%\nNothing,0%",
        "3,Rope\n1,Oil",
        "Loot,3,Rope\nLoot,1,Oil",
        "Table,Weight,Result\nLoot,3E+00,Rope\nLOOT.,1,Oil",
        "Table,Weight,Result\nLoot,3,Rope\n,,Oil",
    ],
)
def test_every_layout_of_one_table_reads_alike(text):
    assert rows(text, "loot.csv") == {"Rope": 0.75, "Oil": 0.25}


def test_a_deck_gives_each_cards_text():
    deck = "card,suit,description,action\nA,hearts,A door,win\n2,hearts,A wall,lose"
    assert rows(deck, "deck.csv") == {"A door": 0.5, "A wall": 0.5}


def test_a_single_column_keeps_its_commas_and_quotation_marks():
    text = 'Rope\n"Halt!" cries a guard\nOil, rancid\nChalk'
    assert list(rows(text, "a.csv")) == ["Rope", "Halt! cries a guard", "Oil, rancid", "Chalk"]


def test_an_ambiguous_layout_is_asked_about_and_can_be_picked():
    text = "d2,Name,Trade\n1,Oda,Cooper\n2,Bram,Fowler"
    assert asked(read(text, "folk.csv")) == ["Are “Name”, “Trade” drawn each alone, or together?"]
    picked = read(text, "folk.csv", columns=["roll", "own", "own"])
    assert chances(picked) == {
        "Name": {"Oda": 0.5, "Bram": 0.5},
        "Trade": {"Cooper": 0.5, "Fowler": 0.5},
    }
    assert asked(picked) == []
    with refused("bad_columns", "has 3 columns"):
        read(text, "folk.csv", columns=["text"])


@pytest.mark.parametrize("date", ["02-Jan", "Jan-02", "1/2/2025", "2025-01-02", "02. Jan", "45659"])
@pytest.mark.parametrize("header", ["", "Roll,Result\n"])
def test_a_range_that_became_a_date_is_named_as_such(date, header):
    with refused("unreadable_tables", "Spreadsheets turn a range like 1-2 into a date"):
        read(f"{header}{date},Rope\n3,Oil\n4,Chalk", "loot.csv")


def test_details_go_before_the_characters_that_a_row_suggests():
    text = "d2,Result,Notes\n1,A siege | play: captain (Holds the wall),At dusk\n2,Fog,"
    assert next(iter(rows(text, "a.csv"))) == "A siege — At dusk | play: captain (Holds the wall)"


@pytest.mark.parametrize("more", ["", "\nBears,2\nRats,5"])
def test_a_number_appearing_is_not_the_roll(more):
    found = read(f"Beast,Number\nHeron,1\nWolves,2d4{more}", "a.csv")
    assert found.tables[0].rows[:2] == ("Heron — Number: 1", "Wolves — Number: 2d4")


def test_a_first_row_with_dice_for_an_amount_is_not_dropped_as_a_header():
    assert "a header or a result?" in asked(read("Wolves,2d4\nBears,1d2", "a.csv"))[0]


def test_an_empty_column_of_results_does_not_draw_the_rolls():
    with refused("no_rows", "no column of this table holds any results"):
        read("Roll,Result\n1,\n2,", "a.csv")


def test_a_weight_may_be_in_full_width_digits():
    assert rows("Result,Weight\nRope,１．５\nOil,０．５", "a.csv") == {"Rope": 0.75, "Oil": 0.25}
