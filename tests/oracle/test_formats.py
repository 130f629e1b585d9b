import pytest

from inglenook.oracle.files import read_tables
from tests.support.oracle import SAMPLES, chances, read, rows

RIGHT = {
    "weather.txt": {
        "Weather on the pass": {
            "Sleet, sideways": 0.1,
            "Low cloud, and a toll of 20 silver at the gate": 0.5,
            "Thin sunshine": 0.37,
            "Snow from a clear sky": 0.03,
        }
    },
    "pockets.txt": {
        "pockets": dict.fromkeys(
            ["1d4 gold coins", "10 feet of chain", "A comb, bent", "3 candles", "A café token"], 0.2
        )
    },
    "road.md": {
        "Meetings": {
            "Tinkers — Mending": 0.4167,
            "A lost bishop": 0.1667,
            "Geese | swans — Marching": 0.4167,
        },
        "Smells": {"Tar": 0.5, "Wet dog": 0.5},
    },
    "loot.csv": {"loot": {"Rope, frayed": 0.5, "Crème brûlée": 0.3333, "Lantern": 0.1667}},
    "weighted.csv": {"Mood": {"Sullen": 0.75, "Merry": 0.25}, "Hat": {"Tall": 0.25, "Flat": 0.75}},
    "columns.csv": {
        "Name": dict.fromkeys(["Oda", "Bram", "Ilse"], 0.3333),
        "Trade": {"Cooper": 0.5, "Fowler": 0.5},
    },
    "omens.foundry.json": {
        "Omens": {"Crows, d8 of them": 0.1, "Salt & ash": 0.7, "A white hare": 0.2}
    },
    "moor.datasworn.yaml": {
        "Answer": {"No": 0.75, "Yes, see Bogs": 0.25},
        "Depth": {"Ankle — a nuisance": 0.25, "Neck": 0.75},
    },
    "inns.abulafia.txt": {
        "main": {"The [adjective] [Inns.beast], by the ford": 0.75, "[Other Page.main]": 0.25},
        "adjective": {"Drowsy": 0.5, "": 0.5},
        "beast": {"Otter": 1},
    },
    "rumours.tracery.json": {
        "origin": {"#beast.a.capitalize# ate the #fruit.s#.": 1},
        "beast": {"owl": 0.5, "unicorn": 0.5},
        "fruit": {"cherry": 0.5, "peach": 0.5},
    },
}
SAVED = {
    "cleanly": lambda text: text,
    "on Windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "on an old Mac": lambda text: text.replace("\n", "\r"),
    "in a hurry": lambda text: "\n\n" + text.replace("\n", "  \n").rstrip(),
    "from a chat": lambda text: f"```\n{text}```\n",
}


def sample(name):
    return (SAMPLES / name).read_text("utf-8")


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("name", RIGHT)
def test_a_sample_has_the_right_rows_and_chances_however_it_was_saved(name, saved):
    assert chances(read(SAVED[saved](sample(name)), name)) == RIGHT[name]


@pytest.mark.parametrize("name", RIGHT)
def test_a_paste_reads_like_the_file(name):
    assert list(chances(read(sample(name))).values()) == list(RIGHT[name].values())


def test_warnings_give_the_place():
    warnings = {
        name: found
        for name in RIGHT
        if (found := read_tables((SAMPLES / name).read_bytes(), name).warnings)
    }
    assert warnings == {
        "omens.foundry.json": [
            "Row 3 of “Omens”: there is a gap: no row has 11 (1d11), so it is rolled again."
        ],
        "inns.abulafia.txt": [
            "Row 2 of “main”: the table “Other Page.main” is missing from this file."
        ],
    }


@pytest.mark.parametrize(
    "text",
    [
        "1-3 Rope\n4 Oil",
        "1–3\tRope\n4\tOil",
        "01 - 03. Rope\n04. Oil",
        "1-3: Rope\n4: Oil",
        "1-3) Rope\n4) Oil",
        "1-3 - Rope\n4 - Oil",
        "- **1-3** Rope\n- **4** Oil",
        "Loot\n\n1 to 3 Rope\n\n4 Oil",
        "d4\tLoot\n1-3\tRope\n4\tOil",
        "Roll\tResult\n1-3\tRope\n4\tOil",
        "1-3\nRope\n4\nOil",
        "01-75 Rope\n76-00 Oil",
        "d8 Loot\n1-6 Rope\n7+ Oil",
        "1-3,Rope\n4,Oil",
        "d4 | Loot\n--|--\n1-3 | Rope\n4 | Oil",
        "11-53 Rope\n54-66 Oil",
    ],
)
def test_rolls_may_be_written_in_any_usual_way(text):
    assert rows(text) == {"Rope": 0.75, "Oil": 0.25}


@pytest.mark.parametrize(
    "text",
    [
        "Rope\nOil",
        "- Rope\n- Oil",
        "Loot:\n• Rope\n• Oil",
        "1. Rope\n1. Oil",
        "d2 Loot\nRope\nOil",
        '["Rope", "Oil"]',
        "# Loot\nRope\nOil",
    ],
)
def test_a_list_without_rolls_has_equal_chances(text):
    assert rows(text) == {"Rope": 0.5, "Oil": 0.5}


@pytest.mark.parametrize(
    "entries",
    [
        ["2 torches", "3 candles", "a lantern"],
        ["1 rope", "3 torches", "10 coins"],
        ["2-5 goblins", "1-3 wolves"],
        ["1d4 gold coins", "2d6 rats"],
        ["Dwarf, hill", "Elf, wood"],
        ["1,000 arrows", "2.5 loaves", "a pot"],
        ["[torn] map", "item #1 and #2"],
    ],
)
def test_an_entry_may_begin_with_a_number_or_hold_punctuation(entries):
    assert list(rows("\n".join(entries))) == entries


def test_one_paste_may_hold_several_numbered_lists():
    found = read("d4 Hats\n1-3 Tall\n4 Flat\n\nd6 Boots\n1-3 Red\n4-6 Worn")
    assert chances(found) == {
        "Hats": {"Tall": 0.75, "Flat": 0.25},
        "Boots": {"Red": 0.5, "Worn": 0.5},
    }


def test_a_folded_markdown_table_is_one_table():
    text = "| d4 | Hat | d4 | Hat |\n|-|-|-|-|\n| 1 | Tall | 3-4 | Flat |\n| 2 | Wide | | |"
    assert rows(text) == {"Tall": 0.25, "Wide": 0.25, "Flat": 0.5}


def test_summed_dice_favour_the_middle():
    found = read("2 Ambush\n3-11 Quiet\n12 Gift")
    assert found.tables[0].weights == (1, 34, 1)
    assert not found.ask.open


def test_digit_dice_are_known_by_their_keys():
    found = read("111-166 Low\n211-666 High")
    assert (found.tables[0].weights, found.warnings) == ((36, 180), [])


def test_overlapping_rows_share_the_roll_with_a_warning():
    found = read("1-3 Mine\n3-4 Lair")
    assert found.tables[0].chances() == [0.625, 0.375]
    assert found.warnings == ["Line 2: it overlaps another row at 3; they share it."]


def test_rows_outrank_a_die_that_is_too_small_for_them():
    found = read("d4 Loot\n1-4 Rope\n5-8 Oil")
    assert found.tables[0].chances() == [0.5, 0.5]
    assert "does not fit rows from 1 to 8" in found.warnings[0]
