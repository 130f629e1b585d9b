"""Inglenook's public surface, a line for each thing that a program may rely on.

`python -m scripts.surface` adds what is new to tests/surface.txt.
It never removes a line, since what was released must keep working.
"""

import dataclasses
import inspect
from importlib import import_module
from pathlib import Path

import typer
from pydantic import BaseModel

from inglenook import authoring
from inglenook.campaign.catalogue import PUBLIC_COMMANDS, RECORDS, SHARED_EVENTS
from inglenook.campaign.view.model import view_model
from inglenook.cli.main import app as command_line
from inglenook.plugins import all_games
from inglenook.table.export_format import ExportLine, Header
from inglenook.web.app import create_app
from inglenook.web.keys import Keys
from inglenook.web.site import Site

ROOT = Path(__file__).resolve().parents[1]
PROMISED = ROOT / "tests" / "surface.txt"
PACKAGES = ["inglenook", *(f"inglenook.games.{game}" for game in all_games())]


def _paths(schema, root, path="", inside=()):
    """Each field and each choice that a JSON schema allows."""
    if reference := schema.get("$ref"):
        if reference not in inside:
            target = root
            for step in reference.split("/")[1:]:
                target = target[step]
            yield from _paths(target, root, path, (*inside, reference))
        return
    for option in (*schema.get("anyOf", ()), *schema.get("oneOf", ())):
        yield from _paths(option, root, path, inside)
    yield from (f"{path}={choice}" for choice in schema.get("enum", ()))
    for key in ("items", "additionalProperties"):
        if isinstance(schema.get(key), dict):
            yield from _paths(schema[key], root, f"{path}[]", inside)
    for name, field in schema.get("properties", {}).items():
        yield f"{path}.{name}" + "!" * (name in schema.get("required", ()))
        yield from _paths(field, root, f"{path}.{name}", inside)


def _fields(name, model):
    schema = model.model_json_schema()
    return [name, *(path for path in _paths(schema, schema, name) if path != f"{name}.type")]


def _parameters(name, function):
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    for place, parameter in enumerate(parameters):
        position = "" if parameter.kind == parameter.KEYWORD_ONLY else f"{place}:"
        yield f"{name}({position}{parameter.name})" + "!" * (parameter.default is parameter.empty)


def library():
    for package in map(import_module, PACKAGES):
        for export in package.__all__:
            name, thing = f"{package.__name__}.{export}", getattr(package, export)
            yield name
            if inspect.isfunction(thing):
                yield from _parameters(name, thing)
            elif inspect.isclass(thing) and dataclasses.is_dataclass(thing):
                yield from (f"{name}.{field.name}" for field in dataclasses.fields(thing))
            elif inspect.isclass(thing) and not issubclass(thing, BaseModel):
                yield from _parameters(name, thing.__init__)
                for method, function in vars(thing).items():
                    if inspect.isfunction(function) and not method.startswith("_"):
                        yield f"{name}.{method}"
                        yield from _parameters(f"{name}.{method}", function)


def routes():
    api = create_app(Site(tables=None, keys=Keys("-" * 32))).openapi()
    for path, methods in api["paths"].items():
        for method, operation in methods.items():
            name = f"{method.upper()} {path}"
            yield name
            query = [p["name"] for p in operation.get("parameters", ()) if p["in"] == "query"]
            yield from (f"{name} ?{parameter}" for parameter in query)
            # Commands and views have lines of their own.
            if not path.endswith(("/commands", "/actions", "/view")):
                sides = {
                    "takes": operation.get("requestBody"),
                    "gives": operation["responses"]["200"],
                }
                for side, body in sides.items():
                    schema = (body or {}).get("content", {}).get("application/json", {})
                    yield from _paths(schema.get("schema", {}), api, f"{name} {side} ")


def flags(command=None, name="inglenook"):
    command = command or typer.main.get_command(command_line)
    yield name
    for parameter in command.params:
        yield from (f"{name} {flag}" for flag in (*parameter.opts, *parameter.secondary_opts))
    for word, subcommand in getattr(command, "commands", {}).items():
        yield from flags(subcommand, f"{name} {word}")


def _by_owner(shared, per_game):
    kinds = {"shared": shared} | {id: per_game(game) for id, game in all_games().items()}
    for owner, models in kinds.items():
        for name, model in models.items():
            yield from _fields(f"{owner} {name}", model)


def surface():
    """A `!` marks what is required."""
    exported = {name: record for name, record in RECORDS.items() if record.exported}
    sections = {
        "library": library(),
        "authoring": authoring.__all__,
        "route": routes(),
        "flag": flags(),
        "command": _by_owner(PUBLIC_COMMANDS, lambda game: game.commands),
        "view": (path for g in all_games().values() for path in _fields(g.id, view_model(g))),
        "export": [*_fields("header", Header), *_fields("line", ExportLine)],
        "record": _by_owner(exported, lambda game: {}),
    }
    lines = {f"{section} {line}" for section, found in sections.items() for line in found}
    events = [("shared", SHARED_EVENTS), *((id, game.events) for id, game in all_games().items())]
    return lines | {f"event {owner} {name}" for owner, kinds in events for name in kinds}


def promised():
    return set(PROMISED.read_text(encoding="utf-8").splitlines())


if __name__ == "__main__":
    PROMISED.touch()
    lines = sorted(promised() | surface())
    PROMISED.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
