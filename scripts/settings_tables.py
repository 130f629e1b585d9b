"""`python -m scripts.settings_tables` writes each game's table of settings into the manual."""

import re
from pathlib import Path

from inglenook.core.forms import field_at, labelled_fields
from inglenook.games import endure, persistent_fantasy
from inglenook.lab.game_lab import spelled

DOCS = Path(__file__).parents[1] / "docs"
PAGES = {DOCS / f"{g.id.replace('_', '-')}.md": g for g in (endure.GAME, persistent_fantasy.GAME)}
HEAD = "| Setting | Default, and others | Meaning |\n|---|---|---|\n"


def rows(settings):
    for name, default in settings:
        field = labelled_fields(type(settings)).get(name) or field_at(type(settings), name)
        others = [c.value for c in field.choices if isinstance(default, str) and c.value != default]
        values = [default, *others] if isinstance(default, int | str) else []
        meaning = f"**{field.label}.** {field.hint}"
        yield f"| `{name}` | {', '.join(f'`{spelled(v)}`' for v in values)} | {meaning} |\n"


def rewritten(page):
    table = HEAD + "".join(rows(PAGES[page].initial_state.settings))
    text, found = re.subn(r"(?m)^\| Setting \|.*\n(\|.*\n)+", table, page.read_text("utf-8"))
    assert found == 1, page
    return text


if __name__ == "__main__":
    for page in PAGES:
        page.write_text(rewritten(page), "utf-8")
