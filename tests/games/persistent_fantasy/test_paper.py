import pytest

from tests.support.fantasy import Table
from tests.support.rules import refused

SHEETS = "Moh: Desert born 4, Shaman 3\nIla Vey: Blade 2 (corruption)\n"
LIST = "Ila Vey (Ben)\nMoh (Ann)\nIla Vey (Cho)\n"


@pytest.mark.parametrize(
    ("characters", "the_list"),
    [
        (SHEETS, LIST),
        ("Name,Trait 1,Value 1\n" + SHEETS, LIST),
        (
            "# Our heroes, 2024\r\n\r\n**Moh**\r\n- Desert born: 4\r\n- Shaman (3)\r\n\r\n"
            "Ila Vey:\r\n* Blade 2 (Corruption)",
            "The list\r\n1. ila vey - BEN\r\n2) Moh: Ann\r\n3. Ila Vey, Cho\r\n",
        ),
        (
            '\ufeffName;Trait\n;;\nMoh;"Desert born";4;Shaman;3;\nIla Vey;Blade 2 (corruption)',
            "Character\tPlayer\n1\tIla Vey\tBen\n2\tMoh\tAnn\n3\tIla Vey\tCho",
        ),
    ],
)
def test_paper_is_read_however_it_was_written(characters, the_list):
    table = Table()
    table.bring_from_paper(characters=characters, the_list=the_list)
    assert [sheet.name for sheet in table.seen.everyone.values()] == ["Moh", "Ila Vey"]
    assert table.traits("Moh") == {"Desert born": 4, "Shaman": 3}
    assert table.sheet("Ila Vey").traits[0].kind == "corruption"
    assert table.the_list == ["Ila Vey/Ben", "Moh/Ann", "Ila Vey/Cho"]


@pytest.mark.parametrize(
    ("characters", "the_list", "cause"),
    [
        (SHEETS + "\nTam: Roads", "", "Line 4 of the characters: “Roads” needs a value"),
        (SHEETS + "Tam: Roads 2.5", "", "Line 3 of the characters: Roads needs a whole value"),
        (SHEETS + "MOH: Roads 1", "", "Line 3 of the characters: there is already a MOH"),
        ("Tam,Roads,,Haggler,4", "", "Line 1 of the characters: “Roads” needs a value"),
        ("Shaman 3", "", "Line 1 of the characters: put a name first"),
        (SHEETS, LIST + "Moh (Zed)", "Line 4 of the list"),
        (SHEETS, "Nobody (Ann)", "begin with a character"),
    ],
)
def test_a_bad_line_is_named_and_nothing_is_added(characters, the_list, cause):
    table = Table()
    with refused("bad_line", cause):
        table.bring_from_paper(characters=characters, the_list=the_list)
    assert table.seen.everyone == {}
