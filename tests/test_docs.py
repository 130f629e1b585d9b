"""The manual's examples and commands run, and its links lead somewhere."""

import doctest
import re
import shlex
from importlib import import_module
from pathlib import Path

import pytest
from typer.testing import CliRunner

from inglenook.cli.main import app
from inglenook.plugins import all_games
from inglenook.store.campaigns import Store
from inglenook.table.demos import played_demos
from inglenook.table.tables import Tables
from inglenook.web.manual import anchor_of
from scripts import settings_tables
from tests.support.night import SALT_MINE
from tests.support.server import ProcessServer

ROOT = Path(__file__).parents[1]
PAGES = {
    page: page.read_text(encoding="utf-8")
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}


def pages_with(pattern):
    found = [page for page, text in PAGES.items() if re.search(pattern, text, re.MULTILINE)]
    return pytest.mark.parametrize("page", found, ids=lambda page: page.name)


@pages_with(r"^>>> ")
def test_the_python_examples_print_what_they_show(page):
    result = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert result.attempted
    assert not result.failed


def test_the_bot_in_the_api_page_takes_a_seat_and_speaks(server):
    example = {}
    exec(re.search(r"```python\n(.*?)```", PAGES[ROOT / "docs" / "api.md"], re.DOTALL)[1], example)
    view = example["say_hello"](server.host().link())
    assert view["journal"][0]["by"] == "Scribe"


COMMAND = r"^`?(?:inglenook|\./play) ([^`#&\n]+)"


@pytest.mark.sampled
@pages_with(COMMAND)
def test_the_commands_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("INGLENOOK_DATABASE", "docs.db")
    (tmp_path / "loot.txt").write_text("d2 Loot\n1. rope\n2. lamp\n")
    (tmp_path / "mine.txt").write_text(SALT_MINE, encoding="utf-8")
    store = Store("docs.db")
    for state, entries in played_demos():
        Tables(store).create(state, entries)
    store.close()

    for words in map(shlex.split, re.findall(COMMAND, PAGES[page], re.MULTILINE)):
        words = words or ["serve"]
        if words[0] == "serve" or words[0].startswith("--"):
            # The server's own --port comes last, and so wins.
            with ProcessServer("docs.db", *words[words[0] == "serve" :]) as server:
                assert server.client().get("/healthz").is_success
            continue
        if words[:2] in (["lab", "run"], ["lab", "compare"]):
            words += ["--campaigns=5", "--sessions=2", "--workers=1"]
        result = CliRunner().invoke(app, words)
        assert result.exit_code == 0, (words, result.output, result.exception)


@pytest.mark.parametrize("game", all_games().values(), ids=all_games())
def test_the_library_has_every_command_of_a_game(game):
    package = import_module(f"inglenook.games.{game.id}")
    assert [c for c in game.commands.values() if getattr(package, c.__name__, None) is not c] == []


@pytest.mark.parametrize("page", settings_tables.PAGES, ids=lambda page: page.name)
def test_the_table_of_settings_is_as_they_are_declared(page):
    """Run `python -m scripts.settings_tables`."""
    assert PAGES[page] == settings_tables.rewritten(page)


def anchors(text):
    headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
    return {anchor_of(heading) for heading in headings}


@pages_with(r"\]\(")
def test_the_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", PAGES[page], flags=re.DOTALL)
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = (page.parent / file).resolve() if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(PAGES[target]), (file, anchor)


def test_the_readme_lists_every_page():
    readme = PAGES[ROOT / "README.md"]
    assert [
        page.name for page in ROOT.glob("docs/*.md") if f"(docs/{page.name})" not in readme
    ] == []


def test_every_screenshot_is_shown_and_every_one_shown_exists():
    shown = set(re.findall(r"screenshots/([\w.-]+)", "".join(PAGES.values())))
    assert shown == {file.name for file in (ROOT / "docs" / "screenshots").iterdir()}
