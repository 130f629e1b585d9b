"""A reading is certain, or it has a question whose every answer works."""

import pytest

from inglenook.oracle.corrections import Corrections, edition_of
from tests.support.oracle import CASES, answered, asked, chances, read

LOOT = {"Rope": 0.75, "Oil": 0.25}


def drawn(found):
    return " / ".join(", ".join(table.rows) for table in found.tables)


@pytest.mark.parametrize(
    "text",
    [
        "|d4|A|\n|-|-|\n|1/2/3|Rope|\n|4|Oil|",
        "|d4|A|\n|-|-|\n|1 ila 3|Rope|\n|4|Oil|",
        "|d4|A|\n|-|-|\n|１〜３|Rope|\n|４|Oil|",
        "1-3\nRope\n\n4\nOil",
        "1 bis 3 Rope\n4 Oil",
        "1 ila 3 Rope\n4 Oil",
        "// my loot\n1-3 Rope\n4 Oil",
        "Loot\n====\n\n===  ======\nd4   Result\n===  ======\n1-3  Rope\n4    Oil\n===  ======",
        "+----+----+\n| d4 | Loot |\n+====+====+\n| 1-3 | Rope |\n+----+----+\n| 4 | Oil |",
        "| d4 | Loot |\n|----+------|\n| 1-3 | Rope |\n| 4 | Oil |",
        "- ***1-3.*** Rope\n- ***4.*** Oil",
        "|d4|A|\n|-|-|\n|01->03|Rope|\n|04|Oil|",
        '<div role="navigation"><div>Site</div><ul><li>Home<li>Maps</ul></div>'
        "<table><tr><td>1-3<td>Rope<tr><td>4<td>Oil</table>",
        "Rope;1;3\nOil;4;4",
        "Result,Weight\nRope,3\nOil,1",
        "Result,Weight\nRope,3\n,\nOil,1",
        "Rope ^3\nOil",
    ],
)
def test_a_file_that_proves_its_reading_is_not_asked_about(text):
    found = read(text)
    assert (list(chances(found).values()), asked(found)) == ([LOOT], [])


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("Cargo\npeat\neels", {"title": "peat, eels", "result": "Cargo, peat, eels"}),
        ("a\nb\nc\n\nd\ne\nf", {"title": "b, c / e, f", "result": "a, b, c, d, e, f"}),
        ("Peat\nEels\nBIRDS\nHeron\nCoot", {"title": "Peat, Eels / Heron, Coot"}),
        ("Peat\n// wet ones\nEels", {"note": "Peat, Eels"}),
        ("Peat\nseed = 4\nEels", {"note": "Peat, Eels", "result": "Peat, seed = 4, Eels"}),
        ("1. Peat\nSoaked\n2. Eels", {"part": "Peat Soaked, Eels", "note": "Peat, Eels"}),
        ("1. Peat // wet\n2. Eels", {"markup": "Peat, Eels", "words": "Peat // wet, Eels"}),
        ("1. Peat ^3\n2. Eels", {"markup": "Peat, Eels", "words": "Peat ^3, Eels"}),
        ("[list]\n[*][b]Peat[/b]\n[*]Eels\n[/list]", {"markup": "Peat, Eels"}),
        ("1. A {beast}\n2. Eels", {"markup": "A, Eels", "words": "A {beast}, Eels"}),
        ("3 eels\n7 coots", {"chance": "eels, coots", "words": "3 eels, 7 coots"}),
        ("Peat x3\nEels\nCoots", {"chance": "Peat, Eels, Coots"}),
        ('{"tags": ["x", "y"], "results": ["a", "b"]}', {"notes": "a, b"}),
        ('{"1": "a", "2": "b", "by": "Oda"}', {"note": "a, b"}),
        ("1. a\n2.\n3. c", {"nothing": "a, Nothing, c", "unfinished": "a, c"}),
        ("S -> a b\nT -> b", {"words": "S -> a b, T -> b"}),
        ('{"Hats": ["a", ["b", "c"]]}', {"result": "a, b, c"}),
        ("a, b, c, d, e", {"list": "a, b, c, d, e"}),
        (
            "|d2|Hat|Boot|\n|-|-|-|\n|1|a|c|\n|2|b|d|",
            {"apart": "a, b / c, d", "together": "a — c, b — d"},
        ),
        ("Result,Date\na,2020-01-02\nb,2021-03-04", {"skip": "a, b"}),
        (
            '[{"text": "", "weight": 1}, {"text": "a", "weight": 1}]',
            {"nothing": "Nothing, a", "unfinished": "a"},
        ),
        ('{"1": {"1": "a", "2": "b"}, "2": {"1": "c", "2": "d"}}', {"table": "a, b / c, d"}),
        ("```csv\nc\nd\ne\n```\n# A\n- a\n- b", {"note": "a, b", "table": "c, d, e / a, b"}),
        ("# A\n1. a\n2. b\n# B\n3. c\n4. d", {"same": "a, b, c, d", "new": "a, b / c, d"}),
        ("d2,Book,Author\n1,a,c\n2,b,d", {"skip": "a, b", "text": "a — c, b — d"}),
        ("[old] Peat\n[new] Eels", {"markup": "Peat, Eels"}),
        ("## Peat\nWet.\n## Eels\nLive.", {"result": "Peat — Wet., Eels — Live."}),
        ("1. a\n2. b\n\nHeron\nCoot\nRail", {"table": "a, b / Heron, Coot, Rail", "note": "a, b"}),
    ],
)
def test_what_is_left_over_is_a_question_and_its_answer_decides(text, readings):
    assert {word: drawn(answered(text, word)) for word in readings} == readings


@pytest.mark.parametrize(
    ("word", "weights"),
    [("highest", (10, 5, 5)), ("weights", (10, 15, 20)), ("even", (1, 1, 1))],
)
def test_numbers_that_cover_no_die_are_asked_about(word, weights):
    found = answered("10: a\n15: b\n20: c", word)
    assert (found.tables[0].weights, asked(found), found.warnings) == (weights, [], [])


@pytest.mark.parametrize(
    ("text", "filename"),
    [
        ("**d1.** Peat\n\n**d2.** Eels", "a.md"),
        ("Cargo\nPeat\nEels", "cargos.csv"),
        ("Cargo\nW2, Fracht\n1 Peat\n2 Eels", "a.txt"),
        (
            "- [Cargo](#cargo)\n# Cargo\n- Peat\n- Eels\n\n```dataview\nLIST\nFROM a\nSORT b\n```",
            "a.md",
        ),
        ("ID,Name\nc1,Peat\nc2,Eels", "a.csv"),
        ("1 Peat\n2 Eels\n1", "a.txt"),
        ("var cargo = ['Peat', 'Eels'];", "a.txt"),
        ("metadata:\n  odds: {Cargo: 1}\nCargo: [Peat, Eels]", "a.yaml"),
    ],
)
def test_what_surrounds_a_list_may_prove_itself(text, filename):
    found = read(text, filename)
    assert (drawn(found), asked(found)) == ("Peat, Eels", [])


def numbered(rolls, die="d12"):
    return f"|{die}|Result|\n|-|-|\n" + "".join(f"|{roll}|a heron|\n" for roll in rolls)


@pytest.mark.parametrize("rolls", [["1-6", "6-12"], ["1-4", "6-12"], [1, 2, 2, *range(4, 13)]])
def test_a_slip_in_rolls_that_otherwise_cover_the_die_is_only_a_warning(rolls):
    found = read(numbered(rolls))
    assert (len(found.tables[0].rows), asked(found)) == (len(rolls), [])
    assert found.warnings[0].startswith("Line ")


@pytest.mark.parametrize(
    "rolls", [range(1, 12), range(2, 13), ["1-4", "9-12"], [*range(1, 13), 1, 2], range(1, 14)]
)
def test_rolls_that_stop_short_or_start_again_are_no_slip(rolls):
    assert "do not prove a die" in asked(read(numbered(rolls)))[0]


def test_unfinished_rows_are_one_question():
    found = answered("|d4|A|\n|-|-|\n|1|a|\n|2|b|\n|3||\n|4||", "unfinished")
    assert (drawn(found), asked(found)) == ("a, b", [])


def test_a_folded_d66_table_is_one_table():
    body = "".join(f"{a}{b},x,{a + 3}{b},y\n" for a in (1, 2, 3) for b in range(1, 7))
    found = read(f"d66,Find,d66,Find\n{body}", "a.csv")
    assert ([table.weights for table in found.tables], asked(found)) == ([(1,) * 36], [])


@pytest.mark.parametrize(
    ("text", "tables"),
    [
        ("Male,Female\na,c\nb,d", "a, b / c, d"),
        ("Name,Surname\na,c\nb,d\n,e", "a, b / c, d, e"),
        ("Roll on each column.\n\n|d2|Hat|Boot|\n|-|-|-|\n|1|a|c|\n|2|b|d|", "a, b / c, d"),
        ('[{"hat": "a", "boot": "c"}, {"hat": "b", "boot": "d"}]', "a — c, b — d"),
        ("Item,Cost\na,5\nb,3", "a — Cost: 5, b — Cost: 3"),
        ("Kind,d4,Text\nx,1,a\nx,2,b\ny,3,c\ny,4,d", "x — a, x — b, y — c, y — d"),
        ("Scars,Result\n" + "".join(f"{n},a\n" for n in range(1, 7)), "a, a, a, a, a, a"),
        ("Hats\na\nb\nc\n\nBoots\nd\ne\nf", "a, b, c / d, e, f"),
        ("1. a\nX\n2. b\nY\n3. c\nZ\n4. d", "a X, b Y, c Z, d"),
        ("a\t1\nb\t1\nc\t1\nd\t1", "a, b, c, d"),
        ("a [sic]\nb\nc\nd", "a [sic], b, c, d"),
    ],
)
def test_a_layout_may_prove_itself(text, tables):
    found = read(text)
    assert (drawn(found), asked(found)) == (tables, [])


def test_a_column_that_speaks_of_its_neighbour_describes_it():
    sheet = (
        "d3,Beast,Sign\n1,Heron,{} over the reeds\n2,Stoat,{} by the wall\n3,Otter,{} in the weir"
    )
    assert asked(read(sheet.format("A heron", "A stoat", "An otter"), "a.csv")) == []
    assert asked(read(sheet.format("Smoke", "A bell", "A light"), "a.csv"))


def test_a_stat_blocks_numbers_are_no_chances():
    found = read("Beast,Bite,Hide,Pace\n" + "Heron,5,1,9\nStoat,2,7,4\n" * 4, "a.csv")
    assert (found.tables[0].weights, asked(found)) == ((1,) * 8, [])


@pytest.mark.parametrize(("count", "questions"), [(100, 0), (101, 1)])
def test_a_column_of_exactly_a_hundred_has_no_header(count, questions):
    assert len(asked(read("\n".join((["Peat", "Eels"] * 51)[:count]), "a.csv"))) == questions


@pytest.mark.parametrize("body", ["{0}\n\n[Contents](index.md)", "{0}\n\n## Advice\n- {0}\n- {0}"])
def test_a_page_of_prose_is_not_taken_for_a_table_unasked(body):
    prose = "Rumours are worth more than coin in the marsh, so hand them out with care, never free."
    assert "Notes, or tables to draw from?" in asked(read("# Rumours\n\n" + body.format(prose)))[0]


def test_the_numbers_of_hexes_are_likelier_labels_than_weights():
    found = read("0107. a\n0201. b\n0304. c\n0410. d")
    assert (found.tables[0].weights, len(asked(found))) == ((1, 1, 1, 1), 1)


def test_a_long_run_of_lines_beside_a_table_is_never_dropped_unasked():
    text = "1. a\n2. b\n\n" + "\n\n".join(f"no. {n}: a heron" for n in range(9))
    assert len(answered(text, "table").tables[1].rows) == 9


def test_the_weights_of_several_lists_are_one_question():
    assert (
        len(asked(read("Birds:\nHeron,3\nCoot,1\nRail\nFish:\nEel,2\nPike,1\nTench", "a.md"))) == 1
    )


def test_lists_deep_inside_a_row_do_not_refuse_the_file():
    text = '{"tables": [{"title": "Cat", "value": [{"a": [{"b": ["c", "d"]}]}]}]}'
    assert "c, d" in drawn(read(text))


def test_a_result_below_its_roll_may_begin_with_a_number():
    text = "{}\nd4 Beast\n\n01\n1 owl\n\n02-03\n3 wolves\n\n04\n1 bear\n\n"
    found = read(text.format("Marsh") + text.format("Hills"))
    beasts = {"1 owl": 0.25, "3 wolves": 0.5, "1 bear": 0.25}
    assert (chances(found), asked(found)) == ({"Marsh: Beast": beasts, "Hills: Beast": beasts}, [])


def test_a_long_first_row_is_neither_a_title_nor_a_header():
    long = "Roll on this table again at the start of each of your turns for a minute"
    assert asked(read(f"{long}\n{long}, twice\nFog")) == []
    assert len(read(f"Mist,{long}\nFen,{long}", "a.csv").tables[0].rows) == 2


def test_a_pages_bare_list_amid_other_text_is_asked_about():
    assert "no dice" in asked(read("<div><x-row>Fog. Hail.</x-row><ul><li>a<li>b</ul></div>"))[0]


def test_a_sorted_column_proves_that_it_has_no_header():
    names = "\n".join(f"{letter}ara" for letter in "BCDFHKLMSTV")
    assert asked(read(names, "a.csv")) == []
    assert asked(read(f"Folk\n{names}", "a.csv")) == ["Is “Folk” a header or a result?"]


def test_a_column_that_repeats_itself_is_a_detail_and_no_list():
    found = read("Name,Type\n" + "".join(f"{item},gear\n" for item in "hgfedcba"), "a.csv")
    assert (found.tables[0].rows[0], asked(found)) == ("h — gear", [])


def test_a_word_in_angle_brackets_is_likelier_a_word_than_a_tag():
    assert drawn(read("1. Test for <plague>\n2. <x>Fog</x>")) == "Test for <plague>, Fog"


def test_rolls_past_an_exploding_die_are_asked_about():
    assert "do not prove a die" in asked(read("|d6!|A|\n|-|-|\n|1-5|a|\n|7-11|b|\n|13+|c|"))[0]


def test_a_question_is_about_this_file_and_shows_both_readings():
    (question,) = read("Cargo\npeat\neels").ask.open.values()
    assert question.text == "Is “Cargo” a title or a result?"
    assert question.readings["title"] == "A title, over “peat”, “eels”"


def test_one_answer_settles_the_questions_like_it():
    found = answered(
        '{"Hats": [["a", "b"], ["c", "d"]], "Boots": [["e", "f"], ["g", "h"]]}', "apart"
    )
    assert (drawn(found), asked(found)) == ("a, c / b, d / e, g / f, h", [])


@pytest.mark.parametrize("path", sorted(CASES.glob("*.txt")), ids=lambda path: path.name)
def test_taking_each_likelier_reading_leaves_nothing_open(path):
    text = path.read_bytes().decode(errors="ignore").replace("\0", "")
    found = read(text)
    answers = {id: question.reading for id, question in found.ask.open.items()}
    again = read(text, corrections=Corrections(answers=answers))
    assert (again.tables, asked(again)) == (found.tables, [])


def test_an_empty_text_in_a_json_list_is_named():
    assert read('["a", "", "b"]').warnings == ["The file: item 2 is empty, and is left out."]


def test_mended_rows_and_another_use_for_a_column_never_conflict_in_silence():
    sheet = "d2,Name,Trade\n1,Oda,Cooper\n2,Bram,Fowler"
    mended = {"Folk": {"text": "Ilse", "edition": edition_of(read(sheet, "Folk.csv").tables[0])}}

    def with_uses(*uses, **answers):
        changes = Corrections(tables=mended, answers=answers)
        return read(sheet, "Folk.csv", columns=uses, corrections=changes)

    assert asked(with_uses("roll", "text", "text")) == []
    (id,) = (found := with_uses("roll", "text", "skip")).ask.open
    assert drawn(found) == "Ilse"
    assert drawn(with_uses("roll", "text", "skip", **{id: "new"})) == "Oda, Bram"
    assert "changes to “Folk” are set aside" in with_uses("roll", "own", "own").warnings[0]
