from itertools import islice
from pathlib import Path
from random import Random

from inglenook.oracle.corrections import Corrections
from inglenook.oracle.drawing import Oracle
from inglenook.oracle.files import read_tables

SAMPLES = Path(__file__).parents[1] / "oracle" / "samples"
CASES = SAMPLES.with_name("cases")


def read(text, filename="", **options):
    return read_tables(text.encode(), filename, **options)


def asked(findings):
    """The open questions, in their words."""
    return [question.text for question in findings.ask.open.values()]


def answered(text, word, filename=""):
    """The text as it reads once the question that has this answer is given it."""
    open = read(text, filename).ask.open
    (id,) = (id for id, question in open.items() if word in question.readings)
    return read(text, filename, corrections=Corrections(answers={id: word}))


def chances(findings):
    """Each table's rows, with their chances to four places."""
    return {
        table.name: {row: round(c, 4) for row, c in zip(table.rows, table.chances(), strict=True)}
        for table in findings.tables
    }


def rows(text, filename="", **options):
    """The rows and chances of a text's only table."""
    (table,) = chances(read(text, filename, **options)).values()
    return table


def draws(text, count, filename=""):
    tables = read(text, filename).tables
    results = Oracle(tables, Random(1)).results([table for table in tables if table.leads])
    return [result.text for result in islice(results, count)]
