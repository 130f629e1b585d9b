import json
from random import Random
from typing import get_args

import pytest

from inglenook import Refusal
from inglenook.core import limits
from inglenook.core.files import text_of
from inglenook.oracle.corrections import Corrections
from inglenook.oracle.files import read_tables
from inglenook.oracle.preview import preview_of
from inglenook.oracle.readers.findings import Format, Use
from tests.support.oracle import CASES, SAMPLES, read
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


def test_a_picture_is_not_taken_for_text():
    with refused("not_utf8", "not text or a workbook"):
        read_tables(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "map.png")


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
        read(json.dumps({f"rule{n}": ["a"] for n in range(limits.ORACLE_TABLES + 1)}))


FILES = {path.name: text_of(path.read_bytes()) for path in [*SAMPLES.iterdir(), *CASES.iterdir()]}
SCRAPS = [
    *'0129dF-+,;|"\n\t#[]{}()<>:=^*&.`\\ ²–',
    "\n\n",
    "2d6",
    " or less",
    "00",
    "---",
    "> ",
    "  ",
]
SCRAPS += ["Total", "Roll", "Weight", "Table", "null", "[]", "{}", "d0", "999999999", "\\u0000"]


def damaged(text, random):
    for _ in range(random.randint(1, 6)):
        start = random.randint(0, len(text))
        other = random.choice(sorted(FILES.values()))
        scraps = "".join(random.choices(SCRAPS, k=random.randint(0, 5)))
        patch = random.choice([scraps, scraps, random.choice(other.split("\n")) + "\n"])
        text = text[:start] + patch + text[start + random.choice([0, 1, 3, 12, 60]) :]
    return text


@pytest.mark.parametrize("name", sorted(FILES))
def test_a_damaged_file_is_read_or_refused_and_never_crashes(name):
    random = Random(name)
    for _ in range(60):
        text = damaged(FILES[name][:2000], random)
        format = random.choice([None, None, random.choice(get_args(Format))])
        uses = random.choice([(), (), random.choices(get_args(Use), k=random.randint(1, 4))])
        try:
            found = read(text, random.choice(["", name]), format=format, columns=uses)
        except Refusal:
            continue
        for shown in preview_of(found, Corrections()):
            assert sum(shown.table.chances()) == pytest.approx(1), text
            assert "\0" not in "".join(shown.samples), text


def test_a_long_near_miss_of_a_roll_does_not_hang():
    near_miss = "1--1," * 28 + "x"
    with refused("unreadable_tables", "is not a roll"):
        read(f"Roll;Result\n1;Rope\n2;Oil\n{near_miss};Chalk", "a.csv")
