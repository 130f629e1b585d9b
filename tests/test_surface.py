import re
from functools import cache
from importlib import import_module

import pytest

from inglenook.campaign.catalogue import SHARED_COMMANDS
from inglenook.campaign.view.model import view_model
from inglenook.plugins import all_games
from inglenook.table.export_format import EntryData, ExportLine, Header
from scripts import surface

current = cache(surface.surface)


def page(name):
    return (surface.ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")


def missing_from(text, names):
    names = set(names)
    assert names
    return sorted(n for n in names if not re.search(rf"(?<![\w-]){re.escape(n)}(?![\w-])", text))


def snake_case(name):
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


def test_nothing_that_was_promised_has_gone():
    assert sorted(surface.promised() - current()) == []


def test_nothing_becomes_public_by_accident():
    """If it is meant, run `python -m scripts.surface`. A new required field is a break."""
    assert sorted(current() - surface.promised()) == []


@pytest.mark.parametrize("game", all_games().values(), ids=all_games())
def test_every_command_and_part_of_a_view_has_words_for_openapi(game):
    commands = SHARED_COMMANDS | game.commands
    assert [name for name, command in commands.items() if not command.__doc__] == []
    parts = view_model(game).model_fields
    assert [name for name, part in parts.items() if not part.description] == []


def test_every_name_in_the_library_is_documented():
    commands = {*SHARED_COMMANDS, *(name for g in all_games().values() for name in g.commands)}
    names = {name for line in surface.library() for name in re.findall(r"[A-Za-z_]+", line)}
    assert (
        missing_from(
            page("library") + page("odds"), (n for n in names if snake_case(n) not in commands)
        )
        == []
    )


@pytest.mark.parametrize("game", all_games().values(), ids=all_games())
def test_the_library_has_every_command_under_its_documented_name(game):
    package = import_module(f"inglenook.games.{game.id}")
    exports = {snake_case(name): getattr(package, name) for name in package.__all__}
    assert [name for name, kind in game.commands.items() if exports.get(name) is not kind] == []


@pytest.mark.parametrize("game", all_games().values(), ids=all_games())
def test_every_setting_is_documented(game):
    settings = [f"`{name}`" for name in game.commands["change_settings"].model_fields]
    assert missing_from(page(game.id.replace("_", "-")), set(settings) - {"`type`"}) == []


def test_every_route_is_documented():
    routes = {" ".join(line.split()[:2]) for line in surface.routes()}
    spelled = (f"`{route.replace('/api/campaigns/{campaign}/', '…/')}`" for route in routes)
    assert missing_from(page("api"), spelled) == []


def test_every_flag_is_documented_under_its_command():
    rows = dict(
        re.findall(
            r"^\| `(inglenook[ a-z]*?)(?: [A-Z\[][^`]*)?` (.*)", page("command-line"), re.MULTILINE
        )
    )
    pairs = [line.split(" --") for line in surface.flags() if " --" in line]
    assert pairs
    assert [pair for pair in pairs if missing_from(rows.get(pair[0], ""), [f"--{pair[1]}"])] == []


def test_every_field_of_an_export_is_documented():
    fields = [name for model in (Header, ExportLine, EntryData) for name in model.model_fields]
    assert missing_from(page("files"), fields) == []
