"""`inglenook lab`: let bots play whole campaigns, and report what happened."""

import os
import re
import shlex
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from inglenook.cli.data import DatabaseOption, location_of
from inglenook.core import limits
from inglenook.core.extras import how_to_get
from inglenook.core.files import trying_to
from inglenook.core.refusal import Refusal
from inglenook.core.words import count_of
from inglenook.lab import planning, results, running, tuning

lab = typer.Typer()

GameId = Annotated[str, typer.Argument(help="A game's id, as `inglenook lab` lists it.")]
Campaigns = Annotated[int, typer.Option(help="Campaigns for each variant.")]
Sessions = Annotated[int, typer.Option(help="Sessions in each campaign.")]
Seed = Annotated[int, typer.Option(min=0, help="The same seed gives the same results.")]
Workers = Annotated[
    int | None, typer.Option(min=1, max=limits.LAB_WORKERS, help="By default, one for each core.")
]
Out = Annotated[Path, typer.Option(help="The folder for the report, the CSV and the JSON.")]

_CAMPAIGNS = 60
_SESSIONS = 20
_OUT = Path("lab-report")


@lab.callback(invoke_without_command=True)
def _overview(context: typer.Context) -> None:
    """Let bots play whole campaigns, to compare rules and settings. Alone, lists the studies."""
    if context.invoked_subcommand:
        return
    for game_lab in planning.labs().values():
        studies = [(study.name, study.question) for study in game_lab.studies]
        print_table(f"{game_lab.game.name} ({game_lab.game.id})", studies)
    print("Run some:          inglenook lab run STUDY...  (or: all)")
    print("Compare your own:  inglenook lab compare GAME SETTING=A,B...")
    print("Fit to your table: inglenook lab tune CAMPAIGN")
    print("See what can vary: inglenook lab settings GAME")


@lab.command()
def settings(game: GameId) -> None:
    """List a game's settings, the assumptions about its players, and the bots' styles."""
    game_lab = planning.lab_named(game)
    rows = [(f"{name}={v.default}", v.choices, v.meaning) for name, v in game_lab.variables.items()]
    print_table("Settings and assumptions, with their defaults", rows)
    print_table("Styles", list(game_lab.styles.items()))


@lab.command()
def run(
    studies: Annotated[list[str], typer.Argument(help="Studies by name, a game, or all.")],
    changes: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="NAME=VALUE", help="Change a setting or an assumption."),
    ] = None,
    campaigns: Campaigns = _CAMPAIGNS,
    sessions: Sessions = _SESSIONS,
    seed: Seed = 1,
    workers: Workers = None,
    out: Out = _OUT,
    charts: Annotated[
        Path | None, typer.Option(help="Also save each study's first chart in this folder.")
    ] = None,
) -> None:
    """Run ready-made studies."""
    experiments = planning.ready_made(studies, _named_values(changes or []))
    asked = ["run", *studies, *(f"--set={change}" for change in changes or ())]
    _conduct(experiments, asked, planning.Size(campaigns, sessions, seed), workers, out, charts)


@lab.command()
def compare(
    game: GameId,
    values: Annotated[
        list[str], typer.Argument(metavar="NAME=A,B...", help="Settings or assumptions to try.")
    ],
    campaigns: Campaigns = _CAMPAIGNS,
    sessions: Sessions = _SESSIONS,
    seed: Seed = 1,
    workers: Workers = None,
    out: Out = _OUT,
) -> None:
    """Play every combination of these values side by side."""
    asked = ["compare", game, *values]
    experiment = planning.comparison(game, _choices(values))
    _conduct([experiment], asked, planning.Size(campaigns, sessions, seed), workers, out)


@lab.command()
def tune(
    campaign: Annotated[
        str, typer.Argument(help="An export's file, or a stored campaign's id or name.")
    ],
    values: Annotated[
        list[str] | None,
        typer.Argument(metavar="[NAME=A,B...]", help="What to try. By default, the usual changes."),
    ] = None,
    database: DatabaseOption = None,
    campaigns: Campaigns = _CAMPAIGNS,
    sessions: Sessions = _SESSIONS,
    seed: Seed = 1,
    workers: Workers = None,
    out: Out = _OUT,
) -> None:
    """Measure a real campaign, and have bots with its habits try other settings."""
    is_file = Path(campaign).is_file() or campaign.lower().endswith(".jsonl")
    found = tuning.tune(campaign, None if is_file else location_of(database))
    _show_habits(found)
    if found.shortfall:
        print(found.shortfall)
        return
    if values:
        experiment = tuning.tuned(found, planning.comparing(found.game, _choices(values)))
    else:
        experiment = tuning.what_ifs(found)
    asked = ["tune", campaign, *(values or ())]
    _conduct([experiment], asked, planning.Size(campaigns, sessions, seed), workers, out)


def _show_habits(found: tuning.Tuning) -> None:
    rows = []
    for name, habit in planning.lab_named(found.game).tuner.habits.items():
        if estimate := found.measured.get(name):
            measure = habit.measure
            assumed = f"{name}={found.assumptions[name]}" if name in found.assumptions else ""
            number, interval = measure.number(estimate.mean), measure.interval(estimate)
            rows.append((measure.title, number, interval, assumed))
    if rows:
        over = count_of(found.sessions, "session")
        print_table(
            f"Your play over {over}, with 95% intervals and what the bots will assume", rows
        )


def _choices(typed: Sequence[str]) -> dict[str, list[str]]:
    return {
        name: list(dict.fromkeys(value.strip() for value in values.split(",")))
        for name, values in _named_values(typed).items()
    }


def _named_values(typed: Sequence[str]) -> dict[str, str]:
    values: dict[str, str] = {}
    for pair in typed:
        plain = re.sub(r"(?<=[a-z])[- ](?=[a-z])", "_", pair.lower())
        name, _, value = (part.strip() for part in plain.partition("="))
        if not name or not value:
            raise Refusal("bad_setting", f"Write each setting as NAME=VALUE, not {pair!r}.")
        if name in values:
            raise Refusal("bad_setting", f"{name} is given twice. Give it once.")
        values[name] = value
    return values


def _conduct(
    experiments: Sequence[planning.Experiment],
    asked: Sequence[str],
    size: planning.Size,
    workers: int | None,
    out: Path,
    charts: Path | None = None,
) -> None:
    from rich.console import Console
    from rich.progress import Progress

    planning.check_size(experiments, size)
    if not find_spec("matplotlib"):
        raise Refusal("no_charts", f"The lab draws with Matplotlib. {how_to_get('lab')}")
    # Before the run, so that a folder that cannot be written to costs nothing.
    for folder in filter(None, (out, charts)):
        _save(folder, {})

    setups = planning.distinct_setups(experiments)
    with Progress(console=Console(stderr=True), disable=not sys.stderr.isatty()) as progress:
        bar = progress.add_task("Playing", total=len(setups) * size.campaigns)
        totals = running.play_all(
            setups, size, workers or _cores(), lambda done: progress.update(bar, completed=done)
        )
    findings = [results.finding(experiment, totals) for experiment in experiments]

    from inglenook.lab.charts import chart
    from inglenook.lab.report import as_html

    options = (f"--{name}={value}" for name, value in size._asdict().items())
    command = shlex.join(["inglenook", "lab", *asked, *options])
    files = {
        "results.csv": results.as_csv(findings),
        "results.json": results.as_json(findings, size),
        "report.html": as_html(findings, size, command),
    }
    _save(out, files)
    if charts:
        drawn = (found for found in findings if found.figures)
        _save(charts, {f"{f.experiment.study.name}.svg": chart(f.figures[0]) for f in drawn})
    for found in findings:
        _summarise(found)
    print(f"These are simulated players. Charts and intervals: {out / 'report.html'}")


def _cores() -> int:
    usable = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    return min(usable or 1, limits.LAB_WORKERS)


def _save(folder: Path, files: dict[str, str]) -> None:
    with trying_to(f"write in {folder}", "cannot_write"):
        folder.mkdir(parents=True, exist_ok=True)
        if not os.access(folder, os.W_OK):
            raise Refusal("cannot_write", f"Cannot write in {folder}: permission denied.")
        for name, text in files.items():
            (folder / name).write_text(text, encoding="utf-8")


def _summarise(found: results.Finding) -> None:
    rows = []
    for figure in found.figures:
        if not figure.measure.axis:
            for row, (label, curve) in enumerate(figure.variants.items()):
                title = "" if row else figure.measure.title
                rows.append((title, label, figure.measure.number(curve[None].mean)))
    print_table(f"Simulated: {found.experiment.study.question}", rows)


def print_table(title: str, rows: Sequence[Sequence[str]]) -> None:
    from rich.console import Console
    from rich.table import Table

    table = Table(box=None, show_header=False)
    for row in rows:
        table.add_row(*row)
    for column in table.columns:
        column.overflow = "fold"
    console = Console(markup=False, highlight=False)
    console.print(title, style="bold")
    console.print(table)
    console.print()
