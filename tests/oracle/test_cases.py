"""Small files with the quirks of real GMs' tables. The `answers` files have their readings."""

import json
import re
from random import Random

import pytest

from inglenook.core.files import text_of
from inglenook.oracle.drawing import Oracle
from inglenook.oracle.files import read_tables
from tests.support.oracle import CASES

ANSWERS = json.loads((CASES / "answers.json").read_text("utf-8"))
OR_QUESTIONS = json.loads((CASES / "answers-or-questions.json").read_text("utf-8"))


def check(findings, answer):
    tables = findings.tables
    if "tables" in answer:
        read = [dict(zip(table.rows, table.chances(), strict=True)) for table in tables]
        assert read == [pytest.approx(table, abs=1e-5) for table in answer["tables"]]
    for word, table in zip(answer.get("names_hold", ()), tables, strict=False):
        assert word in table.name
    source = answer.get("draw_from")
    table = next(table for table in tables if (source in table.name if source else table.leads))
    oracle = Oracle(tables, Random(1))
    drawn = {oracle.draw(table).text for _ in range(200)}
    if "draws" in answer:
        assert drawn == set(answer["draws"])
    assert all(answer.get("draws_hold", "") in result for result in drawn)
    assert findings.warnings == []
    assert answer.get("may_ask") or not findings.ask.open


@pytest.mark.parametrize("name", ANSWERS | OR_QUESTIONS)
def test_a_case_is_read_right_and_only_a_doubtful_one_is_asked_about(name):
    check(read_tables((CASES / name).read_bytes(), name), (ANSWERS | OR_QUESTIONS)[name])


@pytest.mark.parametrize("name", ANSWERS)
def test_a_case_is_read_right_however_it_was_saved(name):
    text = text_of((CASES / name).read_bytes()).replace("\r\n", "\n")
    ways = [text.replace("\n", "\r\n"), text.replace("\n", "\r"), f"\n\n{text.rstrip()}"]
    if name.endswith(".csv"):
        ways += [text.replace(",", separator) for separator in ";\t|"]
        ways += [text.replace("\n", "\n,\n"), text.replace("\n", "\n\n")]
        ways += [f"My tables\n\n{text}", f"My tables,,\n,,\n{text}"]
        ways += [re.sub("Roll|Result|Weight|d4", lambda word: word[0].upper(), text)]
    if name.endswith((".md", "roll20.txt")) or name.startswith(("keys-", "folded", "excel")):
        ways += [f"My tables\n\n{text}"]
    if name.endswith(".txt"):
        ways += [text.replace("\n", "\n\n")]
    for saved in ways:
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252"):
            check(read_tables(saved.encode(encoding), name), ANSWERS[name])
        check(read_tables(saved.encode(), ""), ANSWERS[name])
