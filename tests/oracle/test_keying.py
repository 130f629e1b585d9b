import re
from fractions import Fraction

import pytest

from inglenook.core import limits
from inglenook.oracle.keying import keyed_tables
from inglenook.oracle.tables import RandomTable


def table(*weights):
    return RandomTable(name="T", rows=tuple(map(str, range(len(weights)))), weights=weights)


def keyed(*weights):
    [found] = keyed_tables([table(*weights)])
    return found.how, [key for key, _, _ in found.rows]


@pytest.mark.parametrize(("rows", "some"), [(52, "Q♦"), (26, "10♥♦"), (13, "K")])
def test_a_list_that_fits_a_pack_is_keyed_to_playing_cards(rows, some):
    how, keys = keyed(*[1] * rows)
    assert how == "Draw a playing card."
    assert len(set(keys)) == rows
    assert some in keys


def test_a_table_is_keyed_to_the_smallest_die_that_suits_it():
    assert keyed(3, 1, 2) == ("Roll a d6.", ["1–3", "4", "5–6"])
    assert keyed(1, 1) == ("Roll a d4.", ["1–2", "3–4"])
    assert keyed(*[1] * 7)[0] == "Roll a d8, and again on 8."


@pytest.mark.parametrize(
    "weights",
    [(1,), (1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1), (0.5, 0.3, 0.2), (2, *[1] * 51), (1,) * 501],
)
def test_each_printed_row_keeps_its_chance(weights):
    how, keys = keyed(*weights)
    spans = [[int(face) for face in key.split("–")] for key in keys]
    faces = [face for span in spans for face in range(span[0], span[-1] + 1)]
    die, again = int(re.search(r"d(\d+)", how)[1]), re.search(r"again on (\d+)", how)
    assert faces == list(range(1, int(again[1]) if again else die + 1))
    chances = [Fraction(span[-1] - span[0] + 1, len(faces)) for span in spans]
    assert chances == pytest.approx(table(*weights).chances())


def test_a_table_that_cannot_be_printed_says_why():
    assert keyed(1, 5000) == ("No usual die gives its chances.", [])
    many = [table(*[1] * 100)] * (limits.PRINTED_ROWS // 100 + 1)
    assert [each.how for each in keyed_tables(many)][-2:] == ["Roll a d100.", "Too long to print."]
