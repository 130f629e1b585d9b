"""`inglenook oracle`: check a file of random tables, or draw from one."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, cast, get_args

import typer

from inglenook.cli.odds import AsJson
from inglenook.cli.terminal import show
from inglenook.core import limits
from inglenook.core.files import trying_to
from inglenook.core.refusal import Refusal
from inglenook.core.words import count_of, in_a_row

if TYPE_CHECKING:
    from inglenook.oracle.readers.findings import Findings

oracle = typer.Typer(help="Check a file of random tables, or draw from one.", no_args_is_help=True)

_FILE = "A list, Markdown, CSV, a workbook, or another tool's tables."
_NAMES_SHOWN = 30

Format = Annotated[
    Literal[
        "plain",
        "markdown",
        "csv",
        "foundry",
        "datasworn",
        "abulafia",
        "tracery",
        "perchance",
        "roll20",
    ]
    | None,
    typer.Option(help="Read the file as this, whatever it looks like."),
]
Columns = Annotated[
    str,
    typer.Option(
        metavar="USE,USE…",
        help="Each column's use: roll, weight, table, text, own, region or skip.",
    ),
]
Header = Annotated[
    bool | None, typer.Option("--header/--no-header", help="Whether a CSV's first row is a header.")
]
Answers = Annotated[
    list[str] | None,
    typer.Option("--answer", metavar="ID=WORD", help="Answer a question about the file."),
]


def _read(
    file: Path, format: Any, columns: str, header: bool | None, answers: list[str] | None
) -> "Findings":
    from inglenook.oracle.corrections import Corrections
    from inglenook.oracle.files import read_tables
    from inglenook.oracle.readers.findings import Use
    from inglenook.oracle.readers.workbook import is_workbook
    from inglenook.oracle.reading_process import Upload, read_in_process

    uses = columns.lower().replace(",", " ").split()
    for use in uses:
        if use not in get_args(Use):
            choices = in_a_row(get_args(Use), "or")
            raise Refusal("bad_columns", f"A column's use is {choices}, not {use!r}.")
    with trying_to(f"read {file}", "no_file"), file.open("rb") as opened:
        data = opened.read(limits.ORACLE_BYTES + 1)
    given = dict(answer.partition("=")[::2] for answer in answers or ())
    corrections = Corrections().model_copy(update={"answers": given})
    upload = Upload(data, file.name, format, cast("list[Use]", uses), header, corrections)
    findings = read_in_process(upload)[0] if is_workbook(data) else read_tables(*upload)
    for id, word in given.items():
        if id in findings.ask.open:
            choices = in_a_row(findings.ask.open[id].readings, "or")
            raise Refusal("bad_answer", f"The answer to {id} is {choices}, not {word!r}.")
        if id not in findings.ask.asked:
            findings.warnings.append(f"This file raises no question {id!r}.")
    return findings


def _questions(findings: "Findings") -> list[str]:
    """Each open question with its readings, and the flag that picks each."""
    asked = []
    for id, question in findings.ask.open.items():
        more = f" (And {len(question.others)} more like it.)" * bool(question.others)
        first, *rest = (f"--answer {id}={word}: {how}" for word, how in question.readings.items())
        asked.append("\n  ".join([question.text + more, f"{first} (assumed)", *rest]))
    return asked


def _remarks(findings: "Findings") -> list[str]:
    kinds = {"Note": findings.notes, "Warning": findings.warnings, "Question": _questions(findings)}
    return [f"{kind}: {remark}" for kind, remarks in kinds.items() for remark in remarks]


@oracle.command()
def check(
    file: Annotated[Path, typer.Argument(help=_FILE)],
    format: Format = None,
    columns: Columns = "",
    header: Header = None,
    answers: Answers = None,
    as_json: AsJson = False,
) -> None:
    """Show a file's tables, each row's chance, and anything doubtful."""
    findings = _read(file, format, columns, header, answers)
    tables = [(t.name, list(zip(t.rows, t.chances(), strict=True))) for t in findings.tables]
    if as_json:
        listed = [
            {"name": name, "rows": [{"text": text, "chance": chance} for text, chance in rows]}
            for name, rows in tables
        ]
        assumed = {"assumed": _questions(findings)} if findings.ask.open else {}
        print(json.dumps({"tables": listed, "warnings": findings.warnings, **assumed}))
        return
    lines = []
    for name, rows in tables:
        lines.append(f"{name} ({count_of(len(rows), 'row')})")
        lines += [*(f"{chance:9.2%}  {text}" for text, chance in rows), ""]
    summary = f"Read as {findings.format}: {count_of(len(tables), 'table')}."
    show(*lines, summary, *_remarks(findings))


@oracle.command()
def draw(
    file: Annotated[
        Path | None, typer.Argument(help=f"{_FILE} By default, the shipped oracle.")
    ] = None,
    table: Annotated[str | None, typer.Option(help="Draw from this table alone.")] = None,
    count: Annotated[int, typer.Option(min=1, max=limits.RESULTS_ON_COMMAND_LINE)] = 4,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same draw.")] = None,
    format: Format = None,
    columns: Columns = "",
    header: Header = None,
    answers: Answers = None,
    as_json: AsJson = False,
) -> None:
    """Draw results, with no repeats while fresh rows remain."""
    from itertools import islice

    from inglenook.core.dice import Dice
    from inglenook.oracle.drawing import Oracle
    from inglenook.oracle.shipped import shipped_tables

    findings = _read(file, format, columns, header, answers) if file else None
    tables = findings.tables if findings else list(shipped_tables().values())
    source = Oracle(tables, Dice(seed).random)
    chosen = [each for each in tables if each.leads]
    if table is not None:
        if not (named := source.index.named(table.strip())):
            names = [f"“{each.name}”" for each in tables[:_NAMES_SHOWN]]
            choices = in_a_row(names + ["another"] * (len(tables) > _NAMES_SHOWN), "or")
            raise Refusal("no_such_table", f"There is no table “{table}”. Choose {choices}.")
        chosen = [named]
    results = list(islice(source.results(chosen), count))
    if findings:
        show(*_remarks(findings), err=True)
    if as_json:
        print(json.dumps({"results": [result.text for result in results]}))
        return
    for result in results:
        show(result.text)
        if result.roles:
            show(f"    Play: {in_a_row((role.name for role in result.roles), 'or')}")
