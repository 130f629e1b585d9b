import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inglenook import Refusal
from inglenook.core import limits
from inglenook.oracle.files import read_tables
from tests.support.oracle import SAMPLES, read
from tests.support.rules import refused

LAUGHS = "a0: &a0 [ha, ha]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]\n" for n in range(12)
)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.json", '{\n"origin": [}', "Line 2: this is not valid JSON"),
        ("a.json", "[" * 100_000, "nested too deeply"),
        ("a.json", '{"origin": {"a": 1}}', "Rule 'origin': it is not a list of texts"),
        ("a.json", '{"origin": "\\ud800"}', "broken \\u escape"),
        ("a.json", '{"name": "X", "results": [{"text": "a"}]}', "Row 1 of “X”: its range"),
        ("a.yaml", "a: b\n c: d", "Line 2: this is not valid YAML"),
        ("a.yaml", LAUGHS, "aliases expand to more than 20 MB"),
        ("a.yaml", "a: &a [*a]", "Line 1: the alias *a"),
        ("a.yaml", "[" * 100_000, "nested too deeply"),
        ("a.csv", 'Roll,Result\n1,"Rope\n2,Oil', "Line 2: a cell is too long, or a quotation"),
        ("a.csv", "Roll,Result\n1,Rope\ntwo,Oil", "Line 3: “two” is not a roll"),
        ("a.csv", "Weight,Result\n1,Rope\n-2,Oil", "Line 3: “-2” is not a weight"),
        ("a.md", "|d4|A|\n|-|-|\n|1|a|\n|2|b|\n|x|c|", "Line 5: “x” is not a roll"),
        ("a.txt", ";main\n1,Rope\nOil", "Line 3: a row is a weight, a comma and a text"),
        ("a.txt", "x" * 20_001, "row 1 has over 20,000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_read_is_refused_with_the_place_and_cause(name, text, cause):
    with refused("unreadable_tables", cause):
        read(text, name)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
def test_another_encoding_is_told_how_to_save(encoding):
    with refused("not_utf8", "Save it again with the encoding UTF-8"):
        read_tables("Crème".encode(encoding), "a.txt")


@pytest.mark.parametrize("text", ["", " \n", "Roll,Result\n", ";main\n0,a comment"])
def test_a_file_with_nothing_to_draw_is_refused(text):
    with refused("no_rows"):
        read(text)


def test_files_past_the_limits_are_refused():
    with refused("file_too_large", "20 MB"):
        read_tables(b"a" * (limits.ORACLE_BYTES + 1), "a.txt")
    with refused("file_too_large", "5 MB"):
        read_tables(b"a" * (limits.ORACLE_YAML_BYTES + 1), "a.yaml")
    with refused("unreadable_tables", "at most 2,000 tables"):
        read(json.dumps({f"rule{n}": "a" for n in range(limits.ORACLE_TABLES + 1)}))


@settings(max_examples=400)
@given(st.sampled_from(sorted(SAMPLES.iterdir())), st.booleans(), st.data())
def test_a_damaged_file_is_read_or_refused_and_never_crashes(path, pasted, data):
    text = path.read_text("utf-8")
    for _ in range(data.draw(st.integers(1, 4))):
        start = data.draw(st.integers(0, len(text)))
        end = start + data.draw(st.integers(0, 12))
        text = (
            text[:start] + data.draw(st.text('019d-+,;|"\n\t#[]{}:*&. ²', max_size=4)) + text[end:]
        )
    try:
        tables = read(text, "" if pasted else path.name).tables
    except Refusal:
        return
    assert [sum(table.chances()) for table in tables] == pytest.approx([1] * len(tables))
