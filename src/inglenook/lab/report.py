"""The lab's report: one HTML page that needs no other file."""

from base64 import b64encode
from collections.abc import Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined

from inglenook.core.version import __version__
from inglenook.lab.charts import chart
from inglenook.lab.game_lab import spelled
from inglenook.lab.planning import Size
from inglenook.lab.results import Figure, Finding


def as_html(findings: Sequence[Finding], size: Size, command: str) -> str:
    templates = Environment(
        loader=PackageLoader("inglenook.lab", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(chart=_chart_address, spelled=spelled)
    labs = {found.experiment.lab.game.id: found.experiment.lab for found in findings}
    return templates.get_template("report.html").render(
        findings=findings, labs=labs.values(), size=size, command=command, version=__version__
    )


def _chart_address(figure: Figure) -> str:
    return f"data:image/svg+xml;base64,{b64encode(chart(figure).encode()).decode()}"
