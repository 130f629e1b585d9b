"""What the bots found, arranged by study, and its CSV and JSON forms."""

import csv
import io
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from inglenook.core.version import __version__
from inglenook.lab.game_lab import Measure
from inglenook.lab.planning import Experiment, Setup, Size
from inglenook.lab.tally import Estimate, Totals

Curve = dict[int | None, Estimate]
"""By place on the measure's axis. A measure without one has the single place None."""


@dataclass(frozen=True)
class Figure:
    name: str
    measure: Measure
    variants: dict[str, Curve]
    in_study: tuple[str, ...]
    """All the study's variants, so that each keeps its colour from chart to chart."""

    @property
    def places(self) -> list[int]:
        return sorted({at for curve in self.variants.values() for at in curve if at is not None})


@dataclass(frozen=True)
class Finding:
    experiment: Experiment
    figures: list[Figure]


def finding(experiment: Experiment, totals: Mapping[Setup, Totals]) -> Finding:
    """A measure that never had an occasion is left out."""
    figures = []
    for name in experiment.study.measures:
        measure = experiment.lab.measures[name]
        curves = {
            label: curve
            for label, setup in experiment.setups.items()
            if (curve := _curve(totals[setup], name, measure.share))
        }
        if curves:
            figures.append(Figure(name, measure, curves, tuple(experiment.setups)))
    return Finding(experiment, figures)


def _curve(totals: Totals, name: str, share: bool) -> Curve:
    found = {at: sums for (measure, at), sums in totals.sums.items() if measure == name and sums.n}
    return {at: found[at].estimate(share) for at in sorted(found, key=lambda at: at or 0)}


def _rows(found: Finding) -> Iterator[dict[str, object]]:
    for figure in found.figures:
        for label, curve in figure.variants.items():
            for at, estimate in curve.items():
                yield {"variant": label, "measure": figure.name, "at": at, **estimate._asdict()}


def as_csv(findings: Sequence[Finding]) -> str:
    text = io.StringIO()
    columns = ["study", "variant", "measure", "at", *Estimate._fields]
    writer = csv.DictWriter(text, columns, lineterminator="\n")
    writer.writeheader()
    for found in findings:
        writer.writerows({"study": found.experiment.study.name, **row} for row in _rows(found))
    return text.getvalue()


def as_json(findings: Sequence[Finding], size: Size) -> str:
    studies = [
        {
            "name": found.experiment.study.name,
            "game": found.experiment.lab.game.id,
            "question": found.experiment.study.question,
            "variants": {
                label: {name: setup.value(name) for name in found.experiment.lab.variables}
                for label, setup in found.experiment.setups.items()
            },
            "measures": {figure.name: figure.measure._asdict() for figure in found.figures},
            "results": list(_rows(found)),
        }
        for found in findings
    ]
    return json.dumps({"version": __version__, **size._asdict(), "studies": studies}, indent=1)
